"""The postings of a journal's transaction, and the amount that one of them may leave out."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from similarity.domains.blocks._amounts import EXACT, Amount, Notation

# After the account: AMOUNT {LOT PRICE} [LOT DATE] (LOT NOTE) @ PRICE = BALANCE. White space is already collapsed.
_VALUE = re.compile(
    r"""(?P<amount>(?:"[^"]*"|[^"{\[(@=])*+)
    (?:(?P<braces>\{\{?)(?P<lot>[^{}]*+)\}\}?\ ?)?
    (?P<labels>(?:\[[^\]]*+\]\ ?|\([^)]*+\)\ ?)*+)
    (?:(?P<at>@@?)(?P<price>[^=]*+))?
    (?:(?P<equals>==?\*?)(?P<balance>.*))?""",
    re.VERBOSE,
)
_LOT_DATE = re.compile(r"\[([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})\]")


@dataclass(frozen=True)
class Posting:
    account: str
    brackets: str
    """"()" for a virtual posting, "[]" for a balanced virtual one, and "" for a real one."""
    status: str
    value: str
    """All that follows the account, in one spelling. Empty if the amount is left out."""
    cost: Amount | None
    """What it adds to the transaction's balance, where that is known."""
    notes: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.brackets[:1] + self.account + self.brackets[1:]


def read_posting(text: str, notes: list[str], notation: Notation, *, bare: bool) -> Posting:
    status = text[0] if text[0] in "*!" else ""
    account, _, value = text[len(status) :].strip().replace("\t", "  ").partition("  ")
    brackets = account[:1] + account[-1:]
    account, brackets = (account[1:-1], brackets) if brackets in ("()", "[]") else (account, "")
    return Posting(account, brackets, status, *_value(" ".join(value.split()), notation, bare), tuple(notes))


def _value(text: str, notation: Notation, bare: bool) -> tuple[str, Amount | None]:
    """A value's one spelling, and its cost. An expression is never evaluated: it stays as it is written."""
    if not (match := _VALUE.fullmatch(text)):
        return text, None
    written = {name: part.strip() for name, part in match.groupdict("").items()}
    amount = notation.read(written["amount"], bare=bare)
    lot, price, balance = (notation.read(written[name]) for name in ("lot", "price", "balance"))
    parts = [str(amount or written["amount"])]
    if written["braces"]:
        parts.append(f"{written['braces']}{lot or written['lot']}{'}' * len(written['braces'])}")
    parts.append(_LOT_DATE.sub(lambda date: "[{}-{:0>2}-{:0>2}]".format(*date.groups()), written["labels"]))
    cost = amount and Amount(amount.number, " ".join(filter(None, [amount.commodity, *parts[1:]])))
    if amount and amount.number and price:
        cost = _total(amount, price, written["at"] == "@@")
        parts.append(f"@@ {cost.times(Decimal(-1)) if amount.number < 0 else cost}")
        if lot:  # Ledger balances a sale at what the lot cost, and leaves the gain to another posting
            cost = _total(amount, lot, written["braces"] == "{{")
    elif written["at"]:
        parts.append(f"{written['at']} {price or written['price']}")
        cost = None
    if written["equals"]:
        parts.append(f"{written['equals']} {balance or written['balance']}")
    return " ".join(filter(None, parts)), cost


def _total(amount: Amount, price: Amount, for_all: bool) -> Amount:
    return price.times(Decimal(1).copy_sign(amount.number) if for_all else amount.number)


def balanced(postings: list[Posting]) -> list[Posting]:
    """The postings with a missing amount filled in, once for each commodity that needs it.

    It stays missing beside a balance assignment, which would make one transaction's harm spread to later ones.
    """
    done = [each for each in postings if each.brackets == "()"]
    for brackets in ("", "[]"):
        group = [each for each in postings if each.brackets == brackets]
        unknown = [each for each in group if each.cost is None]
        if len(unknown) != 1 or unknown[0].value or len(group) == 1:
            done += group
            continue
        owed: dict[str, Decimal] = defaultdict(Decimal)
        for each in group:
            if each.cost:
                owed[each.cost.commodity] = EXACT.subtract(owed[each.cost.commodity], each.cost.number)
                done.append(each)
        amounts = [Amount(number, commodity) for commodity, number in sorted(owed.items())]
        done += [replace(unknown[0], value=str(each)) for each in [a for a in amounts if a.number] or amounts[:1]]
    return done
