"""What the list of real documents must meet. The files themselves are other people's, and come from the samples."""

import csv
import hashlib
import re
from collections import Counter
from pathlib import Path

import pytest

import roundtrip
from roundtrip.library.edits import matches
from roundtrip.library.real import RealLibrary
from roundtrip.library.real_list import LISTS, distractors_of, listed_documents, versions
from roundtrip.library.seeds import stock_edits
from roundtrip.relay.plan import resolve_targets
from similarity.registry import find_domain
from tests.support.samples import sample

# Results cite a version, so its table never changes after a release. Add a table instead.
DIGESTS = {1: "19a6fc9449f3350e6c200c499b234a91961a33bbf62b835967029c7998c3c99d"}
DOCUMENTS = listed_documents(versions()[-1])


@pytest.fixture
def served(mirror):
    """Serves the samples, and returns the names of the documents that are among them."""
    folder = sample("library")
    with (folder / "SOURCES.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if (copy := folder / row["file"]).is_file():
                mirror.files[f"{row['repo']}/{row['commit']}/{row['path in repo']}"] = copy.read_bytes()
    places = {each.name: f"{each.source.repository}/{each.source.commit}/{each.source.path}" for each in DOCUMENTS}
    return {name for name, place in places.items() if place in mirror.files}


def test_no_version_has_changed():
    assert {each: hashlib.sha256((LISTS / f"{each}.tsv").read_bytes()).hexdigest() for each in versions()} == DIGESTS


def test_every_document_is_pinned_credited_and_named_once():
    assert Counter(each.name.lower() for each in DOCUMENTS).most_common(1)[0][1] == 1
    for each in DOCUMENTS:
        assert re.fullmatch("[0-9a-f]{40} [0-9a-f]{64}", f"{each.source.commit} {each.source.sha256}"), each.name
        assert all([each.licence, each.credit, each.description, find_domain(each.domain)]), each.name


def test_no_distractor_could_pass_for_an_output_and_every_instruction_names_its_file():
    """Distractors are in the document's own format, so only the name tells a model which file is meant."""
    for each in DOCUMENTS:
        for edit in [*stock_edits(each.domain), *stock_edits("general")]:
            assert "{file}" in edit.forward, (each.domain, edit.name)
            outputs = edit.fitted_to([each.name]).outputs
            for name in distractors_of(each, DOCUMENTS):
                assert not any(matches(name.lower(), output.lower()) for output in outputs), (each.name, edit.name)


def test_the_ready_relays_name_listed_documents():
    def documents(relay):
        return [each for target in resolve_targets([relay], {})[0] for each in RealLibrary().find(target)]

    assert len({each.domain for each in documents("real-small")}) == 20
    for each in documents("real-sizes"):
        size = int(Path(each.name).stem.rpartition("-")[2])
        assert 0.7 * size <= each.tokens <= size
    assert {Path(each.name).stem.rpartition("-")[2] for each in documents("real-sizes")} >= {"1000", "10000"}


@pytest.mark.parametrize("name", [each.name for each in DOCUMENTS if not each.lines])
def test_document_passes_its_check_and_has_five_edits(cli, served, name):
    if name not in served:
        pytest.skip("the samples hold no copy of it")
    [checked] = cli("seed", "check", f"real/{name}", "--sample", 1, "--json").json
    assert checked["findings"] == []
    assert checked["edits"] >= 5


def test_real_documents_run_through_to_a_report(cli, served):
    cli("run", "real", "--only", "subtitles", "--only", "edifact", "-m", "baseline/copy", "-n", 1)
    assert roundtrip.load("runs/real").curve()["score"].tolist() == [1]
    cli("report", "runs/real", "--out", "report.html")
    assert f"6 relays · real library, version {versions()[-1]}" in Path("report.html").read_text(encoding="utf-8")
