"""The page, `show` and `score` must never hide the change that they are there to show."""

import json
import re
import shlex
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import roundtrip
from roundtrip.api.reports import write_report
from roundtrip.report import details
from roundtrip.store import relays
from roundtrip.store.database import writing
from roundtrip.store.relays import RECONSTRUCTION, Score, Scorer
from tests.support.talk import faithful, is_forward, talk, write_seeds

RELAY = "#relay?system=server/m&seed=talk0&repeat=0"
LONG = "word " * 120 + "15 euros " + "more " * 60


@pytest.fixture
def run_with(cli, server):
    """Runs a model that makes these replacements in its first inverse step, those in its second, and so on."""

    def run(seed, *trips):
        waiting = list(trips)

        def model(asked):
            reply = faithful(asked)
            for old, new in {} if is_forward(asked) else waiting.pop(0).items():
                reply = reply.replace(old, new)
            return reply

        server.models["m"] = model
        (write_seeds() / "talk0/talk.srt").write_text(seed, encoding="utf-8")
        cli("run", "seeds", "-m", "server/m", "-n", len(trips), "--api-base", server.url, "--out", "my run")
        return write_report("my run")

    return run


def cues(*lines):
    return "".join(f"{n + 1}\n00:00:{n % 60:02},{n:03} --> 00:01:00,000\n{line}\n\n" for n, line in enumerate(lines))


def test_small_new_differences_are_listed_beside_many_costlier_old_ones(cli, run_with, visit, monkeypatch):
    seed = cues(*(f"Early words number {n}." for n in range(45)), *(f"Cue {n} is said here today." for n in range(70)))
    monkeypatch.setattr(details, "_MOST_NEW", 69)
    report = run_with(seed, {"Early words number": "Nothing of the kind at all"}, {"today": "to-day"})

    brief = cli("show", "my run", "--step", 4).out.partition("RS@4")[2]
    assert brief.count("to-day") == 40
    assert "Not listed: 30 more new differences." in brief
    [command] = re.findall("`roundtrip (.+?)`", brief)
    new, _, earlier = cli(*shlex.split(command)).out.partition("RS@4")[2].partition("45 differences from earlier")
    assert (new.count("to-day"), new.count("Nothing")) == (70, 0)
    assert "Not listed here: 5." in earlier

    page = visit(report, at=f"{RELAY}&k=4")
    assert page.locator(".change:visible").count() == 69
    assert "Not listed: 1 more new difference." in page.inner_text("#view")
    assert page.inner_text("#view code") == f"roundtrip {command}"


def test_a_run_of_the_first_release_says_what_it_did_not_store(cli, run_with):
    run_with(talk(), {"spoken": "said"})
    with writing(Path("my run"), "relay") as store, store.transaction():
        score = relays.get_scores(store, 1, 2)[RECONSTRUCTION]
        stored = json.dumps({"count": 20, "listed": json.loads(score.differences)["listed"][:5]})
        relays.put_score(store, 1, 2, RECONSTRUCTION, Scorer("subtitles", "1"), Score(score.value, differences=stored))
    shown = cli("show", "my run", "--step", 2, "--all").out
    assert "did not store 15 more differences" in shown
    cli(*shlex.split(re.findall("`roundtrip (.+?)`", shown)[0]))
    assert "20 new differences in this round trip" in cli("show", "my run", "--step", 2).out


def test_a_change_late_in_a_long_value_is_shown_everywhere(cli, run_with, visit):
    report = run_with(cues(LONG), {"15 euros": "15 pounds"})
    Path("after.srt").write_text(cues(LONG.replace("euros", "pounds")))
    scored, shown = cli("score", "seeds/talk0/talk.srt", "after.srt"), cli("show", "my run", "--step", 2)
    for printed in (scored.out, shown.out.partition("RS@2")[2]):
        assert re.search(r"- ….* 15 euros more.*\n +\+ ….* 15 pounds more", printed)
    assert visit(report, at=RELAY).locator("mark").all_inner_texts()[:2] == ["euros", "pounds"]


@pytest.mark.parametrize("view", ["trip", "document"])
def test_every_script_reads_in_its_own_direction_with_only_the_changes_marked(run_with, visit, view):
    seed = cues("\u202bالمبلغ كبير جدا.", "会議は朝から本社で行う。", "The rent is 4500 a month.")
    report = run_with(seed, {"كبير": "صغير", "朝": "昼", "本": "支", "4500": "\u202e4500", "rent": "fee"})
    page = visit(report, at=f"{RELAY}&view={view}")
    assert page.locator(".after mark").all_inner_texts() == ["صغير", "昼", "支", "fee", "\\u202e"]
    assert "\u202e" not in page.inner_text("#view")
    arabic, english = page.locator(".changed .after").first, page.locator(".changed .after").last
    assert [each.evaluate("side => getComputedStyle(side).direction") for each in (arabic, english)] == ["rtl", "ltr"]


def test_the_slider_moves_the_document_along_the_relay(run_with, visit):
    report = run_with(talk(), {"Line 3 of": "Row 3 of"}, {}, {"Line 17 of the": "Line 17 of a"})
    page = visit(report, at=f"{RELAY}&k=2&view=document")
    assert page.locator("mark").all_inner_texts() == ["Line", "Row"]
    assert "Line 9 of" not in page.inner_text(".file")
    page.locator(".fold summary").last.click()
    page.wait_for_selector(".side:has-text('Line 9 of')")

    page.focus("input[type=range]")
    for k in (4, 6):
        page.keyboard.press("ArrowRight")
        page.wait_for_selector(f"h4:has-text('After step {k}')")
    assert page.locator("mark").all_inner_texts() == ["Line", "Row", "the", "a"]
    assert page.evaluate("document.activeElement.type") == "range"
    assert page.url.endswith("k=6&view=document")


def test_a_step_prints_whole_once_and_on_white(run_with, visit):
    page = visit(run_with(talk(cues=59), {"Line 3 ": "Row 3 "}, {"Line 4 ": "Row 4 "}), at=f"{RELAY}&k=4")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 20, 20)"
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.locator(".change:visible").count() == 2
    assert page.locator(".reply").evaluate_all("all => all.every(each => each.scrollHeight <= each.clientHeight)")
    assert not page.is_visible("#overview")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) > 5


@pytest.mark.parametrize(("domain", "word"), [("docx", "Operator"), ("xlsx", "Hawthorn"), ("pptx", "autumn")])
def test_an_office_file_is_shown_as_its_text(cli, visit, domain, word):
    def editor(instruction, files):
        [(name, data)] = files.items()
        source, out = ZipFile(BytesIO(data)), BytesIO()
        with ZipFile(out, "w") as changed:
            for part in source.namelist():
                changed.writestr(part, re.sub(f"(?<=[ >]){word}(?=[ <])".encode(), b"Other", source.read(part)))
        return {name: out.getvalue()}

    results = roundtrip.run(domain, editors=[editor], round_trips=1, out="run")
    page = visit(write_report(results), at="#relays")
    page.click(".relays a")
    page.click(".tabs a:text('Document')")
    page.wait_for_selector(".file")
    assert [set(page.locator(f".{side} mark").all_inner_texts()) for side in ("before", "after")] == [{word}, {"Other"}]
