import ipywidgets as w
import pytest
from hypothesis import given, settings

import swimlab as sl
from tests import by_hand

PAGES = [sl.explorer, sl.workbench, sl.lesson, sl.at_the_table]


def test_the_explorer_opens_on_32_percent_and_keeps_it_in_other_units():
    board = sl.explorer()
    assert repr(board).startswith("32% chance to swim 700 m, in about 24 minutes.")
    board.controls["units"].value = "hexes"
    assert repr(board).startswith("32% chance to swim 459.32 hexes, in about 122.5 rounds.")
    board.controls["units"].value = "metres"
    assert board.controls["distance"].value == 700


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("strength", 10),
        ("constitution", 16),
        ("wind", 3),
        ("greased", True),
        ("fins", True),
        ("gills", True),
        ("distance", 750),
        ("load", 6),
        ("can_swim", False),
        ("sprint", False),
        ("speed_limit", "2/3"),
    ],
)
def test_every_explorer_control_matters(name, value):
    board = sl.explorer()
    before = board.view.answer.headline
    board.controls[name].value = value
    assert not board.error and board.view.answer.headline != before


def test_load_can_be_in_pounds():
    board = sl.explorer()
    board.update(load_unit="pounds", load=8.75)  # 5% of 175 lb
    assert repr(board).startswith("32%")
    board.update(body_weight=170)
    assert repr(board).startswith("Sinks")


def test_bad_input_shows_and_keeps_the_last_good_view():
    board = sl.explorer()
    good = board.view
    board.controls["distance"].value = -5
    assert board.error == "Distance must be 0 or more, not -5." and board.view is good
    assert sl.explorer(link=board.link_code()).controls["distance"].value == 700
    board.controls["distance"].value = 5
    assert not board.error


def test_a_refused_edit_leaves_the_draft_and_undo_steps_back():
    bench = sl.workbench()
    bench.edit({"endurance.sustained": 39})
    bench.edit({"checks.die": 12})
    bench.guarded(bench.edit)({"checks.rounds": 0})
    assert "above 0" in bench.error and bench.rules.yours == {
        "endurance.sustained": 39,
        "checks.die": 12,
    }
    bench.undo()
    assert repr(bench).startswith("50% of ordinary swimmers")


def test_overboard_opens_on_a_gale_and_25_minutes():
    board = sl.at_the_table()
    board.controls["question"].value = "overboard"
    # 125 rounds at 2/3, over 1.5, is 55.6 hexes: past checks at 51.75, 53.5 and 55.25.
    assert repr(board).startswith(
        "12% chance to be afloat after 25 minutes."
    ) and "generous" in repr(board)


@pytest.mark.parametrize("page", PAGES)
@settings(max_examples=6)
@given(rules=by_hand.rule_sets)
def test_every_choice_on_every_page_works_under_any_rules(page, rules):
    board = page(rules=rules)
    for name, control in board.controls.items():
        if isinstance(control, w.ToggleButtons | w.Dropdown) and name != "solve_for":
            start = control.index
            for index in [*range(len(control.options)), start]:
                control.index = index
                if name == "chapter":
                    board.update(guess=0, answer="1", crowd=1000)
                assert not board.error, (name, control.value)
    w.Widget.close_all()


@pytest.mark.parametrize(
    "change", [{"party": "str,con\n9,9"}, {"rules": sl.Rules().changed({"checks.die": 12})}]
)
def test_a_new_party_or_rule_starts_the_race_again(change):
    lesson = sl.lesson()
    lesson.update(chapter=6, who="party", clock=80.0, rolls=[[4], [], []])
    lesson.update(**change)
    assert repr(lesson).startswith("Ready to swim.")


def test_the_load_to_drop_uses_the_body_weight():
    board = sl.explorer()
    board.update(load=20, load_unit="pounds", body_weight=60)  # the limit is 3 lb
    assert "about 17 lb" in repr(board)


def test_slowing_down_is_advised_only_where_it_helps():
    board = sl.at_the_table()
    board.update(plan="downstream", along=1000)
    assert "Soonest isn't safest" in repr(board)
    board.update(plan="aim", landing=20, width=370, current=0.25)
    assert "Lands 20 m downstream" in repr(board) and "safest" not in repr(board)
