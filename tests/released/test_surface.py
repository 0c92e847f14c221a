"""A program written against a release keeps working."""

import json

import pytest

from tests.released.record import RELEASES, current_surface

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def both(release, name):
    return json.loads((release / f"{name}.json").read_text()), current_surface()[name]


@each_release
def test_every_flag_is_still_taken_and_no_new_one_is_required(release):
    released, now = both(release, "flags")
    for command, flags in released.items():
        for flag, old in flags.items():
            new = now[command][flag]
            assert new.get("switch") == old.get("switch"), (command, flag)
            assert new["many"] >= old["many"], (command, flag)
        required = {flag for flag, shape in now[command].items() if shape["required"]}
        assert required <= {flag for flag, shape in flags.items() if shape["required"]}, command


@each_release
def test_every_call_still_binds_as_it_did(release):
    released, now = both(release, "signatures")
    for name, old in released.items():
        new = now[name]
        positional = [each for each in old if "POSITIONAL" in each["kind"]]
        assert [each["name"] for each in new[: len(positional)]] == [each["name"] for each in positional], name
        by_name = {each["name"]: each for each in new}
        takes_any_keyword = any(each["kind"] == "VAR_KEYWORD" for each in new)
        for each in old:
            if each["name"] in by_name:
                assert by_name[each["name"]]["kind"] == each["kind"], (name, each)
                assert each["default"] in (None, by_name[each["name"]]["default"]), (name, each)
            else:  # it has become one of the shared settings
                assert each["kind"] == "KEYWORD_ONLY" and takes_any_keyword, (name, each)
        added = [each for each in new if each["name"] not in {known["name"] for known in old}]
        assert all(each["default"] or each["kind"].startswith("VAR") for each in added), name


@each_release
def test_every_key_of_a_relay_or_seed_file_is_still_known(release):
    released, now = both(release, "keys")
    for shape, keys in released.items():
        assert set(keys) <= set(now[shape]), shape
