"""What must hold in every domain, on its bundled seeds and on real files."""

import random

import pytest

import similarity
from similarity.audit import audit
from similarity.comparison import parse_seed
from similarity.registry import all_domains, find_domain
from tests.support.documents import PLACEHOLDER, SEEDS, bundled, examples, load, real, with_placeholder

NOISE = [
    *"\"'`\\(){}[]<>&%#;:,=*|@$-+.\n\t \x00é—“”²٣",
    *(PLACEHOLDER, "1e999999999", "9" * 5000, "nan", "(" * 3000, "[" * 3000, "{" * 3000),
    *(" " * 20_000, "a" * 20_000, '"' * 3001, "<a>" * 3000, "/*", "<!--", "\\\n"),
]


def test_every_domain_has_a_document_and_says_what_its_records_are():
    built_in = [each for each in all_domains() if each.built_in]
    seeded = {file.parents[1].name for file in SEEDS.glob("*/*/seed.yaml")}
    assert {each.name for each in built_in} == {*seeded, *(seed.values[0] for seed in examples())}
    assert [each.name for each in built_in if not each.summary] == []


@pytest.mark.parametrize(("domain", "paths"), [*bundled(), *examples(), *real()])
def test_document_equals_itself_and_passes_the_audit(domain, paths):
    document = load(paths)
    assert similarity.compare(document, document, domain).score == 1
    report = audit(find_domain(domain), document, sample=12)
    assert report.findings == []
    assert report.opaque_share <= 0.2


def cuts(parser, document):
    """The document cut off before each record, with the weight that is left of the seed's."""
    units, earlier, earlier_weight = parse_seed(parser, document), {}, 0
    for name, text in document.items():
        records = [each for unit, records in units.items() for each in records if (each.file or unit) == name]
        starts, lines = {each.line for each in records}, text.splitlines(keepends=True)
        has_lines = sum(each.line is not None for each in records) > len(records) / 2
        for line in range(2, len(lines) + 1):
            left = "".join(lines[: line - 1])
            if not has_lines:  # as in JSON, so what is left must be read to be weighed
                kept = parser.read({name: left}, recover=True).records
            elif line in starts:
                kept = [each for each in records if (each.line or 1) < line]
            else:
                continue
            yield {**earlier, name: left}, earlier_weight + sum(each.weight for each in kept)
        earlier, earlier_weight = {**earlier, name: text}, earlier_weight + sum(each.weight for each in records)
        yield earlier, earlier_weight


@pytest.mark.parametrize(("domain", "paths"), [*bundled(), *examples()])
def test_cutting_off_half_the_weight_scores_half(domain, paths):
    document = load(paths)
    *shortened, (_, whole) = cuts(find_domain(domain), document)
    candidate, weight = min(shortened, key=lambda cut: abs(cut[1] - whole / 2))
    # In a family tree, the links to whoever was cut off are lost too.
    tolerance = 0.15 if domain == "genealogy" else 0.05
    assert weight / whole == pytest.approx(0.5, abs=0.1)
    assert similarity.compare(document, candidate, domain).score == pytest.approx(weight / whole, abs=tolerance)


def damaged(text):
    """The text without its last tenth, by characters and by lines, and with each line in turn under a placeholder."""
    lines = text.splitlines(keepends=True)
    yield "cut inside a line", text[: len(text) * 9 // 10]
    yield "cut between lines", "".join(lines[: len(lines) * 9 // 10])
    for line in range(1, len(lines) - 1, 3):
        yield f"placeholder at line {line}", with_placeholder(text, line)


@pytest.mark.parametrize(("domain", "paths"), [*bundled(), *examples()])
def test_a_cut_or_a_placeholder_costs_something_but_is_no_cliff(domain, paths):
    document = load(paths)
    for name, text in document.items():
        for damage, candidate in damaged(text):
            assert 0.6 <= similarity.compare(document, {**document, name: candidate}, domain).score < 1, (name, damage)


def mangled(text, chooser):
    for _ in range(chooser.randint(1, 4)):
        start = chooser.randrange(len(text) + 1)
        end = start + chooser.choice([0, 1, 5, 80, len(text)])
        text = text[:start] + chooser.choice([*NOISE, "", "", text[start:end] * 2]) + text[end:]
    return text


@pytest.mark.parametrize(("domain", "paths"), [*bundled(), *examples()])
def test_no_input_crashes_the_parser(domain, paths):
    document, chooser = load(paths), random.Random(domain)
    for attempt in range(40 + len(NOISE)):
        name = chooser.choice(list(document))
        text = NOISE[attempt] if attempt < len(NOISE) else mangled(document[name], chooser)
        result = similarity.compare(document, {**document, name: text}, domain)
        assert 0 <= result.score <= 1
        assert sum(result.losses.values()) == pytest.approx(1 - result.score)
