"""Odd corners of older links. tests/test_release.py opens those that the releases really made."""

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.core.packed_rules import pack_rules
from swimlab.tune.goals_file import goals_to_data

COLD = sl.Rules().with_modifier("cold", endurance_percent=-50)
OWN_GOAL = sl.Goal(distance=9, at_least=0.5)


def tune(**values):
    board = sl.workbench(link=links.encode("workbench", values))
    assert not board.error
    return board


def test_a_quick_question_becomes_the_last_goal_with_its_number_ticked():
    board = tune(
        rules=pack_rules(COLD),
        goals=goals_to_data([OWN_GOAL]),
        section="solve",
        units="feet",
        distance=900.0,
        dice="4d6 drop lowest",
        wind=3,
        fins=True,
        modifiers=["cold", "since_removed"],
        target=30.0,
        solve_for="checks.rounds",
        solve_own="modifiers.cold.endurance_percent",
    )
    own, asked = (each.goal for each in board.result)
    assert (own, asked.distance, asked.units, asked.at_least) == (OWN_GOAL, 900, "feet", 0.3)
    assert (asked.dice, asked.wind, asked.modifiers) == ("4d6 drop lowest", 3, ("fins", "cold"))
    assert board.controls["movable"].value == ["modifiers.cold.endurance_percent"]


@pytest.mark.parametrize(
    ("old", "today"),
    [(None, "goals"), ("solve", "goals"), ("compare", "numbers"), ("keep", "publish")],
)
def test_a_part_of_tune_that_has_moved_opens_where_it_is_now(old, today):
    assert tune(goals=[], section=old).controls["section"].value == today


@pytest.mark.parametrize("bad", ["far", -5, None])
def test_a_bad_entry_in_a_box_that_is_gone_gives_way_to_the_default(bad):
    asked = tune(distance=bad, target=bad).result[-1].goal
    assert (asked.distance, asked.units, asked.at_least) == (700, "metres", 0.5)


def test_a_full_list_of_goals_stays_as_it_is():
    goals = goals_to_data([OWN_GOAL] * 20)
    assert [each.goal for each in tune(goals=goals, about=-1).result] == [OWN_GOAL] * 20


def test_a_body_weight_of_nothing_was_unused_beside_a_load_in_percent():
    swimmer = {"strength": 9, "constitution": 9, "body_weight": 0, "load_unit": "percent"}
    assert not sl.explorer(link=links.encode("explorer", {**swimmer, "pinned": swimmer})).error
    assert sl.explorer(link=links.encode("explorer", {**swimmer, "load_unit": "pounds"})).error


def test_only_a_first_releases_swimmer_moves_the_chapters_pictures():
    def strength(**values):
        board = sl.lesson(link=links.encode("lesson", {"strength": 3, **values}))
        return board.controls["lesson_strength"].value

    assert strength() == 3 != strength(class_set=None)
