"""Feeds runaway replies to every reader, under caps on CPU time and memory that a linear reader is far below.

`python -m tests.support.fuzzing SEED COUNT SIZE` prints the slowest. If a cap ends it, the last reply is to blame.
"""

import random
import resource
import signal
import sys
import time
from pathlib import Path

from roundtrip.editors.base import StepTask
from roundtrip.editors.patch import Patch
from roundtrip.editors.rewrite import Rewrite
from tests.support.editing import edited_by

SECONDS = 20
MEMORY = 2**29
PIECES = [
    *"\n\n\n  \t`~<>=-*#:.,?(\"'[{a1é：",
    *("```", "````", "~~~", "```\n", "```a.md\n", "````a.md\n", "````sh\n", "```text\n", "a.md", "b.csv\n", "# a.md"),
    *("<<<<<<< SEARCH\n", "=======\n", ">>>>>>> REPLACE\n", "------- SEARCH\n", "--- a\n", "SEARCH", "line\n"),
    *("<think>", "</think>", "`</think>`", " </think> a", "<answer>", "</answer>", "<|im_end|>", "<|channel|>final"),
    *("analysis", "[THINK]", "</s>", "<｜", "Here is my thought process:", "Here is the text", "Übersetzung:\n"),
    *("Note: ", "(Note: a)\n", "1. a\n", "Sure", "I can't ", "Is it so?\n", "\ud800"),
]
KNOWN = [
    lambda size: "a" + "\n" * size + "a",
    lambda size: "<<<<<<< SEARCH\n" + "=======\n" * (size // 8) + ">>>>>>> REPLACE\n",
    lambda size: "`" * (size // 3) + "\n" + ("`" * (size // 3 - 1) + "a") * 2,
    lambda size: "````a.md\n" + "```\n````sh\n" * min(size // 11, 9000),
    lambda size: "".join(f"{n}.csv\n<<<<<<< SEARCH\n=======\na\n>>>>>>> REPLACE\n" for n in range(size // 50)),
]


def replies(seed, count, size):
    """A few pieces, then a few repeated as by a model that has fallen into a loop, and so on."""
    yield from (make(size) for make in KNOWN)
    draw = random.Random(seed)
    for _ in range(count):
        parts, loops = [], draw.randint(1, 2)
        for _ in range(loops):
            before, unit = ("".join(draw.choices(PIECES, k=draw.randint(least, 4))) for least in (0, 1))
            parts += [before, unit * (size // loops // len(unit))]
        yield "".join(parts + draw.choices(PIECES, k=draw.randint(0, 3)))


def readers():
    text, guide = {"a.txt": "A line.\n"}, {"a.md": "line\n```\n=======\n```\n"}
    for files, outputs in ((text, ("a.txt",)), (guide, ("a.md", "*.csv"))):
        task = StepTask("Edit.", files, files, outputs, seed=files)
        yield from ((editor, task) for editor in (Rewrite(), Patch()))
    for files, bare in ((text, False), (text, True), (guide, False)):
        yield Rewrite(), StepTask("", files, files, ("a.txt",), plain=True, bare=bare, languages=("English", "German"))


def main(seed, count, size):
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + MEMORY, mapped + MEMORY))
    slowest = 0, ""
    for reply in replies(seed, count, size):
        print(name := ascii(f"{reply[:70]} … {reply[-50:]}"), file=sys.stderr, flush=True)
        for editor, task in readers():
            signal.setitimer(signal.ITIMER_PROF, SECONDS)  # which ends the process
            began = time.process_time()
            edited_by(editor, task, reply)
            slowest = max(slowest, (time.process_time() - began, f"{editor.name}: {name}"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"Read {len(KNOWN) + count} replies in {peak} MB. The slowest took {slowest[0]:.2f} s, in {slowest[1]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
