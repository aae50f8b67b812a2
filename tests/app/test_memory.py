import json

import pytest

import swimlab as sl
from swimlab.app.links import Host
from swimlab.app.memory import Memory
from swimlab.ui.shared_fields import RULES, STRENGTH
from tests.tab import Tab
from tests.ui.test_store import EMPTY, ROOM, A, B, after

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
    assert tab[RULES] == MINE and not tab.app.visit.memory.held
    change(tab, "endurance.sustained", 40)
    assert remembered(tab)["rules"]["yours"] == {"endurance.sustained": "40"}
    assert remembered(tab)["baseline"]["name"] == "Old"


def test_a_lone_explorer_keeps_its_own_rules_until_asked():
    tab = Tab(storage={"draft": DRAFT}, host=Host())
    assert tab[RULES] == sl.Rules()
    assert tab.click("Use house rules").click("Use my draft")[RULES] == MINE
    assert tab.click("Use the 2015 rule").storage["draft"] == DRAFT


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
        tab.click("Use house rules").upload("Load a rule file", THEIRS.to_toml().encode())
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
    assert tab.soup.textarea.text.strip() == text and "ninety" in tab.error
    assert tab.storage["party"] == slot(party=text)


def test_a_message_that_is_sent_again_is_acted_on_once():
    tab = Tab()
    message = {"id": "again", "kind": "act", "name": "Share this view"}
    assert all("Open a link" in tab.app.receive(message)["html"] for _ in range(2))


def test_another_tabs_draft_does_not_replace_the_rules_that_a_link_or_a_program_gave():
    tab = Tab("workbench", rules=THEIRS)
    change(Tab("workbench", storage=tab.storage), "endurance.sustained", 39)
    assert tab.send("memory")[RULES] == THEIRS and tab.click(QUESTION)[RULES] == MINE


# The rest is on fields that have nothing to do with swimming.


def remembering(stored):
    return Memory(EMPTY, {"sums": (A, B)}).hearing({"sums": stored})


def edited(memory, changes):
    return memory.after_edit(after(changes, store=memory.store))


def test_an_edit_is_written_once_and_is_no_news_when_it_is_heard_of():
    memory, texts = edited(remembering(slot(A=1)), {B: 2}).written()
    assert json.loads(texts["sums"])["state"] == {"A": 1, "B": 2}
    assert memory.written()[1] == {} and memory.is_shown("sums")
    later = edited(memory, {B: 3})
    assert later.hearing(texts).store.state[B] == 3 and not later.is_shown("sums")


def test_edits_are_kept_again_after_going_back():
    memory = remembering(slot(A=1)).offering({A: 5})
    assert edited(memory, {B: 2}).written()[1] == {}
    _, texts = edited(memory.gone_back("sums"), {B: 2}).written()
    assert json.loads(texts["sums"])["state"] == {"A": 1, "B": 2}


@pytest.mark.parametrize("stored", ["{", "[" * 50_000, slot(C=1)], ids=["cut", "deep", "newer"])
def test_what_cannot_be_read_is_replaced_only_when_the_user_says(stored):
    memory = remembering(stored).offering({A: 5})
    assert memory.held == {"sums"} and not memory.is_shown("sums")
    with pytest.raises(ValueError, match="newer swimlab"):
        memory.gone_back("sums")
    assert json.loads(memory.overwriting("sums").written()[1]["sums"])["state"]["A"] == 5


def test_a_value_that_cannot_be_opened_is_named_in_one_sentence():
    memory = Memory(EMPTY, {"house": (ROOM,)}).hearing({"house": slot(room=99)})
    with pytest.raises(ValueError, match=r"^Your house can't be opened: Room .* not 99[.]$"):
        memory.gone_back("house")
