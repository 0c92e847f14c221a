import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]

def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_similarity_stands_alone():
    used = {name.partition(".")[0] for file in ROOT.glob("similarity/**/*.py") for name in imports(file)}
    assert not used & {"roundtrip", "litellm", "subprocess"}
