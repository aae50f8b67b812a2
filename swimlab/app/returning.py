"""Coming back to a view: after a reload, on a later visit, or from a link."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from swimlab.app.older import Values, brought_up_to_date
from swimlab.app.visit import CHOSEN_UNITS, HAS_BACKUP, Aside, Visit
from swimlab.ui.fields import AnyField, Fields, State
from swimlab.ui.screen import OPEN_FOLDS
from swimlab.ui.shared_fields import RULES, UNITS
from swimlab.ui.store import SAID
from swimlab.ui.undo import Step

MOST_ASIDES = 5
UNDO_ROOM = 50_000  # characters of a snapshot, which is written at every change
_HABITS: Fields = (CHOSEN_UNITS, HAS_BACKUP)  # the same in every view
_ROUND_THE_PAGES: Fields = (OPEN_FOLDS, *_HABITS)


def snapshot(visit: Visit) -> str:
    """Give all that a reload of this tab should bring back."""
    undo, room = [], UNDO_ROOM
    for step in reversed(visit.store.history):
        room -= len(step.text)
        if room < 0:
            break
        undo.append(step.text)
    content = {
        "pages": _packed(visit),
        "held": sorted(visit.memory.held),
        "undo": undo[::-1],
        "page": visit.page.name,
        "view": visit.view,
        "is_own": visit.is_own,
        "asides": [vars(aside) for aside in visit.asides],
    }
    return json.dumps(content | visit.state.packed(_ROUND_THE_PAGES))


def resumed(visit: Visit, snapshot: str) -> Visit:
    """Give the visit that a snapshot was made of. One from an older release lacks some parts."""
    saved = json.loads(snapshot)
    state = _unpacked(visit, saved["pages"])
    state |= {key: key.read(saved[key.name]) for key in _ROUND_THE_PAGES if key.name in saved}
    history = tuple(Step.read(text, visit.store.fields) for text in saved.get("undo", ()))
    store = replace(visit.store, state=state, refusals={}, history=history)
    memory = replace(visit.memory, store=store, held=frozenset(saved["held"]), edited=frozenset())
    return replace(
        visit.at(saved.get("page", "")),
        memory=memory,
        view=saved.get("view", 0),
        is_own=saved.get("is_own", True),
        asides=tuple(Aside(**aside) for aside in saved.get("asides", ())),
    )


def arrived(
    visit: Visit,
    stored: Mapping[str, str],
    news: Collection[str],
    snapshot: str | None,
    old_view: int | None,
) -> Visit:
    """Meet the browser: its memory, of which some slots are `news` to this tab, and the tab's
    last state. After a reload or Back, `old_view` is the view that the tab has come back to."""
    visit = replace(visit, memory=replace(visit.memory, stored=stored))
    # What a program set, before the page was shown, is from outside too.
    given = {**visit.given, **{key: v for key, v in visit.state.values.items() if key.slot}}
    before, as_run = None, visit.state
    # If a snapshot doesn't fit, the memory still has the work that matters.
    with suppress(ValueError, LookupError, TypeError):
        before = resumed(visit, snapshot) if snapshot else None
    if before is None:
        memory = replace(visit.memory, edited=frozenset()).following(news, keeping=given)
        visit = replace(visit, memory=memory.guarding(given))
        if UNITS not in visit.state.values:
            visit = replace(visit, memory=visit.memory.offering({UNITS: visit.state[CHOSEN_UNITS]}))
        visit = _greeted(visit)
        # A cell may have printed the rules already, before the browser was heard from.
        if not visit.host.is_app and visit.state.differs(as_run, RULES):
            said = "Your browser remembered your last draft, so this dashboard now uses it."
            return visit.edited(visit.store.updated({SAID: said}))
        return visit
    before = replace(before, memory=before.memory.following(news))
    if old_view is not None:
        after = turned_to(before, old_view)
    elif visit.complaint:  # a link that was refused changes nothing
        after = before
    elif visit.is_linked:
        after = keeping_aside(before, before.offered(given).at(visit.page.name))
    else:
        after = before.offered(given)
    return _greeted(after.at(visit.page.name))


def _greeted(visit: Visit) -> Visit:
    memory = visit.memory
    for page in visit.pages.values():
        changes = page.greet(memory.store.state, visit.is_linked and page is visit.page)
        memory = memory.after_edit(memory.store.updated(changes))
    return replace(visit, memory=memory)


def keeping_aside(before: Visit, after: Visit) -> Visit:
    """Make `after` a new view, from which there is a way back to `before`."""
    if not any(after.state.differs(before.state, key) for key in before.store.fields):
        return after
    asides = _with_this_view(before)
    return replace(after, asides=asides, view=max(a.number for a in asides) + 1, is_own=False)


def way_back(visit: Visit) -> Aside | None:
    """Give the reader's own view, if a link or a button has taken its place."""
    own = [aside for aside in visit.asides if aside.is_own and aside.number < visit.view]
    return max(own, key=lambda aside: aside.number, default=None)


def staying(visit: Visit) -> Visit:
    """Stop offering the way back. The browser's Back button still knows it."""
    asides = tuple(replace(aside, is_own=False) for aside in visit.asides)
    return replace(visit, asides=asides, is_own=True)


def turned_to(visit: Visit, number: int) -> Visit:
    """Change places with a view that was put aside, if it is still kept."""
    aside = next((each for each in visit.asides if each.number == number), None)
    if aside is None:
        return visit
    state = _unpacked(visit, aside.values) | {key: visit.state[key] for key in _HABITS}
    store = replace(visit.store.showing(state), refusals={})
    memory = replace(visit.memory, store=store, held=frozenset())
    memory = memory.following(memory.slots.keys() - aside.borrowed)
    borrowed = [key for key in store.fields if key.slot in aside.borrowed]
    others = replace(visit, asides=tuple(each for each in visit.asides if each is not aside))
    return replace(
        visit.at(aside.page),
        memory=memory.guarding(borrowed),
        view=number,
        is_own=aside.is_own,
        asides=_with_this_view(others),
    )


def _with_this_view(visit: Visit) -> tuple[Aside, ...]:
    borrowed = [name for name in visit.memory.slots if not visit.memory.is_shown(name)]
    this = Aside(visit.view, visit.page.name, _packed(visit), borrowed, visit.is_own)
    # The reader's own views are the last to go, since a link can be opened again.
    by_worth = sorted((*visit.asides, this), key=lambda aside: aside.is_own)
    return tuple(by_worth[-MOST_ASIDES:])


def _packed(visit: Visit) -> dict[str, Values]:
    state = visit.state
    return {
        name: state.packed(key for key in page.fields if key in state.values)
        for name, page in visit.pages.items()
    }


def _unpacked(visit: Visit, pages: Mapping[str, Values]) -> State:
    values: dict[AnyField, object] = {}
    for name, page in visit.pages.items():
        saved = brought_up_to_date(page, pages.get(name, {}), State(values), is_link=False)
        values |= {key: key.read(saved[key.name]) for key in page.fields if key.name in saved}
    return State(values)
