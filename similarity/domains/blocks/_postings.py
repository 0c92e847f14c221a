"""The postings of a journal's transaction, and the amount that one of them may leave out."""

import re
from decimal import Decimal
from typing import NamedTuple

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
_MORE_THAN_AN_AMOUNT = re.compile(r'["{\[(@=]')
_LOT_DATE = re.compile(r"\[([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})\]")


class Posting(NamedTuple):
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
        return self.brackets[0] + self.account + self.brackets[1] if self.brackets else self.account


def read_posting(text: str, notes: list[str], notation: Notation, *, bare: bool) -> Posting:
    status = text[0] if text[0] in "*!" else ""
    account, _, value = text[len(status) :].strip().replace("\t", "  ").partition("  ")
    brackets = account[:1] + account[-1:]
    account, brackets = (account[1:-1], brackets) if brackets in ("()", "[]") else (account, "")
    value, cost = _value(" ".join(value.split()), notation, bare) if value else ("", None)
    return Posting(account, brackets, status, value, cost, tuple(notes))


def _value(text: str, notation: Notation, bare: bool) -> tuple[str, Amount | None]:
    """A value's one spelling, and its cost. An expression is never evaluated: it stays as it is written."""
    if not _MORE_THAN_AN_AMOUNT.search(text):
        amount = notation.read(text, bare=bare)
        return str(amount or text), amount
    if not (match := _VALUE.fullmatch(text)):
        return text, None
    written = {name: part.strip() for name, part in match.groupdict("").items()}
    amount = notation.read(written["amount"], bare=bare)
    lot, price, balance = [
        notation.read(written[name]) if written[name] else None for name in ("lot", "price", "balance")
    ]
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
    groups: dict[str, list[Posting]] = {"()": [], "": [], "[]": []}
    for each in postings:
        groups[each.brackets].append(each)
    done = groups.pop("()")
    for group in filter(None, groups.values()):
        unknown = [each for each in group if each.cost is None]
        if len(unknown) != 1 or unknown[0].value or len(group) == 1:
            done += group
            continue
        owed: dict[str, Decimal] = {}
        for each in group:
            if each.cost:
                number, commodity = each.cost
                owed[commodity] = EXACT.subtract(owed.get(commodity, 0), number)
                done.append(each)
        amounts = [Amount(number, commodity) for commodity, number in sorted(owed.items())]
        done += [unknown[0]._replace(value=str(each)) for each in [a for a in amounts if a.number] or amounts[:1]]
    return done
