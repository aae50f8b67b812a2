import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.teaching.chapters import CHAPTERS, checks, gear, load, slowing, three_stages, weather
from swimlab.teaching.race import Lane, Race
from tests import by_hand

RULES = sl.Rules()


def numbers_in(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("seed", range(12))
def test_answers_follow_from_the_questions_and_mistakes_are_recognised(seed):
    def posed(chapter):
        exercise = chapter.exercise(RULES, Random(seed))
        return exercise, numbers_in(exercise.question)

    def verdict(exercise, value):
        return exercise.mark(f"{value:.2f} hexes")[1]

    exercise, (weight, most) = posed(load)
    assert verdict(exercise, most / 20) == "Right!"
    assert "just over the limit" in verdict(exercise, most // 20 + 0.05)
    assert "not of body weight" in verdict(exercise, weight / 20)

    exercise, (_, constitution) = posed(three_stages)
    assert verdict(exercise, 23 * constitution) == "Right!"
    assert "forgot the sprint" in verdict(exercise, 20 * constitution)

    exercise, (strength, constitution, *_, distance) = posed(checks)
    gap = round(4 + 0.4 * (strength - 3))
    count = len([n for n in range(1, 99) if 23 * constitution + n * gap < distance])
    assert verdict(exercise, count) == "Right!"
    assert "one check too many" in verdict(exercise, count + 1)

    exercise, (gap, *_) = posed(slowing)
    assert verdict(exercise, gap * 1.5) == "Right!"

    exercise, (constitution,) = posed(gear)
    length = 20 * constitution
    for word, factor in {"grease": 1.1, "fins": 1.3, "gills": 2}.items():
        length *= factor if word in exercise.question else 1
    assert verdict(exercise, length) == "Right!"

    exercise, (constitution,) = posed(weather)
    left = next(
        v
        for k, v in {"gentle": 0.67, "moderate": 0.5, "fresh": 0.25}.items()
        if k in exercise.question
    )
    assert verdict(exercise, 23 * constitution * left) == "Right!"
    assert "speed alone" in verdict(exercise, 23 * constitution)
    assert verdict(exercise, 9999) == "Not quite."


def test_a_tuned_rule_teaches_its_own_numbers():
    tuned = RULES.changed(
        {
            "endurance.sustained": 39,
            "limits.encumbrance_percent": 50,
            "modifiers.fins_percent": 150,
            "checks.die": 16,
            "wind.gentle_percent": 41,
            "modifiers.treading_percent": 77,
        }
    )
    ideas = [chapter.idea(tuned) for chapter in CHAPTERS]
    for idea, fresh in zip(ideas, ["50%", "39 hexes", "d16", "77%", "150%", "41%"], strict=True):
        assert fresh in idea
    assert [c.guess(RULES).right for c in (load, checks, gear)] == [0, 0, 2]
    assert [c.guess(tuned).right for c in (load, checks, gear)] == [2, 1, 1]


@settings(max_examples=60)
@given(by_hand.rule_sets, by_hand.swimmers, by_hand.winds, st.integers(0, 500), st.integers(0, 99))
def test_a_race_ends_as_the_played_swim_does(rules, who, wind, distance, seed):
    swim = sl.swim(who, wind=wind, rules=rules)
    race = Race((Lane(swim, distance), Lane(sl.swim(sl.Swimmer(18, 18), rules=rules), 30)))
    race = race.a_round_on(seed)
    while not race.over:
        race = race.to_next_check(seed)
    assert race.lanes[0].position(race.clock) == pytest.approx(
        swim.play(distance, seed=seed).distance
    )


def test_real_dice_stop_the_clock_until_they_are_rolled():
    race = Race((Lane(sl.swim(sl.Swimmer(16, 17)), 405),))
    assert race.a_round_on(None).lanes[0].status(1) == "Sprint, 395.5 hexes left."
    with pytest.raises(ValueError, match="Nobody needs to roll"):
        race.rolled(4)
    waiting = race.to_next_check(None)
    assert waiting.due == 0 and waiting.a_round_on(None) == waiting
    assert waiting.rolled(18).over and not waiting.rolled(17).over
