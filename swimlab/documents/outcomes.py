"""How a crossing or a wait turns out, for one swimmer and for a party."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from swimlab.core.course import exceeds
from swimlab.core.currents import Crossing, cross
from swimlab.core.swimming import swim
from swimlab.core.treading import Tread
from swimlab.documents import answers
from swimlab.documents.answers import Answer, odds
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import fraction_text, rounded
from swimlab.wording.table import Table
from swimlab.wording.units import Units

CURRENTS_NOTE = "The post asks for currents to count; this method is our addition."


@dataclass(frozen=True)
class Outcome:
    chance: float
    time: str  # empty for someone who doesn't get there
    remark: str


def bank(drift: float, units: Units) -> str:
    if not drift:
        return "straight opposite"
    return f"{units.distance(abs(drift))} {'downstream' if drift > 0 else 'upstream'}"


def crossing_outcome(crossing: Crossing, hazard: float | None, units: Units) -> Outcome:
    if not crossing.possible:
        return Outcome(0, "", _why_impossible(crossing, units))
    if hazard is not None and crossing.passes(hazard):
        return Outcome(0, "", f"Is swept past the hazard, {bank(hazard, units)}.")
    place = bank(crossing.drift, units) if crossing.width or crossing.drift else "at the start"
    above = "" if hazard is None else ", above the hazard"
    return Outcome(crossing.chance, units.time(crossing.rounds), f"Lands {place}{above}.")


def _why_impossible(crossing: Crossing, units: Units) -> str:
    attempt = crossing.swim
    if attempt.sinks:
        return f"Sinks. {answers.why_sinks(attempt.swimmer, attempt.rules)}"
    if math.isfinite(attempt.course.end):
        return f"{answers.why_stops(attempt, units)} {answers.treading_instead(attempt, units)}"
    current = f"The current, {rounded(crossing.current * units.per_speed)} {units.speed_name},"
    slower = next(s for s in attempt.stages if not exceeds(s.speed, crossing.current))
    return (
        f"Can't reach that point. {current} is too much for the {slower.pace} pace of "
        f"{rounded(slower.speed * units.per_speed)}."
    )


def crossing_answer(crossing: Crossing, hazard: float | None, units: Units) -> Answer:
    outcome = crossing_outcome(crossing, hazard, units)
    if not outcome.time:
        headline, _, detail = outcome.remark.partition(". ")
        if crossing.possible:
            detail = f"With no hazard, the landing would be {bank(crossing.drift, units)}."
        return Answer(headline.rstrip(".") + ".", detail, (CURRENTS_NOTE,))
    headline = f"{outcome.remark} {odds(outcome.chance)} to get there, in about {outcome.time}."
    detail = f"That is {units.distance(crossing.swum)} through the water. " + answers.what_to_roll(
        crossing.swim, crossing.swum, units
    )
    detail = " ".join([detail, *answers.gills_note(crossing.swim.swimmer, crossing.chance)])
    return Answer(headline, detail, (" ".join(crossing_notes(crossing)),))


def crossing_notes(crossing: Crossing) -> Iterator[str]:
    if crossing.current and crossing.landing is None:
        yield "Heading straight over, the current moves the landing and never changes the odds."
    elif crossing.current and crossing.drift > 0:
        hasty, slowest = crossing.swim, crossing.swim.rules["limits.minimum_speed"]
        slow = swim(
            hasty.swimmer,
            wind=hasty.wind,
            rules=hasty.rules,
            sprint=hasty.sprint,
            speed_limit=slowest,
        )
        patient = cross(
            slow, width=crossing.width, current=crossing.current, landing=crossing.landing
        )
        if exceeds(patient.chance, crossing.chance):
            yield (
                f"Soonest isn't safest: with a speed limit of {fraction_text(slowest)}, the river "
                f"does the work, and the chance is {chance_text(patient.chance)}."
            )
    yield CURRENTS_NOTE


def wait_outcome(afloat: Tread, rounds: float, units: Units) -> Outcome:
    if afloat.course.sinks:
        return Outcome(0, "", f"Sinks. {answers.why_sinks(afloat.swimmer, afloat.rules)}")
    safe = afloat.lasts(1)
    time = "ever" if math.isinf(safe) else units.time(safe, at_most=True)
    return Outcome(afloat.chance_after(rounds), time, answers.time_afloat(afloat, units))


def party_answer(outcomes: Sequence[Outcome], goal: str, notes: tuple[str, ...]) -> Answer:
    chances = [outcome.chance for outcome in outcomes]
    # A product of long shots may underflow, and 0% is kept for the impossible.
    everyone = max(math.prod(chances), 1e-300 if all(chances) else 0)
    losses = math.fsum(1 - chance for chance in chances)
    return Answer(
        f"{odds(everyone)} that everyone {goal}.",
        f"Expected losses: {rounded(losses, 1)} of {len(chances):,} won't make it, on average.",
        notes,
    )


def party_table(names: Sequence[str], outcomes: Sequence[Outcome], time_heading: str) -> Table:
    rows = [
        (name, chance_text(outcome.chance), outcome.time, outcome.remark)
        for name, outcome in zip(names, outcomes, strict=True)
    ]
    return Table(("Character", "Chance", time_heading, "What happens"), rows)
