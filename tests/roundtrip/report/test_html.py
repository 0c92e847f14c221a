"""The page, in a real browser."""

import json
from pathlib import Path
from xml.etree import ElementTree

from fontTools.ttLib import TTFont
from matplotlib.font_manager import findfont, fontManager

import roundtrip
from roundtrip.api.reports import write_report
from roundtrip.report import details
from tests.roundtrip.analysis.stored import GONE, Relay, on_seeds, write_run
from tests.roundtrip.ltb.support import item
from tests.support.reader import follow
from tests.support.talk import faithful, is_forward, write_seeds

ATTACK = "</script><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"


def open_relay(page, cell, place=0):
    cell.click()
    page.locator("#view tbody a").nth(place).click()
    page.wait_for_selector(".trips")
    return page.locator("#view")


def test_a_cell_leads_to_the_step_where_a_relay_broke_and_hostile_text_stays_text(cli, server, visit):
    def breaks_talk1(asked):
        reply = faithful(asked)
        spoils = "talk1" in reply and not is_forward(asked) and "Line 0 of the talk1 is said" in reply
        if spoils:
            return reply.replace("Line 3 of the talk1 is spoken here.", ATTACK)
        return (
            reply
            if is_forward(asked)
            else reply.replace("Line 0 of the talk1 is spoken", "Line 0 of the talk1 is said")
        )

    server.models[ATTACK] = breaks_talk1
    models = ("-m", f"server/{ATTACK}", "-m", "server/faithful")
    cli.spawned("run", write_seeds(2), *models, "-n", 3, "--api-base", server.url, "--out", "run")
    assert "server/faithful earns 100.0" in cli("report", "run", "--out", "out/page.html").out

    page = visit("out/page.html")
    assert ATTACK in page.inner_text(".finding")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    view = open_relay(page, page.locator("#by-domain a").last)
    assert page.inner_text("#title").endswith("on talk1")
    assert "k = 4" in page.inner_text(".trips [aria-current=true]")
    assert view.locator(".instruction").all_inner_texts()[1] == "Bring every cue forward by one hour."
    assert ATTACK in view.locator(".reply").last.inner_text()
    changed = view.locator(".change:visible")
    assert "Line 3 of the talk1 is spoken here." in " ".join(changed.locator(".before").all_inner_texts())
    assert "onerror=alert(1)" in view.inner_text()
    assert "is said" not in " ".join(changed.all_inner_texts())  # that was the round trip before
    assert page.locator("script").count() == 2
    assert view.locator("img").count() == 0

    page.locator(".trips a").first.click()
    page.wait_for_selector("h3:has-text('Steps 1 and 2')")
    assert changed.locator("mark").all_inner_texts() == ["spoken", "said"]
    page.click("#back")
    page.wait_for_selector(".relays")
    assert view.locator("tbody tr").count() == 2
    page.click("#close")
    page.wait_for_selector("#overview")
    assert not page.is_visible("#page")


def test_many_systems_fit_a_phone_and_what_is_left_out_is_said(cli, visit, monkeypatch):
    monkeypatch.setattr(details, "ROOM_FOR_WHOLE_RELAYS", 2000)
    made = [each for n in range(8) for each in on_seeds(f"provider/model-{n}", [1, 1], [1, 0.9 - n / 10], [1, 0.95])]
    assert "worst of 24 relays" in cli("report", write_run("run", made)).err

    page = visit("run/report.html", width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    ranking, depths = page.locator(".scroll:has(table)").first, page.locator("#by-depth .scroll")
    assert all(each.evaluate("box => box.scrollWidth <= box.clientWidth") for each in (ranking, depths))
    assert "All 2 for provider/model-0; all 2 for provider/model-1." in page.inner_text(".explanation")
    assert "worst of 24 relays" in page.inner_text("footer")
    view = open_relay(page, page.locator("#by-depth a").last, place=1)
    assert "fell from 100.0 to 95.0, because of damage" in view.inner_text()
    assert view.locator(".words").inner_text() == "s2"
    assert "roundtrip show run --system provider/model-7 --seed s2 --repeat 0 --step 4" in view.inner_text()
    page.click("#close")
    page.click("section:has-text('Paired differences') .unfold")
    assert page.evaluate("document.activeElement.className") == "link unfold"
    verdicts = page.locator("section:has-text('Paired differences') td:last-child")
    assert verdicts.evaluate_all("cells => cells.every(cell => cell.getBoundingClientRect().right <= 375)")
    assert page.locator("section:has-text('Paired differences') tbody tr:visible").count() == 28


def test_relays_are_found_in_their_own_run_and_an_incomplete_one_says_why(cli, visit):
    first = write_run("one", [Relay("m", "a", [1, 1]), Relay("m", "b", [0.5], trips=2, error="Step 3: quota")])
    second = write_run("two", [Relay("m", "a", [0, GONE], metrics={"chrf": [0, 0]}, verdicts=[(2, "j", 0)])])
    page = visit(write_report([first, second], "page.html"))
    assert "Shown once for each run" in page.inner_text(".warnings")
    assert "Step 3: quota" in open_relay(page, page.locator("#by-depth a").first).inner_text()
    page.click("#close")
    text = open_relay(page, page.locator("#by-depth a").last).inner_text()
    assert "Rule failed: rule 0" in text
    assert "roundtrip show two --system m --seed a" in text


def test_figures_export_in_three_formats(cli):
    system = "_$\\bad{ 模型 --> <b>\x1b\uffff"
    cli("report", write_run("run", on_seeds(system, [1, 0.5], [1, 1])), "--figures", "figures")
    drawn = ElementTree.parse("figures/degradation.svg").iterfind(".//{*}text")
    assert any("bad{ 模型" in each.text for each in drawn)  # as text, which any font of the reader's can draw
    assert all(ElementTree.parse(file).getroot().tag.endswith("svg") for file in Path("figures").glob("*.svg"))
    for name in ("degradation", "by-depth", "by-domain", "survival", "losses"):
        for form, start in (("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")):
            assert Path(f"figures/{name}.{form}").read_bytes().startswith(start)


def test_a_name_that_no_font_can_draw_is_warned_of_until_one_is_installed(cli, monkeypatch):
    run = write_run("run", on_seeds("model \U00020000", [1, 0.5]))
    monkeypatch.setattr(fontManager, "ttflist", [font for font in fontManager.ttflist if "DejaVu" in font.name])
    assert "No font on this machine has \U00020000" in cli("report", run, "--figures", "figures").err

    font = TTFont(findfont("DejaVu Sans"))
    font["cmap"].getcmap(3, 10).cmap[0x20000] = "A"
    for record in font["name"].names:
        record.string = "Noto Sans CJK SC" if record.nameID in (1, 16) else record.string
    font.save("font.ttf")
    fontManager.addfont(Path("font.ttf").resolve())
    try:
        assert "No font" not in cli("report", run, "--figures", "figures").err
    finally:
        fontManager._findfont_cached.cache_clear()


def test_a_benchmark_run_gets_its_own_section_beside_the_relays(cli, visit):
    Path("items.jsonl").write_text(json.dumps(item(1, [{"contains": "Satz"}])))
    cli("ltb", "run", "items.jsonl", "-m", "baseline/copy", "--out", "items")
    page = visit(write_report([write_run("run", on_seeds("m", [1])), "items"], "page.html"), width=375)
    assert "Last Translation Benchmark" in page.locator("section h2").last.inner_text()
    assert "no relays" not in page.inner_text("header")
    assert "baseline/copy passes 100% of 1 hard translation." in page.inner_text("header")
    assert visit(write_report("items")).inner_text(".finding").startswith("baseline/copy passes 100%")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_run_without_scores_yet_reports_its_progress(cli):
    assert "Too few round trips" in cli("report", write_run("run", on_seeds("m", [], trips=2))).err
    assert "incomplete" in Path("run/report.html").read_text()


def test_bad_input_is_refused_before_anything_is_written(cli):
    run = write_run("run", on_seeds("m", [1]))
    assert "must end in .html" in cli.refused("report", run, "--out", "run/run.sqlite")
    assert "no results" in cli.refused("report", write_run("empty", []))
    assert "0 to 100" in cli.refused("report", run, "--threshold", 200)
    assert not list(Path().rglob("*.html"))


def test_a_targeted_round_trip_shows_its_instruction_its_collateral_damage_and_the_step_to_blame(cli, visit):
    def sloppy(instruction, files):
        return {"talk.srt": follow("subtitles", instruction, files)["talk.srt"].replace("19:02,500", "19:09,999")}

    roundtrip.run(write_seeds(), editors=sloppy, edits="targeted", round_trips=1, out="run", progress=False)
    page = visit(write_report("run"))
    shown = open_relay(page, page.locator("#by-depth a").last).inner_text()
    for part in ("Change nothing else.", "Collateral damage at step 1", "lost going forward"):
        assert part in shown
