import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.party_plots import afloat
from swimlab.table.chase import pursuit
from swimlab.table.legs_journey import route
from swimlab.table.river import river as river_plot
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.reader import (
    KIT,
    PAT,
    Reader,
    cast_of,
    casts,
    crossing_party,
    kinds,
    said,
    traces,
)


@given(casts(size=3), by_hand.winds, st.integers(1, 480), st.sampled_from([None, 100]))
def test_what_is_said_of_a_party(cast, wind, width, hazard):
    river, names = {"width": width, "current": 1, "hazard": hazard}, cast.names
    swims = [sl.swim(who, wind=wind, rules=cast.rules) for who in cast.swimmers]
    chances = [sl.cross(swim, **river).chance for swim in swims]
    best = [sl.safest_plan(s.swimmer, wind=wind, rules=cast.rules, **river).chance for s in swims]
    report = crossing_party(cast, wind, **river)
    reader = Reader(report, cast.units)

    def named(*kinds):
        return [
            any(name in each["who"] for each in said)
            for said in [reader.take(*kinds)]
            for name in names
        ]

    def together(chances):
        return chance_text(max(math.prod(filter(None, chances)), 1e-300))

    assert [member.verdict for member in report.members] == list(map(chance_text, sorted(chances)))
    assert named("unable", "laden") == [swim.sinks for swim in swims]
    walks = [hazard and sl.cross(swim, width=width, current=1).chance for swim in swims]
    helped = [bool(plan or walk) for plan, walk in zip(best, walks, strict=True)]
    afloat = [not chance and not swim.sinks for chance, swim in zip(chances, swims, strict=True)]
    assert named("need a plan") == [a and h for a, h in zip(afloat, helped, strict=True)]
    assert named("lost") == [a and not h for a, h in zip(afloat, helped, strict=True)]
    assert bool(reader.take("nobody")) == (not any(chances))
    if min(chances) == 1:
        assert reader.take("safe")[0]["who"] == "Everyone"
    else:
        assert named("safe") == [chance == 1 for chance in chances]
    at_risk = [chance for chance in chances if 0 < chance < 1]
    assert not at_risk or said(report, "at risk")["chance"] == together(chances)
    assert named("at risk") == [0 < chance < 1 for chance in chances]
    losses = [float(shown["losses"]) for shown in reader.take("losses")]
    assert losses == approx([len(at_risk) - sum(at_risk)] if at_risk[1:] else [], abs=0.0501)
    for by_plan in reader.take("by plan"):
        assert by_plan["chance"] == together(best) and together(best) != "0%"
    assert bool(report.advice) == (best != approx(chances, rel=1e-9, abs=0))
    is_doubtful = any(member.report.chance_range for member in report.members)
    assert reader.take("rests on speeds") or not is_doubtful
    assert reader.is_done()


def test_a_party_is_told_who_sinks_and_why_and_who_must_roll():
    laden, unable = sl.Swimmer(10, 10, carrying="chain mail"), replace(PAT, can_swim=False)
    report = crossing_party(cast_of(KIT, PAT, laden, unable, laden), width=240, current=0)
    named = [said(report, kind)["who"] for kind in ("unable", "laden", "safe", "at risk")]
    assert named == ["D", "C and E", "A", "B"]
    assert said(report, "at risk")["chance"] == "50%"
    assert "chain mail" in report.members[0].report.detail and "drop" in kinds(
        report.members[0].report
    )


@pytest.mark.parametrize(
    ("rolling", "words"),
    [
        (0, "Everyone will get across."),
        (1, "B, C, D and E will get across. A's chance is 50%."),
        (2, "C, D and E will get across. The chance that A and B will both make it is 25%."),
        (5, "The chance that A, B, C and 2 more will all get across is 3.1%."),
    ],
)
def test_those_who_must_roll_are_named(rolling, words):
    cast = cast_of(*[PAT] * rolling, *[KIT] * (5 - rolling))
    assert crossing_party(cast, width=240, current=0).headline == words


def test_a_lone_survivor_is_named():
    report = crossing_party(cast_of(KIT, replace(PAT, can_swim=False)), width=9, current=0)
    assert report.headline == "Only A will get across."


def test_a_party_is_told_once_why_its_chances_are_estimates():
    report = crossing_party(cast_of(KIT, PAT), width=251, current=0)
    assert kinds(report.chance_range) == ["rests on speeds"]
    assert [kinds(member.report.chance_range) for member in report.members] == [["range"], []]
    aimed = crossing_party(cast_of(KIT, PAT), width=9, current=1, landing=0)
    assert aimed.chance_range and not any(m.report.chance_range for m in aimed.members)
    assert not crossing_party(cast_of(KIT, PAT), width=9, current=0).chance_range


def test_a_caveat_is_given_only_where_it_changes_the_answer():
    gilled, greased = replace(PAT, gills=True), sl.Swimmer(10, 10, greased=True, carrying="boots")
    assert len(crossing_party(cast_of(gilled, gilled), width=900, current=1).caveats) == 1
    assert not crossing_party(cast_of(gilled), width=9, current=1).caveats
    assert "no grease" in kinds(crossing_party(cast_of(greased), width=9, current=1))
    assert not crossing_party(cast_of(replace(gilled, can_swim=False)), width=9, current=1).caveats


def test_a_pinned_swimmer_is_drawn_afloat_too():
    drawn = traces(afloat(sl.tread(PAT), compare=sl.tread(KIT)))
    assert drawn["Pinned"]["x"][1] == approx(558)


@pytest.mark.parametrize("wrong", [PAT, sl.swim(PAT), "river", [], [None], 3])
@pytest.mark.parametrize(
    "plot",
    [
        *(river_plot, afloat, route, pursuit),
        lambda wrong: afloat(sl.tread(PAT), compare=wrong),
        lambda wrong: river_plot(sl.cross(sl.swim(PAT), width=1, current=1), plans=wrong),
    ],
)
def test_a_wrong_object_is_refused(plot, wrong):
    with pytest.raises(ValueError, match=r"must be a|nobody"):
        plot(wrong)


def test_someone_who_is_nearly_safe_still_has_to_roll():
    rules = sl.Rules().changed({"checks.tries": 5})
    report = crossing_party(cast_of(KIT, sl.Swimmer(18, 18), rules=rules), width=285, current=0)
    assert said(report, "at risk")["who"] == "A" and said(report, "at risk")["chance"] == "99%"


@pytest.mark.parametrize(("laden", "words"), [(1, "A carries too"), (2, "A and B carry too")])
def test_those_who_carry_too_much_are_named(laden, words):
    cast = cast_of(*[sl.Swimmer(10, 10, pounds=40)] * laden, KIT)
    assert crossing_party(cast, width=9, current=0).detail.startswith(words)
