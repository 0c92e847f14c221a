"""The tools that act on the XML parts inside an Office file. Each raises ValueError with a message for the model."""

import codecs

from roundtrip.editors.replacing import replace_once
from similarity.archives import is_zip, unzip, zipped
from similarity.documents import Content, normalise

# One part can be larger than any model's context, so it is read a page at a time.
_PAGE = 40_000
_MOST_MATCHES = 30
_AROUND_A_MATCH = 150
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

PART_TOOLS = {
    "list_parts": ("List the parts inside an Office file, with their sizes.", ("filename",)),
    "read_part": (
        f"Get the XML of a part: up to {_PAGE:,} characters, from the offset `start` (0 unless given).",
        ("filename", "part", "start"),
    ),
    "find_in_parts": (
        "Find a text in the XML of every part. Gives the part, the offset and the surroundings of each match.",
        ("filename", "text"),
    ),
    "write_part": ("Create a part, or replace all of its XML.", ("filename", "part", "content")),
    "replace_in_part": (
        "Replace `old`, which must occur exactly once in the part's XML, by `new`.",
        ("filename", "part", "old", "new"),
    ),
    "delete_part": ("Delete a part.", ("filename", "part")),
}


def use_on_parts(tool: str, file: Content, arguments: list[str]) -> tuple[str, bytes | None]:
    """What to tell the model, and the whole file if it has changed. `arguments` are those after the file's name."""
    if isinstance(file, str) or not is_zip(file):
        raise ValueError("that file is not a zip archive, as every Office file is, so it has no parts")
    parts = unzip(file).parts
    if tool == "list_parts":
        return "\n".join(f"{name} ({len(data):,} bytes)" for name, data in parts.items()) or "No parts.", None
    if tool == "find_in_parts":
        return _matches(parts, arguments[0]), None
    name = _spelling(arguments[0], parts)
    if tool == "write_part":
        return "Written.", zipped(parts | {name: _encoded(arguments[1], parts.get(name, b""))})
    if name not in parts:
        raise ValueError(f"there is no part {name[:80]!r}")
    if tool == "delete_part":
        return "Deleted.", zipped({other: data for other, data in parts.items() if other != name})
    if (text := _decoded(parts[name])) is None:
        raise ValueError(f"{name} is not text")
    if tool == "read_part":
        return _page(text, arguments[1]), None
    try:
        text = replace_once(text, arguments[1], arguments[2])
    except ValueError as error:
        raise ValueError(f"`old` {error} in {name}, so nothing was changed") from None
    return "Replaced.", zipped(parts | {name: _encoded(text, parts[name])})


def _spelling(typed: str, parts: dict[str, bytes]) -> str:
    """Office ignores the letter case of a part's name, and its own lists put a slash before it."""
    name = typed.lstrip("/")
    if not name.isprintable() or len(name) > 255 or {"", ".", ".."} & set(name.split("/")):
        raise ValueError(f"{typed[:80]!r} cannot be a part's name")
    return next((known for known in parts if known.lower() == name.lower()), name)


def _decoded(data: bytes) -> str | None:
    try:
        return normalise(data.decode("utf-16" if data.startswith(_UTF16) else "utf-8"))
    except UnicodeDecodeError:
        return None


def _encoded(text: str, old: bytes) -> bytes:
    """A part stays in UTF-16 for as long as its declaration says so."""
    is_utf16 = old.startswith(_UTF16) and "utf-16" in text.partition("?>")[0].lower()
    return text.encode("utf-16" if is_utf16 else "utf-8")


def _page(text: str, typed: str) -> str:
    if not (typed.isdecimal() and len(typed) < 12 and int(typed) <= len(text)):
        raise ValueError(f"`start` must be a whole number from 0 to {len(text)}")
    end = int(typed) + _PAGE
    rest = f"\n[{len(text) - end:,} more characters. Go on with start={end}.]" if len(text) > end else ""
    return (text[int(typed) : end] or "[There is nothing to read.]") + rest


def _matches(parts: dict[str, bytes], sought: str) -> str:
    if not sought:
        raise ValueError("`text` is empty")
    found: list[str] = []
    count = 0
    for name, data in parts.items():
        text = _decoded(data) or ""
        count += text.count(sought)
        at = text.find(sought)
        while at >= 0 and len(found) < _MOST_MATCHES:
            end = at + len(sought)
            found.append(f"{name} at {at}: {text[max(at - _AROUND_A_MATCH, 0) : end + _AROUND_A_MATCH]}")
            at = text.find(sought, end)
    if count > len(found):
        found.append(f"[{count - len(found):,} more matches.]")
    return "\n".join(found) or "No match. A text may be split between runs, so try a shorter one."
