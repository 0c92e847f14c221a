"""Reading documents from disk."""

import codecs
import os
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from similarity import limits
from similarity.arguments import foreign, names_arguments
from similarity.errors import InputError

Content = str | bytes
"""What a file holds. Text is always `str`, and a binary file is `bytes`."""
AnyDocument = Mapping[str, Content]
"""File name to content."""
Document = Mapping[str, str]
"""File name to text: a document that holds no binary file."""

_BYTES_SNIFFED = 65_536


def is_system_file(name: str) -> bool:
    """Whether Office, LibreOffice, macOS or Windows leaves a file of this name beside those that someone opens."""
    return name.startswith(("~$", ".~lock.", "._")) or name.lower() in (".ds_store", "thumbs.db", "desktop.ini")


def is_hidden(name: str) -> bool:
    return name.startswith(".") or is_system_file(name)


@names_arguments
def read(path: str | os.PathLike[str], domain: str | None = None) -> dict[str, Content]:
    """Read a file, or the files directly inside a folder (hidden ones aside), as a mapping of name to content.

    Text is `str`. A file is `bytes` if it is not text, or if its domain asks for bytes. Without `domain`, each
    file's name decides its domain.
    """
    path = Path(path)
    if not path.is_dir():
        return read_contents({path.name: path}, path, domain)
    visible = (file for file in path.iterdir() if file.is_file() and not is_hidden(file.name))
    return read_contents({file.name: file for file in sorted(islice(visible, limits.MAX_FILES + 1))}, path, domain)


def read_contents(files: Mapping[str, Path], source: Path, domain: str | None = None) -> dict[str, Content]:
    """Read the files of one document, refusing an oversized one before any of it is loaded."""
    from similarity.registry import takes_bytes  # here, since the registry imports this module

    _check_size(foreign(files), source)
    return {name: _read_content(file, takes_bytes(name, domain)) for name, file in files.items()}


def read_unparsed(files: Mapping[str, Path], source: Path) -> dict[str, Content]:
    """Like `read_contents`, for files that no parser will read. Each is text unless it cannot be."""
    _check_size(files, source)
    return {name: _read_content(file, as_bytes=False) for name, file in files.items()}


def read_files(files: Mapping[str, Path], source: Path) -> dict[str, str]:
    """Like `read_contents`, for files that must be text."""
    _check_size(files, source)
    return {name: read_text(file) for name, file in files.items()}


def read_text(path: Path) -> str:
    """Read any text file that a user brings: UTF-8, with or without a byte-order mark, with any line ends."""
    content = _read_content(path, as_bytes=False)
    if isinstance(content, bytes):
        raise InputError(f"{path} is a binary file, and only text can be used here.")
    return content


def text_only(document: AnyDocument, purpose: str) -> dict[str, str]:
    """The document, for a `purpose` (such as "A metric") that cannot take binary files."""
    texts = {name: content for name, content in document.items() if isinstance(content, str)}
    if binary := [name for name in document if name not in texts]:
        raise InputError(f"{purpose} needs text, and {binary[0]} is a binary file.")
    return texts


def is_text(path: Path) -> bool:
    """Whether a file starts as UTF-8 text does."""
    head, is_utf8 = _sniff(path)
    return is_utf8 and b"\0" not in head


def is_binary(path: Path) -> bool:
    """Whether a file starts as no text does, in any encoding."""
    head, is_utf8 = _sniff(path)
    return not is_utf8 and _is_no_other_encoding(head)


def _sniff(path: Path) -> tuple[bytes, bool]:
    with path.open("rb") as file:
        head = file.read(_BYTES_SNIFFED)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < _BYTES_SNIFFED)
    except UnicodeDecodeError:
        return head, False
    return head, True


def _is_no_other_encoding(data: bytes) -> bool:
    """Text in another encoding than UTF-8 has no zero byte, unless it is UTF-16."""
    return b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _check_size(files: Mapping[str, Path], source: Path) -> None:
    try:
        limits.check_size(len(files), sum(file.stat().st_size for file in files.values() if file.is_file()))
    except ValueError as error:
        raise InputError(f"{source} {error}.") from None


def _read_content(path: Path, as_bytes: bool) -> Content:
    try:
        return path.read_bytes() if as_bytes else path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        if _is_no_other_encoding(error.object):
            return _read_content(path, as_bytes=True)
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None


def normalise(text: str) -> str:
    """Drop what no format gives a meaning: a byte-order mark and the style of line end."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no file, request or tokenizer can take."""
    return text if text.isascii() else text.encode(errors="replace").decode()
