"""Whatever a user does, in whatever order, no page locks, goes stale or loses work."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.pages import PAGES
from swimlab.app.returning import arrived, resumed
from swimlab.app.visit import Visit
from swimlab.ui.screen import OPEN_FOLDS
from swimlab.ui.shared_fields import RULES
from tests.tab import LOCAL, Tab

STEPS = 150
NEW_VISIT = Visit.start(PAGES, PAGES[0], LOCAL)
TYPED = [
    *("0", "1", "2", "3", "7", "12", "20", "40", "99", "300", "2500", "1,5", "2/3", "0.001", ""),
    *("-5", "150", "1e9", "999999999", "lots", "<b>李", "=1+1", "18/76"),
    "name,str,con\nAnn,3,20\n<b>,18,9",
    "str,con\n" + "9,9\n" * 25,
    "str,con\n9,ninety",
    "str,sprint,sustained,exhausted\n10,5,3,1",
]
HOUSE_RULES = [
    sl.Rules(),
    sl.Rules().changed({"limits.minimum_speed": 2, "readings.too_slow": "no_headway"}),
    sl.Rules().changed({"checks.die": 6, "checks.weak_strength": 25, "units.hex_feet": 30}),
    sl.Rules().with_modifier("cold", title="<b>Cold", endurance_percent=-50, check_bonus=-20),
]
FILES = [text.encode() for text in (*TYPED[-4:], "\0", *(r.to_toml() for r in HOUSE_RULES))]


def edit(tab, dice):
    boxes = tab.soup(["input", "select", "textarea"], attrs={"data-name": True})
    if not boxes:
        return
    box = dice.choice(boxes)
    if box.name == "select":
        value = json.loads(dice.choice(box("option"))["value"])
    elif box.get("type") == "range":
        value = dice.choice([float(box["min"]), float(box["max"]), float(box["value"])])
    elif box.get("type") == "checkbox":
        value = not box.has_attr("checked")
    else:
        value = dice.choice(TYPED)
    tab.send("act", name=box["data-name"], value=value)


def least_pressed(tab, dice, pressed):
    """Choose a button, so that a short walk reaches as far as it can."""

    def name(button):
        return button.get("data-name") or button["data-act"], button.get("data-value")

    buttons = tab.soup("button", disabled=False)
    dice.shuffle(buttons)
    # What stays in this view comes before what leads to another.
    button = min(buttons, key=lambda b: (pressed[name(b)], b.has_attr("data-name")))
    pressed[name(button)] += 1
    return button


def press(tab, dice, pressed):
    button = least_pressed(tab, dice, pressed)
    if button.get("data-how") == "upload":
        tab.upload(button.get("aria-label") or button.text, dice.choice(FILES))
    else:
        tab.press(button)
    if soon := tab.soup.find(attrs={"data-soon": True}):
        tab.send("act", name=soon["data-soon"])


def undo(tab, dice):
    for button in tab.soup.select("button:not([disabled])[data-act^=Undo]")[:1]:
        tab.press(button)


def change_page(tab, dice):
    tab.go(dice.choice(PAGES).title)


def reload(tab, dice):
    def work():
        return [tab.app.visit.state.packed(page.fields) for page in PAGES]

    before = work()
    tab.reload()
    assert work() == before


def follow_own_link(tab, dice):
    page, link = tab.app.visit.page, tab.app.visit.link_code()
    if link and not tab.error:
        opened = Tab(page.name, storage=dict(tab.storage), link=link)
        assert (opened.error, opened.headline) == ("", tab.headline)
        # An open fold or a waiting fit is in no link, so the two may show different fields.
        sent, shown = (links.decode(code)[1] for code in (link, opened.app.visit.link_code()))
        assert sent | shown == shown | sent
        tab.open(page.name, link)


def assert_errors_are_on_screen(tab):
    visit = tab.app.visit
    for box in tab.soup(attrs={"aria-invalid": True}):
        assert box.find_parent(class_="sl-field").select_one(".sl-error")
    for message in tab.app.screen.errors:
        assert " ".join(message.split()) in tab.text
    if tab.app.screen.view.body is None and tab.app.screen.errors:
        blamed = [key for key in visit.page.fields if visit.state.problem(key)]
        assert all(key in tab.app.screen.boxes.values() for key in blamed)


@lru_cache(maxsize=1)  # most steps store nothing
def on_a_later_visit(stored):
    return arrived(NEW_VISIT, dict(stored), dict(stored), None, None).state


def assert_work_is_remembered(tab, borrowed):
    """Rules that are `borrowed` for a look, under “Use house rules”, aren't the user's work."""
    visit, later = tab.app.visit, on_a_later_visit(tuple(tab.storage.items()))
    for key in {key for page in PAGES for key in page.fields if key.slot}:
        is_borrowed = key is RULES and visit.state[key] in borrowed
        if key.slot not in visit.memory.held and not is_borrowed:
            assert not later.differs(visit.state, key), key.name


def assert_a_fresh_page_is_the_same(tab):
    """The fresh one gets the state as JSON, and so holds nothing that a reload would lose."""
    visit, again = tab.app.visit, resumed(NEW_VISIT, tab.frame["snapshot"])
    store = replace(again.store, refusals=visit.store.refusals)
    # What the last act said, or offered to mend, belongs to no page and goes at a reload.
    passing = visit.state.values.keys() - {*store.fields, OPEN_FOLDS}
    store = replace(store, state=store.state | {key: visit.state[key] for key in passing})
    again = replace(again, memory=replace(again.memory, store=store, stored=tab.storage))

    def page(html):
        return re.sub(r"(data-act='Undo[^>]*) disabled", r"\1", html.split("sl-alerts")[0])

    assert page(tab.app._drawn(again)[1]) == page(tab.frame["html"])


@pytest.mark.parametrize("page", [page.name for page in PAGES])
def test_a_random_visit(page):
    dice, tab, pressing = random.Random(page), Tab(page), partial(press, pressed=Counter())
    moves = {edit: 12, pressing: 12, undo: 1, change_page: 0.3, reload: 1, follow_own_link: 1}
    for step in range(1, STEPS + 1):
        (move,) = dice.choices(list(moves), list(moves.values()))
        move(tab, dice)
        assert not re.search(r"\b(inf|nan)\b", tab.app.summary())
        assert_errors_are_on_screen(tab)
        assert_work_is_remembered(tab, HOUSE_RULES)
        if step % 3 == 0:  # it costs a second drawing, and what it looks for lasts
            assert_a_fresh_page_is_the_same(tab)
