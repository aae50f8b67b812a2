from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.tune.page.drafts import BASELINE, GOALS
from swimlab.ui.shared_fields import RULES
from tests.tab import Tab
from tests.tune.page import BONUS, COLD, HERO, MORE, SUSTAINED, columns, scores, tune


def test_drafts_are_copied_renamed_switched_and_removed():
    tab = tune().set(SUSTAINED, 28).click("Copy this draft").set(SUSTAINED, 29)
    tab.click(MORE).set("Draft's name", "Easy")
    assert columns(tab) == ["2015 rule", "Draft 1", "Easy"]
    assert scores(tab) == ["▼ 2.3%", "✓ 51%", "▲ 80%"]
    assert tab.click("Edit Draft 1").shown(SUSTAINED) == "28"
    assert scores(tab.click("Remove this draft")) == ["▼ 2.3%", "▲ 80%"]
    assert scores(tab.click("Undo")) == ["▼ 2.3%", "✓ 51%", "▲ 80%"]


def test_a_ninth_draft_is_refused():
    tab = tune()
    for _ in range(8):
        tab.click("Copy this draft")
    assert "at most 8 drafts" in tab.error and len(columns(tab)) == 9


def test_a_change_of_baseline_can_be_undone():
    tab = tune().set(SUSTAINED, 28).click(MORE).click("Make it my starting point")
    assert scores(tab) == ["✓ 51%"] * 2 and columns(tab)[0] == "Starting point"
    assert scores(tab.click("Undo")) == ["▼ 2.3%", "✓ 51%"]


@pytest.mark.parametrize("way", ["reload", "another tab", "file"])
def test_goals_and_drafts_travel_whole(way):
    tab = tune("goals").click("Edit goal 2").set("Name", "Feat").click("Numbers").set(SUSTAINED, 27)
    tab.click(MORE).click("Make it my starting point").click("Copy this draft").set(SUSTAINED, 29)
    tab.click("Edit Draft 1").set(SUSTAINED, 28).click("Save or open")
    saved = tab.download("Save goals and drafts").encode()
    there = {
        "reload": tab.reload,
        "another tab": lambda: tune(storage=tab.storage),
        "file": lambda: tune().click("Publish").upload("Open a file", saved),
    }[way]()
    assert scores(there.click("Goals")) == ["▼ 33%", "✓ 51%", "▲ 80%"]
    assert (there.headline, there[GOALS][1].name) == (
        "Your rule (Draft 1) meets every goal.",
        "Feat",
    )


def test_an_edit_in_an_older_tab_keeps_the_newer_ones_work():
    older = tune()
    newer = (
        tune("goals", storage=older.storage).click("Add a goal").click("Numbers").set(SUSTAINED, 28)
    )
    newer.click(MORE).set("Draft's name", "Mine").click("Make it my starting point")
    older.set(BONUS, 1)
    assert older[RULES].yours == {"endurance.sustained": 28, "checks.bonus": 1}
    assert (older[RULES].name, older[BASELINE].name, len(older[GOALS])) == ("Mine", "Mine", 4)


def test_a_goal_finds_its_modifier_in_a_draft_that_knows_it_by_another_name():
    theirs = sl.Rules().with_modifier("chill", title="COLD", endurance_percent=-50)
    tab = tune(rules=theirs, other_drafts=[COLD], goals=[replace(HERO, modifiers=["cold"])])
    assert scores(tab, 0)[1:] == ["▼ 1 in 4,800"] * 2  # 38 checks


def test_a_link_holds_the_draft_in_hand_and_no_other():
    tab = tune().set(SUSTAINED, 77).click(MORE).set("Draft's name", "Secret")
    tab.click("Copy this draft").set("Draft's name", "Public").set(SUSTAINED, 28)
    link = tab.click("Publish").click("More ways").download("Copy the link")
    assert "Secret" not in str(links.decode(link)) and "77" not in str(links.decode(link))
    there = Tab(link=link).click("Goals")
    assert (columns(there), scores(there)) == (["2015 rule", "Public"], ["▼ 2.3%", "✓ 51%"])


def test_a_removed_draft_comes_back_after_an_edit_in_another_tab():
    first = tune().set(SUSTAINED, 28).click("Copy this draft").set(SUSTAINED, 29)
    first.click(MORE).click("Remove this draft")
    tune(storage=first.storage).set(BONUS, 1)
    for _ in range(2):
        if len(columns(first.send("memory"))) < 3:
            first.click("Undo")
    assert first[RULES]["endurance.sustained"] == 29 and len(columns(first)) == 3


def test_work_given_by_a_program_wins_over_the_browsers_memory():
    storage = tune("goals").click("Add a goal").click("Numbers").set(SUSTAINED, 99).storage
    rules = sl.Rules().changed({"endurance.sustained": 28})
    tab = tune(storage=storage, goals=(HERO,), rules=rules)
    assert (tab[GOALS], tab[RULES]) == ((HERO,), rules)
    assert tune(storage=storage)[RULES]["endurance.sustained"] == 99
