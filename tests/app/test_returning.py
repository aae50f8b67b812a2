"""A link never costs a reader their own view, and a reload costs them nothing."""

import json

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.app import App
from swimlab.app.links import Host
from swimlab.app.returning import MOST_ASIDES, UNDO_ROOM
from swimlab.explore.page import DISTANCE, PINNED
from swimlab.ui.party_editor import PARTY
from swimlab.ui.shared_fields import RULES, STRENGTH, UNITS
from tests.app.test_memory import DRAFT, MINE, QUESTION, THEIRS, change
from tests.tab import Tab

WAY_BACK = "Back to what I had"


def link(page="explorer", rules=None, **values):
    if rules:
        values["rules"] = RULES.pack(rules)
    return links.encode(page, values)


def paste(tab, code):
    if "Open a link" not in tab.text:
        tab.click("Share this view")
    return tab.set("Open a link", code)


def visit(tab, code):
    return tab.open(links.decode(code)[0], code)


def reader(**options):
    """Give a reader with a swim of their own, and a pin."""
    tab = Tab(**options).set("Strength", 7)
    return tab.do({PINNED: {"strength": 7, "constitution": 8}}).set("Strength", 9)


def has_own_swim(tab):
    return tab[STRENGTH] == 9 and tab[PINNED][STRENGTH] == 7 and WAY_BACK not in tab.text


@pytest.mark.parametrize("follow", [paste, visit])
@pytest.mark.parametrize("page", ["explorer", "at_the_table"])
def test_there_is_a_way_back_from_a_link_even_after_a_reload(follow, page):
    tab = follow(reader(), link(page, THEIRS, strength=20))
    assert (tab.frame["page"], tab[STRENGTH], tab[RULES]) == (page, 20, THEIRS)
    tab.reload().click(WAY_BACK)
    assert has_own_swim(tab) and (tab.frame["page"], tab[RULES]) == ("explorer", sl.Rules())
    assert "draft" not in tab.storage


def test_a_notebooks_dashboard_has_the_way_back_too():
    tab = paste(reader(host=Host(), rules=MINE), link(rules=THEIRS, strength=20))
    assert has_own_swim(tab.click(WAY_BACK)) and tab[RULES] == MINE


def test_back_and_forward_change_between_the_views():
    tab = reader()
    mine, theirs = tab.frame, visit(tab, link(strength=20)).set("Distance", 55).frame
    assert has_own_swim(tab.reload(mine))
    tab.send("go", name="explorer", view=theirs["view"])
    assert (tab[STRENGTH], tab[DISTANCE], tab[PINNED]) == (20, 55, None)
    assert has_own_swim(tab.click(WAY_BACK)) and len(tab.app.visit.asides) == 1


def test_ones_own_view_is_still_ones_own_after_coming_back_to_it():
    tab = paste(reader(), link(strength=20)).click(WAY_BACK)
    assert has_own_swim(paste(tab, link(strength=5)).click(WAY_BACK))


def test_no_number_of_links_loses_the_readers_own_view():
    tab = reader()
    for strength in range(10, 13 + MOST_ASIDES):
        paste(tab, link(strength=strength))
    assert len(tab.app.visit.asides) == MOST_ASIDES and has_own_swim(tab.click(WAY_BACK))


def test_a_link_that_the_reader_has_changed_is_theirs_too():
    tab = paste(reader(), link(strength=20)).set("Strength", 21)
    assert paste(tab, link(strength=5)).click(WAY_BACK)[STRENGTH] == 21
    assert has_own_swim(tab.click(WAY_BACK))


def test_nothing_is_offered_where_nothing_was_lost():
    assert WAY_BACK not in visit(Tab(), link(strength=20)).reload().text
    assert WAY_BACK not in paste(Tab(), link(strength=20)).text  # opening a fold is no edit
    tab = reader()
    assert has_own_swim(visit(tab, tab.app.visit.link_code()))


def test_a_reader_who_stays_with_a_link_has_made_it_theirs():
    tab = paste(reader(), link(strength=20)).click("Stay with this")
    assert WAY_BACK not in tab.reload().text
    assert paste(tab, link(strength=5)).click(WAY_BACK)[STRENGTH] == 20
    assert has_own_swim(tab.send("go", name="explorer", view=0))


def test_the_way_back_leads_to_the_newest_draft_and_forward_asks_again():
    tab = paste(reader(storage={"draft": DRAFT}), link(rules=THEIRS))
    theirs = tab.frame["view"]
    newest = change(Tab(storage=tab.storage), "checks.bonus", 1).storage["draft"]
    assert tab.click(WAY_BACK)[RULES] == MINE.changed({"checks.bonus": 1})
    assert QUESTION not in tab.text
    tab.send("go", name="explorer", view=theirs)
    assert tab[RULES] == THEIRS and QUESTION in tab.text
    assert change(tab, "checks.bonus", 2).storage["draft"] == newest


def test_a_link_and_the_way_back_each_empty_a_box_of_its_bad_entry():
    tab = paste(reader(), "rubbish")
    assert "can't be opened" in tab.error and not paste(tab, link(strength=20)).error
    assert tab.set("Distance", "far").error and not tab.click(WAY_BACK).error


def test_a_links_party_that_cannot_be_read_gets_no_answer_and_outlasts_a_reload():
    text = "Name,Str,Con\nOrla,16,ninety"
    tab = visit(reader(), link("at_the_table", who="party", party=text)).reload()
    assert tab[PARTY] == text and "ninety" in tab.error and tab.app.screen.view.result() is None


def test_undo_outlasts_a_reload():
    tab = change(change(Tab("workbench"), "checks.bonus", 1), "checks.die", 12).reload()
    assert tab.click("Undo")[RULES] == sl.Rules().changed({"checks.bonus": 1})
    assert tab.reload().click("Undo")[RULES] == sl.Rules()


def test_only_the_latest_steps_that_fit_are_kept_for_a_reload():
    def party(name):
        return f"name,str,con\n{name},9,9" + "\n" * (UNDO_ROOM // 5)  # each takes two characters

    tab = Tab("at_the_table")
    for name in "ABCD":
        tab.do({PARTY: party(name)})
    steps = tab.reload().app.visit.store.history
    assert [step.values[PARTY] for step in steps] == [party("B"), party("C")]


@pytest.mark.parametrize("snapshot", ["{", "{}", "[]", '{"pages": {"explorer": {"strength": 0}}}'])
def test_a_damaged_snapshot_leaves_the_address_and_the_memory(snapshot):
    tab = Tab(storage={"draft": DRAFT}).set("Strength", 9)
    tab.frame["snapshot"], tab.known = snapshot, {}
    assert (tab.reload()[STRENGTH], tab[RULES], tab.error) == (9, MINE, "")


def test_a_snapshot_of_an_older_release_counts_as_the_readers_own():
    tab = reader()
    saved = json.loads(tab.frame["snapshot"])
    saved["pages"]["explorer"]["since_dropped"] = 1
    del saved["pages"]["lesson"]
    tab.frame["snapshot"] = json.dumps({name: saved[name] for name in ("pages", "held", "folds")})
    assert has_own_swim(visit(tab, link(strength=20)).click(WAY_BACK))
    assert tab.frame["view"] == 0


def test_units_are_chosen_once_for_every_page_and_for_later_visits():
    tab = Tab().set("Distance", 304.8).set("Units", "Feet")
    assert tab[DISTANCE] == 1000
    for title in ("Tune", "Learn", "At the table"):
        assert tab.go(title).shown("Units") == "Feet"
    later = Tab(storage=tab.storage)
    assert later[UNITS] == "feet" and later[DISTANCE] == pytest.approx(700 / 0.3048)


def test_a_link_keeps_its_own_units_and_leaves_the_readers_choice():
    storage = Tab().set("Units", "Feet").storage
    tab = Tab(storage=storage, link=link(distance=100)).set("Strength", 9)
    assert (tab[UNITS], tab[DISTANCE], Tab(storage=storage)[UNITS]) == ("metres", 100, "feet")


def test_a_notebooks_dashboard_starts_in_metres_for_everyone():
    tab = Tab(storage=Tab().set("Units", "Feet").storage, host=Host())
    assert tab[UNITS] == "metres" and tab.set("Units", "Hexes")[UNITS] == "hexes"
    assert Tab(storage=tab.storage)[UNITS] == "feet"


def test_a_reload_keeps_open_folds_and_forgets_a_link_that_was_refused():
    tab = reader().click("Share this view").reload()
    assert "Open a link" in tab.text
    tab.open("explorer", link(distance=-1), is_reload=True)
    assert has_own_swim(tab) and not tab.error


def test_an_address_with_no_link_keeps_the_tabs_swim_and_takes_the_servers_rules():
    tab = reader()
    tab.given = {"rules": THEIRS}
    assert has_own_swim(tab.open("at_the_table")) and tab[RULES] == THEIRS
    assert tab.frame["page"] == "at_the_table"


def test_the_way_back_leads_to_the_page_that_was_left():
    tab = visit(reader().go("At the table"), link(strength=20))
    assert tab.click(WAY_BACK).frame["page"] == "at_the_table"


def test_what_a_program_sets_before_a_page_is_shown_is_not_remembered():
    tab = Tab()
    tab.app = App("explorer", tab.host)
    tab.app.update({"rules": THEIRS})
    assert tab.send("hello")[RULES] == THEIRS and "draft" not in tab.storage
