"""What the reports of all scenes share: who is in the scene, and how a party fares together."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from swimlab.answers import sentences as say
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rule_words import speed_words, units_rule
from swimlab.core.odds import Course
from swimlab.core.playing import all_of
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer, names_of
from swimlab.core.swimming import Swim
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import listed
from swimlab.words.units import Units

MOST_NAMED = 4
ONLY_TREADING = "They can only tread water. The scene “Overboard” gives those odds."
RESTS_ON_SPEEDS = claim(
    "rests on speeds",
    "The rule's speed table is lost, so this answer depends on our estimate of the speeds.",
)


@dataclass(frozen=True)
class Cast:
    """Who is in a scene, and how they are to be told of it. A `place` is an index in the party."""

    swimmers: tuple[Swimmer, ...]
    rules: Rules
    units: Units
    is_party: bool = True
    most_listed: int | None = None  # wording a member costs more than working out their odds
    warnings: tuple[str, ...] = ()  # about how they were read

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.swimmers)

    def by_danger(self, chances: Sequence[float], margin: Callable[[int], float]) -> list[int]:
        """Give the places to list, the most endangered first. Those who are certain go by their
        `margin`, which takes a place and gives how much they have to spare."""
        order = sorted(range(len(chances)), key=chances.__getitem__)
        at_risk = sum(chance < 1 for chance in chances)
        if self.most_listed is None or at_risk < self.most_listed:  # or else nobody would see it
            order[at_risk:] = sorted(order[at_risk:], key=margin)
        return order[: self.most_listed]

    def member(self, place: int, chance: float, rounds: float, report: Report) -> Member:
        """Give a member whose verdict is their chance."""
        if not rounds:
            return Member(self.names[place], "No swim", 1, "", report)
        time = self.units.time(rounds) if chance else ""
        return Member(self.names[place], chance_text(chance), chance, time, report)

    def range_words(self, low: float, high: float) -> str:
        """Say how far the lost table could move a chance. A party is told why only once."""
        words = say.range_words(low, high)
        if not (self.is_party and words):
            return words
        (shown,) = sentences(words).claims
        return claim("range", "The chance could be anywhere from {low} to {high}.", **shown.figures)

    def speed_warning(self, *swimmers: Swimmer) -> str:
        """Stand in for a range, where a guessed speed can move an answer either way."""
        is_guessed = say.table_note(self.rules, [swimmer.strength for swimmer in swimmers])
        return RESTS_ON_SPEEDS if is_guessed else ""

    def report(
        self, order: list[int], word: Callable[[int], Member], party: Callable[[], Report], at: str
    ) -> Report:
        """Give the one swimmer's report, or the party's. `at` says what the scene is."""
        worded = {place: word(place) for place in order[: self.most_listed]}
        members, caveats, workings = [], [*self.warnings], [units_rule(self.rules)]
        for place, member in worded.items():
            who, own = self.swimmers[place], member.report
            if own.rolls:
                caveats += [say.grease_note(who), *say.breathing_note(who, member.hope)]
            workings += [*say.own_notes(who, self.rules), *own.workings]
            workings.append(say.WEIGHTS_NOTE if who.load.named else "")
            workings += own.one_roll.workings if own.one_roll else ()
            if self.is_party and own.chance_range == RESTS_ON_SPEEDS:
                member = member._replace(report=replace(own, chance_range=""))
            members.append(member)
        is_doubtful = any(member.report.chance_range for member in worded.values())
        if is_doubtful or any(member.time for member in members):
            workings.append(say.table_note(self.rules, [each.strength for each in self.swimmers]))
        if len(members) < len(self.swimmers):
            caveats.append(f"Only {len(members)} are listed here. The download has everyone.")
        if self.is_party:
            whole = replace(party(), chance_range=RESTS_ON_SPEEDS if is_doubtful else "")
            subject = f"{some_of(self.names)}, {at}."
        else:
            whole, who = members[0].report, self.swimmers[0]
            subject = f"{who.describe(self.rules)}, {say.load_words(who) or 'naked'}, {at}."
        return replace(
            whole, caveats=(*caveats,), workings=(*workings,), subject=subject, members=(*members,)
        )

    def together(
        self, chances: Sequence[float], sinks: Sequence[bool], goal: str, saved: Sequence[str] = ()
    ) -> Report:
        """Say who won't reach a goal, such as "get there", and how likely the others are to.
        `saved` names those who have no chance now, but would have one with another plan."""
        everyone = list(zip(self.names, chances, sinks, strict=True))
        hopeful, said = [chance for chance in chances if chance], [self.who_sinks(sinks)]
        if not hopeful and not saved:
            return Report(sentences(claim("nobody", "Nobody can {goal}.", goal=goal), *said))
        if saved:
            words = "{who} won't make it without a change of plan."
            said.append(claim("need a plan", words, who=some_of(saved)))
        afloat = (name for name, chance, does_sink in everyone if not chance and not does_sink)
        if lost := [name for name in afloat if name not in saved]:
            said.append(claim("lost", "{who} can't make it as things stand.", who=some_of(lost)))
        if not hopeful:
            return Report(sentences(*said))
        who = "everyone" if all(chances) else "everyone else"
        words = "The chance that {who} will {goal} is {chance}."
        said.append(
            claim("everyone", words, who=who, goal=goal, chance=chance_text(all_of(hopeful)))
        )
        at_risk = {name: chance for name, chance, _ in everyone if 0 < chance < 1}
        return Report(sentences(*said), _who_rolls(at_risk))

    def who_sinks(self, sinks: Sequence[bool]) -> str:
        """Name those who sink at once, with the reason."""
        sunk = list(compress(zip(self.names, self.swimmers, strict=True), sinks))
        unable = [name for name, swimmer in sunk if not swimmer.can_swim]
        laden = [name for name, swimmer in sunk if swimmer.can_swim]
        said = [claim("unable", "{who} can't swim.", who=some_of(unable))] if unable else []
        if laden:
            words = f"{{who}} {'carry' if laden[1:] else 'carries'} too much to stay afloat."
            said.append(claim("laden", words, who=some_of(laden)))
        return sentences(*said)

    def everyone_with(self, chances: Sequence[float]) -> str:
        """Name all who have some chance."""
        lost = [name for name, chance in zip(self.names, chances, strict=True) if not chance]
        return f"everyone but {some_of(lost)}" if lost else "everyone"


def _who_rolls(at_risk: dict[str, float]) -> str:
    if not at_risk:
        return claim("at risk", "Nobody has to roll.", who="")
    who = some_of(sorted(at_risk, key=at_risk.__getitem__))
    if len(at_risk) == 1:
        return claim("at risk", "Only {who} has to roll.", who=who)
    losses = rounded(math.fsum(1 - chance for chance in at_risk.values()), 1)
    words = "{who} have to roll. On average, {losses} of them will go under."
    return claim("at risk", words, who=who, losses=losses)


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"])


def safe_until(course: Course) -> float:
    """Do as `course.reach(1)` does, quickly enough for a party of hundreds."""
    stage = course.sustained if course.sustained.check_count else course.exhausted
    return float(min(stage.start + stage.gap if course.pass_chance < 1 else math.inf, course.end))


def pace_words(attempt: Swim) -> list[str]:
    """Name what isn't usual about a swim's pace, for the line that says what the scene is."""
    words = [] if attempt.sprint else ["with no sprint"]
    if attempt.speed_limit is not None:
        words.append(f"at no more than {speed_words(attempt.speed_limit)}")
    return words
