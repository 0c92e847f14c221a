"""A replaced figure or a changed negation is an exact field, and a rewording never is."""

import itertools
import json
import random
import re

import pytest

import similarity
from similarity import Prose, Record, compare_records
from similarity.agreement import grade
from similarity.describe import as_data
from similarity.meaning.figures import replaced_figure
from tests.support.samples import sample


def pairs(table):
    """Each line is a sentence with [before|after] in the places that change."""
    lines = table.strip().split("\n")
    return [[re.sub(r"\[([^|]*)\|([^]]*)]", rf"\{side}", line) for side in (1, 2)] for line in lines]


FIGURES = pairs("""
The rent is [1,500|7,500] euros.
[The rent is 1,500|Monthly rent comes to 7,500] euros.
The rent is €[1,500|15,000] a month[|, as agreed].
The rent is [1,500|1,050] [euros|EUR].
The dose is [2.5|25] mg.
The dose is [0.125|125] mg.
It grew by [12|21]%[| last year].
It cost 2 [million|billion].
It cost [1.5 million|2,500,000] euros.
The ferry leaves at [7 p.m.|18:00] from the pier.
The ferry leaves at 7 [p.m.|a.m.] from the pier.
The ferry leaves at [19:00|19:30].
We waited [seven|nine] days.
We waited [twenty-five|26] days.
It opened on [2024-03-04|2024-03-05].
It opened on the [4th|21st] of March.
He [was born|came into the world] in [1961|1916].
Add [1/2|1/4] cup of milk.
It rose from [5 to 7|7 to 5].
We keep [2 cats and 3|3 cats and 2] dogs.
Die Miete beträgt [1.500|7.500] Euro.
港は[3万|5万]個の箱を扱った。
最后一班渡轮[七|八]点从北码头出发。
الإيجار [١٥٠٠|٧٥٠٠] يورو.
""")
NEGATIONS = pairs("""
The tenant must [|not ]pay the fee.
The tenant [must|mustn’t] pay.
The tenant [can|cannot] leave.
She [will|won't] sign it.
She [pays|does not pay] the fee.
She [paid|didn't pay] the fee.
She [stopped|did not stop] the car.
She [tries|never tries] the door.
It['s| isn't] safe to swim here.
We have [a|no] key to the shed.
He saw [something|nothing] in the water.
Serve it [with|without] the sauce.
The tenant must [|**not** ]pay the medical fee immediately.
The tenant must [|not ]pay the fee, [which is|and that sum falls] due in May.
Do not pay if the work is [|not ]finished.
I [do|don't].
Why did you [|not ]pay the fee?
Der Mieter muss die Gebühr [|nicht ]zahlen.
Wir haben [einen|keinen] Schlüssel.
Le locataire [doit|ne doit pas] payer.
Il [a une|n'a pas de] clé pour la cave.
El inquilino [|no ]debe pagar.
O inquilino [|não ]deve pagar.
L'inquilino [|non ]deve pagare.
De huurder hoeft [|niet ]te betalen.
Hyresgästen ska [|inte ]betala.
Najemca [|nie ]musi płacić.
Арендатор [|не ]должен платить.
Ο ενοικιαστής [|δεν ]πρέπει να πληρώσει.
Kiracı ücreti [ödemeli|ödememeli].
Kiracı ücreti [ödedi|ödemedi].
[|لا ]يجب على المستأجر أن يدفع.
השוכר [|לא ]חייב לשלם.
مستأجر اجاره را [می‌دهد|نمی‌دهد].
किरायेदार को भुगतान [|नहीं ]करना चाहिए।
ভাড়াটিয়া টাকা দেবে[| না]।
Penyewa [|tidak ]harus membayar.
Người thuê [|không ]phải trả tiền.
ผู้เช่า[|ไม่]ต้องจ่าย
租户[|不]需要付款。
他[付了|没有付]房租。
借主は料金を支払い[ます|ません]。
借主は料金を[支払う|支払わない]。
세입자는 요금을 [지불합니다|지불하지 않습니다].
세입자는 나갈 수 [있|없]습니다.
""")
REWORDINGS = pairs("""
We waited [7|seven] days.
We waited [125|one hundred and twenty-five] days.
We waited [1,200|twelve hundred] days.
It was [1984|nineteen eighty-four] then.
The rent is [1,500|1500] euros.
The rent is [1,500|1.500] euros.
The rent is [1,500.50|1 500,5] euros.
The rent is [1,500|1.5k] euros.
It weighs [1,500|1,5] kg.
It cost [1.5 million|1,500,000] euros.
It cost [$5 mil|$5,000,000].
It cost [2 to 3 million|2,000,000 to 3,000,000] euros.
It cost [2.5 billion|2,500 million] euros.
We leave at [7 p.m.|19:00] from the pier.
We leave at [7.30 pm|19h30] from the pier.
We leave at [7|19:00] sharp.
We leave at [7:30|seven thirty] sharp.
We leave at [7:45|a quarter to eight] sharp.
We leave at [12 a.m.|0:00] sharp.
We leave at [19:30|1930] sharp.
We are open [9-5|9:00-17:00] daily.
Wir fahren um [7 Uhr abends|19 Uhr].
It is [5 km|3.1 miles] away.
It is [5 m|500 cm] wide.
Heat it to [180 °C|350 °F] first.
Heat it to [180 degrees Celsius|350 degrees Fahrenheit] first.
It has [100 square metres|1,076 square feet] of floor.
It costs [$5|€4.60] a day.
Bake it for [1 hour 30|90] minutes.
Bake it for [1 1/2|1.5] hours.
Add [1/2|0.5] cup.
Add [½|1/2] cup.
Buy [2 dozen|24] eggs.
It opened on [3/4/2024|04.03.24].
It opened on [4 March 2024|2024-03-04] without fuss.
It opened on [March 4, 2024|4 March 2024].
The war of 1914–[18|1918] ended it.
It was the [1990s|90s].
It was the [19th century|1800s].
It takes [more than 4|at least 5] people.
[30% of them failed|70% of them passed].
Sales rose [by 5|from 15] to 20.
See rooms [5 and 7|7 and 5].
We keep [2 cats and 3 dogs|3 dogs and 2 cats].
Call [020 7946 0958|02079460958] today.
港は[30,000|3万]個の箱を扱った。
港は[三万五千|3万5000]個の箱を扱った。
渡轮[晚上七|19]点出发。
It is [not possible|impossible].
It is [not very likely|very unlikely].
We [do not have any|have no] milk.
We [do not|don't] know.
We [can not|cannot] know.
I [don't know|know] nothing about it.
I [do not think that he is|think that he is not] coming.
I [don't think the plan is good|think the plan is bad].
It is [not a big|a small] house.
The old plan is[ not|], in my view, [good|bad].
He [did not see anybody|saw nobody].
He has [not ever|never] been there.
He did not eat, [|did not ]drink, [or|and did not] sleep.
She [did not leave until|left only at] noon.
She came [without a|with no] coat.
[Unless you pay|If you do not pay], we leave.
Ask whether [or not |]he came.
It is [not only cheap but also|cheap and] good.
[Won't|Will] you sit down?
It is cold, [isn't|is] it?
[No, |]I stayed at home.
Take bus [No. |]5 to the pier.
Ich glaube[ nicht|], dass der Plan [gut|schlecht] ist.
Je [ne |]sais pas.
Le mois ne peut [pas |]être modifié.
O programa [não |]faz nada.
Hij kwam [pas |]om acht uur.
Eu chego [no |]domingo de manhã.
[No vino nadie|Nadie vino] a la fiesta.
Aspetta finché [non |]torna il capo.
[不过|]他明天会来。
他[不得不|得]去。
一緒に行き[ません|ます]か。
""")


def only_difference(original, candidate):
    [difference] = compare_records(
        *([Record("note", {"text": Prose(text)}, key="note")] for text in (original, candidate))
    ).differences
    return difference


def named(original, candidate):
    """The exact fields, which must be the same in both directions."""
    forward, backward = only_difference(original, candidate), only_difference(candidate, original)
    assert forward.fields == backward.fields
    return forward.fields[1:]


@pytest.mark.parametrize(("original", "candidate"), FIGURES)
def test_a_replaced_figure_is_named(original, candidate):
    assert named(original, candidate) == ("figure",)


@pytest.mark.parametrize(("original", "candidate"), NEGATIONS)
def test_a_changed_negation_is_named(original, candidate):
    assert named(original, candidate) == ("negation",)


@pytest.mark.parametrize(("original", "candidate"), REWORDINGS)
def test_a_rewording_costs_only_its_chrf(original, candidate):
    assert named(original, candidate) == ()
    assert only_difference(original, candidate).loss == pytest.approx(1 - grade(original, candidate))


@pytest.mark.parametrize(
    "domain", ["text", "markdown", "fiction", "latex", "recipe", "screenplay", "slides", "earncall"]
)
@pytest.mark.parametrize(("old", "new", "field"), [("must", "must not", "negation"), ("1,500", "7,500", "figure")])
def test_every_prose_domain_counts_it_once(domain, old, new, field):
    original = "The tenant must pay 1,500 euros by Friday."
    result = similarity.compare(original, original.replace(old, new), domain)
    assert [each.fields for each in result.differences] == [("text", field)]
    assert 0.2 < result.score < 0.25


def test_the_difference_shows_both_changes_in_any_prose_field():
    cue = "1\n00:00:01,000 --> 00:00:03,000\nYou {} pay {} euros.\n"
    [difference] = similarity.compare(cue.format("must", 15), cue.format("must not", 75), "subtitles").differences
    data = as_data(difference)
    assert (data["before"]["figure"], data["after"]["figure"]) == ("15", "75")
    assert data["after"]["negation"] == "you must not pay 75 euros."


def test_a_negation_is_found_across_a_split():
    original = "The boat is ready, and the crew must wait for the tide."
    result = similarity.compare(original, "The boat is ready. The crew must not wait for the tide.")
    assert [each.fields for each in result.differences] == [("text", "negation")]


def test_no_text_crashes_the_comparison():
    parts = [*"0179.,:/-万千億十兆½٣ ?$%\x00İſ", "9" * 5000, "million", "hundred ", "one ", "not ", "no ", "pm", "k"]
    chooser = random.Random(0)
    for _ in range(600):
        one, other = ("".join(chooser.choices(parts, k=chooser.randint(1, 9))) for _ in range(2))
        assert 0 < only_difference(f"a {one}", f"b {other}").loss <= 1


def test_real_translations_of_one_source_raise_no_alarm():
    files = [sample(f"ltb/{name}.jsonl") for name in ("ltb_all_models", "ltb_validation")]
    rows = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    for row in rows:
        for one, other in itertools.combinations({Prose(text) for text in row["model_outputs"].values() if text}, 2):
            assert only_difference(one, other).fields == ("text",)


@pytest.mark.parametrize(("written", "quoted"), [("7 a.m.", "7 a.m."), ("7 am.", "7 am"), ("7 a.m", "7 a.m")])
def test_a_time_is_quoted_with_its_own_full_stop(written, quoted):
    assert replaced_figure("We leave at 7:45", f"We leave at {written}") == ("7:45", quoted)
