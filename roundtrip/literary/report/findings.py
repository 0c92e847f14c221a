"""What each literary task found, for the top of a report."""

from collections.abc import Iterator

import pandas as pd

from roundtrip.literary.analysis.creativity import ALL_STRATEGIES
from roundtrip.literary.analysis.relays import NO_JUDGE
from roundtrip.literary.analysis.tables import Tables
from roundtrip.literary.report.tables import split
from roundtrip.report.blocks import Finding
from roundtrip.report.leaders import leader_findings
from roundtrip.report.tables import p_value, signed
from roundtrip.report.terminal import percent, points
from similarity.wording import counted


def _ranked(rows: pd.DataFrame, score: str) -> pd.DataFrame:
    """A system that met only part of the work is not set against those that met all of it."""
    scored = rows.dropna(subset=score)
    whole = scored[scored["complete"].astype(bool)]
    return (whole if len(whole) else scored).rename(
        columns={score: "value", f"{score}_low": "low", f"{score}_high": "high"}
    )


def claims(tables: Tables) -> Iterator[Finding]:
    if (rows := _ranked(tables["systems"], "f1")).empty:
        yield Finding("Comprehension", "No model has answered a claim yet.")
        return
    headline, how_sure = leader_findings(
        rows,
        "Comprehension",
        lambda row: f"scores {points(row['value'])} out of 100 for understanding literature",
        points,
    )
    yield headline
    yield Finding(
        "What was done",
        f"{counted(len(tables['systems']), 'model')} read {counted(rows['passages'].max(), 'passage')}, and judged "
        f"{counted(rows['claims'].max(), 'claim')} to be true or false. The score is F1, which is 100 if every answer "
        "is right.",
    )
    yield how_sure


def creativity(tables: Tables) -> Iterator[Finding]:
    for (language, judge), own in split(tables, "systems", ["language", "judge"]):
        yield from _creativity(own["systems"], language, f"the model {judge}")


def annotations(tables: Tables) -> Iterator[Finding]:
    for (language,), own in split(tables, "systems", ["language"]):
        yield from _creativity(own["systems"], language, "the annotated file")


def _creativity(systems: pd.DataFrame, language: str, labeller: str) -> Iterator[Finding]:
    if (rows := _ranked(systems, "score")).empty:
        yield Finding("Creativity", f"No translation into {language} has a creativity score yet.")
        return
    headline, how_sure = leader_findings(
        rows,
        "Creativity",
        lambda row: f"scores {signed(row['value'])} for creative translation into {language}",
        signed,
    )
    yield headline
    by_omissions = " The ranking also subtracts omissions." * (not rows["value"].is_monotonic_decreasing)
    yield Finding(
        "What was done",
        f"Metaphors, puns and other hard phrases were labelled by {labeller}, in the translations of "
        f"{counted(len(systems), 'system')}. The score, from -100 to +100, is creative solutions less unacceptable "
        f"ones, for every 100 phrases.{by_omissions}",
    )
    yield how_sure


def pairing(tables: Tables) -> Iterator[Finding]:
    rows = tables["correlations"]
    for row in rows[rows["strategy"] == ALL_STRATEGIES].dropna(subset="rho").to_dict("records"):
        yield Finding(
            "The two together",
            f"Over {row['n']} models, the rank correlation of comprehension with creativity into {row['language']} is "
            f"{row['rho']:+.2f} (p {p_value(row['p'])}).",
        )


def relays(tables: Tables) -> Iterator[Finding]:
    for (judge,), own in split(tables, "survival", ["judge"]):
        rows = own["survival"].dropna(subset="share")
        if len(rows := rows[rows["k"] == rows.groupby("system")["k"].max().min()]):
            best = rows.sort_values(["earned", "share"], ascending=False).iloc[0]
            how = "word for word" if judge == NO_JUDGE else f"as judged by {judge}"
            skipped = f" It earns {points(best['earned'])}, since it did not do every translation."
            yield Finding(
                "Metaphors and puns",
                f"After {best['k']} steps, {best['system']} has kept {percent(best['share'])} of the marked phrases, "
                f"{how}." + skipped * bool(best["earned"] < best["share"]),
            )
