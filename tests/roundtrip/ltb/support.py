"""Small data sets, and scripted translators and judges whose results on them are known."""

import json
import re
from pathlib import Path


def part(asked, label):
    found = re.search(rf"<({label}-\w+)>\n(.*?)\n</\1>", asked.prompt, re.S)
    return found and found[2]


def word_judge(asked):
    """Passes a text that holds the last word of the rule."""
    word = re.search(r"The rule: .*?(\w+)\W*\n", asked.prompt)[1]
    text = part(asked, "(?:translation|result|reconstruction)")
    return json.dumps({"verdict": "pass" if word in text else "fail", "reason": f"Looked for {word}."})


def item(number, rules=("Say red.",), **more):
    languages = {"source_lang": "German", "target_lang": "English"}
    return {"id": number, "source_text": f"Satz {number}", **languages, "verification_rules": list(rules), **more}


def pool_row(name, verdicts, mechanism="Idiom: animal", **more):
    """A row of LTB-AI's format. `verdicts` gives each system's, by rule."""
    return {
        "id": name,
        "mechanism_en": mechanism,
        "source_lang": "zh",
        "target_lang": "en",
        "source": f"句子{name}",
        "perfect_translation": "A red sentence.",
        "verification_rules": ["Say red.", "Say blue."][: len(next(iter(verdicts.values())))],
        "providers": {system: "anthropic" if system.startswith("claude") else "other" for system in verdicts},
        "model_outputs": {system: f"{system} says red" for system in verdicts},
        "model_passed_each_rule": verdicts,
        **more,
    }


def write(rows, name="items.jsonl"):
    lines = json.dumps(rows) if name.endswith(".json") else "".join(json.dumps(row) + "\n" for row in rows)
    Path(name).write_text(lines)
    return name


def counts(stats):
    return {row["system"]: (row["passed"], row["failed"], row["unjudged"]) for row in stats["systems"]}


def calls_in(dry_run):
    return sum(each["calls"] for each in dry_run["estimates"])
