"""The bundled seeds and the real files, as test parameters of a domain and its paths."""

from pathlib import Path

import pytest
import yaml

import similarity
from similarity.domains.office import EXTENSIONS
from similarity.registry import all_domains
from tests.support.samples import SAMPLES

SEEDS = Path(__file__).parents[2] / "seeds"
EXAMPLES = Path(__file__).parents[1] / "fixtures" / "documents"
PLACEHOLDER = "... rest unchanged ..."


def bundled():
    """The seeds that are text. The Office ones have tests of their own."""
    for file in sorted(SEEDS.glob("*/*/seed.yaml")):
        seed = yaml.safe_load(file.read_text(encoding="utf-8"))
        paths = [file.parent / name for name in seed["files"]]
        if seed["domain"] not in EXTENSIONS:
            yield pytest.param(seed["domain"], paths, id=f"{seed['domain']}:seed:{file.parent.name}")


def examples():
    """A short model-written document for each domain that has no bundled seed."""
    for file in sorted(EXAMPLES.glob("*/*")):
        yield pytest.param(file.parent.name, [file], id=f"{file.parent.name}:example")


def example_of(domain):
    [file] = (EXAMPLES / domain).iterdir()
    return file.read_text(encoding="utf-8")


def real():
    if SAMPLES is None:
        return
    for file in sorted(SAMPLES.glob("documents/*/*")):
        yield pytest.param(file.parent.name, [file], id=f"{file.parent.name}:sample:{file.name}")
    for file in sorted(SAMPLES.glob("layouts/*.txt")):
        yield pytest.param(file.stem, [file], id=f"{file.stem}:layout")


def library():
    """The real files of the document library that `real` lacks, where their domain exists."""
    if SAMPLES is None:
        return
    domains = {each.name for each in all_domains()}
    for file in sorted(SAMPLES.glob("library/*/*")):
        if file.parent.name in domains and not (SAMPLES / "documents" / file.parent.name / file.name).exists():
            yield pytest.param(file.parent.name, [file], id=f"{file.parent.name}:library:{file.name}")


def load(paths):
    return {name: text for path in paths for name, text in similarity.read(path).items()}


def seed_of(domain, pattern="*"):
    """The text of the domain's first bundled file whose name matches."""
    paths = (path for seed in bundled() if seed.values[0] == domain for path in seed.values[1])
    return next(path for path in paths if path.match(pattern)).read_text(encoding="utf-8")


def with_placeholder(text, line):
    """The text with a placeholder for three lines, of which this is the first."""
    lines = text.splitlines(keepends=True)
    return "".join([*lines[: line - 1], f"{PLACEHOLDER}\n", *lines[line + 2 :]])
