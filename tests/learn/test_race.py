import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.learn.race import Lane, Race
from tests import by_hand


@settings(max_examples=60)
@given(by_hand.rule_sets, by_hand.swimmers, by_hand.winds, st.integers(0, 500), st.integers(0, 99))
def test_a_race_ends_as_the_played_swim_does(rules, who, wind, distance, seed):
    swim = sl.swim(who, wind=wind, rules=rules)
    race = Race((Lane(swim, distance), Lane(sl.swim(sl.Swimmer(18, 18), rules=rules), 30)))
    race = race.a_round_on(seed)
    while not race.over:
        race = race.to_next_check(seed)
    played = swim.play(distance, seed=seed)
    assert race.lanes[0].position(race.clock) == pytest.approx(played.distance)
    assert race.lanes[0].rolls == played.rolls or swim.course.pass_chance == 1


def test_real_dice_stop_the_clock_until_they_are_rolled():
    race = Race((Lane(sl.swim(sl.Swimmer(16, 17)), 405),))
    assert race.a_round_on(None).lanes[0].position(1) == 9.5
    waiting = race.to_next_check(None)
    assert waiting.due == 0 and waiting.a_round_on(None) == waiting
    assert waiting.rolled(0, 18).over and not waiting.rolled(0, 17).over


def test_undo_takes_back_the_latest_roll_whoever_made_it():
    # Both are exhausted at 230 hexes. The stronger gets there first, and has a check every 10.
    race = Race(tuple(Lane(sl.swim(sl.Swimmer(strength, 10)), 245) for strength in (10, 18)))
    first = race.to_next_check(None)
    second = first.rolled(1, 3).to_next_check(None)
    assert (first.due, second.due) == (1, 0)
    assert second.rolled(0, 20).unrolled() == second
    assert second.unrolled() == first


@pytest.mark.parametrize("rolls", [(21,), (18, 1), (1, 1)])
def test_rolls_that_could_not_have_happened_are_refused(rolls):
    distance = 405 if rolls == (1, 1) else 500  # 405 has one check
    with pytest.raises(ValueError, match="don't fit this swim"):
        Lane(sl.swim(sl.Swimmer(16, 17)), distance, rolls)
