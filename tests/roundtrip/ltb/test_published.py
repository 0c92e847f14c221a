"""LTB-AI's published figures, from its full files. Set ROUNDTRIP_LTB_AI to the folder that holds them."""

import os
from pathlib import Path

import pytest

from roundtrip.api.ltb import ltb_stats

FOLDER = os.environ.get("ROUNDTRIP_LTB_AI")
pytestmark = pytest.mark.skipif(not FOLDER, reason="ROUNDTRIP_LTB_AI is not set")

PASS_PERCENT = {
    "gemini-3.8-flash": 80,
    **dict.fromkeys(("gemini-3.7-flash", "gemini-3.5-flash", "gemini-2.5-flash"), 79),
    "gemini-3.6-flash": 78,
    **dict.fromkeys(("gemini-2.5-pro", "gpt-5.6-luna"), 76),
    **dict.fromkeys(("gemma-4-26b-a4b-it", "gemma-4-31b-it"), 75),
    **dict.fromkeys(("gemini-3.5-flash-lite", "claude-opus-4-5"), 73),
    "claude-sonnet-4-5": 71,
    "claude-sonnet-5": 70,
    "claude-haiku-4-5-20251001": 62,
}
ALL_FAIL = {
    "Source-defect fidelity": (13, 23),
    "Taboo homophony": (8, 16),
    "Politeness bias": (5, 42),
    "Pragmatic self-reference": (3, 23),
    "Regional dialect": (3, 13),
    "Cultural knowledge": (2, 11),
    "Coined abstract noun": (2, 49),
    "Formal register": (3, 123),
}


def test_the_pool():
    stats = ltb_stats(Path(FOLDER, "ltb_all_models.jsonl")).as_json()
    shared = [row["shared"] for row in stats["shared_failures"]]
    found = {
        "sizes": [stats[name] for name in ("items", "rules", "mechanisms", "translations", "judgements")],
        "families": len(stats["families"]),
        "source_length": stats["source_length"],
        "candidates": list(stats["candidates"].values()),
        "funnel": [stats[name] for name in ("complete", "some_fail", "few_pass", "all_fail", "all_pass")],
        "by_rule_count": [(row["items"], row["complete"], row["all_fail"]) for row in stats["by_rule_count"]],
        "shared": (min(shared), max(shared)),
        "percent": {row["system"]: round(100 * row["rate"]) for row in stats["systems"]},
        "all_fail": {r["family"]: (r["all_fail"], r["items"]) for r in stats["families"] if r["family"] in ALL_FAIL},
    }
    assert found == {
        "sizes": [452, 615, 251, 6327, 8608],
        "families": 38,
        "source_length": {"median": 19, "min": 5, "max": 61},
        "candidates": [75, 37, 340, 3, 30],
        "funnel": [451, 247, 67, 45, 204],
        "by_rule_count": [(289, 289, 15), (163, 162, 30)],
        "shared": (71, 110),
        "percent": PASS_PERCENT,
        "all_fail": ALL_FAIL,
    }


def test_the_portal():
    portal = ltb_stats(Path(FOLDER, "ltb_validation.jsonl")).as_json()["portal"]
    assert [portal[name] for name in ("statuses", "failed_items", "rules_passed_by_9_or_more", "rules")] == [
        {"passed": 34, "disputed": 6, "not_checked": 4, "failed": 1},
        [{"item": "ADDR-REG-01", "passed": 3, "systems": 11}],
        19,
        68,
    ]
