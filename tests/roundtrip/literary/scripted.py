"""Scripted readers, translators and judges whose results on the bundled set are known exactly."""

import csv
import json
import re
from pathlib import Path

from roundtrip.literary.files import BUNDLED


def read_csv(path, separator=","):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def write_csv(path, rows, separator=",", encoding="utf-8"):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return path


CLAIMS = {row["Claim"]: row for name in ("claims", "adversarial") for row in read_csv(BUNDLED / f"{name}.csv")}
EXCERPTS = read_csv(BUNDLED / "excerpts.csv", ";")
UNITS = 26


def claims_in(asked):
    return re.findall(r"^(\d+)\. (.+)$", asked.prompt.partition("Claims:\n")[2], re.MULTILINE)


def answers(asked, wrong_on=(), silent_on=()):
    """Right, but for the difficulties named."""
    rows = [
        (idx, CLAIMS[claim]["agreed_labels"] == "True", CLAIMS[claim]["difficulty_level"])
        for idx, claim in claims_in(asked)
    ]
    return [
        {"idx": int(idx), "judgment": str(truth != (level in wrong_on)), "reasoning": "It says so."}
        for idx, truth, level in rows
        if level not in silent_on
    ]


def reader(**flaws):
    return lambda asked: json.dumps(answers(asked, **flaws))


def quoted(asked, label):
    return re.search(rf"<({label}-\w{{8}})>\n(.*?)\n</\1>", asked.prompt, re.DOTALL)[2]


def units_in(asked):
    return re.findall(r"^(\d+)\. (.+)$", quoted(asked, "units"), re.MULTILINE)


def translator(label):
    """Its translation is the label that `judge` then gives every unit."""
    return lambda asked: label


def labels(asked, label):
    levels = {"creativity_level": "High", "acceptability_level": "medium", "deviation_level": "low"}
    return [{"unit": int(n), "highlighted_source": span, "label": label, **levels} for n, span in units_in(asked)]


def judge(asked):
    return json.dumps(labels(asked, quoted(asked, "translation")))


def models(*names):
    return [part for name in names for part in ("-m", f"server/{name}")]


def by_system(rows, *keys):
    return {row["system"].removeprefix("server/"): tuple(row[key] for key in keys) for row in rows}
