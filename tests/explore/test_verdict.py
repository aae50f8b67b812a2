import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.explore.verdict import (
    harshness,
    in_fifth_edition,
    speeds_compared,
    verdict_html,
    who_makes_it,
)
from tests.answers.test_sentences import questions

METRES, HEXES = (units_of(sl.Rules(), system) for system in ("metres", "hexes"))
SWIM = sl.swim(sl.Swimmer(16, 17))


def shown(swim, distance, units=HEXES):
    return BeautifulSoup(verdict_html({"This swimmer": swim}, distance, units), "html.parser")


def kinds(words):
    return [claim.kind for claim in words.claims]


@settings(max_examples=40)
@given(questions().filter(lambda question: question[1]))
def test_the_verdict_agrees_with_the_swim_under_any_rules(question):
    swim, distance, _ = question
    found = who_makes_it(swim, distance)
    if swim.sprint and not swim.swimmer.load:
        asked = {"wind": swim.wind, "rules": swim.rules, "modifiers": swim.swimmer.has}
        shares = [sl.population_chance(distance=distance, dice=d, **asked) for d in ("3d6", "4d6")]
        assert list(found.values()) == pytest.approx(shares)
    assert shown(*question).h3.text == harshness(found["Player characters"])


@pytest.mark.parametrize(
    ("kind", "lowest", "highest"),
    [
        ("all", 1, 1),
        ("nearly all", 0.9, 0.999999),
        ("most", 0.601, 0.899),
        ("half", 0.4, 0.6),
        ("some", 0.101, 0.399),
        ("few", 1e-12, 0.1),
        ("none", 0, 0),
    ],
)
def test_each_verdict_holds_from_one_threshold_to_the_next(kind, lowest, highest):
    assert kinds(harshness(lowest)) == kinds(harshness(highest)) == [kind]


def test_the_crowd_carries_the_same_load():
    assert set(who_makes_it(sl.swim(sl.Swimmer(16, 17, carrying="chain mail")), 9).values()) == {0}
    # 8 lb is 5% of 160 lb, so it takes Strength 13, which 56 of the 216 rolls of 3d6 reach.
    swim = sl.swim(sl.Swimmer(16, 17, pounds=8, gills=True))
    assert who_makes_it(swim, 9)["Ordinary swimmers"] == pytest.approx(56 / 216)
    assert "8 lb, with gills" in shown(swim, 9).text


def test_the_crowd_can_swim_even_if_this_character_cannot():
    assert set(who_makes_it(sl.swim(sl.Swimmer(16, 17, can_swim=False)), 9).values()) == {1}


def test_nobody_is_said_to_make_a_swim_of_no_distance():
    assert shown(SWIM, 1).select(".sl-share") and not shown(SWIM, 0).select(".sl-share, .sl-games")


def test_other_games_have_their_own_times():
    games = shown(SWIM, 600).select(".sl-games tbody tr")  # 3,000 ft
    assert {row("td")[0].text: row("td")[1].text for row in games} == {
        "D&D 5e": "20 minutes",  # 150 ft a minute
        "D&D 3.5": "20 minutes",
        "Pathfinder 2e": "10 minutes",
        "Old-School Essentials": "25 minutes",
    }


@pytest.mark.parametrize(
    ("load", "wind", "said"),
    [
        ({"pounds": 8.75}, 2, ["5e time", "5e calm"]),
        ({"pounds": 8.76}, 2, ["5e load", "5e calm"]),
        ({"can_swim": False}, 3, ["5e time", "5e rough"]),
    ],
)
def test_the_line_on_5e_suits_the_load_and_the_wind(load, wind, said):
    words = in_fifth_edition(sl.swim(sl.Swimmer(16, 17, **load), wind=wind), 600, HEXES)
    assert kinds(words) == said and words.claims[0].figures == {"time": "20 minutes"}


@pytest.mark.parametrize(
    ("units", "speeds"),
    [
        (METRES, ["36", "11", "29", "23", "26"]),  # 4¾ hexes a round, 1½, 25 m in 52½ s, …
        (HEXES, ["4¾", "1½", "3.75", "3.02", "3.44"]),
    ],
)
def test_speeds_stand_beside_real_swimmers(units, speeds):
    found = speeds_compared({"Strong": SWIM, "Weak": sl.swim(sl.Swimmer(3, 17))}, units)
    assert [speed for _, speed in found.rows] == speeds


def test_real_swims_are_given_in_the_readers_units():
    assert sl.realism(units="hexes").rows[0][0].endswith("1,056 hexes in 350 rounds")
