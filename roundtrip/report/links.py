"""Addresses within the page."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from roundtrip.report.safe import printable

_SELECTORS = ("system", "domain", "edit", "k")


def relays_link(row: Mapping[Any, Any]) -> str:
    """The list of the relays that this row selects. Its `system` may be a list of several."""
    chosen = [
        (name, printable(value))
        for name in _SELECTORS
        for value in (row[name] if isinstance(row.get(name), list) else [row.get(name)])
        if not pd.isna(value)
    ]
    return f"#relays?{urlencode(chosen)}"
