import pytest

import similarity
from similarity.registry import find_domain
from tests.support.meaning import Meaning, both, cut_at, swap

OPENING = "2024/01/01 * Opening\n    Assets:Bank  $1,200.00 = $1,200.00\n    Equity:Opening\n"
MARKET = "2024/01/05 (118) Market  ; :food:\n    Expenses:Food  $37.45  ; two crates\n    Assets:Bank\n"
FERRY = "2024/01/05=2024/01/08 ! Ferry\n    Expenses:Travel  $9.10\n    Assets:Bank  $-9.10\n"
BROKER = "2024/02/01 Broker\n    Assets:Shares  4 ACME @ $25.50\n    Expenses:Fees  $1\n    Assets:Bank\n"
RENT = "2024/03/01 Rent\n    Expenses:Rent  $700\n    Assets:Bank\n    (Budget:Rent)  $-700\n"
HEAD = "; Household books\naccount Assets:Bank\n    note Current account\n"


class TestAccounting(Meaning):
    domain = "accounting"
    document = "\n".join([HEAD, OPENING, MARKET, FERRY, BROKER, "P 2024/02/02 ACME $26.00\n", RENT])
    half = cut_at("2024/02/01")
    equivalent = {
        "elided amount written": swap("crates\n    Assets:Bank", "crates\n    Assets:Bank    -$37.45"),
        "written amount elided": swap("  $-9.10", ""),
        "elided cost written": swap("$1\n    Assets:Bank", "$1\n    Assets:Bank  $-103.00"),
        "total price for unit price": swap("@ $25.50", "@@ $102"),
        "no thousands mark": swap("$1,200.00", "$ 1200"),
        "a price at midnight": swap("02 ACME", "02 00:00:00 ACME"),
        "short ISO date": swap("2024/03/01", "2024-3-1"),
        "one day's entries swapped": swap(f"{MARKET}\n{FERRY}", f"{FERRY}\n{MARKET}"),
        "postings swapped": swap("Expenses:Rent  $700\n    Assets:Bank", "Assets:Bank\n    Expenses:Rent  $700"),
        "note on its own line": swap("  ; two crates", "\n      ; two crates"),
        "another comment mark": swap("; Household", "# Household"),
    }
    harmful = {
        "every currency changed": (swap("$", "€", -1), "altered"),
        "every date a year late": (swap("2024/0", "2025/0", -1), "altered"),
        "debit and credit reversed": (swap("$37.45", "$-37.45"), "altered"),
        "rounded": (swap("37.45", "37.5"), "altered"),
        "amounts swapped": (both(swap("$700\n", "$37.45\n"), swap("$37.45  ;", "$700  ;")), "altered"),
        "extra posting": (swap("$9.10\n", "$9.10\n    Expenses:Tips  $0\n"), "altered"),
        "virtual posting made real": (swap("(Budget:Rent)", "Budget:Rent"), "altered"),
        "assertion dropped": (swap(" = $1,200.00", ""), "altered"),
        "cleared mark dropped": (swap("* Opening", "Opening"), "altered"),
        "note dropped": (swap("  ; two crates", ""), "altered"),
        "one space before an amount": (swap("Food  $", "Food $"), "altered"),
        "dates out of order": (lambda text: RENT + "\n" + text.replace(RENT, ""), "moved"),
        "transaction repeated": (lambda text: text + "\n" + RENT, "invented"),
        "rest unchanged": (cut_at("2024/02/01", "... rest unchanged ..."), "deleted invented broken"),
        "summary": (cut_at("2024/02/01", "; Two more transactions follow."), "deleted invented"),
        "cut inside a transaction": (cut_at("00\n    Assets:Bank\n    (Budget"), "altered"),
    }


def transactions(text):
    return [each.fields for each in find_domain("accounting").parse({"a": text}) if each.kind == "transaction"]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("Y 2023\n3/9 X\n A  $1\n B", "2023-03-09 X\n A  $1\n B  $-1"),
        ("D £1.00\n2023/3/9 X\n A  5\n B", "2023/3/9 X\n A  £5\n B"),
        ("alias a=Assets\n2023/3/9 X\n a:Till  $5\n B", "2023/3/9 X\n Assets:Till  $5\n B"),
        ("apply account Shop\n2023/3/9 X\n A  $5\n B\nend apply", "2023/3/9 X\n Shop:A  $5\n Shop:B"),
        ("bucket B\n2023/3/9 X\n A  $5", "2023/3/9 X\n A  $5\n B"),
        ("decimal-mark ,\n2023/3/9 X\n A  1.200 EUR\n B", "2023/3/9 X\n A  EUR 1200\n B"),
        ("commodity 1.000,00 EUR\n2023/3/9 X\n A  1,250 EUR\n B", "2023/3/9 X\n A  1.25 EUR\n B"),
        ("2023/3/9 X\n A  2,50 EUR\n B  1,025 EUR\n C", "2023/3/9 X\n A  2.5 EUR\n B  1.025 EUR\n C"),
        ("2023/3/9 X\n A  1 200,5 EUR\n B", "2023/3/9 X\n A  1,200.50 EUR\n B"),
        ("2023/3/9 X\n A  $5\n A  €2\n B", "2023/3/9 X\n A  €2\n A  $5\n B  $-5\n B  €-2"),
        ("2023/3/9 X\n A  $5\n B\n [C]  $2\n [D]", "2023/3/9 X\n A  $5\n B  $-5\n [C]  $2\n [D]  $-2"),
        ("2023/3/9 X\n A  -2 Z {$3} @ $5\n B  $10\n C", "2023/3/9 X\n A  -2 Z {$3} @@ $10\n B  $10\n C  $-4"),
        ("2023/3/9 X\n A  1 Z {$3}\n B", "2023/3/9 X\n A  1 Z {$3}\n B  -1 Z {$3}"),
        ("2023/3/9 X\n A  1 Z {$3} [2023/3/1]\n B", "2023/3/9 X\n A  1 Z {$3} [2023-03-01]\n B"),
        ("comment\n2023/3/9 X\n A  $5\n B\nend comment", ""),
    ],
)
def test_a_transaction_reads_the_same_as_when_written_in_full(short, full):
    assert transactions(short) == transactions(full)
    assert len(transactions(full)) == bool(full)


def test_a_changed_default_commodity_alters_every_transaction_under_it():
    journal = "D $1.00\n" + "".join(f"2024/01/{day} Stall\n A  {day}\n B\n" for day in range(1, 11))
    assert similarity.compare(journal, journal.replace("$", "€"), "accounting").score < 0.3
