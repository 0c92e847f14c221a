"""Telling when a negation has certainly been put into, or taken out of, a clause that is otherwise the same."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from similarity.meaning.negative_forms import (
    ACCOMPANYING,
    IDIOMS,
    NEGATING_WORDS,
    NEGATIVE_FORM,
    PLAIN_FORMS,
    POSITIVE_FORMS,
)

_NEGATING = frozenset(word for words in NEGATING_WORDS.values() for word in words.split())
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|\d+|(?:[^\W\d_{_UNSPACED}]++|[\u0900-\u0963\u0981-\u09e3])++")
_MARKUP = re.compile(r"\\[a-z]+|</?[a-z]{1,10}>")
_SENTENCE = re.compile(r"(?:[^.!?。！？؟।]++|\.(?=\d))++([.!?。！？؟।]*)")
_CLAUSE_END = re.compile(r"[,;:](?!\d)|[()—–，、；：،]| - |\b(?:and|but|und|aber|et|mais|pero)\b|\b(?=if\b|because\b)")
_ENDING = re.compile(r"(?<=[a-z]{2})(?:ie[sd]|ys|yed|e?e[sd]|e?e|(?<!s)s|y)$")
_FRENCH_NE = re.compile(r"\bn(?:e |')")
_OPEN_QUESTION = re.compile(r"\W*(?:why|who|what|which|where)\b")
_FEWEST_WORDS_ALONE = 3


class _Clause(NamedTuple):
    words: tuple[str, ...]
    """Without its negations, and without what changes along with them."""
    negations: tuple[str, ...]
    ends_negated: bool
    text: str


_Sentence = list[_Clause]


def changed_negation(original: str, candidate: str) -> tuple[str, str] | None:
    """The first clause that gained or lost a negation, before and after."""
    ours_plain, theirs_plain = _plain(original), _plain(candidate)
    if not _may_negate(ours_plain) and not _may_negate(theirs_plain):
        return None
    gained = _gained(ours_plain, theirs_plain)
    if not gained:  # none at all, or one that has only moved
        return None
    ours, theirs = _sentences(ours_plain), _sentences(theirs_plain)
    found = next(_negated(ours, theirs) if gained > 0 else _negated(theirs, ours), None)
    if found is None or ("no" in found[1].negations and _is_portuguese(f"{original} {candidate}")):
        return None
    return (found[0].text, found[1].text) if gained > 0 else (found[1].text, found[0].text)


def _plain(text: str) -> str:
    return _MARKUP.sub(" ", text.lower().replace("’", "'"))


def _may_negate(text: str) -> bool:
    """A quick test that spares most texts the analysis of their clauses."""
    return not _NEGATING.isdisjoint(_TOKEN.findall(text)) or NEGATIVE_FORM.search(text) is not None


def _gained(ours: str, theirs: str) -> int:
    """How many more negations `theirs` has. The sentences and clauses that both have need not be analysed."""
    sentences = Counter(map(re.Match.group, _SENTENCE.finditer(theirs)))
    sentences.subtract(map(re.Match.group, _SENTENCE.finditer(ours)))
    clauses: Counter[str] = Counter()
    for sentence, surplus in sentences.items():
        for clause in _CLAUSE_END.split(sentence) if surplus else ():
            clauses[clause] += surplus
    return sum(surplus * len(_clause(clause).negations) for clause, surplus in clauses.items() if surplus)


def _negated(plain: list[_Sentence], negated: list[_Sentence]) -> Iterator[tuple[_Clause, _Clause]]:
    """Each clause of `plain` that is gone, with the clause of `negated` that says its opposite."""
    surplus = Counter((clause.words, len(clause.negations)) for sentence in plain for clause in sentence)
    surplus.subtract((clause.words, len(clause.negations)) for sentence in negated for clause in sentence)
    gone = {
        clause.words: (sentence, at)
        for sentence in plain
        for at, clause in enumerate(sentence)
        if clause.words and surplus[clause.words, len(clause.negations)] > 0
    }
    for sentence in negated:
        for at, clause in enumerate(sentence):
            if surplus[clause.words, len(clause.negations)] < 0 and clause.words in gone:
                old_sentence, old_at = gone.pop(clause.words)
                if _is_certain(old_sentence, old_at, sentence, at):
                    yield old_sentence[old_at], clause


def _is_certain(plain: _Sentence, plain_at: int, negated: _Sentence, at: int) -> bool:
    old, new = plain[plain_at], negated[at]
    # Two different negations may be one in meaning, as in "never ... no" and "nunca ... no".
    is_repeated = len({*old.negations, *new.negations}) == 1 and "nor" not in new.negations
    if len(new.negations) <= len(old.negations) or (old.negations and not is_repeated):
        return False
    if "pas" in new.negations and _FRENCH_NE.search(old.text):  # "ne peut" is negative already
        return False
    if len(new.words) < _FEWEST_WORDS_ALONE:  # in "he did not eat, drink or sleep", the first covers the rest
        return _words(plain) == _words(negated) and not any(clause.negations for clause in plain[:plain_at])
    # A negation at the end may belong to what follows: "it is not, I think, good" and "it is, I think, bad".
    return not new.ends_negated or _words(plain[plain_at:]) == _words(negated[at:])


def _words(clauses: _Sentence) -> list[str]:
    return [word for clause in clauses for word in clause.words]


def _sentences(text: str) -> list[_Sentence]:
    sentences = []
    for sentence in _SENTENCE.finditer(text):
        clauses = [_clause(part) for part in _CLAUSE_END.split(sentence[0]) if part.strip()]
        # "Won't you sit down?" asks the same as "Will you sit down?"
        if clauses and set(sentence[1]) & set("?？؟") and not _OPEN_QUESTION.match(clauses[-1].text):
            clauses[-1] = clauses[-1]._replace(words=())
        sentences.append(clauses)
    return sentences


def _clause(text: str) -> _Clause:
    literal = IDIOMS.sub(" idiom ", text)
    negations = ["not" if form.endswith(("n't", "not")) else form for form in NEGATIVE_FORM.findall(literal)]
    words, ends_negated = [], False
    for word in _TOKEN.findall(NEGATIVE_FORM.sub(lambda form: POSITIVE_FORMS[form[0]], literal)):
        if word in _NEGATING and (word not in ("pas", "jamais") or _FRENCH_NE.search(text)):  # Dutch has a pas too
            negations.append(word)
            ends_negated = True
        elif word not in ACCOMPANYING:
            words.append(_stem(word))
            ends_negated = False
    return _Clause(tuple(words), tuple(negations), ends_negated or text.rstrip().endswith("n't"), text.strip())


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    """One form for pays, paid and pay, and one for all numbers, which are compared apart."""
    if word.isdecimal():
        return "0"
    stem = _ENDING.sub("", PLAIN_FORMS.get(word, word))
    return stem[:-1] if stem.isascii() and stem[-2:-1] == stem[-1] else stem


def _is_portuguese(text: str) -> bool:
    """There, "no" means "in the"."""
    import pycld2

    sample = "".join(filter(str.isprintable, text[:2000]))
    return pycld2.detect(sample, isPlainText=True, bestEffort=True)[2][0][1] in ("pt", "gl")
