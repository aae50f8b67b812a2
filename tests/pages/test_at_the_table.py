"""Figures are from docs/rule.md. Strength and constitution 12 tire at 276 hexes, and then roll
every 8, with 60% to pass."""

import pytest

import swimlab as sl
from swimlab.pages.scene import LEGS
from swimlab.pages.who_swims import PARTY
from tests.tab import Tab

TWELVES = {"strength": 12, "constitution": 12, "units": "hexes", "wind": 0}
THREE = "Name,Str,Con,Swims\nHale,18,20,yes\nMid,12,12,yes\nStone,10,10,no\n"
PASTE = "Paste, upload or download"


def table(**given):
    return Tab("at_the_table", **given)


def roster(tab):
    return [(row.th.text, row.td.text) for row in tab.soup.select(".sl-roster tbody tr")]


def test_above_a_fall_the_safest_plan_is_one_click_away():
    tab = table().set("Water", "Above a waterfall")
    assert tab.headline.startswith("Is swept past the hazard")
    assert "Aim 30 m downstream (just above the hazard): certain" in tab.text
    assert "just above the hazard. Certain" in tab.click("Use this plan").headline
    assert "no other landing or pace does better" in tab.text


def test_in_a_strong_breeze_the_fall_comes_before_any_treading():
    tab = table().set("Water", "Above a waterfall").set("Wind", "Strong breeze")
    assert "in 29 seconds" in tab.text  # 30 m at 2 knots
    assert "safe for" not in tab.text and "the wind falling" in tab.text


def test_each_member_follows_their_own_plan():
    tab = table(who="party", party=THREE).set("Water", "Above a waterfall")
    assert roster(tab.click("Use these plans")) == [
        ("Stone", "0%"),
        ("Hale", "100%"),
        ("Mid", "100%"),
    ]
    assert tab.headline == "No chance that everyone gets there. Without Stone: certain."
    assert "on average" not in tab.text


def test_the_party_is_told_its_rolls_most_in_danger_first():
    tab = table(who="party", party=THREE, units="hexes", wind=0, width=300)
    assert roster(tab) == [("Stone", "0%"), ("Mid", "36%"), ("Hale", "100%")]
    assert "Without Stone: 36% chance" in tab.headline
    assert "2 rolls of a d20: 12 or less passes. First after 284 hexes, then every 8" in tab.text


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
    assert [leg.wind for leg in tab[LEGS]] == [4, 0] and "10 rolls" in tab.text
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
    assert "100 hexes (to 200), calm, towing" in tab.download("Print a card").lower()


def test_going_on_is_set_beside_turning_back():
    tab = table(question="turning", already=140, to_go=160, who="party", party=THREE, **TWELVES)
    assert tab.headline == (
        "The chance that everyone but Stone lands is 36% going on, and 100% turning back."
    )
    assert tab.click("One swimmer").headline.startswith("Turning back is safer: 100%, against 36%")


@pytest.mark.parametrize("who", ["one", "party"])
@pytest.mark.parametrize("question", ["turning", "chase"])
def test_a_gale_is_no_escape(question, who):
    tab = table(question=question, who=who, wind=8)
    assert "can only tread water" in tab.text and "Keeps ahead" not in tab.text


def test_a_catch_that_few_live_to_see_says_so_in_the_headline():
    foe = {"foe_strength": 18, "foe_constitution": 20}
    assert "if both" not in table(question="chase", head_start=5, **foe, **TWELVES).headline
    assert "if both last that long" in table(question="chase", head_start=400, **foe).headline
    assert table(question="chase", who="party", head_start=0).headline.endswith("at once.")


def test_a_wait_in_minutes_says_how_long_a_round_is():
    assert "A round is 12 seconds." in table(question="overboard").text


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


def test_a_refused_paste_waits_to_be_mended_or_discarded():
    tab = table(who="party", party=THREE).click(PASTE).set(PARTY.label, "Ann 12 14\nBob 10 9")
    assert tab.error and tab[PARTY] == THREE and "Add a member" not in tab.text
    assert not tab.click("Discard this text").error and tab.shown(PARTY.label) == THREE
    assert not tab.button("Print a card").has_attr("disabled")
