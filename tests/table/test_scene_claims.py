"""Each kind of claim that a scene makes, held against the library on its figures as shown."""

import json
import math
import re
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.party import Cast
from swimlab.answers.sentences import odds
from swimlab.core.odds import Fate
from swimlab.core.rules import units_of
from swimlab.table.chase import pursuit, pursuit_report
from swimlab.table.legs_journey import legs_report
from swimlab.table.legs_plot import route
from swimlab.table.overboard import overboard_report
from swimlab.table.river import river_plot, river_report
from swimlab.table.turning_back import halfway_report, turn_back
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length, read_time
from tests import by_hand
from tests.table.test_river_plan import in_any_order

RULES = st.just(sl.Rules()) | by_hand.rule_sets | in_any_order(by_hand.rule_sets)
SWIMMERS = by_hand.swimmers | st.builds(sl.Swimmer, st.integers(3, 18), st.integers(8, 18))
DISTANCES = st.sampled_from([0, 0.4, 13, 90]) | st.integers(150, 480)
TESTED_WITH_A_PLAIN_SWIM = "drop", "stuck", "end", "never fails", "time afloat", "short time afloat"


@st.composite
def casts(draw, size=1):
    rules, system = draw(RULES), draw(st.sampled_from(["metres", "feet", "hexes"]))
    swimmers = tuple(draw(SWIMMERS) for _ in range(size))
    return Cast(swimmers, rules, units_of(rules, system), is_party=size > 1)


class Reader:
    """Takes a report's claims, one kind at a time, and reads their figures back."""

    def __init__(self, report, units):
        assert not re.search(r"\b(inf|nan|None)\b|[{}]", f"{report} {report.subject}")
        self.report, self.units, self.left = report, units, list(report.claims)

    def take(self, *kinds):
        taken = [claim.figures for claim in self.left if claim.kind in kinds]
        self.left = [claim for claim in self.left if claim.kind not in kinds]
        return taken

    def hexes(self, shown):
        return read_length(shown, "", self.units)

    def rounds(self, shown):
        return read_time(shown, "", self.units)

    def bank(self, shown):
        length, _, side = shown.rpartition(" ")
        return 0 if side == "opposite" else self.hexes(length) * (-1 if side == "upstream" else 1)

    def is_about(self, shown, rounds):
        """A time is to the nearest minute at the worst, and that only from a minute and a half."""
        return self.rounds(shown) == approx(rounds, rel=0.34, abs=0.1)

    def is_near(self, shown, hexes):
        return self.hexes(shown) == approx(hexes, rel=0.005, abs=0.05)

    def is_promise(self, shown, truth, read=None):
        """Never more than the truth, nor much less, in the reader's units or the game master's."""
        values = [(read or self.hexes)(each) for each in re.findall(r"[^ ()][^()]*[^ ()]", shown)]
        return all(min(0.8 * truth, truth - 1) <= value <= truth * (1 + 1e-9) for value in values)

    def check_rolls(self, chance, first, last, read=None):
        """Roll as the words say. `first` is where the first check that can fail really falls."""
        runs = self.take("run")
        for said in self.take("checks"):
            count = int(said["checks"].split()[0].replace(",", ""))
            assert sum(int(run["count"].replace(",", "")) for run in runs) == count
            rolled = math.prod(
                chance_to_pass(said["dice"], run["needed"]) ** int(run["count"].replace(",", ""))
                for run in runs
            )
            assert rolled == approx(chance, rel=1e-6, abs=1e-300)
            assert self.is_promise(runs[0]["first"], first, read)
        assert bool(runs) == (chance < 1)
        self.check_one_roll(chance, first, last, read or self.hexes)

    def check_one_roll(self, chance, first, last, read):
        sinkings = self.take("roll sinks")
        for success in self.take("roll succeeds"):
            sides = int(sinkings[-1]["highest"])
            assert (sides == 1000) == ("d1000" in self.report.one_roll.headline)
            assert abs(int(success["highest"]) - sides * chance) <= 0.5 + 1e-6
            lows = [int(row["lowest"]) for row in sinkings]
            assert lows == [int(row["highest"]) + 1 for row in [success, *sinkings[:-1]]]
            assert read(sinkings[-1]["first"]) >= min(0.8 * first, first - 1)
            assert read(sinkings[0]["last"]) <= last

    def is_done(self):
        """No kind of claim goes unchecked."""
        assert not [claim for claim in self.left if claim.kind not in TESTED_WITH_A_PLAIN_SWIM]
        return True


def chance_to_pass(dice, needed):
    if needed == "no roll can pass":
        return 0
    number, sides = re.fullmatch(r"(?:a )?(\d*)d(\d+)", dice).groups()
    highest, tries = re.match(r"(\d+) or less passes(?:, with (\d) tries)?", needed).groups()
    ways = by_hand.totals(int(number or 1), int(sides))
    once = Fraction(sum(n for total, n in ways.items() if total <= int(highest)), ways.total())
    return float(1 - (1 - once) ** int(tries or 1))


def follow(orders, reader, cast, wind, river):
    """Swim as a plan's words say."""
    limit = re.search(r"keep to (\S+) hex", orders)
    sprint = "Sprint first" in orders
    assert sprint != ("Don't sprint" in orders)
    who, speed_limit = cast.swimmers[0], limit and limit[1]
    swim = sl.swim(who, wind=wind, rules=cast.rules, sprint=sprint, speed_limit=speed_limit)
    if river["landing"] is None and "Head straight over" not in orders:
        place = re.search(r"Aim for (?:a|the) point (.*?(?:stream|opposite))\.", orders)[1]
        river = river | {"landing": reader.bank(place)}
    return sl.cross(swim, **river)


RIVERS = st.fixed_dictionaries(
    {
        "width": DISTANCES,
        "current": st.sampled_from([0, 0.5, 2.0137, 4]),
        "landing": st.sampled_from([None, None, None, -50, 0, 900]),
        "hazard": st.sampled_from([None, 0, 10, 77.7, 950]),
    }
)


@settings(max_examples=150)
@given(casts(), by_hand.winds, RIVERS, st.booleans())
def test_what_is_said_of_a_river(cast, wind, river, follows_plan):
    (who,), rules = cast.swimmers, cast.rules
    plan = sl.safest_plan(who, wind=wind, rules=rules, **river)
    crossing = sl.cross(sl.swim(who, wind=wind, rules=rules), **river)
    report = river_report(cast, [plan], None if follows_plan else [crossing])
    json.dumps(river_plot([crossing] * 2, plans=plan), allow_nan=False)
    reader, swim = Reader(report, cast.units), crossing.swim
    if not river["width"] and not river["landing"]:
        assert "nothing to swim" in report.headline
        assert {claim.kind for claim in report.claims} <= {"drop"}
        assert report.members[0].verdict == "No swim" and bool(report.detail) == swim.sinks
        return
    for said in reader.take("orders"):
        crossing = follow(said["orders"], reader, cast, wind, river)
        assert crossing.chance == plan.chance
    for said in reader.take("plan"):
        followed = follow(said["orders"], reader, cast, wind, river)
        assert followed.chance == plan.chance > crossing.chance
        assert said["chance"] == chance_text(plan.chance)
        assert reader.is_about(said["time"], followed.rounds)
    unhindered = sl.cross(swim, **river | {"hazard": None}).chance
    upstream = reader.take("upstream")
    assert upstream or plan.chance or not unhindered or river["landing"] is not None
    for said in upstream:
        moved = sl.cross(
            swim, **river | {"hazard": river["hazard"] + reader.hexes(said["distance"])}
        )
        assert moved.chance > plan.chance and said["chance"] == chance_text(moved.chance)
        assert moved.hazard == approx(moved.drift, rel=0.01, abs=1)
    assert bool(reader.take("no plan")) == (not plan.chance)
    assert not reader.take("no better") or crossing.chance == approx(plan.chance)
    assert report.members[0].verdict == chance_text(crossing.chance)
    assert bool(reader.take("sinks")) == swim.sinks
    for said in reader.take("lands"):
        assert said["odds"] == odds(crossing.chance) and crossing.chance
        assert reader.bank(said["place"]) == approx(crossing.drift, rel=0.01, abs=0.07)
        assert river["hazard"] is None or reader.bank(said["place"]) <= river["hazard"] + 1e-9
        assert reader.is_about(said["time"], crossing.rounds)
    assert not reader.take("no roll passes") or not swim.course.pass_chance
    for said in reader.take("swum"):
        assert reader.is_near(said["distance"], crossing.swum)
        reader.check_rolls(crossing.chance, crossing.swim.reach(1), crossing.swum)
    for said in reader.take("swept"):
        when = "0" if said["when"] == "at once" else said["when"].removeprefix("in ")
        assert reader.is_promise(when, crossing.rounds_to_hazard, reader.rounds)
    for said in reader.take("outrun"):
        current, speed = (float(said[k].split()[0].replace(",", "")) for k in ("current", "speed"))
        assert crossing.fate is Fate.OUT_OF_REACH and speed <= current
    assert reader.is_done()


LEGS = st.builds(
    sl.Leg,
    st.sampled_from([0, 30, 60, 120, 150.5]),
    wind=st.sampled_from([0, 0, 0, 3, 3, 4, 8]),
    modifiers=st.sampled_from([(), (), ["fins"]]),
    rest=st.sampled_from([0, 0, 0.5]),
)


@given(casts(), st.lists(LEGS, min_size=1, max_size=4), st.booleans())
def test_what_is_said_of_a_swim_in_legs(cast, legs, sprint):
    trip = sl.journey(cast.swimmers[0], legs, rules=cast.rules, sprint=sprint)
    report = legs_report(cast, [trip])
    json.dumps(route(trip), allow_nan=False)
    reader = Reader(report, cast.units)
    assert ("no sprint" in report.subject) != sprint
    assert report.members[0].verdict == (chance_text(trip.chance) if trip.distance else "No swim")
    assert bool(reader.take("sinks")) == (trip.fate is Fate.SINKS_AT_ONCE)
    for said in reader.take("journey"):
        assert said["odds"] == odds(trip.chance) and reader.is_about(said["time"], trip.rounds)
        assert reader.is_near(said["distance"], sum(leg.distance for leg in legs))
        assert report.rows.rows[-1][-1] == chance_text(trip.chance)
        reader.check_rolls(trip.chance, min(trip.checks, default=0), trip.distance)
    for said in reader.take("stopped"):
        assert int(said["leg"]) == trip.stopped_in
        assert reader.is_promise(said["distance"], trip.reached)
        assert bool(reader.take("checks", "run")) == any(r.pass_chance < 1 for r in trip.runs)
    tired = [each for each in trip.stretches if each.pace == "exhausted"]
    assert not (reader.take("never exhausted") and tired)
    for said in reader.take("exhausted"):
        assert int(said["leg"]) == tired[0].leg
        assert reader.is_promise(said["distance"], tired[0].start)
    assert reader.is_done()


@given(casts(), by_hand.winds, st.sampled_from([0, 1, 1.02, 1.05, 1.1, 2]))
def test_what_is_said_of_a_wait(cast, wind, share):
    afloat = sl.tread(cast.swimmers[0], wind=wind, rules=cast.rules)
    rounds = round(share * min(afloat.lasts(1) or 50, 5000)) / 4 * 4
    report = overboard_report(cast, [afloat], rounds)
    reader = Reader(report, cast.units)
    assert bool(reader.take("sinks")) == bool(afloat.course.sinks and rounds)
    assert (report.members[0].verdict == "No wait") == (not rounds)
    for said in reader.take("afloat"):
        chance = afloat.chance_after(said["time"])
        assert said["odds"] == odds(chance) and report.members[0].verdict == chance_text(chance)
        reader.check_rolls(chance, afloat.lasts(1), rounds, reader.rounds)
    assert reader.is_done()


@given(casts(), by_hand.winds, DISTANCES, DISTANCES)
def test_what_is_said_of_turning_back(cast, wind, out, left):
    swim = sl.swim(cast.swimmers[0], wind=wind, rules=cast.rules)
    report = halfway_report(cast, [turn_back(swim, already=out, distance=out + left)])
    reader, verdict = Reader(report, cast.units), report.members[0].verdict
    on, back = (swim.chance_at(total, already=out) for total in (out + left, 2 * out))
    best = max(on, back) if out else on
    assert verdict == (chance_text(best) if left else "No swim")
    assert bool(reader.take("sinks")) == bool(swim.sinks and left)
    for said in reader.take("sets out"):
        assert not out and said["odds"] == odds(on)
    for said in reader.take("turning"):
        assert out and (said["on"], said["back"]) == (chance_text(on), chance_text(back))
        assert best < 1e-300 or said["safer"] == (
            "Going on" if on > back else "Turning back" if back > on else ""
        )
    if report.rolls:
        rolled = swim.course.checks_before(out)
        reader.check_rolls(best, max(swim.course.check_at(rolled + 1) - out, 0), max(out, left))
    assert reader.is_done()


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
    chase = sl.chase(*pair, head_start=lead, wind=wind, rules=cast.rules)
    report = pursuit_report(cast, [chase], flees=flees)
    json.dumps(pursuit(chase), allow_nan=False)
    reader, verdict = Reader(report, cast.units), report.members[0].verdict
    own = chase.quarry if flees else chase.pursuer
    both = chase.caught and chase.pursuer_chance * chase.quarry_chance
    assert (verdict == "Sinks") == own.sinks == ("sinks at once" in report.headline)
    assert (verdict in ("Caught", "Catches up")) == (both == 1 and not own.sinks)
    for said in reader.take("level"):
        assert both >= 0.5 and ("probably" in report.headline) == (both < 1)
        assert said["both"] == chance_text(both) and ("Probably" in verdict) == (both < 1)
    for side, kind in enumerate(("pursuer sinks first", "quarry sinks first")):
        if reader.take(kind):
            assert first_to_sink(chase)[side] >= 0.5 - 1e-9
            assert verdict == ("Probably sinks" if side == flees else "Foe probably sinks")
    if reader.take("either sinks"):
        assert both < 0.5 and verdict == "Either may sink"
    for said in reader.take("draws level"):
        assert reader.is_near(said["distance"], chase.distance)
        assert reader.is_about(said["time"], chase.rounds)
        assert said["pursuer_chance"] == chance_text(chase.pursuer.chance_at(chase.distance))
        assert said["quarry_chance"] == chance_text(chase.quarry_chance)
    assert not (reader.take("never level") and chase.caught)
    for said in reader.take("lead"):
        assert reader.is_promise(said["lead"], chase.closest)
    for said in reader.take("quarry safe"):
        assert chase.quarry.chance_at(said["distance"]) == 1
    for said in reader.take("check"):
        assert chance_to_pass(said["dice"], said["needed"]) == approx(own.course.pass_chance)
    for said in reader.take("endless checks"):
        assert reader.is_promise(said["first"], own.reach(1))
    if chase.caught and own.stages:
        chance = chase.quarry_chance if flees else chase.pursuer_chance
        reader.check_rolls(chance, own.reach(1), chase.distance)
    assert reader.is_done()


@given(casts(size=3), by_hand.winds, st.integers(1, 480), st.sampled_from([None, 100]))
def test_what_is_said_of_a_party(cast, wind, width, hazard):
    swims = [sl.swim(who, wind=wind, rules=cast.rules) for who in cast.swimmers]
    river = {"width": width, "current": 1, "hazard": hazard}
    crossings = [sl.cross(swim, **river) for swim in swims]
    plans = [sl.safest_plan(who, wind=wind, rules=cast.rules, **river) for who in cast.swimmers]
    report, chances = river_report(cast, plans, crossings), [each.chance for each in crossings]
    reader = Reader(report, cast.units)
    assert [member.verdict for member in report.members] == list(map(chance_text, sorted(chances)))
    for name, chance in zip(cast.names, chances, strict=True):
        assert (name in report.headline) == (not chance) or not any(chances)
        assert (f"{name} ({chance_text(chance)})" in report.detail) == (0 < chance < 1)
    assert bool(reader.take("nobody")) == (not any(chances))
    for said in reader.take("everyone"):
        assert said["odds"] == odds(max(math.prod(filter(None, chances)), 1e-300))
        assert (said["who"] == "everyone") == all(chances)
    for said in reader.take("losses"):
        assert float(said["losses"]) == approx(3 - sum(chances), abs=0.0501)
    for said in reader.take("everyone by plan"):
        assert said["chance"] == chance_text(max(math.prod(plan.chance for plan in plans), 1e-300))
    if reader.take("no better"):
        assert [plan.chance for plan in plans] == approx(chances)
    assert reader.is_done()


@given(casts(size=3), by_hand.winds, DISTANCES, DISTANCES)
def test_a_party_that_may_turn_back_is_told_what_its_rows_say(cast, wind, out, left):
    swims = [sl.swim(who, wind=wind, rules=cast.rules) for who in cast.swimmers]
    report = halfway_report(cast, [turn_back(s, already=out, distance=out + left) for s in swims])
    reader, hopes = Reader(report, cast.units), {m.name: m.hope for m in report.members}
    hopeful = [swim for swim, name in zip(swims, cast.names, strict=True) if hopes[name]]
    together = chance_text(max(math.prod(filter(None, hopes.values())), 1e-300))
    for said in reader.take("all one way"):
        for way, total in (("on", out + left), ("back", 2 * out)):
            each = [swim.chance_at(total, already=out) for swim in hopeful]
            assert said[way] == chance_text(max(math.prod(each), 1e-300) if all(each) else 0)
        assert together in (said["on"], said["back"])
        assert all((name in said["who"]) == (not hope) for name, hope in hopes.items())
    for said in reader.take("everyone"):
        assert not out and said["odds"] == odds(
            max(math.prod(filter(None, hopes.values())), 1e-300)
        )
    assert bool(reader.take("nobody")) == (not hopeful)
    assert not (reader.take("losses") and out)
    assert reader.is_done()
