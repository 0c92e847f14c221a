"""The libraries that a script may import in a step on Office files."""

from importlib.util import find_spec
from pathlib import Path

IMPORTED = ("docx", "openpyxl", "pptx")
_THEY_NEED = ("lxml", "PIL", "xlsxwriter", "et_xmlfile", "typing_extensions")
# Pillow's wheel keeps its shared libraries beside the package.
_BESIDE = "[Pp]illow.libs"


def are_installed() -> bool:
    return all(map(_path, IMPORTED))


def library_paths() -> list[Path]:
    """Only these are mounted, so that a script finds the same libraries on every machine."""
    paths = [path for name in (*IMPORTED, *_THEY_NEED) if (path := _path(name))]
    return paths + [beside for path in paths if path.name == "PIL" for beside in path.parent.glob(_BESIDE)]


def _path(name: str) -> Path | None:
    # A plain folder of that name, such as one of the user's documents, is found too, but has no origin.
    if (spec := find_spec(name)) is None or spec.origin is None:
        return None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
