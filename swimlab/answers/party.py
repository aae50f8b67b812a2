"""What the reports of all scenes share: who is in the scene, and how a party fares together."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import bands
from swimlab.answers.sentences import breathing_note, odds, own_notes, why_sinks
from swimlab.core.odds import Course
from swimlab.core.playing import all_of
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer, names_of
from swimlab.core.swimming import Swim
from swimlab.words.chances import chance_text
from swimlab.words.numbers import exact, rounded, typeset
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

MOST_NAMED = 4
NOTHING_TO_SWIM, NO_SWIM = "There is nothing to swim.", "No swim"
UNWEIGHED = "Their armour or gear isn't counted, and could sink them."


@dataclass(frozen=True)
class Cast:
    """Who is in a scene, and how they are to be told of it."""

    swimmers: tuple[Swimmer, ...]
    rules: Rules
    units: Units
    is_party: bool = True
    most_listed: int | None = None  # wording a member costs more than working out their odds
    warnings: tuple[str, ...] = ()  # about how they were read
    unweighed: frozenset[int] = frozenset()  # as a `Party` has it

    @property
    def names(self) -> list[str]:
        return names_of(self.swimmers)

    def members(self, order: Sequence[int], member: Callable[[int, str], Member]) -> list[Member]:
        """Word those who are listed. `member` takes a place in the party, and a name."""
        names, members = self.names, []
        for place in order[: self.most_listed]:
            warning = UNWEIGHED if place in self.unweighed else ""
            members.append(member(place, names[place])._replace(warning=warning))
        return members

    def report(self, members: Sequence[Member], together: Callable[[], Report], at: str) -> Report:
        """Give the one swimmer's report, or the party's. `at` says what the scene is."""
        if not self.is_party:
            subject = capital(f"{self.swimmers[0].describe(self.rules)}, {at}.")
            return replace(members[0].report, subject=subject, members=tuple(members))
        whole, reports = together(), [member.report for member in members]
        reports += [report.one_roll for report in reports if report.one_roll]
        caveats = [*whole.caveats, *(caveat for report in reports for caveat in report.caveats)]
        if len(members) < len(self.swimmers):
            unlisted = f"The first {len(members)} are listed here. The download has everyone."
            caveats.insert(0, unlisted)
        return replace(
            whole,
            detail=sentences(whole.detail, *self.warnings),
            caveats=tuple(caveats),
            subject=f"The party, {at}.",
            members=tuple(members),
        )


def by_danger(cast: Cast, chances: Sequence[float], margin: Callable[[int], float]) -> list[int]:
    """Give the members' places in the party, the most endangered first. Those who are certain go
    by their `margin`, which takes a place and gives how much they have to spare."""
    order = sorted(range(len(chances)), key=chances.__getitem__)
    at_risk = sum(chance < 1 for chance in chances)
    if cast.most_listed is None or at_risk < cast.most_listed:  # or else nobody would see it
        order[at_risk:] = sorted(order[at_risk:], key=margin)
    return order


def safe_until(course: Course) -> float:
    """Do as `course.reach(1)` does, quickly enough for a party of hundreds."""
    stage = course.sustained if course.sustained.check_count else course.exhausted
    return float(min(stage.start + stage.gap if course.pass_chance < 1 else math.inf, course.end))


def in_danger(name: str, chance: float, rounds: float, report: Report, units: Units) -> Member:
    """Give a member whose verdict is their chance."""
    if not rounds:
        return Member(name, NO_SWIM, 1, "", report)
    return Member(name, chance_text(chance), chance, units.time(rounds) if chance else "", report)


def sinks_at_once(swimmer: Swimmer, rules: Rules, *caveats: str) -> Report:
    return Report(claim("sinks", "Sinks at once."), why_sinks(swimmer, rules), caveats)


def nothing_to_swim(swimmer: Swimmer, rules: Rules, *, would_sink: bool) -> Report:
    """Anyone can swim no distance, but someone who would sink is never told “certain”."""
    if not would_sink:
        return Report(NOTHING_TO_SWIM)
    why = why_sinks(swimmer, rules)
    return Report(NOTHING_TO_SWIM, sentences("In the water, they would sink at once.", why))


def swimmer_notes(swimmer: Swimmer, rules: Rules, chance: float) -> Iterator[str]:
    yield from own_notes(swimmer, rules)
    yield from breathing_note(swimmer, chance)


def pace_words(attempt: Swim) -> list[str]:
    """Name what isn't usual about a swim's pace, for the line that says what the scene is."""
    words = [] if attempt.sprint else ["with no sprint"]
    if attempt.speed_limit is not None:
        words.append(f"at no more than {speed_words(attempt.speed_limit)}")
    return words


def speed_words(limit: float) -> str:
    return f"{counted(limit_text(limit), 'hex')} a round"


def limit_text(limit: float) -> str:
    """Write a speed limit so that it reads back the same."""
    return typeset(exact(limit, "Speed limit"))


def for_everyone(
    cast: Cast, chances: Sequence[float], sinks: Sequence[bool], goal: str, proviso: str = ""
) -> Report:
    """Say how likely it is that all reach a goal, such as "gets there", and who won't.
    A `proviso`, such as " if help comes in an hour", follows any word that someone is safe."""
    names, others = cast.names, [chance for chance in chances if chance]
    who_cannot = who_sinks(cast, sinks)
    if others:
        lost = [
            names[place] for place, chance in enumerate(chances) if not chance and not sinks[place]
        ]
        if lost:
            who_cannot = sentences(who_cannot, f"{some_of(lost)} won't make it.")
        who, template = "everyone else" if who_cannot else "everyone", "{odds} that {who} {goal}."
        rest = claim("everyone", template, odds=odds(all_of(others)), who=who, goal=goal)
        headline = sentences(who_cannot, rest)
    else:
        headline = sentences(claim("nobody", "Nobody {goal}.", goal=goal), who_cannot)
    detail = _who_makes_it(cast, chances, proviso)
    if any(chance < 1 for chance in others):
        losses = rounded(math.fsum(1 - chance for chance in chances), 1)
        template = "On average, {losses} of the {size} won't make it."
        detail = sentences(detail, claim("losses", template, losses=losses, size=f"{len(names):,}"))
    return Report(headline, detail)


def who_sinks(cast: Cast, sinks: Sequence[bool]) -> str:
    """Name those who sink at once, with the reason."""
    everyone = list(zip(cast.names, cast.swimmers, sinks, strict=True))
    unable = [name for name, swimmer, _ in everyone if not swimmer.can_swim]
    laden = [name for name, swimmer, does in everyone if does and swimmer.can_swim]
    said = [f"{some_of(unable)} can't swim."] if unable else []
    if laden:
        verb = "carry" if len(laden) > 1 else "carries"
        said.append(f"{some_of(laden)} {verb} too much to stay afloat.")
    return sentences(*said)


def _who_makes_it(cast: Cast, chances: Sequence[float], proviso: str) -> str:
    names = cast.names
    at_risk = [
        f"{names[place]} ({chance_text(chances[place])})"
        for place in sorted(range(len(names)), key=chances.__getitem__)
        if 0 < chances[place] < 1
    ]
    safe = [name for at, name in enumerate(names) if chances[at] == 1 and at not in cast.unweighed]
    if len(safe) == len(names):
        return f"Nobody is at risk{proviso}."
    groups = {"at risk": at_risk, f"safe{proviso}": safe}
    return sentences(
        *(
            f"{some_of(group)} {'are' if len(group) > 1 else 'is'} {state}."
            for state, group in groups.items()
            if group
        )
    )


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"])


def _one_roll_line(roll: Report | None) -> str:
    if roll is None:
        return ""
    return sentences(roll.headline, *(f"{rolls}: {what}." for rolls, what in bands(roll)))


def members_table(report: Report, verdict: str) -> Table:
    """Lay out a scene's report with a row for each member, as a spreadsheet wants it."""
    headings = ["Character", verdict, "Time", "What happens", "What to roll", "One roll"]
    has_plans = any(member.report.advice for member in report.members)
    if has_plans:
        headings.append("Safest plan")
    rows = []
    for name, word, _, time, own, warning in report.members:
        happens = sentences(warning, own.headline, own.detail)
        row = name, word, time, happens, own.rolls, _one_roll_line(own.one_roll), own.advice
        rows.append(row[: len(headings)])
    return Table(headings, rows)
