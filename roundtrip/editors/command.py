"""The user's own program or coding agent edits the files in a scratch folder."""

import json
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pydantic import Field, field_validator

from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, describe_outputs
from roundtrip.editors.caps import MOST_OUTPUT, shortened
from roundtrip.editors.folders import read_folder, write_folder
from roundtrip.editors.shell import CommandLine
from roundtrip.files.validation import Settings
from roundtrip.models.failures import CallError
from roundtrip.store.actions import Action
from similarity.arguments import foreign

# The shell's own statuses for a program that it could not find or start.
_NEVER_STARTED = (126, 127)
_OUTPUT_READ = 10 * MOST_OUTPUT
_OUTPUT_SEARCHED = 2**24
_LONGEST_USAGE = 2**20


class CommandOptions(Settings):
    command_timeout: float = Field(1800, gt=0)
    """The seconds that a step may take."""
    score_failures: bool = False
    """Whether to score a step whose command exits with an error."""
    provider_down: str | None = None
    """A regular expression for output that means that the agent's provider is down."""

    @field_validator("provider_down")
    @classmethod
    def _is_pattern(cls, pattern: str) -> str:
        try:
            if re.search(pattern, ""):
                raise ValueError("would match any output. Give the words of the agent's error")
        except re.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        return pattern


class Command(Editor):
    name = "command"
    calls_model = False

    def __init__(self, text: str, options: CommandOptions) -> None:
        self._line, self._options = CommandLine(text), options
        # Not the options on failures, or a run that is stuck could be finished only by paying for it all again.
        self.settings = {"command": self._line.public, "command_timeout": options.command_timeout}

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        sent = (
            f"{task.instruction}\n\nThe files are in the current folder. Delete any that the result replaces.\n"
            f"The result must be in these files: {describe_outputs(task)}\n"
        )
        variables = {"ROUNDTRIP_OUTPUTS": "\n".join(task.outputs), "ROUNDTRIP_MODEL": conversation.model.model}
        variables |= {f"ROUNDTRIP_{name.upper()}": str(value) for name, value in conversation.whereabouts.items()}
        with _scratch_folder() as scratch, _scratch_folder() as apart:
            folder, usage = Path(scratch), Path(apart, "usage.json")
            try:
                write_folder(folder, task.shown)
                status, output = await self._run(folder, sent, variables | {"ROUNDTRIP_USAGE": str(usage)})
            except (OSError, ValueError) as error:
                raise CallError(f"The command could not be started: {error}.") from None
            finally:
                _report_usage(usage, conversation)
            printed = shortened(self._line.redacted(output[-_OUTPUT_READ:]))
            conversation.record(Action(self._line.public, printed, sent=sent))
            self._require_provider(output)
            notes = self._failure(status, printed)
            try:
                files = read_folder(folder, [*task.outputs, *task.shown], task.binary_suffixes, everywhere=False)
            except ValueError as error:
                return Edited({}, "oversized", [f"The command's folder {error}."])
            except OSError as error:
                raise CallError(f"The command's files could not be read: {error}.") from None
        return Edited(files, "failed" if notes else "ok", notes, in_place=True)

    async def _run(self, folder: Path, sent: str, variables: dict[str, str]) -> tuple[int | None, str]:
        # Files rather than pipes, so that a command that reads nothing, or leaves a child behind, blocks nothing.
        with TemporaryFile() as stdin, TemporaryFile() as output:
            stdin.write(sent.encode(errors="replace"))
            stdin.seek(0)
            status = await self._line.run(folder, stdin, output, variables, self._options.command_timeout)
            output.seek(max(output.seek(0, os.SEEK_END) - _OUTPUT_SEARCHED, 0))
            return status, output.read(_OUTPUT_SEARCHED).decode(errors="replace")

    def _require_provider(self, output: str) -> None:
        if (pattern := self._options.provider_down) and (found := re.search(pattern, output, re.MULTILINE)):
            words = foreign(" ".join(self._line.redacted(found[0]).split())[:200])
            raise CallError(f"The command's output says that its provider is down ({words}).")

    def _failure(self, status: int | None, printed: str) -> list[str]:
        """A note on a failure that is the editor's doing. Any other raises CallError."""
        if status is None:
            return [f"The command was stopped at its limit of {self._options.command_timeout:g} s."]
        if status == 0:
            return []
        last_words = foreign(" ".join(printed.strip().rpartition("\n")[2].split())[-300:])
        ending = f"The command ended with status {status}" + (f" ({last_words})." if last_words else ".")
        if status in _NEVER_STARTED:
            raise CallError(f"{ending} It runs in a scratch folder, so give full paths.")
        if not self._options.score_failures:
            # An agent ends like this when its provider is down or its key is refused, which is not damage.
            raise CallError(f"{ending} To score such steps as they stand: --editor-option score_failures=true")
        return [ending]


def _scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="roundtrip-", ignore_cleanup_errors=True)


def _report_usage(file: Path, conversation: Conversation) -> None:
    if not file.is_file():
        return
    try:
        with file.open("rb") as stream:
            conversation.report(json.loads(stream.read(_LONGEST_USAGE)))
    except (OSError, ValueError, RecursionError) as error:
        conversation.notes.append(f"Its usage could not be read as JSON: {error}.")
