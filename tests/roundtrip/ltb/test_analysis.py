"""`ltb stats`, on a pool whose every figure can be counted by eye."""

import json
from pathlib import Path

import pytest
from matplotlib.font_manager import fontManager
from scipy.stats import binomtest

from roundtrip.api.ltb import ltb_run, ltb_stats
from roundtrip.ltb.report.charts import charts
from roundtrip.ltb.report.summary import sections
from roundtrip.report.blocks import Chart
from tests.roundtrip.ltb.support import counts, item, pool_row, write

SYSTEMS = ("claude-a", "claude-b", "other-c", "other-d")


def row(name, *verdicts, **more):
    marks = {"1": True, "0": False, "?": None}
    given = {system: [marks[mark] for mark in each] for system, each in zip(SYSTEMS, verdicts, strict=False)}
    # The summaries are wrong on purpose: only the per-rule verdicts may count.
    stale = {
        "candidate_verdict": "rejected",
        "n_translators_passed": 9,
        "model_passed_rules": dict.fromkeys(given, True),
    }
    return pool_row(name, given, **stale, **more)


@pytest.fixture
def stats(cli):
    rows = [row(f"easy{n}", "1", "1", "1", "1", mechanism=f"Register: {n % 2}") for n in range(6)]
    rows += [
        row("hard", "10", "10", "10", "10"),
        row("overridden", "0", "0", "0", "0", curator_override="The rule is unfair."),
        row("solved", "0", "0", "1", "0"),
        row("marginal", "1", "0", "1", "1"),
        row("gap", "0", "0", "0"),
        row("open", "0?", "1?", "00", "00"),
    ]
    return cli("ltb", "stats", write(rows), "--json").json


def test_counts_come_from_the_verdicts_and_a_missing_translation_is_no_failure(stats):
    assert [stats[name] for name in ("items", "rules", "translations", "judgements")] == [12, 14, 47, 53]
    assert counts(stats) == {"claude-a": (7, 5, 0), "claude-b": (6, 5, 1), "other-c": (8, 4, 0), "other-d": (7, 4, 0)}
    assert [stats[name] for name in ("complete", "some_fail", "few_pass", "all_fail", "all_pass")] == [10, 4, 3, 2, 6]
    assert stats["all_fail_items"] == ["hard", "overridden"]


def test_intervals_are_clopper_and_pearsons(stats):
    for each in stats["systems"]:
        exact = binomtest(each["passed"], each["passed"] + each["failed"]).proportion_ci()
        assert (each["low"], each["high"]) == pytest.approx((exact.low, exact.high))


def test_the_figures_that_ltb_ai_publishes(stats):
    assert stats["mechanisms"] == 3
    assert [(each["family"], each["all_fail"], each["items"], each["complete"]) for each in stats["families"]] == [
        ("Idiom", 2, 6, 4),
        ("Register", 0, 6, 6),
    ]
    assert [list(each.values()) for each in stats["by_rule_count"]] == [[1, 10, 9, 1], [2, 2, 1, 1]]
    assert list(stats["candidates"].values()) == [4, 1, 7, 1, 1]
    assert [each["shared"] for each in stats["shared_failures"]] == [3, 2, 3, 2, 3, 2]
    assert ("hard", 0) in [(each["item"], each["position"]) for each in stats["easy_rules"]]
    assert len(stats["easy_rules"]) == 7


def test_portal_statuses_are_counted_again_unless_only_a_person_could_know(cli):
    def checked(name, status, passes, unknown=0):
        results = {f"s{n}": [True if n < passes else None if n < passes + unknown else False] for n in range(11)}
        portal = {"status": status, "model_outputs": dict.fromkeys(results, "text"), "rule_results": results}
        return row(name, "0", portal=portal)

    rows = [checked("a", "passed", 2), checked("b", "passed", 9), checked("c", "passed", 2, 1)]
    rows += [checked("d", "disputed", 0), row("e", "0", portal={"status": "not_checked"})]
    rows += [checked("f", "revise", 0)]
    portal = cli("ltb", "stats", write(rows), "--json", "--charts", "charts").json["portal"]
    statuses = ("passed", "failed", "incomplete", "disputed", "not_checked", "revise")
    assert portal["statuses"] == dict.fromkeys(statuses, 1)
    assert portal["failed_items"] == [{"item": "b", "passed": 9, "systems": 11}]
    assert (portal["rules"], portal["rules_passed_by_9_or_more"]) == (5, 1)
    assert len(list(Path("charts").glob("*.png"))) == 5


def test_the_charts_agree_with_the_tables_when_a_system_is_not_on_the_roster(cli):
    stats = ltb_stats(write([row("a", "0", "0", "1"), row("b", "0", "0"), row("c", "1", "1")]))
    outcomes, _, heatmap, *_ = (chart.figure for chart in charts(stats))
    assert stats.totals["all_fail"] == 1
    assert [bar.get_width() for bar in outcomes.axes[0].patches] == [1, 1, 1]
    assert [text.get_text() for text in heatmap.axes[1].texts] == ["33", "67"]


def test_the_terminal_report_fits_80_columns(stats, cli):
    out = cli("ltb", "stats", "items.jsonl").out
    assert max(map(len, out.splitlines())) <= 80
    assert "58.3" in out and "hard, overridden" in out


def test_the_html_report_gets_a_benchmark_runs_charts_and_nothing_of_a_relays(cli):
    ltb_run(write([item(1, [{"contains": "Satz"}])]), "baseline/copy", out="run")
    [section] = sections(Path("run"))
    assert sum(isinstance(block, Chart) for block in section.blocks) == 5
    cli("run", "items.jsonl", "-m", "baseline/copy", "-n", 1, "--out", "relay")
    assert sections(Path("relay")) == []
    assert "compare" in cli.refused("ltb", "stats", "relay")


def test_charts_warn_of_a_name_that_no_font_can_draw(cli, monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", [font for font in fontManager.ttflist if "DejaVu" in font.name])
    Path("items.jsonl").write_text(json.dumps(row("a", "0", "1")).replace("claude-a", "model \U00020000"))
    assert "No font on this machine has \U00020000" in cli("ltb", "stats", "items.jsonl", "--charts", "charts").err
