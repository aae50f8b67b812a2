"""Figures are from docs/rule.md. Strength and constitution 12 tire at 276 hexes, and then roll
every 8, with 60% to pass."""

import re
from html import unescape

import pytest

import swimlab as sl
from swimlab.table.legs_page import LEGS
from tests.tab import Tab

TWELVES = {"strength": 12, "constitution": 12, "units": "hexes", "wind": 0}
THREE = "Name,Str,Con,Swims\nHale,18,20,yes\nMid,12,12,yes\nStone,10,10,no\n"
NOTES = "Orla (ranger 3): Str 16, Dex 12, Con 15, chain mail\nBenno: STR 8 (-1), CON 11 (+0)\n"
PASTE = "Paste, upload or download"


def table(**given):
    return Tab("at_the_table", **given)


def roster(tab):
    return [(row.th.text, row.td.text) for row in tab.soup.select(".sl-roster tbody tr")]


def test_above_a_fall_the_safest_plan_is_one_click_away():
    tab = table().set("Water", "Above a waterfall")
    assert tab.headline.startswith("Is swept past the hazard")
    assert "Aim for a point 30 m downstream. Sprint first, and don't slow down." in tab.text
    assert "just above the hazard. Certain" in tab.click("Use this plan").headline
    assert "no other landing or pace does better" in tab.text


def test_in_a_strong_breeze_the_fall_comes_before_any_treading():
    tab = table().set("Water", "Above a waterfall").set("Wind", "Strong breeze")
    assert "in 29 seconds" in tab.text  # 30 m at 2 knots
    assert "safe for" not in tab.text and "once the wind falls" in tab.text


def test_each_member_follows_their_own_plan():
    tab = table(who="party", party=THREE).set("Water", "Above a waterfall")
    assert roster(tab.click("Use these plans")) == [
        ("Stone", "0%"),
        ("Mid", "100%"),
        ("Hale", "100%"),
    ]
    assert tab.headline == "Stone can't swim. Certain that everyone else gets there."
    assert "On average" not in tab.text


def test_the_party_is_told_its_rolls_most_in_danger_first():
    tab = table(who="party", party=THREE, units="hexes", wind=0, width=300)
    assert roster(tab) == [("Stone", "0%"), ("Mid", "36%"), ("Hale", "100%")]
    assert "36% chance that everyone else" in tab.headline
    assert "2 checks on a d20: 12 or less passes. The first comes after 284 hexes" in tab.text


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
    assert [leg.wind for leg in tab[LEGS]] == [4, 0] and "10 checks" in tab.text
    tab.click("Leg 1: remove").set("Leg 1: distance", 300)
    assert tab.headline.startswith("36% chance")
    assert len(tab.click("Undo").click("Undo")[LEGS]) == 2


def test_a_bad_leg_is_refused_by_its_number_and_the_rest_stay():
    tab = table(question="legs", **TWELVES).set("Leg 1: distance", 100).set("Leg 2: distance", -5)
    assert tab.error.startswith("Leg 2") and tab.shown("Leg 2: distance") == "-5"
    assert tab.button("Print a card").has_attr("disabled")
    assert [leg.distance for leg in Tab(storage=tab.storage)[LEGS]] == [100, 120]


def test_a_scene_travels_in_a_link_and_onto_the_card():
    tab = table(question="legs", who="party").set("Start from", "Tow a friend")
    assert "if each one tows" in tab.headline and "“Towing” are assumed" in tab.text
    assert tab.button("Towing")
    link = tab.click("Share this view").download("Copy the link")
    assert Tab(link=link).headline == tab.headline
    assert "then 152 m in a calm, towing" in tab.download("Print a card").lower()


def test_going_on_is_set_beside_turning_back():
    tab = table(question="turning", already=140, to_go=160, who="party", party=THREE, **TWELVES)
    assert tab.headline == (
        "The chance that everyone but Stone lands is 36% if they all go on, "
        "and 100% if they all turn back."
    )
    assert tab.click("One swimmer").headline.startswith("Turning back is safer: 100%, against 36%")


@pytest.mark.parametrize("who", ["one", "party"])
@pytest.mark.parametrize("question", ["turning", "chase"])
def test_a_gale_is_no_escape(question, who):
    tab = table(question=question, who=who, wind=8)
    assert "can only tread water" in tab.text and "Keeps ahead" not in tab.text


def test_a_chase_leads_with_what_is_likely_to_happen():
    foe = {"foe_strength": 18, "foe_constitution": 8}
    tab = table(question="chase", head_start=5, **foe, **TWELVES)
    assert tab.headline.startswith("The foe catches the swimmer in about")
    tab.set("Head start", 600).set("Constitution", 20)
    assert tab.headline == "The foe will probably sink before catching the swimmer."
    assert "less than 1 in a billion for the foe" in tab.text
    assert "If neither sinks" in tab.figures()[0]["layout"]["title"]["text"]
    assert table(question="chase", who="party", head_start=0).headline.endswith("at once.")


@pytest.mark.parametrize("question", ["turning", "overboard"])
def test_someone_who_cannot_swim_is_never_plotted_as_safe(question):
    (figure,) = table(question=question, can_swim=False).figures()
    assert not any(figure["data"][0]["y"])


def test_the_sample_party_opens_with_the_reason_that_one_of_them_sinks():
    assert table(who="party").headline.startswith("Thief carries too much to stay afloat.")


def test_a_plan_says_to_sprint_to_someone_who_has_chosen_not_to():
    tab = table(**TWELVES, width=270, sprint=False)
    assert "Head straight over. Sprint first" in tab.text
    assert "Certain" in tab.click("Use this plan").headline


def test_a_plan_that_is_used_lands_where_it_said():
    tab = table(strength=10, constitution=10, units="hexes", width=26, hazard=True, hazard_at=13.7)
    assert "Aim for a point 13 hexes downstream" in tab.text
    assert tab.click("Use this plan").headline.startswith("Lands 13 hexes downstream, above")
    assert tab.set("Plan", "Over, the safest").headline.startswith("Lands 13 hexes downstream")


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
        ({"plan": "safest_down", "along": 1000}, "Sprint first, then keep to"),
        ({"question": "legs", "sprint": False}, "with no sprint, swimming 183 m in a calm"),
        ({"question": "overboard"}, "until help comes in 25 minutes (125 rounds)"),
        ({"question": "turning", "sprint": False}, "185 m out with 215 m to go"),
        ({"question": "chase"}, "a head start of 30 m on a foe (strength 14, constitution 12)"),
    ],
)
@pytest.mark.parametrize("who", ["one", "party"])
def test_the_page_the_card_and_the_download_say_the_same(scene, words, who):
    tab = table(who=who, **scene)
    card, rows = unescape(tab.download("Print a card")), tab.download("Download the results")
    assert words in card and tab.headline in card
    assert ("It has no sprint" in card) == ("sprint" in scene)
    for member in tab.app.screen.view.answer.members:
        for said in (member.report.headline, member.report.rolls, member.report.advice):
            assert said in tab.text and said in card and said in rows


def test_many_checks_can_be_one_roll_on_the_page_and_the_card():
    tab = table(question="legs", **TWELVES)  # 0.6 ** 10 is 6 in 1000, and 0.6 is 600
    assert "001–006 Gets there" in tab.text and "601–1000 Sinks after 202 hexes" in tab.text
    assert "001–006</strong> Gets there" in tab.download("Print a card")
    assert "001–006: Gets there" in tab.download("Download the results")
    assert tab.text.count("our addition") == tab.download("Print a card").count("our addition") == 1
    tab = table(question="legs", who="party", party=THREE, **TWELVES).click("One roll in place")
    assert "001–006 Gets there" in tab.text and tab.text.count("our addition") == 1


def test_a_large_party_is_counted_whole_and_listed_in_part():
    party = "Str,Con\n" + "12,12\n" * 40 + "12,11\n"
    tab = table(who="party", party=party, units="hexes", wind=0, width=265)
    assert tab.headline.startswith("55% chance") and "The first 30 are listed" in tab.text
    assert len(roster(tab)) == 30 and roster(tab)[0] == ("Swimmer 41", "55%")
    assert len(tab.download("Download the results").splitlines()) == 42


def test_a_group_is_one_choice_in_a_leg_and_for_the_foe():
    rules = sl.Rules().with_modifier("amateur", group="rank", check_bonus=8)
    rules = rules.with_modifier("sage", group="rank", speed_percent=200)
    tab = table(question="legs", rules=rules, **TWELVES, legs=[sl.Leg(300)])
    assert tab.click("Rest, gear and pace").set("Rank", "amateur").headline.startswith("Certain")
    assert tab.set("Rank", "sage")[LEGS][0].modifiers == ("sage",)
    tab.click("A chase").set("Foe's strength", 5)
    assert "never" in tab.headline and "never" not in tab.set("Foe's rank", "sage").headline


def test_armour_that_is_not_counted_is_said_beside_the_answer_and_on_the_card():
    party = "Name,Str,Con,Armour\nOrla,16,15,chain mail\n"
    tab, (warning,) = table(who="party", party=party), sl.read_party(party).warnings
    assert warning in tab.soup.select_one(".sl-detail").text and tab.text.count(warning) == 1
    for card in tab.download("Print a card"), sl.handout(sl.read_party(party)):
        assert unescape(card).count(warning) == 1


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


def test_the_rows_edit_a_party_that_reads_back_whole():
    tab = table(who="party", party=THREE).click("Remove Hale").click("Add a member")
    tab.set("Mid: load", 7).set("Mid: load is in", "lb").set("Mid: name", '=Mid, "the" <b>')
    party = sl.read_party(tab.click(PASTE).download("Download the party").encode())
    assert [(m.name, m.strength, m.can_swim, m.pounds) for m in party] == [
        ('=Mid, "the" <b>', 12, True, 7),
        ("Stone", 10, False, None),
        ("", 10, True, None),
    ]
    assert "'=Mid" in tab.download("Download the results")
    assert "&lt;b&gt;" in tab.download("Download a card")


def test_only_the_member_with_uncounted_armour_is_warned_and_is_not_shown_as_safe():
    tab = table(who="party", party=NOTES, width=10)
    benno, orla = tab.soup.select(".sl-roster tbody tr")
    assert "could sink them" in orla.text and orla["class"] == ["sl-risky"]
    assert "could sink them" not in benno.text and benno["class"] == ["sl-safe"]
    assert "Benno is safe. Orla: armour" in tab.text
    for button in "Print a card", "Download the results":
        assert tab.download(button).count("could sink them") == 1
    tab.set(f"{orla.th.text}: load", "3/150")
    assert "armour or gear" not in tab.text and "left out" not in tab.text


def test_someone_lost_only_to_the_hazard_is_told_where_to_start():
    tab = table(who="party", party=NOTES, units="feet", width=900, current=2, hazard=True)
    said = tab.set("Hazard at", 1500).text
    assert "a current of 2 knots (8.1 hexes a round)" in tab.download("Print a card")
    feet = int(re.search(r"from this spot. If they start at least (\d+) ft .*? is 100%", said)[1])
    assert roster(tab.set("Hazard at", 1500 + feet))[0] == ("Benno", "100%")
    assert roster(tab.set("Hazard at", 1499 + feet))[0] == ("Benno", "0%")


@pytest.mark.parametrize(
    "scene",
    [
        {"question": "river", "width": 50},
        {"question": "legs", "legs": [sl.Leg(20), sl.Leg(50)]},
        {"question": "overboard", "minutes": 5},
        {"question": "turning"},
    ],
)
def test_of_those_who_are_certain_the_one_with_least_to_spare_is_first(scene):
    party = "Name,Str,Con\nTireless,9,20\nStrong,18,19\nWeaker,14,17\n"
    tab = table(who="party", party=party, units="hexes", **scene)
    if scene["question"] == "turning":
        tab.app.update({"already": 10})
        tab.send("memory")
    assert roster(tab) == [("Weaker", "100%"), ("Strong", "100%"), ("Tireless", "100%")]


def test_safety_overboard_is_only_for_the_time_asked_about():
    tab = table(
        question="overboard", who="party", party=NOTES.replace(", chain mail", ""), minutes=5
    )
    assert tab.headline.endswith("afloat after 5 minutes in a gale.")
    assert "Nobody is at risk if help comes in 5 minutes." in tab.text
    assert "is safe if help comes in 30 minutes." in tab.set("Help comes in", 30).text


def test_a_legs_unit_may_be_chosen_after_its_number():
    tab = table(question="legs").set("Leg 1: distance", "2640").set("Units", "Feet")
    assert tab.click("I meant 2,640 feet")[LEGS][0].distance == pytest.approx(528)
    assert "I meant" not in tab.text
    assert "I meant" not in tab.set("Leg 1: distance", "half a mile").set("Units", "Hexes").text


def test_boxes_that_take_words_have_a_full_keyboard():
    tab = table(who="party")
    assert not any(tab.box(label).has_attr("inputmode") for label in ("Width", "Thief: load"))
    assert tab.box("Thief: strength")["inputmode"] == "decimal"


def test_a_button_that_replaces_the_users_river_offers_the_way_back():
    assert "Back to what I had" not in Tab().set("Strength", 9).click("Add ").text
    tab = table().set("Width", 123).go("Explore").click("Add ")
    assert tab.shown("Width") != "123"
    assert tab.reload().click("Back to what I had").shown("Width") == "123"
