import threading
from functools import partial

import pytest

import roundtrip
from similarity import InputError
from tests.support.editing import earned, seed_with, steps
from tests.support.talk import edited, talk, write_seeds


def run(editor, seed=None, **settings):
    return roundtrip.run(seed or write_seeds(), editors=[editor], round_trips=1, out="run", progress=False, **settings)


def shift(instruction, files):
    return {name: edited(text, "Delay" in instruction) for name, text in files.items()}


async def shift_later(instruction, files, outputs):
    return {outputs[0]: shift(instruction, files)["talk.srt"]}


class Agent:
    def __call__(self, instruction, files):
        return shift(instruction, files)


@pytest.mark.parametrize(("editor", "label"), [(shift, "shift"), (shift_later, "shift_later"), (Agent(), "Agent")])
def test_a_function_completes_a_relay(cli, editor, label):
    assert not run(editor).problems
    assert earned(cli) == {label: 1}


def test_relays_do_not_wait_for_each_others_functions(cli):
    together = threading.Barrier(10, timeout=60)

    def meets(instruction, files):
        together.wait()
        return files

    assert not run(meets, repeats=10).problems


@pytest.mark.parametrize(
    ("editor", "said"),
    [
        (lambda instruction, files: 1 / 0, "ZeroDivisionError"),
        (lambda instruction, files: next(iter(())), "StopIteration"),
        (lambda instruction, files: None, "must return a dict"),
    ],
)
def test_a_functions_bug_is_not_damage(cli, editor, said):
    assert said in run(editor).problems[0]
    assert steps() == []


def test_a_function_with_other_parameters_is_refused(cli):
    with pytest.raises(InputError, match=r"must take \(instruction, files\)"):
        run(lambda text: text)


def test_a_rewritten_function_cannot_continue_a_run(cli):
    run(lambda instruction, files: files)
    with pytest.raises(InputError, match="source"):
        run(lambda instruction, files: {})


@pytest.mark.parametrize(
    ("outputs", "more", "written", "kept"),
    [
        ("late.srt", "", {"late.srt", "notes.txt"}, {"late.srt"}),
        ("*.srt", "", {"one.srt", "two.srt"}, {"one.srt", "two.srt"}),
        ("*.srt", "", {"talk.srt", "two.srt"}, {"talk.srt", "two.srt"}),
        ("*.srt", "    keeps_input: true\n", {"index.srt"}, {"talk.srt", "index.srt"}),
        ("late.srt", "", {"misnamed.srt"}, {"misnamed.srt"}),
        ("late.srt", "", set(), {"talk.srt"}),
    ],
)
def test_a_source_left_beside_its_replacement_does_not_reach_the_next_step(cli, outputs, more, written, kept):
    given = []

    def untidy(instruction, files):
        given.append(set(files))
        return files | dict.fromkeys(written, talk("new"))

    run(untidy, seed_with(outputs, more))
    assert given[1] == kept


def keeping(instruction, files, keep, log=None, api_key=None):
    if log is not None:
        log.append(instruction)
    return {name: text[: int(keep * len(text))] for name, text in shift(instruction, files).items()}


def made_to_keep(keep):
    return lambda instruction, files: keeping(instruction, files, keep)


class Keeper:
    def __init__(self, keep):
        self.keep, self.calls = keep, 0

    def __call__(self, instruction, files):
        self.calls += 1
        return keeping(instruction, files, self.keep)


@pytest.mark.parametrize("make", [lambda keep: partial(keeping, keep=keep), made_to_keep, Keeper])
def test_the_same_code_with_other_values_is_another_editor(cli, make):
    editor = make(1)
    for same in (editor, editor, make(1)):
        assert not run(same).problems
    with pytest.raises(InputError, match="holds results for another system"):
        run(make(0.2))


def test_a_log_that_fills_and_a_renewed_key_leave_it_the_same_editor(cli):
    log = []
    for key in ("old", "new"):
        assert not run(partial(keeping, keep=1, log=log, api_key=key)).problems
    assert len(log) == 2
