#!/usr/bin/env python3
"""Share the water bill among the plots of Cinder Lane Allotments.

Metered plots pay for what they drew. Whatever else went through the main
meter, leaks included, is split among the others by area.
"""

import argparse
import csv
import sys
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_DOWN, Decimal

PENNY = Decimal("0.01")
DIAL_LIMIT = 10_000  # the old brass meters roll over at 9999 cubic metres
SQUARE_METRES_PER_ROD = Decimal("25.29")

# Agreed at the 2022 annual meeting. Ponds were argued over and left out.
SURCHARGES = {
    "polytunnel": Decimal("1.30"),
    "greenhouse": Decimal("1.15"),
    "hens": Decimal("1.05"),
}
EXEMPT_PLOTS = {"1A", "27"}  # the school bed and the compost bays
SEASON = (date(2024, 3, 28), date(2024, 11, 3))


class RegisterError(Exception):
    """A row of the plot register cannot be used."""


@dataclass
class Plot:
    number: str
    tenant: str
    rods: Decimal
    features: tuple = ()
    opening: int | None = None
    closing: int | None = None
    joined: date | None = None

    @property
    def metered(self):
        return self.opening is not None and self.closing is not None

    def drawn(self):
        """Cubic metres through the plot's own meter."""
        used = self.closing - self.opening
        if used < 0:
            used += DIAL_LIMIT
        if used > 400:
            raise RegisterError(f"plot {self.number}: {used} m3 is not believable")
        return used

    def share(self):
        """Area, scaled for thirsty features and for a late start."""
        area = self.rods * SQUARE_METRES_PER_ROD
        # Only the largest surcharge applies; they do not multiply.
        area *= max((SURCHARGES.get(name, 1) for name in self.features), default=1)
        start, end = SEASON
        if self.joined and self.joined > start:
            days = max((end - self.joined).days, 0)
            area *= Decimal(days) / (end - start).days
        return area


def read_register(path):
    plots = []
    with open(path, newline="", encoding="utf-8-sig") as file:
        for line, row in enumerate(csv.DictReader(file), start=2):
            if not row["tenant"].strip():
                continue  # vacant
            try:
                plot = Plot(row["plot"].upper(), row["tenant"], Decimal(row["rods"]))
                plot.features = tuple(row["features"].lower().split())
                if row["opening"] and row["closing"]:
                    plot.opening, plot.closing = int(row["opening"]), int(row["closing"])
                if row["joined"]:
                    plot.joined = date.fromisoformat(row["joined"])
            except (ArithmeticError, ValueError) as error:
                raise RegisterError(f"{path}, line {line}: {error}") from None
            plots.append(plot)
    return plots
