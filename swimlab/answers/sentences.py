"""One swim's answer, in sentences that a player understands."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from swimlab.answers import rolling
from swimlab.answers.report import Report, claim, sentences
from swimlab.answers.rolling import NO_ROLLS, exactly, promised_distance, promised_time
from swimlab.answers.rule_words import amount_of, effects, plus_or_minus, speed_words, treading_rule
from swimlab.core.load import Thing
from swimlab.core.modifiers import BUILT_IN
from swimlab.core.odds import Fate, exceeds
from swimlab.core.parameters import PACES, SCORES, speed_key
from swimlab.core.playing import runs_before
from swimlab.core.rules import DEFAULT_RULES, Rules, guessed_strengths
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer
from swimlab.core.swimming import Swim, Tread, tread
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, in_wind
from swimlab.words.chances import chance_text
from swimlab.words.measures import POUNDS_A_KILO
from swimlab.words.numbers import rounded
from swimlab.words.text import capital, listed
from swimlab.words.units import Units

WEIGHTS_NOTE = "The 2015 rule doesn't say what things weigh, so we use AD&D and D&D 5e weights."
MAXIMUM_LOAD_NOTE = (
    "We work out what someone can carry on land from their Strength and body weight, "
    f"which is {REFERENCE_WEIGHT:g} lb unless you change it."
)
TREADING_NOTE = "The 2015 rule gives no time for treading water, so the method is ours."
NOTHING_TO_SWIM = claim("nothing to swim", "There is nothing to swim.")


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
    chance, (low, high) = swim.chance_at(distance), swim.chance_range(distance)
    report = Report(
        "",
        caveats=(grease_note(who), *_surprises(swim, distance), *breathing_note(who, chance)),
        chance_range=range_words(low, high),
        workings=(*own_notes(who, rules), table_note(rules, [who.strength])),
    )
    if not swim.arrives(distance):
        workings = (*report.workings, treading_note(tread(who, wind=swim.wind, rules=rules)))
        headline, detail = why_stops(swim, units), treading_instead(swim, units)
        return replace(report, headline=headline, detail=detail, workings=workings)

    runs = runs_before(swim.course, distance)
    headline = claim(
        "chance",
        "{odds} to swim {distance}, in about {time}." if chance else "{odds} to swim {distance}.",
        odds=odds(chance, is_sure=low == high),
        distance=_goal(swim, distance, units),
        time=units.time(swim.rounds_to(distance)),
    )
    if swim.course.pass_chance >= 1:
        return replace(report, headline=headline, detail=_never_fails(swim), rolls=NO_ROLLS)
    detail = "They are safe for the first {distance}."
    if not runs:
        detail = "They could swim {distance} with no risk."
    return replace(
        report,
        headline=headline,
        detail=claim("safe distance", detail, distance=promised_distance(swim.reach(1), units)),
        rolls=rolling.swim_rolls(runs, units, distance),
        one_roll=rolling.one_roll(runs, units),
    )


def _goal(swim: Swim, distance: float, units: Units) -> str:
    """Give the distance, with more decimals where rounding would move it past a check."""
    words = units.distance(distance)
    shown = float(words.split()[0].replace(",", "")) / units.per_hex
    count = swim.course.checks_before
    if math.isclose(shown, distance, rel_tol=1e-12) or count(shown) == count(distance):
        return words
    return f"{rounded(distance * units.per_hex, 6)} {words.split()[-1]}"


def odds(chance: float, *, is_sure: bool = True) -> str:
    """Nothing is called certain unless it `is_sure`, whatever the lost speed table said."""
    if is_sure and chance in (0, 1):
        return "Certain" if chance else "No chance"
    return f"{capital(chance_text(chance))} chance"


def range_words(low: float, high: float) -> str:
    """Say how far the lost table could move a chance, or nothing if that wouldn't show."""
    least, most = chance_text(low), chance_text(high)
    if least == most:
        return ""
    if 0 < low < 0.01 <= high:
        least = "under 1%"  # so that both ends are percentages
    elif 0 < low < 1e-9:
        least = "almost 0%"
    words = "The speed table is lost, so we guessed where checks fall. "
    words += "The chance could be {low} to {high}."
    return claim("range", words, low=least, high=most)


def nothing_to_swim(swimmer: Swimmer, rules: Rules, *, would_sink: bool) -> Report:
    """Anyone can swim no distance, but someone who would sink is never told “certain”."""
    warning = "In the water, they would sink at once."
    detail = sentences(warning, why_sinks(swimmer, rules)) if would_sink else ""
    return Report(NOTHING_TO_SWIM, detail)


def sinks_at_once(swimmer: Swimmer, rules: Rules) -> Report:
    headline, why = claim("sinks", "Sinks at once."), why_sinks(swimmer, rules)
    return Report(headline, why, workings=tuple(own_notes(swimmer, rules)))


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
    parts = [who.describe(swim.rules), load_words(who) or "naked"]
    if who.body_weight != REFERENCE_WEIGHT:
        parts.append(f"body weight {_weight(who.body_weight, who)}")
    if not who.can_swim:
        parts.append("can't swim")
    if not swim.sprint:
        parts.append("no sprint")
    if swim.speed_limit:
        parts.append(f"at most {speed_words(swim.speed_limit)}")
    return ", ".join([*parts, in_wind(swim.wind)])


def load_words(swimmer: Swimmer) -> str:
    """Give the load as it was given, or nothing if there is none."""
    if swimmer.load.percent:
        return f"carrying {rounded(swimmer.load.percent, 4)}% of their maximum load"
    return f"carrying {_things(swimmer.load.things)}" if swimmer.load else ""


def _things(things: Iterable[Thing]) -> str:
    return listed(thing.words for thing in things)


def _weight(pounds: float, swimmer: Swimmer, side: Callable[[float], int] = round) -> str:
    """Give a weight in the unit that this swimmer's load was given in."""
    if swimmer.load.unit == "kg":
        return f"{rounded(side(round(100 * pounds / POUNDS_A_KILO, 6)) / 100)} kg"
    return f"{exactly(side(round(100 * pounds, 6)) / 100)} lb"


def load_answer(swimmer: Swimmer, rules: Rules) -> str:
    """Say what they carry, the most that they can swim with, and what they could drop."""
    if not swimmer.can_swim:
        return claim("unable", "They can't swim, with or without a load.")
    load, limit = swimmer.load, swimmer.load_limit(rules)
    pounds = swimmer.maximum_load * swimmer.encumbrance_percent / 100
    is_too_heavy = exceeds(pounds, limit)
    who = swimmer.name or "This character"
    if load.named:
        first, *others = load.things
        are_several = others or first.count > 1 or first.name.endswith("s")
        words = "{things} weigh {total}." if are_several else "{things} weighs {total}."
        total = _weight(pounds, swimmer, math.ceil if is_too_heavy else math.floor)
        carried: str = claim("carries", words, things=capital(_things(load.things)), total=total)
    else:
        carried, who = f"{who} is {load_words(swimmer) or 'naked'}.", "They"
    allowed = claim(
        "load limit",
        "{who} can swim with {pounds} at most: {percent} of the {most} they can carry on land.",
        who=who,
        pounds=_weight(limit, swimmer, math.floor),
        percent=amount_of(rules, "limits.encumbrance_percent"),
        most=_weight(swimmer.maximum_load, swimmer),
    )
    if not is_too_heavy:
        return sentences(carried, allowed)

    things = [thing for thing in swimmer.to_drop(rules) if thing.name]
    drop = [f"the {thing.name}" if thing.words == thing.name else thing.words for thing in things]
    left = pounds - sum(thing.pounds for thing in things)
    if exceeds(left, limit):
        drop.append(_weight(max(left - limit, 0.01), swimmer, math.ceil))
    advice = claim("drop", "To stay afloat, drop {drop}.", drop=listed(drop))
    return sentences(carried, allowed, advice)


def why_sinks(swimmer: Swimmer, rules: Rules) -> str:
    why, means = load_answer(swimmer, rules), _breathes_with(swimmer)
    return sentences(why, f"With {means}, they still breathe." if means else "")


def grease_note(swimmer: Swimmer) -> str:
    if not (swimmer.greased and swimmer.load.worn):
        return ""
    words = "Grease only helps a naked swimmer, so it does nothing with {worn}."
    return claim("no grease", words, worn=_things(swimmer.load.worn))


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
    words = "If they start rested, they can tread water safely for {safe}. "
    if safe == median:
        words += "Then the checks begin, and they will probably sink soon after."
        return claim("short time afloat", words, safe=safe)
    words += "Then the checks begin, and their chance falls below 50% at {median}."
    return claim("time afloat", words, safe=safe, median=median)


def treading_note(afloat: Tread) -> str:
    note = f"{TREADING_NOTE} {treading_rule(afloat.rules)}"
    if afloat.wind > STRONGEST_SWIMMABLE:
        note += " We count this wind as only a fresh breeze, which is generous."
    return note


def own_notes(swimmer: Swimmer, rules: Rules) -> Iterator[str]:
    """Say which of this swimmer's numbers aren't the 2015 rule's."""
    if any(thing.source for thing in swimmer.load.things):
        yield WEIGHTS_NOTE
    if swimmer.pounds:
        yield MAXIMUM_LOAD_NOTE
    for modifier in map(rules.modifier, swimmer.modifiers):
        yield f"“{modifier.title}” is a house rule: {effects(modifier, rules)}."


def _surprises(swim: Swim, distance: float) -> Iterator[str]:
    """Give the surprises that are met on the way to this distance."""
    if swim.helpless:
        return
    rules, course = swim.rules, swim.course
    if course.sustained.checks_before(min(distance, course.end)) and course.pass_chance < 1:
        words = "The rule makes anyone with Strength {strength} or less roll checks "
        words += "soon after the sprint, without waiting for exhaustion."
        yield claim("weak", words, strength=str(rules["checks.weak_strength"]))
    met = [stage for stage in course.stages if stage.length > 0 and exceeds(distance, stage.start)]
    minimum = rules["limits.minimum_speed"]
    if any(exceeds(float(minimum), stage.full_speed) for stage in met):
        words = "This wind slows them" if swim.wind in LOSS_KEYS else "They slow"
        words += " to under {speed}, the slowest that a swimmer may choose."
        if rules["readings.too_slow"] == "keeps_moving":
            words += " The rule doesn't say what happens then, so we let them keep swimming."
        yield claim("too slow", words, speed=speed_words(minimum))


def breathing_note(swimmer: Swimmer, chance: float) -> Iterator[str]:
    if chance < 1 and (means := _breathes_with(swimmer)):
        yield f"With {means}, a swimmer who fails a check sinks but still breathes."


def table_note(rules: Rules, strengths: Iterable[int] | None = None, whose: str = "our") -> str:
    """Say which speeds are a guess, or nothing if none is used at these `strengths`."""
    ours = guessed_strengths(rules)
    if not set(ours).intersection(SCORES if strengths is None else strengths):
        return ""
    is_altered = rules is not DEFAULT_RULES and any(  # the usual case, and looking is slow
        rules.label(speed_key(strength, pace)) == "yours" for strength in ours for pace in PACES
    )
    estimate = f"{'partly ' if is_altered else ''}{whose} estimate"
    if len(ours) == len(SCORES):
        lost = "Alexis Smolensk's table of swimming speeds is no longer online"
        return f"{lost}, so the speeds and times are {estimate}."
    return f"The speeds for Strength {_spans(ours)} are {estimate}."


def _spans(scores: list[int]) -> str:
    """Write 1, 2 and 19 to 25."""
    parts: list[object] = []
    for _, neighbours in groupby(scores, lambda score: score - scores.index(score)):
        span = list(neighbours)
        parts += span if len(span) < 3 else [f"{span[0]} to {span[-1]}"]
    return listed(parts)
