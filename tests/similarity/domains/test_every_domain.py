"""What must hold in every domain, on its bundled seeds and on real files."""

import random
from pathlib import Path

import pytest
import yaml

import similarity
from similarity.audit import audit
from similarity.comparison import compare_parsed, parse_seed
from similarity.registry import all_domains, find_domain
from tests.support.samples import SAMPLES

SEEDS = Path(__file__).parents[3] / "seeds"
NOISE = [
    *"\"'`\\(){}[]<>&%#;:,=*|@$-+.\n\t \x00é—“”²٣",
    *("... rest unchanged ...", "1e999999999", "9" * 5000, "nan", "(" * 3000, "[" * 3000, "{" * 3000),
    *(" " * 20_000, "a" * 20_000, '"' * 3001, "<a>" * 3000, "/*", "<!--", "\\\n"),
]


def bundled():
    for file in sorted(SEEDS.glob("*/*/seed.yaml")):
        seed = yaml.safe_load(file.read_text(encoding="utf-8"))
        paths = [file.parent / name for name in seed["files"]]
        yield pytest.param(seed["domain"], paths, id=f"{seed['domain']}:seed:{file.parent.name}")


def real():
    if SAMPLES is None:
        return
    for file in sorted(SAMPLES.glob("documents/*/*")):
        yield pytest.param(file.parent.name, [file], id=f"{file.parent.name}:sample:{file.name}")
    for file in sorted(SAMPLES.glob("layouts/*.txt")):
        yield pytest.param(file.stem, [file], id=f"{file.stem}:layout")


def load(paths):
    return {name: text for path in paths for name, text in similarity.read(path).items()}


def test_every_domain_has_a_bundled_seed_and_says_what_its_records_are():
    built_in = [each for each in all_domains() if each.built_in]
    assert {each.name for each in built_in} == {seed.values[0] for seed in bundled()}
    assert [each.name for each in built_in if not each.summary] == []


@pytest.mark.parametrize(("domain", "paths"), [*bundled(), *real()])
def test_document_equals_itself_and_passes_the_audit(domain, paths):
    document = load(paths)
    assert similarity.compare(document, document, domain).score == 1
    report = audit(find_domain(domain), document, sample=12)
    assert report.findings == []
    assert report.opaque_share <= 0.2


@pytest.mark.parametrize(("domain", "paths"), list(bundled()))
def test_deleting_half_the_weight_scores_half(domain, paths):
    records = [each for file in parse_seed(find_domain(domain), load(paths)).values() for each in file]
    total, kept, dropped = sum(each.weight for each in records), [], 0
    for record in records:
        if dropped + record.weight <= total / 2:
            dropped += record.weight
        else:
            kept.append(record)
    assert compare_parsed(find_domain(domain), records, kept).score == pytest.approx(0.5, abs=0.05)


def mangled(text, chooser):
    for _ in range(chooser.randint(1, 4)):
        start = chooser.randrange(len(text) + 1)
        end = start + chooser.choice([0, 1, 5, 80, len(text)])
        text = text[:start] + chooser.choice([*NOISE, "", "", text[start:end] * 2]) + text[end:]
    return text


@pytest.mark.parametrize(("domain", "paths"), list(bundled()))
def test_no_input_crashes_the_parser(domain, paths):
    document, chooser = load(paths), random.Random(domain)
    for attempt in range(40 + len(NOISE)):
        name = chooser.choice(list(document))
        text = NOISE[attempt] if attempt < len(NOISE) else mangled(document[name], chooser)
        result = similarity.compare(document, {**document, name: text}, domain)
        assert 0 <= result.score <= 1
        assert sum(result.losses.values()) == pytest.approx(1 - result.score)
