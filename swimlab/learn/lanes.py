"""The sea and the lanes that the lesson's pictures are made of. page-learn.css moves them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from swimlab.answers.drawing import STAGE_STYLES, shown_checks
from swimlab.core.odds import Course
from swimlab.core.parameters import PACES
from swimlab.core.swimming import Swim
from swimlab.ui.art import percent, sailor
from swimlab.ui.markup import Content, Html, joined, tag

MAX_BUOYS = 60
LOOP_SWUM = 0.86  # of a looping picture's time. For the rest it holds still


class Stretch(NamedTuple):
    """The part of a swim that a lane shows, in hexes from the start."""

    near: float
    far: float

    def share(self, hexes: float) -> float:
        return min(max((float(hexes) - self.near) / (self.far - self.near or 1), 0), 1)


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


def amount_bar(label: str, share: float, words: str) -> Html:
    fill = tag("i", style=f"--share:{percent(share)}")
    return tag("div.amount", tag("span", label), tag("div", fill, words))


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


def legend(more: Mapping[str, str] = {}) -> Html:
    """Name the rope's colours, with a few words `more` for each pace that is to be shown."""
    keys = (
        tag("span", tag("b", pace.capitalize()), more.get(pace), style=f"--hue:{hue}")
        for pace, (hue, _) in STAGE_STYLES.items()
        if pace in (more or PACES)
    )
    return tag("div.ropes", keys)
