"""The model returns search-and-replace blocks, and whole new files."""

import asyncio
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from roundtrip.calls.chatter import has_chatter
from roundtrip.calls.replies import Said, read_reply
from roundtrip.calls.usage import Usage
from roundtrip.editors.base import Conversation, Edited, Editor, StepTask, TextTask, describe_outputs
from roundtrip.editors.fences import fenced, read_files
from roundtrip.editors.replacing import replace_lines
from roundtrip.editors.stand_ins import has_block_markers, is_patch
from roundtrip.library.edits import is_pattern, matches
from roundtrip.models.messages import Request, estimate_tokens
from roundtrip.store.relays import Outcome, Surplus
from similarity import limits
from similarity.wording import counted

_OPENER = re.compile(r"^ *<{5,9} *SEARCH\b(.*)\n?", re.MULTILINE | re.IGNORECASE)
_DIVIDER = re.compile(r"^ *={5,9} *\n", re.MULTILINE)
_CLOSER = re.compile(r"^ *>{5,9} *REPLACE\b *", re.MULTILINE | re.IGNORECASE)
# Some models were trained on these markers. Since they could be comments, they count only where nothing else does.
_DASH_OPENER = re.compile(r"^-{3,9} SEARCH *()\n", re.MULTILINE)
_DASH_CLOSER = re.compile(r"^[>+]{3,9} REPLACE\b *", re.MULTILINE)
_BLOCK_WAS_HERE = "\0"
_LABEL_LINES = 3
_MOST_BLOCKS = 10_000
# Each block searches its whole file. No real reply comes near this many characters, summed over its blocks.
_MOST_SEARCHED = 1_000_000_000
_MOST_NOTES = 10

_FORMAT = """\
Change a file with blocks like this one, as many as you need:

FILE NAME
<<<<<<< SEARCH
lines copied exactly from the file
=======
the lines that take their place
>>>>>>> REPLACE

Blocks are applied in order, and the SEARCH lines of each must occur exactly once in the file.
To make a new file, write it out in full, in its own fenced block with its file name on the opening line, as above."""


@dataclass(frozen=True)
class _Block:
    label: str
    """The lines just above it, which should name its file."""
    body: str | None
    """None if it was never closed."""


class Patch(Editor):
    name = "patch"
    handles_binary = False

    async def edit(self, task: StepTask, conversation: Conversation) -> Edited:
        task = task.as_text()
        said = read_reply(await conversation.ask(_request(task)), "files", "".join(task.shown.values()))
        # Thousands of blocks for a large file take a while, and the calls must go on meanwhile.
        return await asyncio.to_thread(_edited, said, task)

    def estimate(self, task: StepTask) -> Usage:
        task = task.as_text()
        # An edit that touches every line writes each twice, and one that touches few writes little.
        return Usage(1, _request(task).estimated_tokens, estimate_tokens(*task.files.values()), open_ended=True)


def _edited(said: Said, task: TextTask) -> Edited:
    try:
        blocks, rest = _cut_blocks(said.text, task)
        sent = _whole_files(rest, task, alone=not blocks)
        whole = {name: text for name, text in sent.items() if not is_patch(name, text, task)}
        files = {**task.shown, **whole}
        failures = list(_apply(blocks, files, task))
    except ValueError as error:
        return Edited(task.shown, "oversized", [f"The reply {error}."], in_place=True)
    if len(whole) < len(sent) or has_block_markers(rest, task):
        failures.insert(0, "The reply holds a patch in another form, which was left out.")
    elif not blocks and not whole and said.outcome != "truncated":
        failures = ["The reply holds no block and no file."]
    outcome: Outcome = "failed" if said.outcome == "ok" and failures else said.outcome
    if len(failures) > _MOST_NOTES:
        failures[_MOST_NOTES:] = [f"{counted(len(failures) - _MOST_NOTES, 'more block')} failed."]
    is_wordy = not failures and has_chatter(rest.replace(_BLOCK_WAS_HERE, "\n"), whole.values(), files)
    chatter: list[Surplus] = ["chatter"] if is_wordy else []
    return Edited(files, outcome, failures, in_place=True, surplus=(*said.surplus, *chatter))


def _request(task: TextTask) -> Request:
    return Request.of(
        "These are the files in your workspace.\n\n",
        *fenced(task.shown),
        f"Task: {task.instruction}\n\nThe result must be in these files: {describe_outputs(task)}\n",
        _FORMAT,
        copy=fenced(task.files),
    )


def _cut_blocks(reply: str, task: TextTask) -> tuple[list[_Block], str]:
    """The blocks, and the reply with a mark in place of each."""
    opening, closing = (_DASH_OPENER, _DASH_CLOSER) if _has_dash_markers(reply, task) else (_OPENER, _CLOSER)
    before, *pieces = opening.split(reply)
    if len(pieces) > 2 * _MOST_BLOCKS:
        raise ValueError(f"has more than {_MOST_BLOCKS:,} blocks, which is the limit")
    blocks, around = [], [before]
    for beside_opener, piece in zip(pieces[::2], pieces[1::2], strict=True):
        above = [line for line in around[-1].splitlines() if line.strip("` ")][-_LABEL_LINES:]
        closer = closing.search(piece)
        blocks.append(_Block("\n".join([*above, beside_opener]), piece[: closer.start()] if closer else None))
        around.append(piece[closer.end() :] if closer else "")
    return blocks, _BLOCK_WAS_HERE.join(around)


def _has_dash_markers(reply: str, task: TextTask) -> bool:
    if _OPENER.search(reply) or not (_DASH_OPENER.search(reply) and _DASH_CLOSER.search(reply)):
        return False
    return not any(map(_DASH_OPENER.search, (*task.shown.values(), *task.seed.values())))


def _whole_files(rest: str, task: TextTask, alone: bool) -> dict[str, str]:
    """`alone` if the reply has no blocks. Beside blocks, a fence without a file's name is only an illustration."""
    if "```" not in rest or (alone and re.search(r"^```(diff|patch)(?!\S)", rest, re.MULTILINE)):
        return {}
    others = task.shown.keys() - task.files.keys()
    if alone:
        return read_files(rest, task.outputs, task.files, others)
    # With no outputs to fill, the reader guesses no names. It still has to know them, and that Markdown has fences.
    known = {name: "```" if name.endswith(".md") else "" for name in task.outputs} | dict(task.files)
    return {name: text for name, text in read_files(rest, (), known, others).items() if _BLOCK_WAS_HERE not in text}


def _apply(blocks: list[_Block], files: dict[str, str], task: TextTask) -> Iterator[str]:
    """Change `files`, and give a sentence on each block that had to be left out. Raises ValueError past a limit."""
    name, searched = next(iter(task.files)) if len(task.files) == 1 else None, 0
    for number, block in enumerate(blocks, 1):
        name = _file_named(block.label, files, task.outputs) or name
        if name is None:
            yield f"Block {number} names no file."
            continue
        searched += len(files.get(name, "")) + len(files) * len(block.label)
        if searched > _MOST_SEARCHED:
            raise ValueError(f"has too many blocks for files of this size: {number:,} reach the limit")
        limits.check_size(len(files) - len(task.shown), 0)
        try:
            files[name] = _patched(files.get(name, ""), block.body)
        except ValueError as error:
            yield f"Block {number} for {name} {error}."


def _file_named(label: str, names: Collection[str], outputs: Collection[str]) -> str | None:
    known = [*names, *(output for output in outputs if not is_pattern(output))]
    for line in reversed(label.splitlines()):
        bare = line.strip(" `*#:<>'\"").removeprefix("./")
        if bare in known or ("." in bare and " " not in bare and any(matches(bare, each) for each in outputs)):
            return bare
        lowered = line.lower()
        present = (name for name in known if name.lower() in lowered)
        if found := [name for name in present if re.search(rf"(?<![\w.-]){re.escape(name)}(?!\.?\w)", line, re.I)]:
            return max(found, key=len)
    return None


def _patched(text: str, body: str | None) -> str:
    if body is None:
        raise ValueError("has no REPLACE line")
    dividers = [divider.span() for divider in _DIVIDER.finditer(body)]
    if not dividers:
        raise ValueError("has no ======= line")
    # A heading's underline looks like the divider, so the longest search that the file holds is the one meant.
    # A file that holds a search also holds every shorter one, which is what lets them be bisected.
    too_long = bisect_left(dividers, True, 1, key=lambda span: body[: span[0]].removesuffix("\n") not in text)
    start, end = dividers[too_long - 1]
    old, new = body[:start], body[end:]
    if old.strip():
        return replace_lines(text, old, new)
    if text.strip():
        raise ValueError("has no SEARCH lines")
    return new
