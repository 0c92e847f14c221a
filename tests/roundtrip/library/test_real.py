"""Downloading, caching and running the real library, with a small list and files of the tests' own."""

import hashlib
import shutil
from pathlib import Path

import pytest

import roundtrip
from roundtrip.files import downloads
from roundtrip.files.downloads import RemoteFile
from roundtrip.library import real_list
from tests.support.server import fence
from tests.support.talk import talk

COMMIT = "c0ffee" * 6 + "0123"
ONE_EDIT = "--edit", "longest-first"  # which writes NAME.tsv
COLUMNS = ("name", "domain", "tokens", "lines", "licence", "credit", "description", "repository", "commit", "path")
TABLE = "id,town,people\n" + "".join(f"{n},Town {n},{n * 137 % 1000}\n" for n in range(30))


def place(path):
    return f"owner/repo/{COMMIT}/{path}"


@pytest.fixture
def publish(mirror, tmp_path, monkeypatch):
    """Writes a version of the list from (name, domain, tokens, lines, path, text), and serves the files."""
    monkeypatch.setattr(real_list, "LISTS", tmp_path / "lists")
    monkeypatch.setattr(downloads, "_SECONDS_BEFORE_RETRIES", (0, 0))
    real_list.LISTS.mkdir()

    def publish(version, *documents):
        rows = [[*COLUMNS, "sha256"]]
        for *about, path, text in documents:
            mirror.files[place(path)] = text.encode()
            digest = hashlib.sha256(text.encode()).hexdigest()
            rows.append([*about, "MIT", "The owner", "For a test", "owner/repo", COMMIT, path, digest])
        (real_list.LISTS / f"{version}.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))

    return publish


@pytest.fixture(autouse=True)
def library(publish):
    publish(
        1,
        ("a.srt", "subtitles", 4000, "", "a.srt", talk("first")),
        ("b.srt", "subtitles", 5000, "", "b.srt", talk("second")),
        ("c.srt", "subtitles", 6000, "", "c.srt", talk("third")),
        ("towns.csv", "spreadsheet", 200, "", "data/R&D #1+é?.dat", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("long-10.srt", "subtitles", 100, 40, "long.srt", talk("long", 50)),
        ("long-30.srt", "subtitles", 300, 120, "long.srt", talk("long", 50)),
    )


@pytest.fixture
def run(cli, server):
    """Runs a model that returns every file that it is shown."""
    server.models["echo"] = lambda asked: "".join(fence(*each) for each in asked.files.items())
    flags = "-m", "server/echo", "--api-base", server.url, "--concurrency", 1
    return lambda *more, n=1, **options: cli("run", *more, "-n", n, *flags, **options)


def downloaded(mirror):
    return sorted(path.rpartition("/")[2] for path in mirror.requests)


def shown(server):
    """The sets of files that were shown together, at forward and inverse steps alike."""
    return {" ".join(sorted(asked.files)).replace(".tsv", ".srt") for asked in server.asked}


def test_the_library_runs_through_to_a_report_that_names_its_version(cli, mirror):
    ended = cli("run", "real", "-m", "baseline/copy", "-n", 1)
    assert "downloading: 4/4" in ended.err
    assert f"/{place('data/R%26D%20%231%2B%C3%A9%3F.dat')}" in mirror.requests
    cli("report", "runs/real", "--out", "report.html")
    assert "4 seeds · 2 domains · 4 relays · real library, version 1" in Path("report.html").read_text()
    rows = roundtrip.load("runs/real").breakdown("distractors")
    assert dict(zip(rows["distractors"], rows["seeds"], strict=True)) == {"with": 3, "without": 1}


def test_without_a_mirror_the_address_is_github_s(monkeypatch):
    monkeypatch.delenv("ROUNDTRIP_MIRROR")
    address = RemoteFile("owner/repo", COMMIT, "a b/c.txt", "").address
    assert address == f"https://raw.githubusercontent.com/owner/repo/{COMMIT}/a%20b/c.txt"


@pytest.mark.parametrize(
    ("flags", "files", "together"),
    [
        (["real", "--only", "a.srt"], "a.srt b.srt", {"a.srt b.srt"}),  # with c.srt, there would be 11,000 tokens
        (["real", "--only", "b.srt"], "a.srt b.srt c.srt", {"a.srt b.srt c.srt"}),
        (["real", "--only", "a.srt", "--only", "!b.srt"], "a.srt c.srt", {"a.srt c.srt"}),
        (["real", "--limit", 2, "--no-distractors"], "a.srt b.srt", {"a.srt", "b.srt"}),
        (["real/c.srt", "real/a.srt", "--limit", 1, "--no-distractors"], "c.srt", {"c.srt"}),
        (["real/sizes"], "a.srt b.srt long.srt", {"a.srt b.srt long-10.srt", "a.srt b.srt long-30.srt"}),
    ],
)
def test_only_the_chosen_documents_and_their_distractors_are_downloaded(run, server, mirror, flags, files, together):
    run(*flags, *ONE_EDIT)
    assert downloaded(mirror) == files.split()
    assert shown(server) == together


def test_a_document_is_read_as_a_user_s_file_is_and_a_size_is_an_opening(run, server):
    run("real/towns.csv", "real/long-10.srt", "--no-distractors")
    first = {name: text for asked in reversed(server.asked) for name, text in asked.files.items()}
    assert (first["towns.csv"], first["long-10.srt"]) == (TABLE, talk("long", 10))


def test_the_cache_is_used_and_a_damaged_copy_in_it_is_replaced(cli, mirror):
    flags = "run", "real", "--only", "subtitles", "-m", "baseline/copy", "--dry-run"
    cli(*flags)
    mirror.requests.clear()
    assert "downloading" not in cli(*flags).err
    assert mirror.requests == []
    Path("cache", place("b.srt")).write_text("damaged")
    cli(*flags)
    assert downloaded(mirror) == ["b.srt"]
    assert Path("cache", place("b.srt")).read_text() == talk("second")


@pytest.mark.parametrize(("content", "reason"), [(b"changed", "not have the listed SHA-256"), (None, "status 404")])
def test_a_bad_file_is_refused_before_any_call_and_the_advice_works(run, server, mirror, content, reason):
    mirror.files[place("b.srt")] = content
    message = " ".join(run("real", "--only", "a.srt", expect=2).err.split())
    assert "The real document b.srt cannot be used" in message
    assert reason in message
    assert message.endswith("To go on without it, add --only '!b.srt'")
    assert (server.asked, Path("runs").exists()) == ([], False)
    assert [file.name for file in Path("cache", place("")).iterdir()] == ["a.srt"]
    run("real", "--only", "a.srt", "--only", "!b.srt")
    assert downloaded(mirror) == ["a.srt", "b.srt", "c.srt"]


def test_every_failure_is_named_at_once_and_a_mirror_s_password_never(run, mirror, monkeypatch):
    monkeypatch.setenv("ROUNDTRIP_MIRROR", mirror.url.replace("//", "//me:hunter2@") + "/")
    mirror.files[place("a.srt")], mirror.faults[place("c.srt")] = b"changed", [503] * 3
    message = " ".join(run("real", expect=2).err.split())
    assert "c.srt: the mirror in ROUNDTRIP_MIRROR answered with status 503" in message
    assert message.endswith("--only '!a.srt' --only '!c.srt'")
    assert "hunter2" not in message


def test_a_passing_fault_is_tried_again(run, mirror):
    mirror.faults = {place("a.srt"): [429, None], place("b.srt"): [500]}
    run("real/a.srt")
    assert downloaded(mirror) == ["a.srt"] * 3 + ["b.srt"] * 2


def test_a_host_that_is_down_is_not_asked_for_every_file(run, publish, mirror):
    publish(1, *((f"{n}.srt", "subtitles", 1, "", f"{n}.srt", talk(str(n))) for n in range(40)))
    mirror.faults = {each: [None] * 3 for each in mirror.files}
    message = run("real", expect=2).err
    assert "40 real documents cannot be used" in message
    assert "0.srt: the mirror in ROUNDTRIP_MIRROR could not be reached" in message
    assert len(mirror.requests) <= 12


def test_a_bad_mirror_cache_or_name_is_explained(run, monkeypatch):
    assert "Did you mean 'towns.csv'" in run("real/town.csv", expect=2).err
    assert "No seed matches --only chess" in run("real", "--only", "chess", expect=2).err
    Path("cache").write_text("a file")
    assert "Set ROUNDTRIP_CACHE" in run("real", expect=2).err
    monkeypatch.setenv("ROUNDTRIP_MIRROR", "a/folder")
    assert "ROUNDTRIP_MIRROR must be an address" in run("real", expect=2).err


def test_a_run_continues_with_its_own_version_and_needs_no_download(run, publish, server, mirror):
    run("real", "--only", "subtitles", "--out", "real", *ONE_EDIT)
    before = shown(server)
    shutil.rmtree("cache")
    mirror.requests.clear()
    publish(2, ("a.srt", "subtitles", 1, "", "new.srt", talk("new")), ("d.srt", "subtitles", 1, "", "d.srt", talk()))
    run("real", "--only", "subtitles", "--out", "real", *ONE_EDIT, n=2)
    assert (mirror.requests, server.count()) == ([], 12)
    assert before == shown(server)
    run("real", "--out", "fresh")
    assert downloaded(mirror) == ["d.srt", "new.srt"]
    (real_list.LISTS / "2.tsv").unlink()
    assert "began with version 2 of the real library" in run("real", "--out", "fresh", expect=2).err


def test_a_seed_keeps_the_distractors_that_it_began_with(run, server):
    run("real/a.srt", "--only", "!b.srt", *ONE_EDIT)
    run("real/a.srt", *ONE_EDIT, n=2)
    assert (server.count(), shown(server)) == (4, {"a.srt c.srt"})


def test_runs_are_paired_unless_their_seeds_have_other_distractors(cli, run):
    run("real/a.srt", "--out", "with")
    run("real/a.srt", "--out", "without", "--no-distractors")
    run("real/a.srt", "--out", "other", "--only", "!b.srt")
    assert "not paired" not in " ".join(cli("compare", "with", "without").out.split())
    assert "not paired" in " ".join(cli("compare", "with", "other").out.split())


def test_a_targeted_edit_names_a_plain_text_that_has_distractors(run, publish, server):
    def text(town):
        return "".join(f"The ferry to {town} leaves pier {n} with {n * 37} crates aboard.\n\n" for n in range(11, 30))

    publish(1, *((f"{town}.txt", "text", 300, "", f"{town}.txt", text(town)) for town in ("Oban", "Mull")))
    run("real/Oban.txt", "--edits", "targeted")
    assert ["Edit Oban.txt. " in asked.prompt for asked in server.asked] == [True, True]


def test_a_relay_file_can_name_the_library_and_python_can_download_in_silence(cli, capsys):
    Path("mine.yaml").write_text("seeds: [real]\nround_trips: 1\n")
    assert roundtrip.estimate("mine.yaml", "baseline/copy", progress=False)["calls"].tolist() == [8]
    assert capsys.readouterr().err == ""


def test_listing_downloads_nothing(cli, mirror):
    [first, *_] = cli("list", "real", "--json").json
    assert (first["name"], first["credit"], first["source"]["commit"]) == ("a.srt", "The owner", COMMIT)
    assert "towns.csv" in cli("list", "real").out
    assert mirror.requests == []
