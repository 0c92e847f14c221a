"""The syntax errors that many formats share, in the same words."""

from similarity import Record


def rejected(text: str, line: int, expected: str, weight: float = 1.0) -> list[Record]:
    """The opaque record and the error for text that the format has no place for."""
    return [Record.opaque(text, line, weight=weight), Record.error(f"expected {expected}", line, text)]


def never_closed(what: str, line: int | None) -> Record:
    return Record.error(f"{what} is never closed", line)


def closes_nothing(what: str, line: int) -> Record:
    return Record.error(f"{what} closes nothing", line)
