from pathlib import Path

import pytest

from roundtrip.api.relays import relay_task
from tests.support.editing import earned, reads_and_writes
from tests.support.talk import faithful, write_seeds


def systems(lines="", models=(), editors=(), command=None, **flags):
    Path("relay.yaml").write_text(f"seeds: [{write_seeds()}]\n{lines}\n")
    plan = relay_task("relay.yaml", models, None, editors, command, flags).plan
    return {system.label: system for system in plan.systems}


def test_each_model_and_editor_is_a_system_of_its_own(cli, server):
    server.models["m"] = lambda asked: reads_and_writes(asked) if "tools" in asked.body else faithful(asked)
    lines = "editors: [rewrite, Patch, tools]\neditor_options: {python: no}\nsystems: [server/m, baseline/copy]"
    Path("relay.yaml").write_text(f"seeds: [{write_seeds()}]\n{lines}\n")
    cli("run", "relay.yaml", "-n", 1, "--api-base", server.url, "--out", "run")
    assert earned(cli) == {
        model + editor: score
        for model, score in (("server/m", 1), ("baseline/copy", 0))
        for editor in ("", " +patch", " +tools")
    }


def test_options_merge_key_by_key_with_flags_on_top(cli):
    lines = "editor: tools\neditor_options: {python: no, max_turns: 1}\n"
    lines += "systems: [{model: baseline/copy, editor_options: {python_timeout: 5}}]"
    [system] = systems(lines, editor_options={"max-turns": "7"}).values()
    assert system.editor.settings.items() >= {"python": False, "max_turns": 7, "python_timeout": 5}.items()


def test_a_files_options_do_not_stop_another_editor_from_being_chosen(cli):
    lines = "editor: tools\neditor_options: {max_turns: 5}"
    assert list(systems(lines, models="a", editors="patch")) == ["a +patch"]


def test_a_command_brought_to_a_relay_file_is_one_system_whatever_models_it_names(cli):
    assert list(systems("systems: [a, b]", command="true")) == ["command"]
    assert list(systems("systems: [a, b]", editors=["rewrite", "command"], command="true")) == ["a", "command", "b"]
    assert list(systems("systems: [a, {model: b, editor: command}]", command="true")) == ["a", "b +command"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-m baseline/copy --editor pach", "Did you mean 'patch'?"),
        ("--editor patch", "No model to run"),
        ("--editor command", "needs --command"),
        ("-m baseline/copy --editor patch --command true", "Add --editor command"),
        ("-m baseline/copy --editor tools --editor-option max_turn=3", "Did you mean 'max_turns'?"),
        ("-m baseline/copy --editor tools --editor-option max_turns=many", "max_turns: should be a valid integer"),
        ("-m baseline/copy --editor-option max_turns=3", "is for --editor tools"),
        ("-m hf/any --editor tools", "cannot call tools"),
    ],
)
def test_a_system_that_cannot_work_is_refused(cli, flags, said):
    assert said in cli.refused("run", write_seeds(), *flags.split())
