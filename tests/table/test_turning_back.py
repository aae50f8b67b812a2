import math

import pytest
from hypothesis import given
from pytest import approx

import swimlab as sl
from swimlab.table.turning_back import either_way, turn_back, turnings_report
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.reader import (
    DISTANCES,
    HEXES,
    KIT,
    STALLS,
    Reader,
    cast_of,
    casts,
    kinds,
    said,
)


def report_on(cast, already, to_go, wind=0):
    swims = [sl.swim(who, wind=wind, rules=cast.rules) for who in cast.swimmers]
    return turnings_report(cast, [turn_back(each, already=already, to_go=to_go) for each in swims])


def test_going_on_is_weighed_against_turning_back():
    swim = sl.swim(KIT)  # checks at 284, 292, 300, ...
    choice = turn_back(swim, already=150, to_go=160)
    assert (choice.on.rolls, choice.back.rolls, choice.taken) == (4, 2, choice.back)
    assert (choice.on.chance, choice.back.chance) == approx((0.6**4, 0.6**2))
    assert choice.back.rounds == approx(126 / 3.75 + 24 * 0.75)
    late = turn_back(swim, already=292, to_go=9)
    assert (late.on.chance, late.taken) == (approx(0.6**2), late.on)


@given(casts(), by_hand.winds, DISTANCES, DISTANCES)
def test_what_is_said_of_turning_back(cast, wind, out, left):
    swim = sl.swim(cast.swimmers[0], wind=wind, rules=cast.rules)
    report = report_on(cast, out, left, wind)
    reader, verdict = Reader(report, cast.units), report.members[0].verdict
    on, back = (swim.chance_at(total, already=out) for total in (out + left, 2 * out))
    best = max(on, back) if out else on
    assert verdict == (chance_text(best) if left and out else "No swim")
    assert bool(reader.take("at the shore")) == (not left or not out)
    assert bool(reader.take("sinks")) == bool(swim.sinks and left and out)
    assert not (reader.take("stranded") and best)
    for shown in reader.take("turning"):
        assert out and (shown["on"], shown["back"]) == (chance_text(on), chance_text(back))
        safer = "Going on" if on > back else "Turning back"
        assert report.headline.startswith("The chance" if shown["on"] == shown["back"] else safer)
    for shown in reader.take("rolls for"):
        assert best == (on if shown["way"] == "go on" else back)
    if report.rolls:
        rolled = swim.course.checks_before(out)
        reader.check_rolls(best, max(swim.course.check_at(rolled + 1) - out, 0))
    reader.check_range(best)
    assert reader.is_done()


@given(casts(size=3), by_hand.winds, DISTANCES, DISTANCES)
def test_a_party_is_told_what_its_rows_say(cast, wind, out, left):
    report = report_on(cast, out, left, wind)
    reader, hopes = Reader(report, cast.units), {m.name: m.hope for m in report.members}
    hopeful = [who for who, name in zip(cast.swimmers, cast.names, strict=True) if hopes[name]]
    together = chance_text(max(math.prod(filter(None, hopes.values())), 1e-300))
    for shown in reader.take("turning"):
        for way, total in (("on", out + left), ("back", 2 * out)):
            swims = (sl.swim(who, wind=wind, rules=cast.rules) for who in hopeful)
            each = [swim.chance_at(total, already=out) for swim in swims]
            assert shown[way] == chance_text(max(math.prod(each), 1e-300) if all(each) else 0)
        assert together == shown["back" if report.headline.startswith("Turning back") else "on"]
        names_the_lost = shown["who"].startswith("everyone")
        assert all((n in shown["who"]) == (bool(p) != names_the_lost) for n, p in hopes.items())
    assert bool(reader.take("nobody")) == (not hopeful)


@pytest.mark.parametrize(
    ("out", "left", "words"),
    [
        (
            140,
            160,
            "Turning back is safer: the chance that they make it is 100%. Going on gives 36%",
        ),
        (
            150,
            140,
            "Going on is safer: the chance that they make it is 60%. Turning back gives 36%",
        ),
        (150, 149, "The chance that they make it is 36%, whether"),
        (10, 90, "The chance that they make it is 100%, whether"),
        (10**5, 10**6, "The chance that they make it is less than"),
    ],
)
def test_the_advice_comes_first(out, left, words):
    assert report_on(cast_of(KIT), out, left).headline.startswith(words)


@pytest.mark.parametrize(
    ("out", "kind"),
    [
        (0, "at the shore"),
        (138, "turning"),
        (139, "stranded"),
        (276, "stranded"),
        (277, "stranded"),
    ],
)
def test_a_swim_that_ends_at_exhaustion(out, kind):
    assert kinds(report_on(cast_of(KIT, rules=STALLS), out, 300).headline) == [kind]


def test_the_rolls_are_for_the_safer_way_and_count_from_where_they_are():
    report = report_on(cast_of(KIT), 150, 140)
    assert (said(report, "rolls for")["way"], said(report, "run")["first"]) == (
        "go on",
        "134 hexes",
    )
    assert said(report_on(cast_of(KIT), 155, 245), "roll succeeds")["highest"] == "13"


def test_nobody_is_told_of_checks_that_cannot_fail():
    assert report_on(cast_of(sl.Swimmer(12, 20)), 500, 900).detail.count("no checks") == 2
    assert report_on(cast_of(KIT), 5, 280).detail.count("no checks") == 1


@pytest.mark.parametrize(("left", "doubt"), [(270, []), (271, ["rests on speeds"])])
def test_the_lost_table_is_mentioned_only_where_a_check_could_fall(left, doubt):
    assert kinds(report_on(cast_of(KIT), 10, left).chance_range) == doubt


def test_with_nothing_to_swim_no_chance_is_plotted():
    assert not either_way(turn_back(sl.swim(KIT), already=0, to_go=0), HEXES)["data"]
