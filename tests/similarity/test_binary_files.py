"""Documents that hold binary files, and parsers that ask for bytes."""

import zipfile

import pytest

import similarity
from similarity import InputError, limits, registry
from similarity.archives import unzip, zipped
from similarity.audit import audit

PLUGIN = """
from similarity import Record, domain


@domain("samples", extensions=[".samples"], binary=True, ordered=True)
def parse(data):
    for at, level in enumerate(data):
        yield Record("sample", {"level": level}, place=f"sample {at + 1}")
"""
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "levels.py").write_text(PLUGIN)
    similarity.load_plugin(tmp_path / "levels.py")
    yield tmp_path / "levels.py"
    registry._domains.pop("samples")


def written(path, data):
    path.write_bytes(data)
    return path


def test_text_is_read_as_str_and_a_binary_file_as_bytes(tmp_path):
    written(tmp_path / "a.txt", b"one\r\n"), written(tmp_path / "b.png", PICTURE)
    assert similarity.read(tmp_path) == {"a.txt": "one\n", "b.png": PICTURE}


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_text_in_another_encoding_is_not_taken_for_binary(tmp_path, encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        similarity.read(written(tmp_path / "a.txt", "café au lait".encode(encoding)))


def test_a_parser_gets_untouched_bytes_even_where_they_are_valid_text(plugin, tmp_path):
    original = written(tmp_path / "a.samples", b"a\r\nb")
    assert similarity.read(original) == {"a.samples": b"a\r\nb"}
    assert similarity.compare(original, written(tmp_path / "backup", b"a\r\nb")).score == 1
    assert similarity.compare(b"a\r\nb", b"a\nb", "samples").score == 0.75


def test_a_text_domain_says_that_a_file_is_binary():
    with pytest.raises(InputError, match="it is a binary file"):
        similarity.compare({"a.png": PICTURE}, {"a.png": PICTURE}, "text")
    result = similarity.compare("Some words.", PICTURE)
    assert (result.score, result.error) == (0, "it is a binary file, and this domain reads text")
    assert 0 < similarity.compare({"a.txt": "Some words."}, {"a.txt": "Some words.", "b.png": PICTURE}).score < 1


def test_score_names_the_place_and_audit_passes(cli, plugin, tmp_path):
    original, candidate = written(tmp_path / "a.samples", b"\0\xff\2"), written(tmp_path / "b.samples", b"\0\2")
    scored = cli("score", original, candidate, "--plugin", plugin, "--json").json
    assert [(each["change"], each["label"]) for each in scored["differences"]] == [("deleted", "sample 2")]
    assert cli("audit", original, "--plugin", plugin, "--json").json["passed"]


def test_the_audit_finds_a_byte_that_a_parser_skips(plugin):
    similarity.domain("samples", binary=True)(lambda data: [similarity.Record("rest", {"data": data[1:]})])
    report = audit(registry.find_domain("samples"), {"a": b"\1\2\3"})
    assert [each.detail for each in report.findings] == ["changing the byte at offset 0 costs nothing"]


def test_a_cut_zip_keeps_the_parts_before_the_cut():
    whole = zipped({"a": b"first" * 50, "b": bytes(range(256)) * 2})
    parts, damage = unzip(whole[:200])
    assert parts["a"] == b"first" * 50
    assert 0 < len(parts["b"]) < 512
    assert "cut short" in damage


@pytest.mark.parametrize("cut", [0, 30])
def test_a_zip_that_unzips_past_the_limit_is_refused(monkeypatch, cut):
    monkeypatch.setattr(limits, "MAX_UNZIPPED_SIZE", 1_000_000)
    data = zipped({"a": bytes(2_000_000)})
    with pytest.raises(ValueError, match="unzips to more than 1 MB"):
        unzip(data[: len(data) - cut])


def test_a_part_that_is_written_twice_is_damage(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("a", "old"), archive.writestr("a", "new")
    assert unzip((tmp_path / "a.zip").read_bytes()) == ({"a": b"new"}, "the zip archive has two parts of one name")
