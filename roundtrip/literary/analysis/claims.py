"""How well systems tell true claims from false ones. True is the positive class."""

from typing import Any

import numpy as np
import pandas as pd

from roundtrip.analysis.intervals import Values
from roundtrip.literary.analysis.statistics import pooled, ratio, tally

METRICS = ("precision", "recall", "f1", "macro_f1", "accuracy")
_COUNTS = ["passages", "claims", "tp", "fp", "fn", "tn", "unanswered", "pending"]
_SCORES = [*(f"{name}{end}" for name in METRICS for end in ("", "_low", "_high")), "f1_answered"]
_DIFFICULTIES = {"low": 0, "medium": 1, "high": 2}


def _metrics(counts: Values) -> dict[str, Values]:
    tp, fp, fn, tn = np.moveaxis(counts, -1, 0)
    f1 = ratio(2 * tp, 2 * tp + fp + fn)
    return {
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
        "f1": f1,
        "macro_f1": (f1 + ratio(2 * tn, 2 * tn + fp + fn)) / 2,
        "accuracy": ratio(tp + tn, tp + fp + fn + tn),
    }


def _score(rows: pd.DataFrame) -> dict[str, Any]:
    """An unanswered claim scores as a wrong answer, so abstaining gains nothing. A failed call scores as nothing."""
    asked = rows[rows["status"].to_numpy() != "pending"]
    truth, answered = asked["truth"].to_numpy(bool), asked["status"].to_numpy() == "answered"
    said = np.where(answered, asked["answer"].to_numpy(bool), ~truth)
    outcomes = np.column_stack([said & truth, said & ~truth, ~said & truth, ~said & ~truth]).astype(float)
    counts, given = tally(asked["passage"], outcomes), outcomes[answered].sum(axis=0)
    sizes = [len(counts), len(asked), *given, (~answered).sum(), len(rows) - len(asked)]
    result: dict[str, Any] = dict(zip(_COUNTS, map(int, sizes), strict=True))
    if asked.empty:
        return result
    true, false = truth.sum() / len(counts), (~truth).sum() / len(counts)
    result |= pooled(counts, _metrics, np.array([0, false, true, 0]), np.array([true, 0, 0, false]))
    if not truth.any():  # they are 0 whatever is answered, which says nothing of the system
        result |= {f"{name}_{end}": np.nan for name in ("precision", "recall", "f1") for end in ("low", "high")}
    return result | {"f1_answered": float(_metrics(given)["f1"])}


def claim_scores(answers: pd.DataFrame, role: str = "main", by: str | None = None) -> pd.DataFrame:
    """A row for each system, best first, or for each of its difficulties, aspects or books.

    A system is `complete` if it met every passage that any system was to meet. The others come last.
    """
    rows = answers[answers["set"] == role]
    overall = _scores_by(rows, ["system"])
    overall["complete"] = overall["passages"] == rows["passage"].nunique()
    overall = overall.sort_values(
        ["complete", "f1", "accuracy", "unanswered"], ascending=[False, False, False, True], ignore_index=True
    )
    if by is None:
        return overall
    ranks = {"system": {system: at for at, system in enumerate(overall["system"])}, "difficulty": _DIFFICULTIES}
    return _scores_by(rows, ["system", by]).sort_values(
        ["system", by],
        key=lambda column: column.map(ranks[str(column.name)]) if column.name in ranks else column,
        ignore_index=True,
    )


def _scores_by(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    scored = [dict(zip(keys, names, strict=True)) | _score(own) for names, own in rows.groupby(keys)]
    return pd.DataFrame(scored, columns=[*keys, *_COUNTS, *_SCORES])


def adversarial_scores(answers: pd.DataFrame) -> pd.DataFrame:
    """The scores on the adversarial claims, with each system's `main_f1` and the `change` from it."""
    table = claim_scores(answers, "adversarial")
    main = table["system"].map(claim_scores(answers).set_index("system")["f1"]).astype(float)
    return table.assign(main_f1=main, change=table["f1"] - main)
