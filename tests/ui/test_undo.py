"""Undo in one tab takes back that tab's own change, whatever another tab has done since."""

import pytest

import swimlab as sl
from swimlab.tune.page.drafts import GOALS, drafts, with_drafts
from swimlab.ui.party_editor import PARTY
from swimlab.ui.shared_fields import RULES
from swimlab.ui.store import SAID
from tests.app.test_memory import change
from tests.tab import Tab

KIND = sl.Rules().changed({"endurance.sustained": 39}, name="Kind")
HARSH = sl.Rules().changed({"checks.die": 30}, name="Harsh")
BONUS = {"checks.bonus": 1}


def all_drafts(tab):
    return [(draft.name, draft.yours) for draft in drafts(tab.send("memory").app.visit.state)]


def listed(*every):
    return [(draft.name, draft.yours) for draft in every]


@pytest.fixture
def tabs():
    """Give two tabs, of which the first has just removed the draft Harsh."""
    first = Tab("workbench").do(with_drafts([KIND, HARSH], 1)).do(with_drafts([KIND], 0))
    return first, Tab("workbench", storage=first.storage)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_removed_draft_comes_back_and_the_other_tabs_edit_stays(tabs, reloads):
    first, second = tabs
    change(second, "checks.bonus", 1)
    if reloads:
        first.send("memory").reload()
    assert first.click("Undo")[RULES] == HARSH
    assert all_drafts(first) == all_drafts(second) == listed(KIND.changed(BONUS), HARSH)


def test_a_draft_that_the_other_tab_added_stays_too(tabs):
    first, second = tabs
    copy = KIND.changed(BONUS, name="Copy")
    second.do(with_drafts([KIND, copy], 1))
    assert all_drafts(first.click("Undo")) == listed(KIND, HARSH, copy)


def test_each_tab_undoes_its_own_edits_to_one_draft():
    first = change(change(Tab("workbench"), "checks.die", 12), "checks.tries", 2)
    second = change(Tab("workbench", storage=first.storage), "checks.bonus", 1)
    change(change(first, "checks.dice", 2), "checks.dice", 3)
    change(second, "checks.bonus", 2)
    for left in (["dice", "die", "tries"], ["die", "tries"], ["die"], []):
        yours = dict(first.click("Undo")[RULES].yours)
        assert yours.pop("checks.bonus") == 2
        assert sorted(yours) == [f"checks.{name}" for name in left]
    assert first.button("Undo").has_attr("disabled")
    assert second.click("Undo")[RULES].yours == BONUS


def test_a_number_that_the_other_tab_set_last_stays_and_the_user_is_told():
    first = change(Tab("workbench"), "checks.die", 12)
    change(Tab("workbench", storage=first.storage), "checks.die", 30)
    assert first.click("Undo")[RULES]["checks.die"] == 30 and "another tab" in first[SAID]


def test_what_the_other_tabs_edit_relies_on_is_not_undone():
    first = Tab("workbench").do({RULES: sl.Rules().with_modifier("cold")})
    change(Tab("workbench", storage=first.storage), "modifiers.cold.check_bonus", -2)
    assert first.click("Undo")[RULES]["modifiers.cold.check_bonus"] == -2
    assert "other tab" in first.error


def test_a_removed_goal_comes_back_in_its_place():
    a, b, c, d = (sl.Goal(distance=far, at_least=0.5) for far in (10, 20, 30, 40))
    first = Tab("workbench").do({GOALS: [a, b, c]}).do({GOALS: [b, c]})
    Tab("workbench", storage=first.storage).do({GOALS: [b, d]})
    assert first.click("Undo")[GOALS] == (a, b, d)


@pytest.mark.parametrize(
    ("theirs", "both"),
    [
        ("Name,Str,Con\nBo,9,9\nCy,18,9\n", "Name,Str,Con\nAl,9,9\nBo,9,9\nCy,18,9\n"),
        ("Name,Con,Str\nBo,9,9\nCy,18,9\n",) * 2,  # Al's row would be misread under these headings
    ],
)
def test_a_removed_member_comes_back_to_a_table_with_the_same_headings(theirs, both):
    first = Tab("at_the_table", who="party").do({PARTY: "Name,Str,Con\nAl,9,9\nBo,9,9\nCy,9,9\n"})
    first.do({PARTY: "Name,Str,Con\nBo,9,9\nCy,9,9\n"})
    Tab(storage=first.storage).do({PARTY: theirs})
    assert first.click("Undo")[PARTY] == both
