"""Is this harsh? One swim, held against a crowd, against real swimmers and against other games."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from swimlab.answers.curves import speed_text, varied
from swimlab.answers.real_swims import BEGINNER, GAME_ROLLS, GAME_SPEEDS, LONG_SWIMS, Feat
from swimlab.answers.report import Report, claim, sentences
from swimlab.answers.sentences import NOTHING_TO_SWIM, load_words
from swimlab.core.people import PEOPLE, ROLLED, average
from swimlab.core.swimming import Swim
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.ui.art import percent
from swimlab.ui.markup import Content, Html, note, table, tag
from swimlab.words.chances import chance_text, share_text
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units


class Verdict(NamedTuple):
    shares: Mapping[str, float]  # who make it, of each kind of people
    crowd: Report
    speeds: Report
    games: Report


def verdict(swims: Mapping[str, Swim], distance: float, units: Units) -> Verdict:
    """Judge the first of these swims. The others stand beside it in the tables."""
    swim = next(iter(swims.values()))
    if not distance:
        return Verdict({}, Report(NOTHING_TO_SWIM), _speeds(swims, units), Report(""))
    # The crowd carries the same load, or it would cross where this swimmer sinks.
    able = replace(swim, swimmer=replace(swim.swimmer, can_swim=True))
    chances = varied(able, strength=ROLLED[:, None], constitution=ROLLED).chance(distance)
    shares = {capital(people): float(average(chances, dice)) for dice, people in PEOPLE.items()}
    crowd = Report(harshness(shares["Player characters"]), _who_is_counted(swim, distance, units))
    return Verdict(shares, crowd, _speeds(swims, units), _games(swims, distance, units))


def harshness(share: float) -> str:
    """Say how many player characters make it."""
    if share == 1:
        return claim("all", "This swim is easy: every player character makes it.")
    if share >= 0.9:
        return claim("nearly all", "This swim is easy: nearly all player characters make it.")
    if share > 0.6:
        return claim("most", "This swim is risky, but most player characters make it.")
    if share >= 0.4:
        return claim("half", "This swim is harsh: only about half of player characters make it.")
    if share > 0.1:
        return claim("some", "This swim is harsh: most player characters fail it.")
    if share > 0:
        return claim("few", "This swim is harsh: few player characters make it.")
    return claim("none", "This swim is harsh: no player character makes it.")


def _who_is_counted(swim: Swim, distance: float, units: Units) -> str:
    kit = [load_words(swim.swimmer) or "naked"]
    if nouns := [swim.rules.modifier(name).noun for name in swim.swimmer.has]:
        kit.append(f"with {listed(nouns)}")
    return (
        f"The bars show how many randomly rolled characters make {units.distance(distance)} "
        f"{in_wind(swim.wind)}, {', '.join(kit)}. They all know how to swim. Ordinary swimmers "
        "roll 3d6 for each ability score. Player characters roll 4d6 and drop the lowest die."
    )


def _speeds(swims: Mapping[str, Swim], units: Units) -> Report:
    per_hex = replace(units, system="metres").per_hex

    def real_speed(feat: Feat) -> str:
        return speed_text(feat.metres / per_hex / feat.seconds * units.round_seconds, units)

    def sustained_speed(swim: Swim) -> str:
        speeds = [float(stage.speed) for stage in swim.stages if stage.pace == "sustained"]
        return speed_text(speeds[0] if speeds else 0, units)

    rows = [(f"{name}, after the sprint", sustained_speed(each)) for name, each in swims.items()]
    rows.append(("A beginner, for one length of a pool", real_speed(BEGINNER)))
    rows += [(name, real_speed(feat)) for name, feat in LONG_SWIMS.items()]
    return Report(
        "Compared with real swimmers",
        "Byron's and Webb's speeds are averages over a long swim at sea.",
        rows=Table(("Who", capital(units.speed_name)), rows),
    )


def _games(swims: Mapping[str, Swim], distance: float, units: Units) -> Report:
    rows = [(name, *_by_this_rule(each, distance, units)) for name, each in swims.items()]
    rows += [(game, _time(distance, game, units), rolls) for game, rolls in GAME_ROLLS.items()]
    return Report(
        "The same swim in other games",
        "The other games' times are for an ordinary human who carries nothing and fails no roll.",
        rows=Table(("Swimmer or game", "Time", "What to roll"), rows),
    )


def _by_this_rule(swim: Swim, distance: float, units: Units) -> tuple[str, str]:
    if not swim.arrives(distance):
        return "never", "Nothing. They can't get there."
    time = replace(units, system="metres").time(swim.rounds_to(distance))
    if not (rolls := int(swim.course.rolls(distance))):
        return time, "Nothing."
    checks, chance = counted(rolls, "Constitution check"), chance_text(swim.chance_at(distance))
    words = "{checks}. The chance of getting there is {chance}."
    return time, claim("cost", words, checks=checks, chance=chance)


def _time(distance: float, game: str, units: Units) -> str:
    """Never in rounds, since each game has its own."""
    seconds = distance * units.hex_feet / GAME_SPEEDS[game]
    return replace(units, system="metres").time(seconds / units.round_seconds)


def in_fifth_edition(swim: Swim, distance: float, units: Units) -> str:
    """Say how the same swim goes in the game that most readers know."""
    time = _time(distance, "D&D 5e", units)
    pace = claim("5e time", "A human takes {time}.", time=time)
    if swim.sinks and swim.swimmer.can_swim:
        words = "In 5e, no rule makes a load sink you. An unburdened human takes {time}."
        pace = claim("5e load", words, time=time)
    if swim.wind < min(LOSS_KEYS):
        return sentences(pace, claim("5e calm", "Calm water needs no roll."))
    return sentences(pace, claim("5e rough", "Rough water may call for an Athletics check."))


def verdict_html(judged: Verdict) -> Html:
    bars = [
        tag("p.share", who, tag("i", style=f"--share:{percent(part)}"), tag("b", share_text(part)))
        for who, part in judged.shares.items()
    ]
    return tag(
        "div.verdict",
        tag("div.column", _section(judged.crowd, bars)),
        tag("div.column", _section(judged.speeds)),
        bool(judged.games.rows) and tag("div.games.column", _section(judged.games)),
    )


def _section(report: Report, bars: Content = None) -> Content:
    return (
        tag("h3", report.headline),
        table(report.rows) if report.rows else bars,
        note(report.detail),
    )
