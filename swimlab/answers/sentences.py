"""One swim's answer, in sentences that a player understands."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from swimlab.answers.report import Report, claim, sentences
from swimlab.answers.rolling import NO_ROLLS, one_roll, promised_distance, promised_time, swim_rolls
from swimlab.answers.rule_words import effects, plus_or_minus, speed_words
from swimlab.core.modifiers import BUILT_IN
from swimlab.core.odds import Fate, exceeds
from swimlab.core.parameters import PACES, speed_key
from swimlab.core.playing import runs_before
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer, maximum_load
from swimlab.core.swimming import Swim, Tread, tread
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, in_wind
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.numbers import HIGHEST, LOWEST, rounded
from swimlab.words.text import capital, listed, measured
from swimlab.words.units import Units

NOTHING_TO_SWIM = claim("nothing to swim", "There is nothing to swim.")
STRENGTHS = range(LOWEST, HIGHEST + 1)


def swim_answer(swim: Swim, distance: float, units: Units) -> Report:
    """Word a swim's fate and odds.

    >>> swim_answer(sl.swim(sl.Swimmer(18, 10)), 245, Units("hexes", 5, 12)).headline
    '50% chance to swim 245 hexes, in about 50 rounds.'
    """
    who, rules = swim.swimmer, swim.rules
    if not distance:
        return nothing_to_swim(who, rules, would_sink=swim.sinks)
    if swim.sinks:
        return sinks_at_once(who, rules)
    caveats = tuple(_caveats(swim, distance))
    workings = (*own_notes(who, rules), table_note(rules, [who.strength]))
    if not swim.arrives(distance):
        workings += (treading_note(tread(who, wind=swim.wind, rules=rules)),)
        detail = treading_instead(swim, units)
        return Report(why_stops(swim, units), detail, caveats, workings=workings)

    chance, runs = swim.chance_at(distance), runs_before(swim.course, distance)
    headline = claim(
        "chance",
        "{odds} to swim {distance}, in about {time}." if chance else "{odds} to swim {distance}.",
        odds=odds(chance),
        distance=_goal(swim, distance, units),
        time=units.time(swim.rounds_to(distance)),
    )
    if swim.course.pass_chance >= 1:
        return Report(headline, _never_fails(swim), caveats, rolls=NO_ROLLS, workings=workings)
    detail = "They could swim {distance} with no risk."
    if runs:
        detail = "They are safe for the first {distance}. After that, one failed check sinks them."
    return Report(
        headline,
        claim("safe distance", detail, distance=promised_distance(swim.reach(1), units)),
        caveats,
        rolls=swim_rolls(runs, units, distance),
        one_roll=one_roll(runs, units),
        workings=workings,
    )


def _goal(swim: Swim, distance: float, units: Units) -> str:
    """Give the distance, with more decimals where rounding would move it past a check."""
    words = units.distance(distance)
    shown = read_length(words, "Distance", units)
    if swim.course.checks_before(shown) == swim.course.checks_before(distance):
        return words
    return f"{rounded(distance * units.per_hex, 6)} {words.split()[-1]}"


def odds(chance: float) -> str:
    if chance in (0, 1):
        return "Certain" if chance else "No chance"
    return f"{capital(chance_text(chance))} chance"


def range_words(low: float, high: float) -> str:
    """Say how far the lost table could move a chance, or nothing if that wouldn't show."""
    least, most = chance_text(low), chance_text(high)
    if least == most:
        return ""
    words = "The 2015 rule's speed table is lost, so the true chance is between {low} and {high}."
    return claim("range", words, low=least, high=most)


def nothing_to_swim(swimmer: Swimmer, rules: Rules, *, would_sink: bool) -> Report:
    """Anyone can swim no distance, but someone who would sink is never told “certain”."""
    if not would_sink:
        return Report(NOTHING_TO_SWIM)
    why = why_sinks(swimmer, rules)
    return Report(NOTHING_TO_SWIM, sentences("In the water, they would sink at once.", why))


def sinks_at_once(swimmer: Swimmer, rules: Rules, *caveats: str) -> Report:
    return Report(claim("sinks", "Sinks at once."), why_sinks(swimmer, rules), caveats)


def _never_fails(swim: Swim) -> str:
    bonus = swim.rules["checks.bonus"] + sum(factor.amount for factor in swim.course.check_factors)
    return claim(
        "never fails",
        "With Constitution {score} they can't fail a check on {dice}, however far they swim.",
        score=f"{swim.swimmer.constitution}{plus_or_minus(int(bonus))}",
        dice=swim.course.dice.name,
    )


def described(swim: Swim) -> str:
    """Say who swims, and how, for a reader who can't see the controls."""
    who = swim.swimmer
    parts = [who.describe(swim.rules)]
    if load := load_words(who):
        parts.append(load)
    if not who.can_swim:
        parts.append("can't swim")
    if not swim.sprint:
        parts.append("no sprint")
    if swim.speed_limit:
        parts.append(f"at most {measured(rounded(swim.speed_limit), 'hexes a round')}")
    return ", ".join([*parts, in_wind(swim.wind)])


def load_limit(swim: Swim) -> str:
    """Say the most that this swimmer can carry."""
    who = swim.swimmer
    if not who.can_swim:
        return "It makes no difference, since they can't swim."
    most = maximum_load(strength=who.strength, body_weight=who.body_weight)
    pounds = most * float(swim.rules["limits.encumbrance_percent"]) / 100
    return claim(
        "load limit",
        "Up to {pounds} lb, counting clothes and armour, if they weigh {weight} lb. "
        "Any more sinks them.",
        pounds=rounded(math.floor(pounds * 100 + 1e-9) / 100),
        weight=rounded(who.body_weight),
    )


def load_words(swimmer: Swimmer) -> str:
    """Give the load as it was given, in pounds or in percent, or nothing if there is none."""
    if swimmer.pounds:
        return f"a load of {rounded(swimmer.pounds)} lb"
    if swimmer.encumbrance_percent:
        return f"a load of {rounded(swimmer.encumbrance_percent)}%"
    return ""


def why_sinks(swimmer: Swimmer, rules: Rules) -> str:
    """Say why someone sinks at once, and how much they must drop."""
    load, limit = swimmer.encumbrance_percent, float(rules["limits.encumbrance_percent"])
    reasons = [] if swimmer.can_swim else ["Can't swim."]
    if exceeds(load, limit):
        most = maximum_load(strength=swimmer.strength, body_weight=swimmer.body_weight)
        drop = _rounded_up(load - limit, 2)
        basis = "for a body weight of {weight} lb"
        if swimmer.pounds is None:  # their own sheet may give another maximum
            basis = "if their maximum is {most} lb"
        words = claim(
            "drop",
            "A load of {load}% is over the limit of {limit}%: drop {drop}% of the maximum load "
            "(about {pounds} lb, " + basis + ").",
            most=rounded(most, 0),
            load=rounded(limit + drop),
            limit=rounded(limit),
            drop=rounded(drop),
            pounds=rounded(_rounded_up(most * (load - limit) / 100, 1)),
            weight=rounded(swimmer.body_weight),
        )
        reasons.append(words)
    if means := _breathes_with(swimmer):
        reasons.append(f"With {means}, they still breathe.")
    return sentences(*reasons)


def _rounded_up(amount: float, places: int) -> float:
    """Dropping this much is always enough."""
    steps: int = 10**places
    return max(math.ceil(amount * steps - 1e-9), 1) / steps


def _breathes_with(swimmer: Swimmer) -> str:
    return next((m.noun for m in BUILT_IN.values() if m.breathes and m.name in swimmer.has), "")


def why_stops(swim: Swim, units: Units) -> str:
    if swim.fate() is Fate.HELPLESS:
        return claim("stuck", "The waves are too rough to swim {wind}.", wind=in_wind(swim.wind))
    if not swim.stages:
        return claim("stuck", "Too slow to make any headway.")
    end = promised_distance(float(swim.course.end), units)
    return claim("end", "Too slow to swim any farther than {distance}.", distance=end)


def treading_instead(swim: Swim, units: Units) -> str:
    return time_afloat(tread(swim.swimmer, wind=swim.wind, rules=swim.rules), units)


def time_afloat(afloat: Tread, units: Units) -> str:
    """Both times are promises, so they are rounded down."""
    if math.isinf(afloat.lasts(1)):
        return claim("never fails", "They can tread water for ever, since they can't fail a check.")
    safe, median = (promised_time(rounds, units) for rounds in afloat.lasts([1, 0.5]))
    words = "They can tread water safely for {safe}"
    if afloat.course.pass_chance < 0.5:
        words += ". Then the checks begin, and they will probably fail the first."
        return claim("short time afloat", words, safe=safe)
    words += ", and have an even chance of lasting {median}."
    return claim("time afloat", words, safe=safe, median=median)


def treading_note(afloat: Tread) -> str:
    pace = "at full speed"
    if afloat.rules["readings.treading"] == "minimum_speed":
        pace = "at the slowest speed allowed"
    note = (
        "The 2015 rule gives no time for treading water. We take the time that a swim would last "
        f"{pace}, and add the rule's bonus for treading."
    )
    if afloat.wind > STRONGEST_SWIMMABLE:
        note += " We count this wind as only a fresh breeze, which is generous."
    return note


def own_notes(swimmer: Swimmer, rules: Rules) -> Iterator[str]:
    for modifier in map(rules.modifier, swimmer.modifiers):
        yield f"“{modifier.title}” is a house rule: {effects(modifier, rules)}."


def _caveats(swim: Swim, distance: float) -> Iterator[str]:
    """Give the surprises that are met on the way to this distance."""
    if swim.helpless:
        return
    rules, course = swim.rules, swim.course
    if course.sustained.checks_before(min(distance, course.end)) and course.pass_chance < 1:
        words = "With Strength {strength} or less, the checks begin long before exhaustion."
        yield claim("weak", words, strength=str(rules["checks.weak_strength"]))
    met = [stage for stage in course.stages if stage.length > 0 and exceeds(distance, stage.start)]
    minimum = rules["limits.minimum_speed"]
    if any(exceeds(float(minimum), stage.full_speed) for stage in met):
        words = "The wind slows them below" if swim.wind in LOSS_KEYS else "They drop below"
        words += " the rule's minimum speed of {speed}."
        if rules["readings.too_slow"] == "keeps_moving":
            words += " We let them keep going."
        yield claim("too slow", words, speed=speed_words(minimum))
    is_quickened = any(s.has_checks and exceeds(s.full_speed, s.table_speed) for s in met)
    if is_quickened and rules["readings.check_distance"] == "modified":
        yield claim("spread", "Here extra speed spreads the checks out, unlike in the 2015 rule.")
    yield from breathing_note(swim.swimmer, swim.chance_at(distance))


def breathing_note(swimmer: Swimmer, chance: float) -> Iterator[str]:
    if chance < 1 and (means := _breathes_with(swimmer)):
        yield f"With {means}, a swimmer who fails a check sinks but still breathes."


def table_note(rules: Rules, strengths: Iterable[int] | None = None, whose: str = "our") -> str:
    """Say which speeds are a guess, or nothing if none is used at these `strengths`."""
    ours = [s for s in STRENGTHS if any(rules.is_guess(speed_key(s, pace)) for pace in PACES)]
    if not set(ours).intersection(STRENGTHS if strengths is None else strengths):
        return ""
    is_altered = any(rules.label(speed_key(s, pace)) == "yours" for s in ours for pace in PACES)
    estimate = f"{'partly ' if is_altered else ''}{whose} estimate"
    if len(ours) == len(STRENGTHS):
        return f"The 2015 rule's speed table is lost, so the speeds and times are {estimate}."
    return f"The speeds for Strength {_spans(ours)} are {estimate}."


def _spans(scores: list[int]) -> str:
    """Write 1, 2 and 19 to 25."""
    parts: list[object] = []
    for _, neighbours in groupby(scores, lambda score: score - scores.index(score)):
        span = list(neighbours)
        parts += span if len(span) < 3 else [f"{span[0]} to {span[-1]}"]
    return listed(parts)


short_table_note = table_note
