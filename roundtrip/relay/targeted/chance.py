"""The choices of one round trip."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Chance:
    """Each candidate is ranked by a hash of its own content, and not by its position in a list.

    So damage elsewhere in the document does not change a choice, and every system meets the same targets for as long
    as it has kept them intact.
    """

    place: tuple[object, ...]

    def number(self, *about: object) -> int:
        return int.from_bytes(hashlib.blake2b(ascii((self.place, about)).encode(), digest_size=8).digest())

    def ranked(self, candidates: Iterable[T], content: Callable[[T], object] = str) -> list[T]:
        return sorted(candidates, key=lambda each: self.number(content(each)))

    def pick(self, options: Sequence[T], *about: object) -> T:
        return options[self.number(*about) % len(options)]
