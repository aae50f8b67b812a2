import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.core.odds import Fate
from swimlab.table.river import river as river_plot
from swimlab.table.river import river_report
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.reader import (
    DISTANCES,
    KNOWN,
    PAT,
    Reader,
    cast_of,
    casts,
    crossing_party,
    kinds,
    said,
    traces,
)

FALL = {"width": "30 m", "current": "2 knots", "hazard": "30 m"}


def follow(orders, reader, cast, wind, river):
    """Swim as a plan's words say."""
    limit = re.search(r"no faster than (\S+) (of a )?hex", orders)
    sprint = "Sprint as far as you can" in orders
    assert sprint != ("Don't sprint" in orders) and bool(limit) != ("usual pace" in orders)
    who, speed_limit = cast.swimmers[0], limit and limit[1]
    swim = sl.swim(who, wind=wind, rules=cast.rules, sprint=sprint, speed_limit=speed_limit)
    if river["landing"] is None and "Head straight over" not in orders:
        place = re.search(r"to land (.*?(?:stream|opposite))[.,]", orders)[1]
        river = river | {"landing": reader.bank(place)}
    crossing = sl.cross(swim, **river)
    assert ("short of the hazard" in orders) == (
        river["hazard"] is not None and crossing.landing == approx(river["hazard"])
    )
    heads_upstream = crossing.drift < crossing.current * crossing.rounds
    assert ("into the current" in orders) == bool(
        heads_upstream and crossing.width and crossing.current
    )
    return crossing


RIVERS = st.fixed_dictionaries(
    {
        "width": DISTANCES,
        "current": st.sampled_from([0, 0.5, 2.0137, 4]),
        "landing": st.sampled_from([None, None, None, -50, 0, 900]),
        "hazard": st.sampled_from([None, 0, 10, 77.7, 950]),
    }
)


@settings(max_examples=120)
@given(casts(), by_hand.winds, RIVERS, st.booleans())
def test_what_is_said_of_a_river(cast, wind, river, follows_plan):
    (who,), rules = cast.swimmers, cast.rules
    plan = sl.safest_plan(who, wind=wind, rules=rules, **river)
    crossing = sl.cross(sl.swim(who, wind=wind, rules=rules), **river)
    report = river_report(cast, [plan], None if follows_plan else [crossing])
    json.dumps(river_plot([crossing] * 2, plans=plan), allow_nan=False)
    reader, swim = Reader(report, cast.units), crossing.swim
    if not river["width"] and not river["landing"]:
        assert reader.take("nothing to swim") and reader.is_done()
        assert repr(plan) == report.headline and not report.advice
        assert "Landing" not in traces(river_plot(crossing))
        assert report.members[0].verdict == "No swim" and bool(report.detail) == swim.sinks
        return
    for shown in reader.take("orders"):
        crossing = follow(shown["orders"], reader, cast, wind, river)
        assert crossing.chance == plan.chance
    for shown in reader.take("plan"):
        followed = follow(shown["orders"], reader, cast, wind, river)
        assert followed.chance == plan.chance > crossing.chance
        assert shown["chance"] == chance_text(plan.chance)
        assert reader.is_about(shown["time"], followed.rounds)
    unhindered = sl.cross(swim, **river | {"hazard": None}).chance
    upstream = reader.take("upstream")
    assert upstream or plan.chance or not unhindered or river["landing"] is not None
    walker = sl.swim(who.unladen(), wind=wind, rules=rules) if reader.take("unladen") else swim
    for shown in upstream:
        moved = sl.cross(
            walker, **river | {"hazard": river["hazard"] + reader.hexes(shown["distance"])}
        )
        assert moved.chance > plan.chance and shown["chance"] == chance_text(moved.chance)
        assert moved.hazard == approx(moved.drift, rel=0.01, abs=1)
    is_hopeless = not (plan.chance or plan.remedies or upstream)
    assert bool(reader.take("no plan")) == (is_hopeless and who.can_swim)
    best = [chance_text(each.crossing.chance) for each in plan.remedies[:1] if not upstream]
    assert [shown["chance"] for shown in reader.take("remedy")] == best
    assert not reader.take("close") or crossing.drift == river["hazard"]
    reader.check_range(crossing.chance)
    assert report.members[0].verdict == chance_text(crossing.chance)
    assert bool(reader.take("sinks")) == swim.sinks
    for shown in reader.take("lands"):
        assert shown["odds"] == reader.odds(crossing.chance) and crossing.chance
        assert reader.bank(shown["place"]) == approx(crossing.drift, rel=0.01, abs=0.07)
        assert river["hazard"] is None or reader.bank(shown["place"]) <= river["hazard"] + 1e-9
        assert reader.is_about(shown["time"], crossing.rounds)
    assert not reader.take("no roll passes") or not swim.course.pass_chance
    for shown in reader.take("swum"):
        assert reader.is_near(shown["distance"], crossing.swum)
    if crossing.fate is Fate.ARRIVES:
        reader.check_rolls(crossing.chance, crossing.swim.reach(1))
    for shown in reader.take("swept"):
        when = "0" if shown["when"] == "at once" else shown["when"].removeprefix("in ")
        assert reader.is_promise(when, crossing.rounds_to_hazard, reader.rounds)
    for shown in reader.take("outrun"):
        current, speed = (float(shown[k].split()[0].replace(",", "")) for k in ("current", "speed"))
        assert crossing.fate is Fate.OUT_OF_REACH and speed <= current
    assert reader.is_done()


def test_a_landing_above_the_hazard_is_never_rounded_past_it():
    report = crossing_party(cast_of(PAT), width=13, current=0.999, hazard=1.999)
    assert said(report, "lands")["place"] == "1.99 hexes downstream" and "close" not in kinds(
        report
    )
    assert "close" in kinds(crossing_party(cast_of(PAT), width=13, current=1, hazard=2))


def test_a_landing_keeps_the_decimals_that_its_chance_needs():
    # At a sprint of 6½ against 8, 13 hexes over take a drift of 9.33, so 9 is out of reach.
    assert "9.4 hexes down" in repr(sl.safest_plan(PAT, width=13, current=8, hazard=9.45))
    assert "0.5 hexes down" in repr(sl.safest_plan(PAT, width=0, current=1, landing=0.5))


@pytest.mark.parametrize(("hazard", "may_sink"), [(116, False), (117, True)])
def test_someone_adrift_is_given_a_treading_time_only_if_it_may_run_out(hazard, may_sink):
    report = crossing_party(cast_of(PAT), wind=6, width=20, current=1, hazard=hazard)
    assert (
        kinds(report.detail) == ["swept", "time afloat"][: 1 + may_sink]
    )  # the first check is at 116.4


@pytest.mark.parametrize(
    ("who", "river", "change"),
    [
        (sl.Swimmer(7, 10), FALL | {"landing": "30 m"}, "fins"),
        (sl.Swimmer(10, 10, pounds=40), FALL, "extra weight"),
        (sl.Swimmer(10, 10, pounds=40, greased=True), FALL, "whole load"),
        (PAT, FALL | {"wind": 8}, "light breeze"),
    ],
)
def test_someone_with_no_plan_is_told_what_would_help(who, river, change):
    remedy = said(crossing_party(cast_of(who), **river), "remedy")
    assert change in remedy["change"] and remedy["chance"] == "100%"


def test_a_laden_swimmer_is_told_to_walk_upstream_before_being_told_to_find_fins():
    # 200 hexes take 30 / 6½ + 170 / 3¼ = 56.9 rounds, in which the river runs 227.7 hexes.
    report = crossing_party(cast_of(sl.Swimmer(10, 10, pounds=40)), width=200, current=4, hazard=20)
    assert kinds(report.advice) == ["unladen", "upstream"]
    assert said(report, "upstream")["distance"] == "207.7 hexes"


def test_we_say_that_nothing_helps_only_if_nothing_does():
    assert "found no way" in repr(sl.safest_plan(PAT, width=100, current=50, landing=0))
    assert "found no way" not in repr(sl.safest_plan(PAT, width=13, current=50, hazard=1))
    assert "found no way" not in repr(sl.safest_plan(sl.Swimmer(7, 10), **FALL))


def test_those_whom_a_plan_saves_are_not_given_up_for_lost():
    report = crossing_party(cast_of(sl.Swimmer(18, 18), PAT, sl.Swimmer(3, 10)), **FALL)
    assert said(report, "need a plan")["who"] == "B and C"  # C has to walk upstream
    assert said(report, "by plan") == {"helped": "B", "who": "everyone but C", "chance": "100%"}
    assert kinds(crossing_party(cast_of(PAT, PAT), **FALL).detail) == ["need a plan"]
    assert kinds(crossing_party(cast_of(PAT, PAT), wind=8, **FALL).detail) == ["lost"]


def test_aids_that_are_as_good_as_each_other_share_a_sentence():
    # Straight opposite, they must outswim the current: 4 can't beat 4.2, but 4.4 and 5.2 can.
    plan = sl.safest_plan(sl.Swimmer(5, 10), width=1, current=4.2, landing=0)
    assert repr(plan).endswith("can get grease or fins, the chance is 100%.")


def test_a_remedy_that_needs_a_heading_gives_it():
    laden = sl.Swimmer(10, 10, pounds=40)
    assert "to land 12 hexes down" in repr(sl.safest_plan(laden, width=26, current=4, hazard=12))
    assert "to land" not in repr(sl.safest_plan(laden, width=26, current=4))


def test_a_check_is_drawn_where_the_current_has_taken_them():
    drawn = traces(river_plot(sl.cross(sl.swim(PAT), width=240, current=2)))["Constitution check"]
    assert (*drawn["x"], *drawn["y"]) == approx((2 * (30 / 6.5 + 200 / 3.25 + 6), 237))


def test_those_who_are_swept_away_are_named_on_the_map():
    party = [sl.Swimmer(strength, 10, name=name) for strength, name in ((10, "A"), (9, "B"))]
    crossings = [sl.cross(sl.swim(who), width=26, current=4, hazard=12) for who in party]
    names = traces(river_plot(crossings))["Labels"]
    assert (names["text"], names["x"]) == (["B", "A"], [12, 12]) and names["y"][0] < names["y"][1]


@pytest.mark.parametrize(
    ("river", "doubt"),
    [
        ({"width": 234, "current": 1}, []),  # no check falls sooner than 4 hexes after 230
        ({"width": 235, "current": 1}, ["range"]),
        ({"width": 235, "current": 0, "landing": 0}, ["range"]),
        ({"width": 20, "current": 1, "hazard": 30}, []),  # even at ⅔ of a hex a round
        ({"width": 20, "current": 1, "hazard": 29}, ["rests on speeds"]),
        ({"width": 20, "current": 1, "landing": 0}, ["rests on speeds"]),
        ({"width": 20, "current": 1, "hazard": 1, "wind": 8}, []),
    ],
)
def test_the_lost_table_is_mentioned_only_where_it_could_matter(river, doubt):
    assert kinds(crossing_party(cast_of(PAT), **river).chance_range) == doubt
    assert not crossing_party(cast_of(PAT, rules=KNOWN), **river).chance_range


def test_a_range_runs_from_the_slowest_table_to_the_fastest():
    # 21 hexes of exhaustion hold five checks that are 4 apart, or two that are 10 apart.
    report = crossing_party(cast_of(PAT), width=251, current=1)
    assert said(report, "range") == {"low": chance_text(0.5**5), "high": "25%"}
    assert "Certain" not in crossing_party(cast_of(PAT), width=235, current=1).headline


def test_a_path_stops_at_the_hazard_and_the_plan_reaches_the_bank():
    river = {"width": 26, "current": 4, "hazard": 12}
    crossings = [sl.cross(sl.swim(PAT, wind=wind), **river) for wind in (0, 0, 8)]
    drawn = traces(river_plot(crossings, plans=sl.safest_plan(PAT, **river)))
    assert drawn["Swept away"]["x"] == [12] * 3
    assert drawn["Swept away"]["y"] == approx([19.5, 19.5, 0])
    assert (drawn["Safest plan"]["x"][-1], drawn["Safest plan"]["y"][-1]) == approx((12, 26))
    assert drawn["Adrift"]["x"] == [0, 12]


@pytest.mark.parametrize(
    ("words", "said_of", "not_of"),
    [
        ("Heading straight over", FALL, FALL | {"landing": 25}),
        ("get across", {"width": 9, "current": 1}, {"width": 0, "current": 1, "landing": 9}),
        ("no way to make it", {"width": 9, "current": 50, "landing": 0}, FALL),
        (
            "helps them",
            {"width": 0, "current": 1, "landing": 9},
            FALL | {"current": 1, "landing": 0},
        ),
        (
            "fighting",
            {"width": 0, "current": 1, "landing": -9},
            {"width": 0, "current": 1, "landing": 9},
        ),
        ("not the drift", {"width": 240, "current": 1}, {"width": 240, "current": 0}),
        ("not the drift", {"width": 240, "current": 1}, {"width": 230, "current": 1}),
        ("current help", {"width": 0, "current": 3, "landing": 900}, FALL),
    ],
)
def test_a_sentence_is_said_only_of_the_river_that_it_fits(words, said_of, not_of):
    assert words in repr(crossing_party(cast_of(PAT), **said_of))
    assert words not in repr(crossing_party(cast_of(PAT), **not_of))


def test_someone_with_a_small_chance_is_offered_a_plan_but_not_said_to_be_lost():
    # At full speed they meet one check on the way down, and by slowing they meet none.
    report = crossing_party(cast_of(PAT, PAT), width=0, current=2, landing=465)
    assert kinds(report.headline) == ["at risk"] and said(report, "by plan")["chance"] == "100%"
    slight = crossing_party(cast_of(sl.Swimmer(10, 19)), width=0, current=2, landing=790)
    assert slight.members[0].hope == approx(0.95**5) and "plan" in kinds(slight.advice)
