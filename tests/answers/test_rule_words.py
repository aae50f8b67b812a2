import pytest

import swimlab as sl
from swimlab.answers import rule_words
from swimlab.core.parameters import READINGS
from swimlab.core.rules import units_of


@pytest.mark.parametrize(
    ("part", "changes", "words"),
    [
        (rule_words.units_rule, {"units.hex_feet": 10, "units.round_seconds": 6}, "10 feet and a"),
        (rule_words.load_rule, {"limits.encumbrance_percent": 40}, "more than 40%"),
        (rule_words.check_spacing, {"checks.rounds": 9}, "multiply it by 9"),
        (rule_words.check_spacing, {}, "first check comes 9 hexes after you become exhausted"),
        (rule_words.check_spacing, {"checks.rounds": 5}, "the second at 15,"),
        (rule_words.treading_rule, {}, "numbers by 2¼"),
        (rule_words.treading_rule, {"limits.minimum_speed": 0.5}, "100 hexes comes after 300 r"),
        (rule_words.treading_rule, {"readings.treading": "own_speed"}, "100 comes after 150 r"),
        (rule_words.weak_checks, {"checks.weak_strength": 1}, "Strength 1 or less"),
        (rule_words.check_roll, {}, "Constitution or less on a d20. Fail one"),
        (rule_words.check_roll, {"checks.bonus": 1}, "Constitution plus 1 or less"),
        (rule_words.check_roll, {"checks.bonus": -2}, "Constitution minus 2 or less"),
        (rule_words.check_roll, {"checks.dice": 3, "readings.top_roll": "always_fails"}, "of 60"),
        (rule_words.check_roll, {"checks.tries": 2}, "2 tries"),
        (rule_words.slowing_rule, {"limits.minimum_speed": 1.5}, "1½ hexes a round"),
        (rule_words.wind_rule, {"wind.moderate_percent": 40}, "40% in a moderate breeze"),
    ],
)
def test_each_part_of_the_rule_follows_a_house_rule(part, changes, words):
    assert words in part(sl.Rules().changed(changes))


def test_nothing_is_said_of_the_weak_where_nobody_is():
    assert rule_words.weak_checks(sl.Rules().changed({"checks.weak_strength": 0})) == ""


@pytest.mark.parametrize(("system", "length"), [("hexes", "28 hexes"), ("feet", "140 ft")])
def test_the_rule_in_brief_is_in_the_readers_units(system, length):
    rules = sl.Rules().changed({"endurance.sustained": 28})
    assert length in rule_words.rule_in_brief(rules, units_of(rules, system))["Stages"]


def test_every_way_to_read_the_rule_has_its_words():
    worded = {
        "stacking": rule_words.STACKING,
        "check_distance": rule_words.WIND_AND_CHECKS,
        "too_slow": rule_words.TOO_SLOW,
    }
    for key, words in worded.items():
        assert words.keys() == READINGS[f"readings.{key}"].options.keys()


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ({}, "no effect"),
        ({"extra_tries": 1, "gap_percent": 1}, "+1% distance between checks and +1 try at each"),
        ({"extra_tries": 2}, "+2 tries at each check"),
        ({"endurance_percent": 50, "in_sprint": False}, "+50% endurance after the sprint"),
        ({"speed_percent": -12.5}, "−12½% speed"),
    ],
)
def test_a_house_modifier_is_told_by_what_it_does(numbers, words):
    rules = sl.Rules().with_modifier("sage", **numbers)
    assert rule_words.effects(rules.modifier("sage"), rules).startswith(words)
