"""A system prompt as a user gives it: its text, or the name of a file that holds it."""

import os
import re
from pathlib import Path

from similarity import InputError
from similarity.documents import encodable, read_text

# Such a value is never sent as text, or a misspelt name would be tested in place of the prompt.
_FILE_NAME = re.compile(r"\S*/\S*\w|[^\n]*\S\.(?:txt|md|prompt)|\S+\.[A-Za-z]\w{0,4}", re.IGNORECASE)


def _is_file_name(given: str, folder: Path) -> bool:
    is_sentence = len(given.split()) > 3
    return os.path.isfile(folder / given) or bool(not is_sentence and _FILE_NAME.fullmatch(given))  # noqa: PTH113


def found_from(folder: Path, given: str) -> str:
    """A file's name as seen from `folder`. Text is returned as it is."""
    return str(folder.resolve() / given) if _is_file_name(given, folder) else given


def read_system_prompt(given: str) -> str:
    if not _is_file_name(given, Path()):
        return encodable(given.strip())
    if not Path(given).is_file():
        raise InputError(f"The system prompt '{given}' looks like a file's name, and there is no such file.")
    if not (text := read_text(Path(given)).strip()):
        raise InputError(f"The system prompt in {given} is empty.")
    return text
