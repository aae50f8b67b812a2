from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.tune.page.drafts import GOALS, OTHER_DRAFTS, TABS
from swimlab.ui.shared_fields import RULES
from tests.tune.page import COLD, HERO, SUSTAINED, scores, title, tune


def test_cold_water_goes_from_a_suggestion_to_the_published_rule():
    tab = tune("goals").click("Edit goal 2").click("Add ranks, cold")
    assert "None of them is in the 2015 rule" in tab.text
    assert tab.click("Add Cold water").shown("Cold water")
    tab.click("Modifiers").click("Cold water")
    for part in "check_bonus", "speed_percent":
        tab.set(title(f"modifiers.cold_water.{part}", tab[RULES]), 0)
    assert scores(tab)[0] == "This rule has no Cold water."
    # Half of 16 × (3 + 59) leaves 32 of 528 hexes, which is three checks.
    assert scores(tab.click("Numbers").set(SUSTAINED, 59))[1] == "✓ 51%"
    assert "Cold water" in tab.click("Publish").click("More ways").download("Copy as Markdown")
    saved = sl.Rules.load(tab.download("Save this draft"))
    assert saved["modifiers.cold_water.endurance_percent"] == -50
    assert tab.go("Explore").set("Cold water", True).shown("Cold water")


def test_a_modifiers_title_is_text_and_renaming_keeps_its_numbers():
    tab = tune(rules=COLD, goals=[replace(HERO, modifiers=["cold"])], section="modifiers")
    tab.click("Cold").set("Name", "<img src=x>")
    assert tab[RULES]["modifiers.cold.endurance_percent"] == -50
    for section in TABS:
        tab = tune(rules=tab[RULES], goals=tab[GOALS], section=section)
        assert "<img src=x>" in tab.text and not tab.soup("img", src="x") and not tab.error


@pytest.mark.parametrize(
    ("box", "typed", "cause"),
    [
        ("Your own modifier", "Strength", "clashes with the column “strength”"),
        ("Name", "fins", "clashes with the modifier “Fins”"),
        ("Name", " ", "needs a name"),
        ("Cold: speed", "-100", "Cold: speed must be above"),
    ],
)
def test_a_bad_modifier_is_refused_by_name(box, typed, cause):
    tab = tune(rules=COLD, section="modifiers").click("Cold").set(box, typed)
    assert cause in tab.error and tab[RULES] == COLD


def test_removing_a_modifier_takes_it_off_the_goals_and_can_be_undone():
    tab = tune(rules=COLD, goals=[replace(HERO, modifiers=["cold"])], section="modifiers")
    tab.go("Explore").set("Cold", True).go("Tune").click("Cold").click("Remove Cold")
    assert scores(tab, 0)[1] == "▼ 2.3%" and tab[GOALS] == (HERO,)
    assert not tab.click("Goals").click("Fit").wait().error
    assert tab.click("Undo")[RULES] == COLD and tab[GOALS][0].modifiers == ("cold",)


def test_one_title_has_one_name_in_every_draft():
    tab = tune("modifiers").click("Copy this draft").click("Add Cold water")
    name = list(tab[RULES].modifiers)[-1]
    tab.click("Edit Draft 1").set("Your own modifier", "cold Water")
    assert list(tab[RULES].modifiers)[-1] == name


def test_renaming_a_modifier_leaves_other_drafts_alone():
    tab = tune(rules=COLD, section="modifiers").click("Copy this draft").click("Cold")
    assert tab.set("Name", "Icy")[OTHER_DRAFTS][0].modifiers["cold"].title == "Cold"
    assert "calls it “Icy”" in tab.set("Your own modifier", "Cold").error
    tab.click("Remove Icy").set("Your own modifier", "Cold!")
    assert "cold" not in tab[RULES].modifiers
    assert "a different modifier in another" in tab.set("Name", "Cold").error


def test_a_modifiers_other_settings_wait_behind_its_name():
    tab = tune(rules=COLD, baseline=COLD, section="modifiers").click("Cold")
    tab.set("Group", "water").set("Applies while sprinting too", False)
    assert "is a copy of" not in tab.text
    tab.set(title("modifiers.cold.extra_tries"), 1).set(title("modifiers.cold.gap_percent"), 50)
    assert "−50% endurance" in tab.click("Cold").text.replace("-", "−")
    options = {"gap_percent": 50, "extra_tries": 1, "in_sprint": False, "group": "water"}
    assert tab[RULES] == COLD.with_modifier("cold", endurance_percent=-50, **options)
