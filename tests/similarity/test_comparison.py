from itertools import count

import pytest

import similarity
from similarity import InputError, ParserError, Record, Result, domain, limits, registry
from similarity.audit import audit
from tests.support.talk import talk

A, B = talk("first", 4), talk("other and rather different one", 4).replace("00:0", "01:1")


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    registry.all_domains()
    monkeypatch.setattr(registry, "_domains", dict(registry._domains))


def test_one_file_against_one_ignores_names():
    assert similarity.compare({"a.srt": A}, {"anything.txt": A}).score == 1


def test_files_pair_by_name_then_by_content():
    seed = {"a.srt": A, "b.srt": B}
    assert similarity.compare(seed, {"x.srt": B, "y.srt": A}).score == 1
    assert similarity.compare(seed, {"a.srt": B, "b.srt": A}).score < 0.5


def test_a_missing_file_is_deleted_and_an_extra_one_invented():
    missing = similarity.compare({"a.srt": A, "b.srt": B}, {"a.srt": A})
    assert (missing.score, {(each.change, each.file) for each in missing.differences}) == (0.5, {("deleted", "b.srt")})
    extra = similarity.compare({"a.srt": A}, {"a.srt": A, "b.srt": B})
    assert (extra.score, {(each.change, each.file) for each in extra.differences}) == (0.5, {("invented", "b.srt")})
    assert similarity.compare({"a.json": "[1]"}, {"a.json": "[1]", "b.json": ""}).score == 0.5


def test_a_broken_file_costs_only_itself_and_a_broken_seed_is_an_error():
    seed = {"a.json": "[1, 2]", "b.json": "[3, 4]"}
    result = similarity.compare(seed, {**seed, "b.json": "[3,"})
    assert result.score == pytest.approx(3 / 4.1)
    assert result.error.startswith("b.json: Expecting value")
    with pytest.raises(InputError, match=r"b\.json does not parse as json"):
        similarity.compare({**seed, "b.json": "[3,"}, seed)
    for not_subtitles in ("\n", "Dear all,\nthis is a letter.\n"):
        with pytest.raises(InputError, match="no subtitles records"):
            similarity.compare({"a.srt": not_subtitles}, {"a.srt": A})


def test_any_exception_but_value_error_is_the_parsers_bug():
    @domain("fragile")
    def parse(text):
        yield Record("n", {"inverse": 1 / int(text)})

    assert similarity.compare("2", "two", "fragile").score == 0
    with pytest.raises(ParserError, match=r"test_comparison\.py, line \d+: ZeroDivisionError"):
        similarity.compare("2", "0", "fragile")


def test_a_domain_can_read_files_together_and_replace_the_kernel():
    @domain("count", together=True, compare=lambda before, after: Result(len(after) / len(before)))
    def parse(files):
        return [Record("word", {"word": word}) for text in files.values() for word in text.split()]

    result = similarity.compare({"a": "1 2", "b": "3 4"}, {"a": "1 2 3"}, "count")
    assert (result.score, result.losses["altered"]) == (0.75, 0.25)
    with pytest.raises(ParserError, match="score from 0 to 1"):
        similarity.compare("1", "1 2", "count")


def test_a_candidate_past_a_limit_scores_zero_with_the_reason():
    huge = similarity.compare({"a.srt": A}, {"a.srt": "x" * (limits.MAX_DOCUMENT_SIZE + 1)})
    assert (huge.score, huge.error) == (0, "the candidate is larger than 20 MB, which is the limit")
    many = similarity.compare({"a.srt": A}, {f"{n}.srt": A for n in range(1001)})
    assert "more than 1,000 files" in many.error


def test_records_past_the_limit_are_refused_without_being_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORDS", 50)
    domain("endless")(lambda text: (Record("n", {"n": n}) for n in (count() if text == "all" else range(int(text)))))
    assert similarity.compare("50", "50", "endless").score == 1
    for seed in ("51", "all", {"a": "30", "b": "30"}):
        with pytest.raises(InputError, match="too large: it has more than 50 records, which is the limit"):
            similarity.compare(seed, "1", "endless")
    result = similarity.compare("[1]", str([1] * 51), "json")
    assert (result.score, result.error) == (0, "it has more than 50 records, which is the limit")


def test_a_value_that_cannot_be_compared_is_blamed_on_the_parser():
    domain("bytearrays")(lambda text: [Record("n", {"n": [bytearray(b"x")]})])
    with pytest.raises(ParserError, match="unhashable"):
        similarity.compare("1", "1", "bytearrays")


def test_a_five_megabyte_document_is_scored():
    rows = "".join(f"{n},{'name ' * 40}{n},{n * 7}\n" for n in range(24_000))
    assert len(rows) > 5_000_000
    result = similarity.compare("id,name,n\n" + rows, "id,name,n\n" + rows.partition("\n")[2], "spreadsheet")
    assert result.score == pytest.approx(24_000 / 24_001)


def test_an_accent_is_the_same_composed_or_not():
    assert similarity.compare("a,b\nCaf\u00e9,1", "a,b\nCafe\u0301,1", "spreadsheet").score == 1


def test_an_extension_may_have_several_parts():
    domain("tasks", extensions=[".todo.txt"])(lambda text: [Record.opaque(text)])
    assert registry.infer_domain(["my.week.todo.txt"]).name == "tasks"
    assert registry.infer_domain(["week.txt"]).name == "text"


def test_a_sequence_that_cannot_be_hashed_is_the_parsers_bug():
    domain("listed")(lambda text: [Record("n", {"text": text}, sequence=[1])])
    with pytest.raises(ParserError, match="unhashable"):
        similarity.compare("a", "b", "listed")


def test_an_empty_folder_cannot_be_audited():
    with pytest.raises(InputError, match="no json records"):
        audit(registry.find_domain("json"), {})
    with pytest.raises(InputError, match="has no files"):
        similarity.compare({}, {})


@pytest.mark.parametrize(
    ("decorator", "cause"), [("domain", "needs a name"), ("domain('x', ignores=[Ignored('a', '(', 'b')])", "missing")]
)
def test_a_bad_registration_names_its_line(tmp_path, decorator, cause):
    plugin = tmp_path / "bad.py"
    plugin.write_text(f"from similarity import *\n@{decorator}\ndef parse(text): ...\n")
    with pytest.raises(InputError, match=f"bad.py, line 2: .*{cause}"):
        similarity.load_plugin(plugin)


def test_a_path_is_read_and_a_string_is_not(tmp_path):
    before, after = tmp_path / "a.csv", tmp_path / "b.csv"
    before.write_text("part,count\nbolt,40\n")
    after.write_text("part;count\nbolt;40.0\n")
    assert similarity.compare(before, after).score == 1
    with pytest.warns(UserWarning, match="compared as text"):
        assert similarity.compare(str(before), str(after)).score < 1
