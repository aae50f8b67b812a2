"""Is this harsh? One swim, held against a crowd, against real swimmers and against other games."""

from collections.abc import Mapping
from dataclasses import replace

from swimlab.answers.curves import speed_text, varied
from swimlab.answers.real_swims import BEGINNER, GAME_ROLLS, GAME_SPEEDS, LONG_SWIMS, Feat
from swimlab.answers.report import claim, sentences
from swimlab.answers.sentences import load_words
from swimlab.core.people import PEOPLE, ROLLED, average
from swimlab.core.swimming import Swim
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.ui.art import percent
from swimlab.ui.markup import Html, note, table, tag
from swimlab.words.chances import share_text
from swimlab.words.table import Table
from swimlab.words.text import capital, listed
from swimlab.words.units import Units


def verdict_html(swims: Mapping[str, Swim], distance: float, units: Units) -> Html:
    """Judge the first of these swims. The others stand beside it in the table of speeds."""
    swim = next(iter(swims.values()))
    real = tag(
        "div.column",
        tag("h3", "Compared with real swimmers"),
        table(speeds_compared(swims, units)),
    )
    if not distance:
        return tag("div.verdict", real)
    shares = who_makes_it(swim, distance)
    bars = [
        tag("p.share", who, tag("i", style=f"--share:{percent(part)}"), tag("b", share_text(part)))
        for who, part in shares.items()
    ]
    verdict = tag("h3", harshness(shares["Player characters"]))
    crowd = tag("div.column", verdict, bars, note(_who_is_counted(swim, distance, units)))
    games = [(game, _time(distance, game, units), rolls) for game, rolls in GAME_ROLLS.items()]
    elsewhere = tag(
        "div.games.column",
        tag("h3", "The same swim in other games"),
        table(Table(("Game", "Time", "What to roll"), games)),
        note("These times are for an ordinary human who carries nothing and fails no roll."),
    )
    return tag("div.verdict", crowd, real, elsewhere)


def who_makes_it(swim: Swim, distance: float) -> dict[str, float]:
    """The crowd carries the same load, or it would cross where this swimmer sinks."""
    able = replace(swim, swimmer=replace(swim.swimmer, can_swim=True))
    chances = varied(able, strength=ROLLED[:, None], constitution=ROLLED).chance(distance)
    return {capital(people): float(average(chances, dice)) for dice, people in PEOPLE.items()}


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
        f"{in_wind(swim.wind)}, {', '.join(kit)}. They all know how to swim. The ability scores "
        "are rolled on 3d6 for the top bar, and on the best 3 of 4d6 for player characters."
    )


def speeds_compared(swims: Mapping[str, Swim], units: Units) -> Table:
    per_hex = replace(units, system="metres").per_hex

    def real_speed(feat: Feat) -> str:
        return speed_text(feat.metres / per_hex / feat.seconds * units.round_seconds, units)

    def sustained_speed(swim: Swim) -> str:
        speeds = [float(stage.speed) for stage in swim.stages if stage.pace == "sustained"]
        return speed_text(speeds[0] if speeds else 0, units)

    rows = [
        (f"{name}, at the sustained pace", sustained_speed(each)) for name, each in swims.items()
    ]
    rows.append(("A beginner, for one length of a pool", real_speed(BEGINNER)))
    rows += [(f"A long sea swim ({name})", real_speed(feat)) for name, feat in LONG_SWIMS.items()]
    return Table(("Who", capital(units.speed_name)), rows)


def _time(distance: float, game: str, units: Units) -> str:
    """Never in rounds, since each game has its own."""
    seconds = distance * units.hex_feet / GAME_SPEEDS[game]
    return replace(units, system="metres").time(seconds / units.round_seconds)


def in_fifth_edition(swim: Swim, distance: float, units: Units) -> str:
    """Say how the same swim goes in the game that most readers know."""
    time = _time(distance, "D&D 5e", units)
    pace = claim("5e time", "A human swims this far in {time}.", time=time)
    if swim.sinks and swim.swimmer.can_swim:
        words = "In 5e, heavy gear doesn't sink you. An unburdened human takes {time}."
        pace = claim("5e load", words, time=time)
    if swim.wind < min(LOSS_KEYS):
        return sentences(pace, claim("5e calm", "Calm water needs no roll."))
    return sentences(pace, claim("5e rough", "Rough water may call for an Athletics check."))
