"""The safest way over or down a river. The 2015 rule gives no method, so this one is ours."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from swimlab.answers.currents import Crossing, River, bank_words, crossing_of, read_river
from swimlab.answers.party import swim_with
from swimlab.answers.report import claim, sentences
from swimlab.answers.rule_words import speed_words
from swimlab.answers.sentences import NOTHING_TO_SWIM
from swimlab.core.modifiers import Modifier
from swimlab.core.odds import Fate, exceeds
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import counted, listed
from swimlab.words.units import Units

MOST_PLACES = 12


@dataclass(frozen=True, repr=False)
class Plan:
    """What `safest_plan` gives."""

    crossing: Crossing
    river: River = field(compare=False)  # as it was asked about

    @cached_property
    def remedies(self) -> tuple["Remedy", ...]:
        """What would help, where `chance` is 0. The search is long, so it waits until asked for."""
        return () if self.chance else remedies(self.crossing.swim, self.river)

    @property
    def landing(self) -> float | None:
        """Hexes downstream to aim for, or None to head straight over."""
        return self.crossing.landing

    @property
    def speed_limit(self) -> float | None:
        return self.crossing.swim.speed_limit

    @property
    def sprint(self) -> bool:
        return self.crossing.swim.sprint

    @property
    def chance(self) -> float:
        return self.crossing.chance

    @property
    def rounds(self) -> float:
        return self.crossing.rounds

    def __repr__(self) -> str:
        return plan_words(self, units_of(self.crossing.swim.rules, "hexes"))


def safest_plan(
    swimmer: Swimmer,
    *,
    width: float | str,
    current: float | str,
    landing: float | str | None = None,
    hazard: float | str | None = None,
    wind: int | str = 0,
    rules: Rules | None = None,
) -> Plan:
    """Choose the landing (unless one is given), the speed limit and whether to sprint.

    The river is given as for `cross`. Of plans that are equally safe it gives the simplest, and
    then the soonest. A speed limit is rounded down to a hundredth where that costs nothing.

    >>> sl.safest_plan(sl.Swimmer(10, 10), width=26, current=4, hazard=13).landing
    13.0
    >>> sl.safest_plan(sl.Swimmer(10, 10), width=0, current=2, landing=600).speed_limit
    1.17
    """
    hasty = swim(swimmer, wind=wind, rules=rules)
    return plan_of(hasty, read_river(width, current, landing, hazard, hasty.rules))


def round_down(value: float, places: int) -> float:
    """Round down, though not a value that is only a float's error short of a round one."""
    scaled = value * 10**places
    return float(math.floor(scaled + abs(scaled) * 1e-12) / 10**places)


def plan_of(hasty: Swim, river: River) -> Plan:
    """Do as `safest_plan` does, from a swim that has its sprint and no speed limit."""
    best = _at_full_speed(hasty, river)
    if hasty.sinks or hasty.helpless or (best.chance == 1 and best.landing == river.landing):
        return Plan(best, river)
    full_speed = [best]
    if _sprint_may_hurt(hasty):
        full_speed.append(_at_full_speed(_varied(hasty, sprint=False), river))
    options = list(full_speed)
    if river.landing is not None:  # with a free choice of landing, slowing down never helps
        for each in full_speed:
            options += [_slowed_to_drift(each), *_slowed_to_clear(each)]
    return Plan(min((each for each in options if each.chance), key=_rank, default=best), river)


def _rank(crossing: Crossing) -> tuple[float, int, float]:
    return -crossing.chance, _orders_in(crossing), crossing.rounds


def _orders_in(crossing: Crossing) -> int:
    attempt = crossing.swim
    return sum((crossing.landing is not None, attempt.speed_limit is not None, not attempt.sprint))


def _sprint_may_hurt(hasty: Swim) -> bool:
    """A sprint costs no checks, so it hurts only under a table in which it isn't the fastest."""
    sprint, *later = (float(stage.full_speed) for stage in hasty.course.stages)
    return sprint < max(later)


def _varied(attempt: Swim, *, sprint: bool, speed_limit: float | None = None) -> Swim:
    who, wind, rules = attempt.swimmer, attempt.wind, attempt.rules
    return swim(who, wind=wind, rules=rules, sprint=sprint, speed_limit=speed_limit)


def _at_full_speed(attempt: Swim, river: River) -> Crossing:
    """Straight over is the shortest swim. If that passes the hazard, the next best just meets its
    line: at the landing, or where the swimmer changes pace."""
    straight = crossing_of(attempt, river)
    if river.landing is not None or straight.fate is not Fate.SWEPT_AWAY:
        return straight
    landings = [river.hazard]
    for swum, upstream in _grazing_swims(attempt, river):
        if attempt.arrives(swum):
            landings.append(river.current * float(attempt.course.rounds(swum)) - upstream)
    aimed = (crossing_of(attempt, river._replace(landing=landing)) for landing in landings)
    return min((each for each in aimed if each.chance), key=_rank, default=straight)


def _grazing_swims(attempt: Swim, river: River) -> Iterator[tuple[float, float]]:
    """Find the headings that just touch the hazard's line as a slow stage gives way to a faster.

    For each, give the distance swum and how much of it goes upstream.
    """
    for slow, fast in pairwise(attempt.stages):
        if fast.speed > slow.speed and river.hazard is not None:
            carried = river.current * float(attempt.course.rounds(fast.start))
            sine = (carried - river.hazard) / float(fast.start)
            if 0 < sine < 1:
                swum = river.width / math.sqrt(1 - sine**2)
                yield swum, swum * sine


def _slowed_to_clear(hasty: Crossing) -> Iterator[Crossing]:
    """Someone who is carried over the line early on may clear it by slowing down later, since
    they must then head further upstream for the same landing."""
    if hasty.fate is Fate.SWEPT_AWAY and hasty.landing is not None and hasty.current:
        for swum, upstream in _grazing_swims(hasty.swim, hasty.river):
            if exceeds(swum, hasty.swum):
                yield _paced(hasty, swum, (hasty.landing + upstream) / hasty.current)


def _slowed_to_drift(hasty: Crossing) -> Crossing:
    """Find the highest speed limit with the fewest checks. Give `hasty` if none helps."""
    attempt, width, current, landing = hasty.swim, hasty.width, hasty.current, hasty.landing
    if not (current and landing and landing > 0 and attempt.stages) or hasty.chance == 1:
        return hasty
    # The swim is shortest if it lasts as long as the river takes to reach the landing.
    drifting = landing / current
    if attempt.course.distance_after(drifting) <= width:
        return hasty
    slowest, course = _limited(hasty, 0), attempt.course
    shortest = slowest.swum if slowest.swim.course.distance_after(drifting) > width else width
    if not math.isfinite(shortest):
        return hasty
    next_check = course.check_at(course.checks_before(shortest) + 1)
    farthest = float(min(next_check if course.pass_chance < 1 else math.inf, course.end))
    if not exceeds(hasty.swum, farthest):
        return hasty
    along = math.sqrt(max(farthest**2 - width**2, 0))
    return _paced(hasty, farthest, (landing - along) / current)


def _paced(hasty: Crossing, swum: float, rounds: float) -> Crossing:
    """Cross at the roundest speed limit by which so long a swim takes about so long."""
    speed = _limit_for(hasty.swim, swum, rounds)
    if not math.isfinite(speed):
        return hasty
    chance = hasty.swim.course.chance(swum)
    for places in range(2, 8):
        neat = _limited(hasty, round_down(speed, places))
        if neat.chance >= chance:
            return neat
    return _limited(hasty, speed)


def _limited(hasty: Crossing, speed: float) -> Crossing:
    attempt = hasty.swim
    limit = max(speed, float(attempt.rules["limits.minimum_speed"]))
    return crossing_of(_varied(attempt, sprint=attempt.sprint, speed_limit=limit), hasty.river)


def _limit_for(attempt: Swim, distance: float, rounds: float) -> float:
    """Give the speed limit at which a distance takes so many rounds."""
    slowable = []
    for stage in attempt.stages:
        hexes = min(max(distance - float(stage.start), 0), float(stage.length))
        if stage.pace == "sprint":
            rounds -= hexes / float(stage.speed)
        elif hexes:
            slowable.append((float(stage.full_speed), hexes))
    # A stage that is slower than the limit takes its own time, and the others share the rest.
    held = sum(hexes for _, hexes in slowable)
    for full_speed, hexes in sorted(slowable):
        if held <= full_speed * rounds:
            return held / rounds
        held, rounds = held - hexes, rounds - hexes / full_speed
    return math.inf


@dataclass(frozen=True)
class Remedy:
    """A change that gives a chance to someone who had none, and how they then cross."""

    drops_load: bool
    modifiers: tuple[str, ...]  # each in place of their own of its group
    wind: int | None  # the strongest that will do, if they must wait for it to drop
    crossing: Crossing


def remedies(hopeless: Swim, river: River) -> tuple[Remedy, ...]:
    """Try the least that might do: dropping load, one modifier, several, then less wind."""
    who, rules, drops_load = hopeless.swimmer, hopeless.rules, hopeless.sinks
    if not who.can_swim:
        return ()
    if drops_load:
        who = who.unladen()

    def tried(modifiers: tuple[str, ...], wind: int | None = None) -> list[Remedy]:
        blowing = hopeless.wind if wind is None else wind
        plan = plan_of(swim_with(who, modifiers, rules, id(rules), wind=blowing), river)
        return [Remedy(drops_load, modifiers, wind, plan.crossing)] if plan.chance else []

    def fewest(modifiers: tuple[str, ...], wind: int | None = None) -> list[Remedy]:
        found = tried(modifiers, wind)
        for name in modifiers if found else ():
            fewer = tried(tuple(each for each in found[0].modifiers if each != name), wind)
            if fewer and fewer[0].crossing.chance >= found[0].crossing.chance:
                found = fewer
        return found

    lacking = [m for m in rules.modifiers.values() if m.name not in who.has]
    helps = [m for m in lacking if any(rules[key] > 0 for key in m.keys)]
    together = _worn_together(helps, who, rules)
    if len(together) == len(helps) and not tried(together, 0):
        return ()  # everything at once isn't enough, so nothing less will be
    found = tried(()) if drops_load else []
    if not found and hopeless.wind <= STRONGEST_SWIMMABLE:
        found = [remedy for each in helps for remedy in tried((each.name,))] or fewest(together)
    for modifiers in ((), together):
        for wind in _calmer_than(hopeless.wind):
            found = found or fewest(modifiers, wind)
    return tuple(sorted(found, key=lambda remedy: -remedy.crossing.chance))


def _worn_together(helps: list[Modifier], who: Swimmer, rules: Rules) -> tuple[str, ...]:
    """Choose all that have no drawback, but of a group only the fastest, if theirs is slower."""
    harmless = [m for m in helps if all(rules[key] >= 0 for key in m.keys)]

    def is_best_of_group(modifier: Modifier) -> bool:
        rivals = (*map(rules.modifier, who.modifiers), *harmless)
        group = (each for each in rivals if each.group == modifier.group)
        return modifier == max(group, key=lambda each: [rules[key] for key in each.keys])

    return tuple(m.name for m in harmless if not m.group or is_best_of_group(m))


def _calmer_than(wind: int) -> list[int]:
    """List the winds that cost less than this one, the strongest first."""
    if wind < min(LOSS_KEYS):
        return []
    return [force for force in (*reversed(LOSS_KEYS), min(LOSS_KEYS) - 1) if force < wind]


def as_told(plan: Plan, units: Units) -> Crossing:
    """Give the crossing of someone who follows the plan just as it is worded.

    A landing that the plan chose is rounded upstream, as far as leaves the chance as it is.
    """
    best = plan.crossing
    if best.landing is None or plan.river.landing is not None or not best.chance:
        return best
    length = best.landing * units.per_hex
    for places in range(MOST_PLACES):
        shown = round_down(length, places)
        if math.isclose(shown, length, rel_tol=1e-12):
            break
        neat = crossing_of(best.swim, plan.river._replace(landing=shown / units.per_hex))
        if neat.chance >= best.chance:
            return neat
    return best


def landing_in(units: Units, hexes: float) -> float:
    """Give a landing in the reader's units, without the error of converting it."""
    return float(round(hexes * units.per_hex, MOST_PLACES - 1))


def plan_words(plan: Plan, units: Units) -> str:
    """Say where to head, at what pace, and with what chance.

    >>> sl.safest_plan(sl.Swimmer(10, 10), width=26, current=4, hazard=13)
    Swim at an angle into the current, so as to land 13 hexes downstream, just short of the
    hazard. Sprint as far as you can, then swim on at the usual pace. The chance is then 100%, and
    the swim takes about 4 rounds.
    """
    if plan.river.is_no_swim:
        return NOTHING_TO_SWIM
    upstream = walk_upstream(plan, units)
    if not plan.chance:
        return _no_plan(plan, upstream, units)
    told = as_told(plan, units)
    best = claim(
        "plan",
        "{orders} The chance is then {chance}, and the swim takes about {time}.",
        orders=orders(plan, told, units),
        chance=chance_text(told.chance),
        time=units.time(told.rounds),
    )
    return sentences(best, upstream)


def walk_upstream(plan: Plan, units: Units) -> str:
    """Say where to enter the water, if the hazard alone costs them some of their chance."""
    river, course = plan.river, plan.crossing.swim.course
    if river.hazard is None or river.landing is not None or plan.chance == 1 or not plan.sprint:
        return ""
    chance = float(course.chance(river.width))
    if not exceeds(chance, plan.chance):
        return ""
    overshoot = river.current * float(course.rounds(river.width)) - river.hazard
    return claim(
        "upstream",
        "{Walk} at least {distance} upstream first, and head straight over. "
        "Sprint as far as you can, then swim on at the usual pace. The chance is then {chance}.",
        Walk="Better still, walk" if plan.chance else "Walk",
        distance=units.distance(overshoot, at_least=True),
        chance=chance_text(chance),
    )


def orders(plan: Plan, told: Crossing, units: Units) -> str:
    """The pace is always said in full, since the reader may have chosen another."""
    heading = _heading(plan, told, units)
    start = "Sprint as far as you can, then" if plan.sprint else "Don't sprint, and"
    if plan.speed_limit is None:
        return f"{heading} {start} swim on at the usual pace."
    why = " and let the current help" if told.hazard is None else ""
    return f"{heading} {start} swim no faster than {speed_words(plan.speed_limit)}{why}."


def _heading(plan: Plan, told: Crossing, units: Units) -> str:
    if told.landing is None:
        return "Head straight over."
    place = bank_words(told.landing, units)
    if told.landing and plan.river.landing is None:  # every digit of ours counts
        number = rounded(abs(landing_in(units, told.landing)), MOST_PLACES - 1)
        lengths = {"metres": f"{number} m", "feet": f"{number} ft", "hexes": counted(number, "hex")}
        place = f"{lengths[units.system]} {'downstream' if told.landing > 0 else 'upstream'}"
    if told.landing == told.hazard:
        place += ", just short of the hazard"
    if not told.width:
        return f"Go {place}."
    if told.current and told.landing < told.current * told.rounds:
        return f"Swim at an angle into the current, so as to land {place}."
    return f"Aim to land {place}."


def _no_plan(plan: Plan, upstream: str, units: Units) -> str:
    attempt = plan.crossing.swim
    if not attempt.swimmer.can_swim:
        return claim("no plan", "No plan helps someone who can't swim.")
    if upstream:  # a short walk is easier to come by than any remedy
        return upstream
    if attempt.sinks:
        who, rules = attempt.swimmer.unladen(), attempt.rules
        lighter = plan_of(swim_with(who, (), rules, id(rules), wind=attempt.wind), plan.river)
        if not lighter.chance and (walk := walk_upstream(lighter, units)):
            return sentences(claim("unladen", "Drop the whole load."), walk)
    if not plan.remedies:
        words = "We found no way to make it, even with no load, less wind, and aids such as fins."
        return claim("no plan", words)
    first, how = plan.remedies[0], ""
    best = [each for each in plan.remedies if each.crossing.chance == first.crossing.chance]
    if any(_orders_in(each.crossing) > (plan.river.landing is not None) for each in best):
        helped = Plan(first.crossing, plan.river)
        best, how = [first], orders(helped, as_told(helped, units), units)
    words = "If they {change}, the chance is {chance}."
    change, chance = _change_words(best), chance_text(first.crossing.chance)
    remedy = claim("remedy", words, change=change, chance=chance)
    stuck = "" if attempt.sinks else "As things stand, there is no way to make it."
    return sentences(stuck, remedy, how)


def _change_words(remedies: Sequence[Remedy]) -> str:
    """Word remedies that differ only in their modifiers, so that any one of them will do."""
    first, rules, changes = remedies[0], remedies[0].crossing.swim.rules, []
    if first.drops_load:  # a light load costs nothing, except that clothes spoil grease
        is_greased = any("greased" in each.crossing.swim.swimmer.has for each in remedies)
        changes.append("drop their whole load" if is_greased else "drop the extra weight")
    if first.modifiers:
        aids = (listed(rules.modifier(name).noun for name in each.modifiers) for each in remedies)
        changes.append(f"can get {listed(aids, 'or')}")
    if first.wind is not None:
        changes.append(f"wait for the wind to fall to a {WINDS[first.wind]}")
    return listed(changes)
