import pytest
from pytest import approx

import swimlab as sl
from swimlab.learn.crowd import survivors

SWIM = sl.swim(sl.Swimmer(16, 17))  # checks at 400, 409, 418, ...


@pytest.mark.parametrize(
    ("distance", "rolls", "arrived", "reached"),
    [
        (400, [], True, 400),
        (405, [17], True, 405),
        (405, [18], False, 400),
        (460, [1, 20], False, 409),
    ],
)
def test_typed_dice_decide(distance, rolls, arrived, reached):
    play = SWIM.play(distance, rolls=rolls)
    assert (play.arrived, play.distance) == (arrived, approx(reached))


def test_the_log_has_every_round_and_check():
    log = SWIM.play(460, rolls=[4, 20]).to_frame()
    assert list(log.distance[:2]) == [9.5, 19]
    assert log.dropna()[["distance", "event", "roll"]].to_numpy().tolist() == [
        [400, "passes", 4],
        [409, "fails", 20],
    ]
    assert log.event.iloc[-1] == "sinks"


def test_play_and_the_exact_odds_agree():
    share = sum(SWIM.play(460, seed=seed).arrived for seed in range(3000)) / 3000
    assert share == approx(0.85**7, abs=0.026)  # three standard errors
    assert survivors(SWIM.course, 7, 100_000, seed=1)[-1] / 100_000 == approx(0.85**7, abs=0.0045)
    assert SWIM.play(460, seed=1) == SWIM.play(460, seed=1)


def test_a_swimmer_who_sinks_rolls_nothing():
    play = sl.swim(sl.Swimmer(16, 17, can_swim=False)).play(10**9, rolls=[])
    assert (play.arrived, play.distance, list(play.to_frame().event)) == (False, 0, ["sinks"])


@pytest.mark.parametrize(
    ("distance", "dice", "message"),
    [
        (460, {"rolls": [4]}, "Too few rolls: 1 given, and check 2 of 7 falls at 409"),
        (405, {"rolls": [4, 21]}, "Roll 2 must be a whole number from 1 to 20"),
        (405, {"rolls": [4], "seed": 1}, "not both"),
        (10**6, {"seed": 1}, "100,000 rounds"),
    ],
)
def test_bad_dice_are_refused(distance, dice, message):
    with pytest.raises(ValueError, match=message):
        SWIM.play(distance, **dice)


KIND = sl.Rules().changed({"checks.dice": 3, "checks.die": 6, "checks.tries": 2})
SECOND_CHANCE = sl.swim(sl.Swimmer(18, 10), rules=KIND)  # checks at 240, 250, ...


def test_a_failed_roll_is_tried_again_and_tries_dont_carry_over():
    play = SECOND_CHANCE.play(275, rolls=[10, 11, 3, 18, 11, 5])
    assert list(play.to_frame().dropna().event) == [
        *("passes", "tries again", "passes", "tries again", "fails")
    ]
    assert (play.distance, play.rolls) == (260, (10, 11, 3, 18, 11))
    assert repr(play).endswith("and 3 checks")
    with pytest.raises(ValueError, match="Roll 1 must be a whole number from 3 to 18"):
        SECOND_CHANCE.play(245, rolls=[2])
    with pytest.raises(ValueError, match="2 given, and check 2 of 2 falls at 250"):
        SECOND_CHANCE.play(255, rolls=[3, 11])


def test_seeded_dice_are_added_up():
    share = sum(SECOND_CHANCE.play(255, seed=seed).arrived for seed in range(2000)) / 2000
    assert share == approx(0.75**2, abs=0.034)  # three standard errors


def test_a_check_that_can_fail_is_never_called_certain():
    many = {"checks.dice": 10, "checks.die": 100, "checks.bonus": 1000}
    rules = sl.Rules().changed(many | {"readings.top_roll": "always_fails"})
    assert sl.swim(sl.Swimmer(18, 10), rules=rules).chance_at(245) < 1
