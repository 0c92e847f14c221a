"""`ltb draft`, through the real command."""

import json
import re

import pytest

from tests.roundtrip.ltb.support import calls_in, item, word_judge, write
from tests.support.server import error

# A translator says "red", and a reference "red and blue": so blue is hard, red is easy and green is disputed.
SCRIPT = {
    "Hard": [("Der erste Satz", "blue"), ("der erste Satz!", "blue"), ("Noch etwas", "green"), ("Viertens", "blue")],
    "Easy": [("Guten Morgen", "red"), None, ("Bis bald", "red"), ("Danke sehr", "red")],
}
SCRIPT["Hard"] += [("Ganz zum Schluss", "blue")]


@pytest.fixture
def draft(ltb, server):
    scripts = {name: iter([*drafts[:2], *drafts[1 + bool(drafts[1]) :]]) for name, drafts in SCRIPT.items()}

    def drafter(asked):
        if (drafted := next(scripts[re.search(r"mechanism: (\w+)", asked.prompt)[1]])) is None:
            return "I would rather not."
        return json.dumps({"source": drafted[0], "reference": "red and blue", "rules": [f"Say {drafted[1]}."]})

    server.models |= {"drafter": drafter, "pink": lambda asked: "pink"}
    flags = ["--drafter", "server/drafter", "--from", "de", "--to", "en", "-m", "server/red", "-m", "server/pink"]
    flags += ["--mechanism", "Hard", "--mechanism", "Easy", "--count", 3]
    return lambda *more, **options: ltb("draft", *flags, *more, **options)


def yields(stats):
    names = ("drafted", "unreadable", "duplicate", "disputed", "too_easy", "incomplete", "selected")
    return {row["mechanism"]: {name: row[name] for name in names if row[name]} for row in stats["yields"]}


def test_drafts_are_sifted_and_the_hard_ones_selected(draft, cli, server):
    stats = draft()
    assert yields(stats) == {
        "Hard": {"drafted": 3, "duplicate": 1, "disputed": 1, "selected": 1},
        "Easy": {"drafted": 3, "unreadable": 1, "too_easy": 2},
    }
    assert server.count("red") == 3  # neither a duplicate nor a disputed item is probed
    for found in (stats, cli("ltb", "stats", "run", "--only", "Hard", "--json").json):
        assert [row["missing"] for row in found["systems"]] == [0, 0]
    [row] = map(json.loads, cli("ltb", "export", "run", "--selected").out.splitlines())
    assert (row["source"], row["candidate_verdict"]) == ("Der erste Satz", "strict_pass")
    calls = server.count()
    assert draft() == stats
    assert yields(draft("--max-passes", 1))["Easy"]["selected"] == 2
    assert server.count() == calls
    assert "Yield" in cli("ltb", "stats", "run").out


def test_more_are_drafted_where_the_yield_is_highest_and_only_once(draft):
    for _ in range(2):
        found = yields(draft("--more", 2))
        assert (found["Hard"]["drafted"], found["Hard"]["selected"], found["Easy"]["drafted"]) == (5, 3, 3)


def test_an_item_is_not_selected_while_a_verdict_is_missing(draft, server):
    server.models["pink"] = lambda asked: error(500)
    assert yields(draft("--more", 2, expect=1))["Hard"] == {
        "drafted": 3,
        "duplicate": 1,
        "disputed": 1,
        "incomplete": 1,
    }
    server.models["pink"] = lambda asked: "pink"
    assert yields(draft("--more", 2))["Hard"]["selected"] == 3


def test_a_dry_run_counts_the_references_that_are_not_judged_yet(draft, server):
    server.models["judge"] = lambda asked: error(500)
    draft(expect=1)
    assert calls_in(draft("--dry-run")) == 4 * (1 + 2 * (1 + 1))


def test_a_system_cannot_leave_the_roster(draft):
    draft("-m", "server/both")
    assert "Add -m server/both" in draft("--count", 4, expect=2).err


def test_an_empty_selection_is_not_exported(draft, cli):
    draft("-m", "server/both")
    assert "No item was selected" in cli.refused("ltb", "export", "run", "--selected")


def test_the_reference_is_never_shown_to_its_own_judge(draft, server):
    server.models["judge"] = lambda asked: "pass" if asked.prompt.count("red and blue") > 1 else word_judge(asked)
    assert yields(draft("--show-reference"))["Hard"]["disputed"] == 1


def test_known_sources_count_as_duplicates(draft):
    assert yields(draft("--avoid", write([item(1, source_text="Der erste Satz.")])))["Hard"]["duplicate"] == 2


def test_nothing_is_sent_by_a_dry_run_or_a_pointless_brief(draft, server):
    assert calls_in(draft("--dry-run")) == 6 * (1 + 2 + 2 * (1 + 2))
    assert "every item" in draft("--max-passes", 2, expect=2).err
    assert "both German" in draft("--to", "german", expect=2).err
    assert "Did you mean 'English'" in draft("--to", "Englsh", expect=2).err
    assert server.count() == 0
