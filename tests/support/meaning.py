"""What every domain's own tests ask: which spellings are free, and what each harm is called."""

import pytest

import similarity
from similarity.audit import audit
from similarity.registry import find_domain


def swap(old, new, count=1):
    """A rewrite that replaces text, and fails if there is none to replace. A count of -1 replaces all."""

    def rewrite(text):
        assert old in text
        return text.replace(old, new, count)

    return rewrite


def both(*rewrites):
    def rewrite(text):
        for each in rewrites:
            text = each(text)
        return text

    return rewrite


def cut_at(marker, ending=""):
    """A rewrite that stops where `marker` begins, as a truncated or lazy reply does."""
    return lambda text: text[: text.index(marker)] + ending


class Meaning:
    """Subclass with a `domain`, a `document`, and rewrites of it by name.

    `equivalent` maps to a rewrite. `harmful` maps to (rewrite, outcome), where the outcome names every change
    that the result must hold, such as "deleted invented", with "broken" for a syntax error. It is "unparseable" if
    the parser raises. `half` deletes half the weight.
    """

    file = "document"

    def pytest_generate_tests(self, metafunc):
        for argument, cases in (("spelling", self.equivalent), ("harm", self.harmful)):
            if argument in metafunc.fixturenames:
                metafunc.parametrize(argument, cases.values(), ids=list(cases))

    def compare(self, rewrite):
        candidate = rewrite(self.document)
        assert candidate != self.document
        return similarity.compare({self.file: self.document}, {self.file: candidate}, domain=self.domain)

    def test_has_enough_cases(self):
        assert len(self.equivalent) >= 3
        assert len(self.harmful) >= 5

    def test_equivalent_spelling_scores_one(self, spelling):
        result = self.compare(spelling)
        assert list(result.differences) == []
        assert result.score == 1

    def test_harm_costs_points_and_is_named(self, harm):
        rewrite, outcome = harm
        result = self.compare(rewrite)
        assert result.score < 1
        named = {"broken" if each.kind == "syntax error" else each.change for each in result.differences}
        if result.error and "broken" not in named:
            named = {"unparseable"}
        assert named == set(outcome.split())

    def test_deleting_half_the_weight_scores_half(self):
        assert self.compare(type(self).half).score == pytest.approx(0.5, abs=0.05)

    def test_passes_the_audit(self):
        report = audit(find_domain(self.domain), {self.file: self.document})
        assert report.findings == []
        assert report.passed
