import re

import pytest
from pytest import approx

import swimlab as sl
from swimlab.tune.goals import Goal
from swimlab.tune.what_matters import influences

RULES = sl.Rules()


def test_what_matters_ranks_and_sets_the_idle_apart():
    found = {influence.key: influence for influence in sl.what_matters(distance=460)}
    swings = [influence.swing for influence in found.values()]
    assert swings == sorted(swings, reverse=True)
    quarter_up = RULES.changed({"endurance.sustained": 25})
    assert found["endurance.sustained"].highest == approx(
        sl.population_chance(distance=460, rules=quarter_up)
    )
    assert found["speeds.exhausted"].label == "assumed" and found["speeds.exhausted"].swing
    assert found["speeds.sprint"].swing == found["modifiers.fins_percent"].swing == 0
    assert {i.key: i.swing for i in sl.what_matters(distance=460, answer="time")}["speeds.sprint"]


def test_a_trial_in_which_nobody_arrives_is_not_a_time_of_0():
    assert min(i.lowest for i in sl.what_matters(distance=460, answer="time", wind=5)) > 460 / 10.5


def matters(**question):
    return {influence.key: influence for influence in sl.what_matters(**question)}


def test_the_first_check_falls_one_gap_into_exhaustion():
    # Everyone is spent at 23 x 10.5 hexes on average, and rolls 6 hexes later at a speed of 1.
    level = RULES.changed(
        {"checks.weak_strength": 0, **{f"speeds.{s}.exhausted": 1 for s in range(1, 26)}}
    )
    rounds = matters(distance=1, answer="first check", rules=level)["checks.rounds"]
    assert (rounds.lowest, rounds.today, rounds.highest) == approx((245.5, 247.5, 249.5))
    assert matters(distance=1, answer="first check", wind=8)["checks.rounds"].today == 0


def test_with_nobody_arriving_there_is_no_time_to_move():
    assert sl.what_matters(distance=100, answer="time", wind=8) == []


def test_own_modifiers_are_ranked_and_solved():
    cold = RULES.with_modifier("cold", title="Cold water", endurance_percent=-50)
    key = "modifiers.cold.endurance_percent"
    found = matters(distance=200, rules=cold, modifiers=["cold"])[key]
    assert [(move.way, move.value) for move in found.moves] == [("lower", -62), ("raise", -38)]
    assert found.swing and not matters(distance=200, rules=cold)[key].swing
    # 39 hexes a point does it and 38 doesn't, so 23 must grow to more than 41 and at most 42.
    solution = sl.solve(key, target=0.5, distance=460, rules=cold, modifiers=["cold"])
    assert solution.met and 41 < 23 * (1 + solution.value / 100) <= 42
    assert "“Cold water: endurance”" in repr(solution)


def test_advice_points_towards_a_missed_goal():
    def ways(**bounds):
        goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), **bounds)
        return {i.key: i.advice.way for i in influences(goal) if i.advice}

    assert ways(at_least=0.01) == {}
    up, down = ways(at_least=0.03), ways(at_most=0.01)
    assert (up["endurance.sustained"], up["checks.die"]) == ("raise", "lower")
    assert (down["endurance.sustained"], down["checks.die"]) == ("lower", "raise")
    assert "speeds.sprint" not in up


def test_advice_for_a_narrow_goal_stops_short_of_overshooting():
    # Each point of sustained endurance spares the hero 16 of the 160 hexes with a check every 9.
    goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.04, at_most=0.05)
    advice = {each.key: each.advice for each in influences(goal) if each.advice}
    assert (advice["endurance.sustained"].value, advice["endurance.sustained"].answer) == (
        22,
        approx(0.8**14),
    )
    assert "checks.tries" not in advice  # 0.96 ** 17 is further off than today
    assert all(goal.miss(move.answer) < goal.miss(0.8**17) for move in advice.values())


def test_advice_on_rolls_lengthens_the_gap():
    goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), most_rolls=14)
    advice = {each.key: each.advice for each in influences(goal, "rolls") if each.advice}
    assert (advice["checks.rounds"].way, advice["checks.rounds"].answer) == ("raise", 13)
    assert (advice["checks.die"].value, advice["checks.die"].answer) == (12, 0)  # it can't fail


def test_one_swimmer_gets_a_table_and_a_sentence():
    # Spent after 391 hexes, with 7 checks. At 15 a point it is 306, and 17; at 25 there are none.
    found = sl.what_matters(distance=460, swimmer=sl.Swimmer(16, 17))
    frame = found.to_frame()
    assert list(frame.loc["endurance.sustained", ["lowest", "today", "highest"]]) == approx(
        [0.85**17, 0.85**7, 1]
    )
    assert re.findall(r"“(.*?)”|([\d.]+%)", found.headline) == [
        ("Sustained endurance", ""),
        ("", "32%"),
        ("", "6.3%"),
        ("", "100%"),
    ]
    assert (
        repr(found).count("\n") == found._repr_html_().count("<tr>") == 1 + (frame.swing > 0).sum()
    )
    with pytest.raises(ValueError, match="not both"):
        sl.what_matters(distance=460, swimmer=sl.Swimmer(16, 17), dice="4d6")


def test_the_sentence_names_equals_and_knows_when_nothing_matters():
    # One check, at 237 hexes, which several numbers can put off, and none can make two.
    tied = sl.what_matters(
        distance=238,
        swimmer=sl.Swimmer(10, 10),
        answer="rolls",
        rules=RULES.changed({"checks.rounds": 60, "endurance.sustained": 13.7}),
    )
    most = [each.title for each in tied if each.swing == tied[0].swing]
    assert re.findall("“(.*?)”", tied.headline) == most and len(most) > 1
    assert sl.what_matters(distance=1).headline.startswith("No small change")
    assert sl.what_matters(distance=9, answer="time", wind=8).headline.startswith("Nobody gets")


@pytest.mark.parametrize(
    ("bounds", "sides"),
    [({"at_least": 0.3}, 12), ({"at_most": 0.001}, 100), ({"at_least": 0.3, "at_most": 0.4}, None)],
)
def test_only_dice_that_exist_are_advised(bounds, sides):
    # A d17 would give this swimmer 36%.
    found = influences(Goal(distance=528, swimmer=sl.Swimmer(16, 16), **bounds))
    move = next(each.advice for each in found if each.key == "checks.die")
    assert (move and move.value) == sides
    assert len(found.advice) == 3
