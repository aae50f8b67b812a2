"""Figures are from docs/rule.md. Strength and constitution 12 tire at 276 hexes, and then roll
every 8, with 60% to pass."""

import csv
import re
from html import unescape

import pytest

import swimlab as sl
from swimlab.answers.party import told
from swimlab.answers.report import WORKINGS
from swimlab.answers.rolling import NO_ROLLS
from swimlab.app import links
from swimlab.table.legs_page import LEGS
from tests.tab import Tab
from tests.table.reader import kinds, said

TWELVES = {"strength": 12, "constitution": 12, "units": "hexes", "wind": 0}
THREE = "Name,Str,Con,Swims\nHale,18,20,yes\nMid,12,12,yes\nStone,10,10,no\n"
NOTES = "Orla (ranger 3): Str 16, Dex 12, Con 15, chain mail\nBenno: STR 8 (-1), CON 11 (+0)\n"


def table(**given):
    return Tab("at_the_table", **given)


def answer(tab):
    return tab.app.screen.view.answer


def roster(tab):
    return [(row.th.text, row.td.text) for row in tab.soup.select(".sl-roster tbody tr")]


def test_above_a_fall_the_safest_plan_is_one_click_away():
    tab = table().set("Example", "Above a waterfall")
    assert kinds(tab.headline) == ["swept"] and "to land 30 m downstream" in tab.text
    assert kinds(tab.click("Use this plan").headline) == ["lands", "close"]
    assert "Safest plan" not in tab.text


def test_in_a_strong_breeze_the_fall_comes_before_any_treading():
    tab = table().set("Example", "Above a waterfall").set("Wind", "Strong breeze")
    assert "in 29 seconds" in tab.text  # 30 m at 2 knots
    assert "time afloat" not in kinds(answer(tab)) and "wait for the wind to fall" in tab.text


def test_each_member_follows_their_own_plan():
    tab = table(who="party", party=THREE).set("Example", "Above a waterfall")
    assert roster(tab.click("Use the safest headings from here")) == [
        ("Stone", "0%"),
        ("Hale", "100%"),
        ("Mid", "100%"),
    ]
    assert kinds(tab.headline) == ["safe"]
    assert "on average" not in tab.text


def test_the_party_is_told_its_rolls_most_in_danger_first():
    tab = table(who="party", party=THREE, units="hexes", wind=0, width=300)
    assert roster(tab) == [("Stone", "0%"), ("Mid", "36%"), ("Hale", "100%")]
    assert said(answer(tab), "at risk")["chance"] == "36%"
    assert tab.text.count("What to roll") == 1 and "284 hexes" in tab.text


def test_each_name_stands_over_its_own_landing():
    party = "Name,Str,Con\n" + "".join(f"S{n},{n},18\n" for n in (18, 16, 14, 6))
    (figure,) = table(who="party", party=party, width=30).figures()
    traces = {trace["name"]: trace for trace in figure["data"]}
    landings, names = traces["Landing"], traces["Labels"]
    named = {text.split("<br>")[0]: x for text, x in zip(names["text"], names["x"], strict=True)}
    assert named == dict(zip(landings["text"], landings["x"], strict=True))


def test_fatigue_carries_over_legs_that_are_edited_moved_and_removed():
    tab = table(question="legs", **TWELVES)
    assert tab.headline.startswith("1 in 170")  # 0.6 ** 10
    tab.click("Leg 2: move up")  # the breeze uses 102 of 120 sustained, and leaves 36 of the calm's
    assert [leg.wind for leg in tab[LEGS]] == [4, 0] and said(answer(tab), "run")["count"] == "10"
    tab.click("Leg 1: remove").set("Leg 1: distance", 300)
    assert tab.headline.startswith("36% chance")
    assert len(tab.click("Undo").click("Undo")[LEGS]) == 2


def test_a_bad_leg_is_refused_by_its_number_and_the_rest_stay():
    tab = table(question="legs", **TWELVES).set("Leg 1: distance", 100).set("Leg 2: distance", -5)
    assert tab.error.startswith("Leg 2") and tab.shown("Leg 2: distance") == "-5"
    assert tab.button("Print a card").has_attr("disabled")
    assert [leg.distance for leg in Tab(storage=tab.storage)[LEGS]] == [100, 120]


def test_a_scene_travels_in_a_link_and_onto_the_card():
    tab = table(question="legs", who="party").set("Example", "Tow a friend")
    assert "the one who tows" in tab.text and "Towing isn't in the 2015 rule" in tab.text
    assert tab.button("Towing")
    link = tab.click("Share this view").download("Copy the link")
    assert Tab(link=link).headline == tab.headline
    assert "then 152 m in a calm, towing" in tab.download("Print a card").lower()


def test_going_on_is_set_beside_turning_back():
    tab = table(question="turning", already=140, to_go=160, who="party", party=THREE, **TWELVES)
    advice = {"on": "36%", "back": "100%"}
    assert said(answer(tab), "turning") == advice | {"who": "everyone but Stone makes"}
    assert said(answer(tab.click("One swimmer")), "turning") == advice | {"who": "they make"}


@pytest.mark.parametrize("who", ["one", "party"])
@pytest.mark.parametrize("question", ["turning", "chase"])
def test_a_gale_is_no_escape(question, who):
    tab = table(question=question, who=who, wind=8)
    assert "can only tread water" in tab.text and "Keeps ahead" not in tab.text


def test_a_chase_leads_with_what_is_likely_to_happen():
    foe = {"foe_strength": 18, "foe_constitution": 8}
    tab = table(question="chase", head_start=5, **foe, **TWELVES)
    assert tab.headline.startswith("The foe catches your swimmer in about")
    tab.set("Head start", 600).set("Constitution", 20)
    assert kinds(tab.headline) == ["PURSUER_FAILS"]
    assert said(answer(tab), "draws level")["both"] == "less than 1 in a billion"
    assert f"Your swimmer: {NO_ROLLS}" in tab.text and "checks" in kinds(answer(tab))
    assert kinds(table(question="chase", who="party", head_start=0).headline) == ["AT_ONCE"]


@pytest.mark.parametrize("question", ["turning", "overboard"])
def test_someone_who_cannot_swim_is_never_plotted_as_safe(question):
    (figure,) = table(question=question, can_swim=False).figures()
    assert not any(figure["data"][0]["y"])


def test_the_sample_party_opens_with_the_reason_that_one_of_them_sinks():
    assert said(answer(table(who="party")), "laden")["who"] == "Thief"


def test_a_plan_says_to_sprint_to_someone_who_has_chosen_not_to():
    tab = table(**TWELVES, width=270, sprint=False)
    assert "Head straight over. Sprint as far" in tab.text
    assert "Certain" in tab.click("Use this plan").headline


def test_a_plan_that_is_used_lands_where_it_said():
    tab = table(strength=10, constitution=10, units="hexes", width=26, hazard=True, hazard_at=13.7)
    assert "to land 13 hexes downstream" in tab.text
    assert "landing 13 hexes downstream" in tab.click("Use this plan").headline
    assert "landing 13 hexes downstream" in tab.set("Plan", "Cross by the safest").headline


@pytest.mark.parametrize("who", ["one", "party"])
@pytest.mark.parametrize(
    "scene",
    [
        {"width": 0},
        {"question": "legs", "legs": [sl.Leg(0)]},
        {"question": "overboard", "minutes": 0},
        {"question": "turning", "already": 0, "to_go": 0},
    ],
)
def test_nothing_to_swim_is_not_called_certain(scene, who):
    tab = table(can_swim=False, who=who, party=THREE, **scene)
    everything = tab.text + tab.download("Download the results") + str(tab.figures())
    assert tab.headline.startswith("There is no") and "100%" not in everything


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ({"speed_limit": "2", "sprint": False}, "with no sprint, at no more than 2 hexes a round"),
        ({"plan": "safest_down", "along": 1000}, "then swim no faster than"),
        ({"question": "legs", "sprint": False}, "with no sprint, swimming 183 m in a calm"),
        ({"question": "overboard"}, "until help comes in 25 minutes (125 rounds)"),
        ({"question": "turning", "sprint": False}, "185 m out with 215 m to go"),
        ({"question": "chase"}, "a head start of 30 m on a foe (Strength 14, Constitution 12)"),
    ],
)
@pytest.mark.parametrize("who", ["one", "party"])
def test_the_page_the_card_and_the_download_say_the_same(scene, words, who):
    tab = table(who=who, **scene)
    card, rows = unescape(tab.download("Print a card")), tab.download("Download the results")
    assert words in card and tab.headline in card
    for member in tab.app.screen.view.answer.members:
        own = member.report
        assert own.chance_range in tab.text and own.chance_range in rows
        for words in (own.headline, *told(member).values()):
            assert " ".join(words.split()) in tab.text and words in card and words in rows


def test_many_checks_can_be_one_roll_on_the_page_the_card_and_the_download():
    tab = table(question="legs", **TWELVES)  # 0.6 ** 10 is 6 in 1000
    assert "001–006 Gets there" in tab.text and "001–006" in tab.download("Print a card")
    assert "001–006: Gets there" in tab.download("Download the results")
    tab = table(question="legs", who="party", party=THREE, **TWELVES).click("One roll in place")
    assert "001–006 Gets there" in tab.text


@pytest.mark.parametrize("who", ["one", "party"])
@pytest.mark.parametrize("question", ["river", "legs", "overboard", "turning", "chase"])
def test_how_it_was_worked_out_waits_behind_one_fold(question, who):
    tab = table(question=question, who=who)
    remarks = answer(tab).workings
    assert remarks and not any(remark in tab.text for remark in remarks)
    tab.click(WORKINGS)
    assert all(tab.text.count(remark) == 1 for remark in remarks)


def test_the_range_stands_with_the_answer_and_only_where_the_table_matters():
    tab = table(**TWELVES, width=300)
    assert said(answer(tab), "range") == {"low": "7.8%", "high": "36%"}  # 5 checks, or 2
    assert answer(tab).chance_range in tab.soup.select_one(".sl-detail").text
    assert "speed table" not in tab.set("Width", 280).text


def test_a_link_holds_only_the_scene_and_the_swimmers_in_sight():
    tab = table(party=THREE, foe_strength=3)
    alone = links.decode(tab.share().download("Copy the link"))[1]
    assert "strength" in alone and not {"party", "legs", "foe_strength", "hazard_at"} & {*alone}
    together = links.decode(tab.click("The party").click("A chase").download("Copy the link"))[1]
    assert {"party", "foe_strength"} <= {*together} and not {"strength", "width"} & {*together}


def test_the_download_has_a_row_for_each_member_and_says_who_swam_where():
    tab = table(who="party", party=THREE, units="hexes", wind=0, width=300)
    stone, mid, hale = csv.DictReader(
        tab.download("Download the results").lstrip("\ufeff").splitlines()
    )
    assert [row["Chance to make it"] for row in (stone, mid, hale)] == ["0%", "36%", "100%"]
    assert not stone["Time"] and "284 hexes" in mid["What to roll"]
    assert hale["Scene"].startswith("Hale, Mid and Stone, crossing a river 300 hexes wide")


def test_a_large_party_is_counted_whole_and_listed_in_part():
    party = "Str,Con\n" + "12,12\n" * 40 + "12,11\n"
    tab = table(who="party", party=party, units="hexes", wind=0, width=265)
    assert tab.headline.endswith("55%.") and "Only 30 are listed" in tab.text
    assert len(roster(tab)) == 30 and roster(tab)[0] == ("Swimmer 41", "55%")
    assert len(tab.download("Download the results").splitlines()) == 42


def test_a_group_is_one_choice_in_a_leg_and_for_the_foe():
    rules = sl.Rules().with_modifier("amateur", group="rank", check_bonus=8)
    rules = rules.with_modifier("sage", group="rank", speed_percent=200)
    tab = table(question="legs", rules=rules, **TWELVES, legs=[sl.Leg(300)])
    assert (
        tab.click("Rest, modifiers and pace").set("Rank", "amateur").headline.startswith("Certain")
    )
    assert tab.set("Rank", "sage")[LEGS][0].modifiers == ("sage",)
    tab.click("A chase").set("Foe's Strength", 5)
    assert "never" in tab.headline and "never" not in tab.set("Foe's rank", "sage").headline


def test_a_member_in_armour_sinks_and_is_told_what_to_drop():
    tab = table(who="party", party=NOTES, width=10)
    assert roster(tab) == [("Orla", "0%"), ("Benno", "100%")]
    orla = answer(tab).members[0].report
    assert "drop" in kinds(orla) and "chain mail" in orla.detail and orla.detail in tab.text
    assert orla.detail in unescape(tab.download("Print a card"))


def test_one_swimmers_load_takes_things_and_the_body_weight_that_is_set():
    tab = table(load="boots, dagger", body_weight=175)
    assert "lands" in kinds(answer(tab)) and "boots and a dagger" in answer(tab).subject
    tab = table(load="boots, dagger", body_weight=70)  # 5% of 150 × 70 ÷ 175 is 3 lb
    assert "sinks" in kinds(answer(tab)) and "3 lb" in tab.text and "175" not in tab.text


def test_the_result_is_the_librarys_own():
    swim = sl.swim(sl.Swimmer(12, 12))
    crossing = sl.cross(swim, width=380, current="1 knot")
    assert table(**TWELVES, width=380).app.screen.view.result() == crossing
    trips = table(question="legs", who="party", party=THREE).app.screen.view.result()
    assert [trip.swimmer.name for trip in trips] == ["Hale", "Mid", "Stone"]


def test_lengths_come_back_from_other_units():
    tab = table(question="chase")
    for units in ("Hexes", "Feet", "Metres"):
        tab.set("Units", units)
    assert tab.shown("Head start") == "30"


def test_a_name_stays_text_in_the_download_and_on_the_card():
    tab = table(who="party", party="Name,Str,Con\n=Mid <b>,12,12\n")
    assert "'=Mid" in tab.download("Download the results")
    assert "&lt;b&gt;" in tab.download("Print a card")


def test_someone_lost_only_to_the_hazard_is_told_where_to_start():
    tab = table(
        who="party",
        party=NOTES.replace(", chain mail", ""),
        units="feet",
        width=900,
        current=2,
        hazard=True,
    )
    text = tab.set("Hazard at", 1500).text
    assert "a current of 2 knots (8.1 hexes a round)" in tab.download("Print a card")
    feet = int(re.search(r"Walk at least (\d+) ft .*? is then 100%", text)[1])
    assert roster(tab.set("Hazard at", 1500 + feet))[1] == ("Benno", "100%")
    assert roster(tab.set("Hazard at", 1499 + feet))[0] == ("Benno", "0%")


def test_safety_overboard_is_only_for_the_time_asked_about():
    tab = table(
        question="overboard", who="party", party=NOTES.replace(", chain mail", ""), minutes=5
    )
    assert tab.headline == "Everyone will stay afloat until the rescue."
    assert said(answer(tab.set("Rescue in", 30)), "at risk")["who"] == "Benno"


def test_a_button_that_replaces_the_users_river_offers_the_way_back():
    assert "Back to what I had" not in Tab().set("Strength", 9).click("Swim it with").text
    tab = table().set("Width", 123).go("Explore").click("Swim it with")
    assert tab.shown("Width") != "123"
    assert tab.reload().click("Back to what I had").shown("Width") == "123"
