"""An author's wishes for the rule: who should swim how far and how often, and how that is said."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swimlab.core.modifiers import BUILT_IN, Modifier, read_names
from swimlab.core.odds import Course, exceeds
from swimlab.core.people import PEOPLE, ROLLED, average, median_score, read_dice
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer, traits
from swimlab.core.wind import beaufort, in_wind
from swimlab.tune.ranges import Floats
from swimlab.words.chances import chance_text, read_chance
from swimlab.words.measures import FEET_A_MILE, length_and_system
from swimlab.words.numbers import rounded, typeset, whole
from swimlab.words.text import capital, counted, listed, one_line, one_of, quoted, yes_or_no
from swimlab.words.units import SYSTEMS, Units, spelled_out

MAX_GOALS = 20
FINEST_BOUND = 1e-6
MANY_ROLLS = 30  # more than this is a chore at the table
MAX_ROLLS = 1_000_000
Known = Mapping[str, Modifier]  # by name. One that isn't here goes by its name
RANK = "rank"  # the group of modifiers that says how skilled a swimmer is
RARE = 0.01  # under this, 1 in 500 is easier to picture than 0.2%


@dataclass(frozen=True, repr=False, init=False)
class Goal:
    """A wish: that the chance of swimming a distance is `at_least` or `at_most` so much, or both.

    It is about one `swimmer`, or about all whose scores are rolled on `dice` (3d6 if neither is
    given). Its `modifiers` add to the swimmer's own. A distance that names no unit is in `units`:
    "hexes", "feet" or "metres". `most_rolls` limits the checks that the swim may take. A goal that
    wishes for nothing is a plain question, and any answer meets it.

    >>> Goal(distance="100 ft", dice="3d6", at_least=0.95)
    At least 95% of ordinary swimmers can swim 100 ft in a calm
    >>> Goal(distance=60, swimmer=sl.Swimmer(9, 9), wind=5, at_most="1 in 10")
    Someone with Strength 9 and Constitution 9 has at most a 10% chance to swim 60 hexes in a
    fresh breeze
    """

    distance: float
    units: str = "hexes"
    wind: int = 0
    modifiers: tuple[str, ...] = ()
    swimmer: Swimmer | None = None
    dice: str | None = None
    at_least: float | None = None
    at_most: float | None = None
    most_rolls: int | None = None
    name: str = ""

    def __init__(
        self,
        *,
        distance: float | str,
        units: str = "hexes",
        wind: int | str = 0,
        modifiers: Sequence[str] = (),
        swimmer: Swimmer | None = None,
        dice: str | None = None,
        at_least: float | str | None = None,
        at_most: float | str | None = None,
        most_rolls: int | None = None,
        name: str = "",
    ) -> None:
        system = one_of(spelled_out(units), SYSTEMS, "units")
        length = length_and_system(distance, "Distance", system)
        least, most = read_bound(at_least, "at_least"), read_bound(at_most, "at_most")
        if least is not None and most is not None and least > most:
            raise ValueError(
                f"A chance can't be at least {100 * least:g}% and also at most {100 * most:g}%. "
                "Put the lower number first."
            )
        if most_rolls is not None:
            most_rolls = whole(most_rolls, "The most rolls", 0, MAX_ROLLS)
        read = {
            "distance": length.amount,
            "units": length.system,
            "wind": beaufort(wind),
            "modifiers": read_names(modifiers),
            "swimmer": swimmer,
            "dice": _read_dice(dice, swimmer),
            "at_least": least,
            "at_most": most,
            "most_rolls": most_rolls,
            "name": one_line(name, "A goal's name"),
        }
        for field, value in read.items():
            object.__setattr__(self, field, value)

    @property
    def bounds(self) -> list[float]:
        return [bound for bound in (self.at_least, self.at_most) if bound is not None]

    @property
    def is_question(self) -> bool:
        return not self.bounds and self.most_rolls is None

    @property
    def is_meant_to_fail(self) -> bool:
        return not self.at_least and self.at_most is not None and self.at_most <= 0.5

    @cached_property
    def all_modifiers(self) -> tuple[str, ...]:
        """The goal's modifiers and its swimmer's."""
        own = self.swimmer.has if self.swimmer else ()
        return tuple(dict.fromkeys([*own, *self.modifiers]))

    @cached_property
    def typical(self) -> "Goal":
        """The same goal for one swimmer: its own, or its population's median member."""
        if self.dice is None:
            return self
        score = median_score(self.dice)
        return replace(self, swimmer=Swimmer(score, score), dice=None)

    def known_to(self, rules: Rules) -> "Goal":
        """Drop the modifiers that these rules lack, so that a baseline can be scored too."""
        known = tuple(name for name in self.all_modifiers if name in rules.modifiers)
        return self if known == self.all_modifiers else self.with_only(known)

    def with_only(self, modifiers: Iterable[str]) -> "Goal":
        """Put these modifiers in place of the goal's and its swimmer's."""
        bare: dict[str, Any] = {"modifiers": (), **dict.fromkeys(BUILT_IN, False)}
        who = self.swimmer and replace(self.swimmer, **bare)
        return replace(self, modifiers=tuple(modifiers), swimmer=who)

    def hexes(self, numbers: Numbers) -> Floats | float:
        units = Units(self.units, numbers["units.hex_feet"], numbers["units.round_seconds"])
        per_hex: Floats | float = units.per_hex
        return self.distance / per_hex

    def course(
        self,
        numbers: Numbers,
        *,
        strengths: NDArray[np.int64] | None = None,
        constitutions: NDArray[np.int64] | None = None,
    ) -> Course:
        """Give each swimmer's course: strength down the rows, constitution across."""
        if self.dice:
            strengths = ROLLED if strengths is None else strengths
            constitutions = ROLLED if constitutions is None else constitutions
        rows = None if strengths is None else strengths[:, None]
        who = traits(self._equipped, strength=rows, constitution=constitutions)
        return swim_course(numbers, wind=self.wind, **who)

    @cached_property
    def _equipped(self) -> Swimmer:
        return (self.swimmer or Swimmer(10, 10)).with_modifiers(self.modifiers)

    def mean(self, grid: Floats | NDArray[np.bool_]) -> Floats:
        """Average over the goal's swimmers. A population is the last two axes."""
        found: Floats = average(grid, self.dice) if self.dice else np.squeeze(grid)
        return found

    def chance(self, numbers: Numbers) -> Floats:
        return self.mean(self.course(numbers).chance(self.hexes(numbers)))

    def rolls(self, numbers: Numbers) -> Floats:
        """Count the checks that the typical swimmer rolls."""
        return self.typical.mean(self.typical.course(numbers).rolls(self.hexes(numbers)))

    def miss(self, chance: Floats | float) -> Floats:
        """Give how far a chance is outside the goal: 0 if it meets it."""
        least, most = self.at_least or 0.0, 1.0 if self.at_most is None else self.at_most
        outside = exceeds(least, chance) | exceeds(chance, most)
        return np.where(outside, np.maximum(least - chance, chance - most), 0.0)

    def excess(self, rolls: Floats | float) -> Floats:
        """Give the share of these rolls that is over the goal's limit: 0 if they are within it."""
        limit = np.inf if self.most_rolls is None else self.most_rolls
        over: Floats = np.maximum(rolls - limit, 0) / np.maximum(rolls, 1)
        return over

    def sentence(self, rules: Rules | None = None) -> str:
        """Word the goal, with its modifiers by the titles that these rules give them."""
        return sentence(self, or_default(rules).modifiers)

    def title(self, rules: Rules | None = None) -> str:
        """Give the goal's name, or else its sentence."""
        return self.name or self.sentence(rules)

    def __repr__(self) -> str:
        return f"{self.name}: {self.sentence()}" if self.name else self.sentence()


def _read_dice(dice: str | None, swimmer: Swimmer | None) -> str | None:
    if swimmer is not None:
        if dice is not None:
            raise ValueError("Give a goal either swimmer= (one swimmer) or dice= (many), not both.")
        traits(swimmer)  # which refuses anything but a Swimmer
        return None
    return read_dice("3d6" if dice is None else dice)


def read_bound(given: object, field: str, *, bare: str = "share") -> float | None:
    if given is None:
        return None
    bound = read_chance(given, field, bare=bare)
    if 0 < bound < FINEST_BOUND:
        raise ValueError(f"{field} must be 0 or at least 1 in a million, not {quoted(given)}.")
    return bound


def as_goals(goals: Iterable[Goal] | Goal) -> tuple[Goal, ...]:
    given = goals if isinstance(goals, Iterable) else [goals]
    found = tuple(itertools.islice(given, MAX_GOALS + 1))
    if not all(isinstance(goal, Goal) for goal in found):
        raise ValueError("Each goal must be a Goal, such as sl.Goal(distance=20, at_least=0.95).")
    if len(found) > MAX_GOALS:
        raise ValueError(f"There can be at most {MAX_GOALS} goals.")
    return found


STARTER_GOALS = (
    Goal(name="A river", distance=100, units="feet", at_least=0.95),
    Goal(
        name="A hero's feat",
        distance=FEET_A_MILE / 2,
        units="feet",
        swimmer=Swimmer(16, 16),
        at_least=0.45,
        at_most=0.55,
    ),
    Goal(name="The Channel", distance=21 * FEET_A_MILE, units="feet", at_most=0.01),
)
STARTER_KEYS = ("endurance.sustained", "checks.rounds")


def question(
    *,
    distance: float | str,
    units: str = "hexes",
    dice: str = "3d6",
    wind: int | str = 0,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
    swimmer: Swimmer | None = None,
) -> Goal:
    """Give the goal, with no chance to aim for, that `population_chance`'s options describe."""
    gear = {"greased": greased, "fins": fins, "gills": gills}
    worn = [name for name, is_on in gear.items() if yes_or_no(is_on, name)]
    names = [*worn, *read_names(modifiers)]
    rolled = None if swimmer is not None and dice == "3d6" else dice
    return Goal(
        distance=distance, units=units, dice=rolled, swimmer=swimmer, wind=wind, modifiers=names
    )


def is_rank(modifier: Modifier) -> bool:
    return modifier.group.casefold() == RANK


def modifier_title(modifier: Modifier) -> str:
    return f"{modifier.title} rank" if is_rank(modifier) else modifier.title


def ranks_of(rules: Rules) -> list[Modifier]:
    """Ranks rise in the order in which the rules list them."""
    return [each for each in rules.modifiers.values() if is_rank(each)]


def sentence(goal: Goal, known: Known, units: Units | None = None) -> str:
    """Word the wish. `units` adds the distance as the reader measures it."""
    who, swim = who_and_what(goal, known, units)
    if goal.is_question:
        return f"Can {who} swim {swim}?" if goal.swimmer else f"How many {who} can swim {swim}?"
    if not goal.bounds:
        subject = capital(who) if goal.swimmer else f"Among {who}, an average one"
        return f"{subject} needs {_most_rolls(goal)} to swim {swim}"
    if goal.most_rolls is not None:
        swim += f", with {_most_rolls(goal)}{'' if goal.swimmer else ' for an average swimmer'}"
    if goal.swimmer:
        chance = _wish(goal, [f"{_article(text)} {text}" for text in _bound_texts(goal)])
        return f"{capital(who)} has {chance} chance to swim {swim}"
    return f"{share_of(wanted(goal), who)} can swim {swim}"


def crowds(goals: Iterable[Goal]) -> dict[str, str]:
    """Say who the goals' crowds of swimmers are, each under its dice."""
    used = [goal.dice for goal in goals if goal.dice]
    return {dice: f"{capital(PEOPLE[dice])} get their scores from {dice}." for dice in used}


def share_of(share: str, people: str) -> str:
    """It is 5% of swimmers, but 1 in 20 swimmers."""
    return capital(f"{share} of {people}" if share.endswith("%") else f"{share} {people}")


def who_and_what(goal: Goal, known: Known, units: Units | None) -> tuple[str, str]:
    rank, swim = _rank_and_swim(goal, known, units)
    return _someone(goal.swimmer, rank) if goal.swimmer else PEOPLE[str(goal.dice)] + rank, swim


def _rank_and_swim(goal: Goal, known: Known, units: Units | None) -> tuple[str, str]:
    """A rank is part of who they are, and any other modifier is part of the swim."""
    ranks = _ranks(goal, known)
    rank = f" of {listed(known[name].title for name in ranks)} rank" if ranks else ""
    swim = distance_text(goal)
    if units and goal.distance and units.system != goal.units:
        hexes = goal.distance / Units(goal.units, units.hex_feet, units.round_seconds).per_hex
        swim += f" ({units.distance(hexes)})"
    swim += f" {in_wind(goal.wind)}"
    nouns, choices = [], []
    for name in (name for name in goal.all_modifiers if name not in ranks):
        if name == "greased" and goal.swimmer and goal.swimmer.load.worn:
            continue  # clothes or armour cancel it
        if name in known and known[name].group:
            choices.append(f"{known[name].group}: {known[name].title}")
        else:
            nouns.append(known[name].noun if name in known else name)
    if nouns:
        choices.append(f"with {listed(nouns)}")
    return rank, f"{swim} ({', '.join(choices)})" if choices else swim


def in_brief(goal: Goal, known: Known, units: Units) -> str:
    """Say who swims what, and the wish, to go under the goal's short name."""
    one = goal.swimmer
    who = f"Str {one.strength_text}, Con {one.constitution}" if one else PEOPLE[str(goal.dice)]
    load = f", carrying {_load(one)}" if one and one.load else ""
    wishes = [wanted(goal)] if goal.bounds else []
    if goal.most_rolls is not None:
        wishes.append(_most_rolls(goal))
    rank, swim = _rank_and_swim(goal, known, units)
    wish = f" Wanted: {', '.join(wishes)}." if wishes else ""
    return f"{capital(who)}{rank}{load}: {swim}.{wish}"


def short_name(goal: Goal, known: Known) -> str:
    """Give the goal's name, or else enough to know it by, such as “Sage, 2 miles”."""
    ranks = [known[name].title for name in _ranks(goal, known)]
    if goal.name:
        return goal.name
    if ranks:
        who = listed(ranks)
    elif goal.swimmer:
        who = goal.swimmer.name or "One swimmer"
    else:
        who = capital(PEOPLE[str(goal.dice)])
    return f"{who}, {distance_text(goal)}"


def told_apart(goals: Sequence[Goal], known: Known) -> list[str]:
    """Give each goal's short name, with its number where two would be the same."""
    names = [short_name(goal, known) for goal in goals]
    return [
        f"{name} (goal {number})" if names.count(name) > 1 else name
        for number, name in enumerate(names, start=1)
    ]


def _ranks(goal: Goal, known: Known) -> list[str]:
    return [name for name in goal.all_modifiers if name in known and is_rank(known[name])]


def distance_text(goal: Goal) -> str:
    """Give the distance in the goal's own units."""
    half_miles = 2 * Fraction(goal.distance) / FEET_A_MILE
    if goal.units == "feet" and half_miles == 1:
        return "half a mile"
    if goal.units == "feet" and half_miles and half_miles.denominator == 1:
        return counted(typeset(half_miles / 2), "mile")
    number = rounded(goal.distance)
    if goal.units == "hexes":
        return counted(number, "hex")
    return f"{number} {'ft' if goal.units == 'feet' else 'm'}"


def _most_rolls(goal: Goal) -> str:
    return f"at most {counted(goal.most_rolls, 'roll')}" if goal.most_rolls else "no rolls"


def wanted(goal: Goal) -> str:
    """Give the chance aimed for, such as “at least 95%” or “between 1 in 5 and 1 in 3”."""
    return _wish(goal, _bound_texts(goal))


def _wish(goal: Goal, bounds: Sequence[str]) -> str:
    if goal.at_least is None:
        return f"at most {bounds[0]}"
    if goal.at_most is None:
        return f"at least {bounds[0]}"
    if goal.at_least == goal.at_most:
        return f"exactly {bounds[0]}"
    return f"between {bounds[0]} and {bounds[1]}"


def _bound_texts(goal: Goal) -> list[str]:
    """Two bounds are easier to compare if both are odds, or neither is."""
    texts = [bound_text(bound) for bound in goal.bounds]
    if all(text.endswith("%") for text in texts):
        return texts
    return [_as_odds(bound) or bound_text(bound) for bound in goal.bounds]


def bound_text(bound: float) -> str:
    """Write a bound in full, since a chance is read against it.

    >>> [bound_text(bound) for bound in (0.95, 2 / 3, 0.002)]
    ['95%', '2 in 3', '1 in 500']
    """
    percent, odds = f"{100 * bound:.11g}%", _as_odds(bound)
    return odds if odds and (_is_long_odds(bound) or len(percent) > 8) else percent


def _as_odds(bound: float) -> str:
    """Give nothing for a bound that no plain odds give exactly."""
    if _is_long_odds(bound):
        return f"1 in {1 / bound:,.0f}"
    odds = Fraction(bound).limit_denominator(1000)
    if 0 < bound < 1 and float(odds) == bound:
        return f"{odds.numerator} in {odds.denominator:,}"
    return ""


def _is_long_odds(bound: float) -> bool:
    return 0 < bound < RARE and 1 / round(1 / bound) == bound


def _article(number: str) -> str:
    return "an" if number.startswith(("8", "11%", "11.", "11 ", "18%", "18.", "18 ")) else "a"


def _someone(swimmer: Swimmer, rank: str) -> str:
    facts = [f"Strength {swimmer.strength_text}", f"Constitution {swimmer.constitution}"]
    if not swimmer.can_swim:
        facts.append("no skill at swimming")
    who = f"{swimmer.name}{rank}," if swimmer.name else f"someone{rank}"
    if swimmer.load:
        return f"{who} with {listed(facts)}, carrying {_load(swimmer)},"
    return f"{who} with {listed(facts)}{',' if swimmer.name else ''}"


def _load(swimmer: Swimmer) -> str:
    if swimmer.load.percent:
        return f"{rounded(swimmer.load.percent)}% of their maximum load"
    return listed(thing.words for thing in swimmer.load.things)


def shown_chance(goal: Goal, chance: float) -> str:
    """Write a chance with as many digits as it takes to stand on the right side of the goal.

    >>> shown_chance(sl.Goal(distance=20, at_least=0.95), 0.9496)
    '94.96%'
    """

    def agrees(shown: float) -> bool:
        return bool(goal.miss(shown)) == bool(goal.miss(chance))

    if chance <= 0 or chance >= 1:
        return chance_text(chance)
    if chance < 1e-9:
        return "almost 0%"
    if chance < 0.001 or (chance < RARE and any(map(_is_long_odds, goal.bounds))):
        for digits in range(2, 7):
            odds = round(float(f"{1 / chance:.{digits}g}"))
            if agrees(1 / odds):
                return f"1 in {odds:,}"
    is_near_a_bound = goal.at_least == 1 or any(0.999 < bound < 1 for bound in goal.bounds)
    if chance > 0.999 and not is_near_a_bound:
        return "over 99.9%"
    for places in range(1 if chance < 0.095 else 0, 12):
        percent = round(100 * chance, places)
        if 0 < percent < 100 and agrees(percent / 100):
            return f"{rounded(percent, places)}%"
    return "almost 100%" if chance > 0.5 else f"{100 * chance:.12g}%"
