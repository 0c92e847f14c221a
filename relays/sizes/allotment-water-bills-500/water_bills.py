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
