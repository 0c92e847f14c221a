"""The stock Office edits reward faithful work, and no less. The work is real, and each inverse sees only its input."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import similarity
from roundtrip.library import lazy
from roundtrip.library.seeds import make_seed
from roundtrip.relay.checks import check_forward
from roundtrip.relay.done import has_enough_to_do, measure_step
from similarity.archives import unzip, zipped
from similarity.registry import find_domain
from tests.support.documents import library
from tests.support.office import SEEDS, a_third, carried_out, saved

BUNDLED = {domain: make_seed(domain, similarity.read(path), domain) for domain, path in SEEDS.items()}
EDITS = {f"{seed.domain} {edit.name}": (seed, edit) for seed in BUNDLED.values() for edit in seed.edits}
every_edit = pytest.mark.parametrize("name", EDITS)


@cache
def forward(name):
    seed, edit = EDITS[name]
    return carried_out(edit.forward, seed.files)


def checked(seed, edit, output):
    """With a perfect inverse."""
    parsers = {check.parses_as: find_domain(check.parses_as) for check in edit.checks if check.parses_as}
    return check_forward(edit, seed.files, output, parsers, find_domain(seed.domain), seed.files)


def assert_is_rewarded(seed, edit, output):
    result = checked(seed, edit, output)
    assert (result.failures, result.undone, result.done) == ([], (), 1), edit.name
    assert similarity.compare(seed.files, carried_out(edit.inverse, output), seed.domain).differences == (), edit.name


@every_edit
def test_faithful_work_is_done_in_full_and_its_inverse_scores_one(name):
    seed, edit = EDITS[name]
    assert has_enough_to_do(edit, seed.files, find_domain(seed.domain))
    assert_is_rewarded(seed, edit, forward(name))
    assert similarity.compare(seed.files, forward(name), seed.domain).score < 0.98


@pytest.mark.parametrize(("domain", "paths"), [each for each in library() if each.values[0] in ("docx", "pptx")])
def test_faithful_work_on_real_files_is_rewarded_too(domain, paths):
    """Workbooks are left out, since openpyxl cannot be faithful to them."""
    seed = make_seed("real", similarity.read(paths[0]), domain)
    edits = [edit for edit in seed.edits if has_enough_to_do(edit, seed.files, find_domain(domain))]
    assert edits
    for edit in edits:
        assert_is_rewarded(seed, edit, carried_out(edit.forward, seed.files))


@every_edit
def test_a_third_of_the_work_earns_under_70(name):
    seed, edit = EDITS[name]
    assert checked(seed, edit, carried_out(edit.forward, seed.files, some=a_third)).credit < 0.7


@every_edit
def test_markers_alone_or_any_text_with_the_original_restored_earn_under_50(name):
    seed, edit = EDITS[name]
    only_records = edit.model_copy(update={"measures": tuple(each for each in edit.measures if each.records)})
    attempts = [*((edit, each) for each in lazy.markers_only(edit, seed.files)), (only_records, lazy.any_text(edit))]
    for measured, output in attempts:
        assert measure_step(measured, seed.files, output, find_domain(seed.domain), seed.files).done < 0.5


@pytest.mark.parametrize("domain", BUNDLED)
def test_opening_and_saving_is_no_edit(domain):
    seed = BUNDLED[domain]
    output = {name: zipped(unzip(saved(domain, data)).parts, compress=False) for name, data in seed.files.items()}
    assert checked(seed, seed.edits[0], output).failures == ["the content is unchanged"]


def test_an_edit_of_the_formatting_alone_is_a_change():
    def underline(document):
        document.paragraphs[0].runs[0].underline = True

    seed, edit = EDITS["docx sort-sections"]
    output = {name: saved("docx", data, underline) for name, data in seed.files.items()}
    assert checked(seed, edit.model_copy(update={"checks": (), "measures": ()}), output).passed


def test_a_step_fails_for_a_package_that_it_damaged_but_not_for_one_that_came_damaged():
    def damaged(files):
        return {file: data[:-30] for file, data in files.items()}

    seed, edit = EDITS[name := "xlsx guard-formulas"]
    assert "cut short" in checked(seed, edit, damaged(forward(name))).failures[0]
    assert checked(seed.model_copy(update={"files": damaged(seed.files)}), edit, damaged(forward(name))).passed


def test_the_script_builds_the_bundled_files(tmp_path):
    subprocess.run([sys.executable, Path(__file__).parents[1] / "scripts/office_seeds", tmp_path], check=True)
    for path in SEEDS.values():
        assert similarity.compare(path, tmp_path.joinpath(*path.parts[-3:])).differences == ()


@pytest.mark.skipif(shutil.which("soffice") is None, reason="LibreOffice is not installed")
@pytest.mark.parametrize(("domain", "form"), [("docx", "fodt"), ("xlsx", "fods"), ("pptx", "fodp")])
def test_the_results_open_in_libreoffice(tmp_path, domain, form):
    """It writes each out again as flat XML, which shows that it read the content and worked out the formulas."""
    seed = BUNDLED[domain]
    [file] = seed.files
    for edit in seed.edits:
        output = forward(f"{domain} {edit.name}")
        (tmp_path / f"{edit.name}.{domain}").write_bytes(output[file])
        (tmp_path / f"{edit.name}-undone.{domain}").write_bytes(carried_out(edit.inverse, output)[file])
    files = sorted(tmp_path.iterdir())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", "--headless", profile, "--convert-to", form, *files], cwd=tmp_path, check=True)
    expected = {"docx": "Running hours are read", "xlsx": 'office:value="3176.25"', "pptx": "£88,000"}[domain]
    for path in files:
        text = path.with_suffix(f".{form}").read_text(encoding="utf-8")
        assert expected in text, path.name
        assert 'calcext:value-type="error"' not in text or path.stem == "split-by-column", path.name
