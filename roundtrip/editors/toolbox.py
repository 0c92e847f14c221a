"""The tools that a model may call, and the workspace that they act on. Its files are only ever in memory."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from roundtrip.editors.caps import SCRATCH, WORKSPACE
from roundtrip.editors.folders import inner_path
from roundtrip.editors.parts import PART_TOOLS, use_on_parts
from roundtrip.editors.replacing import replace_once
from roundtrip.editors.sandbox import Ran
from roundtrip.models.messages import FINISH, ToolCall
from similarity import limits
from similarity.documents import AnyDocument, Content, encodable, normalise
from similarity.domains.office import is_office_name
from similarity.readable import readable_text

Changes = dict[str, Content | None]
"""Each file's new content, or None for one that is deleted."""
Python = Callable[[str, AnyDocument], Awaitable[Ran]]

_TOOLS = {
    "list_files": ("List the files in the workspace, with their sizes.", ()),
    "read_file": ("Get the whole text of a file.", ("filename",)),
    "write_file": ("Create a file, or replace all of its text.", ("filename", "content")),
    "replace_in_file": (
        "Replace `old`, which must occur exactly once in the file, by `new`.",
        ("filename", "old", "new"),
    ),
    "delete_file": ("Delete a file.", ("filename",)),
    "run_python": (
        "Run a Python script, and get what it prints. The files are in its current folder, and its changes to them "
        "last. It has the standard library and no network.",
        ("code",),
    ),
    FINISH: ("Say that the task is done.", ()),
}
_FOR_OFFICE_FILES = {
    "read_file": ("Get the whole text of a file. An Office file gives its words, without their XML.", ("filename",)),
    "run_python": (
        _TOOLS["run_python"][0].replace("library", "library, python-docx, openpyxl, python-pptx and lxml,"),
        ("code",),
    ),
    **PART_TOOLS,
}
# The one argument that is a number, and that may be left out.
_OFFSET = "start"


class Toolbox:
    def __init__(self, files: AnyDocument, python: Python | None, for_office_files: bool = False) -> None:
        self.files = dict(files)
        self._python = python
        tools = _TOOLS | _FOR_OFFICE_FILES if for_office_files else _TOOLS
        self._offered = {name: tool for name, tool in tools.items() if python or name != "run_python"}

    @property
    def definitions(self) -> tuple[Mapping[str, Any], ...]:
        return tuple(_definition(name, *tool) for name, tool in self._offered.items())

    def listing(self) -> str:
        return "\n".join(f"{name} ({_size(name, content)})" for name, content in self.files.items()) or "No files."

    def apply(self, changes: Mapping[str, Content | None]) -> None:
        self.files = _changed(self.files, changes)

    async def use(self, call: ToolCall) -> tuple[str, Changes]:
        """What to tell the model, and the changes, not yet applied. A mistake is told, and changes nothing."""
        try:
            result, changes = await self._use(call.name, self._arguments(call))
            _check(_changed(self.files, changes), changes)
        except ValueError as error:
            return f"Error: {error}.", {}
        return result, changes

    def _arguments(self, call: ToolCall) -> list[str]:
        if call.name not in self._offered:
            raise ValueError(f"there is no tool {call.name[:80]!r}. The tools are: {', '.join(self._offered)}")
        wanted, given = self._offered[call.name][1], parse_arguments(call)
        if wanted and given is None:
            raise ValueError("the arguments are not a JSON object. They may have been cut off at the output limit")
        given = given or {}
        values = [str(given.get(name) or 0) if name == _OFFSET else given.get(name) for name in wanted]
        if missing := [name for name, value in zip(wanted, values, strict=True) if not isinstance(value, str)]:
            raise ValueError(f"{call.name} needs a string for: {', '.join(missing)}")
        return [normalise(encodable(str(value))) for value in values]

    async def _use(self, tool: str, arguments: list[str]) -> tuple[str, Changes]:
        match tool, arguments:
            case "list_files", []:
                return self.listing(), {}
            case "read_file", [name]:
                text = await asyncio.to_thread(readable_text, self.files[self._existing(name)])
                return text or "[The file is empty.]", {}
            case _, [name, *rest] if tool in PART_TOOLS:
                result, data = await asyncio.to_thread(
                    use_on_parts, tool, self.files[name := self._existing(name)], rest
                )
                return result, {} if data is None else {name: data}
            case "write_file", [name, content]:
                self._text(self._known(name))
                return "Written.", {self._known(name): content}
            case "replace_in_file", [name, old, new]:
                text = self._text(name := self._existing(name))
                try:
                    return "Replaced.", {name: replace_once(text, old, new)}
                except ValueError as error:
                    raise ValueError(f"`old` {error} in {name}, so nothing was changed") from None
            case "delete_file", [name]:
                return "Deleted.", {self._existing(name): None}
            case "run_python", [code] if self._python:
                ran = await self._python(code, self.files)
                after = self.files if ran.files is None else ran.files
                names = {**self.files, **after}
                changes = {name: after.get(name) for name in names if after.get(name) != self.files.get(name)}
                return ran.output if ran.output.strip() else "[It printed nothing.]", changes
        return "Finished.", {}

    def _text(self, name: str) -> str:
        """Text that is written over a binary file would only destroy it."""
        if isinstance(content := self.files.get(name, ""), bytes):
            raise ValueError(f"{name} is a binary file" + ". Change its parts instead" * is_office_name(name))
        return content

    def _known(self, name: str) -> str:
        return name if name in self.files else inner_path(name.removeprefix(f"{WORKSPACE}/"))

    def _existing(self, name: str) -> str:
        if (name := self._known(name)) not in self.files:
            raise ValueError(f"there is no file {name!r}")
        return name


def parse_arguments(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _size(name: str, content: Content) -> str:
    if isinstance(content, str):
        return f"{len(content):,} characters"
    return f"{'an Office' if is_office_name(name) else 'a binary'} file of {len(content):,} bytes"


def _definition(name: str, description: str, parameters: tuple[str, ...]) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {each: {"type": "integer" if each == _OFFSET else "string"} for each in parameters},
    }
    required = {"required": [each for each in parameters if each != _OFFSET]} if parameters else {}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema | required}}


def _changed(files: AnyDocument, changes: Mapping[str, Content | None]) -> dict[str, Content]:
    return {name: text for name, text in {**files, **changes}.items() if text is not None}


def _check(files: AnyDocument, changes: Changes) -> None:
    """The workspace must stay one that can be written out as a folder."""
    try:
        limits.check_document(files)
    except ValueError as error:
        raise ValueError(f"nothing was changed, since the workspace then {error}") from None
    for name in changes.keys() & files.keys():
        if f"{WORKSPACE}/{name}/".startswith(f"{SCRATCH}/"):
            raise ValueError(f"the name {name!r} is reserved")
        if clash := next((each for each in files if each.startswith(f"{name}/") or name.startswith(f"{each}/")), None):
            raise ValueError(f"{name!r} and {clash!r} cannot both be files")
