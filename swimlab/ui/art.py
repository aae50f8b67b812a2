"""The sailor, the sea and the lanes that the pictures are made of. page-learn.css moves them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swimlab.answers.drawing import STAGE_STYLES, shown_checks
from swimlab.core.odds import Course
from swimlab.core.parameters import PACES
from swimlab.core.swimming import Swim
from swimlab.ui.markup import Content, Html, joined, tag

MAX_BUOYS = 60
LOOP_SWUM = 0.86  # of a looping picture's time. For the rest it holds still

_LEG = """<g class='sl-kick'><path class='sl-limb' d='M0 0h-13'/>
<path class='sl-flipper' d='M-11 0l-12-5 2 5-2 5z'/></g>"""
_ARM = "<path class='sl-limb sl-crawl' d='M0 0l9-2 8 2'/>"
_SAILOR = Html(
    f"""<g class='sl-trunk'><g class='sl-offside'>{_ARM}<g transform='translate(-16 4)'>{_LEG}</g>
</g><g transform='translate(-16 4)'>{_LEG}</g>
<path d='M-15 4L-1 1' stroke='#fdf8ee' stroke-width='11'/>
<path d='M-13 3.6L0 .8' stroke='#24508f' stroke-width='11' stroke-dasharray='2.2 2.6'
 stroke-linecap='butt'/>{_ARM}
<g class='sl-face'><circle cx='11' cy='-6' r='9' fill='#f2bd8f'/>
<circle cx='20' cy='-4.5' r='1.8' fill='#f2bd8f'/>
<path d='M1.9-6a9.2 9.2 0 0 1 17.7-3.7zM3-7l-7-4 1 5-2 4z' fill='#d9432f'/>
<circle cx='10' cy='-2' r='2' fill='#ec9479'/>
<g stroke='#3a2a20' stroke-width='1.3'><path class='sl-eye' d='M15-6v1.2' stroke-width='2.2'/>
<path class='sl-smile' d='M13.5-1q2 1.8 4 0'/>
<circle class='sl-gasp' cx='15.5' cy='-.5' r='1.2' fill='#3a2a20'/>
<path class='sl-shut' d='M13.2-7l3.2 3.2m0-3.2l-3.2 3.2'/>
<path class='sl-slits' d='M5-3q-1 2 0 4m2.5-3q-1 2 0 4' stroke='#0b7a5c'/></g></g></g>
<path class='sl-sweat' d='M20-22q4 6 0 7q-4-1 0-7M4-24q3 5 0 6q-3-1 0-6' fill='#58b7f0'/>
<path class='sl-spray' d='M-30-4l-4-5m9 3l-1-7m-8 13l-6-2' stroke='#58b7f0' stroke-width='2'/>
<path class='sl-gleam' d='M-12-18l1.5 4.5 4.5 1.5-4.5 1.5-1.5 4.5-1.5-4.5-4.5
-1.5 4.5-1.5zM25-21l1 3 3 1-3 1-1 3-1-3-3-1 3-1z' fill='#f5b301'/>
<g class='sl-breath' stroke='#fff'><circle cx='24' cy='-8' r='2'/><circle cx='27' cy='-15' r='2.6'/>
</g>"""
)


class Stretch(NamedTuple):
    """The part of a swim that a lane shows, in hexes from the start."""

    near: float
    far: float

    def share(self, hexes: float) -> float:
        return min(max((float(hexes) - self.near) / (self.far - self.near or 1), 0), 1)


def percent(share: float) -> str:
    return f"{100 * share:.2f}%"


def sailor(mood: str, attempt: Swim | None = None, *, style: str | None = None) -> Html:
    """`mood` is a pace, "treading" or "sunk". They wear the modifiers of the swim."""
    looks = ".".join([f"is-{mood}", *(_looks(attempt) if attempt else ())])
    return tag(f"svg.sailor.{looks}", _SAILOR, viewBox="-42 -26 74 46", style=style)


def _looks(attempt: Swim) -> Iterable[str]:
    """A modifier is drawn by what it does."""
    for modifier in map(attempt.rules.modifier, attempt.swimmer.has):
        if modifier.breathes:
            yield "is-breathing"
        elif not modifier.own:
            yield "is-webbed" if modifier.paces == PACES else "is-gleaming"


def sea(*afloat: Content, look: str = "") -> Html:
    """The nearer waves lie over whatever floats."""
    return tag(f"div.sea.{look}", tag("i.waves.behind"), afloat, tag("i.waves"))


def weed() -> Html:
    return tag(
        "svg.weed",
        tag("path", d="M10 50q-9-12 0-22t-2-22M20 50q8-9 1-18t4-16M30 50q-5-6 0-12t1-10"),
        viewBox="0 0 40 50",
    )


def flag(words: str) -> Html:
    return tag("span.pennant", words)


def lane(
    title: Content, course: Course, stretch: Stretch, *afloat: Content, look: str = ""
) -> Html:
    """Draw the stages as a rope along the water, with a buoy for each check."""
    ropes = [
        tag(
            "i.rope",
            style=f"left:{percent(start)};width:{percent(end - start)};"
            f"--hue:{STAGE_STYLES[stage.pace][0]}",
        )
        for stage in course.stages
        for start in [stretch.share(min(stage.start, course.end))]
        for end in [stretch.share(min(stage.start + stage.length, course.end))]
    ]
    checks = [place for place in shown_checks(course, stretch.far) if place > stretch.near]
    buoys = [tag("i.buoy", style=f"left:{percent(stretch.share(at))}") for at in checks[:MAX_BUOYS]]
    water = sea(tag("div.course", tag("div.marks", ropes, buoys), afloat), look=look)
    return tag("div.swimlane", tag("p", title), water)


def rider(share: float, *content: Content) -> Html:
    """Carry something to a place along a lane. It glides there when the place changes."""
    return tag("div.rider", content, style=f"--to:{percent(share)}")


def easing(points: Iterable[tuple[float, float]]) -> str:
    """Give a CSS timing through these points, each a share of a loop's time and a progress."""
    return f"linear({', '.join(f'{y:.4f} {percent(LOOP_SWUM * time)}' for time, y in points)})"


def looping(attempt: Swim, stretch: Stretch, rounds: float) -> Html:
    """Swim so many rounds again and again, at each stage's own speed, and look the part."""
    course, near = attempt.course, min(stretch.near, float(attempt.course.end))
    began = float(course.rounds(near))
    end = min(float(course.distance_after(began + rounds)), stretch.far)
    if end <= near:
        return rider(0, sailor("treading", attempt))
    bends = [near, *(float(s.start) for s in attempt.stages if near < s.start < end), end]
    times = [(float(course.rounds(place)) - began) / rounds for place in bends]
    shares = [(place - near) / (end - near) for place in bends]
    pace = easing([*zip(times, shares, strict=True), (1 / LOOP_SWUM, 1)])
    moods = _moods(attempt, [course.pace_at(place) for place in bends[1:]], times[:-1])
    return tag("div.rider.loops", moods, style=f"--to:{percent(stretch.share(end))};--pace:{pace}")


def _moods(attempt: Swim, paces: Sequence[str], starts: Sequence[float]) -> Html:
    """Give a sailor for each pace, seen only while it lasts. Hidden ones keep all in step."""
    spans = dict(zip(paces, zip(starts, [*starts[1:], 1 / LOOP_SWUM], strict=True), strict=True))

    def seen(pace: str) -> str:
        start, end = spans.get(pace, (0, 0))
        steps = [(0, 0), (start, 0), (start, 1), (end, 1), (end, 0), (1 / LOOP_SWUM, 0)]
        return f"--seen:{easing(steps)};opacity:{int(pace == paces[-1])}"

    return joined(sailor(pace, attempt, style=seen(pace)) for pace in PACES)


def legend(entries: Iterable[tuple[str, str]]) -> Html:
    """Name the rope's colours, each with a few words more."""
    return tag(
        "div.ropes",
        [
            tag("span", tag("b", pace.capitalize()), more, style=f"--hue:{STAGE_STYLES[pace][0]}")
            for pace, more in entries
        ],
    )
