"""The published rule's two pictures, as SVG, since the library has no browser to draw with."""

import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from textwrap import shorten

import numpy as np

from swimlab.core.odds import Array
from swimlab.core.people import population_chance
from swimlab.core.rules import Rules
from swimlab.core.swimming import Swim
from swimlab.tune.article import PICTURE_WIDTH, Picture
from swimlab.words.chances import chance_text
from swimlab.words.table import Table
from swimlab.words.text import capital
from swimlab.words.units import Units

LEFT, RIGHT = 64, PICTURE_WIDTH - 36
INK, FAINT = "#222", "#ddd"
PACE_COLOURS = {"sprint": "#E69F00", "sustained": "#3D9BDB", "exhausted": "#CC79A7"}
PACE_SQUARES = {"sprint": "🟧", "sustained": "🟦", "exhausted": "🟪"}
CURVES = (  # a colour and a dash for each
    ("#009E73", "none"),
    ("#D55E00", "10 4"),
    ("#3D9BDB", "3 4"),
    ("#CC79A7", "12 4 3 4"),
    ("#E69F00", "18 6"),
    ("#8A8F98", "6 6"),
)
MOST_TICKS = 8
LANE_SQUARES, SHARE_SQUARES = 16, 5  # in the longest bar of text

Crowd = tuple[Rules, list[str]]  # the rules, and the modifiers that all of them have


def stages_picture(swims: Mapping[str, Swim], units: Units) -> Picture:
    """Draw each swim's stages along a lane, as far as it has even odds."""
    ends = {name: _drawn_to(swim) for name, swim in swims.items()}
    longest = max(ends.values()) or 1
    shapes, rows = [_key(PACE_COLOURS)], []
    for place, (name, swim) in enumerate(swims.items()):
        top, squares = 66 + 58 * place, ""
        shapes.append(_words(20, top, f"{name}: {_tiring(swim, units)}"))
        shapes.append(_box(20, top + 8, PICTURE_WIDTH - 40, "#eef4f9"))
        for stage in swim.stages:
            share = max(min(stage.length, ends[name] - stage.start), 0) / longest
            left = 20 + (PICTURE_WIDTH - 40) * stage.start / longest
            shapes.append(
                _box(left, top + 8, (PICTURE_WIDTH - 40) * share, PACE_COLOURS[stage.pace])
            )
            squares += PACE_SQUARES[stage.pace] * math.ceil(LANE_SQUARES * share)
        rows.append((f"{name}: {_tiring(swim, units)}", squares))
    key = " ".join(f"{square} {pace}" for pace, square in PACE_SQUARES.items())
    return Picture(
        "The stages of a swim in a calm. Each bar ends where the odds drop below even.",
        _svg(58 + 58 * len(swims), shapes),
        Table(("Swimmer", key), rows),
    )


def _drawn_to(swim: Swim) -> float:
    even_odds = float(swim.reach(0.5))
    return even_odds if math.isfinite(even_odds) else 1.5 * float(swim.course.exhausted.start)


def _tiring(swim: Swim, units: Units) -> str:
    start = float(swim.course.exhausted.start)
    if not swim.arrives(start):
        return f"makes no headway past {units.distance(float(swim.course.end), at_most=True)}"
    words = f"exhausted after {units.distance(start, at_most=True)}"
    return f"{words}, but never fails a check" if math.isinf(swim.reach(0.5)) else words


def shares_picture(crowds: Mapping[str, Crowd]) -> Picture:
    """Draw the share of each crowd that gets so far. A rank may go a hundred times as far as the
    untrained, so the axis is logarithmic."""

    def shares(lengths: Array) -> dict[str, Array]:
        return {
            name: population_chance(distance=lengths, rules=rules, modifiers=has)
            for name, (rules, has) in crowds.items()
        }

    decades = 10.0 ** np.arange(9)
    rounds = np.outer(decades, [1, 2, 5]).ravel()
    ticks = _ticks(rounds, np.array(list(shares(rounds).values())))
    lengths, top = np.geomspace(ticks[0], ticks[-1], 120), 28 + 20 * math.ceil(len(crowds) / 3)
    bottom = top + 220

    def across(length: float) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(length / ticks[0]) / math.log(ticks[-1] / ticks[0])

    def up(share: float) -> float:
        return bottom - (bottom - top) * share

    shapes = [_words(PICTURE_WIDTH / 2, bottom + 42, "Distance in hexes", "middle")]
    for share in (0, 0.25, 0.5, 0.75, 1):
        shapes.append(_line([(LEFT, up(share)), (RIGHT, up(share))], FAINT, width=1))
        shapes.append(_words(LEFT - 8, up(share) + 5, f"{share:.0%}", "end"))
    for tick in ticks:
        shapes.append(_line([(across(tick), top), (across(tick), bottom)], FAINT, width=1))
        shapes.append(_words(across(tick), bottom + 20, f"{tick:,.0f}", "middle"))
    for place, (name, curve) in enumerate(shares(lengths).items()):
        x, y = 20 + 205 * (place % 3), 22 + 20 * (place // 3)
        shapes.append(_line([(x, y), (x + 34, y)], *CURVES[place]))
        shapes.append(_words(x + 40, y + 5, shorten(name, 23, placeholder="…")))
        shapes.append(_line(zip(map(across, lengths), map(up, curve), strict=True), *CURVES[place]))

    columns = [map(_share_bar, column) for column in shares(np.array(ticks)).values()]
    return Picture(
        "The share of ordinary swimmers, with scores rolled on 3d6, who get so far in a calm.",
        _svg(bottom + 54, shapes),
        Table(
            ("Hexes", *crowds),
            list(zip((f"{tick:,.0f}" for tick in ticks), *columns, strict=True)),
        ),
    )


def _ticks(rounds: Array, shares: Array) -> list[float]:
    """Choose round distances, from before any crowd thins until none thins much further."""
    thinned = np.flatnonzero((shares < 0.99 * shares[:, :1]).any(axis=0))
    thinning = np.flatnonzero((shares > shares[:, -1:] + 0.01).any(axis=0))
    if not len(thinned) or not len(thinning):
        return [10, 100, 1000]
    first, last = thinned[0] - 1, max(thinning[-1] + 1, thinned[0])
    if last - first < MOST_TICKS:
        return list(rounds[first : last + 1])
    return list(rounds[first - first % 3 : last + 3 : 3])


def _share_bar(share: float) -> str:
    words = "almost none" if 0 < share < 1e-6 else chance_text(share)
    return f"{'█' * round(SHARE_SQUARES * share)} {words}".strip()


def _key(colours: Mapping[str, str]) -> str:
    def entries() -> Iterator[str]:
        for place, (name, colour) in enumerate(colours.items()):
            yield _box(20 + 130 * place, 14, 22, colour)
            yield _words(48 + 130 * place, 30, capital(name))

    return "".join(entries())


def _svg(height: int, shapes: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{PICTURE_WIDTH}" height="{height}" '
        f'viewBox="0 0 {PICTURE_WIDTH} {height}" font-family="Arial, sans-serif" font-size="14">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{"".join(shapes)}</svg>'
    )


def _words(x: float, y: float, text: str, anchor: str = "start") -> str:
    printable = "".join(filter(str.isprintable, text))  # one control character voids the image
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{INK}">{escape(printable)}</text>'


def _box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="22" fill="{colour}"/>'


def _line(
    points: Iterable[tuple[float, float]], colour: str, dash: str = "none", *, width: int = 3
) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}"'
    return f'<polyline points="{path}" fill="none" {style}/>'
