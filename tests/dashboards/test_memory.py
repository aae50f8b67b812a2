import json

import pytest

import swimlab as sl

MINE = sl.Rules().changed({"endurance.sustained": 39})
THEIRS = sl.Rules().changed({"checks.die": 12})
# As a browser holds it, in format 1.
STORED = {
    "draft": '{"format": 1, "state": '
    '{"rules": {"name": "", "yours": {"endurance.sustained": "39"}}, '
    '"baseline": {"name": "Old", "yours": {}}}}'
}


def visit(board, stored):
    storage = dict(stored)
    board.browser.store = storage.__setitem__
    board.guarded(board.memory.first_visit)(stored)
    return storage


def answer(board, choice):
    board.memory.question.children[0].children[1].children[choice].click()


def test_the_draft_comes_back_and_edits_are_stored():
    bench = sl.workbench()
    storage = visit(bench, STORED)
    assert (bench.rules, bench.baseline.name, bench.memory.question.value) == (MINE, "Old", None)
    bench.edit({"endurance.sustained": 40})
    assert json.loads(storage["draft"])["state"]["rules"]["yours"] == {"endurance.sustained": "40"}


def test_coming_back_from_another_page_with_the_same_draft_asks_nothing():
    bench = sl.workbench(rules=MINE)
    visit(bench, STORED)
    assert (bench.baseline.name, bench.memory.question.value) == ("Old", None)


@pytest.mark.parametrize("pasted", [False, True])
def test_a_link_never_overwrites_the_draft_unasked(pasted):
    link = sl.workbench(rules=THEIRS).link_code()
    bench = sl.workbench(link=None if pasted else link)
    storage = visit(bench, STORED)
    if pasted:
        bench.open_link(link)
    bench.edit({"checks.bonus": 1})
    assert bench.rules["checks.die"] == 12 and storage == STORED
    answer(bench, 0)
    assert bench.rules == MINE and storage == STORED


def test_the_user_may_keep_the_links_draft():
    bench = sl.workbench(rules=THEIRS)
    storage = visit(bench, STORED)
    answer(bench, 1)
    assert "checks.die" in storage["draft"]


@pytest.mark.parametrize(
    "text", ["{", '{"format": 2, "state": {}}', '{"format": 1, "state": {"rules": 3}}']
)
def test_what_cannot_be_read_is_not_overwritten(text):
    bench = sl.workbench()
    storage = visit(bench, {"draft": text})
    bench.edit({"checks.bonus": 1})
    assert storage == {"draft": text} and bench.memory.question.value == "draft"


def test_the_lesson_resumes_and_the_party_is_there():
    lesson = sl.lesson()
    visit(
        lesson,
        {
            "progress": '{"format": 1, "state": {"done": [0, 1]}}',
            "party": '{"format": 1, "state": {"party": "str,con\\n9,9"}}',
        },
    )
    assert (
        repr(lesson).startswith("Rolling checks")
        and lesson.controls["party"].value == "str,con\n9,9"
    )


def test_undo_cannot_bring_a_links_draft_back_over_mine():
    bench = sl.workbench(link=sl.workbench(rules=THEIRS).link_code())
    storage = visit(bench, STORED)
    bench.edit({"checks.bonus": 1})
    answer(bench, 0)
    bench.undo()
    assert bench.rules == MINE and storage == STORED


def test_the_draft_is_remembered_while_another_control_is_bad():
    bench = sl.workbench()
    storage = visit(bench, {})
    bench.controls["distance"].value = -1
    bench.edit({"checks.die": 12})
    assert bench.error and "checks.die" in storage["draft"]
