"""The page agrees with itself and with the terminal, and every view of it has an address."""

import re
import shlex
import subprocess

from roundtrip.api.reports import write_report
from roundtrip.files.commands import pasteable
from tests.roundtrip.analysis.stored import Relay, on_seeds, write_run

AWKWARD = "模型 a&b=c #1 100%+"


def two_systems():
    made = [*on_seeds("steady", [1, 1], [1, 0.9]), *on_seeds(AWKWARD, [0.8, 0.5], [0.6, 0.3])]
    return write_report(write_run("run", made))


def test_reload_back_and_a_pasted_link_all_work_and_the_focus_follows(visit):
    page = visit(two_systems())
    cell = page.locator("#by-depth a").last
    cell.focus()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    page.wait_for_selector(".relays")
    assert page.evaluate("document.activeElement.textContent") == f"{AWKWARD}, at step 4"
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("h3:has-text('Steps 1 and 2')")
    page.click(".trips a >> nth=1")
    page.wait_for_selector("h3:has-text('Steps 3 and 4')")
    assert "k = 4" in page.evaluate("document.activeElement.textContent")

    shown, link = page.inner_text("#page"), "#" + page.url.partition("#")[2]
    pasted = visit("run/report.html", at=link)
    assert pasted.inner_text("#page") == shown
    pasted.reload()
    assert pasted.wait_for_selector("#page").inner_text() == shown

    page.go_back()
    page.wait_for_selector("h3:has-text('Steps 1 and 2')")
    page.go_back()
    page.wait_for_selector(".relays a:focus:text('s1')")
    page.go_back()
    page.wait_for_selector("#by-depth a:focus")
    assert page.evaluate("scrollY") == scrolled > 0


def test_an_address_that_fits_nothing_says_so(visit):
    report = two_systems()
    for address in ("#relay?system=gone&seed=s0&repeat=0", "#relays?domain=gone", "#relay"):
        assert "No relay in this report fits" in visit(report, at=address).inner_text("#view")
    assert "Steps 3 and 4" in visit(report, at="#relay?system=steady&seed=s1&repeat=0&k=x").inner_text("#view")


def test_a_point_of_a_curve_shows_its_values_and_leads_to_its_relays(visit):
    page = visit(two_systems())
    point = page.locator("#degradation .point").last
    point.hover()
    assert re.search(r"at step 4\s+steady\s+95\.0 \(.+\s+40\.0 \(", page.inner_text("#tip"), re.DOTALL)
    point.focus()
    page.keyboard.press("ArrowLeft")
    assert "at step 2" in page.inner_text("#tip")
    point.click()
    page.wait_for_selector(".relays")
    assert page.locator(".relays td:nth-child(2)").all_inner_texts() == ["30.0", "50.0"]
    assert not page.is_visible("#tip")


def test_the_page_and_show_name_the_same_worst_relay_and_its_cause(cli, visit):
    made = [Relay("m", "damaged", [0.3, 0.2]), Relay("m", "skipped", [0.492, 0.492], not_done=(3,))]
    page = visit(write_report(write_run("run", made)), at="#relays")
    assert page.locator(".relays a").all_inner_texts() == ["skipped", "damaged"]
    assert page.locator(".relays td:nth-child(4)").all_inner_texts() == ["damage and undone work", "damage"]
    page.click(".relays a")
    verdict, shown = page.inner_text(".verdict"), cli("show", "run").out
    assert shown.startswith("m on skipped")
    assert verdict in " ".join(shown.split())
    page.click(".trips a >> nth=1")
    page.wait_for_selector(".verdict:has-text('fell from 49.2 to 0.0, because of undone work: 0% of the edit')")


def test_the_heat_map_never_rounds_a_domain_up_to_ready(visit):
    made = [*on_seeds("a", [0.984]), *on_seeds("b", [0.9796]), *on_seeds("c", [0.976]), *on_seeds("d", [0.803])]
    page = visit(write_report(write_run("run", made)))
    assert page.locator("#by-domain a").all_inner_texts() == ["98", "97.96", "97.6", "80.3"]
    assert "97.96" in page.inner_text(".block:has(h3:text-is('Readiness'))")


def test_an_edit_that_one_system_always_skips_leads_its_rows_and_opens_its_relays(visit):
    made = [*on_seeds("busy", [0.9, 0.8]), *on_seeds("lazy", [0.7, 0.7], [0.8, 0.8], not_done=(3,))]
    page = visit(write_report(write_run("run", made)))
    rows = page.locator(".block:has(h3:has-text('by edit')) tr:has-text('lazy')")
    assert rows.first.inner_text().split() == ["lazy", "text", "split", "2", "0.0", "0%", "0%", "0%"]
    rows.first.locator("a").click()
    page.click(".relays a")
    page.wait_for_selector("h3:has-text('Steps 3 and 4: split')")


def test_a_suggested_command_runs_as_it_is(cli, visit):
    made = [Relay("m", f"s{n}", [0.9]) for n in range(61)]
    run = write_run("it's a run", made, seeds={each.seed: {"domain": f"kind {each.seed}"} for each in made})
    commands = visit(write_report(run)).locator("code").all_inner_texts()
    assert len(commands) == 2
    assert all("kind s60" in cli(*shlex.split(command)[1:]).out for command in commands)


def test_a_shell_reads_back_any_name():
    names = ["a b", "it's", "$HOME", "模型\u202e\x1b\n"]
    printed = subprocess.check_output(["bash", "-c", f"printf '%s\\0' {pasteable(*names)}"]).decode()
    assert printed.split("\0")[1:-1] == names
