"""A journey again, from one event to the next and in exact fractions."""

import math
from fractions import Fraction

from tests import by_hand


class Trek:
    """`legs` are dicts of exact numbers. `checks` lists (place, chance of passing)."""

    def __init__(self, rules, who, legs, sprint=True):
        self.checks, self.at, self.rounds, self.stopped_in = [], Fraction(0), Fraction(0), None
        self.rules = rules
        self.sustained = int(sprint)  # its place among the stages
        self.stage, self.used, self.covered = 0, 0, 0
        for number, leg in enumerate(legs, start=1):
            dressed = who.with_modifiers(leg["modifiers"])
            options = {"sprint": sprint, "speed_limit": leg["speed_limit"]}
            is_stuck = by_hand.sinks(rules, who) or leg["wind"] > 5
            walk = by_hand.Walk(rules, dressed, leg["wind"], **options)
            if (is_stuck and leg["distance"]) or not self.swim(walk, leg["distance"]):
                self.stopped_in, self.rounds = number, math.inf
                break
            self.rest(leg["rest"])
        self.chance = 0 if self.stopped_in else math.prod(p for _, p in self.checks)

    def swim(self, walk, left):
        while left:
            length, speed, _, gap = walk.stages[self.stage]
            following = self.stage + (self.used == 1)
            is_too_slow = walk.stages[following][2] < self.rules["limits.minimum_speed"]
            if is_too_slow and self.rules["readings.too_slow"] == "no_headway":
                return False
            if self.covered == 1:
                self.checks.append((self.at, walk.p))
                self.covered = 0
            elif self.used == 1:
                self.stage, self.used, self.covered = following, 0, 0
            else:
                to_check = (1 - self.covered) * gap if gap else math.inf
                step = min(left, (1 - self.used) * length, to_check)
                self.used += step / length if length < math.inf else 0
                self.covered += step / gap if gap else 0
                self.at, self.rounds, left = self.at + step, self.rounds + step / speed, left - step
        return True

    def rest(self, share):
        if share == 1:
            self.stage, self.used, self.covered = 0, 0, 0
        elif share and self.stage >= self.sustained:
            used = self.used if self.stage == self.sustained else 1
            self.stage, self.used, self.covered = self.sustained, (1 - share) * used, 0
