"""One swim as a picture from shore to shore, and in words. page-explore.css colours it."""

from typing import NamedTuple

from swimlab.answers.drawing import STAGE_STYLES
from swimlab.answers.report import claim, sentences
from swimlab.answers.rolling import promised_distance
from swimlab.core.odds import Stage, exceeds
from swimlab.core.swimming import Swim
from swimlab.core.wind import STRONGEST_SWIMMABLE
from swimlab.ui.art import percent, sailor
from swimlab.ui.markup import Html, tag
from swimlab.words.text import capital
from swimlab.words.units import Units


class Stretch(NamedTuple):
    """A stage, as far as this swim uses it."""

    pace: str
    start: float
    end: float
    length: str
    time: str


class Sketch(NamedTuple):
    """Every place in it is a share of the way from the near shore to the far one."""

    stretches: tuple[Stretch, ...]
    first_roll: float | None
    rolls: str
    place: float  # of the swimmer: as far as they get with even odds
    mood: str  # a pace, "ashore", "treading" or "sunk"
    cry: str  # what is written over their head

    @property
    def in_words(self) -> str:
        stages = [f"{capital(part.pace)}: {part.length}{part.time}." for part in self.stretches]
        ending = [f"{words}." for words in (self.rolls, self.cry) if words]
        return sentences("A picture of the swim, from shore to shore.", *stages, *ending)


def sketch(swim: Swim, distance: float, units: Units) -> Sketch:
    if not distance:
        return Sketch((), None, "", 1, "ashore", "Nothing to swim")
    if not swim.stages:
        return Sketch((), None, "", 0, "sunk" if swim.sinks else "treading", _why_stuck(swim))
    course = swim.course
    swum = min(distance, float(course.end))
    reached = (stage for stage in swim.stages if exceeds(swum, stage.start))
    stretches = tuple(_stretch(stage, swum, distance, units) for stage in reached)

    first_roll, rolls = None, "No rolls needed"
    if course.rolls(swum):
        first = float(course.check_at(1))
        first_roll = first / distance
        rolls = claim(
            "first roll", "First check at {distance}", distance=promised_distance(first, units)
        )

    median = float(course.reach(0.5))
    if (chance := course.chance(distance)) == 1:
        return Sketch(stretches, first_roll, rolls, 1, "ashore", "Safely across")
    if not exceeds(distance, median):
        cry = "Likely to get across" if exceeds(chance, 0.5) else "Even odds of getting across"
        return Sketch(stretches, first_roll, rolls, 1, course.pace_at(distance), cry)
    mood, far = course.pace_at(median), promised_distance(median, units)
    if not exceeds(course.end, median):
        mood, cry = "treading", claim("end", "Can't move past {distance}", distance=far)
    elif course.pass_chance < 0.5:
        cry = f"{'Likely' if course.pass_chance else 'Sure'} to fail the first check"
    else:
        cry = claim("even odds", "Under 50% chance to get past {distance}", distance=far)
    return Sketch(stretches, first_roll, rolls, median / distance, mood, cry)


def _why_stuck(swim: Swim) -> str:
    if swim.sinks:
        return "Too heavy to swim" if swim.swimmer.can_swim else "Can't swim"
    return "Can only tread water"


def _stretch(stage: Stage, swum: float, width: float, units: Units) -> Stretch:
    start = float(stage.start)
    length = min(float(stage.length), swum - start)
    time = f" in {units.time(length / float(stage.speed))}"
    end = start + length
    return Stretch(stage.pace, start / width, end / width, units.distance(length), time)


# Each drawing is 120 wide, with the ground at a height of 70 and the water's surface at 84.
_TREES = """<path d='M44 72V52M72 72V56' stroke='#6b4520' stroke-width='4'/>
<circle cx='44' cy='44' r='14' fill='#1f8a5b'/><circle cx='72' cy='50' r='11' fill='#2aa06c'/>"""
_LANDMARKS = {
    "Moat": """<path class='sl-stone' d='M36 74V26h6v5h5v-5h6v5h5v-5h6v20h5v4h5v-4h5v4h5v-4h4V30h6
v5h5v-5h6v5h5v-5h6v44z'/><path class='sl-dark' d='M69 73V62a7 7 0 0 1 14 0v11zM48 40h4v9h-4z'/>
<path d='M50 26V8' stroke='#6b4520' stroke-width='2'/>
<path d='M51 8l14 5-14 5z' fill='#d9432f'/>""",
    "Thames": """<path class='sl-stone' d='M40 74V46h12v-9h3a17 19 0 0 1 14-18v-7h2V4h2v8h2v7
a17 19 0 0 1 14 18h3v9h12v28z'/><path class='sl-dark' d='M57 39h3v9h-3zM66 39h3v9h-3zM75 39h3v9h-3z
M84 39h3v9h-3zM67 73V62a5 5 0 0 1 10 0v11zM47 55h4v9h-4zM93 55h4v9h-4z'/>""",
    "Bosporus": """<path class='sl-stone' d='M36 74V32h-2v-3h2V20l3-14 3 14v9h2v3h-2v22h3
a10 10 0 0 1 9-10a18 18 0 0 1 17-17v-7h2v7a18 18 0 0 1 17 17a10 10 0 0 1 9 10h3V32h-2v-3h2V20l3-14
3 14v9h2v3h-2v42z'/>
<path class='sl-dark' d='M67 73V61a5 5 0 0 1 10 0v12zM53 58h4v8h-4zM87 58h4v8h-4z
M61 43h3v5h-3zM70.5 43h3v5h-3zM80 43h3v5h-3z'/>""",
    "Hellespont": """<path class='sl-stone' d='M44 74l4-42h-4v-8h28v8h-4l4 42z
M82 74V50h-2v-4h32v4h-2v24h-5V50h-6v24h-6V50h-6v24z'/>
<path class='sl-dark' d='M54 73V63a4 4 0 0 1 8 0v10zM56 39h4v9h-4z'/>
<path d='M58 4q13 15 4 20h-8q-7-6 0-13l2 4z' fill='#f5a301'/>""",
    "Channel": """<path d='M30 76l3-20 5-4 2-18 80-6v48z' fill='#f4f1e8' stroke='#b9b3a2'/>
<path d='M52 42l-2 22M70 40l1 16M90 42l-2 26' stroke='#cfc9b8' stroke-width='2'/>
<path d='M37 37q0-8 12-9l71-6v10z' fill='#4fae62'/>""",
}
_BANK = """<path class='sl-sand' d='M-14 260Q-3 104 0 84Q4 72 24 70H130V260z'/>
<path class='sl-grass' d='M24 72q8-6 24-5h82v10q-60 5-106-5z'/>"""


def picture_html(swim: Swim, distance: float, units: Units, water: str) -> Html:
    """`water` is the name of the water, if it has one."""
    drawn = sketch(swim, distance, units)
    chop = min(swim.wind, STRONGEST_SWIMMABLE + 2)
    course = tag(
        "div.crossing",
        tag("svg.bank.near", Html(_TREES + _BANK), viewBox="0 0 120 84"),
        tag("svg.bank.far", Html(_LANDMARKS.get(water, _TREES) + _BANK), viewBox="0 0 120 84"),
        _rolls(drawn),
        tag("div.line", map(_rope, drawn.stretches)),
        tag("div.hero", sailor(drawn.mood, swim), style=f"--to:{percent(drawn.place)}"),
        tag("span.tag.cry", drawn.cry, style=f"--to:{percent(drawn.place)}"),
    )
    return tag(
        "div.strait.has-landed" if drawn.mood == "ashore" else "div.strait",
        tag("i.waves.behind"),
        course,
        tag("i.waves"),
        tag("div.paces", map(_key, drawn.stretches)),
        role="img",
        aria_label=drawn.in_words,
        style=f"--chop:{chop}",
    )


def _hue(pace: str) -> str:
    return f"--hue:{STAGE_STYLES[pace][0]}"


def _rope(part: Stretch) -> Html:
    return tag("i", style=f"width:{percent(part.end - part.start)};{_hue(part.pace)}")


def _key(part: Stretch) -> Html:
    words = tag("b", capital(part.pace)), " ", part.length, tag("span", part.time)
    return tag("span", words, style=_hue(part.pace))


def _rolls(sketch: Sketch) -> Html | None:
    """Darken the water from the first roll on, and mark the spot with a die."""
    if not sketch.rolls:
        return None
    if sketch.first_roll is None:
        return tag("div.risk", tag("span.tag", sketch.rolls), style="--to:50%")
    return tag(
        "div.risk.is-real",
        tag("span.tag", sketch.rolls),
        tag("i.d20"),
        style=f"--to:{percent(sketch.first_roll)}",
    )
