"""The user's own Python function edits the files."""

import asyncio
import hashlib
import inspect
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from roundtrip.calls.secrets import Redactor
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask
from roundtrip.editors.folders import as_content
from roundtrip.models.failures import CallError
from similarity import InputError
from similarity.documents import Content, encodable, normalise
from similarity.errors import located
from similarity.plugins import code_version

_WHEREABOUTS = {"seed": "", "repeat": 0, "step": 0}


class Function(Editor):
    calls_model = False

    def __init__(self, function: Callable[..., Any]) -> None:
        inner = function.func if isinstance(function, partial) else function
        code: Any = inner if inspect.isroutine(inner) else type(inner)
        self.name = code.__name__.replace("<lambda>", "function")
        self._function, self._file = function, None
        source = None
        with suppress(OSError, TypeError):  # typed at a prompt
            self._file = inspect.getsourcefile(code)
            source = hashlib.sha256(inspect.getsource(code).encode()).hexdigest()[:12]
        # These keep a changed function from continuing a run. The first release stored only `source`.
        self.settings = {"source": source, "code": code_version(function)}
        signature = inspect.signature(function)
        self._wanted = {"outputs"} & signature.parameters.keys() | _whereabouts_wanted(function, signature)
        try:
            signature.bind("", {}, **self._extras((), _WHEREABOUTS))
        except TypeError:
            raise InputError(
                f"The editor {self.name} must take (instruction, files), and may take outputs, seed, repeat and step."
            ) from None

    def _extras(self, outputs: tuple[str, ...], whereabouts: Mapping[str, object]) -> dict[str, object]:
        return {
            name: value for name, value in {"outputs": list(outputs), **whereabouts}.items() if name in self._wanted
        }

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        extras = self._extras(task.outputs, conversation.whereabouts)
        call = partial(self._function, task.instruction, dict(task.shown), **extras)
        try:
            files = await _in_thread(call)
            files = await files if inspect.isawaitable(files) else files
        except (Exception, SystemExit) as error:
            raise CallError(Redactor(())(f"The editor failed: {located(error, self._file)}")) from None
        if isinstance(files, tuple) and len(files) == 2:
            files, usage = files
            if usage is not None:
                conversation.report(usage)
        kinds, wanted = ((str, bytes), "text or bytes") if task.binary_suffixes else ((str,), "text")
        if not isinstance(files, Mapping) or not all(
            isinstance(name, str) and isinstance(content, kinds) for name, content in files.items()
        ):
            raise CallError(f"The editor {self.name} must return a dict of file name to {wanted}, not {files!r:.60}.")
        return Edited({encodable(name): _plain(name, content, task) for name, content in files.items()}, in_place=True)


def _whereabouts_wanted(function: Callable[..., Any], signature: inspect.Signature) -> set[str]:
    """A parameter keeps a value that the user bound to it, or a default of another type, such as `seed=42`."""
    bound = function.keywords if isinstance(function, partial) else {}
    return {
        each.name
        for each in list(signature.parameters.values())[2:]
        if each.name in _WHEREABOUTS.keys() - bound.keys()
        and (each.default in (each.empty, None) or type(each.default) is type(_WHEREABOUTS[each.name]))
    }


def _plain(name: str, content: Content, task: StepTask) -> Content:
    if isinstance(content, str):
        return normalise(encodable(content))
    return as_content(name, content, task.binary_suffixes)


async def _in_thread(call: Callable[[], Any]) -> Any:
    """Unlike a pool's threads, these are as many as the relays in flight, and Ctrl-C does not wait for them."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(call())
        except StopIteration as error:  # which an asyncio future cannot carry, so it would never be woken
            future.set_exception(RuntimeError("StopIteration").with_traceback(error.__traceback__))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)
