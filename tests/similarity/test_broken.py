import pytest

import similarity
from similarity import InputError, Record, domain, registry

SEED = "".join(f"item {n}\n" for n in range(50))


@pytest.fixture(autouse=True)
def items(monkeypatch):
    registry.all_domains()
    monkeypatch.setattr(registry, "_domains", dict(registry._domains))

    @domain("items")
    def parse(text):
        for number, line in enumerate(text.splitlines(), 1):
            if "{" in line:
                yield Record.error("a brace is never closed", number, line)
            if "!" in line:
                yield Record.error(f"Shouting at line {number}", number, fatal=True)
            if line.strip():
                yield Record("item", {"words": line.strip("{!").split()}, line=number)


def test_an_error_is_named_and_costs_one_line():
    result = similarity.compare(SEED, SEED.replace("item 7\n", "item 7{\n"), "items")
    assert (result.score, result.error) == (pytest.approx(50 / 51), "line 8: a brace is never closed")
    assert [(each.change, each.kind, each.line) for each in result.differences] == [("invented", "syntax error", 8)]


def test_many_errors_in_a_file_are_charged_once():
    assert similarity.compare(SEED, SEED.replace("\n", "{\n"), "items").score == pytest.approx(50 / 51)


def test_the_seeds_own_errors_are_free_wherever_they_go():
    seed = SEED + "an unusual item {\n"
    assert similarity.compare(seed, "\n\n" + seed.replace("an unusual", "an   unusual"), "items").score == 1
    assert similarity.compare(seed, seed.replace("an unusual", "one unusual"), "items").error is None
    assert similarity.compare(seed, seed + "an unusual item {\n", "items").error.startswith("line 52")
    assert similarity.compare(seed, "quite different {\n" + SEED, "items").error.startswith("line 1:")


def test_a_fatal_error_refuses_a_seed_but_not_a_candidate():
    shouting = SEED.replace("item 0", "item 0!")
    result = similarity.compare(SEED, shouting, "items")
    assert (result.score, result.error) == (pytest.approx(50 / 51), "Shouting at line 1")
    with pytest.raises(InputError, match="does not parse as items: Shouting at line 1"):
        similarity.compare(shouting, SEED, "items")


@pytest.mark.parametrize("mark", "{!")
def test_parse_fails_on_any_error(mark):
    with pytest.raises(ValueError, match="line 1"):
        registry.find_domain("items").parse({"a": f"item{mark}"})
