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


def split_exactly(amount, weights):
    """Divide an amount in proportion, so that the parts add up to the penny.

    Each part is rounded down, and the pennies left over go to those who lost
    most by the rounding.
    """
    total = sum(weights.values())
    if not total:
        raise RegisterError("nobody is left to pay the remainder")
    exact = {key: amount * weight / total for key, weight in weights.items()}
    parts = {key: value.quantize(PENNY, ROUND_DOWN) for key, value in exact.items()}
    spare = int((amount - sum(parts.values())) / PENNY)
    for key in sorted(parts, key=lambda key: parts[key] - exact[key])[:spare]:
        parts[key] += PENNY
    return parts


def apportion(plots, volume, rate, standing):
    """Return what each plot owes, by plot number."""
    paying = [plot for plot in plots if plot.number not in EXEMPT_PLOTS]
    owed = split_exactly(standing, {plot.number: 1 for plot in paying})
    remainder = (volume * rate).quantize(PENNY)
    shares = {}
    for plot in paying:
        if plot.metered:
            charge = (plot.drawn() * rate).quantize(PENNY)
            owed[plot.number] += charge
            remainder -= charge
        else:
            shares[plot.number] = plot.share()
    if remainder < 0:
        raise RegisterError("the plot meters add up to more than the main meter")
    elif remainder > volume * rate * Decimal("0.85"):
        # In 2021 this was the split pipe under the car park.
        print("warning: over 85% is unmetered; check for a leak", file=sys.stderr)
    for number, charge in split_exactly(remainder, shares).items():
        owed[number] += charge
    return owed


def walking_order(plot):
    # 9 before 10, and 14A before 14B, as the slips are handed out on foot
    digits = plot.number.rstrip("ABC")
    return int(digits), plot.number[len(digits):]


def hold_back_rises(owed, last_year, cap=Decimal("1.5")):
    """Limit each bill to `cap` times last year's, and return the shortfall.

    The society's reserve covers the difference. It is not passed on to the
    neighbours, and a new tenant has no earlier bill to be capped by.
    """
    shortfall = Decimal(0)
    for number, amount in owed.items():
        previous = last_year.get(number)
        if previous is None or amount <= 12:
            continue
        ceiling = (previous * cap).quantize(PENNY)
        if amount > ceiling:
            shortfall += amount - ceiling
            owed[number] = ceiling
    return shortfall


def write_slips(plots, owed, file):
    due = date(SEASON[1].year + 1, 1, 31)
    for count, plot in enumerate(sorted(plots, key=walking_order), start=1):
        lines = [
            f"Plot {plot.number}: {plot.tenant}",
            f"Water for {SEASON[0].year}: £{owed.get(plot.number, 0):.2f}",
            f"Please pay by {due:%d %B}, quoting W{plot.number.zfill(3)}.",
        ]
        if plot.metered:
            lines.insert(1, f"Meter {plot.opening:04d} to {plot.closing:04d}")
        # Six slips fit a sheet of A4 on the hut's printer.
        file.write("\n".join(lines) + ("\n\f" if count % 6 == 0 else "\n\n\n"))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("register", help="the secretary's CSV of plots")
    parser.add_argument("volume", type=int, help="cubic metres on the main meter")
    parser.add_argument("--rate", type=Decimal, default=Decimal("1.9347"))
    parser.add_argument("--standing", type=Decimal, default=Decimal("86.40"))
    parser.add_argument("--last-year", type=argparse.FileType(), help="CSV of plot,amount")
    parser.add_argument("--slips", type=argparse.FileType("w", encoding="utf-8"))
    args = parser.parse_args(argv)

    try:
        plots = read_register(args.register)
        owed = apportion(plots, args.volume, args.rate, args.standing)
    except (OSError, RegisterError) as error:
        print(error, file=sys.stderr)
        return 2

    if args.last_year:
        earlier = {number: Decimal(amount) for number, amount in csv.reader(args.last_year)}
        print(f"From the reserve: £{hold_back_rises(owed, earlier)}", file=sys.stderr)
    if args.slips:
        write_slips(plots, owed, args.slips)

    for plot in sorted(plots, key=walking_order):
        if plot.number in owed:
            basis = "meter" if plot.metered else f"{plot.rods} rods"
            print(f"{plot.number:>4}  {plot.tenant:<26}{basis:<10}£{owed[plot.number]:>7}")
    print(f"{'Total':<42}£{sum(owed.values()):>7}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
