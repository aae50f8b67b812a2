from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers.party_plots import afloat
from swimlab.table.overboard import overboard_report
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.reader import (
    KIT,
    KNOWN,
    METRES,
    PAT,
    Reader,
    cast_of,
    casts,
    kinds,
    said,
    traces,
)


@given(casts(), by_hand.winds, st.sampled_from([0, 1, 1.02, 1.05, 1.1, 2]))
def test_what_is_said_of_a_wait(cast, wind, share):
    wait = sl.tread(cast.swimmers[0], wind=wind, rules=cast.rules)
    rounds = round(share * min(wait.lasts(1) or 50, 5000)) / 4 * 4
    report = overboard_report(cast, [wait], rounds)
    reader = Reader(report, cast.units)
    assert bool(reader.take("sinks")) == bool(wait.course.sinks and rounds)
    assert (report.members[0].verdict == "No wait") == (not rounds) == bool(reader.take("no wait"))
    for shown in reader.take("afloat"):
        chance = wait.chance_after(shown["time"])
        assert shown["odds"] == reader.odds(chance) and report.members[0].verdict == chance_text(
            chance
        )
        reader.check_rolls(chance, wait.lasts(1), reader.rounds)
        reader.check_range(chance)
    assert reader.is_done()


def test_a_wait_is_given_as_it_was_asked_about_with_its_checks():
    # 240 hexes and then a check every 8, at ⅔ of a hex a round, and half as long again.
    report = overboard_report(cast_of(KIT, units=METRES), [sl.tread(KIT)], 622.5)
    assert said(report, "afloat")["time"] == "124.5 minutes"
    assert said(report, "rounds")["rounds"] == "558, 576, 594 and 612"
    # The checks may be from 4 to 10 hexes apart, which is from 9 to 22½ rounds.
    assert said(report, "range") == {"low": chance_text(0.6**9), "high": chance_text(0.6**3)}


@pytest.mark.parametrize(
    ("rules", "rounds", "doubt"),
    [
        (sl.Rules(), 549, []),
        (sl.Rules(), 550, ["range"]),
        (KNOWN, 600, []),
        (sl.Rules().changed({"readings.treading": "own_speed"}), 5, ["rests on speeds"]),
    ],
)
def test_the_lost_table_is_mentioned_only_where_it_could_matter(rules, rounds, doubt):
    report = overboard_report(cast_of(KIT, rules=rules), [sl.tread(KIT, rules=rules)], rounds)
    assert kinds(report.chance_range) == doubt


def test_with_no_wait_nothing_is_marked_and_a_sinker_is_still_told_why():
    stone = replace(PAT, can_swim=False)
    assert overboard_report(cast_of(stone), [sl.tread(stone)], 0).detail
    assert "Rescue" not in traces(afloat(sl.tread(PAT), rounds=0))
    assert "Rescue" in traces(afloat(sl.tread(PAT), rounds=1))


def test_a_wait_is_certain_only_whatever_the_lost_table_said():
    def report(rounds, who=KIT, rules=None):
        return overboard_report(cast_of(who, rules=rules), [sl.tread(who, rules=rules)], rounds)

    assert [said(report(n), "afloat")["odds"] for n in (549, 550)] == ["Certain", "100% chance"]
    own_speed = sl.Rules().changed({"readings.treading": "own_speed"})
    assert not report(900, sl.Swimmer(12, 20), own_speed).chance_range
