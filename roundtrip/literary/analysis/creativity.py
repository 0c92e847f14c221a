"""The creativity score, a judge's agreement with annotators, and creativity set against comprehension."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from roundtrip.analysis.intervals import Values, holm
from roundtrip.literary.analysis.claims import claim_scores
from roundtrip.literary.analysis.frames import LiteraryFrames
from roundtrip.literary.analysis.statistics import pooled, ratio, spearman, tally

CONDITION = ["language", "judge"]
"""Scores compare only within one of these."""
LEVELS = ["low", "medium", "high"]
ALL_STRATEGIES = "mean"

_CLASSES = ["shift", "reproduction", "omission", "unacceptable", "uncertain"]
_UNACCEPTABLE = dict.fromkeys(("error", "not applicable", "not acceptable"), "unacceptable")
_SCORES = [f"{name}{end}" for name in ("score", "strict") for end in ("", "_low", "_high")]


def _classes(labels: "pd.Series[Any]") -> "pd.Series[Any]":
    return labels.map(lambda label: _UNACCEPTABLE.get(label, label))


def _scores(counts: Values) -> dict[str, Values]:
    """`score` is the published one, in which leaving a unit out is free. `strict` charges for it."""
    shift, _, omission, unacceptable, _ = np.moveaxis(counts, -1, 0)
    judged = counts.sum(axis=-1)
    return {"score": ratio(shift - unacceptable, judged), "strict": ratio(shift - unacceptable - omission, judged)}


def _score(rows: pd.DataFrame) -> dict[str, Any]:
    judged = rows[rows["label"].notna()]
    outcomes = _classes(judged["label"]).to_numpy(object)[:, None] == np.array(_CLASSES, dtype=object)
    counts = tally(judged["excerpt"], outcomes.astype(float))
    result: dict[str, Any] = {"excerpts": len(counts), "units": len(rows), "unjudged": len(rows) - len(judged)}
    result |= dict(zip(_CLASSES, map(int, counts.sum(axis=0)), strict=True))
    if judged.empty:
        return result
    typical = np.eye(len(_CLASSES)) * len(judged) / len(counts)
    return result | pooled(counts, _scores, typical[_CLASSES.index("unacceptable")], typical[_CLASSES.index("shift")])


def creativity_scores(labels: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Units are pooled within each group. The excerpt is the unit of the intervals."""
    scored = [dict(zip(keys, names, strict=True)) | _score(own) for names, own in labels.groupby(list(keys))]
    return pd.DataFrame(scored, columns=[*keys, "excerpts", "units", "unjudged", *_CLASSES, *_SCORES])


def ranked(scores: pd.DataFrame, within: list[str]) -> pd.DataFrame:
    """By the strict score, so that translating nothing does not beat translating badly."""
    order = [*within, *(["complete"] if "complete" in scores else []), "strict", "score"]
    return scores.sort_values(order, ascending=[key in within for key in order], ignore_index=True)


def system_scores(labels: pd.DataFrame) -> pd.DataFrame:
    """With the `mean` and the `best` score over strategies.

    A system is `complete` if no call for it failed, and it met every excerpt that any system was to meet.
    """
    keys = [*CONDITION, "system"]
    strategies = creativity_scores(labels, [*keys, "strategy"]).astype({"score": float})
    over = strategies.groupby(keys, as_index=False).agg(mean=("score", "mean"), best=("score", "max"))
    met = labels.groupby(keys)["excerpt"].transform("nunique")
    whole = (labels["outcome"] != "pending") & (met == labels.groupby(CONDITION)["excerpt"].transform("nunique"))
    complete = labels.assign(complete=whole).groupby(keys, as_index=False).agg(complete=("complete", "all"))
    return ranked(creativity_scores(labels, keys).merge(over, on=keys).merge(complete, on=keys), CONDITION)


def level_shares(labels: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Acceptability by creativity: a row for each acceptability, with shares of all the group's rated units."""
    rows = []
    for names, own in labels.dropna(subset=["acceptability", "creativity"]).groupby(list(keys)):
        for level in reversed(LEVELS):
            creativity = own.loc[own["acceptability"] == level, "creativity"]
            rows.append((*names, len(own), level, *((creativity == each).sum() / len(own) for each in LEVELS)))
    return pd.DataFrame(rows, columns=[*keys, "units", "acceptability", *(f"{each}_creativity" for each in LEVELS)])


def agreement(frames: LiteraryFrames) -> pd.DataFrame:
    """Each judge against the annotators: unit by unit where the files name units, and on translations' scores.

    The two kinds of unacceptable are one label here, as they are in the score.
    """
    rows = []
    for language, annotated in frames.annotations.groupby("language"):
        opinions = frames.second_opinions[frames.second_opinions["id"].isin(annotated["id"])]
        for judge, judged in opinions.groupby("judge"):
            named = annotated[annotated["id"].isin(judged["id"])].dropna(subset="label")
            both = _by_span(named).merge(_by_span(judged), on=["id", "span"], suffixes=("", "_judge"))
            both = both.dropna(subset="label_judge")
            people, model = (_translation_scores(side) for side in (named, judged))
            people, model = people.align(model, join="inner")
            rows.append(
                (
                    *(language, judge, len(both), int(judged["label"].isna().sum())),
                    *_kappa(_classes(both["label"]), _classes(both["label_judge"])),
                    *(len(people), spearman(people, model)[0], (model - people).mean()),
                )
            )
    return pd.DataFrame(
        rows, columns=[*CONDITION, "units", "unjudged", "agreement", "kappa", "translations", "rho", "bias"]
    )


def _by_span(labels: pd.DataFrame) -> pd.DataFrame:
    spans = ["".join(filter(str.isalnum, span.casefold())) for span in labels["span"]]
    return labels.assign(span=pd.Series(spans, index=labels.index, dtype=object))[["id", "span", "label"]]


def _translation_scores(labels: pd.DataFrame) -> "pd.Series[float]":
    judged = labels.dropna(subset="label")
    classes = _classes(judged["label"])
    return (classes.eq("shift").astype(float) - classes.eq("unacceptable")).groupby(judged["id"]).mean()


def _kappa(first: "pd.Series[Any]", second: "pd.Series[Any]") -> tuple[float, float]:
    """The share of equal labels, and Cohen's kappa."""
    if first.empty:
        return np.nan, np.nan
    equal = float((first == second).mean())
    chance = float(sum((first == each).mean() * (second == each).mean() for each in _CLASSES))
    return equal, (equal - chance) / (1 - chance) if chance < 1 else np.nan


def paired_points(frames: LiteraryFrames) -> pd.DataFrame:
    """F1 beside creativity for the systems that completed both tasks: by strategy, and as the mean over them.

    The mean is over the strategies that all of those systems share, since a bolder prompt is not a bolder model.
    """
    claims, systems = claim_scores(frames.answers), system_scores(frames.labels)
    keys = [*CONDITION, "system"]
    both = systems.loc[systems["complete"].astype(bool), keys].merge(claims.loc[claims["complete"], ["system", "f1"]])
    scores = creativity_scores(frames.labels, [*keys, "strategy"]).dropna(subset="score")
    points = both.merge(scores[[*keys, "strategy", "score", "strict"]], on=keys)
    in_strategy = points.groupby([*CONDITION, "strategy"])["system"].transform("nunique")
    shared = points[in_strategy == points.groupby(CONDITION)["system"].transform("nunique")]
    means = shared.groupby(keys, as_index=False)[["f1", "score", "strict"]].mean().assign(strategy=ALL_STRATEGIES)
    return pd.concat([means, points], ignore_index=True)[list(points.columns)]


def correlations(points: pd.DataFrame) -> pd.DataFrame:
    """Each system counts once in a row. The single strategies' `p` are Holm-corrected; the mean's stands alone."""
    rows = []
    for names, own in points.groupby([*CONDITION, "strategy"], sort=False):
        rows.append((*names, len(own), *spearman(own["f1"], own["score"]), spearman(own["f1"], own["strict"])[0]))
    table = pd.DataFrame(rows, columns=[*CONDITION, "strategy", "n", "rho", "p", "rho_strict"])
    for _, single in table[table["strategy"] != ALL_STRATEGIES].groupby(CONDITION):
        table.loc[single.index, "p"] = holm(single["p"].to_numpy(float))
    return table
