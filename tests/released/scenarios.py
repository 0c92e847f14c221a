"""Small runs of every kind. Each makes its run in ./runs, and with `more` extends it by a few calls."""

import hashlib
import json
import re
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import roundtrip
from tests.support import talk
from tests.support.editing import reads_and_writes

OUT = "runs/pinned"

PARSER = """\
from similarity import Record, domain


@domain("cues", extensions=[".cues"], ordered=True)
def parse(text):
    return [Record("line", {"text": line}) for line in text.splitlines() if line]
"""
AGENT = """\
from pathlib import Path


def agent(instruction, files):
    with Path("agent.log").open("a") as log:
        log.write("called\\n")
    old, new = ("00:", "01:") if "Delay" in instruction else ("01:", "00:")
    return {name: text.replace(f"\\n{old}", f"\\n{new}") for name, text in files.items()}
"""
LEDGER = "".join(
    f"2026-03-{day:02} Market stall {day}\n    Expenses:Food  ${day}.50\n    Assets:Cash\n\n" for day in range(1, 13)
)


def _copies(asked):
    return "".join(re.findall(r"^```\S+\n.*?^```\n", asked.prompt, re.S | re.M)) or asked.prompt.rpartition("\n\n")[2]


def _judges(asked):
    if "<units-" in asked.prompt:
        label = "Kept" if "<later-version-" in asked.prompt else "Reproduction"
        return json.dumps([{"unit": number, "label": label} for number in range(1, 9)])
    return "90" if "Rate how fully" in asked.prompt else '{"verdict": "pass", "reason": "It does."}'


def _drafts(asked):
    source = hashlib.sha256(asked.prompt.encode()).hexdigest()[:24]
    return json.dumps({"source": source, "reference": "A sentence.", "rules": ["It is polite."]})


MODELS = {
    "lossy": talk.lossy,
    "tools": reads_and_writes,
    "copies": _copies,
    "speaks": lambda asked: f"Words number {len(asked.prompt.split()) % 2}, and some more of them.",
    "judge": _judges,
    "drafter": _drafts,
    "reader": lambda asked: '[{"idx": 1, "judgment": "True"}]',
}


def tools(more, **common):
    options = {"editors": "tools", "editor_options": {"python": False}}
    roundtrip.run(talk.write_seeds(), "server/tools", round_trips=1 + more, **options, **common)


def patch(more, **common):
    roundtrip.run(talk.write_seeds(), "server/lossy", editors="patch", round_trips=1 + more, **common)


def bundled_seed(more, **common):
    roundtrip.run("harbour-bakery", "server/copies", round_trips=1 + 6 * more, distractor_tokens=1500, **common)


def stock_edits(more, **common):
    Path("stall.ledger").write_text(LEDGER)
    roundtrip.run("stall.ledger", "server/copies", round_trips=1 + 6 * more, metrics=["chrf", "bleu"], **common)


def sentences(more, **common):
    judged = {"judge": "server/judge", "metrics": "rating"}
    roundtrip.run("translation", "server/speaks", limit=2, round_trips=1 + more, **judged, **common)


def ltb_relay(more, **common):
    roundtrip.run("ltb", "server/speaks", limit=1 + more, round_trips=1, judge="server/judge", **common)


def literary_relay(more, **common):
    roundtrip.run("literary", "server/speaks", limit=1 + more, round_trips=1, judge="server/judge", **common)


def own_code(more, **common):
    Path("cues.py").write_text(PARSER)
    Path("agent.py").write_text(AGENT)
    agent = runpy.run_path("agent.py")["agent"]
    del common["api_base"]
    roundtrip.run(talk.write_seeds(), editors=agent, domain="cues", plugins="cues.py", round_trips=1 + more, **common)


def ltb(more, **common):
    roundtrip.ltb_run("ltb", "server/speaks", limit=2 + more, judge="server/judge", **common)


def drafts(more, **common):
    brief = {"drafter": "server/drafter", "source_lang": "de", "target_lang": "en", "count": 1 + more}
    roundtrip.ltb_draft("Politeness", "server/speaks", judge="server/judge", **brief, **common)


def claims(more, **common):
    roundtrip.literary_claims(models="server/reader", adversarial="adversarial", limit=1 + more, **common)


def creativity(more, **common):
    chosen = {"to": "Dutch", "strategies": ["base", "p3"], "limit": 1 + more}
    roundtrip.literary_creativity(models="server/speaks", judge="server/judge", **chosen, **common)


def annotations(more, **common):
    roundtrip.literary_annotations(judge="server/judge", limit=1 + more, **common)


def prompts(more, **common):
    Path("questions.csv").write_text("id,prompt\n1,Name a river.\n2,Name a long road.\n")
    roundtrip.prompt("questions.csv", "server/speaks", limit=1 + more, **common)


def trials(more, **common):
    roundtrip.check_seeds(talk.write_seeds(), "server/copies", tries=1 + more, sample=1, **common)


SCENARIOS = {
    each.__name__: each
    for each in (
        *(tools, patch, bundled_seed, stock_edits, sentences, ltb_relay, literary_relay, own_code),
        *(ltb, drafts, claims, creativity, annotations, prompts, trials),
    )
}


def play(name, server, more=False):
    """Returns a digest of each request that was sent, and a mark for each use of the agent."""
    server.models |= MODELS
    server.asked.clear()
    log = Path("agent.log")
    log.write_text("")
    SCENARIOS[name](more, api_base=server.url, out=OUT)
    digests = [hashlib.sha256(json.dumps(each.body, sort_keys=True).encode()).hexdigest()[:12] for each in server.asked]
    return sorted(digests) + log.read_text().split()


def keys_in(folder):
    """The place of every call, and the key of every entry."""
    with closing(sqlite3.connect(Path(folder, "run.sqlite"))) as database:
        query = "SELECT 'call', place FROM calls UNION SELECT collection, key FROM entries"
        return set(database.execute(query))
