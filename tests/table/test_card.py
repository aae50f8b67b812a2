import pytest

import swimlab as sl
from swimlab.table.legs import Leg

STRONG, KIT = sl.Swimmer(18, 10), sl.Swimmer(12, 12)


def cells(*texts):
    return "".join(f"<td>{text}</td>" for text in texts)


def test_each_wind_has_its_stages_checks_and_treading():
    card = sl.handout(STRONG)
    calm = "10½ for 30 hexes", "5¼ for 200 hexes", "1⅔", "240 hexes", "10 hexes"
    assert cells("Up to light", *calm, "472 rounds", "22 rounds") in card
    # 20.1 hexes of sprinting, and then a check every 6.7 hexes, which takes 6 rounds.
    assert " for 20 hexes" in card and cells("1.12", "160 hexes", "6 rounds") in card
    assert "Roll a d20: 10 or less passes" in card and "reconstruction" in card


def test_the_card_follows_the_readers_units_and_keeps_whole_hexes():
    card = sl.handout(STRONG, units="feet")
    calm = "10½ for 150 ft (30 hexes)", "5¼ for 1,000 ft (200 hexes)", "1⅔", "1,200 ft (240 hexes)"
    assert cells(*calm, "50 ft (10 hexes)", "94 minutes (472 rounds)", "22 rounds") in card


def test_the_card_names_the_dice_and_the_tries():
    rules = sl.Rules().changed({"checks.dice": 3, "checks.die": 6, "checks.tries": 2})
    assert "Roll 3d6: 10 or less passes, with 2 tries" in sl.handout(STRONG, rules=rules)


def test_a_skipped_sprint_is_left_out_of_the_stages():
    assert cells("skipped", "5¼ for 200 hexes", "1⅔", "210 hexes") in sl.handout(
        STRONG, sprint=False
    )


def test_the_weak_have_checks_in_both_stages():
    card = sl.handout(sl.Swimmer(3, 10))
    assert cells("39 hexes; 234 hexes", "9 hexes; 4 hexes", "20 rounds; 459 rounds") in card
    assert "the weak roll too" in card and "the weak" not in sl.handout(sl.Swimmer(4, 10))
    assert cells("234 hexes", "4 hexes") in sl.handout(sl.Swimmer(4, 10))


def test_treading_is_safe_for_ever_only_if_no_check_can_fail():
    assert cells("no checks", "", "no checks", "") in sl.handout(sl.Swimmer(10, 20))
    assert "no checks" not in sl.handout(sl.Swimmer(10, 19))


def test_a_stage_with_no_headway_says_so():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    assert cells("no headway", "no checks", "") in sl.handout(KIT, rules=stalls)


def test_the_units_load_limit_current_and_modifiers_follow_the_rules():
    changes = {"units.hex_feet": 10, "units.round_seconds": 6, "limits.encumbrance_percent": 8}
    rules = sl.Rules().changed(changes)
    rules = rules.with_modifier("cold", title="Cold water", speed_percent=-10, check_bonus=1)
    card = sl.handout(KIT, rules=rules, current=2.5)
    for words in (
        "A hex is 10 feet, and a round is 6 seconds",
        "A load over 8%",
        "It runs at 2.5 hexes a round",
        "a knot is 1.01 hexes",
        "Cold water: −10% speed and +1 on checks.",
    ):
        assert words in card


def test_the_card_still_serves_once_a_load_is_dropped():
    card = sl.handout(sl.Swimmer(18, 10, encumbrance_percent=6))
    assert "Sinks with their load" in card and cells("10½ for 30 hexes") in card
    assert "Sinks" not in sl.handout(sl.Swimmer(18, 10, encumbrance_percent=5))
    assert "<table" not in sl.handout(sl.Swimmer(18, 10, can_swim=False))


def test_a_journey_gives_the_rolls_of_each_leg():
    card = sl.handout(KIT, legs=[Leg(120), Leg(120, wind=4), Leg(9, wind=8), Leg(1)])
    assert "then 120 hexes in a moderate breeze" in card and "in leg 3, 240 hexes out" in card
    assert "10 checks on a d20: 12 or less passes. The first comes after 202 hexes" in card


def test_a_river_gives_the_safest_plan():
    card = sl.handout(sl.Swimmer(10, 10), width="130 ft", current=4, hazard="60 ft")
    assert "with a hazard 12 hexes downstream" in card and "a point 12 hexes downstream" in card


def test_a_river_is_planned_for_its_wind():
    card = sl.handout(KIT, width=9, current=0, wind="gale")
    assert "Helpless in a gale" in card and "once the wind falls to a fresh breeze" in card


def test_names_stay_text():
    rules = sl.Rules().changed({}, name="<i>").with_modifier("odd", title="<i>", speed_percent=900)
    party = [sl.Swimmer(9, 9, name="<i>", modifiers=["odd"]), sl.Swimmer(3, 3, name="李")]
    party.append(sl.Swimmer(9, 9, name="<i>", can_swim=False))
    scene = {"legs": [Leg(9, modifiers=["odd"])], "width": 9, "current": 9, "hazard": 5}
    card = sl.handout(party, rules=rules, **scene)
    assert "<i>" not in card and "&lt;i&gt;" in card and "李" in card


@pytest.mark.parametrize(
    ("party", "options", "words"),
    [
        ([], {}, "from 1 to"),
        (3, {}, "must be a Swimmer"),
        (KIT, {"hazard": 3}, "width"),
        (KIT, {"current": -1}, "Current"),
        (KIT, {"legs": [3]}, "Leg 1"),
    ],
)
def test_bad_input_is_refused(party, options, words):
    with pytest.raises(ValueError, match=words):
        sl.handout(party, **options)
