"""Reasoning and special tokens that a server leaves in a reply."""

import pytest

from roundtrip.calls.replies import read_reply
from roundtrip.models.messages import Reply

ANSWERS = ["Der Zug ist spät.", "```a.csv\nx,y\n```", '{"verdict": "pass"}', '"Halt!", rief sie.']


@pytest.mark.parametrize("answer", ANSWERS)
@pytest.mark.parametrize(
    "form",
    [
        "<think>Hmm.</think>\n@",
        "<think> hmm </think> @",
        '<think>It ends in "spät"</think>@',
        "<think>I answer after `</think>`. So.</think>\n@",
        "<think>I answer after the </think> tag. So.</think>\n@",
        "I answer after '</think>'. So.\n</think>\n\n@",
        "<think>Hmm.</think>\n<answer>\n@\n</answer>",
        "<|channel|>analysis<|message|>Hmm.<|end|><|start|>assistant<|channel|>final<|message|>@<|return|>",
        "<|start|>assistant<|channel|>final <|constrain|>json<|message|>@",
        "analysisHmm, so.assistantfinal@",
        "<|channel>thought\nHmm.<channel|>@<turn|>",
        "<unused94>thought\nHmm.<unused95>@",
        "[THINK]Hmm.[/THINK]@</s>",
        "◁think▷Hmm.◁/think▷@",
        "<seed:think>Hmm.</seed:think>@<seed:eos>",
        "<|START_THINKING|>Hmm.<|END_THINKING|><|START_RESPONSE|>@<|END_RESPONSE|>",
        "<|begin_of_thought|>Hmm.<|end_of_thought|>\n<|begin_of_solution|>\n@\n<|end_of_solution|>",
        "<|inner_prefix|>Hmm.<|inner_suffix|>@",
        "Here are my reasoning steps:\nHmm.\n[BEGIN FINAL RESPONSE]\n@\n[END FINAL RESPONSE]<|end|>",
        "Here is my thought process:\nHmm.\nHere is my response:\n@",
    ],
)
def test_reasoning_is_removed_and_counted(form, answer):
    said = read_reply(Reply(form.replace("@", answer)))
    assert (said.text.strip(), said.outcome, said.surplus[0]) == (answer, "ok", "reasoning")


@pytest.mark.parametrize("answer", ANSWERS)
@pytest.mark.parametrize(
    "form",
    ["@<end_of_turn>\n<end_of_turn>", "<|im_start|>assistant\n@<|im_end|>\n", "@<｜end▁of▁sentence｜>", "@ <|eot_id|>"],
)
def test_special_tokens_are_removed_and_counted(form, answer):
    said = read_reply(Reply(form.replace("@", answer)))
    assert (said.text.strip(), said.surplus) == (answer, ("special tokens",))


@pytest.mark.parametrize(
    "reply", ["<think>It ends with `</think>`, and", "<|channel|>analysis<|message|>So", "[THINK]So"]
)
def test_reasoning_that_was_cut_off_is_no_answer(reply):
    said = read_reply(Reply(reply, "truncated"))
    assert (said.text, said.outcome) == ("", "truncated")


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("Each turn ends with <|im_end|>", "Jeder Zug endet mit <|im_end|>"),
        ("Hello.\nBye.", "<|im_start|>user\nHello.<|im_end|>\n<|im_start|>assistant\nBye.<|im_end|>"),
        ("It costs ~~5~~", "It costs <s>5</s>"),
        ("Write [/THINK] to end.", "Zum Schluss [/THINK] schreiben."),
        ("a,b", "```a.txt\n[THINK]a[/THINK]b\n```"),
        ("code,200", "<response><code>200</code></response>"),
        ("tool = 1", "analysisTool = 1"),
        ("Hier ist meine Antwort: nein.", "Here is my response: no."),
        ("So denke ich: erst wiegen.", "Here is my thought process: weigh it first."),
        ("", '{"verdict": "fail", "reason": "It has a stray </think>"}'),
    ],
)
@pytest.mark.parametrize("reasoning", ["", "<think>Hmm.</think>\n"])
def test_an_answers_own_markers_stay(given, answer, reasoning):
    assert read_reply(Reply(reasoning + answer), given=given).text == answer
