import pytest
from hypothesis import given, settings

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.explore.verdict import in_fifth_edition, verdict
from tests.answers.test_answers import is_the_chance, questions

METRES, FEET, HEXES = (units_of(sl.Rules(), system) for system in ("metres", "feet", "hexes"))
SWIM = sl.swim(sl.Swimmer(16, 17))


def rows(report):
    return {name: cells for name, *cells in report.rows.rows}


@settings(max_examples=40)
@given(questions())
def test_the_verdict_follows_from_the_shares_under_any_rules(question):
    swim, distance, _ = question
    judged = verdict(*question)
    asked = {"wind": swim.wind, "rules": swim.rules, "modifiers": swim.swimmer.has}
    ordinary, heroes = (
        sl.population_chance(distance=distance, dice=dice, **asked) for dice in ("3d6", "4d6")
    )
    shown = rows(judged.crowd)
    assert is_the_chance(*shown["Ordinary swimmers"], ordinary)
    assert is_the_chance(*shown["Player characters"], heroes)
    truths = {
        "all make it": heroes == 1,
        "nearly all make it": 0.9 <= heroes < 1,
        "most make it": 0.5 < heroes < 0.9,
        "some make it": 0.1 < heroes <= 0.5,
        "few make it": 0 < heroes <= 0.1,
        "none make it": heroes == 0,
    }
    assert truths[judged.crowd.headline.claims[0].kind]
    time, rolled = rows(judged.games)["This swimmer"]
    assert (time == "never") == (not swim.stages or not swim.arrives(distance))
    for _, figures in getattr(rolled, "claims", ()):
        assert is_the_chance(figures["chance"], swim.chance_at(distance))


def test_other_games_have_their_own_times_and_no_odds():
    games = rows(verdict(SWIM, 600, HEXES).games)  # 3,000 ft
    assert {name: time for name, (time, _) in games.items() if name != "This swimmer"} == {
        "D&D 5e": "20 minutes",  # 150 ft a minute
        "D&D 3.5": "20 minutes",
        "Pathfinder 2e": "10 minutes",
        "Old-School Essentials": "25 minutes",
    }
    assert [name for name, (_, rolled) in games.items() if "%" in rolled] == ["This swimmer"]
    _, rolled = games["This swimmer"]
    assert rolled == "23 checks. The chance of passing them all is 2.4%."  # 0.85 ** 23


def test_a_safe_swim_is_compared_by_the_clock_and_the_crowd_wears_the_same_gear():
    judged = verdict(sl.swim(sl.Swimmer(17, 10, gills=True), sprint=False), 250, HEXES)
    assert rows(judged.games)["This swimmer"] == ["10 minutes", "Nothing."]  # 50 rounds at 5
    assert "250 hexes in a calm, with gills and no load" in judged.crowd.detail
    assert ("This swimmer", "Time", "10 minutes") in judged.to_table().rows


def test_few_is_not_none():
    assert "Few player characters" in verdict(SWIM, 460, HEXES).crowd.headline


def test_5e_is_said_to_need_no_roll_only_in_calm_water():
    assert in_fifth_edition(SWIM, 600, HEXES) == (
        "A human takes 20 minutes, with nothing to roll in calm water."
    )
    assert "Athletics" in in_fifth_edition(sl.swim(SWIM.swimmer, wind=3), 600, HEXES)


@pytest.mark.parametrize(
    ("units", "paces"),
    [
        (METRES, ["36", "11", "29", "23", "26"]),  # 4¾ hexes a round, 1½, 25 m in 52½ s, …
        (HEXES, ["4.8", "1.5", "3.7", "3", "3.4"]),
    ],
)
def test_paces_stand_beside_real_swimmers(units, paces):
    judged = verdict(SWIM, 100, units, pinned=sl.swim(sl.Swimmer(3, 17)))
    assert [pace for (pace,) in rows(judged.paces).values()] == paces


def test_real_swims_are_tried_in_a_calm():
    # A mile is 1,056 hexes. With gills, 23 × 19 × 2 = 874 are safe, and 20 checks follow.
    in_a_gale = sl.swim(sl.Swimmer(16, 19, gills=True), wind="gale")
    said = verdict(in_a_gale, 100, FEET).paces.detail
    assert "Byron swam 5,280 ft in 70 minutes. In a calm, this swimmer's chance is 36%." in said


def test_real_swims_are_given_in_the_readers_units():
    assert sl.realism(units="hexes").rows[0][0].endswith("1,056 hexes in 350 rounds")
