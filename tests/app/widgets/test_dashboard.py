"""A dashboard as a program meets it: its arguments, `update`, its traits and its controls."""

import inspect
import json
import pydoc

import ipywidgets as w
import pytest
from traitlets import TraitError

import swimlab as sl
from swimlab.app import links
from swimlab.app.app import App
from swimlab.app.widgets import dashboard
from swimlab.app.widgets.dashboard import _Shown
from tests.tab import Tab

PAGES = [sl.explorer, sl.workbench, sl.lesson, sl.at_the_table]
D12 = sl.Rules().changed({"checks.die": 12})


def watch(widget, name):
    changes = []
    widget.observe(changes.append, name)
    return changes


def from_the_browser(board, name, value):
    board._canvas._handle_custom_msg({"kind": "act", "name": name, "value": value, "id": name}, [])


@pytest.fixture
def drawings(monkeypatch):
    """List the page of each drawing."""
    pages, draw = [], App._drawn
    monkeypatch.setattr(App, "_drawn", lambda app, at: pages.append(at.page.name) or draw(app, at))
    return pages


RANKS = sl.Rules().with_modifier("novice", group="Rank").with_modifier("sage", group="Rank")
BAD = [
    (sl.explorer, {"strength": 99}, "99"),
    (sl.explorer, {"distance": "far"}, "far"),
    (sl.explorer, {"wind": "breezy"}, "breezy"),
    (sl.explorer, {"strenght": 9}, "“strength”"),
    (sl.explorer, {"speed_limit": "brisk"}, "brisk"),
    (sl.explorer, {"modifiers": ["finz"]}, "finz"),
    (sl.explorer, {"rules": RANKS, "modifiers": ["novice", "sage"]}, "Rank"),
    (sl.workbench, {"goals": "a mile"}, "goals"),
    (sl.workbench, {"solve_for": "checks.die"}, "solve_for"),
    (sl.lesson, {"lesson_modifiers": ["finz"]}, "finz"),
    (sl.lesson, {"chapter": 6, "rolls": [[4], [5]]}, "rolls"),  # for one swimmer
    (sl.at_the_table, {"foe_modifiers": ["finz"]}, "finz"),
    (sl.at_the_table, {"legs": [sl.Leg(9, modifiers=["finz"])]}, "finz"),
    (sl.at_the_table, {"party": "name,str,con\nAnn,9,ninety"}, "ninety"),
]


@pytest.mark.parametrize(("page", "values", "named"), BAD, ids=[str(list(v)) for _, v, _ in BAD])
def test_a_bad_value_raises_and_changes_nothing(page, values, named):
    board = page()
    before = repr(board), repr(board.controls)
    with pytest.raises(ValueError, match=named):
        board.update(units="feet", **values)
    assert (repr(board), repr(board.controls), board.error) == (*before, "")
    with pytest.raises(ValueError, match=named):
        page(**values)


def test_a_control_shows_an_unknown_modifier_as_an_error():
    page = sl.explorer()
    page.controls["modifiers"].value = ["finz"]
    assert "finz" in page.error and page.controls["modifiers"].value == []


def test_controls_are_arguments_which_come_after_a_link():
    link = links.encode("explorer", {"strength": 9, "constitution": 8})
    page = sl.explorer(link=link, strength=12, wind="gentle breeze", modifiers=["fins"])
    assert page.result == sl.swim(sl.Swimmer(12, 8, fins=True), wind=3)
    with pytest.raises(ValueError, match="link"):
        sl.explorer(link="hello", strength=12)


def greet(board, stored, **more):
    hello = {"kind": "hello", "id": "hello", "stored": stored, "changed": list(stored), **more}
    board._canvas._handle_custom_msg(hello, [])


def test_the_browsers_memory_does_not_override_an_argument():
    mine, goal = [sl.Goal(distance=9, at_least=0.5)], sl.Goal(distance=99, at_least=0.9)
    browser = Tab("workbench")
    browser.app.update({"goals": mine})
    stored = browser.send("memory").storage
    bench = sl.workbench(goals=[goal])
    greet(bench, stored)
    assert [each.goal for each in bench.result] == [goal]
    assert json.loads(bench._app.visit.memory.stored["draft"]) == json.loads(stored["draft"])


def test_under_voila_a_tabs_last_state_does_not_override_an_argument(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1:8866/")
    page = sl.explorer(strength=12)
    greet(page, {}, snapshot=Tab(strength=9, constitution=8).frame["snapshot"])
    assert page.result.swimmer == sl.Swimmer(12, 8)


@pytest.mark.parametrize("page", PAGES)
def test_help_names_the_main_controls_and_their_real_defaults(page):
    words, controls = pydoc.render_doc(page).split(), page().controls
    shown = {n: p.default for n, p in inspect.signature(page).parameters.items() if n in controls}
    defaults = {name: value for name, value in shown.items() if value is not None}
    assert all(name in words for name in defaults)
    assert "strength" in defaults and repr(page(**defaults)) == repr(page())


def test_help_lists_a_menus_choices():
    assert "'river', 'legs', 'overboard', 'turning', 'chase'" in sl.at_the_table.__doc__


def test_help_is_short_and_leaves_out_a_pages_own_notes():
    rows = {line.split()[0]: line for line in sl.explorer.__doc__.splitlines() if line}
    assert rows["exceptional"].endswith(" 0 to 100") and "modifiers" in rows
    assert "before_examples" not in rows and "proposal" not in sl.workbench.__doc__


def test_a_load_is_a_number_or_some_things():
    page = sl.explorer()
    for load, pounds in ("chain mail, shield", 35), (8.0, 8):
        page.controls["load"].value = load
        assert (page.controls["load"].value, page.result.swimmer.pounds) == (load, pounds)


@pytest.mark.parametrize("page", PAGES)
def test_rules_can_be_set_and_observed(page):
    board = page()
    changes, through_the_control = watch(board, "rules"), watch(board.controls["rules"], "value")
    board.rules = D12
    board.rules = D12
    for seen in (changes, through_the_control):
        assert [(change.old["checks.die"], change.new["checks.die"]) for change in seen] == [
            (20, 12)
        ]
    with pytest.raises(TraitError, match="Rules"):
        board.rules = "house.toml"
    assert (board.rules, board.error) == (D12, "")


@pytest.mark.parametrize("link", [w.link, w.dlink])
def test_an_edit_draws_each_linked_page_once(link, drawings):
    bench, page = sl.workbench(), sl.explorer()
    link((bench, "rules"), (page, "rules"))
    drawings.clear()
    bench.controls["rules"].value = D12
    assert drawings == ["workbench", "explorer"]
    assert page.result.chance_at(10_000) == 1  # constitution 17 can't fail on a d12
    drawings.clear()
    bench.update(units="feet")
    assert drawings == ["workbench"]
    page.rules = sl.Rules()
    assert bench.rules == (sl.Rules() if link is w.link else D12)


def test_a_new_name_or_label_is_passed_on_though_the_rules_are_equal():
    bench, page = sl.workbench(), sl.explorer()
    w.link((bench, "rules"), (page, "rules"))
    bench.rules = bench.rules.changed({}, name="Tidal")
    assert page.rules.name == "Tidal"
    bench.rules = bench.rules.changed({"speeds.10.sprint": 6.5})  # our guess, now the author's own
    assert page.rules == sl.Rules() and page.rules.label("speeds.10.sprint") == "yours"


def test_the_result_and_the_figures_follow_the_browser():
    page, view = sl.explorer(), sl.PlotView()
    results = watch(page, "result")
    w.dlink((page, "figures"), (view, "figure"), lambda figures: figures[0])
    page.update(units="hexes", strength=18)
    from_the_browser(page, "constitution", 10)
    assert [change.new.swimmer for change in results] == [sl.Swimmer(18, 17), sl.Swimmer(18, 10)]
    assert view.figure == page.figures[0] != sl.explorer(units="hexes", strength=18).figures[0]
    for name in ("result", "figures", "error"):
        with pytest.raises(TraitError, match="read-only"):
            setattr(page, name, None)


def test_what_nobody_reads_or_observes_is_never_worked_out(monkeypatch):
    page = sl.explorer()
    monkeypatch.setattr(_Shown, "result", property(pytest.fail))
    monkeypatch.setattr(dashboard, "plotly_figure", pytest.fail)
    rules = watch(page, "rules")
    page.update(strength=3, rules=D12)
    assert len(rules) == 1


def test_an_observer_of_everything_hears_of_the_result():
    page, names = sl.explorer(), []
    page.observe(lambda change: names.append(change.name))
    page.update(strength=3)
    assert names == ["result", "figures"]


def test_an_observer_may_change_the_page_again():
    page = sl.explorer()
    strength = page.controls["strength"]
    strength.observe(lambda change: setattr(strength, "value", min(change.new, 18)), "value")
    results = watch(page, "result")
    from_the_browser(page, "strength", 25)
    assert [change.new.swimmer.strength for change in results] == [18] == [strength.value]


def test_an_error_can_be_observed():
    page = sl.explorer()
    errors = watch(page, "error")
    page.controls["distance"].value = -5
    page.controls["distance"].value = 700
    assert [bool(change.new) for change in errors] == [True, False]


@pytest.mark.parametrize("page", PAGES)
def test_every_control_is_a_widget_and_is_listed(page):
    controls = page().controls
    assert [line.split()[0] for line in repr(controls).splitlines()] == ["name", *controls]
    for control in controls.values():
        assert isinstance(control, w.DOMWidget) and control.has_trait("value")
        assert "application/vnd.jupyter.widget-view+json" in control._repr_mimebundle_()


def test_a_list_can_be_linked_and_edited_in_place():
    cold = sl.Rules().with_modifier("cold", endurance_percent=-50)
    one, other = sl.explorer(rules=cold), sl.explorer(rules=cold)
    w.link((one.controls["modifiers"], "value"), (other.controls["modifiers"], "value"))
    one.controls["modifiers"].value += ["cold"]
    assert other.result.course.exhausted.start == 17 * 23 / 2
    assert "cold" in other.controls["modifiers"].children[0].value


def test_a_wrong_name_gets_a_suggestion():
    controls = sl.explorer().controls
    with pytest.raises(KeyError, match="Did you mean “strength”"):
        controls["Strenght"]
    assert "Strenght" not in controls and controls.get(3) is None


def test_a_figure_that_is_changed_and_set_again_is_redrawn_and_announced():
    view = sl.PlotView(figure := sl.plots.endurance(sl.swim(sl.Swimmer(9, 9))))
    changes = watch(view, "figure")
    view.figure = figure.update_layout(title="Changed")
    assert "Changed" in view.html and [change.new for change in changes] == [figure]
