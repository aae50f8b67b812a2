import pytest
from hypothesis import given, settings

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.explore.picture import sketch
from swimlab.words.measures import read_time
from tests.answers.test_sentences import Judge, questions, swim_of

HEXES = units_of(sl.Rules(), "hexes")
STOPS = sl.Rules().changed({"readings.too_slow": "no_headway"})
HOPELESS = sl.Rules().changed({"checks.bonus": -17})


@settings(max_examples=60)
@given(questions())
def test_the_picture_shows_what_the_answer_says(question):
    swim, distance, _ = question
    drawn, judge, chance = sketch(*question), Judge(*question), swim.chance_at(distance)
    judge.judge(
        claim for words in (drawn.rolls, drawn.cry) for claim in getattr(words, "claims", ())
    )
    assert (drawn.mood == "sunk") == (swim.sinks and distance > 0)
    assert (drawn.mood == "ashore") == (chance == 1)
    if not swim.stages or not distance:
        return
    swum = min(distance, swim.course.end)
    assert drawn.place == pytest.approx(min(swim.reach(0.5) / distance, 1))
    assert (drawn.first_roll is None) == (swim.chance_at(swum) == 1)
    assert drawn.first_roll is None or drawn.first_roll == pytest.approx(swim.reach(1) / distance)
    assert sum(part.end - part.start for part in drawn.stretches) == pytest.approx(swum / distance)
    for part in (part for part in drawn.stretches if part.end):
        start, end = part.start * distance, part.end * distance
        judge.about(part.length, end - start)
        time = swim.rounds_to(end) - swim.rounds_to(start)
        judge.about(part.time.removeprefix(" in "), time, read_time)


@pytest.mark.parametrize(
    ("swim", "distance", "mood", "ending"),
    [
        (swim_of(), 400, "ashore", "No rolls needed. Safely across."),
        (swim_of(), 20, "ashore", "shore to shore. Sprint: 20 hexes in 2.1 rounds. No rolls"),
        (swim_of(18, 11), 264, "exhausted", "First check at 263 hexes. Likely to get across."),
        (swim_of(18, 10), 245, "exhausted", "Even odds of getting across."),
        (swim_of(18, 10), 255, "exhausted", "Under 50% chance to get past 250 hexes."),
        (swim_of(3, 9), 99, "sustained", "at 36 hexes. Likely to fail"),  # 27, and a gap of 9
        (swim_of(rules=HOPELESS), 460, "exhausted", "Sure to fail"),
        (swim_of(wind=5, rules=STOPS), 460, "treading", "Can't move past 97 hexes."),
        (swim_of(wind=6), 460, "treading", "shore to shore. Can only tread water."),
        (swim_of(pounds=40), 460, "sunk", "shore to shore. Too heavy to swim."),
        (swim_of(can_swim=False), 460, "sunk", "shore to shore. Can't swim."),
        (swim_of(pounds=40), 0, "ashore", "shore to shore. Nothing to swim."),
    ],
)
def test_each_ending_has_its_own_picture(swim, distance, mood, ending):
    drawn = sketch(swim, distance, HEXES)
    assert drawn.mood == mood and ending in drawn.in_words
