import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]

PLUMBING = {"inputs", "rows", "hub", "workers", "cluster", "observer", "usage", "selecting"}
ENGINE = {"models", "store", "calls"}
MAY_IMPORT = {
    **{name: set() for name in (*PLUMBING, "models", "store")},
    "calls": {"models", "store"},
    "judge": ENGINE,
    "relay": {"judge", *ENGINE},
    "ltb": {"relay", "judge", *ENGINE},
    "literary": {"relay", "judge", *ENGINE},
    "analysis": {"store"},
    "report": {"analysis", "store"},
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_similarity_stands_alone():
    used = {name.partition(".")[0] for file in ROOT.glob("similarity/**/*.py") for name in imports(file)}
    assert not used & {"roundtrip", "litellm", "subprocess"}


def test_imports_point_one_way():
    backwards = []
    for file in ROOT.glob("roundtrip/**/*.py"):
        part = file.relative_to(ROOT / "roundtrip").parts[0].removesuffix(".py")
        for name in imports(file):
            package, _, rest = name.partition(".")
            allowed = {part, *PLUMBING, *MAY_IMPORT.get(part, ())}
            if package == "roundtrip" and part in MAY_IMPORT and rest.partition(".")[0] not in allowed:
                backwards.append(f"{file.relative_to(ROOT)} imports {name}")
    assert backwards == []
