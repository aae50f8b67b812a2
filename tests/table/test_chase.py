import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.report import Claim
from swimlab.answers.rolling import NO_ROLLS
from swimlab.table.chase import Chase, Ending, chase, chases_report, in_order, pursuit
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.reader import (
    DISTANCES,
    KIT,
    PAT,
    STALLS,
    Reader,
    cast_of,
    casts,
    chance_to_pass,
    kinds,
    rounds_named,
    said,
    traces,
)

STONE = replace(PAT, can_swim=False)


def swum(walk, times):
    hexes = np.cumsum([0] + [float(min(length, 1e12)) for length, *_ in walk.stages])
    clock = np.cumsum([0, *(np.diff(hexes) / [float(stage[1]) for stage in walk.stages])])
    return np.minimum(np.interp(times, clock, hexes), float(walk.end))


@given(by_hand.rule_sets, by_hand.swimmers, by_hand.swimmers, by_hand.winds, st.integers(0, 150))
def test_a_chase_ends_at_the_first_moment_that_they_are_level(rules, one, other, wind, lead):
    lead += 0.317
    result = chase(one, other, head_start=lead, wind=wind, rules=rules)
    behind, ahead = (by_hand.Walk(rules, who, wind) for who in (one, other))
    times = np.geomspace(1e-6, 1, 3000) * (result.rounds * (1 - 1e-6) if result.caught else 1e6)
    leads = lead + swum(ahead, times) - swum(behind, times)
    assert leads.min() > max(result.closest - 1e-6, 0)
    if result.caught:
        chased, fled = swum(behind, result.rounds), swum(ahead, result.rounds)
        assert result.distance == approx(chased) == lead + fled
        assert result.pursuer_chance == approx(float(behind.chance(chased - 1e-7)), abs=1e-12)
        assert result.quarry_chance == approx(float(ahead.chance(fled - 1e-7)), abs=1e-12)


def test_equals_never_meet_unless_they_start_level():
    twin = sl.Swimmer(10, 10)
    apart = chase(twin, twin, head_start=1)
    assert (apart.caught, apart.closest, apart.pursuer_chance) == (False, approx(1), None)
    assert chase(twin, twin, head_start=0).rounds == 0


def test_touching_for_a_moment_is_catching():
    # The pursuer sprints 9 hexes in one round, and is never the faster again.
    fast, steady = sl.Swimmer(15, 3), sl.Swimmer(7, 25)
    assert chase(fast, steady, head_start=4).rounds == approx(1)
    assert chase(fast, steady, head_start=4.01).rounds > 100


def first_to_sink(chase):
    """Go through both swimmers' checks in the order of their times."""
    times = {}
    for side, swim in enumerate((chase.pursuer, chase.quarry)):
        count = min(swim.checks_before(swim.distance_after(chase.rounds)), 3000)
        for time in swim.rounds_to([swim.course.check_at(n + 1) for n in range(int(count))]):
            times.setdefault(round(time, 6), [1, 1])[side] = float(swim.course.pass_chance)
    both, first = 1, [0, 0]
    for _, (pursuer, quarry) in sorted(times.items()):
        first[0] += both * (1 - pursuer) * quarry
        first[1] += both * pursuer * (1 - quarry)
        both *= pursuer * quarry
    return first


def report_on(cast, foe, lead, *, flees=True, wind=0):
    pairs = [(foe, who) if flees else (who, foe) for who in cast.swimmers]
    chases = [sl.chase(*pair, head_start=lead, wind=wind, rules=cast.rules) for pair in pairs]
    return chases_report(cast, chases, flees=flees)


def rolls_by_side(report):
    """Give the claims about each one's rolls, by their name."""
    sides = {}
    for kind, figures in getattr(report.rolls, "claims", ()):
        if kind == "rolls for":
            side = sides[figures["Name"]] = {}
        else:
            side.setdefault(kind, []).append(figures)
    return sides


@settings(max_examples=150)
@given(
    casts(),
    st.builds(sl.Swimmer, st.integers(3, 25), st.integers(3, 25)),
    by_hand.winds,
    DISTANCES,
    st.booleans(),
)
def test_what_is_said_of_a_chase(cast, foe, wind, lead, flees):
    pair = (foe, *cast.swimmers) if flees else (*cast.swimmers, foe)
    result = sl.chase(*pair, head_start=lead, wind=wind, rules=cast.rules)
    report = chases_report(cast, [result], flees=flees)
    drawn = traces(json.loads(json.dumps(pursuit(result), allow_nan=False)))
    reader, verdict = Reader(report, cast.units), report.members[0].verdict
    swims = result.pursuer, result.quarry
    both = result.caught and result.pursuer_chance * result.quarry_chance
    if result.pursuer_chance and result.quarry_chance:
        both = max(both, 1e-300)  # too small for a float, but not nothing
    (ending,) = kinds(report.headline)
    (shown,) = reader.take(ending)
    assert (ending == "AT_ONCE") == (not lead) == (not drawn)
    assert (verdict == "Sinks") == bool(swims[flees].sinks and lead) == ("SINKS" in ending)
    assert (verdict in ("Caught", "Catches up")) == (ending in ("AT_ONCE", "CAUGHT"))
    assert ("The catch" in drawn) == (ending == "CAUGHT")
    if not report.rolls:
        assert not lead or swims[flees].sinks or not any(swim.stages for swim in swims)
        assert not report.chance_range
        return
    assert (ending == "NEVER_CAUGHT") == (not result.caught) == bool(reader.take("lead"))
    assert (ending == "CAUGHT") == (both == 1) == bool(reader.take("no risk"))
    assert (ending == "PROBABLY_CAUGHT") == (0.5 <= both < 1)
    assert (verdict == "Either may sink") == (ending == "EITHER_FAILS")
    if "FAILS" in ending:
        likely = [chance >= 0.5 - 1e-9 for chance in first_to_sink(result)]
        assert likely == [ending == "PURSUER_FAILS", ending == "QUARRY_FAILS"]
        assert (verdict == "Probably sinks") == likely[flees]
    if result.caught:
        assert reader.is_near(shown["distance"], result.distance)
        assert reader.is_about(shown["time"], result.rounds) and shown["both"] == chance_text(both)
    else:
        assert reader.is_promise(said(report, "lead")["lead"], result.closest)
    assert bool(reader.take("draws level")) == (result.caught and both < 1)

    sides = rolls_by_side(report)
    for name, swim in zip((shown["Pursuer"], shown["Quarry"]), swims, strict=True):
        side, first = sides.get(name, {}), swim.rounds_to(min(swim.reach(1), 1e9))
        if result.caught:
            chance = swim.chance_at(swim.distance_after(result.rounds))
            assert bool(side) == (chance < 1)
            if side:
                reader.left = [Claim(kind, each) for kind in side for each in side[kind]]
                reader.check_rolls(chance, first, reader.rounds)
        else:
            assert (
                bool(side) == (swim.reach(1) < swim.course.end) or swim.reach(1) == swim.course.end
            )
            for check in side.get("check", ()):
                assert chance_to_pass(check["needed"]) == approx(swim.course.pass_chance)
                assert -1e-5 < int(side["endless"][0]["first"].replace(",", "")) - first < 1
    assert ("as soon as one of them" in report.rolls) == (sum(map(bool, sides.values())) == 2)
    assert not report.one_roll or sum(map(bool, sides.values())) == 1
    assert (report.rolls == NO_ROLLS) == (not any(sides.values()))


def test_a_chase_that_the_foes_checks_decide_gives_the_foes_rolls():
    # The foe sprints 24 hexes at 10½, swims 160 at 5¼, and then rolls every 6 rounds.
    report = report_on(cast_of(sl.Swimmer(12, 25)), sl.Swimmer(18, 8), 600)
    sides = rolls_by_side(report)
    assert kinds(report.headline) == ["PURSUER_FAILS"] and report.rolls != NO_ROLLS
    assert not sides["A"] and chance_to_pass(sides["The foe"]["checks"][0]["needed"]) == 0.4
    assert rounds_named(sides["The foe"]["every so often"][0])[:2] == [39, 45]


def test_a_chase_with_no_catch_gives_both_sides_rolls():
    sides = rolls_by_side(report_on(cast_of(KIT), PAT, 9))
    assert sides["A"]["endless"] == [{"first": "75", "gap": "6 rounds"}]
    assert sides["The foe"]["endless"] == [{"first": "73", "gap": "6 rounds"}]


@pytest.mark.parametrize(
    ("pursuer", "quarry", "ending"),
    [
        (1, 1, Ending.CAUGHT),
        (1, 0.999, Ending.PROBABLY_CAUGHT),
        (0.9, 1, Ending.PROBABLY_CAUGHT),
        (0.5, 1, Ending.PROBABLY_CAUGHT),
        (0.499, 1, Ending.EITHER_FAILS),
    ],
)
def test_a_catch_is_certain_or_likely_only_when_it_is(pursuer, quarry, ending):
    caught = sl.chase(KIT, PAT, head_start=1)  # before either rolls, so neither fails first
    assert replace(caught, pursuer_chance=pursuer, quarry_chance=quarry).ending is ending


@pytest.mark.parametrize(("constitution", "is_likely"), [(10, True), (11, False)])
@pytest.mark.parametrize("side", ["PURSUER", "QUARRY"])
def test_someone_probably_goes_under_first_only_from_even_odds(side, constitution, is_likely):
    weak, tireless = sl.swim(sl.Swimmer(10, constitution)), sl.swim(sl.Swimmer(10, 20))
    after_one_check = weak.rounds_to(weak.reach(1)) + 1
    swims = (weak, tireless) if side == "PURSUER" else (tireless, weak)
    unlikely = Chase(*swims, 1, 300, after_one_check, 0.4, 0.4, 0)
    assert unlikely.ending.name == (f"{side}_FAILS" if is_likely else "EITHER_FAILS")


def test_a_party_is_led_by_the_first_who_is_likely_to_be_caught():
    # The foe sprints 36 hexes at 8½. Strength 5 sprints at 4, so a lead of 9 lasts for 2 rounds.
    party = cast_of(sl.Swimmer(18, 18), PAT, sl.Swimmer(5, 10))
    report = report_on(party, sl.Swimmer(14, 12), 9)
    caught = said(report, "CAUGHT")
    assert (caught["quarry"], caught["time"], caught["distance"]) == ("C", "2 rounds", "17 hexes")
    assert report.detail == "Caught: C and B. Keeps ahead: A."
    assert [(m.hope, m.time) for m in report.members[::2]] == [(0, "2 rounds"), (1, "")]
    report = report_on(party, sl.Swimmer(25, 25), 9, flees=False)
    assert (kinds(report.headline), report.members[0].hope) == (["nobody caught"], 0)
    assert kinds(report.chance_range) == ["rests on speeds"]


@pytest.mark.parametrize(
    ("who", "foe", "flees", "verdict", "headline"),
    [
        (KIT, STONE, True, "Foe sinks", "The foe sinks at once."),
        (KIT, STONE, False, "Foe sinks", "The foe sinks at once."),
        (KIT, PAT, True, "Keeps ahead", "The foe catches nobody."),
        (PAT, KIT, False, "Never catches up", "Nobody catches the foe."),
    ],
)
def test_a_partys_verdicts(who, foe, flees, verdict, headline):
    report = report_on(cast_of(who, who), foe, 9, flees=flees)
    assert (report.members[0].verdict, report.headline) == (verdict, headline)


def test_one_who_is_too_slow_to_move_never_catches_one_who_can():
    rules = STALLS.changed({"speeds.10.sprint": 1})
    assert sl.chase(PAT, KIT, head_start=9, rules=rules).ending is Ending.NEVER_CAUGHT


@pytest.mark.parametrize(("chance", "first"), [(0.5, 0), (0.499, 1)])
def test_a_likely_catch_is_listed_before_a_sooner_one_that_is_not(chance, first):
    sure = sl.chase(KIT, PAT, head_start=1)
    sooner = replace(sure, rounds=sure.rounds / 2, quarry_chance=chance)
    assert in_order([sooner, sure], flees=True)[0] == first


def test_a_catch_is_marked_as_certain_only_when_it_is():
    sure = sl.chase(KIT, PAT, head_start=1)
    assert "The catch" in traces(pursuit(sure))
    assert "The catch" not in traces(pursuit(replace(sure, quarry_chance=0.999)))


def test_a_party_that_is_not_caught_or_cannot_move_is_told_so():
    report = report_on(cast_of(STONE, KIT), PAT, 9)
    assert kinds(report.headline) == ["nobody caught"]
    assert [member.verdict for member in report.members] == ["Keeps ahead", "Sinks"]
    assert kinds(report_on(cast_of(STONE, STONE), PAT, 9).headline) == ["QUARRY_SINKS"]
    assert kinds(report_on(cast_of(STONE, KIT), PAT, 9, wind=8).headline) == ["NEITHER_MOVES"]


def test_a_chase_shows_the_two_lines_meeting():
    drawn = traces(pursuit(chase(sl.Swimmer(16, 17), PAT, head_start=12)))
    assert (drawn["The one chasing"]["y"], drawn["The one fleeing"]["y"]) == (
        approx([0, 38]),
        approx([12, 38]),
    )
