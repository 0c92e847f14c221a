"""The user's own program or coding agent edits the files in a scratch folder."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pydantic import Field

from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, describe_outputs
from roundtrip.editors.caps import MOST_OUTPUT, shortened
from roundtrip.editors.folders import read_folder, write_folder
from roundtrip.editors.shell import CommandLine
from roundtrip.files.validation import Settings
from roundtrip.models.failures import CallError
from roundtrip.store.actions import Action

# The shell's own statuses for a program that it could not find or start.
_NEVER_STARTED = (126, 127)
_OUTPUT_READ = 10 * MOST_OUTPUT


class CommandOptions(Settings):
    command_timeout: float = Field(1800, gt=0)
    score_failures: bool = False


class Command(Editor):
    name = "command"
    calls_model = False

    def __init__(self, text: str, options: CommandOptions) -> None:
        self._line, self._options = CommandLine(text), options
        # Not score_failures, or a run that is stuck on one step could be finished only by paying for it all again.
        self.settings = {"command": self._line.public, "command_timeout": options.command_timeout}

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        sent = (
            f"{task.instruction}\n\nThe files are in the current folder. Delete any that the result replaces.\n"
            f"The result must be in these files: {describe_outputs(task)}\n"
        )
        variables = {"ROUNDTRIP_OUTPUTS": "\n".join(task.outputs), "ROUNDTRIP_MODEL": conversation.model.model}
        with TemporaryDirectory(prefix="roundtrip-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch)
            try:
                write_folder(folder, task.shown)
                status, printed = await self._run(folder, sent, variables)
            except (OSError, ValueError) as error:
                raise CallError(f"The command could not be started: {error}.") from None
            conversation.record(Action(self._line.public, printed, sent=sent))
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
            output.seek(max(output.seek(0, os.SEEK_END) - _OUTPUT_READ, 0))
            return status, shortened(self._line.redacted(output.read(_OUTPUT_READ).decode(errors="replace")))

    def _failure(self, status: int | None, printed: str) -> list[str]:
        """A note on a failure that is the editor's doing. Any other raises CallError."""
        if status is None:
            return [f"The command was stopped at its limit of {self._options.command_timeout:g} s."]
        if status == 0:
            return []
        last_words = " ".join(printed.strip().rpartition("\n")[2].split())[-300:]
        ending = f"The command ended with status {status}" + (f" ({last_words})." if last_words else ".")
        if status in _NEVER_STARTED:
            raise CallError(f"{ending} It runs in a scratch folder, so give full paths.")
        if not self._options.score_failures:
            # An agent ends like this when its provider is down or its key is refused, which is not damage.
            raise CallError(f"{ending} To score such steps as they stand: --editor-option score_failures=true")
        return [ending]
