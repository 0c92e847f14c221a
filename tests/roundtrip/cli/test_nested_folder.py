"""A company's folder: nested, mixed, and with things in it that must not reach a provider."""

import shlex
import shutil
import sys
import warnings
from pathlib import Path

import pytest

import similarity
from roundtrip.library.seeds import load_seed
from roundtrip.relay.plan import make_plan
from similarity.notices import Notice
from tests.support.documents import example_of, seed_of

COPY = ("-m", "baseline/copy", "-n", 1)
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
FILES = {
    "stock.csv": "part,count\nbolt,40\nnut,12\n",
    "kiosk.conf": example_of("lines"),
    "logo.png": PICTURE,
    ".env": "KEY=secret\n",
    ".gitignore": "keys.json\nbuild/\n*.log\n",
    "build/out.js": "built()\n",
    "site/index.html": seed_of("html"),
    "site/keys.json": '{"key": "secret"}\n',
    "site/js/index.js": example_of("javascript"),
    "site/js/__init__.py": "",
    "study/.gitignore": "!kept.log\n",
    "study/cache.db": PICTURE,
    "study/gaps.ipynb": seed_of("notebook"),
    "study/kept.log": "06:00 opened\n06:10 closed\n",
}
TAKEN = {
    "kiosk.conf": "lines",
    "site/index.html": "html",
    "site/js/index.js": "javascript",
    "stock.csv": "spreadsheet",
    "study/gaps.ipynb": "notebook",
    "study/kept.log": "lines",
}


def put(files, folder="mine"):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(autouse=True)
def folders(cli):
    put(FILES)
    shutil.copytree("mine", "after")


def seeds(target, **settings):
    """The domain of each seed that a run would have."""
    with warnings.catch_warnings(action="ignore", category=Notice):
        return {name: seed.domain for name, seed in make_plan([target], settings, (), ["baseline/copy"]).seeds.items()}


def stored(cli, run):
    return {each["seed"] for each in cli("compare", run, "--by", "seed", "--json").json["by_seed"]}


def test_an_agent_runs_on_a_nested_folder_and_is_shown_no_secret(cli):
    agent = "import pathlib; open(%r, 'a').writelines(f.read_text() for f in pathlib.Path().rglob('*') if f.is_file())"
    command = shlex.join([sys.executable, "-c", agent % str(Path("seen.txt").resolve())])
    said = cli("run", "mine", "--recursive", "--command", command, "-n", 1, "--out", "run").err
    assert stored(cli, "run") == set(TAKEN)
    assert "secret" not in Path("seen.txt").read_text()
    assert "FREE_DELIVERY" in Path("seen.txt").read_text()
    for name in (".env", "build/", "site/keys.json", "logo.png", "study/cache.db", "site/js/__init__.py"):
        assert name in said
    assert "No domain claims kiosk.conf, study/kept.log" in said
    cli("report", "run", "--out", "page.html")
    assert "site/js/index.js" in Path("page.html").read_text(encoding="utf-8")


def test_without_the_flag_subfolders_are_named(cli):
    assert "(add --recursive): site/, study/" in cli("run", "mine", *COPY, "--out", "run").err
    assert stored(cli, "run") == {"kiosk.conf", "stock.csv"}


def test_only_an_exact_name_takes_a_hidden_or_ignored_file(cli):
    assert seeds("mine", recursive=True, only="*") == TAKEN
    assert seeds("mine", only=[".env", "site/keys.json"]) == {
        ".env": "lines",
        "site/keys.json": "json",
    }
    assert seeds("mine/.env") == {".env": "lines"}


def test_only_takes_the_names_of_folders(cli):
    assert list(seeds("mine", recursive=True, only=["site", "!js"])) == ["site/index.html"]


def test_the_repository_s_rules_reach_a_folder_inside_it(cli):
    put({".git/info/exclude": "index.js\n"})
    assert list(seeds("mine/site", recursive=True)) == ["index.html"]


@pytest.mark.parametrize("rule", ["data/", "data/*", "/data/**"])
def test_naming_an_ignored_folder_names_its_files_but_not_its_secrets(cli, rule):
    put({".git/HEAD": "", ".gitignore": f"{rule}\nkeys.json\n", "data/keys.json": "[1]", "data/a.csv": "a,b\n1,2\n"})
    assert list(seeds("mine/data")) == ["a.csv"]


def test_a_run_keeps_a_seed_that_git_has_come_to_ignore(cli):
    cli("run", "mine", *COPY, "--out", "run")
    put({".gitignore": "*.csv\n"})
    cli("run", "mine", "-m", "baseline/copy", "-n", 2, "--out", "run")


def test_a_run_inside_the_folder_is_no_document(cli):
    for _ in range(2):
        said = cli("run", "mine", "--recursive", *COPY, "--only", "stock.csv", "--out", "mine/run").err
    assert "runs or seeds: run/" in said


def test_a_link_cannot_lead_out_of_the_folder(cli):
    Path("mine/loop").symlink_to(Path("after").resolve())
    assert seeds("mine", recursive=True) == TAKEN


def test_new_seeds_are_named_by_their_paths(cli):
    cli("seed", "new", "mine", "--recursive", "--out", "mine/seeds")
    names = {"kiosk", "site--index", "site--js--index", "stock", "study--gaps", "study--kept"}
    assert {each.name for each in Path("mine/seeds").iterdir()} == names
    checked = cli("seed", "check", "mine", "--recursive", "--only", "*.js", "--only", "*js--*", "--sample", 1, "--json")
    assert [each["name"] for each in checked.json] == ["site/js/index.js", "seeds/site--js--index"]


def test_one_seed_of_a_whole_folder_keeps_the_paths_and_leaves_the_secrets(cli):
    cli("seed", "new", "mine", "--recursive", "--together", "--domain", "lines", "--out", "whole")
    assert set(load_seed(Path("whole/seed.yaml")).files) == set(TAKEN)


def test_an_extension_outranks_the_domain_of_the_folder(cli):
    mapped = seeds("mine", domain="lines", extensions={"*.CONF": "ini"})
    assert mapped == {"kiosk.conf": "ini", "stock.csv": "lines"}
    assert "as ini" in cli("score", "mine/kiosk.conf", "after/kiosk.conf", "--extension", "conf=ini").out
    assert "ini parser" in cli("audit", "mine/kiosk.conf", "--extension", "kiosk.conf=ini").out


def test_a_relay_file_and_rescore_take_extensions_too(cli):
    Path("relay.yaml").write_text("seeds: [mine]\nround_trips: 1\nextensions: {.conf: ini}\n")
    assert "No domain claims" not in cli("run", "relay.yaml", *COPY, "--out", "run").err
    assert "'nothing'" in cli.refused("rescore", "run", "--extension", ".conf=nothing")


def test_a_mistaken_extension_is_pointed_out(cli):
    assert ".cfg=ini" in cli.refused("score", "mine", "after", "--extension", ".conf")
    assert "Did you mean 'ini'" in cli.refused("score", "mine", "after", "--extension", ".conf=inii")
    assert "no file matches .cnf" in cli("score", "mine", "after", "--extension", ".cnf=ini").err


def test_a_destroyed_subfolder_costs_its_share_of_the_files(cli):
    assert cli("score", "mine", "after", "--json").json["score"] == 1
    for folder in ("site", "build"):
        shutil.rmtree(f"after/{folder}")
    scored = cli("score", "mine", "after", "--json").json
    assert scored["score"] == pytest.approx(1 - 5 / len(FILES))
    assert scored["files"].items() >= TAKEN.items()
    with pytest.warns(Notice, match="No domain claims"):
        assert similarity.compare(Path("mine"), Path("after")).score == scored["score"]
    assert cli("score", "mine", "after", "--only", "!site", "--only", "!build", "--json").json["score"] == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".env", "KEY=other\n"),
        ("build/out.js", "broken(\n"),
        ("logo.png", PICTURE + b"\0"),
        ("study/cache.db", b""),
        ("stock.csv", PICTURE),
        ("site/js/__init__.py", "print(1)\n"),
        ("site/new.txt", "A note that nobody asked for.\n"),
    ],
)
def test_any_change_in_a_folder_costs_and_is_named(cli, name, content):
    put({name: content}, "after")
    assert {each["file"] for each in cli("score", "mine", "after", "--json").json["differences"]} == {name}


def test_a_file_in_another_folder_is_moved(cli):
    Path("after/site/js/index.js").rename("after/index.js")
    [difference] = cli("score", "mine", "after", "--json").json["differences"]
    assert (difference["change"], difference["loss"]) == ("moved", pytest.approx(0.25 / len(FILES)))


def test_an_original_that_does_not_parse_is_compared_by_line(cli):
    put({"site/keys.json": "{ // a\n 'b': 1\n}\n"})
    put({"site/keys.json": "{ // a\n 'b': 2\n}\n", ".git/HEAD": "main"}, "after")
    ended = cli("score", "mine", "after", "--json")
    assert [(each["kind"], each["line"]) for each in ended.json["differences"]] == [("line", 2)]
    assert "site/keys.json cannot be parsed" in ended.err


def test_a_judge_of_two_folders_is_shown_no_secret(cli, server):
    put({"stock.csv": "part,count\nbolt,41\n"}, "after")
    server.models["judge"] = lambda _asked: "80"
    flags = "--metric", "rating", "--judge", "server/judge", "--judge-api-base", server.url
    said = cli("score", "mine", "after", *flags).err
    assert "bolt,41" in str(server.asked)
    assert "secret" not in str(server.asked)
    assert ".env" in said.partition("Metrics leave out")[2]


def test_two_binary_files_are_compared_by_their_bytes(cli):
    assert "Score 100.0 as bytes" in cli("score", "mine/logo.png", "after/study/cache.db").out
    assert "Score 0.0 as bytes" in cli("score", "mine/logo.png", "after/stock.csv").out


def test_a_file_that_no_domain_claims_is_read_by_line(cli):
    Path("after/kiosk.conf").write_text(FILES["kiosk.conf"].replace("\n", " "))
    ended = cli("score", "mine/kiosk.conf", "after/kiosk.conf", "--json")
    assert ended.json["score"] < 0.1
    assert "No domain claims kiosk.conf" in ended.err


@pytest.mark.parametrize("name", ["~$plan.docx", ".~lock.plan.docx#", ".DS_Store", "._stock.csv", "site/Thumbs.db"])
@pytest.mark.parametrize("side", ["mine", "after"])
def test_a_lock_file_or_a_system_file_is_named_and_earns_or_costs_nothing(cli, name, side):
    put({"stock.csv": "part,count\nbolt,41\nnut,12\n"}, "after")
    clean = cli("score", "mine", "after", "--json").json["score"]
    put({name: PICTURE}, side)
    ended = cli("score", "mine", "after", "--json")
    assert ended.json["score"] == clean < 1
    assert f"are not compared: {name}" in ended.err


def test_reading_a_folder_leaves_out_lock_files():
    put({"a.txt": "Text.", "~$a.docx": PICTURE, "desktop.ini": "[x]"}, "open")
    assert similarity.read("open") == {"a.txt": "Text."}


def test_a_missing_file_is_named_before_its_records(cli):
    Path("after/stock.csv").unlink()
    Path("after/site/js/index.js").rename("after/site/js/main.js")
    assert cli("score", "mine", "after").out.splitlines()[1] == "The candidate has no file named stock.csv."
    assert "has no file named stock.csv" in cli("score", "mine/stock.csv", "after/site/js").out


def test_the_estimate_for_an_agent_does_not_claim_to_know_its_tokens(cli):
    assert "An agent's tokens are unknown" in cli("run", "mine", "--command", "true", "--dry-run").out
