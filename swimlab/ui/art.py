"""The sailor in the pictures, whom page-learn.css moves."""

from collections.abc import Iterable

from swimlab.core.parameters import PACES
from swimlab.core.swimming import Swim
from swimlab.ui.markup import Html, tag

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
