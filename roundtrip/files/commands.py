"""Commands that messages suggest."""

import shlex


def pasteable(*words: object) -> str:
    """A `roundtrip` command that a shell takes as it is printed, whatever the names in it hold."""
    return " ".join(["roundtrip", *(_quoted(str(word)) for word in words)])


def flagged(flag: str, *values: object) -> str:
    """The flag before each of these values, which are quoted as for a shell."""
    return " ".join(f"{flag} {_quoted(str(value))}" for value in values)


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    # A control character is never printed, so it is written in the escapes of bash and zsh.
    return "$'" + "".join(f"\\x{byte:02x}" for byte in word.encode(errors="surrogateescape")) + "'"
