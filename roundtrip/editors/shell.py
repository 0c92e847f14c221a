"""The user's own command line: checking it, keeping its secrets, and running it so that nothing of it is left over."""

import asyncio
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from roundtrip.calls.secrets import Redactor
from similarity import InputError

_SHELL = "/bin/sh"
_WORD = r"""(?:'[^']*'|"[^"]*"|[^\s'";&|<>()])+"""
_OPENING = re.compile(rf"\s*(?:\w+=(?:{_WORD})?\s+)*(?P<program>{_WORD})?(?:\s+-\w)*(?:\s+(?P<script>{_WORD}))?")
_INTERPRETER = re.compile(r"(?:python|pypy|(?:ba|da|z)?sh|node|bun|deno|tsx|ruby|perl|Rscript|julia|g?awk|sed)[\d.]*")
_SCRIPT_SUFFIXES = (".py", ".sh", ".js", ".mjs", ".ts", ".rb", ".pl", ".R", ".jl", ".awk", ".sed")
_SECRETS = re.compile(
    r"""(?:(?:api.?key|[_-]key|token|secret|passw(?:or)?d)['"]?(?: *[=:] *| +)['"]?|(?:bearer|basic) +|://[^\s/:@]+:)"""
    r"""(?![$-])([^\s'"@&;]{8,})|\b(sk-[\w-]{8,})""",
    re.IGNORECASE,
)
_POLL_SECONDS = 0.02


class CommandLine:
    def __init__(self, text: str) -> None:
        if not Path(_SHELL).exists():
            raise InputError(f"--command needs {_SHELL}. On Windows, use WSL, or give a function to roundtrip.run.")
        self._text = _anchored(text, Path.cwd())
        self._secrets = [found[1] or found[2] for found in _SECRETS.finditer(text)]
        self._redact = Redactor(())
        self.public = self.redacted(text)
        if problem := subprocess.run([_SHELL, "-nc", text], capture_output=True, text=True).stderr.strip():
            raise InputError(f"--command is not a shell command: {self.redacted(problem.splitlines()[0])}")
        program = _opening(self._text)["program"] or ""
        found = [_SHELL, "-c", 'found=$(command -v "$1") && { [ ! -e "$found" ] || [ -x "$found" ]; }', _SHELL, program]
        if re.fullmatch(r"[\w./-]+", program) and subprocess.run(found).returncode:
            raise InputError(f"--command: '{program}' was not found, or is not executable. Check its path and mode.")

    def redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return self._redact(text)

    async def run(
        self, folder: Path, stdin: IO[bytes], output: IO[bytes], variables: Mapping[str, str], seconds: float
    ) -> int | None:
        """Its exit status, or None if time ran out."""
        process = subprocess.Popen(
            [_SHELL, "-c", self._text],
            stdin=stdin,
            stdout=output,
            stderr=output,
            cwd=folder,
            env={**os.environ, **variables},
            start_new_session=True,
        )
        guard = None
        try:
            # If Roundtrip is killed outright, this pipe closes, and the command does not go on spending unseen.
            ending = [_SHELL, "-c", f"read _; kill -s KILL -- -{process.pid}"]
            guard = subprocess.Popen(ending, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while process.poll() is None:
                        await asyncio.sleep(_POLL_SECONDS)
            return process.poll()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            if guard:
                guard.kill()
                guard.communicate()


def _opening(text: str) -> re.Match[str]:
    opening = _OPENING.match(text)
    assert opening is not None  # every part is optional
    return opening


def _anchored(text: str, home: Path) -> str:
    """With its program, and an interpreter's script, found from where the user typed it.

    So a seed's file of the same name is never run in their place. No other word is touched: one that names a document
    must never lead to the user's original.
    """
    opening = _opening(text)
    program, script = (_unquoted(opening[part] or "") for part in ("program", "script"))
    runs_script = _INTERPRETER.fullmatch(Path(program).name) and script.endswith(_SCRIPT_SUFFIXES)
    for part, word, is_code in (("script", script, runs_script), ("program", program, "/" in program)):
        if is_code and os.path.isfile(home / word):  # noqa: PTH113
            start, end = opening.span(part)
            text = text[:start] + shlex.quote(str(home / word)) + text[end:]
    return text


def _unquoted(word: str) -> str:
    return "" if "\\" in word else "".join(shlex.split(word))
