"""Worked cases. Strength and constitution 10 swim 30 hexes at 6½ and 200 at 3¼, and then roll
every 7. Strength and constitution 12 swim 36 at 7½ and 240 at 3¾, and then roll every 8."""

from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.answers.currents import crossing_report
from swimlab.answers.party import Cast, members_table
from swimlab.answers.rolling import bands, moment, one_roll, place
from swimlab.core.odds import Dice
from swimlab.core.playing import Run
from swimlab.core.rules import units_of
from swimlab.table.chase import pursuit_report
from swimlab.table.legs_journey import journey_report, legs_report
from swimlab.table.overboard import overboard_report
from swimlab.table.river import river_report
from swimlab.table.turning_back import halfway_report, turn_back

RULES = sl.Rules()
HEXES, METRES = (units_of(RULES, system) for system in ("hexes", "metres"))
PAT, KIT = sl.Swimmer(10, 10), sl.Swimmer(12, 12)
FALL = {"width": "30 m", "current": "2 knots", "hazard": "30 m"}
STALLS = RULES.changed({"readings.too_slow": "no_headway", "limits.minimum_speed": 2})


def cast(*swimmers, units=HEXES):
    named = [replace(who, name=name) for who, name in zip(swimmers, "ABCDEF", strict=False)]
    return Cast(tuple(named), RULES, units, is_party=len(swimmers) > 1)


@pytest.mark.parametrize(
    ("river", "words"),
    [
        ({"width": 13, "current": 0}, "Lands straight opposite. Certain"),
        ({"width": 0, "current": 1, "landing": -0.5}, "Lands 0.5 hexes upstream."),
        ({"width": 13, "current": 0.999, "hazard": 1.999}, "Lands 1.99 hexes downstream, above"),
        ({"width": 13, "current": 1, "hazard": 2}, "2 hexes downstream, just above the hazard"),
        ({"width": 13, "current": 1, "hazard": 1}, "hazard, 1 hex downstream, in 1 round."),
        ({"width": 13, "current": 1, "hazard": 0}, "at once.\nWith no hazard, they would land 2"),
        ({"width": 13, "current": 7, "landing": 0}, "their sprint pace is only 6.5 hexes a round"),
    ],
)
def test_where_a_crossing_ends(river, words):
    assert words in repr(sl.cross(sl.swim(PAT), **river))


def test_someone_adrift_meets_the_hazard_before_any_treading_time_is_given():
    def detail(**river):
        return crossing_report(sl.cross(sl.swim(PAT, wind=6), **river), METRES).detail

    assert detail(**FALL) == "The current takes them past the hazard in 29 seconds."
    far = detail(width=20, current=1, hazard=300)
    assert far.index("hazard in 60 minutes") < far.index("safe for 23 minutes")


@pytest.mark.parametrize(
    ("who", "river", "words"),
    [
        (PAT, {"width": 13, "current": 1}, "Head straight over. Sprint first, and don't slow"),
        (PAT, {"width": 0, "current": 3, "landing": 900}, "Swim 900 hexes downstream. Sprint fi"),
        (PAT, {"width": 0, "current": 3, "landing": 900}, "then keep to 0.95 hexes a round."),
        (PAT, {"width": 9, "current": 1, "landing": -2.5}, "a point 2.5 hexes upstream."),
        (sl.Swimmer(7, 10), FALL, "would be 100% with fins."),
        (sl.Swimmer(10, 10, pounds=40), FALL, "would be 100% without their load."),
        (PAT, FALL | {"wind": 8}, "100% once the wind falls to a light breeze."),
        (PAT, {"width": 100, "current": 50, "landing": 0}, "found nothing that helps"),
        (PAT, {"width": 13, "current": 50, "hazard": 1}, "start at least 99 hexes further up"),
        (sl.Swimmer(9, 9, can_swim=False), FALL, "someone who can't swim"),
    ],
)
def test_a_plan_or_what_would_help(who, river, words):
    assert words in repr(sl.safest_plan(who, **river))


@pytest.mark.parametrize(
    ("who", "lengths", "words"),
    [
        (KIT, [284], "No rolls are needed."),
        (KIT, [285], "1 check on a d20: 12 or less passes. It comes after 284 hexes."),
        (KIT, [290, 20], "The first comes after 284 hexes, then one every 8 hexes."),
        (sl.Swimmer(12, 20), [900], "No rolls are needed: they can't fail on a d20."),
        (sl.Swimmer(3, 2), [51], "The first 4 start after 15 hexes, then one every 9 hexes. The n"),
    ],
)
def test_what_to_roll(who, lengths, words):
    crossing = sl.cross(sl.swim(who), width=sum(lengths), current=1)
    rolls = journey_report(sl.journey(who, map(sl.Leg, lengths)), HEXES).rolls
    assert words in rolls == crossing_report(crossing, HEXES).rolls


def test_a_roll_that_changes_from_leg_to_leg_is_given_for_each():
    rules = RULES.with_modifier("numb", check_bonus=-2, extra_tries=1)
    trip = sl.journey(KIT, [sl.Leg(290), sl.Leg(5, modifiers=["numb"])], rules=rules)
    report = journey_report(trip, HEXES)
    assert report.rolls == (
        "2 checks on a d20. The first comes after 284 hexes: 12 or less passes. "
        "The next comes after 292 hexes: 10 or less passes, with 2 tries at each check."
    )
    assert "“numb” is a house rule" in report.caveats[0]


def test_what_to_roll_while_waiting():
    # 240 hexes and then a check every 8, at 2/3 of a hex a round, and half as long again.
    report = overboard_report(cast(KIT, units=METRES), [sl.tread(KIT)], 622.5)
    assert report.headline == "13% chance to be afloat after 124.5 minutes in a calm."
    assert "after 111 minutes (558 rounds), then one every 3.6 minutes (18 rounds)" in report.rolls
    assert report.one_roll.rows.rows[0] == ("01–13", "Stays afloat")
    assert report.one_roll.rows.rows[-1] == ("61–100", "Sinks after 111 minutes")
    assert report.subject.endswith("124.5 minutes (623 rounds).")


def crossing_party(party, **river):
    plans = [sl.safest_plan(who, **river) for who in party.swimmers]
    return river_report(party, plans, [sl.cross(sl.swim(who), **river) for who in party.swimmers])


def test_a_party_is_told_who_sinks_and_why_who_is_at_risk_and_who_is_safe():
    laden, unable = replace(PAT, encumbrance_percent=6), replace(PAT, can_swim=False)
    report = crossing_party(cast(KIT, PAT, laden, unable, laden), width=240, current=0)
    assert report.headline == (
        "D can't swim. C and E carry too much to stay afloat. "
        "50% chance that everyone else gets there."
    )
    assert report.detail == "B (50%) is at risk. A is safe. On average, 3.5 of the 5 won't make it."
    assert report.subject.startswith(
        "The party, crossing water 240 hexes wide, with no current, in a calm, heading straight"
    )
    assert crossing_party(cast(KIT, PAT), width=9, current=0).detail == "Nobody is at risk."
    assert "A and B are safe" in crossing_party(cast(KIT, KIT, PAT), width=240, current=0).detail
    crowd = crossing_party(cast(*[PAT] * 5), width=240, current=0)
    assert crowd.detail.startswith("A (50%), B (50%), C (50%) and 2 more are at risk.")


def test_the_download_has_a_row_for_each_member():
    report = crossing_party(cast(sl.Swimmer(18, 18), PAT), width=26, current=4, hazard=13)
    table = members_table(report, "Chance")
    swept, safe = (dict(zip(table.headings, row, strict=True)) for row in table.rows)
    assert (swept["Character"], swept["Chance"], swept["Time"]) == ("B", "0%", "")
    assert swept["Safest plan"].startswith("Aim for a point 13 hexes") and not safe["Safest plan"]
    assert (safe["Time"], safe["What to roll"]) == ("2.5 rounds", "No rolls are needed.")
    assert report.advice == "B can do better. The chance that everyone gets there is then 100%."
    assert "\nB: Is swept past the hazard" in repr(report)


def test_a_journey_that_stops_says_where_and_why():
    legs = [sl.Leg(50, rest=0.5), sl.Leg(10, wind="gale", modifiers=["fins"], speed_limit=2)]
    report = legs_report(cast(KIT), [sl.journey(KIT, legs)])
    assert report.headline == "Makes no headway in leg 2, 50 hexes out."
    assert "helpless in a gale" in report.detail and "for a fresh swimmer" in report.detail
    assert report.subject.endswith(
        "swimming 50 hexes in a calm; then a rest that gives back 50% of what is spent; "
        "then 10 hexes in a gale, fins, at no more than 2 hexes a round."
    )
    slow = journey_report(sl.journey(KIT, [sl.Leg(9, wind=5)], rules=STALLS), HEXES)
    assert slow.headline.endswith("at the start.") and slow.detail.startswith("They are too slow")
    assert "fresh swimmer" not in slow.detail


@pytest.mark.parametrize(
    ("rules", "out", "whole", "words"),
    [
        (RULES, 140, 300, "Turning back is safer: 100%, against 36% for going on."),
        (RULES, 140, 300, "Going on is 160 hexes, with 2 checks, in about 54.3 rounds. Turning"),
        (RULES, 150, 290, "Going on is safer: 60%, against 36% for turning back."),
        (RULES, 150, 300, "36% chance either way."),
        (RULES, 500, 2000, "Turning back is a little safer, but the chance is less than 1 in a b"),
        (RULES, 0, 300, "nothing to turn back from. 36% chance to get across."),
        (STALLS, 0, 300, "nothing to turn back from. They can't get across."),
        (STALLS, 100, 300, "Going on is 200 hexes, and they make no headway that far."),
        (STALLS, 200, 300, "Can't reach either shore."),
        (STALLS, 280, 300, "Can't have swum that far."),
    ],
)
def test_going_on_or_turning_back(rules, out, whole, words):
    assert words in repr(turn_back(sl.swim(KIT, rules=rules), already=out, distance=whole))


def test_the_rolls_are_for_the_safer_way_and_count_from_where_they_are():
    turning = turn_back(sl.swim(KIT), already=150, distance=290)
    assert halfway_report(cast(KIT), [turning]).rolls.endswith(
        "It comes after 134 hexes. That is for going on, counted from where they are now."
    )


def test_a_party_in_a_chase_is_led_by_the_first_who_is_likely_to_be_caught():
    # The foe sprints 36 hexes at 8½. Strength 5 sprints at 4, so a lead of 9 lasts for 2 rounds.
    foe, party = sl.Swimmer(14, 12), cast(sl.Swimmer(18, 18), PAT, sl.Swimmer(5, 10))
    chases = [sl.chase(foe, who, head_start=9) for who in party.swimmers]
    report = pursuit_report(party, chases, flees=True)
    assert report.headline == "The foe catches C in about 2 rounds, when the foe has swum 17 hexes."
    assert report.detail == "Caught: C and B. Keeps ahead: A."
    assert [(m.hope, m.time) for m in report.members[::2]] == [(0, "2 rounds"), (1, "")]
    chases = [sl.chase(who, sl.Swimmer(25, 25), head_start=9) for who in party.swimmers]
    report = pursuit_report(party, chases, flees=False)
    assert (report.headline, report.members[0].hope) == ("Nobody catches the foe.", 0)
    assert (
        "chasing a foe (strength 25, constitution 25) who has a head start of 9" in report.subject
    )


def test_someone_who_stalls_in_a_chase_is_mentioned():
    chase = sl.chase(sl.Swimmer(12, 25), PAT, head_start=200, rules=STALLS)
    assert "the pursuer has swum 430 hexes" in repr(chase)
    assert repr(chase).endswith("The quarry makes no headway past 230 hexes.")


def test_a_party_that_is_not_caught_or_cannot_move_is_told_so():
    def report(*party, wind=0):
        chases = [sl.chase(PAT, who, head_start=9, wind=wind) for who in party]
        return pursuit_report(cast(*party), chases, flees=True)

    stone = replace(PAT, can_swim=False)
    assert report(stone, KIT).headline == "The foe catches nobody."
    assert [member.verdict for member in report(stone, KIT).members] == ["Keeps ahead", "Sinks"]
    assert report(stone, stone).headline == "A sinks at once."
    gale = report(stone, KIT, wind=8)
    assert gale.headline == "Nobody in the party makes headway." and "only tread" in gale.detail


def test_turning_back_has_its_own_rolls_and_one_roll():
    report = halfway_report(cast(KIT), [turn_back(sl.swim(KIT), already=155, distance=400)])
    assert "for turning back" in report.rolls and report.one_roll.rows.rows[0][0] == "01–13"
    assert "with no risk" in repr(turn_back(sl.swim(KIT), already=5, distance=400))
    party = cast(KIT, PAT)
    ashore = [turn_back(sl.swim(who), already=0, distance=240) for who in party.swimmers]
    assert halfway_report(party, ashore).headline == (
        "Nobody has left the shore yet. 50% chance that everyone gets across."
    )


def test_a_crossing_is_labelled_assumed_and_has_only_the_caveats_that_apply():
    straight = crossing_party(cast(replace(PAT, gills=True)), width=900, current=1).caveats
    assert ["still breathes" in straight[0], "never changes" in straight[1]] == [True, True]
    assert len(straight) == 3 and "assumed" in straight[2]
    assert (
        crossing_party(cast(replace(PAT, can_swim=False)), width=9, current=1).caveats
        == straight[2:]
    )
    down = crossing_party(cast(PAT), width=0, current=3, landing=900)
    assert "soonest isn't safest" in down.caveats[0]


def test_someone_with_nothing_to_swim_is_told_why_they_would_sink():
    stone = replace(PAT, can_swim=False)
    assert repr(sl.cross(sl.swim(stone), width=0, current=1)).endswith("Can't swim.")
    assert overboard_report(cast(stone), [sl.tread(stone)], 0).detail.endswith("Can't swim.")


def test_a_landing_keeps_the_decimals_that_its_chance_needs():
    # At a sprint of 6½ against 8, 13 hexes over take a drift of 9.33, so 9 is out of reach.
    assert "a point 9.4 hexes down" in repr(sl.safest_plan(PAT, width=13, current=8, hazard=9.45))
    assert "Swim 0.5 hexes downstream" in repr(sl.safest_plan(PAT, width=0, current=1, landing=0.5))


def test_a_game_master_gets_whole_hexes_and_rounds_but_never_none():
    assert [place(hexes, HEXES) for hexes in (1.75, 0.5)] == ["1 hex", "0.5 hexes"]
    assert [moment(rounds, HEXES) for rounds in (1.75, 0.5)] == ["1 round", "0.5 rounds"]


def test_a_single_face_of_the_one_roll_is_not_a_range():
    # Only an 18 fails, 1 time in 216. Five checks leave 99.5, 99.1, 98.6, 98.2 and 97.7 in 100.
    roll = one_roll([Run(10, 10, 5, Dice(3, 6, 17))], HEXES)
    assert bands(roll)[1:] == [
        ("99", "Sinks after 40 hexes"),
        ("100", "Sinks after 20 hexes"),
    ]
