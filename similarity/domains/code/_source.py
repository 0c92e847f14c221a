"""What holds for source code in any language."""

_LINE_LENGTH = 60


def weight_of(code: str) -> float:
    """One for a line's worth of code or less, and more in proportion."""
    return max(1.0, len(code) / _LINE_LENGTH)
