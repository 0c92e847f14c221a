"""What a step is likely to take, with its system prompt, its history and its reviews."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from roundtrip.calls.usage import Usage
from roundtrip.library.edits import Edit
from roundtrip.models.messages import estimate_tokens
from roundtrip.relay.loop import RelayInputs
from roundtrip.relay.review import review_task

# A review is taken to write the result again once in this many turns.
_TURNS_TO_A_CORRECTION = 4


def estimated_steps(inputs: RelayInputs, done: int, depth: int) -> Iterator[tuple[int, Edit, Usage]]:
    """The k, edit and usage of each step after the first `done`, if the document kept its size."""
    conditions, editor = inputs.system.conditions, inputs.editor
    system_prompt = estimate_tokens(conditions.system_prompt)
    history: deque[int] = deque(maxlen=conditions.history)
    for k, edit in inputs.edits(max(done - conditions.history, 0), depth):
        task = inputs.task(k, edit, inputs.seed.files)
        rounds = [editor.estimate(task)]
        if conditions.review:
            review = editor.estimate(review_task(editor, task, task.files, ()))
            written = review.output_tokens // _TURNS_TO_A_CORRECTION
            rounds += [replace(review, output_tokens=written, open_ended=True)] * conditions.review
        usage, own = Usage(), 0
        for each in rounds:
            usage += each + Usage(0, each.calls * (system_prompt + sum(history) + own))
            own += _length_of_turns(each)
        history.append(own)
        if k > done:
            yield k, edit, usage


def _length_of_turns(usage: Usage) -> int:
    return usage.input_tokens // usage.calls + usage.output_tokens
