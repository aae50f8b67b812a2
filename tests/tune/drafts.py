"""Random rules and goals, and their chances found by trying every draft."""

import itertools

import numpy as np

import swimlab as sl
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Numbers
from swimlab.tune.goals import Goal
from swimlab.tune.ranges import turned

COLD = sl.Rules().with_modifier("cold", speed_percent=-10, endurance_percent=-50, check_bonus=-2)


def house_rules(dice):
    changes = {key: dice.choice(list(reading.options)) for key, reading in READINGS.items()}
    changes |= {
        "endurance.sustained": dice.choice([20, 7.5, 33]),
        "checks.rounds": dice.choice([6, 2.5, 20]),
        "checks.weak_strength": dice.choice([0, 3, 11, 25]),
        **dice.choice([{}, {"checks.die": 12}, {"checks.dice": 3, "checks.die": 6}]),
        "checks.tries": dice.choice([1, 1, 2]),
        "limits.minimum_speed": dice.choice(["2/3", "1/4"]),
        f"speeds.{dice.randint(3, 12)}.sustained": dice.choice(["1/3", 6]),
    }
    return COLD.changed(changes)


def any_goal(dice):
    who = sl.Swimmer(
        dice.randint(1, 18), dice.randint(8, 19), encumbrance_percent=dice.choice([0] * 7 + [7])
    )
    low = dice.uniform(0.02, 0.9)
    bounds = [{"at_least": low}, {"at_most": low}, {"at_least": low, "at_most": low + 0.08}]
    return Goal(
        distance=dice.uniform(30, 500),
        units=dice.choice(["hexes", "metres"]),
        wind=dice.choice([0, 0, 3, 4, 5]),
        modifiers=dice.sample(["cold", "fins", "greased", "gills"], dice.randint(0, 3)),
        **dice.choice([{"swimmer": who}, {"dice": "3d6"}, {"dice": "4d6"}]),
        **dice.choice(bounds),
        most_rolls=dice.choice([None, None, 0, 12]),
    )


def every_figure(figure, ranges, rules):
    """Try every draft on every swimmer, with no bounds and no merging of swimmers."""
    *others, last = ranges
    rows = []
    for indices in itertools.product(*(range(len(each.positions)) for each in others)):
        draft = turned(rules, others, indices)
        if last.key in READINGS:
            row = [figure(Numbers(draft, {last.key: o})) for o in last.declared.options]
        else:
            row = figure(Numbers(draft, {last.key: last.positions[:, None, None]}))
        rows.append(np.broadcast_to(row, last.positions.shape))
    return np.concatenate(rows)


KEY_SETS = [
    ["endurance.sustained"],
    ["checks.bonus", "checks.rounds"],
    ["readings.too_slow", "endurance.sustained"],
    ["checks.weak_strength", "endurance.sprint"],
    ["checks.bonus", "checks.die"],
    ["readings.top_roll", "checks.die"],
    ["checks.dice", "modifiers.cold.gap_percent"],
    ["units.hex_feet", "speeds.exhausted"],
    ["modifiers.cold.check_bonus", "modifiers.cold.endurance_percent"],
    ["readings.stacking", "modifiers.cold.speed_percent"],
    ["limits.minimum_speed", "wind.gentle_percent"],
    ["readings.check_distance", "readings.grease"],
    ["readings.check_distance", "checks.weak_strength", "checks.bonus"],
]


def every_miss(goal, ranges, rules):
    chances, rolls = (every_figure(figure, ranges, rules) for figure in (goal.chance, goal.rolls))
    return np.maximum(goal.miss(chances), goal.excess(rolls))
