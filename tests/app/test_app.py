"""What the app and its frame do, whichever page is in sight."""

import csv
import re
from functools import partial

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.app import App
from swimlab.app.frame import framed
from swimlab.app.links import Host
from swimlab.explore.page import DISTANCE
from swimlab.ui.fields import Slider
from swimlab.ui.page import Page
from swimlab.ui.screen import Elsewhere, File
from swimlab.ui.shared_fields import RULES, STRENGTH
from swimlab.ui.store import SAID
from tests.app.test_memory import change
from tests.tab import LOCAL, Tab


@pytest.mark.parametrize("fault", [ValueError, KeyError])
def test_an_act_whose_page_cannot_be_drawn_leaves_no_trace(fault):
    def fragile(ui, visit):
        if visit.state[STRENGTH] == 1:
            raise fault("Too weak.")
        return framed(ui, visit)

    app = Tab().app
    app._around, before = fragile, app.frame()
    app.act(lambda: {STRENGTH: 1, RULES: sl.Rules().changed({"checks.die": 12})})
    assert "Too weak." in app.error and app.frame() | {"html": ""} == before | {"html": ""}


def test_a_bad_entry_goes_for_good_once_the_value_under_it_changes():
    tab = Tab().set("Distance", "far")
    assert tab.set("Strength", 9).shown("Distance") == "far" and tab.error
    assert not tab.set("Units", "Feet").error and not tab.set("Units", "Metres").error


def test_a_button_leads_to_another_page_with_its_values_filled_in():
    tab = Tab().set("Strength", 9).do(Elsewhere("at_the_table", {"width": 250}))
    assert (tab.frame["page"], tab.shown("Width"), tab[STRENGTH]) == ("at_the_table", "250", 9)
    assert tab.go("Explore")[DISTANCE] == 700


def test_in_a_notebook_that_button_gives_the_line_for_a_new_cell():
    tab = Tab(host=Host()).set("Strength", 9).do(Elsewhere("at_the_table", {"width": 250}))
    (link,) = re.findall(r'sl\.at_the_table\(link="(.*?)"\)', tab.text)
    assert not tab.do({}).soup.select(".sl-alerts code")
    controls = sl.at_the_table(link=link).controls
    assert (controls["width"].value, controls["strength"].value) == (250, 9)


def test_an_author_is_told_on_tune_until_their_work_is_in_a_file():
    advice = "only in this browser"
    tab = Tab("workbench")
    assert advice not in tab.text and advice in change(tab, "checks.die", 12).text
    assert advice not in tab.go("Explore").text and advice in tab.do(File("a card")).go("Tune").text
    assert advice not in tab.do(File("all of it", is_backup=True)).text
    assert advice not in Tab("workbench", storage=tab.storage).text
    assert advice not in Tab("workbench", rules=tab[RULES]).text  # someone else's


def test_the_header_says_whose_rules_are_in_use():
    house = sl.Rules().changed({"checks.die": 12})
    headers = [Tab(rules=each).soup.select_one(".sl-header").text for each in (house, sl.Rules())]
    assert [("House rules" in text, "2015" in text) for text in headers] == [(1, 0), (0, 1)]


def test_a_page_is_greeted_with_whether_a_link_led_to_it():
    def greeted(link):
        pages = [
            Page(name, name, "", (), lambda ui: None, greet=partial(greet, name)) for name in "ab"
        ]
        app = App("a", LOCAL, link=link, pages=pages)
        frame = app.receive({"id": "1", "kind": "hello", "stored": {}, "changed": []})
        return app.visit.state[SAID], frame["page"]

    def greet(name, state, is_linked):
        return {SAID: state[SAID] + (name if is_linked else "-")}

    assert (greeted(None), greeted(links.encode("b", {}))) == (("--", "a"), ("-b", "b"))


def test_a_page_that_does_not_exist_is_not_gone_to():
    tab = Tab().send("go", name="nowhere")
    assert (tab.frame["page"], tab.error) == ("explorer", "")
    assert "“nowhere”" in Tab(link=links.encode("nowhere", {})).error


def test_a_saved_table_says_who_swam_once():
    tab = Tab(strength=9)
    name = next(button.text for button in tab.soup("button") if "(CSV)" in button.text)
    who = [row["Who swam"] for row in csv.DictReader(tab.download(name).splitlines())]
    assert who[0] == tab.app.screen.view.subject and "9" in who[0] and not any(who[1:])


def test_a_drag_of_a_slider_is_one_step_to_undo():
    def layout(ui):
        return ui.control(size), ui.undo(size)

    size = Slider("size", "Size", 1, undoable=True)
    tab = Tab()
    tab.app = App("a", LOCAL, pages=[Page("a", "a", "", (size,), layout)])
    tab.send("hello").drag("Size", 2, 3, 4).drag("Size", 4, 5, 6).set("Size", 7).set("Size", 8)
    assert [tab.click("Undo")[size] for _ in range(4)] == [7, 6, 4, 1]


def test_a_lengths_box_is_marked_with_the_units():
    assert Tab().set("Units", "Feet").box("Distance").parent.text.endswith("feet")


@pytest.mark.parametrize(
    ("given", "meant"), [("m", "metres"), ("meters", "metres"), ("ft", "feet")]
)
def test_units_may_be_abbreviated(given, meant):
    assert Tab(units=given).text == Tab(units=meant).text
    assert sl.handout(sl.Swimmer(9, 9), units=given) == sl.handout(sl.Swimmer(9, 9), units=meant)


def test_a_cell_says_when_it_takes_on_the_browsers_draft():
    storage, said = {}, "remembered your last draft"
    first = Tab("workbench", host=Host(), storage=storage)
    assert said not in first.text
    first.do({RULES: sl.Rules().changed({"checks.die": 30})})
    assert said in Tab("workbench", host=Host(), storage=storage).text
    assert said not in Tab("workbench", storage=storage).text
