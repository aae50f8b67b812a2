"""The rule again, one step at a time and in exact fractions: what the closed form is held to."""

import functools
import itertools
import math
from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.parameters import READINGS

OWN = ("cold", "trained")


def stages(rules, who, wind, sprint=True, speed_limit=None):
    """List (length, speed, full speed, gap or None) for each stage."""

    def bonus(part, pace, *names):
        own = [n for n in who.modifiers if pace != "sprint" or rules.modifiers[n].in_sprint]
        shares = [rules[f"modifiers.{name}_percent"] / 100 for name in names if getattr(who, name)]
        shares += [rules[f"modifiers.{name}.{part}_percent"] / 100 for name in own]
        penalty = math.prod(1 + share for share in shares if share < 0)
        gains = [share for share in shares if share > 0]
        if rules["readings.stacking"] == "add":
            return (1 + sum(gains)) * penalty
        return math.prod(1 + share for share in gains) * penalty

    name = {3: "gentle", 4: "moderate", 5: "fresh"}.get(wind)
    weather = 1 - rules[f"wind.{name}_percent"] / 100 if name else 1
    found = []
    for pace in ["sprint"] * sprint + ["sustained", "exhausted"]:
        table = rules[f"speeds.{who.strength}.{pace}"]
        full = table * weather * bonus("speed", pace, "fins", *["greased"] * (pace == "sprint"))
        speed = min(full, speed_limit) if speed_limit and pace != "sprint" else full
        length = math.inf
        if pace != "exhausted":
            greasy = pace == "sprint" or rules["readings.grease"] == "all_endurance"
            helped = bonus("endurance", pace, "fins", "gills", *["greased"] * greasy)
            length = rules[f"endurance.{pace}"] * who.constitution * helped * weather
        gap = None
        weak = who.strength <= rules["checks.weak_strength"]
        if pace == "exhausted" or (pace == "sustained" and weak):
            by_reading = {"modified": full, "table": table, "never_longer": min(full, table)}
            gap = rules["checks.rounds"] * by_reading[rules["readings.check_distance"]]
            for own in who.modifiers:
                gap *= 1 + rules[f"modifiers.{own}.gap_percent"] / 100
        found.append((length, speed, full, gap))
    return found


def sinks(rules, who):
    return not who.can_swim or who.encumbrance_percent > rules["limits.encumbrance_percent"]


@functools.cache
def totals(dice, die):
    return Counter(map(sum, itertools.product(range(1, die + 1), repeat=dice)))


def pass_chance(rules, who):
    def own(part):
        return sum(rules[f"modifiers.{name}.{part}"] for name in who.modifiers)

    ways = totals(int(rules["checks.dice"]), int(rules["checks.die"]))
    score = who.constitution + rules["checks.bonus"] + own("check_bonus")
    if rules["readings.top_roll"] == "always_fails":
        score = min(score, max(ways) - 1)
    one = Fraction(sum(count for total, count in ways.items() if total <= score), ways.total())
    return 1 - (1 - one) ** int(rules["checks.tries"] + own("extra_tries"))


class Walk:
    def __init__(self, rules, who, wind, **options):
        self.stages = stages(rules, who, wind, **options)
        self.p = pass_chance(rules, who)
        self.end, start = math.inf, 0
        for length, _, full, _ in self.stages:
            if rules["readings.too_slow"] == "no_headway" and full < rules["limits.minimum_speed"]:
                self.end = min(self.end, start)
            start += length
        if sinks(rules, who) or wind > 5:
            self.end = 0

    def checks(self):
        start = 0
        for length, _, _, gap in self.stages:
            swum = gap
            while gap and swum <= length:
                yield start + swum
                swum += gap
            start += length

    def chance(self, distance):
        if distance > self.end:
            return 0
        return self.p ** len(list(itertools.takewhile(lambda at: at < distance, self.checks())))

    def rounds(self, distance):
        if distance > self.end:
            return math.inf
        time = 0
        for length, speed, _, _ in self.stages:
            time += min(distance, length) / speed
            distance -= min(distance, length)
        return time

    def reach(self, wanted):
        if self.p == 1:
            return self.end
        if self.p == 0:
            return min(next(self.checks()), self.end)
        # With several tries there can be millions of checks to afford, so they are counted.
        passed = math.floor(math.log(wanted * (1 - 1e-9)) / math.log1p(self.p - 1))
        start = 0
        for length, _, _, gap in self.stages:
            if gap and (passed + 1) * gap <= length:
                return min(start + (passed + 1) * gap, self.end)
            passed -= length // gap if gap else 0
            start += length
        raise AssertionError("checks never run out")


def tread_checks(rules, who, wind):
    stretch, clock = 1 + rules["modifiers.treading_percent"] / 100, 0
    for length, _, full, gap in stages(rules, who, min(wind, 5), sprint=False):
        speed = full if rules["readings.treading"] == "own_speed" else rules["limits.minimum_speed"]
        swum = gap
        while gap and swum <= length:
            yield (clock + swum / speed) * stretch
            swum += gap
        clock += length / speed


def sixths(low, high):
    return st.integers(low, high).map(lambda n: Fraction(n, 6))


swimmers = st.builds(
    sl.Swimmer,
    strength=st.integers(1, 25),
    constitution=st.integers(1, 25),
    greased=st.booleans(),
    fins=st.booleans(),
    gills=st.booleans(),
    encumbrance_percent=st.sampled_from([0] * 8 + [5, 5.5]),
    can_swim=st.sampled_from([True] * 12 + [False]),
)
winds = st.sampled_from([0, 3, 4, 5] * 8 + list(range(13)))
rule_sets = st.fixed_dictionaries(
    {key: st.sampled_from(list(reading.options)) for key, reading in READINGS.items()},
    optional={
        "endurance.sprint": sixths(1, 60),
        "endurance.sustained": sixths(6, 240),
        "checks.rounds": sixths(12, 60),
        "checks.weak_strength": st.integers(0, 25),
        "checks.die": st.sampled_from([1, 6, 12, 20, 30]),
        "checks.dice": st.sampled_from([1, 2, 3]),
        "checks.tries": st.sampled_from([1, 2]),
        "checks.bonus": st.integers(-6, 6),
        "limits.encumbrance_percent": st.integers(0, 10),
        "limits.minimum_speed": sixths(1, 12),
        **{
            f"modifiers.{m}_percent": st.integers(0, 120)
            for m in ("greased", "fins", "gills", "treading")
        },
        **{f"wind.{w}_percent": st.integers(0, 80) for w in ("gentle", "moderate", "fresh")},
    },
).map(sl.Rules().changed)


@st.composite
def rule_sets_with_own(draw):
    """Rules that have each modifier in OWN."""
    rules, shares = draw(rule_sets), st.sampled_from([-60, -25, -10, 0, 15, 30, 100])
    for name in OWN:
        rules = rules.with_modifier(
            name,
            title=f"<{name}> 李",
            speed_percent=draw(shares),
            endurance_percent=draw(shares),
            check_bonus=draw(st.integers(-5, 5)),
            gap_percent=draw(st.sampled_from([0, 0, -25, 50, 400])),
            extra_tries=draw(st.sampled_from([0, 0, 0, 1])),
            in_sprint=draw(st.booleans()),
        )
    return rules


swimmers_with_own = st.builds(sl.Swimmer.with_modifiers, swimmers, st.sets(st.sampled_from(OWN)))
