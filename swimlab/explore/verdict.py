"""Is this harsh? One swim, held against a crowd, against real swimmers and against other games."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from swimlab.answers.real_swims import BEGINNER, FIFTH_EDITION, GAMES, LONG_SWIMS, Feat
from swimlab.answers.report import Report, claim, sentences
from swimlab.core.people import PEOPLE, population_chance
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.words.chances import chance_text, share_text
from swimlab.words.numbers import rounded
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

NEARLY_ALL, FEW = 0.9, 0.1


class Verdict(NamedTuple):
    shares: Mapping[str, float]  # of each crowd, as its row shows it
    crowd: Report
    paces: Report
    games: Report

    def to_table(self) -> Table:
        tables = [part.rows for part in (self.crowd, self.paces, self.games) if part.rows]
        rows = [
            (row[0], heading, cell)
            for table in tables
            for row in table.rows
            for heading, cell in zip(table.headings[1:], row[1:], strict=True)
            if cell
        ]
        return Table(("Who", "What", "Answer"), rows)


def verdict(attempt: Swim, distance: float, units: Units, pinned: Swim | None = None) -> Verdict:
    worn = attempt.swimmer.has
    shares = {
        people: population_chance(
            distance=distance, dice=dice, wind=attempt.wind, rules=attempt.rules, modifiers=worn
        )
        for dice, people in PEOPLE.items()
    }
    swims = {"This swimmer": attempt}
    if pinned:
        swims["Pinned swimmer"] = pinned
    return Verdict(
        shares,
        _crowd(attempt, distance, shares, units),
        _paces(swims, units),
        _games(swims, distance, units),
    )


def _crowd(attempt: Swim, distance: float, shares: Mapping[str, float], units: Units) -> Report:
    heroes = shares["player characters"]
    if heroes == 1:
        kind, words = "all", "Not on this swim. Every player character makes it."
    elif heroes >= NEARLY_ALL:
        kind, words = "nearly all", "Hardly. Nearly all player characters make it."
    elif heroes > 0.5:
        kind, words = "most", "A little. Most player characters make it, but not all."
    elif heroes > FEW:
        kind, words = "some", "On this swim, yes. At most half of the player characters make it."
    elif heroes > 0:
        kind, words = "few", "On this swim, yes. Few player characters make it."
    else:
        kind, words = "none", "On this swim, yes. No player character makes it."
    nouns = [attempt.rules.modifier(name).noun for name in attempt.swimmer.has]
    kit = f"with {listed(nouns)} and no load" if nouns else "with no load"
    rows = [
        (capital(people), claim("share", "{share}", share=share_text(share), people=people))
        for people, share in shares.items()
    ]
    return Report(
        claim(f"{kind} make it", words),
        f"This counts only those who know how to swim. They try {units.distance(distance)} "
        f"{in_wind(attempt.wind)}, {kit}. Ordinary people roll 3d6 for each score, and player "
        "characters roll 4d6 and drop the lowest.",
        rows=Table(("Who", "Share who make it"), rows),
    )


def _paces(swims: Mapping[str, Swim], units: Units) -> Report:
    def pace(hexes_a_round: float) -> str:
        speed = hexes_a_round * units.per_speed
        return rounded(speed, 0 if speed >= 10 else 1)

    def real_pace(feat: Feat) -> str:
        return pace(feat.metres / metres.per_hex / feat.seconds * units.round_seconds)

    def steady_pace(attempt: Swim) -> str:
        steady = [stage for stage in attempt.stages if stage.pace == "sustained"]
        return pace(float(steady[0].speed)) if steady else "none"

    own, metres = swims["This swimmer"], replace(units, system="metres")
    calm = swim(own.swimmer, rules=own.rules, sprint=own.sprint)
    rows = [(f"{name}, sustained", steady_pace(each)) for name, each in swims.items()]
    rows.append(("A beginner today, roughly", real_pace(BEGINNER)))
    trials = []
    for name, feat in LONG_SWIMS.items():
        hexes = feat.metres / metres.per_hex
        rows.append((name, real_pace(feat)))
        trial = claim(
            "feat",
            "{who} swam {distance} in {time}. In a calm, this swimmer's chance is {chance}.",
            who=feat.swimmer,
            distance=units.distance(hexes),
            time=metres.time(feat.seconds / units.round_seconds),
            chance=chance_text(calm.chance_at(hexes)),
        )
        trials.append(trial)
    return Report(
        "Beside real swimmers",
        sentences(*trials),
        rows=Table(("Who", capital(units.speed_name)), rows),
    )


def _games(swims: Mapping[str, Swim], distance: float, units: Units) -> Report:
    rows = [(name, *_by_this_rule(each, distance, units)) for name, each in swims.items()]
    rows += [
        (game.name, _clock_time(distance, game.feet_a_second, units), game.rolled) for game in GAMES
    ]
    return Report(
        "The same swim in other games",
        "The other games' times are for an ordinary, unburdened human who fails no roll.",
        rows=Table(("Who", "Time", "What is rolled"), rows),
    )


def _by_this_rule(attempt: Swim, distance: float, units: Units) -> tuple[str, str]:
    if not attempt.stages or not attempt.arrives(distance):
        return "never", "Nothing: they don't get there."
    time = replace(units, system="metres").time(attempt.rounds_to(distance))
    checks = int(attempt.course.checks_before(distance))
    if attempt.chance_at(distance) == 1:
        return time, "Nothing."
    template = "{checks}. The chance of passing them all is {chance}."
    if checks == 1:
        template = "{checks}. The chance of passing it is {chance}."
    chance = chance_text(attempt.chance_at(distance))
    return time, claim("cost", template, checks=counted(checks, "check"), chance=chance)


def _clock_time(distance: float, feet_a_second: float, units: Units) -> str:
    """Never in rounds, since each game has its own."""
    seconds = distance * units.hex_feet / feet_a_second
    return replace(units, system="metres").time(seconds / units.round_seconds)


def in_fifth_edition(attempt: Swim, distance: float, units: Units) -> str:
    """Say how the same swim goes in the game that most readers know."""
    rolled = "with nothing to roll in calm water"
    if attempt.wind >= min(LOSS_KEYS):
        rolled = "and in rough water the game master may ask for an Athletics check"
    time = _clock_time(distance, FIFTH_EDITION.feet_a_second, units)
    return claim("5e", "A human takes {time}, {rolled}.", time=time, rolled=rolled)
