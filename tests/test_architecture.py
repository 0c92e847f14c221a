"""The layout that docs/architecture.md describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = sorted(ROOT.glob("roundtrip/**/*.py"))
LAYERS = """
    cli
    api
    ltb literary authoring
    delegate52
    relay
    editors
    library
    report
    analysis
    tasks
    judge
    calls
    models store
    workers
    files
"""
HEIGHT = {name: -depth for depth, line in enumerate(LAYERS.splitlines()) for name in line.split()}


def nodes(file):
    return ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def imports(file):
    """Those inside functions count too."""
    for node in nodes(file):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_similarity_stands_alone():
    used = {name.partition(".")[0] for file in ROOT.glob("similarity/**/*.py") for name in imports(file)}
    assert not used & {"roundtrip", "litellm", "subprocess"}


def test_every_package_has_a_layer_and_a_folder_of_tests():
    tops = {file.relative_to(ROOT).parts[1] for file in SOURCES}
    assert tops == {*HEIGHT, "__init__.py", "__main__.py"}
    assert {file.parent.name for file in ROOT.glob("tests/roundtrip/*/test_*.py")} == set(HEIGHT)


def test_a_package_imports_only_from_lower_layers():
    upwards = [
        (module_of(file), name)
        for file in SOURCES
        if (own := file.relative_to(ROOT).parts[1]) in HEIGHT
        for name in imports(file)
        if name.startswith("roundtrip.") and (other := name.split(".")[1]) != own and HEIGHT[other] >= HEIGHT[own]
    ]
    assert upwards == []


def test_no_modules_import_each_other_in_a_circle():
    modules = {module_of(file): file for file in SOURCES}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(file)} & modules.keys()
        for module, file in modules.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


def test_all_sql_is_in_the_store():
    signs = re.compile(r"\bSELECT\b.*\bFROM\b|\bINSERT\b.*\bINTO\b|\bDELETE FROM\b|\.sql\b|\bsqlite3\b")
    assert {file.parent.name for file in SOURCES if signs.search(file.read_text(encoding="utf-8"))} == {"store"}
