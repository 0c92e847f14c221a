"""Messages name keywords to a Python caller and flags on the command line, and leave other people's text alone."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import roundtrip
import similarity
from roundtrip.api.relays import run
from roundtrip.files.validation import Flag, Settings
from roundtrip.tasks.keywords import KEYWORDS, names_arguments, with_keywords
from similarity import InputError
from similarity.arguments import FLAG
from tests.roundtrip.ltb.support import item, write
from tests.support.talk import talk, write_seeds

ROOT = Path(__file__).parents[3]
FUNCTIONS = [each for name in roundtrip.__all__ if inspect.isfunction(each := getattr(roundtrip, name))]
# Only commands reach these, or they are written into the page, or their flags are another program's.
NOT_FOR_THE_API = re.compile(
    r"roundtrip/(cli/|files/git|tasks/keywords|editors/(sandbox|stand_ins)|literary/report/|report/)"
    r"|similarity/(allowing|arguments|domains/)"
)


def messages():
    """The source's sentences that name a flag. Docstrings, help and quoted commands are left out."""
    for file in sorted([*ROOT.glob("roundtrip/**/*.py"), *ROOT.glob("similarity/**/*.py")]):
        if not NOT_FOR_THE_API.match(file.relative_to(ROOT).as_posix()):
            texts = (re.sub("`.*?`", "", text) for text in _texts(ast.parse(file.read_text(encoding="utf-8"))))
            yield from (text for text in texts if re.search(FLAG, text))


def _texts(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)) and not (
        isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Flag", "Option", "pasteable")
    ):
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)


def test_a_suggested_command_begins_with_roundtrip_and_has_its_arguments():
    """Those with arguments are made by `pasteable` or hold a placeholder, so a constant one must need none."""
    commands = "run|compare|report|show|score|audit|rescore|export|import|seed|ltb|literary|prompt"
    found = [
        command[0]
        for file in ROOT.glob("roundtrip/**/*.py")
        for text in _texts(ast.parse(file.read_text(encoding="utf-8")))
        for command in re.finditer(rf"`(roundtrip )?({commands})(?(1)| )[^`]*`", text)
    ]
    assert found
    assert [each for each in found if not re.fullmatch("`roundtrip .* --help`", each)] == []


def settings_classes(base=Settings):
    for each in base.__subclasses__():
        yield each
        yield from settings_classes(each)


def refusal(function, *arguments, **keywords):
    with pytest.raises(InputError) as raised:
        function(*arguments, **keywords)
    return str(raised.value)


def test_every_flag_in_a_message_has_a_keyword():
    found = list(messages())
    assert len(found) > 100
    assert [text for text in found if re.search(FLAG, with_keywords(run, text))] == []


def test_every_keyword_is_the_one_that_its_flag_sets():
    fields = [each for shape in settings_classes() for each in shape.model_fields.items()]
    declared = {flag.name: name for name, field in fields for flag in field.metadata if isinstance(flag, Flag)}
    parameters = {name for function in FUNCTIONS for name in inspect.signature(function).parameters}
    for flag, keyword in KEYWORDS.items():
        assert keyword == declared[flag] if flag in declared else keyword in {*parameters, "editor"}, flag


def test_every_function_of_the_api_rewords_its_messages():
    methods = [getattr(roundtrip.Results, name) for name in ("__init__", "against", "causes")]
    public = [*FUNCTIONS, *methods, similarity.compare, similarity.read]
    assert [each for each in public if each.__code__ is not names_arguments(print).__code__] == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("--max-cost needs a price.", "max_cost= needs a price."),
        ("Reached --max-cost $0.5: all is spent.", "Reached max_cost=0.5: all is spent."),
        ("Add --price a/b=IN,OUT (USD).", 'Add prices={"a/b": {"input": IN, "output": OUT}} (USD).'),
        ("Add --judge-edits and --judge.", "Add judge_edits=True and judge=."),
        ("No answer (--timeout).", "No answer (timeout=)."),
        ("Or add --as document.", 'Or add kind="document".'),
        ("Name one with -m, such as -m a/b.", 'Name one with models=, such as models="a/b".'),
        ("Go on: --editor-option python=false", 'Go on: editor_options={"python": False}'),
        ("Add --only '!a b' --only '!it'\"'\"'s'", 'Add only=["!a b", "!it\'s"]'),
        ("Run `roundtrip rescore a --metric chrf` with --out.", "Run `roundtrip rescore a --metric chrf` with out=."),
        ("It's the key 'use --out here'. See --out.", "It's the key 'use --out here'. See out=."),
        ("--out.txt and a--out are files.", "--out.txt and a--out are files."),
        ("a.py, line 3: ValueError: no --domain", "a.py, line 3: ValueError: no --domain"),
    ],
)
def test_how_flags_are_written(written, expected):
    @names_arguments
    def fails():
        raise InputError(written)

    assert refusal(fails) == expected


def test_one_fault_names_a_keyword_in_python_and_a_flag_in_a_command(cli):
    seeds = write_seeds()
    assert 'Add api_base="http://127.0.0.1:8000/v1"' in refusal(roundtrip.run, seeds, "server/m")
    assert "Add --api-base http://127.0.0.1:8000/v1" in cli.refused("run", seeds, "-m", "server/m")
    assert 'matches only="no such"' in refusal(roundtrip.ltb_stats, write([item(1)]), only="no such")
    assert "matches --only 'no such'" in cli.refused("ltb", "stats", write([item(1)]), "--only", "no such")
    assert "the folder that out= named" in refusal(roundtrip.load, "nowhere")


def test_similarity_names_only_what_it_has(cli):
    assert "load yours with load_plugin()." in refusal(similarity.compare, "a", "b", "nothing")
    files = {"a.json": "{}", "b.srt": talk()}
    assert refusal(similarity.compare, files, files).endswith("Choose with domain=.")
    Path("a").mkdir()
    Path("a/b.unknown").write_text("text")
    with pytest.warns(UserWarning, match=r"To choose a domain, add domain=NAME\.$"):
        similarity.compare(Path("a"), Path("a"))
    assert "add --extension .EXT=DOMAIN or --domain NAME." in cli("score", "a", "a").err


def test_problems_and_warnings_name_keywords(cli, server):
    Path("own/inner").mkdir(parents=True)
    Path("own/talk.srt").write_text(talk())
    prices = {"server/faithful": {"input": 1000, "output": 1000}}
    with pytest.warns(UserWarning, match=r"subfolders \(add recursive=True\)"):
        results = roundtrip.run("own", "server/faithful", api_base=server.url, prices=prices, max_cost=0.01)
    assert "Reached max_cost=0.01:" in results.problems[0]
    copied = roundtrip.run(write_seeds(), "baseline/copy", round_trips=1, out="copied")
    assert "Add seeds, or repeats=." in " ".join(copied.warnings)
    assert "Add seeds, or --repeats." in cli("compare", "copied", "--json").err


def test_what_a_command_printed_is_not_reworded(cli):
    command = "printf 'agent: %s-cost 3 is unknown' --max; exit 1"
    [problem] = roundtrip.run(write_seeds(), command=command, round_trips=1).problems
    assert "(agent: --max-cost 3 is unknown)" in problem
    assert 'editor_options={"score_failures": True}' in problem


def test_names_are_not_reworded(cli):
    assert "no --out here.srt" in refusal(roundtrip.run, "no --out here.srt", "baseline/copy")
    Path("own").mkdir()
    Path("own/my --domain notes.json").write_text("{")
    message = refusal(roundtrip.run, "own", "baseline/copy")
    assert "my --domain notes.json does not parse" in message
    assert message.endswith('another domain=. To leave it out, add only="!my --domain notes.json"')

    label = "agent --max-cost 3"
    Path("relay.yaml").write_text(
        f"seeds: [{write_seeds()}]\nsystems: [{{model: hf/x, label: {label}, editor: tools}}]"
    )
    assert refusal(roundtrip.run, "relay.yaml").startswith(f"{label}: an hf/ model cannot call tools")
