import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.learn.chapter import Dealer, Exercise
from swimlab.learn.chapters import CHAPTERS, bonuses
from tests import by_hand

load, three_stages, checks, slowing, gear, weather = CHAPTERS
RULES = sl.Rules()
HEXES = units_of(RULES, "hexes")
TUNED = RULES.changed(
    {
        "endurance.sustained": 39,
        "limits.encumbrance_percent": 25,
        "modifiers.fins_percent": 150,
        "checks.die": 16,
        "checks.bonus": -1,
        "wind.gentle_percent": 41,
        "modifiers.treading_percent": 77,
    }
)


def told(chapter, rules):
    return " ".join(f"{fact.lead} {fact.text}" for fact in chapter.facts(rules))


def numbers_in(text):
    return [float(n.replace(",", "")) for n in re.findall(r"[0-9][0-9,]*(?:\.[0-9]+)?", text)]


@pytest.mark.parametrize("number", range(12))
def test_answers_follow_from_the_questions_and_mistakes_are_named(number):
    def posed(chapter):
        exercise = chapter.exercise(RULES, Dealer("any", number))
        return exercise, numbers_in(exercise.question)

    def verdict(exercise, value):
        return exercise.mark(f"{value:.2f}")[1]

    exercise, (most,) = posed(load)
    assert verdict(exercise, most / 20) == "Right!"
    assert "too high" in verdict(exercise, most / 20 + 0.15)
    assert "on land" in verdict(exercise, most)

    exercise, (strength, constitution) = posed(three_stages)
    assert verdict(exercise, 23 * constitution) == "Right!"
    assert "forgot the sprint" in verdict(exercise, 20 * constitution)
    assert strength == constitution or "not Strength" in verdict(exercise, 23 * strength)

    exercise, (strength, constitution, *_, distance) = posed(checks)
    gap = round(4 + 0.4 * (strength - 3))
    count = len([n for n in range(1, 99) if 23 * constitution + n * gap < distance])
    assert verdict(exercise, count) == "Right!" and distance == int(distance)
    assert "one too many" in verdict(exercise, count + 1)

    exercise, (gap, *_) = posed(slowing)
    speeds = {"⅔": 2 / 3, "¾": 0.75, "0.8": 0.8}
    (speed,) = (value for words, value in speeds.items() if words in exercise.question)
    assert verdict(exercise, gap / speed) == "Right!"
    assert "come by distance" in verdict(exercise, 6)

    exercise, (constitution,) = posed(gear)
    bonuses = {"grease": 0.1, "fins": 0.3, "gills": 1}
    one, other = (bonus for word, bonus in bonuses.items() if word in exercise.question)
    assert verdict(exercise, 20 * constitution * (1 + one) * (1 + other)) == "Right!"
    assert "one after the other" in verdict(exercise, 20 * constitution * (1 + one + other))

    exercise, figures = posed(weather)
    winds = {"gentle": Fraction(67, 100), "moderate": Fraction(1, 2), "fresh": Fraction(1, 4)}
    (left,) = (share for word, share in winds.items() if word in exercise.question)
    strength, constitution, *_, distance = figures
    gap, past = round(4 + 0.4 * (strength - 3)), Fraction(str(distance)) - 23 * constitution * left
    in_wind, in_calm = (math.ceil(past / apart) - 1 for apart in (gap * left, gap))
    assert verdict(exercise, in_wind) == "Right!"
    assert in_calm == in_wind or "closer together" in verdict(exercise, in_calm)
    assert "too high" in verdict(exercise, 9999)


@pytest.mark.parametrize(("percent", "kit"), [(4.375, 7), (4.37, 0), (9.375, 15), (9.37, 7)])
def test_the_heaviest_kit_that_swims_is_the_right_guess(percent, kit):
    guess = load.guess(RULES.changed({"limits.encumbrance_percent": percent}), HEXES)  # of 160 lb
    assert numbers_in(guess.choices[guess.right]) == [kit]


@pytest.mark.parametrize(
    ("answer", "unit", "right", "wrong"),
    [
        (
            8,
            "lb",
            ["8.0", " 8 lb.", "eight", "8 pounds"],
            ["7.9", "7", "8.1", "9", "", "-8", "8 kg"],
        ),
        (215.74, "hexes", ["215.74", "215,7", "215.8", "215", "216"], ["215.5", "215.72", "217"]),
        (1040, "hexes", ["1,040 hexes"], ["1.04", "1041", "1040 m"]),
        (1.5, "rounds", ["1.5", "1 1/2"], ["1", "2", "1.5 min"]),
        (4, "checks", ["4 rolls", "four"], ["4 hexes", "3", "4.4"]),
    ],
)
def test_an_answer_may_be_rounded_but_not_merely_near(answer, unit, right, wrong):
    exercise = Exercise("", answer, unit, "", "", {})
    assert [typed for typed in right + wrong if exercise.mark(typed)[0]] == right


def test_a_limit_cannot_be_rounded_up():
    exercise = Exercise("", 8.5, "lb", "", "", {}, if_rounded_up="It sinks.")
    assert (exercise.mark("8"), exercise.mark("9")) == (
        (True, "Right!"),
        (False, "Not quite. It sinks."),
    )


def test_a_house_rule_teaches_its_own_numbers():
    facts = [told(chapter, TUNED) for chapter in CHAPTERS]
    fresh = ["25%", "39 hexes", "Constitution minus 1 or less", "by 2.655", "150%", "41%"]
    assert [words for words, text in zip(fresh, facts, strict=True) if words not in text] == []


def test_guesses_follow_a_house_rule():
    def truths(rules):
        guesses = (chapter.guess(rules, HEXES) for chapter in (load, checks, gear))
        return [guess.choices[guess.right] for guess in guesses]

    assert truths(RULES) == ["Clothes, boots and a dagger (7 lb)", "Under a third", "Gills"]
    assert truths(TUNED) == ["Chain mail and a shield (35 lb)", "Under a third", "Fins"]
    generous = RULES.changed({"checks.bonus": 4, "modifiers.fins_percent": 100})
    assert truths(generous)[1:] == ["Under a third", "It's a tie"]
    four_tries = RULES.changed({"checks.die": 2, "checks.tries": 4})  # (15/16) ** 10 is 0.52
    assert truths(four_tries)[1] == "Between a third and two thirds"
    assert numbers_in(" ".join(load.guess(TUNED, HEXES).choices)) == [35, 75, 0, 15]


@settings(max_examples=40)
@given(by_hand.rule_sets_with_own(), st.integers(0, 99))
def test_under_any_rules_the_solution_is_marked_right(rules, number):
    for chapter in CHAPTERS:
        exercise = chapter.exercise(rules, Dealer("any", number))
        assert exercise.mark(exercise.solution)[0], (exercise.question, exercise.solution)
        assert not re.search(r"\b(inf|nan)\b", f"{exercise} {chapter.guess(rules, HEXES)}")


def test_no_exercise_gives_a_swimmer_two_ranks_or_a_modifier_that_changes_nothing():
    rules = RULES.with_modifier("lucky", extra_tries=1)
    for name in "amateur", "sage", "expert":
        rules = rules.with_modifier(name, endurance_percent=50, group="rank")
    worn = [set(bonuses.exercise(rules, Dealer("any", n)).modifiers) for n in range(60)]
    assert max(len(names & {"amateur", "sage", "expert"}) for names in worn) == 1
    assert not any("lucky" in names for names in worn)


def test_with_a_d12_check_the_exercises_swimmer_can_fail():
    rules = RULES.changed({"checks.die": 12})
    questions = (checks.exercise(rules, Dealer("any", n)).question for n in range(20))
    assert max(numbers_in(question)[1] for question in questions) == 11


def test_the_working_says_when_a_check_falls_at_the_shore():
    seen = set()
    for seed in range(20):
        exercise = checks.exercise(RULES, Dealer("Checks", seed))
        strength, constitution, *_, distance = numbers_in(exercise.question)
        left, gap = distance - 23 * constitution, round(4 + 0.4 * (strength - 3))
        seen.add(left % gap == 0)
        assert ("right at the shore" in exercise.worked) == (left % gap == 0)
    assert seen == {True, False}
