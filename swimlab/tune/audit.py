"""The audit: what is odd about a rule set, each with an example."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, pairwise

import numpy as np

from swimlab.answers.rule_words import dice_of
from swimlab.core.modifiers import Modifier
from swimlab.core.odds import Array, Course, Stage, exceeds
from swimlab.core.parameters import ALL_SCORES, PACES, SCORES, speed_key
from swimlab.core.people import ROLLED, average
from swimlab.core.rules import Numbers, Rules, or_default, own_modifiers, units_of
from swimlab.core.wind import DISTINCT_WINDS, in_wind
from swimlab.tune.goals import MANY_ROLLS, Goal, as_goals, ranks_of, short_name
from swimlab.words.chances import chance_text
from swimlab.words.numbers import table_number, typeset
from swimlab.words.text import capital
from swimlab.words.units import Units

CLIFF = 2  # one point of a score doubles the distance or the speed
DOUBT = (0.1, 0.9)
CHECKS_COMPARED = 200
NOTICEABLE = 1e-4


@dataclass(frozen=True)
class Finding:
    """One oddity. `modifier` names the author's own modifier that causes it, if one does."""

    kind: str
    title: str
    example: str
    modifier: str = ""


def audit(
    rules: Rules | None = None, *, goals: Iterable[Goal] = (), units: str = "hexes"
) -> list[Finding]:
    """Look for oddities among all scores and winds, in each modifier of your own, and in `goals`.

    >>> lucky = sl.Rules().with_modifier("lucky", title="Lucky", check_bonus=5)
    >>> audit(lucky)[-1].example
    'With “Lucky”, anyone with Constitution 15 or more passes every check, and can swim for ever.'
    >>> audit(goals=[sl.Goal(name="The Bosporus", distance="700 m", at_least=0.5)])[-1].title
    'The swim in your goal “The Bosporus” takes many rolls'
    """
    rules = or_default(rules)
    told = units_of(rules, units)
    searches = {
        "stronger_worse": ("A stronger swimmer does worse", _stronger_worse(rules, told)),
        "hardier_worse": ("A higher Constitution does worse", _worse_odds(rules, told, axis=1)),
        "paces_out_of_order": ("Someone gets faster as they tire", _paces_out_of_order(rules)),
        "cliff": ("One point of a score makes a huge difference", _cliffs(rules, told)),
        "never_fails": ("Some swimmers can never fail a check", _never_fails(rules)),
        "always_fails": ("Some swimmers can never pass a check", _always_fails(rules)),
        "under_minimum": ("Some swimmers are slower than the minimum speed", _under_minimum(rules)),
        "dice_seldom_matter": ("The scores matter more than the rolls", _seldom_in_doubt(rules)),
    }
    found = [
        Finding(kind, title, example)
        for kind, (title, examples) in searches.items()
        if (example := next(examples, None))
    ]
    without = _course(rules)
    for modifier in own_modifiers(rules):
        found += _modifier_findings(rules, modifier, without)
    return [*found, *ranks_out_of_order(rules, told), *many_rolls(rules, goals)]


def many_rolls(rules: Rules, goals: Iterable[Goal]) -> Iterator[Finding]:
    """Leave out a swim that is meant to fail, since nobody will roll it to its end."""
    for goal in as_goals(goals):
        rolls, who = int(goal.rolls(Numbers(rules))), goal.typical.swimmer
        if who and rolls > MANY_ROLLS and not goal.is_meant_to_fail:
            example = (
                f"Someone with Strength {who.strength_text} and Constitution {who.constitution} "
                f"has to pass {rolls:,} checks. More than about {MANY_ROLLS} is a chore at "
                "the table. To cut the rolls, space the checks further apart or add endurance."
            )
            name = short_name(goal, rules.modifiers)
            yield Finding("many_rolls", f"The swim in your goal “{name}” takes many rolls", example)


def ranks_out_of_order(rules: Rules, units: Units) -> Iterator[Finding]:
    ranks = ranks_of(rules)
    courses = [
        Goal(distance=0, modifiers=[each.name]).typical.course(Numbers(rules)) for each in ranks
    ]
    medians = [course.reach(0.5).item() for course in courses]
    for (lower, far), (higher, near) in pairwise(zip(ranks, medians, strict=True)):
        if exceeds(far, near):
            reach = units.distance(far) if far < np.inf else "any distance"
            example = (
                f"In calm water, an average swimmer of {lower.title} rank can swim {reach} before "
                f"their chance drops below 50%. At {higher.title} it is {units.distance(near)}."
            )
            title = f"“{higher.title}” does worse than the rank below it"
            yield Finding("ranks_out_of_order", title, example, higher.name)


def speed_slips(rules: Rules, strengths: Sequence[int]) -> list[str]:
    """Find what looks like a typing slip in these rows of the speed table."""
    pairs = _neighbouring_speeds(rules, strengths)
    slower = (words for before, after, words in pairs if after < before)
    return [*_paces_out_of_order(rules, strengths), *slower]


def _modifier_findings(rules: Rules, modifier: Modifier, without: Course) -> Iterator[Finding]:
    """Give only what the modifier adds to the rule's own oddities, in a calm."""
    with_it = _course(rules, modifiers=[modifier.name])
    name = f"“{modifier.title}”"

    def finding(kind: str, title: str, example: str) -> Finding:
        return Finding(kind, f"{name} {title}", f"With {name}, {example}.", modifier.name)

    same_odds = (with_it.pass_chance == without.pass_chance).all()
    percentages = modifier.speed_key, modifier.endurance_key, modifier.gap_key
    if same_odds and not any(rules[key] for key in percentages if key):
        yield finding(
            "modifier_idle", "does nothing", "every speed, distance and check is the same"
        )
    for constitution in ALL_SCORES[(with_it.pass_chance >= 1) & (without.pass_chance < 1)][:1]:
        yield finding(
            "modifier_never_fails",
            "lets some swimmers never fail",
            f"anyone with Constitution {constitution} or more passes every check, and can swim "
            "for ever",
        )
    doomed = (with_it.pass_chance <= 0) & (without.pass_chance > 0) & (ROLLED[0] <= ALL_SCORES)
    for constitution in ALL_SCORES[doomed][-1:]:
        yield finding(
            "modifier_always_fails",
            "leaves some swimmers no chance at a check",
            f"anyone with Constitution {constitution} or less fails every check",
        )
    is_new = [~_is_slow(stage, rules) for stage in without.stages]
    for example in islice(_too_slow(with_it, rules, 0, is_new), 1):
        yield finding("modifier_under_minimum", "slows some swimmers below the minimum", example)


def _is_slow(stage: Stage, rules: Rules) -> Array:
    return exceeds(float(rules["limits.minimum_speed"]), stage.full_speed.ravel())


def _too_slow(course: Course, rules: Rules, wind: int, among: Sequence[Array]) -> Iterator[str]:
    """`among` says which strengths to look at, in each stage."""
    for stage, is_wanted in zip(course.stages, among, strict=True):
        for strength in ALL_SCORES[_is_slow(stage, rules) & is_wanted][::-1]:
            yield (
                f"the {stage.pace} speed for Strength {strength} {in_wind(wind)} is "
                f"{table_number(stage.full_speed.flat[strength - 1])} hexes a round, which is "
                f"under the minimum of {typeset(rules['limits.minimum_speed'])}"
            )


def _course(rules: Rules, wind: int = 0, modifiers: Sequence[str] = ()) -> Course:
    everyone = Goal(distance=0, wind=wind, modifiers=modifiers)
    return everyone.course(Numbers(rules), strengths=ALL_SCORES, constitutions=ALL_SCORES)


def _who(index: Array) -> str:
    return f"someone with Strength {index[0] + 1} and Constitution {index[1] + 1}"


def _neighbouring_speeds(
    rules: Rules, strengths: Sequence[int] = SCORES
) -> Iterator[tuple[Fraction, Fraction, str]]:
    for pace in PACES:
        for weaker, stronger in pairwise(strengths):
            before, after = rules[speed_key(weaker, pace)], rules[speed_key(stronger, pace)]
            words = (
                f"The {pace} speed is {typeset(before)} hexes a round at Strength {weaker}, "
                f"and {typeset(after)} at Strength {stronger}."
            )
            yield before, after, words


def _stronger_worse(rules: Rules, units: Units) -> Iterator[str]:
    yield from (words for before, after, words in _neighbouring_speeds(rules) if after < before)
    yield from _worse_odds(rules, units, axis=0)


def _worse_odds(rules: Rules, units: Units, axis: int) -> Iterator[str]:
    for wind in DISTINCT_WINDS:
        course = _course(rules, wind)
        # A swimmer is furthest ahead of a rival just as one of their own checks falls.
        checks = np.arange(1, CHECKS_COMPARED + 1)[:, None, None]
        places = np.minimum(course.check_at(checks), course.end)
        own = course.chance(places)
        next_up = np.roll(course.chance(np.roll(places, 1, axis + 1)), -1, axis + 1)
        lead = np.delete(own - next_up, -1, axis + 1)
        if lead.max() > NOTICEABLE:
            at = np.unravel_index(lead.argmax(), lead.shape)
            yield (
                f"At {units.distance(places[at])} {in_wind(wind)}, {_who(at[1:])} has a chance of "
                f"{chance_text(own[at])}. One more point of {('Strength', 'Constitution')[axis]} "
                f"lowers it to {chance_text(next_up[at])}."
            )


def _paces_out_of_order(rules: Rules, strengths: Sequence[int] = SCORES) -> Iterator[str]:
    for strength in strengths:
        for fresher, wearier in pairwise(PACES):
            fast, slow = rules[speed_key(strength, fresher)], rules[speed_key(strength, wearier)]
            if slow > fast:
                yield (
                    f"At Strength {strength}, the {wearier} speed ({typeset(slow)}) is faster than "
                    f"the {fresher} speed ({typeset(fast)})."
                )


def _cliffs(rules: Rules, units: Units) -> Iterator[str]:
    # Below 3, a point of constitution is a large share of it, and the jump is no surprise.
    medians = _course(rules).reach(0.5)
    usable = np.isfinite(medians) & (medians > 0) & (ALL_SCORES >= 3)
    logs = np.log(np.where(usable, medians, np.nan))
    for axis, score in enumerate(("Strength", "Constitution")):
        jumps = np.nan_to_num(np.abs(np.diff(logs, axis=axis)))
        if not exceeds(np.log(CLIFF), jumps.max()):
            at = np.unravel_index(jumps.argmax(), jumps.shape)
            was_weak = score == "Strength" and ALL_SCORES[at[0]] == rules["checks.weak_strength"]
            why = " That is because the rule makes very weak swimmers roll before exhaustion."
            yield (
                f"In calm water, {_who(at)} can swim {units.distance(medians[at])} before their "
                f"chance drops below 50%. With one more point of {score}, they can swim "
                f"{units.distance(np.roll(medians, -1, axis)[at])}.{why if was_weak else ''}"
            )
    for before, after, words in _neighbouring_speeds(rules):
        if max(before, after) >= CLIFF * min(before, after):
            yield words


def _never_fails(rules: Rules) -> Iterator[str]:
    for constitution in ALL_SCORES[_course(rules).pass_chance >= 1]:
        yield (
            f"With Constitution {constitution} or more, a swimmer passes every check on "
            f"{dice_of(rules)}, and can swim for ever. To stop that, rule that the highest roll "
            "always fails."
        )


def _always_fails(rules: Rules) -> Iterator[str]:
    doomed = (_course(rules).pass_chance <= 0) & (ROLLED[0] <= ALL_SCORES)
    for constitution in ALL_SCORES[doomed][::-1]:
        yield (
            f"With Constitution {constitution} or less, a swimmer fails every check on "
            f"{dice_of(rules)}, so they sink at the first one."
        )


def _under_minimum(rules: Rules) -> Iterator[str]:
    is_moving = rules["readings.too_slow"] == "keeps_moving"
    outcome = "swim on at the slower speed" if is_moving else "stop and tread water"
    for wind in DISTINCT_WINDS:
        for words in _too_slow(_course(rules, wind), rules, wind, [True] * len(PACES)):
            yield f"{capital(words)}. The 2015 rule is unclear here, so we have them {outcome}."


def _seldom_in_doubt(rules: Rules) -> Iterator[str]:
    course = Goal(distance=0).course(Numbers(rules))
    begins, ends = course.reach(DOUBT[1]), course.reach(DOUBT[0])
    # The share in doubt is greatest where someone's doubt ends.
    places = np.append(np.unique(ends[np.isfinite(ends)]), 0)[:, None, None]
    shares = average(exceeds(places, begins) & ~exceeds(places, ends), "3d6")
    if not shares.any():
        yield "In calm water, every swim is nearly certain to succeed or nearly certain to fail."
    elif shares.max() < 0.5:
        yield (
            "In calm water, most ordinary swimmers are nearly sure to make a given swim, or nearly "
            "sure to sink. Whatever the distance, no more than about "
            f"{chance_text(shares.max())} of them have a chance between 10% and 90%."
        )
