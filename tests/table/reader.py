"""Read a scene's report back: the kinds of sentence that it chose, and their figures as shown."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.party import Cast
from swimlab.answers.sentences import odds
from swimlab.core.parameters import PACES
from swimlab.core.rules import units_of
from swimlab.table.river import river_report
from swimlab.words.measures import read_length, read_time
from tests import by_hand

PAT = sl.Swimmer(10, 10)  # 30 hexes at 6½ and 200 at 3¼, then a check every 7
KIT = sl.Swimmer(12, 12)  # 36 hexes at 7½ and 240 at 3¾, then a check every 8
HEXES, METRES = (units_of(sl.Rules(), system) for system in ("hexes", "metres"))
STALLS = sl.Rules().changed({"readings.too_slow": "no_headway", "limits.minimum_speed": 2})
# An author has typed in their own speeds for both.
KNOWN = sl.Rules().changed(
    {f"speeds.{s}.{pace}": 4 - n for s in (10, 12) for n, pace in enumerate(PACES)}
)
# The tests of a plain swim hold these to their numbers.
OF_A_PLAIN_SWIM = (
    *("carries", "load limit", "drop", "unable", "breathes", "no grease", "stuck", "end"),
    *("never fails", "time afloat", "short time afloat"),
)


@st.composite
def in_any_order(draw, rule_sets):
    """Rules whose sprint may be the slowest pace, or whose exhausted pace may be the fastest."""
    rules = draw(rule_sets)
    for pace, factors in (("sprint", [1, 0.5, 0.2]), ("exhausted", [1, 4])):
        rules = rules.scaled(pace, draw(st.sampled_from(factors)))
    return rules


RULES = st.just(sl.Rules()) | by_hand.rule_sets | in_any_order(by_hand.rule_sets)
SWIMMERS = by_hand.swimmers | st.builds(sl.Swimmer, st.integers(3, 18), st.integers(8, 18))
DISTANCES = st.sampled_from([0, 0.4, 13, 90]) | st.integers(150, 480)


@st.composite
def casts(draw, size=1):
    rules, system = draw(RULES), draw(st.sampled_from(["metres", "feet", "hexes"]))
    swimmers = tuple(draw(SWIMMERS) for _ in range(size))
    return Cast(swimmers, rules, units_of(rules, system), is_party=size > 1)


def cast_of(*swimmers, units=HEXES, rules=None):
    named = [replace(who, name=name) for who, name in zip(swimmers, "ABCDEF", strict=False)]
    return Cast(tuple(named), rules or sl.Rules(), units, is_party=len(swimmers) > 1)


def crossing_party(cast, wind=0, **river):
    swims = [sl.swim(who, wind=wind, rules=cast.rules) for who in cast.swimmers]
    plans = [sl.safest_plan(who, wind=wind, rules=cast.rules, **river) for who in cast.swimmers]
    return river_report(cast, plans, [sl.cross(swim, **river) for swim in swims])


def kinds(words):
    """List the kinds of claim in a report, or in some of its sentences."""
    return [claim.kind for claim in getattr(words, "claims", ())]


def said(words, kind):
    (figures,) = (claim.figures for claim in words.claims if claim.kind == kind)
    return figures


def traces(figure):
    named = {trace["name"]: trace for trace in figure["data"]}
    assert len(named) == len(figure["data"])
    return named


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
        return all(min(0.8 * truth, truth - 1) <= value <= truth + 1e-5 for value in values)

    def check_rolls(self, chance, first, read=None):
        """Roll as the words say. `first` is where the first check that can fail really falls."""
        runs = self.take("run")
        for shown in self.take("rounds", "every so often"):
            rounds = rounds_named(shown)
            (checks,) = self.take("checks")
            runs = [{"count": str(len(rounds)), "needed": checks["needed"]}]
            assert chance_of(checks, runs) == approx(chance, rel=1e-6, abs=1e-300)
            assert rounds[0] - 1 < first + 1e-5 and first <= rounds[0] + 1e-5
        for checks in self.take("checks"):
            assert chance_of(checks, runs) == approx(chance, rel=1e-6, abs=1e-300)
            assert self.is_promise(runs[0]["first"], first, read)
        assert bool(runs) == (chance < 1)
        sinkings = self.take("roll sinks")
        for success in self.take("roll succeeds"):
            assert abs(int(success["highest"]) - int(sinkings[-1]["highest"]) * chance) <= 0.500001

    def check_range(self, chance):
        """A range is said only if it is wide enough to show, and it holds our own chance."""
        self.take("rests on speeds")
        for bounds in self.take("range"):
            assert bounds["low"] != bounds["high"]
            assert chance < 1 or bounds["high"] == "100%"
            assert chance > 0 or bounds["low"] == "0%"

    def odds(self, chance):
        return odds(chance, is_sure=not self.report.chance_range)

    def is_done(self):
        """No kind of claim goes unchecked."""
        assert not [claim for claim in self.left if claim.kind not in OF_A_PLAIN_SWIM]
        return True


def rounds_named(shown):
    """Give the round of each check of a wait, from a list or from the first, gap and last."""
    numbers = [int(n) for n in re.findall(r"\d+", " ".join(shown.values()).replace(",", ""))]
    if "rounds" in shown:
        return numbers
    first, gap, last = numbers
    return list(range(first, last + 1, gap))


def chance_of(checks, runs):
    counts = [int(run["count"].replace(",", "")) for run in runs]
    assert sum(counts) == int(checks["checks"].split()[0].replace(",", ""))
    return math.prod(
        chance_to_pass(run["needed"]) ** n for run, n in zip(runs, counts, strict=True)
    )


def chance_to_pass(needed):
    if not (found := re.search(r"(\d+) or less on (?:a )?(\d*)d(\d+)(?:\D+(\d) tries)?", needed)):
        return 0
    highest, number, sides, tries = (int(each or 1) for each in found.groups())
    ways = by_hand.totals(number, sides)
    once = Fraction(sum(n for total, n in ways.items() if total <= highest), ways.total())
    return float(1 - (1 - once) ** tries)
