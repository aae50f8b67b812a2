"""One swim's answer, in sentences that a player understands."""

import math
from collections.abc import Iterator

from swimlab.answers.report import Report, claim, sentences
from swimlab.answers.rolling import (
    NO_ROLLS,
    needed,
    one_roll,
    promised_distance,
    promised_time,
    swim_rolls,
)
from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.odds import Fate, exceeds
from swimlab.core.parameters import SPEED_KEYS, TUNABLES, value_text
from swimlab.core.playing import runs_before
from swimlab.core.rules import Rules, given_entries, has_assumed_speeds
from swimlab.core.swimmer import Swimmer, maximum_load
from swimlab.core.swimming import Swim, Tread, swim, tread
from swimlab.core.wind import STRONGEST_SWIMMABLE, in_wind
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, typeset
from swimlab.words.text import capital, listed, measured
from swimlab.words.units import Units

FAR_LONGER = 2  # times as long


def swim_answer(swim: Swim, distance: float, units: Units) -> Report:
    """Word a swim's fate and odds.

    >>> swim_answer(sl.swim(sl.Swimmer(18, 10)), 245, Units("hexes", 5, 12)).headline
    '50% chance to swim 245 hexes, in about 50 rounds.'
    """
    # Someone who can't set out is told why, even at a distance of 0.
    fate = swim.fate(distance if swim.stages else None)
    if fate is Fate.SINKS_AT_ONCE:
        return Report(claim("sinks", "Sinks at once."), why_sinks(swim.swimmer, swim.rules))
    caveats = tuple(surprises(swim, distance))
    if fate is not Fate.ARRIVES:
        afloat = tread(swim.swimmer, wind=swim.wind, rules=swim.rules)
        caveats += (treading_note(afloat),)
        return Report(why_stops(swim, units), treading_instead(swim, units), caveats)

    chance, runs = swim.chance_at(distance), runs_before(swim.course, distance)
    headline = claim(
        "chance",
        "{odds} to swim {distance}, in about {time}." if chance else "{odds} to swim {distance}.",
        odds=odds(chance),
        distance=units.distance(distance),
        time=units.time(swim.rounds_to(distance)),
    )
    rolls = swim_rolls(runs, units)
    if swim.course.pass_chance >= 1:
        return Report(headline, _never_fails(swim), caveats, rolls=NO_ROLLS)
    safe = promised_distance(swim.reach(1), units)
    detail = claim("safe distance", "There is no risk up to {distance}.", distance=safe)
    if runs:
        detail = sentences(detail, "After that, one failed check sinks them.")
    elif exceeds(swim.course.end, swim.reach(1)):
        dice = swim.course.dice
        further = "On a longer swim they would roll {dice}: {needed}."
        rolls = sentences(rolls, claim("check", further, dice=dice.name, needed=needed(dice)))
    return Report(headline, detail, caveats, rolls=rolls, one_roll=one_roll(runs, units))


def _never_fails(swim: Swim) -> str:
    bonus = swim.rules["checks.bonus"] + sum(factor.amount for factor in swim.course.check_factors)
    return claim(
        "never fails",
        "With constitution {score}, they never fail a check: even the highest roll on {dice} "
        "passes (by the reading “The die's top face”).",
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


def odds(chance: float) -> str:
    if chance in (0, 1):
        return "Certain" if chance else "No chance"
    return f"{capital(chance_text(chance))} chance"


def load_words(swimmer: Swimmer) -> str:
    """Give the load as it was given, in pounds or in percent, or nothing if there is none."""
    if swimmer.pounds:
        return f"a load of {rounded(swimmer.pounds)} lb"
    if swimmer.encumbrance_percent:
        return f"a load of {rounded(swimmer.encumbrance_percent)}%"
    return ""


def plus_or_minus(bonus: int) -> str:
    return f" {'plus' if bonus > 0 else 'minus'} {abs(bonus)}" if bonus else ""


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
        wind = in_wind(swim.wind)
        return claim("stuck", "Helpless {wind}: the waves allow no headway.", wind=wind)
    if not swim.stages:
        return claim("stuck", "Too slow to make any headway.")
    end = promised_distance(float(swim.course.end), units)
    return claim("end", "Makes no headway past {distance}.", distance=end)


def treading_instead(swim: Swim, units: Units) -> str:
    afloat = tread(swim.swimmer, wind=swim.wind, rules=swim.rules)
    return sentences("That means not arriving, not drowning.", time_afloat(afloat, units))


def time_afloat(afloat: Tread, units: Units) -> str:
    """Both times are promises, so they are rounded down.

    >>> time_afloat(sl.tread(sl.Swimmer(18, 10)), Units("hexes", 5, 12))
    'Treading water is safe for 472 rounds, with even odds of lasting 495 rounds.'
    """
    if math.isinf(afloat.lasts(1)):
        words = "Treading water never fails (by the reading “The die's top face”)."
        return claim("never fails", words)
    safe, median = (promised_time(rounds, units) for rounds in afloat.lasts([1, 0.5]))
    if afloat.course.pass_chance < 0.5:
        words = "Treading water is safe for {safe}. Then the first check will probably sink them."
        return claim("short time afloat", words, safe=safe)
    words = "Treading water is safe for {safe}, with even odds of lasting {median}."
    return claim("time afloat", words, safe=safe, median=median)


def treading_note(afloat: Tread) -> str:
    note = "The original gives treading water a bonus; turning it into time is our addition."
    if afloat.rules["readings.treading"] == "minimum_speed":
        so = ", so it far outlasts a swim at full speed" if _far_outlasts_a_swim(afloat) else ""
        note += f" It is measured against the slowest swim{so}."
    if afloat.wind > STRONGEST_SWIMMABLE:
        note += " This wind is counted as a fresh breeze, which is assumed, and generous."
    return note


def _far_outlasts_a_swim(afloat: Tread) -> bool:
    """Compare both the safe time and the time with even odds."""
    attempt = swim(afloat.swimmer, wind=afloat.wind, rules=afloat.rules)
    if attempt.fate() is not Fate.ARRIVES or attempt.course.pass_chance >= 1:
        return False
    swimming = attempt.course.rounds(attempt.reach([1, 0.5]))
    return bool((afloat.lasts([1, 0.5]) >= FAR_LONGER * swimming).all())


def effects(modifier: Modifier, rules: Rules) -> str:
    """Say what an author's modifier does.

    >>> rules = sl.Rules().with_modifier("cold", endurance_percent=-50, check_bonus=-2)
    >>> effects(rules.modifier("cold"), rules)
    '−50% endurance and −2 on checks'
    """
    words = {
        modifier.speed_key: "% speed",
        modifier.endurance_key: "% endurance",
        modifier.check_key: " on checks",
        modifier.gap_key: "% distance between checks",
        modifier.tries_key: " try at each check",
    }
    if modifier.tries_key and rules[modifier.tries_key] > 1:
        words[modifier.tries_key] = " tries at each check"
    if not modifier.in_sprint:
        words[modifier.speed_key] = "% speed after the sprint"
        words[modifier.endurance_key] = "% endurance after the sprint"
    parts = [
        f"{'+' if rules[key] > 0 else '−'}{value_text(abs(rules[key]))}{words[key]}"
        for key in modifier.keys
        if rules[key]
    ]
    return listed(parts) if parts else "no effect"


def own_notes(swimmer: Swimmer, rules: Rules) -> Iterator[str]:
    for modifier in map(rules.modifier, swimmer.modifiers):
        yield f"“{modifier.title}” is a house rule: {effects(modifier, rules)}."


def surprises(swim: Swim, distance: float) -> Iterator[str]:
    rules = swim.rules
    yield from own_notes(swim.swimmer, rules)
    if swim.helpless:
        return
    if swim.course.sustained.has_checks:
        weak = rules["checks.weak_strength"]
        cliff = f"With strength {weak} or less, a swimmer has to roll in the sustained stage too."
        if rules.label("checks.weak_strength") == "stated":
            cliff += " That cliff is in the original."
        yield cliff
    minimum = rules["limits.minimum_speed"]
    stages = [stage for stage in swim.course.stages if stage.length > 0]
    if slow := [stage.pace for stage in stages if exceeds(float(minimum), stage.full_speed)]:
        outcome = "keeps moving" if rules["readings.too_slow"] == "keeps_moving" else "stops"
        yield (
            f"The {listed(slow)} {'paces are' if slow[1:] else 'pace is'} under the minimum of "
            f"{measured(typeset(minimum), 'hexes a round')}. "
            f"The swimmer {outcome}, by the reading “Under the minimum speed”."
        )
    is_quickened = any(s.has_checks and exceeds(s.full_speed, s.table_speed) for s in stages)
    if is_quickened and rules["readings.check_distance"] == "modified":
        yield "By the reading in use, the gap between checks stretches. The original forbids that."
    yield from breathing_note(swim.swimmer, swim.chance_at(distance))


def breathing_note(swimmer: Swimmer, chance: float) -> Iterator[str]:
    if chance < 1 and (means := _breathes_with(swimmer)):
        yield f"With {means}, a swimmer who fails a check sinks but still breathes."


def short_table_note(rules: Rules) -> str:
    """Say whose the speed table is, in one sentence."""
    if not has_assumed_speeds(rules):
        return "The speed table in use is yours, not swimlab's reconstruction."
    lost = "The original speed table is lost, so ours is a reconstruction"
    given = (key for key in given_entries(rules) if key in SPEED_KEYS)
    altered = [key for key in given if rules[key] != TUNABLES[key].default and rules.is_guess(key)]
    labels = set(map(rules.label, altered))
    if "yours" in labels:
        lost += ", scaled here but still a guess"
    if "assumed" in labels:
        lost += ", with cells filled in between the rows that were supplied"
    return f"{lost}."


def table_note(rules: Rules) -> str:
    """Say whose the speed table is, and what rests on it."""
    whose = short_table_note(rules)
    if not has_assumed_speeds(rules):
        return whose
    if rules["readings.too_slow"] == "no_headway":
        return f"{whose} Times and odds depend on it, and so does who makes headway."
    return (
        f"{whose} Times depend on it, and so do the odds once the rolls begin. "
        "How far someone swims before they are exhausted doesn't."
    )
