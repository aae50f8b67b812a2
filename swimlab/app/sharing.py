"""Share a view: as a link, a line of Python, a snippet for a blog, or a live view to embed."""

import base64
import json
import zlib
from collections.abc import Callable
from urllib.parse import urljoin

from swimlab.answers.report import CREDIT, LATER_RULE, Report, sentences
from swimlab.answers.rule_words import effects
from swimlab.answers.sentences import table_note
from swimlab.app.links import MAX_LINK
from swimlab.app.visit import Visit
from swimlab.explore.page import EXPLORE
from swimlab.ui.fields import AnyField, Fields, LengthBox, State, Tabs, TextBox, Tick
from swimlab.ui.figures import figure_json
from swimlab.ui.markup import Html, column, joined, note, row, tag
from swimlab.ui.page import answer_html
from swimlab.ui.screen import File, Screen
from swimlab.ui.shared_fields import OWN_MODIFIERS, RULES, UNITS, modifier_ticks

PASTED = TextBox("pasted_link", "Open a link", "", hint="paste it, then press Enter")
MOST_CONTROLS = 4  # in an embed
HEIGHT = 680  # pixels, for a phone


def sharing(visit: Visit, open_link: Callable[[str], Visit], ui: Screen) -> Html:
    opener = ui.entry(PASTED, lambda link: open_link(link) if link.strip() else None)
    # A footer is drawn after all that the link must hold. Elsewhere, more may be still to come.
    if not (code := visit.link_code(ui if visit.page.has_footer else None)):
        return column(note("This view is too big for a link. Send it as a file instead."), opener)
    link, line = visit.host.link(visit.page, code), visit.page_call(code)
    copy_line = ui.export("copy", "Copy as Python code", lambda: File(line))
    copy_snippet = ui.export("copy_html", "Copy a summary for a blog", lambda: _snippet(ui, visit))
    if link:
        first = _shown("The link", link, ui.export("copy", "Copy the link", lambda: File(link)))
        others = row(copy_snippet, copy_line)
    else:
        first, others = _shown("The Python line", line, copy_line), row(copy_snippet)
    advice = note("This shares only these settings and the rules in use. ", visit.host.advice)
    return column(first, advice, others, opener)


def _shown(label: str, text: str, button: Html) -> Html:
    box = tag("input", type="text", readonly=True, value=text, aria_label=label)
    return tag("div.row.link", box, button)


def _snippet(ui: Screen, visit: Visit) -> File:
    view, rules = ui.view, visit.state[RULES]
    picture = tag("img", src="picture.png", alt=view.answer.headline, style="max-width:100%")
    shown = joined(
        tag("p", tag("b", view.answer.headline), " ", _detail(view.answer)),
        view.figure and tag("p", picture),
        tag("p", tag("small", sentences(view.subject, table_note(rules), CREDIT))),
    )
    if visit.page.name == "workbench":  # a reader wants to swim under the draft, and not to edit it
        swim = Visit.start([EXPLORE], EXPLORE, visit.host)
        visit = swim.offered({RULES: rules, UNITS: visit.state[UNITS]})
    code = visit.link_code()
    if visit.host.site:
        # The live view lies over the still one, which is what is left if a blog strips frames.
        still = tag("div", shown, style="grid-area:1/1;min-width:0")
        shown = tag("div", still, _iframe(visit, code), style="display:grid;max-width:720px")
    if link := visit.host.link(visit.page, code):
        way_in = tag("p", tag("a", "Try it yourself in swimlab", href=link))
    else:
        way_in = tag("p", "In swimlab: ", tag("code", visit.page_call(code)))
    text = joined(shown, way_in).encode("ascii", "xmlcharrefreplace").decode()
    return File(text, picture=view.figure)


def _detail(answer: Report) -> str:
    """A page has places of its own for the range and the rolls. Here they follow the answer."""
    return sentences(answer.chance_range, answer.detail, answer.rolls)


def _iframe(visit: Visit, code: str) -> Html:
    """Its address ends in what it shows until it is touched, since it has no Python till then."""
    ui = visit.drawn()

    def setting(key: AnyField) -> str:
        unit = ui.state[UNITS] if isinstance(key, LengthBox) else getattr(key, "unit", "")
        return f"{key.label}: {key.text(ui.state[key])} {unit}".strip()

    def packed(content: object) -> str:
        return base64.b64encode(zlib.compress(json.dumps(content).encode(), 9)).decode()

    words = {
        "headline": ui.view.answer.headline,
        "detail": _detail(ui.view.answer),
        "settings": " · ".join(map(setting, _few_controls(ui, visit))),
        "note": _small_print(ui),
    }
    whole = packed(words | {"figure": ui.view.figure and figure_json(ui.view.figure)})
    preview = whole if len(whole) <= MAX_LINK else packed(words)
    return tag(
        "iframe",
        src=urljoin(visit.host.site, f"embed.html?state={code}#{preview}"),
        title=f"swimlab: {ui.view.answer.headline}",
        loading="lazy",
        width="100%",  # for a blog that drops styles
        height=HEIGHT,
        style=f"grid-area:1/1;height:100%;min-height:{HEIGHT}px;border:0",
    )


def embedded(ui: Screen, visit: Visit) -> Html:
    """Draw a page inside a blog's post: the answer, a plot and a few controls."""
    body = joined(visit.page.layout(ui))  # which also gives its results, and the controls it shows
    view, link = ui.view, visit.host.link(visit.page, visit.link_code(ui))
    look = "div.page.doubtful" if ui.errors else "div.page"
    if controls := _few_controls(ui, visit):
        look += ".compact"
        few = tag("div.few", ui.controls(*controls))
        ticks = _has_own_ticks(ui) and modifier_ticks(ui, only_own=True)
        words = answer_html(Report(view.answer.headline, _detail(view.answer)))
        body = joined(words, view.figure and ui.plot(view.figure), few, ticks)
    way_in = tag("a", "Open in swimlab", href=link, target="_blank")
    return joined(
        tag(look, body, note(_small_print(ui), " ", way_in), data_key=visit.page.name),
        tag("div.alerts", visit.complaint and tag("div.complaint", visit.complaint, role="alert")),
    )


def _few_controls(ui: Screen, visit: Visit) -> Fields:
    if visit.page.name == "lesson":  # a chapter is nothing without its words, so it is shown whole
        return ()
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
        parts.append(f"House rules: {rules.name}." if rules.name else "This uses house rules.")
    if not ui.view.answer.chance_range:  # which has said that the speeds are our estimate
        parts.append(table_note(rules))
    return sentences(*parts, "The 2015 rule is Alexis Smolensk's.", LATER_RULE)
