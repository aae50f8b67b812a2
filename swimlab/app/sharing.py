"""Share a view: as a link, a line of Python, a snippet for a blog, or a live view to embed."""

import base64
import json
import zlib
from collections.abc import Callable
from functools import partial
from urllib.parse import urljoin

from swimlab.answers.report import WHOSE_RULE, Report, sentences
from swimlab.answers.sentences import effects, short_table_note, table_note
from swimlab.app.links import MAX_LINK
from swimlab.app.visit import Visit
from swimlab.explore.page import EXPLORE
from swimlab.ui.fields import AnyField, Fields, LengthBox, State, Tabs, TextBox, Tick
from swimlab.ui.figures import figure_json
from swimlab.ui.markup import Html, column, joined, note, row, tag
from swimlab.ui.page import answer_html
from swimlab.ui.screen import File, Plain, Screen, View
from swimlab.ui.shared_fields import OWN_MODIFIERS, RULES, UNITS, modifier_ticks

MOST_CONTROLS = 4
HEIGHT = 600  # pixels


def compact(ui: Screen, visit: Visit) -> Html:
    body = joined(visit.page.layout(ui))  # which also gives its results, and the controls it shows
    view, link = ui.view, visit.host.link(visit.page, visit.link_code(ui))
    classes = ["page", "doubtful"] if ui.errors else ["page"]
    if _is_cut_down(visit):
        classes.append("compact")
        few = tag("div.few", ui.controls(*_few_controls(ui, visit)))
        ticks = _has_own_ticks(ui) and modifier_ticks(ui, only_own=True)
        words = answer_html(Plain(view.answer.headline, detail_of(view)))
        body = joined(words, view.figure and ui.plot(view.figure), few, ticks)
    return joined(
        tag(
            ".".join(["div", *classes]),
            body,
            note(_small_print(ui), " ", tag("a", "Open in swimlab", href=link, target="_blank")),
            data_key=visit.page.name,
        ),
        tag("div.alerts", visit.complaint and tag("div.complaint", visit.complaint, role="alert")),
    )


def iframe(ui: Screen, visit: Visit) -> Html:
    """Give the markup that puts this view in a post. It covers the first cell of a grid."""
    if visit.page.name == "workbench":  # a reader wants to swim under the draft, and not to edit it
        visit = Visit.start([EXPLORE], EXPLORE, visit.host)
        visit = visit.offered({RULES: ui.state[RULES], UNITS: ui.state[UNITS]})
        ui = visit.screen()
        joined(EXPLORE.layout(ui))
    address = urljoin(visit.host.site, f"embed.html?state={visit.link_code()}")
    return tag(
        "iframe",
        src=f"{address}#{_preview(ui, visit)}",
        title=f"swimlab: {ui.view.answer.headline}",
        loading="lazy",
        width="100%",  # for a blog that drops styles
        height=HEIGHT,
        style=f"grid-area:1/1;height:100%;min-height:{HEIGHT}px;border:0",
    )


def detail_of(view: View) -> str:
    """A page has a place of its own for what to roll. A post says it after the answer."""
    if isinstance(view.answer, Report):
        return sentences(view.answer.detail, view.answer.rolls)
    return view.answer.detail


def _is_cut_down(visit: Visit) -> bool:
    """A chapter is nothing without its words and its picture, so it is shown whole."""
    return visit.page.name != "lesson"


def _few_controls(ui: Screen, visit: Visit) -> Fields:
    shown = (key for key in ui.boxes.values() if key in visit.page.fields and key.linked)
    return tuple(key for key in shown if not isinstance(key, Tabs | TextBox | Tick))[:MOST_CONTROLS]


def _has_own_ticks(ui: Screen) -> bool:
    return any(name.startswith(f"{OWN_MODIFIERS.name}.") for name in ui.boxes)


def _small_print(ui: Screen) -> str:
    """Say what the answer rests on that the few controls don't show."""
    rules = ui.state[RULES]
    parts = [ui.view.subject]
    if _has_own_ticks(ui):
        ticked = (each for each in rules.modifiers.values() if each.name in ui.state[OWN_MODIFIERS])
        parts += [f"{each.title}: {effects(each, rules)}." for each in ticked]
    if ui.state.differs(State(), RULES):
        parts.append(f"Rules: {rules.name}." if rules.name else "This uses house rules.")
    parts += [WHOSE_RULE, short_table_note(rules)]
    return " ".join(part for part in parts if part)


def _preview(ui: Screen, visit: Visit) -> str:
    """Pack what the frame shows until it is touched, since it has no Python till then."""

    def setting(key: AnyField) -> str:
        unit = ui.state[UNITS] if isinstance(key, LengthBox) else getattr(key, "unit", "")
        return f"{key.label}: {key.text(ui.state[key])} {unit}".strip()

    def packed(content: object) -> str:
        return base64.b64encode(zlib.compress(json.dumps(content).encode(), 9)).decode()

    view = ui.view
    controls = _few_controls(ui, visit) if _is_cut_down(visit) else ()
    words = {
        "headline": view.answer.headline,
        "detail": detail_of(view),
        "settings": " · ".join(map(setting, controls)),
        "note": _small_print(ui),
    }
    whole = packed(words | {"figure": view.figure and figure_json(view.figure)})
    return whole if len(whole) <= MAX_LINK else packed(words)


PASTED = TextBox("pasted_link", "Open a link", "", hint="paste it here, then Enter")


def sharing(visit: Visit, open_link: Callable[[str], Visit], ui: Screen) -> Html:
    opener = ui.entry(PASTED, lambda link: open_link(link) if link.strip() else None)
    if not (code := visit.link_code(ui if visit.page.has_footer else None)):
        return column(
            note("This view is too big for a link (the limit is 6 kB). Save it as a file."), opener
        )
    link, line = visit.host.link(visit.page, code), f'sl.{visit.page.name}(link="{code}")'
    copy_line = partial(ui.export, "copy", "Copy the Python line", lambda: File(line))
    copy_snippet = ui.export(
        "copy_html", "Copy a blog snippet", lambda: _snippet(ui, visit, link, line)
    )
    if link:
        first = _shown("The link", link, ui.export("copy", "Copy the link", lambda: File(link)))
        others = row(copy_snippet, copy_line(look="quiet"))
    else:
        first, others = _shown("The Python line", line, copy_line()), row(copy_snippet)
    return column(first, note(visit.host.advice), others, opener)


def _shown(label: str, text: str, button: Html) -> Html:
    box = tag("input", type="text", readonly=True, value=text, aria_label=label)
    return tag("div.row.link", box, button)


def _snippet(ui: Screen, visit: Visit, link: str | None, line: str) -> File:
    answer, figure = ui.view.answer, ui.view.figure
    picture = tag("img", src="picture.png", alt=answer.headline, style="max-width:100%")
    shown = joined(
        tag("p", tag("b", answer.headline), " ", detail_of(ui.view)),
        figure and tag("p", picture),
        tag("p", tag("small", sentences(ui.view.subject, WHOSE_RULE, table_note(ui.state[RULES])))),
    )
    if visit.host.site:
        # The live view lies over the still one, which is what is left if a blog strips frames.
        still = tag("div", shown, style="grid-area:1/1;min-width:0")
        shown = tag("div", still, iframe(ui, visit), style="display:grid;max-width:720px")
    if link:
        way_in = tag("p", tag("a", "Try it yourself in swimlab", href=link))
    else:
        way_in = tag("p", "In swimlab: ", tag("code", line))
    return File(joined(shown, way_in).encode("ascii", "xmlcharrefreplace").decode(), picture=figure)
