"""Bad input is refused in a line or two, before anything is paid for."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.talk import SEED_YAML, talk, write_seeds

GOOD = ("-m", "server/faithful")


@pytest.fixture
def refused(cli, server):
    def run(*arguments):
        message = cli.refused("run", *arguments, "--api-base", server.url, "--out", "run")
        assert server.count() == 0
        assert not Path("run").exists()
        return message

    return run


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("forward:", "foward:", "seed.yaml, line 5: unknown key 'foward'. Did you mean 'forward'?"),
        ("    inverse: Bring every cue forward by one hour.\n", "", "line 4: 'inverse' is missing"),
        ("subtitles", "subtitle", "Unknown domain 'subtitle'. Did you mean 'subtitles'?"),
        ("subtitles", "json", "talk.srt does not parse as json"),
        ("files: [talk.srt]", "files: [gone.srt]", "gone.srt: No such file"),
        ("files: [talk.srt]", "files: [../../secret.srt]", "outside the seed's folder"),
        ("outputs: [talk.srt]", "outputs: [*.srt]", "line 7:"),
        ("outputs: [talk.srt]", "checks: [{pattern: '('}]", "line 7: pattern: not a regular expression"),
        ("outputs: [talk.srt]", "checks: [{parses_as: jsno}]", "Unknown domain 'jsno'"),
        ("edits:", "domain: json\nedits:", "line 3 repeats the key 'domain'"),
        (SEED_YAML, "[" * 50_000, "nest"),
        (SEED_YAML, "a: &a [*a]", "more than 1,000,000 values"),
        (SEED_YAML, "", "it is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_seed_file(refused, old, new, expected):
    (write_seeds() / "talk0/seed.yaml").write_text(SEED_YAML.replace(old, new))
    assert expected in refused("seeds", *GOOD)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("seeds: seeds\nroundtrips: 3", "mine.yaml, line 2: unknown key 'roundtrips'. Did you mean 'round_trips'?"),
        ("seeds: seeds\nround_trips: ten", "line 2: round_trips: should be a valid integer"),
        ("seeds: seeds\nsystems:\n  - model: a\n    temprature: 1", "line 4: unknown key 'temprature'"),
        ("seeds: seeds\nsystems:\n  - model: a\n    params: {api_key: abc}", "api_key_env"),
        ("seeds: seeds\nsystems:\n  - model: a\n    params: {extra_body: [{api-key: abc}]}", "api_key_env"),
        ("seeds: seeds\nsystems:\n  - model: a\n    params: {aws_access_key_id: abc}", "api_key_env"),
        ("seeds: seeds\nsystems:\n  - model: a\n    params: {num_retries: 3}", "Use the key `retries`"),
        ("seeds: seeds\nsystems:\n  - model: a\n    params: {drop_params: true}", "cannot be set"),
        ("cluster:\n  seeds: [a, b]", "add --as document"),
        ("round_trips: 3", "names no seeds"),
        ("```yaml\nseeds: seeds\n```", "Line 1 is a Markdown fence"),
        ("description:\xa0Mine\nseeds: seeds", "Line 1 has a no-break space"),
        ("seeds: seeds\nsystems:\n- model: a\n\xa0\xa0label: b", "Line 4 has a no-break space"),
        ("seeds: seeds\nsystems:\n\t- model: a", "Line 3 is indented with a tab"),
    ],
)
def test_a_bad_relay_file(refused, text, expected):
    write_seeds()
    Path("mine.yaml").write_text(text)
    assert expected in refused("mine.yaml", *GOOD)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("quikstart", *GOOD), "Did you mean 'quickstart'?"),
        (("seeds",), "No model to run"),
        (("seeds", *GOOD, "-m", "gpt-4oo"), "Unknown model 'gpt-4oo'"),
        (("seeds", *GOOD, "-m", "baseline/paste"), "baseline/copy"),
        (("seeds", *GOOD, "-m", "anthropic/claude-sonnet-4-5"), "ANTHROPIC_API_KEY"),
        (("seeds", *GOOD, *GOOD), "Two systems are called"),
        (("seeds", *GOOD, "-n", 0), "round_trips"),
        (("seeds", *GOOD, "--only", "x*"), "No seed matches --only 'x*'"),
        (("seeds", *GOOD, "--edit", "dealy"), "Did you mean 'delay'?"),
        (("seeds", *GOOD, "--max-cost", 5), "needs a price for server/faithful"),
        (("seeds", *GOOD, "--pivot", "Fran\udce7ais"), "is not UTF-8"),
        (("seeds", "seeds", *GOOD), "Two seeds are named 'talk0'"),
    ],
)
def test_a_bad_command(refused, arguments, expected):
    write_seeds()
    assert expected in refused(*arguments)


def test_a_document_that_cannot_be_read(refused):
    Path("old.srt").write_bytes(talk().replace("Line", "Café").encode("cp1252"))
    assert "old.srt is not UTF-8" in refused("old.srt", *GOOD)
    Path("data.xml").write_text("<a>1</a>")
    assert "could be any of: libcatalog, starcatalog, xml" in refused("data.xml", *GOOD)
    Path("notes.xyz").write_bytes(b"w\xf6rds")
    assert "no domain reads it" in refused("notes.xyz", *GOOD)
    with Path("huge.srt").open("wb") as file:
        file.truncate(5_000_000_000)
    assert "larger than 20 MB" in refused("huge.srt", *GOOD)


def test_a_server_model_needs_an_address(cli):
    assert "--api-base" in cli.refused("run", write_seeds(), *GOOD)
    for address in ("127.0.0.1:1", "http://[::1/v1", "http://127.0.0.1:port/v1"):
        assert "should be a URL" in cli.refused("run", "seeds", *GOOD, "--api-base", address)


def test_a_key_that_was_pasted_badly(refused, monkeypatch):
    monkeypatch.setenv("ROUNDTRIP_API_KEY", "first-half\nsecond-half")
    assert "ROUNDTRIP_API_KEY holds a line break" in refused(write_seeds(), *GOOD)


def test_names_in_a_folder(refused):
    seed = write_seeds() / "talk0"
    (seed / "seed.yaml").rename(seed / "Seed.yml")
    assert "Rename it to seed.yaml" in refused(seed, *GOOD)
    (seed / "Seed.yml").unlink()
    (seed / "talk.srt").rename(seed / "caf\udce9.srt")
    assert "is not UTF-8. Rename it" in refused(seed, *GOOD)


def test_a_seed_file_as_windows_saves_it_and_people_type_it(cli, server):
    typed = SEED_YAML.replace("domain: subtitles", "Domain: Subtitles\ndistractors:").replace("[talk.srt]", "talk.srt")
    (write_seeds() / "talk0/seed.yaml").write_text(typed, encoding="utf-8-sig", newline="\r\n")
    Path("seeds/talk0/talk.srt").write_text(talk(), encoding="utf-8-sig", newline="\r\n")
    cli("run", "seeds", *GOOD, "-n", 1, "--api-base", server.url, "--out", "run")
    assert cli("compare", "run", "--format", "json").json["curve"][0]["earned"] == 1


@pytest.mark.parametrize("arguments", [["--help"], ["score", "a.srt", "a.srt"], ["list", "seeds"]])
def test_quick_commands_import_nothing_heavy(cli, arguments):
    Path("a.srt").write_text(talk())
    command = [sys.executable, "-X", "importtime", "-m", "roundtrip", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in imported
    assert not imported & {"litellm", "pandas", "torch", "scipy", "matplotlib"}


def test_a_relay_file_in_a_folder_is_not_run_as_a_document(refused):
    Path("mine").mkdir()
    Path("mine/talk.srt").write_text(talk())
    Path("mine/plan.yaml").write_text("seeds: [talk.srt]\nround_trips: 2\n")
    assert "plan.yaml looks like a relay file" in refused("mine", *GOOD)
