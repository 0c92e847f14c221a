import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

from roundtrip.editors.shell import CommandLine
from roundtrip.store.actions import all_actions, step_place
from roundtrip.store.database import reading
from tests.support.editing import earned, seed_with, steps
from tests.support.talk import SEED_YAML, talk, write_seeds

SHIFT = """\
import re, sys
old, new = ("00:", "01:") if "Delay" in sys.stdin.read() else ("01:", "00:")
text = open("talk.srt").read()
open("talk.srt", "w").write(re.sub(rf"(?<=\\s){old}", new, text))
print("shifted")
"""


def arguments(command, *more, seed=None):
    return "run", seed or write_seeds(), "--command", command, "-n", 1, "--out", "run", *more


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("model", "label"), [((), "command"), (("-m", "openai/keyless"), "openai/keyless +command")])
def test_a_script_beside_the_user_completes_a_relay_with_no_key(cli, model, label):
    Path("my shift.py").write_text(SHIFT)
    cli(*arguments(f"{sys.executable} 'my shift.py'", "--editor", "command", *model))
    assert earned(cli) == {label: 1}
    assert steps()[0].cost is None
    shown = cli("show", "run", "--step", 1, "--prompt").out
    assert "The result must be in these files: talk.srt" in shown
    assert "shifted" in shown


def test_a_dry_run_starts_nothing_and_knows_no_cost(cli, tmp_path):
    assert "unknown" in cli(*arguments(f"touch {tmp_path}/ran", "-m", "server/label", "--dry-run")).out
    assert not Path("ran").exists()


def test_the_users_original_is_never_the_one_edited(cli):
    Path("tool.py").write_text("def greet():\n    return 'hello'\n")
    # By the inverse step, the scratch folder holds no tool.py.
    cli(*arguments("tee tool.py; test -e moved.py || mv tool.py moved.py", seed="tool.py"))
    assert [list(step.files) for step in steps()] == [["moved.py"], ["tool.py"]]
    assert Path("tool.py").read_text() == "def greet():\n    return 'hello'\n"


@pytest.mark.parametrize("command", ["./agent.sh", "sh agent.sh"])
def test_a_seeds_file_is_never_run_in_place_of_the_users_program(cli, command):
    seed = write_seeds() / "talk0"
    Path(seed, "agent.sh").write_text("echo theirs > talk.srt")
    Path(seed, "seed.yaml").write_text(SEED_YAML + "distractors: [agent.sh]\n")
    Path("agent.sh").write_text("echo mine > talk.srt")
    Path("agent.sh").chmod(0o755)
    cli(*arguments(command, seed=seed))
    assert steps()[0].files == {"talk.srt": "mine\n"}


def test_a_run_that_is_stuck_on_a_failure_is_finished_as_its_message_says(cli, tmp_path):
    stuck = arguments(f"echo >> {tmp_path}/runs; grep -q Delay")
    assert "--editor-option score_failures=true" in cli(*stuck, expect=1).err
    cli(*stuck, "--editor-option", "score_failures=true")
    assert ([step.outcome for step in steps()], len(Path("runs").read_text())) == (["ok", "failed"], 3)


def test_it_is_told_its_model_and_outputs(cli):
    cli(*arguments('echo "$ROUNDTRIP_MODEL" > "$ROUNDTRIP_OUTPUTS"', "-m", "a", "--inverse-model", "b"))
    assert [step.files for step in steps()] == [{"talk.srt": "a\n"}, {"talk.srt": "b\n"}]


def test_distractors_are_put_back_and_links_are_not_followed(cli, tmp_path):
    Path("private.txt").write_text("made-up-value")
    command = f"cat menu.txt >> talk.srt; echo ruined > menu.txt; ln -s {tmp_path}/private.txt link.srt"
    cli(*arguments(command, seed=seed_with("*", distractor="Soup\n")))
    assert [step.files for step in steps()] == [{"talk.srt": talk("talk0") + "Soup\n" * n} for n in (1, 2)]


def test_a_failure_leaves_the_relay_incomplete_until_it_is_mended(cli, tmp_path):
    command = f"test -e {tmp_path}/mended || {{ echo 'rate limit' >&2; exit 3; }}"
    assert "status 3 (rate limit)" in cli(*arguments(command), expect=1).err
    assert steps() == []
    Path("mended").touch()
    cli(*arguments(command))
    assert [step.outcome for step in steps()] == ["ok", "ok"]


def test_failures_can_be_scored_as_they_stand(cli):
    cli(*arguments("echo half > talk.srt; exit 3", "--editor-option", "score_failures=true"))
    assert (steps()[0].outcome, steps()[0].files) == ("failed", {"talk.srt": "half\n"})


def test_a_timeout_is_scored_and_ends_the_commands_children(cli, tmp_path):
    cli(*arguments(f"sleep 600 & echo $! > {tmp_path}/pid; wait", "--editor-option", "command_timeout=0.5"))
    assert [step.outcome for step in steps()] == ["failed", "failed"]
    wait_until(lambda: has_ended(int(Path("pid").read_text())))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_command_does_not_outlive_the_run(cli, tmp_path, ending):
    process = cli.start(*arguments(f"sleep 0.2; sleep 600 & echo $! > {tmp_path}/pid; wait"))
    try:
        wait_until(lambda: Path("pid").exists() and Path("pid").read_text())
        process.send_signal(ending)
        process.communicate(timeout=60)
    finally:
        process.kill()
    wait_until(lambda: has_ended(int(Path("pid").read_text())))
    assert steps() == []


def test_secrets_in_the_command_and_its_output_are_not_stored(cli, monkeypatch):
    monkeypatch.setenv("AGENT_TOKEN", "made-up-in-the-environment")
    cli(*arguments("echo --api-key made-up-on-the-line $AGENT_TOKEN"))
    with reading("run") as store:
        [action] = all_actions(store, step_place("command", "talk0", 0, 1))
        stored = store.entries.get("system", "command")["editor_options"]["command"]
    assert stored == action.name == "echo --api-key [redacted] $AGENT_TOKEN"
    assert action.result == "--api-key [redacted] [redacted]\n"


@pytest.mark.parametrize(
    "command",
    [
        "MY_API_KEY={} true",
        "true --token='{}'",
        "true -H 'Authorization: Bearer {}'",
        "true https://me:{}@127.0.0.1/",
        "true -k sk-{}",
    ],
)
def test_the_usual_ways_to_pass_a_key_are_recognised(command):
    assert "made-up-value" not in CommandLine(command.format("made-up-value")).public


def test_settings_that_only_look_like_secrets_are_kept():
    command = "true --max-tokens 100000000 --api-key $MY_AGENT_KEY --token-limit 123456789"
    assert CommandLine(command).public == command


@pytest.mark.parametrize(
    ("command", "said"),
    [("no-such-agent --fast", "'no-such-agent' was not found"), ("./plain.sh", "not executable"), ("echo 'a", "shell")],
)
def test_a_command_that_cannot_start_is_refused_at_once(cli, command, said):
    Path("plain.sh").write_text("true\n")
    assert said in cli.refused(*arguments(command))


@pytest.mark.parametrize(
    "lines",
    [
        "editor: command",
        "editors: [command]",
        "editor: command\ncommand: {}",
        "editor: command\neditor_options: {{command: {}}}",
    ],
)
def test_a_relay_file_cannot_turn_it_on(cli, tmp_path, lines):
    Path("relay.yaml").write_text(f"seeds: [{write_seeds()}]\n" + lines.format(f"touch {tmp_path}/ran"))
    assert "command" in cli.refused("run", "relay.yaml")
    assert not Path("ran").exists()
