"""The model works through tools, turn by turn, until it finishes or reaches a limit."""

import warnings
from dataclasses import replace
from functools import partial

from pydantic import Field

from roundtrip.calls.replies import read_reply
from roundtrip.calls.usage import Usage
from roundtrip.editors import libraries
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, describe_outputs
from roundtrip.editors.sandbox import Ran, SandboxUnavailable, run_python
from roundtrip.editors.toolbox import Toolbox, parse_arguments
from roundtrip.files.validation import Settings
from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.models.messages import FINISH, Message, Reply, Request, ToolCall, estimate_tokens
from roundtrip.store.actions import Action
from roundtrip.store.relays import Outcome
from roundtrip.workers.limits import WorkerDied
from roundtrip.workers.local import Workers
from similarity import InputError
from similarity.documents import AnyDocument
from similarity.domains.office import is_office_name
from similarity.readable import readable_text

_REMINDER = Message("user", ("No file has changed yet. Only the tools can change them, so do the task with those.",))
_SANDBOX_TRIES = 3
_PROBE_SECONDS = 60
_TYPICAL_TURNS = 6
_XML_PER_TEXT = 5


class ToolOptions(Settings):
    max_turns: int = Field(25, ge=1, le=1000)
    """The most model calls in a step."""
    max_step_tokens: int = Field(500_000, ge=1)
    """No turn starts once a step has read and written this many tokens."""
    python: bool = True
    """Whether the model may run Python."""
    python_timeout: float = Field(30, gt=0, le=3600)
    """The seconds that a script may take."""
    python_memory_mb: int = Field(1024, ge=64, le=16_384)
    """The memory that a script may take."""


class Tools(Editor):
    name = "tools"
    shows_files = False

    def __init__(self, options: ToolOptions, binary_suffixes: frozenset[str] = frozenset()) -> None:
        self._suffixes = binary_suffixes
        if options.python and any(map(is_office_name, binary_suffixes)):
            options = _with_python_if_possible(options, binary_suffixes)
        self._options = options
        self.settings = options.model_dump()

    async def prepare(self, workers: Workers) -> None:
        if not self._options.python:
            return
        try:
            await workers.compute(_try_python, self._options.python_memory_mb, self._suffixes)
        except (SandboxUnavailable, WorkerDied) as error:
            raise InputError(
                f"The tools editor runs Python only inside bubblewrap, and {error}. Install bubblewrap 0.8 or later "
                "(apt install bubblewrap), or go on without that tool: --editor-option python=false"
            ) from None

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        python = partial(self._run_python, conversation.session.workers, task) if self._options.python else None
        toolbox = Toolbox(task.shown, python, task.has_office_files)
        messages = [self._opening(task, toolbox)]
        outcome, notes = await self._converse(task, toolbox, messages, conversation)
        return Edited(toolbox.files, outcome, notes, in_place=True, turns=messages)

    async def _converse(
        self, task: StepTask, toolbox: Toolbox, messages: list[Message], conversation: Conversation
    ) -> tuple[Outcome, list[str]]:
        tokens = 0
        for turn in range(self._options.max_turns):
            if tokens >= self._options.max_step_tokens:
                return "truncated", [f"Stopped at the limit of {self._options.max_step_tokens:,} tokens for a step."]
            request = Request(tuple(messages), toolbox.definitions)
            try:
                reply = await conversation.ask(request)
            except ContextOverflow as error:
                if turn == 0:
                    raise
                return "overflow", [f"Its own turns filled the model's context. {error}"]
            tokens += _tokens_used(request, reply)
            if reply.text.strip() or reply.tool_calls:  # providers refuse an empty message
                messages.append(_own_turn(reply, with_reasoning=conversation.session.store.edition > 1))
            for call in reply.tool_calls:
                result = await _use(toolbox, call, len(conversation.answers) - 1, conversation)
                messages.append(Message("tool", (result,), tool_call_id=call.id))
            has_finished = any(call.name == FINISH for call in reply.tool_calls)
            if has_finished or not reply.tool_calls:
                # After work is done, the model's words are only a remark on it, and may be missing.
                has_worked = has_finished or task.is_review or toolbox.files != task.shown
                outcome = read_reply(reply, "answer" if has_worked else "files").outcome
                if outcome in ("refused", "truncated"):
                    return outcome, []
                if has_worked:
                    return "ok", []
                if _REMINDER in messages:
                    return "empty", ["The model changed no file."]
                messages.append(_REMINDER)
        return "truncated", [f"Stopped at the limit of {self._options.max_turns} turns."]

    def _opening(self, task: StepTask, toolbox: Toolbox) -> Message:
        text = (
            f"These are the files in your workspace:\n{toolbox.listing()}\n\n"
            f"Task: {task.instruction}\n\n"
            f"The result must be in these files: {describe_outputs(task)}\n"
            "Use the tools to read and change the files, delete any that the result replaces, and then call "
            f"{FINISH}. You have {self._options.max_turns} turns."
        )
        return Message("user", (text,))

    async def _run_python(self, workers: Workers, task: StepTask, code: str, files: AnyDocument) -> Ran:
        caps = self._options.python_timeout, self._options.python_memory_mb
        for _ in range(_SANDBOX_TRIES):  # a worker or a sandbox may fail by chance, and a try changes no file
            try:
                return await workers.compute(run_python, code, files, task.outputs, *caps, task.binary_suffixes)
            except (SandboxUnavailable, WorkerDied) as error:
                reason = str(error)
        raise CallError(f"Python could not be run: {reason}")

    def estimate(self, task: StepTask) -> Usage:
        """A model that reads its files first and writes them once, with each turn sent again in all later ones."""
        toolbox, size = Toolbox(task.shown, None, task.has_office_files), _tokens_to_edit(task)
        opening = estimate_tokens(self._opening(task, toolbox).text, str(toolbox.definitions))
        turns = min(_TYPICAL_TURNS, self._options.max_turns)
        return Usage(turns, turns * opening + (turns - 1) * size + turns // 2 * size, size, open_ended=True)


def _try_python(memory_mb: int, binary_suffixes: frozenset[str]) -> None:
    imports = f"import {', '.join(libraries.IMPORTED)}\n" * any(map(is_office_name, binary_suffixes))
    ran = run_python(f"{imports}print(6 * 7)", {}, (), _PROBE_SECONDS, memory_mb, binary_suffixes)
    if ran.output.strip() != "42":
        raise SandboxUnavailable(f"Python does not work inside it ({' '.join(ran.output.split())[-200:]})")


def _with_python_if_possible(options: ToolOptions, binary_suffixes: frozenset[str]) -> ToolOptions:
    """The parts of an Office file can be edited without Python, so its lack stops only a run that asked for it."""
    was_asked_for = "python" in options.model_fields_set
    if not libraries.are_installed():
        reason = "Its Python needs the 'office' extra. In a clone of Roundtrip, run: pip install '.[office]'"
        if was_asked_for:
            raise InputError(f"The tools editor cannot offer run_python for Office files. {reason}")
    elif was_asked_for or (reason := _sandbox_fault(options.python_memory_mb, binary_suffixes)) == "":
        return options
    warnings.warn(f"The tools editor goes on without run_python. {reason}", stacklevel=1)
    return options.model_copy(update={"python": False})


def _sandbox_fault(memory_mb: int, binary_suffixes: frozenset[str]) -> str:
    try:
        _try_python(memory_mb, binary_suffixes)
    except SandboxUnavailable as error:
        return f"It runs Python only inside bubblewrap 0.8 or later, and {error}."
    return ""


def _tokens_to_edit(task: StepTask) -> int:
    """An Office file is taken to be edited as XML, which is several times as long as its text."""
    texts = [readable_text(each) * (1 if isinstance(each, str) else _XML_PER_TEXT) for each in task.files.values()]
    return estimate_tokens(*texts)


async def _use(toolbox: Toolbox, call: ToolCall, turn: int, conversation: Conversation) -> str:
    """A continued step replays what was stored, since Python need not do the same thing twice."""
    if (action := conversation.replay()) is None:
        action = conversation.record(Action(call.name, *await toolbox.use(call), turn=turn))
    toolbox.apply(action.changes)
    return action.result


def _own_turn(reply: Reply, with_reasoning: bool) -> Message:
    """A reply as it goes back to the model. Runs of the first edition sent no reasoning back, and still send none."""
    calls = tuple(_resendable(call if with_reasoning else replace(call, carried={})) for call in reply.tool_calls)
    return Message("assistant", (reply.text,), tool_calls=calls, carried=reply.carried if with_reasoning else {})


def _resendable(call: ToolCall) -> ToolCall:
    """Servers refuse a conversation that holds broken JSON, even the model's own."""
    return replace(call, arguments="{}") if parse_arguments(call) is None else call


def _tokens_used(request: Request, reply: Reply) -> int:
    if reply.input_tokens is None or reply.output_tokens is None:
        return request.estimated_tokens + estimate_tokens(reply.text, *(call.arguments for call in reply.tool_calls))
    return reply.input_tokens + reply.output_tokens
