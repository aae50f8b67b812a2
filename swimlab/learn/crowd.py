"""A crowd of swimmers with real dice, against the exact curve."""

import random
from dataclasses import replace
from functools import lru_cache

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.curves import checked, horizon
from swimlab.answers.drawing import ALERT, MAIN, PERCENT, Figure, axis
from swimlab.core.odds import Course
from swimlab.core.rules import units_of
from swimlab.core.swimming import Swim
from swimlab.words.numbers import whole
from swimlab.words.text import counted

MAX_CROWD = 100_000


def survivors(course: Course, checks: int, count: int, seed: int) -> list[int]:
    """Roll for a crowd, and count who is left after each check.

    One draw decides a swimmer's whole run: it is under p ** n just as often as n checks all pass.
    """
    generator = random.Random(seed)
    draws = np.sort([generator.random() for _ in range(count)])
    lasting = course.pass_chance ** np.arange(1, checks + 1)
    return [int(left) for left in np.searchsorted(draws, lasting)]


@lru_cache(maxsize=1024)
def arrivals(swim: Swim, distance: float, count: int, seed: int) -> int:
    """Count how many of a crowd get there."""
    as_one_check = replace(swim.course, pass_chance=swim.chance_at(distance))
    return survivors(as_one_check, 1, count, seed)[0]


def crowd(swim: Swim, *, count: int = 1000, seed: int = 0, units: str = "hexes") -> Figure:
    """Send a crowd, and plot the share left after each check beside the exact chance.

    >>> sl.plots.crowd(sl.swim(sl.Swimmer(18, 10)), count=50).layout.title.text
    'We rolled 50 swims for this swimmer: Strength 18, Constitution 10'
    """
    checked(swim)
    count, course = whole(count, "The crowd", 1, MAX_CROWD), swim.course
    far = horizon(course, None)
    checks = draw.shown_checks(course, far)
    left = survivors(course, len(checks), count, whole(seed, "The seed", 0, 2**64))
    first = float(checks[0]) if len(checks) else 0
    who, scale = swim.swimmer.describe(swim.rules), units_of(swim.rules, units)
    corners, chances = draw.survival(course, far)
    shown = [max(0, first - (far - first) / 4) * scale.per_hex, far * scale.per_hex]
    percents = 100 * np.array(left) / count
    return draw.figure(
        f"We rolled {counted(count, 'swim')} for this swimmer: {who}{draw.cut_note(course, far)}",
        [
            draw.line("Exact chance", corners * scale.per_hex, chances, MAIN, steps=True),
            draw.marks(
                "Still afloat after each check", checks * scale.per_hex, percents, ALERT, size=7
            ),
        ],
        axis(f"Distance ({scale.system})", range=shown),
        axis("Still swimming", **PERCENT),
    )
