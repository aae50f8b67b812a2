"""Round every page: the way to the others, the units, the rules in use, and messages."""

from dataclasses import replace
from functools import partial
from typing import Any

from swimlab.answers.report import LATER_RULE, POST
from swimlab.app import returning
from swimlab.app.memory import unpack
from swimlab.app.visit import CHOSEN_UNITS, HAS_BACKUP, Visit
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.ui.fields import Data, Menu, State
from swimlab.ui.markup import Content, Html, joined, note, row, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, UNITS
from swimlab.ui.store import SAID
from swimlab.words.text import capital, quoted

# A message, and the line of Python that goes under it.
LINE_TO_RUN = Data[Any]("line_to_run", "", ("", ""), reader=lambda given: given)


def framed(ui: Screen, visit: Visit) -> Html:
    body = joined(visit.page.layout(ui))
    footer = visit.page.has_footer and (
        ui.fold("Share this view", ui.sharing),
        ui.fold("Use house rules", partial(_rule_picker, ui, visit)),
    )
    return joined(
        _header(ui, visit),
        _way_back(ui, visit),
        [_question(ui, visit, slot) for slot in sorted(visit.memory.held)],
        tag(
            "div.page.doubtful" if ui.errors else "div.page",
            body,
            data_key=visit.page.name,
            data_subject=ui.view.subject,
        ),
        tag("div.footer", _way_home(ui, visit), _backup_advice(visit), footer, _credit()),
        tag("div.alerts", _alerts(ui, visit)),
    )


def _header(ui: Screen, visit: Visit) -> Html:
    tabs = [
        tag(
            "a",
            page.title,
            href=visit.host.is_app and visit.host.address(page),
            data_page=visit.host.is_app and name,
            aria_current=page is visit.page and "page",
        )
        for name, page in visit.pages.items()
    ]
    return tag("div.header", tag("b", "swimlab"), tag("nav", tabs), _in_use(visit), _units(ui))


def _in_use(visit: Visit) -> Html:
    name, own = visit.state[RULES].name, visit.host.rules
    is_standard = _are_in_use(DEFAULT_RULES, visit)
    words = f"House rules: {name}" if name else "House rules"
    if is_standard:
        words = "Smolensk's 2015 swimming rule"
    if own is not None and not _are_in_use(own, visit):
        words += " (not this site's rules)"
    elif is_standard:
        return tag("span.note.standard", words)
    return tag("span.note", tag("span.label.yours", words))


def _units(ui: Screen) -> Html:
    options = {system: capital(system) for system in UNITS.options}
    menu = Menu("chosen_units", UNITS.label, ui.state[UNITS], options)
    choice = ui.entry(menu, lambda units: {UNITS: units, CHOSEN_UNITS: units}, bare=True)
    return tag("div.units", choice)


def _are_in_use(rules: Rules | None, visit: Visit) -> bool:
    return rules is not None and not visit.state.differs(State({RULES: rules}), RULES)


def _way_home(ui: Screen, visit: Visit) -> Content:
    """A link, a bookmark or a reload keeps its own rules, though the site may have moved on."""
    own = visit.host.rules
    if own is None or _are_in_use(own, visit) or not visit.page.has_footer:
        return None
    name = f", {quoted(own.name)}" if own.name else ""
    return row(
        note(f"This page isn't using this site's current rules{name}."),
        ui.button("Use this site's rules", lambda: visit.offered({RULES: own}), look="quiet"),
    )


def _way_back(ui: Screen, visit: Visit) -> Content:
    own = returning.way_back(visit)
    if own is None:
        return None
    return tag(
        "div.notice.row.way-back",
        tag("span", "This replaced your earlier view."),
        ui.button("Back to what I had", lambda: returning.turned_to(visit, own.number)),
        ui.button("×", lambda: returning.staying(visit), name="Stay with this", look="quiet"),
        data_key="way back",
    )


def _question(ui: Screen, visit: Visit, slot: str) -> Html:
    memory = visit.memory
    clash = f"This isn't the {slot} that is saved in your browser. Yours is still safe."
    if slot == RULES.slot and _are_in_use(visit.host.rules, visit):
        clash = "These are this site's current rules. Your own draft is different, and still safe."
    return tag(
        "div.notice.row",
        tag("span", f"{clash} Changes here are saved only if you make this your {slot}."),
        ui.button(f"Go back to my {slot}", lambda: replace(visit, memory=memory.gone_back(slot))),
        ui.button(f"Make this my {slot}", lambda: replace(visit, memory=memory.overwriting(slot))),
        data_key=slot,
    )


def _backup_advice(visit: Visit) -> Content:
    """Safari deletes what a site has stored after a week without a visit."""
    draft, state = visit.memory.slots.get(RULES.slot), visit.state
    if draft is None or state[HAS_BACKUP] or RULES.slot not in visit.memory.stored:
        return None
    is_edited_here = all(key in visit.page.fields for key in draft)
    if not is_edited_here or not any(state.differs(State(), key) for key in draft):
        return None
    return note(
        "Your goals and drafts are only in this browser, which may forget them if you stay away "
        "for a week. To be safe, save them to a file, under “Publish”."
    )


def _rule_picker(ui: Screen, visit: Visit) -> Content:
    def use_draft() -> Visit:
        if RULES.slot not in visit.memory.stored:
            raise ValueError("This browser has no draft yet. Make one on the Tune page.")
        return visit.offered({RULES: unpack(visit.memory.stored[RULES.slot]).get(RULES.name)})

    return (
        note("To try house rules here, use your draft from the Tune page, or load a rule file."),
        row(
            ui.button("Use my draft", use_draft),
            ui.upload("Load a rule file", lambda data: visit.offered({RULES: Rules.load(data)})),
            ui.button("Use the 2015 rule", lambda: visit.offered({RULES: DEFAULT_RULES})),
        ),
    )


def _credit() -> Html:
    return note(
        "The rule is Alexis Smolensk's ",
        tag("a", "“Swimming”", href=POST, target="_blank", rel="noopener"),
        " (The Tao of D&D, 2015). It doesn't cover diving, fighting in water, ropes, towing or "
        f"cold. {LATER_RULE}",
    )


def _alerts(ui: Screen, visit: Visit) -> Content:
    if not (message := visit.complaint or visit.state[SAID]):
        return None
    advice, line = visit.state[LINE_TO_RUN]
    return tag(
        "div.complaint" if visit.complaint else "div.notice.good",
        tag("span", message, advice == message and tag("code", line)),
        ui.button("×", {}, name="Dismiss", look="quiet"),
        role="alert" if visit.complaint else "status",
    )
