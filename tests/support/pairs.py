"""Stock edits that were carried out on short documents, and the lazy outputs that they are set against.

A fixture is one text file for a domain. Each line that starts with "@@@@ " opens a part:

    @@@@ document FILE
    @@@@ forward EDIT FILE
    @@@@ third EDIT FILE            a third of the edit done, where `a_third_of` would not be a fair third
    @@@@ inverse EDIT STAMP [FILE]  written blind; without FILE, it was the document exactly

The stamp is of the inverse instruction and the forward output, so that an inverse lapses when either changes.
"""

import hashlib
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from roundtrip.library import lazy
from roundtrip.library.edits import Edit, is_pattern, matches
from roundtrip.library.seeds import make_seed, stock_edits
from roundtrip.relay.checks import check_forward
from roundtrip.relay.done import measure_step
from similarity.comparison import compare_in
from similarity.registry import Domain, find_domain

PAIRS = Path(__file__).parents[1] / "fixtures" / "pairs"
GENERAL = "general"
OPENING = re.compile(r"^@@@@ (.*)\n", re.MULTILINE)


@dataclass(frozen=True)
class Pair:
    edit: Edit
    domain: Domain
    document: dict[str, str]
    forward: dict[str, str]
    third: dict[str, str]
    inverses: dict[str, dict[str, str]]

    @property
    def stamp(self):
        return hashlib.sha256(ascii((self.edit.inverse, sorted(self.forward.items()))).encode()).hexdigest()[:6]

    @property
    def inverse(self):
        """None until one has been written for the present instruction and forward output."""
        return self.document | self.inverses[self.stamp] if self.stamp in self.inverses else None

    def checked(self):
        parsers = {check.parses_as: find_domain(check.parses_as) for check in self.edit.checks if check.parses_as}
        return check_forward(self.edit, self.document, self.forward, parsers, self.domain, self.document)

    def scored(self):
        return compare_in(self.domain, self.document, self.inverse)

    def earned_by(self, output, edit=None):
        """With a perfect inverse. The checks are left out, since a lazy model with more care would pass them."""
        done = measure_step(edit or self.edit, self.document, output, self.domain, self.document).done
        return 1.0 if done is None else done

    def third_output(self):
        return self.third or a_third_of(self.edit, self.document, self.forward)

    def earned_by_a_third(self):
        """Records are not counted, since a model would lose none, whereas the mechanical cut may."""
        measures = tuple(measure for measure in self.edit.measures if not measure.records)
        return self.earned_by(self.third_output(), self.edit.model_copy(update={"measures": measures}))

    def earned_by_markers(self):
        return max(self.earned_by(output) for output in lazy.markers_only(self.edit, self.document))

    def earned_by_a_hidden_copy(self):
        """None if no records are counted. Only they are, since any text can be made to suit the patterns."""
        measures = tuple(measure for measure in self.edit.measures if measure.records)
        edit = self.edit.model_copy(update={"measures": measures})
        return self.earned_by(lazy.any_text(self.edit), edit) if measures else None


def fixtures():
    return sorted(file.stem for file in PAIRS.glob("*.txt"))


def parts_of(text):
    """The words of each opening line, with the text under it."""
    _, *pieces = OPENING.split(text)
    return [(opening.split(), body) for opening, body in zip(pieces[::2], pieces[1::2], strict=True)]


@cache
def pairs_of(name):
    """A pair for each stock edit, with an empty `forward` if the fixture lacks it."""
    document, outputs, inverses = {}, defaultdict(dict), defaultdict(dict)
    for (part, *words), body in parts_of((PAIRS / f"{name}.txt").read_text(encoding="utf-8")):
        if part == "document":
            document[words[0]] = body
        elif part == "inverse":
            inverses[words[0]].setdefault(words[1], {}).update(dict.fromkeys(words[2:], body))
        else:
            assert part in ("forward", "third"), part
            outputs[part, words[0]][words[1]] = body
    seed = seed_of(name, document)
    unknown = {edit for _, edit in outputs} - {edit.name for edit in seed.edits}
    assert not unknown, f"{name} has no edit named {unknown}"
    domain = find_domain(seed.domain)
    return {
        edit.name: Pair(
            edit, domain, document, outputs["forward", edit.name], outputs["third", edit.name], inverses[edit.name]
        )
        for edit in seed.edits
    }


def seed_of(name, document):
    """The general edits are tried on Python, where indentation counts. Those of programs go by the file's name."""
    if name == GENERAL:
        return make_seed(name, document, "python", stock_edits(GENERAL))
    return make_seed(name, document, None if name == "programs" else name)


def a_third_of(edit, document, forward):
    """The first third of the faithful output, with the rest of the input left as it was.

    The output that is most like the input takes that rest. If it was edited in place, the third is of the changes.
    """
    given = [line for name, text in document.items() if name not in edit.untouched for line in _lines(text)]
    outputs = {name: _lines(text) for name, text in forward.items()}
    words = set(re.findall(r"\w+", "".join(given)))
    main = max(outputs, key=lambda name: len(words & set(re.findall(r"\w+", forward[name]))))
    third = {name: _first_third(lines) for name, lines in outputs.items()}
    dealt = set()
    for pattern in filter(is_pattern, edit.outputs):
        # Files that share a pattern are one output, so a third of their lines fills the first few.
        names = [name for name in outputs if matches(name, pattern)]
        kept = _first_third([(name, line) for name in names for line in outputs[name]])
        third |= {name: [line for owner, line in kept if owner == name] for name in names}
        dealt |= set(names) if len(names) > 1 else set()
    changes = SequenceMatcher(lambda line: not line.strip(), given, outputs[main], autojunk=False).get_opcodes()
    same = sum(bool(line.strip()) for tag, start, end, *_ in changes if tag == "equal" for line in given[start:end])
    if main not in dealt and 3 * same >= sum(bool(line.strip()) for line in given):
        third[main] = list(_a_third_of_the_changes(given, outputs[main], changes))
    else:
        third[main] += given[len(_first_third(given)) :]
    return {name: "".join(lines) for name, lines in third.items() if lines}


def _lines(text):
    return text.splitlines(keepends=True)


def _first_third(items):
    return items[: math.ceil(len(items) / 3)]


def _a_third_of_the_changes(old, new, changes):
    sizes = [0 if tag == "equal" else max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in changes]
    left = math.ceil(sum(sizes) / 3)
    for size, (_, i1, i2, j1, j2) in zip(sizes, changes, strict=True):
        share = min(left / size, 1) if size else 0
        left = max(left - size, 0)
        yield from new[j1 : j1 + round(share * (j2 - j1))]
        yield from old[i1 + round(share * (i2 - i1)) : i2]
