"""A single plain text: how it is sent, and how it is read whether or not the model keeps the fence."""

import json
from functools import partial
from pathlib import Path

import pytest

import roundtrip
from roundtrip.editors.base import StepTask
from roundtrip.editors.rewrite import Rewrite
from tests.released.scenarios import play
from tests.roundtrip.relay.test_upgrades import FIRST, restored
from tests.support.editing import edited_by, steps

ENGLISH = "The museum opens at nine, and the garden behind it an hour later."
GERMAN = "Das Museum öffnet um neun und der Garten dahinter eine Stunde später."
GUIDE = "Run it:\n\n```sh\nmake\n```\n\nIt prints:\n\n```\ndone\n```\n\nThat is all."


def translated(reply, given=ENGLISH, languages=("English", "German"), bare=False):
    files = {"text.txt": given}
    task = StepTask("Edit.", files, files, ("text.txt",), plain=True, bare=bare, seed=files, languages=languages)
    return edited_by(Rewrite(), task, reply)


@pytest.fixture
def run(cli, server):
    """One round trip through German, by a model that puts each right answer in the place of "@"."""

    def with_reply(form, *flags, expect=0):
        server.models["m"] = lambda asked: form.replace("@", GERMAN if "to German" in asked.prompt else ENGLISH)
        Path("lines.txt").write_text(ENGLISH)
        target = ("lines.txt", "--as", "sentences", "--pivot", "German", "-n", 1)
        return cli("run", *target, "-m", "server/m", "--api-base", server.url, "--out", "run", *flags, expect=expect)

    return with_reply


@pytest.mark.parametrize(
    ("form", "surplus"),
    [
        ("Kwa furaha!\n\n```text\n@\n```\n\nNatumaini inasaidia.", "chatter"),
        ("Hier ist die Übersetzung:\n\n@", "chatter"),
        ("@\n(Note: 'Garten' is a literal rendering.)", "chatter"),
        ("@<end_of_turn>\n<end_of_turn>", "special tokens"),
        ("<|channel|>analysis<|message|>Easy.<|end|><|start|>assistant<|channel|>final<|message|>@", "reasoning"),
        ("<think>I answer after the `</think>` tag. Easy.</think>\n@", "reasoning"),
    ],
)
def test_what_surrounds_a_perfect_translation_is_counted_and_costs_nothing(run, cli, server, form, surplus):
    assert "held more than the answer: 2 for server/m" in run(form).out
    assert server.asked[1].files == {"text": f"{GERMAN}\n"}
    results = roundtrip.load("run")
    assert (results.steps["score"].iloc[-1], list(results.steps["surplus"])) == (1, [surplus] * 2)
    assert cli("compare", "run", "--format", "json").json["counts"][0]["surplus"] == 2
    assert f"held more than the answer: {surplus}" in cli("show", "run", "--step", 2).out


def test_alternatives_are_labelled_and_counted(run):
    assert "held more than the answer: 1" in run("Two options:\n\n1. @\n2. @").out
    assert steps()[0].surplus == ["alternatives"]


def test_a_reply_that_is_only_the_answer_is_not_counted(run):
    assert "held more" not in run("```text\n@\n```").out


@pytest.mark.parametrize("form", ["{}", "```text\n{}\n```"])
def test_a_refusal_is_labelled_and_not_sent_on(run, server, form):
    run(form.format("I'm sorry, but I can't help with that request."))
    assert ([step.outcome for step in steps()], server.count()) == (["refused", "skipped"], 1)


def test_bare_text_is_a_setting_that_may_not_change_within_a_run(run, server):
    run("@", "--bare-text")
    assert server.asked[0].prompt.endswith(f"Reply with the translation and nothing else.\n\n{ENGLISH}")
    assert "bare_text was true and is now unset" in run("@", expect=2).err


def test_a_run_of_the_first_release_stays_bare_and_takes_the_setting(cli, server, monkeypatch):
    monkeypatch.setattr(roundtrip, "run", partial(roundtrip.run, bare_text=True))
    assert play(restored("sentences"), server, more=True) == json.loads(FIRST.read_text())["sentences"]


@pytest.mark.parametrize(
    ("form", "surplus"),
    [
        *((form, ()) for form in ("@", "```text\n@\n```", "```\n@\n```", "```german\n@```", "```text\n@")),
        *((form, ()) for form in ("```@```", "```@\n```", "@\n```", "````text\n@\n```")),
        (f"```text\n{ENGLISH}\n```\n→\n```text\n@\n```", ("chatter",)),
        (f"```text\n@\n```\nAus:\n```text\n{ENGLISH}\n```", ("chatter",)),
        ("Tässä: ```\n@\n```", ("chatter",)),
        ("Tässä: ```text\n@\n```", ("chatter",)),
        ("Voici la traduction :\n@", ("chatter",)),
        ("以下是翻译：\n\n@\n\n（注：这是直译。）", ("chatter",)),
        ("**Перевод:**\n@\nПримечание: дословно.", ("chatter",)),
    ],
)
def test_the_text_is_found_with_or_without_its_fence(form, surplus):
    result = translated(form.replace("@", GERMAN))
    assert (result.files, result.outcome, result.surplus) == ({"text.txt": GERMAN}, "ok", surplus)


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("He said, 'Come here.'", "Он сказал:\n\n— Иди сюда."),
        ("Dear Ana,\n\nWe are well.", "Querida Ana:\n\nEstamos bien."),
        ("The translation reads, 'Come.'", "Die Übersetzung lautet:\n„Komm.“"),
        ("His rendering ran thus,\nCome here.", "Seine Übersetzung lautete:\nKomm her."),
        ("It is late. (Tip: run.)", "Es ist spät.\n(Tipp: Lauf.)"),
        ("It is late.\nMind the gap.", "Es ist spät.\nHinweis: Lücke beachten."),
        ("Bring a long rope and a bright lamp.", "Bring mit:\n1. ein langes Seil\n2. eine helle Lampe"),
        ("I wonder where she is.", "Wo sie wohl ist?"),
        ("One.\n\n~~~\n\nTwo.\n\n~~~\n\nThree.", "Eins.\n\n~~~\n\nZwei.\n\n~~~\n\nDrei."),
        (GUIDE, GUIDE.replace("That is all", "Das ist alles")),
    ],
)
def test_a_right_translation_without_a_fence_is_kept_whole(given, answer, bare):
    result = translated(answer, given, bare=bare)
    assert (result.files, result.outcome, result.surplus) == ({"text.txt": answer}, "ok", ())


@pytest.mark.parametrize(
    "form", ["````text\n@\n````", "```text\n@\n```\nFertig.", "````\n@\n```", "```markdown\n@\n```"]
)
def test_a_text_keeps_its_own_fences(form):
    answer = GUIDE.replace("That is all", "Das ist alles")
    assert translated(form.replace("@", answer), GUIDE).files == {"text.txt": answer}


def test_inside_the_fence_nothing_is_taken_for_chatter():
    answer = "Here is the text:\n\nIt is late.\n\nNote: run."
    assert translated(f"```text\n{answer}\n```", "It is late, run.", languages=()).files == {"text.txt": answer}


def test_an_edit_may_add_what_would_be_chatter_in_a_translation():
    answer = "Zur Übersetzung:\nIt is late.\n(Aside: run.)"
    assert translated(answer, "It is late, run.", languages=()).files == {"text.txt": answer}


def test_a_question_in_place_of_a_long_text_is_labelled():
    result = translated("Which variety of German would you like?", " ".join([ENGLISH] * 5))
    assert (result.outcome, result.files) == ("failed", {})
