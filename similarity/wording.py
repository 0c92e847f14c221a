"""Small pieces of English that messages share."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "1 relay" and "1,200 relays". Give `plural` where adding an s is not enough."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
