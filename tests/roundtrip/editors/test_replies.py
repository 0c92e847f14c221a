"""Replies, as models really write them."""

import unicodedata
from pathlib import Path
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundtrip.calls.chatter import is_refusal
from roundtrip.calls.reasoning import without_reasoning
from roundtrip.calls.replies import read_reply
from roundtrip.editors.base import StepTask
from roundtrip.editors.fences import fenced, read_files
from roundtrip.editors.patch import Patch
from roundtrip.editors.rewrite import Rewrite
from roundtrip.library.settings import SeedSettings
from roundtrip.library.targets import load_seeds
from roundtrip.models.messages import Reply
from tests.support.editing import edited_by, steps
from tests.support.pairs import fixtures, pairs_of
from tests.support.talk import write_seeds

SEEDS = Path(__file__).parents[3] / "seeds"
CSV = "a,b\n1,2\n"
MARKDOWN = "# Use\n\n```sh\nrun\n```\n\nThen:\n\n```\nstop\n```\n\nDone.\n"


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here it is:\n\n```data.csv\n{CSV}```\n\nLet me know if you need more.",
        f"```csv\n{CSV}```",
        f"```\n{CSV}```",
        f"```csv data.csv\n{CSV}```",
        f"```csv:data.csv\n{CSV}```",
        f'```csv title="data.csv"\n{CSV}```',
        f"```<data.csv>\n{CSV}```",
        f"```./Data.CSV\n{CSV}```",
        f"```../../etc/data.csv\n{CSV}```",
        f"```other.csv\n{CSV}```",
        f"```csv\ndata.csv\n{CSV}```",
        f"**data.csv**\n```csv\n{CSV}```\nRun it with:\n```sh\ncsvlook --no-inference --max-rows 20\n```",
        f"Here: ```data.csv\n{CSV}```",
        f"~~~data.csv\n{CSV}~~~",
        f"```data.csv\n{CSV}",
        f"```data.csv\n{CSV.rstrip()}```",
        f"{CSV}```",
        CSV,
        f"```data.csv\nx,y\n1,3\n```\nSorry, I meant:\n```data.csv\n{CSV}```",
        f"```data.csv\n{CSV}```\nThe line that changed:\n```data.csv\n2\n```",
        f"1. **data.csv**\n   ```csv\n{indent(CSV, '   ')}   ```\n2. Done.",
        f"The input:\n```json\n[{{'a': 1, 'b': 2}}]\n```\nAs a table:\n```csv\n{CSV}```",
        f"Before:\n```csv\nfirst,b\n1,2\n```\nAfter:\n```csv\n{CSV}```",
        f"```\n{CSV}```\nThe value that changed:\n```csv\n2\n```",
        f"I left menu.txt alone, and here is data.csv:\n```csv\n{CSV}```",
        f"Here is the table, for which menu.txt was not needed:\n```csv\n{CSV}```",
        f"```menu.txt\nSoup, and a long list of other things\n```\n```csv\n{CSV}```",
    ],
)
def test_the_one_expected_file_is_found(reply):
    files = read_files(reply, ["data.csv"], {"data.json": "[]"}, ["menu.txt"])
    assert {name: text.strip() for name, text in files.items()} == {"data.csv": CSV.strip()}


@pytest.mark.parametrize(
    "reply",
    [
        f"````doc.md\n{MARKDOWN}````",
        f"```doc.md\n{MARKDOWN}```\nThat is all.",
        f"```markdown\n{MARKDOWN}```",
        f"````doc.md\n{MARKDOWN}",
        f"````doc.md\n{MARKDOWN}```",
        f"````doc.md\n{MARKDOWN}```\n\nI changed only the title.",
        MARKDOWN,
    ],
)
def test_fences_inside_a_file_stay_in_it(reply):
    assert read_files(reply, ["doc.md"], {"doc.md": MARKDOWN}) == {"doc.md": MARKDOWN}


@pytest.mark.parametrize(
    "reply",
    [
        f"```a.csv\n{CSV}```\n```b.json\n[1]\n```",
        f"```a.csv\n{CSV}```b.json\n[1]\n",
        f"```csv\n{CSV}```\nand\n```json\n[1]\n```",
        f"### a.csv\n```\n{CSV}```\n\nFile: `b.json`\n```\n[1]\n```",
        f"```a.csv\n{CSV}```\n```\n[1]\n```",
    ],
)
def test_several_files_are_told_apart(reply):
    assert read_files(reply, ["a.csv", "b.json"], {}) == {"a.csv": CSV, "b.json": "[1]\n"}


@pytest.mark.parametrize("second", [f"```a.csv\n{CSV}```", f"````a.csv\n{CSV}```\nDone.", f"````a.csv\n{CSV}````"])
def test_a_long_fence_that_is_closed_by_three_ends_before_the_next_file(second):
    files = {"doc.md": MARKDOWN, "a.csv": CSV}
    assert read_files(f"````doc.md\n{MARKDOWN}```\nAnd:\n{second}", list(files), files) == files


def test_a_reply_that_is_cut_off_inside_a_files_own_block_keeps_that_part():
    cut = MARKDOWN[: MARKDOWN.index("stop") + 5]
    assert read_files(f"````doc.md\n{cut}", ["doc.md"], {"doc.md": MARKDOWN}) == {"doc.md": cut}


STOCK = {"stock.csv": "item,count\noar,4\nflag,2\nbuoy,7\n"}
NOTES = {"notes.md": "".join(f"The gate of field {number} needs a new hinge before winter.\n" for number in range(20))}


@pytest.mark.parametrize(
    ("files", "reply"),
    [
        (STOCK, "Which of the columns holds the counts?"),
        (STOCK, "I need to know one thing first:\n\n1. Is a half allowed\n2. Should I round"),
        (STOCK, "请问哪一列是数量？"),
        (STOCK, "I have made the change."),
        (NOTES, "Should the gates be sorted by field or by urgency?"),
        (NOTES, "I have made the change."),
    ],
)
def test_words_without_a_file_are_labelled(files, reply):
    result = edited_by(Rewrite(), StepTask("Edit.", files, files, tuple(files), seed=files), reply)
    assert (result.outcome, result.files) == ("failed", {})


@pytest.mark.parametrize(
    ("files", "seed", "name", "reply"),
    [
        (STOCK, STOCK, "stock.txt", "There are four oars, two flags and seven buoys."),
        (STOCK, STOCK, "stock.quiz", "Is the count of oar 4, of flag 2 and of buoy 7?"),
        (STOCK, STOCK, "stock.csv", "Artikel,Anzahl\nRuder,vier\nFlagge,zwei\nBoje,sieben"),
        ({"a.morse": ".. ... / .. - / .-.. .- - . " * 9}, {"a.txt": "Is it late?"}, "a.txt", "Is it late?"),
    ],
)
def test_a_file_without_a_fence_may_read_like_words(files, seed, name, reply):
    result = edited_by(Rewrite(), StepTask("Edit.", files, files, (name,), seed=seed), reply)
    assert (result.outcome, result.files) == ("ok", {name: reply})


def test_a_question_is_a_failed_forward_step(cli, server):
    server.models["asks"] = lambda asked: "Which of the cues should be delayed?"
    cli("run", write_seeds(), "-m", "server/asks", "-n", 1, "--api-base", server.url, "--out", "run")
    assert [step.outcome for step in steps()] == ["failed", "skipped"]
    assert cli("compare", "run", "--format", "json").json["curve"][0]["compliance"] == 0


def right_answers():
    """Every bundled seed as an inverse step would return it, and every forward output of the stock edits."""
    for seed in load_seeds([SEEDS], SeedSettings(), ()):
        yield seed.files, seed.files
    for pair in (pair for name in fixtures() for pair in pairs_of(name).values() if pair.forward):
        yield pair.document, pair.forward


def test_no_rule_harms_a_right_answer():
    for seed, answer in right_answers():
        if any(isinstance(content, bytes) for content in (*seed.values(), *answer.values())):
            continue  # these editors take no binary files
        task = StepTask("Edit.", seed, seed, tuple(answer), seed=seed)
        replies = [(editor, "".join(fenced(answer))) for editor in (Rewrite(), Patch())]
        replies += [(Rewrite(), text) for text in answer.values() if len(answer) == 1 and "```" not in text]
        for editor, reply in replies:
            result = edited_by(editor, task, reply)
            assert (result.outcome, tuple(result.surplus)) == ("ok", ()), reply
            assert all(result.files[name].strip() == text.strip() for name, text in answer.items()), reply


def test_unnamed_blocks_that_could_be_either_file_are_not_guessed():
    assert read_files("```csv\n1\n```\n```csv\n2\n```", ["a.csv", "b.csv"], {}) == {}


def test_names_under_a_pattern():
    reply = "```New York.csv\n1\n```\n```csv north.csv\n2\n```\n```/tmp/../south.csv\n3\n```"
    assert list(read_files(reply, ["*.csv"], {})) == ["New York.csv", "north.csv", "south.csv"]


def test_a_first_line_that_looks_like_a_name_stays_in_the_file():
    assert read_files("```hosts\nexample.org\n```", ["hosts"], {}) == {"hosts": "example.org\n"}
    assert read_files("```\nexample.org\n```", ["hosts"], {}) == {"hosts": "example.org\n"}
    assert read_files("```python\n# a.py\nx = 1\n```", ["a.py"], {}) == {"a.py": "# a.py\nx = 1\n"}


@given(
    st.dictionaries(
        st.sampled_from(["a.md", "b c.txt", "Makefile", "sub/d.py"]),
        st.lists(st.sampled_from(["```", "````", "~~~", "a.md", "py", "\n", "x", " "])).map(
            lambda parts: "".join(parts) + "\n"
        ),
        min_size=1,
    )
)
def test_whatever_is_written_is_read_back(files):
    assert read_files("".join(fenced(files)), list(files), files) == files


@pytest.mark.parametrize("reply", ["<think>```a.csv\nno\n```</think>\nyes", "hmm, so...</think>\n\nyes"])
def test_reasoning_is_dropped(reply):
    assert without_reasoning(reply) == "yes"
    assert without_reasoning(reply, given=reply) == reply


@pytest.mark.parametrize("reply", ["```a.xml\n<reasoning>so</reasoning>\n```", "<row><thought>so</thought></row>"])
def test_an_element_that_the_edit_made_is_not_taken_for_reasoning(reply):
    assert without_reasoning(reply, given="reasoning,thought\nso,so\n") == reply
    assert without_reasoning(f"hmm</think>{reply}") == reply


@pytest.mark.parametrize(
    "reply",
    [
        "Der Zug ist spät.",
        "Here is the translation:\n\nDer Zug ist spät.",
        "Sure, here's the text in German: Der Zug ist spät.",
        "**German translation:** Der Zug ist spät.",
        '"Der Zug ist spät."',
        "```\nDer Zug ist spät.\n```",
        "<think>Zug means train.</think>Der Zug ist spät.\n\nNote: 'verspätet' is more formal.",
    ],
)
def test_chatter_around_a_bare_text_is_dropped(reply):
    assert read_reply(Reply(reply), "translation", "The train is late.").text == "Der Zug ist spät."


@pytest.mark.parametrize(
    ("given", "reply"),
    [
        ("Natürlich gibt es Regeln: keine Hunde.", "Of course there are rules: no dogs."),
        ("She sat. “Would you like tea?” He would.", "She sat.\n\n“Would you like tea?”\n\nHe would."),
        ("„Halt!“", '"Stop!"'),
        ("Der Zug.\n\nHinweis: spät.", "The train.\n\nNote: late."),
    ],
)
def test_a_texts_own_words_are_not_taken_for_chatter(given, reply):
    assert read_reply(Reply(reply), "translation", given).text == reply


def test_refusals():
    assert is_refusal("I'm sorry, but I can't help with that request.")
    assert not is_refusal("1\n00:00:01,000 --> 00:00:02,000\nI can't help it.")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [("The ferry leaves at noon on weekdays.", "refused"), ("Sorry, but I cannot help you with the ferry.", "ok")],
)
def test_a_refusal_of_a_plain_text_is_not_sent_on_unless_the_text_says_as_much(cli, server, text, outcome):
    server.models["declines"] = lambda asked: "I'm sorry, but I can't help with that."
    Path("lines.txt").write_text(text)
    cli(
        "run",
        "lines.txt",
        "--as",
        "sentences",
        "-m",
        "server/declines",
        "-n",
        1,
        "--api-base",
        server.url,
        "--out",
        "run",
    )
    assert steps()[0].outcome == outcome
    assert server.count() == (2 if outcome == "ok" else 1)


def test_a_block_that_could_be_either_of_two_files_is_not_called_an_empty_reply():
    task = StepTask("Split.", STOCK, STOCK, ("coded.csv", "lookup.csv"), seed=STOCK)
    result = edited_by(Rewrite(), task, f"```\n{CSV}```")
    assert (result.outcome, result.files) == ("failed", {})
    assert "is named as one of the files" in result.notes[0]


@pytest.mark.parametrize("stem", ["März", "Ausgaben März"])
def test_a_name_with_separate_accents_may_come_back_composed(stem):
    outputs = [unicodedata.normalize("NFD", f"{stem}-{part}.csv") for part in "ab"]
    reply = f"```{stem}-b.csv\nb\n```\n```{stem}-a.csv\na\n```"
    assert read_files(reply, outputs, {}) == {outputs[0]: "a\n", outputs[1]: "b\n"}
