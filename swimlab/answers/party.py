"""What the reports of all scenes share: who is in the scene, and how a party fares together."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

from swimlab.answers import sentences as say
from swimlab.answers.report import WORKINGS, Member, Report, claim, sentences
from swimlab.answers.rule_words import speed_words, units_rule
from swimlab.core.playing import all_of
from swimlab.core.rules import Rules, guessed_strengths
from swimlab.core.swimmer import Swimmer, dressed, names_of
from swimlab.core.swimming import Swim, swim
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import listed
from swimlab.words.units import Units

MOST_NAMED = 4
ONLY_TREADING = "They can only tread water. The scene “Overboard” gives those odds."
RESTS_ON_SPEEDS = claim("rests on speeds", f"This answer is an estimate: “{WORKINGS}” says why.")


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

    def by_danger(self, chances: Sequence[float]) -> list[int]:
        """Give the places to list, the most endangered first."""
        return sorted(range(len(chances)), key=chances.__getitem__)[: self.most_listed]

    def member(self, place: int, chance: float, rounds: float, report: Report) -> Member:
        """Give a member whose verdict is their chance."""
        if not rounds:
            return Member(self.names[place], "No swim", 1, "", report)
        time = self.units.time(rounds) if chance else ""
        return Member(self.names[place], chance_text(chance), chance, time, report)

    def speed_warning(self, *swimmers: Swimmer) -> str:
        """Stand in for a range, where a guessed speed can move an answer either way."""
        strengths = {swimmer.strength for swimmer in swimmers}
        return RESTS_ON_SPEEDS if strengths.intersection(guessed_strengths(self.rules)) else ""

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
        """Say who will reach a goal, such as "get across", and then why the others won't.
        `saved` names those who have no chance now, but would have one with another plan."""
        everyone = list(zip(self.names, chances, sinks, strict=True))
        afloat = [name for name, chance, does_sink in everyone if not chance and not does_sink]
        said = [_losses(chances), self.who_sinks(sinks)]
        if saved:
            words = "{who} can't make it this way: see the safest plan beside their name."
            said.append(claim("need a plan", words, who=some_of(saved)))
        if lost := [name for name in afloat if name not in saved]:
            said.append(claim("lost", "{who} can't make it as things stand.", who=some_of(lost)))
        return Report(self._who_makes_it(chances, goal), sentences(*said))

    def _who_makes_it(self, chances: Sequence[float], goal: str) -> str:
        if not any(chances):
            return claim("nobody", "As things stand, nobody will {goal}.", goal=goal)
        safe = [name for name, chance in zip(self.names, chances, strict=True) if chance == 1]
        risking = list(compress(self.names, (0 < chance < 1 for chance in chances)))
        said = []
        if safe:
            who = "Everyone" if len(safe) == len(chances) else some_of(safe)
            words = "{who} will {goal}." if risking or all(chances) else "Only {who} will {goal}."
            said.append(claim("safe", words, who=who, goal=goal))
        if risking:
            each = {1: "", 2: " both"}.get(len(risking), " all")
            words = f"The chance that {{who}} will{each} {{goal}} is {{chance}}."
            if safe and not each:
                words = "{who}'s chance is {chance}."
            chance, goal = chance_text(all_of(filter(None, chances))), "make it" if safe else goal
            said.append(claim("at risk", words, who=some_of(risking), goal=goal, chance=chance))
        return sentences(*said)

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
        if lost and len(lost) == len(chances) - 1:
            return next(compress(self.names, chances))
        return f"everyone but {some_of(lost)}" if lost else "everyone"


def _losses(chances: Sequence[float]) -> str:
    risks = [1 - chance for chance in chances if 0 < chance < 1]
    if len(risks) < 2:
        return ""
    words = "Of the {count} who must roll, {losses} will go under on average."
    return claim("losses", words, count=f"{len(risks):,}", losses=rounded(math.fsum(risks), 1))


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"])


def told(member: Member) -> dict[str, str]:
    """Give what a member should do and roll, under its lead. No rolls go without saying."""
    own = member.report
    parts = {"Safest plan": own.advice, "What to roll": own.rolls}
    return {lead: words for lead, words in parts.items() if sentences(words).claims}


@lru_cache(maxsize=2048)  # most edits to a scene leave its swims as they were
def swim_with(
    who: Swimmer, modifiers: tuple[str, ...], rules: Rules, identity: int, **how: Any
) -> Swim:
    """`identity` is that of the rules, since equal rules may give their modifiers other titles."""
    return swim(dressed(who, modifiers, rules), rules=rules, **how)


def pace_words(attempt: Swim) -> list[str]:
    """Name what isn't usual about a swim's pace, for the line that says what the scene is."""
    words = [] if attempt.sprint else ["with no sprint"]
    if attempt.speed_limit is not None:
        words.append(f"at no more than {speed_words(attempt.speed_limit)}")
    return words
