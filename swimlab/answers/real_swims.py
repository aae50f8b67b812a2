"""Real swims and waters, to hold the rule against. docs/rule.md gives their sources."""

from typing import NamedTuple

from swimlab.core.parameters import PACES, speed_key
from swimlab.core.rules import Rules, or_default, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.words.chances import chance_text
from swimlab.words.table import Table
from swimlab.words.units import METRES_A_FOOT

MILE = 5280 * METRES_A_FOOT


class Feat(NamedTuple):
    metres: float
    seconds: float
    greased: bool = False


class Water(NamedTuple):
    metres: float
    current: float = 0  # where we know of one
    current_unit: str = "knots"


LONG_SWIMS = {
    "Byron, Hellespont, 1810": Feat(MILE, 70 * 60),
    "Webb, Channel, 1875": Feat(21.25 * MILE, 21.75 * 3600, greased=True),
}
BEGINNER = Feat(25, (45 + 60) / 2)
FEATS = LONG_SWIMS | {
    "A beginner today": BEGINNER,
    "100 m record, 2024": Feat(100, 46.40),
    "D&D 5e human": Feat(15 * METRES_A_FOOT, 6),
    "D&D 5e, dashing": Feat(30 * METRES_A_FOOT, 6),
}
# How other games have an ordinary, unburdened human swim: in feet a second, and with what rolls.
GAME_SPEEDS = {
    "D&D 5e": 15 / 6,
    "D&D 3.5": 15 / 6,
    "Pathfinder 2e": 3 * 10 / 6,
    "Old-School Essentials": 20 / 10,
}
GAME_ROLLS = {
    "D&D 5e": "Nothing in calm water. Rough water may call for an Athletics check.",
    "D&D 3.5": "A Swim check every 6 seconds: DC 10 in calm water, 15 in rough and 20 in a storm. "
    "Miss by 5 or more and you go under. Also a DC 20 check against fatigue every hour.",
    "Pathfinder 2e": "Usually nothing in calm water. Otherwise, an Athletics check each action.",
    "Old-School Essentials": "The referee sets a chance of drowning, which depends on how rough "
    "the water is and what you carry.",
}
WATERS = {
    "Thames, slack water": Water(250, 0, "knots"),
    "Thames, full tide": Water(250, 4, "knots"),
    "Bosporus": Water(700, 4, "km/h"),
    "Hellespont": Water(1200, 2, "knots"),
}
LANDMARKS = {
    "Moat": Water(15),  # our own guess at a usual width
    "Thames": WATERS["Thames, full tide"],
    "Bosporus": WATERS["Bosporus"],
    "Hellespont": WATERS["Hellespont"],
    "Channel": Water(LONG_SWIMS["Webb, Channel, 1875"].metres),
}


def speeds_side_by_side(rules: Rules) -> list[tuple[str, float, str]]:
    """Give a name, metres a minute and a label for real swimmers and for the rule's."""
    per_speed = units_of(rules, "metres").per_speed
    rows = [
        (name, 60 * feat.metres / feat.seconds, "for comparison") for name, feat in FEATS.items()
    ]
    rows += [
        (f"Strength {strength}, {pace}", float(rules[key]) * per_speed, rules.label(key))
        for strength in (10, 18)
        for pace in PACES
        for key in [speed_key(strength, pace)]
    ]
    return sorted(rows, key=lambda row: -row[1])


def realism(rules: Rules | None = None, *, units: str = "metres") -> Table:
    """Give the rule's chance for Byron's and Webb's swims, in a calm."""
    scale, metres = (units_of(or_default(rules), system) for system in (units, "metres"))
    rows = []
    for name, feat in LONG_SWIMS.items():
        hexes = feat.metres / metres.per_hex
        length = f"{feat.metres / 1000:.1f} km" if scale == metres else scale.distance(hexes)
        swum = f"{name}: {length} in {scale.time(feat.seconds / scale.round_seconds)}"
        for score in (10, 18):
            attempt = swim(Swimmer(score, score, greased=feat.greased), rules=rules)
            time = scale.time(attempt.rounds_to(hexes)) if attempt.arrives(hexes) else "never"
            rows.append((swum, str(attempt.swimmer), chance_text(attempt.chance_at(hexes)), time))
    return Table(("Real swim", "Tried by", "Chance", "Time"), rows)
