import pytest

from roundtrip.files.selection import is_kept

NAMES = ["Sales [Q3].csv", "stock.csv", "logo.png"]


@pytest.mark.parametrize(
    ("only", "kept"),
    [
        ([], NAMES),
        (["s*.CSV"], NAMES[:2]),
        (["Sales [Q3].csv"], NAMES[:1]),
        (["!*.png"], NAMES[:2]),
        (["*.csv", "!stock*"], NAMES[:1]),
        (["!*.png", "!stock.csv"], NAMES[:1]),
    ],
)
def test_what_only_keeps(only, kept):
    assert [name for name in NAMES if is_kept(only, name)] == kept


def test_any_of_a_things_names_leaves_it_out():
    assert not is_kept(["!json"], "config", "json")
