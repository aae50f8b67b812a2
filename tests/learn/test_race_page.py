"""The lesson's last part: a swim played with dice."""

import re

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.learn.race_page import ROLLS
from tests.learn.test_page import guessed
from tests.tab import Tab


@pytest.fixture
def tab():
    """Strength 13 and constitution 15: exhausted at 345, and then a check every 8 hexes."""
    return Tab("lesson", seed=1).click("Play a swim")


def with_party(tab, text):
    return (
        tab.click("The party").click("Paste, upload").set("The party", text).click("Use this party")
    )


def played_out(tab):
    while "is over" not in tab.headline:
        tab.click("Swim to the next check")
    return tab[ROLLS]


def test_a_mistyped_roll_can_be_undone(tab):
    tab.set("Distance", 360).click("I roll real dice").click("Swim to the next check")
    assert "roll 15 or less on a d20" in tab.text and "7 hexes (10.7 m) to go" in tab.text
    assert "from 1 to 20" in tab.set("The die shows", 61).error
    assert tab.set("The die shows", 16).headline == "The swim is over: 0 of 1 arrived."
    assert tab.button("Undo the last roll").has_attr("data-once")
    assert "must roll" in tab.click("Undo the last roll").headline
    assert played_out(tab.set("The die shows", 15)) == ((15,),)
    assert tab.headline == "The swim is over: 1 of 1 arrived."


def test_start_again_has_new_dice_and_a_set_number_brings_back_the_old(tab):
    first = played_out(tab)
    assert tab.click("Start again").headline == "Ready to swim."
    assert played_out(tab) != first
    assert played_out(tab.set("Replay code", 1)) == first


def test_a_crowd_is_sent_for_every_member(tab):
    with_party(tab, "name,str,con\nAnn,18,10\nBob,18,20\nCy,18,9")
    tab.set("Distance", 245).click("Try this swim 1,000").click("Try this swim 1,000")
    ann, bob, cy = map(int, re.findall(r"(\d+) of 2000", tab.text.replace(",", "")))
    assert bob == 2000
    assert (ann / 2000, cy / 2000) == pytest.approx((0.5, 0.45**3), abs=0.04)
    assert "Cy" in tab.set("Plot for", "Cy").soup.select_one("figure").text


def test_a_gale_stops_a_swimmer_but_does_not_drown_them(tab):
    assert tab.set("Wind", "Gale").headline == "The swim is over: 0 of 1 arrived."
    assert "can tread water" in tab.text and "Sinks" not in tab.text


def test_a_party_of_25_swims_in_heats(tab):
    with_party(tab, "str,con\n" + "9,9\n" * 25)
    assert len(played_out(tab)) == 24
    assert len(played_out(tab.set("Heat", "Swimmers 25"))) == 1
    assert len(tab.click("Try this swim 1,000").soup.select(".sl-tallies .sl-amount")) == 25


def test_a_bad_distance_is_no_dead_end(tab):
    assert "Distance" in tab.set("Distance", -5).error
    assert tab.click("1 Load").error == ""
    assert tab.click("Play a swim").shown("Distance") == "-5"
    assert "shorter distance" in tab.set("Distance", 999999999).reload().error
    assert tab.set("Distance", 100).headline == "Ready to swim."


def test_the_chapters_settings_stay_out_of_play(tab):
    before = tab.text
    guessed(tab, "2 Stages").set("Constitution", 3).set("Start with a sprint", False)
    guessed(tab, "5 Bonuses").set("Fins", True)
    guessed(tab, "6 Wind").set("Wind", "Gale")
    tab.click("Play a swim")
    assert tab.text == before and not tab.shown("Fins") and tab.shown("Wind").startswith("Light")
    assert "with 7 hexes" in tab.set("Distance", 360).click("Swim to the next check").text


@pytest.mark.parametrize("rolls", [-1, [-1], [[-1]], [[1.5]], "x"])
def test_a_link_with_impossible_rolls_is_refused_in_words(rolls):
    tab = Tab("lesson", link=links.encode("lesson", {"chapter": 6, "rolls": rolls}))
    assert re.match("That link can't be opened: .*roll", tab.error)
    assert tab.click("Play a swim").headline == "Ready to swim."


def test_rolls_that_do_not_fit_the_swim_can_be_cleared():
    tab = Tab("lesson", link=links.encode("lesson", {"chapter": 6, "rolls": [[99]]}))
    assert "don't fit" in tab.error
    assert tab.click("Start again").headline == "Ready to swim."


def test_typed_rolls_carry_a_swimmer_from_check_to_check_and_then_a_crowd_is_sent(tab):
    tab.click("I roll real dice").click("Swim to the next check")
    for _ in range(2):
        assert "The swimmer must roll" in tab.headline
        assert "Rolled 15, and passed" in tab.set("The die shows", 15).text
        tab.click("Swim to the next check")
    assert "Sinks, with 11 hexes" in tab.set("The die shows", 16).text  # 380 - (345 + 3 × 8)
    assert "We rolled 1,000 swims" in tab.click("Try this swim 1,000").text


def test_a_swim_under_way_locks_whatever_would_wipe_it(tab):
    def locked():
        return [
            bool(tab.box(label).find_parent("fieldset", disabled=True))
            for label in ("Fins", "Strength", "Wind", "Distance", "Replay code")
        ]

    assert not any(locked())
    tab.click("Swim one round")
    assert all(locked())
    assert tab.click("End this swim").headline == "Ready to swim." and not any(locked())
    played_out(tab)
    assert not any(locked())


def test_the_swimmer_from_explore_has_dice_to_roll():
    # Strength 16 and constitution 17: checks at 400, 409 and 418 hexes.
    tab = Tab().go("Learn").click("Play a swim").click("I roll real dice")
    assert tab.shown("Distance") == "419" and "no dice to roll" not in tab.text
    tab.set("Distance", 400).click("1 Load").click("Play a swim")
    assert "no dice to roll" in tab.text
    assert "must roll" in tab.set("Distance", 401).click("Swim to the next").headline


def test_a_swimmer_who_never_fails_is_told_why_there_are_no_dice(tab):
    assert "no dice to roll" in tab.set("Distance", 500).set("Constitution", 20).text
    assert "no dice" not in tab.set("Constitution", 19).text


def test_with_a_d12_check_the_swim_still_opens_with_dice_to_roll():
    tab = Tab("lesson", rules=sl.Rules().changed({"checks.die": 12})).click("Play a swim")
    tab.click("I roll real dice").click("Swim to the next check")
    assert "roll 9 or less on a d12" in tab.text  # as likely as 15 is on a d20


@pytest.mark.parametrize("typed", ["20", "61"])
def test_a_roll_that_is_typed_too_soon_is_never_used(tab, typed):
    tab.click("I roll real dice").set("The die shows", typed)
    assert "wasn't used" in tab.text and tab.shown("The die shows") == ""
    tab.click("Swim to the next check")
    assert (tab.shown("The die shows"), tab.error, tab[ROLLS]) == ("", "", ((),))


def test_a_refused_roll_does_not_follow_into_the_next_swim(tab):
    tab.click("I roll real dice").click("Swim to the next check").set("The die shows", 61)
    tab.click("Start again").click("Swim to the next check")
    assert (tab.shown("The die shows"), tab.error) == ("", "")


def test_3d6_and_a_second_try_are_rolled_by_hand():
    rules = sl.Rules().changed({"checks.dice": 3, "checks.die": 6, "checks.tries": 2})
    tab = Tab("lesson", rules=rules, chapter=6, distance=365, dice="typed")  # two checks
    assert "roll 15 or less on 3d6, with 2 tries" in tab.click("Swim to the next check").text
    assert "from 3 to 18" in tab.set("The dice add up to", 2).error
    assert "The 16 fails, but one try is left." in tab.set("The dice add up to", 16).text
    assert "Rolled 16 and then 15, and passed." in tab.set("The dice add up to", 15).text
    tab.click("Swim to the next check").set("The dice add up to", 17).set("The dice add up to", 18)
    assert "Sinks, with 4 hexes (6.1 m) to go. Rolled 17 and then 18, and failed." in tab.text


def test_armour_sinks_a_racer_and_clothes_are_said_to_cancel_grease(tab):
    with_party(tab, "name,str,con,armour,greased\nAnn,18,10,plate,no\nBob,18,10,clothes,yes")
    assert "Sinks. Plate mail weighs 45 lb." in tab.text
    assert [kind for kind, _ in tab.app.screen.view.answer.claims] == ["no grease"]


def test_the_distance_takes_any_unit_and_the_crowd_follows_the_readers(tab):
    assert tab.set("Distance", "half a mile").shown("Distance") == "528"
    assert "hexes (805 m)" in tab.text
    (plot,) = tab.set("Units", "Feet").click("Try this swim 1,000").figures()
    assert plot["data"][1]["x"][0] == 5 * (345 + 8)
    assert tab.shown("Distance") == "528" and tab.app.screen.view.result().swimmer.strength == 13
