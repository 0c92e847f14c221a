import pytest

from similarity.languages import find_language, language_name, nearest_language, other_language

ENGLISH = "The plumber said he would come on Tuesday, but he did not say which Tuesday."
GERMAN = "Der Klempner sagte, er würde am Dienstag kommen, aber er sagte nicht, an welchem."
RUSSIAN = "Сантехник сказал, что придёт во вторник, но не сказал, в какой именно."
SIMPLIFIED = "最后一班渡轮七点从北码头出发，所以请带上船票和一件暖和的外套。"
TRADITIONAL = "最後一班渡輪七點從北碼頭出發，所以請帶上船票和一件暖和的外套。"


@pytest.mark.parametrize(
    ("typed", "name", "code"),
    [
        *((typed, "German", "de") for typed in ("German", " GERMAN ", "de", "DE", "deu", "ger", "deu_Latn")),
        ("pt-br", "Brazilian Portuguese", "pt"),
        ("zh_TW", "Traditional Chinese", "zh"),
        ("chinese (simplified)", "Chinese (Simplified)", "zh"),
        ("sr-Latn", "Serbian (Latin)", "sr"),
        ("bengali", "Bengali", "bn"),
        ("ga", "Irish", "ga"),
        ("Ga", "Ga", "gaa"),
        ("Maori", "Maori", "mi"),
    ],
)
def test_a_language_is_found_by_name_or_code_in_any_case(typed, name, code):
    assert (language_name(typed), find_language(typed).code) == (name, code)
    assert find_language(name).code == code


def test_an_unknown_language_keeps_its_name_and_only_a_near_miss_gets_a_hint():
    assert (language_name("High  Elvish"), nearest_language("High Elvish")) == ("High Elvish", "")
    assert (language_name("Mon"), language_name("mon")) == ("Mon", "Mongolian")
    assert "'French'" in nearest_language("Frnech")


@pytest.mark.parametrize(
    ("text", "expected", "found"),
    [(ENGLISH, "de", "English"), (RUSSIAN, "German", "Russian"), (ENGLISH + "\x00\ud800", "Chinese", "English")],
    ids=range(3),
)
def test_text_in_another_language_is_named(text, expected, found):
    assert other_language(text, expected) == found


@pytest.mark.parametrize(
    ("text", "expected", "found"),
    [
        (SIMPLIFIED, "zh-Hant", "Simplified Chinese"),
        (SIMPLIFIED, "zh-TW", "Simplified Chinese"),
        (TRADITIONAL, "Chinese (Simplified)", "Traditional Chinese"),
        ("Водоинсталатер је рекао да ће доћи у уторак.", "sr-Latn", "Cyrillic letters"),
    ],
)
def test_text_in_another_script_is_named(text, expected, found):
    assert other_language(text, expected) == found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GERMAN, "German"),
        (SIMPLIFIED, "zh-Hans"),
        (SIMPLIFIED, "Chinese"),
        (TRADITIONAL, "zh-Hant"),
        (TRADITIONAL, "Chinese"),
        (f"{TRADITIONAL * 3}（陈晓东）", "zh-Hant"),
        ("今天下午我在山上看日出，晚上回家吃米粉和水果，十分高。", "zh-Hant"),
        ("Good morning to you", "German"),
        (ENGLISH, "High Elvish"),
        (ENGLISH, "Tok Pisin"),
        (ENGLISH, "German (Kölsch)"),
        (ENGLISH, "hi-Latn"),
        (RUSSIAN, "Ukrainian"),
        (GERMAN, "Luxembourgish"),
        ("Vodoinstalater je rekao da će doći u utorak, ali nije rekao koji točno utorak.", "Bosnian"),
        (f"{GERMAN} {ENGLISH} {ENGLISH}", "German"),
        ("Microsoft Windows Server Update Services starten", "German"),
        ('{"name": "the user", "description": "this is the value", "enabled": true, "with": [1, 2]}', "German"),
    ],
)
def test_doubt_is_never_a_failure(text, expected):
    assert other_language(text, expected) is None
