"""A goal in words: in full, in brief, and by name."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from swimlab.core.modifiers import Modifier
from swimlab.core.people import PEOPLE
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.wind import in_wind
from swimlab.words.chances import chance_text
from swimlab.words.measures import FEET_A_MILE
from swimlab.words.numbers import rounded, typeset
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

if TYPE_CHECKING:
    from swimlab.tune.goals import Goal

Known = Mapping[str, Modifier]  # by name. One that isn't here goes by its name
RANK = "rank"  # the group of modifiers that says how skilled a swimmer is
RARE = 0.01  # under this, 1 in 500 is easier to picture than 0.2%


def is_rank(modifier: Modifier) -> bool:
    return modifier.group.casefold() == RANK


def ranks_of(rules: Rules) -> list[Modifier]:
    """Ranks rise in the order in which the rules list them."""
    return [each for each in rules.modifiers.values() if is_rank(each)]


def sentence(goal: "Goal", known: Known, units: Units | None = None) -> str:
    """Word the wish. `units` adds the distance as the reader measures it."""
    who, swim = who_and_what(goal, known, units)
    if goal.is_question:
        return f"Can {who} swim {swim}?" if goal.swimmer else f"How many {who} can swim {swim}?"
    if not goal.bounds:
        subject = capital(who) if goal.swimmer else f"Among {who}, an average one"
        return f"{subject} needs {_most_rolls(goal)} to swim {swim}"
    if goal.most_rolls is not None:
        swim += f", with {roll_limit(goal)}"
    if goal.swimmer:
        chance = _wish(goal, [f"{_article(text)} {text}" for text in _bound_texts(goal)])
        return f"{capital(who)} has {chance} chance to swim {swim}"
    return f"{share_of(wanted(goal), who)} can swim {swim}"


def share_of(share: str, people: str) -> str:
    """It is 5% of swimmers, but 1 in 20 swimmers."""
    return capital(f"{share} of {people}" if share.endswith("%") else f"{share} {people}")


def who_and_what(goal: "Goal", known: Known, units: Units | None) -> tuple[str, str]:
    """A rank is part of who they are, and any other modifier is part of the swim."""
    ranks = _ranks(goal, known)
    others = [name for name in goal.all_modifiers if name not in ranks]
    rank = f" of {listed(known[name].title for name in ranks)} rank" if ranks else ""
    who = _someone(goal.swimmer, rank) if goal.swimmer else PEOPLE[str(goal.dice)] + rank
    return who, _swim(goal, others, known, units)


def _swim(goal: "Goal", names: Sequence[str], known: Known, units: Units | None) -> str:
    """Word the swim alone, such as “100 ft in a calm (with fins)”."""
    swim = distance_text(goal)
    if units and goal.distance and units.system != goal.units:
        hexes = goal.distance / Units(goal.units, units.hex_feet, units.round_seconds).per_hex
        swim += f" ({units.distance(hexes)})"
    swim += f" {in_wind(goal.wind)}"
    nouns, choices = [], []
    for name in names:
        if name == "greased" and goal.swimmer and goal.swimmer.load.worn:
            continue  # clothes or armour cancel it
        if name in known and known[name].group:
            choices.append(f"{known[name].group}: {known[name].title}")
        else:
            nouns.append(known[name].noun if name in known else name)
    if nouns:
        choices.append(f"with {listed(nouns)}")
    return f"{swim} ({', '.join(choices)})" if choices else swim


def in_brief(goal: "Goal", known: Known, units: Units) -> str:
    """Word the swim and the wish, to go under the goal's short name."""
    wishes = [wanted(goal)] if goal.bounds else []
    if goal.most_rolls is not None:
        wishes.append(roll_limit(goal))
    said = [] if goal.name else _ranks(goal, known)  # in its short name
    swim = _swim(goal, [name for name in goal.all_modifiers if name not in said], known, units)
    return f"{swim}: {', '.join(wishes)}" if wishes else swim


def short_name(goal: "Goal", known: Known) -> str:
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


def told_apart(goals: Sequence["Goal"], known: Known) -> list[str]:
    """Give each goal's short name, with its number where two would be the same."""
    names = [short_name(goal, known) for goal in goals]
    return [
        f"{name} (goal {number})" if names.count(name) > 1 else name
        for number, name in enumerate(names, start=1)
    ]


def _ranks(goal: "Goal", known: Known) -> list[str]:
    return [name for name in goal.all_modifiers if name in known and is_rank(known[name])]


def distance_text(goal: "Goal") -> str:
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


def roll_limit(goal: "Goal") -> str:
    return _most_rolls(goal) + ("" if goal.swimmer else " for an average swimmer")


def _most_rolls(goal: "Goal") -> str:
    return f"at most {counted(goal.most_rolls, 'roll')}" if goal.most_rolls else "no rolls"


def wanted(goal: "Goal") -> str:
    """Give the chance aimed for, such as “at least 95%” or “between 1 in 5 and 1 in 3”."""
    return _wish(goal, _bound_texts(goal))


def _wish(goal: "Goal", bounds: Sequence[str]) -> str:
    if goal.at_least is None:
        return f"at most {bounds[0]}"
    if goal.at_most is None:
        return f"at least {bounds[0]}"
    if goal.at_least == goal.at_most:
        return f"exactly {bounds[0]}"
    return f"between {bounds[0]} and {bounds[1]}"


def _bound_texts(goal: "Goal") -> list[str]:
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
    if swimmer.load.percent:
        load = f"{rounded(swimmer.load.percent)}% of their maximum load"
    elif swimmer.load:
        load = listed(thing.words for thing in swimmer.load.things)
    else:
        return f"{who} with {listed(facts)}{',' if swimmer.name else ''}"
    return f"{who} with {listed(facts)}, carrying {load},"


def shown_chance(goal: "Goal", chance: float) -> str:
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
