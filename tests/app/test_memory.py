import json

import pytest

import swimlab as sl
from swimlab.app.links import Host
from swimlab.ui.party_editor import PARTY
from swimlab.ui.shared_fields import RULES, STRENGTH
from tests.tab import Tab

MINE = sl.Rules().changed({"endurance.sustained": 39})
THEIRS = sl.Rules().changed({"checks.die": 12})
QUESTION = "Go back to my draft"


def slot(**values):
    return json.dumps({"format": 1, "state": values})


DRAFT = slot(
    rules={"name": "", "yours": {"endurance.sustained": "39"}},
    baseline={"name": "Old", "yours": {}},
)


def change(tab, key, value):
    """Edit the draft as a box would, behind whatever news the browser has."""
    return tab.do({RULES: tab.send("memory")[RULES].changed({key: value})})


def remembered(tab):
    return json.loads(tab.storage["draft"])["state"]


def test_the_draft_comes_back_on_every_page_and_edits_are_stored():
    tab = Tab(storage={"draft": DRAFT})
    assert tab.headline.startswith("Certain") and QUESTION not in tab.text
    change(tab, "endurance.sustained", 40)
    assert remembered(tab)["rules"]["yours"] == {"endurance.sustained": "40"}
    assert remembered(tab)["baseline"]["name"] == "Old"


def test_a_lone_explorer_keeps_its_own_rules_until_asked():
    tab = Tab(storage={"draft": DRAFT}, host=Host())
    assert tab[RULES] == sl.Rules()
    assert tab.click("Use other rules").click("Use my draft")[RULES] == MINE
    assert tab.click("Use the standard rules").storage["draft"] == DRAFT


def test_a_link_with_the_same_draft_asks_nothing():
    assert QUESTION not in Tab("workbench", storage={"draft": DRAFT}, rules=MINE).text


@pytest.mark.parametrize("way", ["address", "pasted", "file", "argument"])
def test_other_rules_never_overwrite_the_draft_unasked(way):
    link = sl.explorer(rules=THEIRS).link_code()
    given = {"address": {"link": link}, "argument": {"rules": THEIRS}}.get(way, {})
    tab = Tab(storage={"draft": DRAFT}, **given)
    if way == "pasted":
        tab.click("Share this view").set("Open a link", link)
    if way == "file":
        tab.click("Use other rules").upload("Load a rule file", THEIRS.to_toml().encode())
    change(tab, "checks.bonus", 1).reload()
    assert tab[RULES] == THEIRS.changed({"checks.bonus": 1}) and tab.storage["draft"] == DRAFT
    assert tab.click(QUESTION)[RULES] == MINE and tab.storage["draft"] == DRAFT
    assert not tab.app.visit.store.can_undo([RULES])


def test_replacing_the_draft_can_be_undone():
    tab = Tab("workbench", storage={"draft": DRAFT}, rules=THEIRS).click("Make this my draft")
    assert remembered(tab)["rules"]["yours"] == {"checks.die": "12"} and QUESTION not in tab.text
    assert remembered(tab.click("Undo"))["rules"]["yours"] == {"endurance.sustained": "39"}
    assert remembered(tab)["baseline"]["name"] == "Old"


def test_reading_a_link_does_not_make_its_rules_ones_own():
    tab = Tab(link=sl.explorer(rules=THEIRS).link_code()).set("Strength", 9)
    assert Tab(storage=tab.storage)[RULES] == sl.Rules()


@pytest.mark.parametrize(
    "text", ["{", '{"format": 2, "state": {}}', slot(rules=3), slot(from_the_future=1)]
)
def test_what_cannot_be_read_is_not_overwritten(text):
    tab = change(Tab(storage={"draft": text}), "checks.bonus", 1)
    assert tab.storage["draft"] == text
    assert "Your draft can't be opened" in tab.click(QUESTION).error


def test_an_older_tab_builds_on_the_newer_ones_draft():
    older = Tab("workbench")
    change(Tab("workbench", storage=older.storage), "endurance.sustained", 39)
    change(older, "checks.die", 12)
    assert remembered(older)["rules"]["yours"] == {"endurance.sustained": "39", "checks.die": "12"}


def test_two_tabs_that_write_at_once_ask():
    tab = Tab()
    tab.app.act(lambda: {RULES: THEIRS})
    tab.storage["draft"] = DRAFT
    tab.send("memory", clashes=["draft"])
    assert (tab[RULES], tab.storage["draft"]) == (THEIRS, DRAFT) and QUESTION in tab.text


def test_a_reloaded_tab_keeps_its_question_and_catches_up_on_the_draft():
    tab = Tab().set("Strength", 9).set("Distance", 123).go("At the table")
    change(Tab(storage=tab.storage), "endurance.sustained", 39)
    tab.reload().go("Explore")
    assert (tab[STRENGTH], tab.shown("Distance"), tab[RULES]) == (9, "123", MINE)


def test_a_broken_party_that_was_remembered_comes_back_to_be_mended():
    text = "str,con\n9,ninety"
    tab = Tab("at_the_table", storage={"party": slot(party=text)}).click("The party")
    assert tab.shown(PARTY.label) == text and "Row 2" in tab.error
    assert tab.storage["party"] == slot(party=text)


def test_a_message_that_is_sent_again_is_acted_on_once():
    tab = Tab()
    message = {"id": "again", "kind": "act", "name": "Share this view"}
    assert all("Open a link" in tab.app.receive(message)["html"] for _ in range(2))
