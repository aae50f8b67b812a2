"""Modifiers, the speed table, consequences and publishing."""

from dataclasses import replace
from fractions import Fraction

import pytest

import swimlab as sl
from swimlab.tune.goals_file import goals_from_data
from swimlab.tune.page import SECTIONS
from swimlab.tune.page.drafts import GOALS, OTHER_DRAFTS
from swimlab.ui.shared_fields import RULES
from tests.tune.page.test_goals import HERO, RIVER, SUSTAINED, columns, scores, tune

ROWS = "Your rows, in hexes a round"
HEADINGS = "Str,Sprint,Sustained,Exhausted\n"
COLD = sl.Rules().with_modifier("cold", title="Cold", endurance_percent=-50)


def titles(tab):
    return [figure["layout"]["title"]["text"] for figure in tab.figures()]


def test_cold_water_goes_from_a_suggestion_to_the_published_rule():
    tab = tune().click("Edit goal 2").click("Add ranks, cold")
    assert "swimlab's suggestions" in tab.text
    tab.click("Add Cold water").set("Cold water: check bonus", 0).set("Cold water: speed", 0)
    assert tab.shown("Cold water")
    assert scores(tab)[0] == "2.3% without Cold water"
    # Half of 16 × (3 + 59) leaves 32 of 528 hexes, which is three checks.
    assert scores(tab.click("Numbers").set(SUSTAINED, 59))[1] == "✓ 51%"
    assert "| Cold water | " in tab.click("Publish").click("More ways").download("Copy as Markdown")
    saved = sl.Rules.load(tab.download("Save this draft"))
    assert saved["modifiers.cold_water.endurance_percent"] == -50
    assert tab.go("Explore").set("Cold water", True).shown("Cold water")


def test_a_modifiers_title_is_text_and_renaming_keeps_its_numbers():
    tab = tune(rules=COLD, goals=[replace(HERO, modifiers=["cold"])], section="modifiers")
    tab.click("Cold").set("Called", "<img src=x>")
    assert tab[RULES]["modifiers.cold.endurance_percent"] == -50
    for section in SECTIONS:
        tab = tune(rules=tab[RULES], goals=tab[GOALS], section=section)
        assert "<img src=x>" in tab.text and not tab.soup("img", src="x") and not tab.error


@pytest.mark.parametrize(
    ("box", "typed", "cause"),
    [
        ("Your own modifier", "Strength", "clashes with the column “strength”"),
        ("Called", "fins", "clashes with the modifier “Fins”"),
        ("Called", " ", "needs a name"),
        ("Cold: speed", "-100", "Cold: speed must be above"),
    ],
)
def test_a_bad_modifier_is_refused_by_name(box, typed, cause):
    tab = tune(rules=COLD, section="modifiers").click("Cold").set(box, typed)
    assert cause in tab.error and tab[RULES] == COLD


def test_removing_a_modifier_says_where_it_was_used_and_can_be_undone():
    tab = tune(rules=COLD, goals=[replace(HERO, modifiers=["cold"])], section="modifiers")
    tab.go("Explore").set("Cold", True).go("Tune").click("Cold").click("Remove Cold")
    assert "in the goal “A hero's feat” and the swimmer" in tab.text
    assert scores(tab, 0)[1] == "▼ 2.3%" and tab[GOALS] == (HERO,)
    assert not tab.click("Goals").click("Fit").wait().error
    assert tab.click("Undo")[RULES] == COLD and tab[GOALS][0].modifiers == ("cold",)


def test_a_draft_that_lacks_a_goals_modifier_does_not_meet_it():
    tab = tune(other_drafts=[COLD], goals=[replace(RIVER, at_least=0.5, modifiers=["cold"])])
    assert tab.headline == "Draft 1 meets 0 of 1 goal." and "“A river” needs Cold" in tab.text
    assert scores(tab, 0)[1] == "over 99.9% without Cold" and "Tick up to" not in tab.text
    assert tab.click("Copy Cold into")[RULES] == COLD and tab.headline.endswith("every goal.")


def test_a_goal_finds_its_modifier_in_a_draft_that_knows_it_by_another_name():
    theirs = sl.Rules().with_modifier("chill", title="COLD", endurance_percent=-50)
    tab = tune(rules=theirs, other_drafts=[COLD], goals=[replace(HERO, modifiers=["cold"])])
    assert scores(tab, 0)[1:] == ["▼ 1 in 4,800"] * 2  # 38 checks


def test_one_title_has_one_name_in_every_draft():
    tab = tune(section="modifiers").click("Copy this draft").click("Add Cold water")
    name = list(tab[RULES].modifiers)[-1]
    tab.click("Edit Draft 1").set("Your own modifier", "cold Water")
    assert list(tab[RULES].modifiers)[-1] == name


def test_renaming_a_modifier_leaves_other_drafts_alone():
    tab = tune(rules=COLD, section="modifiers").click("Copy this draft").click("Cold")
    assert tab.set("Called", "Icy")[OTHER_DRAFTS][0].modifiers["cold"].title == "Cold"
    assert "calls it “Icy”" in tab.set("Your own modifier", "Cold").error
    tab.click("Remove Icy").set("Your own modifier", "Cold!").click("Cold!")
    assert "cold" not in tab[RULES].modifiers
    assert "a different modifier in another" in tab.set("Called", "Cold").error


def test_dice_are_typed_as_players_write_them():
    tab = tune(section="numbers").set("Check die", "3d6")
    assert tab[RULES].yours == {"checks.dice": 3, "checks.die": 6} and "rolls 3d6" in tab.text
    assert tab.set("Dice rolled", "D12")[RULES].yours == {"checks.die": 12}
    assert tab.set("Check die", "11d6").error.startswith("Dice rolled must be")


def test_a_modifiers_other_settings_wait_behind_its_name():
    tab = tune(rules=COLD, baseline=COLD, section="modifiers").click("Cold")
    tab.set("Group", "water").set("Counts in the sprint too", False)
    assert "still the same" not in tab.text
    tab.set("Extra tries", 1).set("Cold: gap between checks", 50).click("Cold")
    assert "water · 1 extra try · not in the sprint" in tab.text
    options = {"gap_percent": 50, "extra_tries": 1, "in_sprint": False, "group": "water"}
    assert tab[RULES] == COLD.with_modifier("cold", endurance_percent=-50, **options)


def test_a_goal_with_two_of_a_group_is_refused_by_name_and_can_be_mended():
    both = replace(HERO, modifiers=["low", "high"])
    tab = tune(section="modifiers").set("Your own ranks", "Low and High")
    tab = tune(rules=tab[RULES], goals=[both])
    assert "“Low” and “High” are both in the group “rank”" in tab.text
    assert tab.headline == "Draft 1 meets 0 of 1 goal."
    assert tab.click("Edit that goal").set("Rank", "High")[GOALS][0].modifiers == ("high",)


@pytest.mark.parametrize("separator", [", ", "\t", ";"])
def test_bare_rows_are_given_their_headings(separator):
    rows = "3,2,1,1/2\n10,6,3,1\n18,12,6,2".replace(",", separator)
    tab = tune(section="table").set(ROWS, rows)
    assert tab.shown(ROWS).startswith("Strength") and "typo" not in tab.text
    assert tab.click("Use this table")[RULES]["speeds.3.exhausted"] == Fraction(1, 2)
    assert "Row 2: there is no number under exhausted." in tab.set(ROWS, "3, 2, 1").error


def test_the_preview_points_out_a_likely_typo():
    tab = tune(section="table").set(ROWS, "3, 2, 1, 1/2\n10, 6, 30, 1\n18, 12, 6, 2")
    assert "At strength 10, the sustained speed (30) is above the sprint speed (6)." in tab.text
    assert "30 hexes a round at strength 10, and 6 at strength 18" in tab.text


def test_a_name_that_the_page_made_up_is_not_published():
    tab = tune().click("Fit").wait().click("Keep it as a new draft").click("Publish")
    assert "<h2>Swimming</h2>" in tab.download("Download the post")
    assert "Swimming: North" in tab.set("Rule's name", "North").download("Download the post")


def test_a_few_rows_are_previewed_and_then_interpolated():
    tab = tune(section="table").set(ROWS, HEADINGS + "3,3,1,2/3\n10,10,3,1\n18,12,5,2")
    assert "3 of the 25 strengths" in tab.text and tab.figures() and not tab[RULES].yours
    draft = tab.click("Use this table")[RULES]
    assert (draft["speeds.5.sprint"], draft.label("speeds.5.sprint")) == (5, "assumed")
    assert (draft["speeds.18.exhausted"], draft.label("speeds.18.exhausted")) == (2, "yours")


@pytest.mark.parametrize(("fill", "sprint"), [("Keep the other rows", 4), ("Fill in the rest", 8)])
def test_one_row_spares_the_stated_cell(fill, sprint):
    tab = tune(section="table").set(ROWS, HEADINGS + "10,13,3,1").click(fill)
    draft = tab.click("Use this table")[RULES]
    assert draft["speeds.5.sprint"] == sprint
    assert draft["speeds.18.exhausted"] == Fraction(5, 3)
    assert draft.label("speeds.18.exhausted") == "stated"


def test_a_bad_upload_loses_nothing():
    tab = tune(section="table").set(ROWS, HEADINGS + "10,13,3,1")
    assert "Row 2" in tab.upload("Upload a table", (HEADINGS + "10,fast,3,1").encode()).error
    assert tab.shown(ROWS).endswith("10,13,3,1")
    assert tab.click("Publish").upload("Open a file", b"\x89PNG").error
    assert len(tab[GOALS]) == 3


def test_our_speeds_are_a_reconstruction_even_scaled_saved_and_uploaded():
    tab = tune(section="table").click("Scale a column")
    for column in ("Sprint", "Sustained", "Exhausted"):
        tab.set("Column", column).click("Scale it")
    assert "reconstruction" in tab.click("Publish").download("Download the post")
    ours = tune(section="publish").click("More ways").download("Save its speeds").encode()
    tab = tune(section="table").upload("Upload a table", ours).click("Use this table")
    assert "reconstruction" in tab.click("Publish").download("Download the post")


def test_a_rule_file_opens_beside_the_work_in_hand():
    theirs = COLD.changed({}, name="Theirs").to_toml().encode()
    tab = tune().click("Numbers").set(SUSTAINED, 28).click("Publish")
    assert columns(tab.upload("Open a file", theirs)) == ["Baseline", "Draft 1", "Theirs"]
    assert columns(tune(section="keep").upload("Open a file", theirs)) == ["Baseline", "Theirs"]


def test_what_is_previewed_is_what_is_downloaded_whatever_is_mistyped():
    tab = tune(section="solve").set("Distance", -5).click("Numbers").set("Check bonus", 1)
    tab.set("Sprint endurance", 0.55).set(SUSTAINED, "lots").click("Publish")
    for text in (tab.soup.select_one(".sl-rule-text").text, tab.download("Download the post")):
        assert "0.55 hexes" in text and "20 hexes for each point" in text
        assert "1 point" in text and "1 points" not in text


def test_two_drafts_are_compared_on_the_goal_that_they_change():
    tab = tune(units="feet").click("Numbers").set(SUSTAINED, 29)
    tab.click("Copy this draft").set(SUSTAINED, 28)
    tab.click("Consequences").set("Against", "Draft 1")
    assert tab.shown("For") == "A hero's feat"
    assert "What Draft 1 Draft 2 Sustained endurance 29 hexes a point 28 hexes a point" in tab.text
    curves = {
        t["name"]: dict(zip(t["x"], t["y"], strict=True))[2640] for t in tab.figures()[0]["data"]
    }
    assert (curves["Draft 1"], curves["Draft 2"]) == pytest.approx((80, 51.2))
    assert "The speed tables" not in titles(tab)


def test_a_scaled_column_is_one_change_and_one_picture():
    tab = tune(rules=sl.Rules().scaled("sprint", 2), section="compare")
    assert "The speed tables" in titles(tab) and "speed at strength" not in tab.text
    row = "| 3 at strength 1 and 14 at strength 25 | 6 at strength 1 and 28 at strength 25 |"
    assert row in tab.click("Publish").click("More ways").download("Copy as Markdown")


def test_what_matters_says_which_way_to_move():
    tab = tune().click("Consequences").click("What matters")
    assert "Raise “Tries at a check” to 2 rolls, which gives 50%" in tab.text  # 0.96 ** 17
    assert "no time to move" in tune(distance=9, wind=8, answer="time", section="matters").text


def test_oddities_set_apart_what_the_draft_brings():
    tab = tune(rules=sl.Rules().scaled("exhausted", 10), section="audit")
    new, old = tab.text.split("New in this draft")[1].split("In this draft and in the baseline")
    assert "out of order" in new and "never fail" in old and "Byron" in old
    assert f"The baseline: {sl.audit(units='metres')[0].example}" in old


def test_a_program_that_sets_the_question_is_answered_first():
    board = sl.workbench()
    board.controls["distance"].value = 700.001
    assert repr(board).startswith("0.8% of ordinary swimmers make it 700 m")


def test_an_old_question_becomes_one_goal_however_often_it_is_set():
    board = sl.workbench(rules=COLD)
    board.update(distance=100, units="feet", wind=0)
    board.update(target=95, modifiers=["cold"], solve_own="modifiers.cold.endurance_percent")
    *others, asked = goals_from_data(board.controls["goals"].value)
    assert (len(others), asked) == (3, replace(RIVER, name="A quick question", modifiers=["cold"]))
    assert board.controls["movable"].value == ["modifiers.cold.endurance_percent"]
    board.controls["target"].value = 150
    assert "at most 100%" in board.error


@pytest.mark.parametrize(
    "goal",
    [
        replace(HERO, swimmer=sl.Swimmer(9, 9, can_swim=False)),
        replace(HERO, swimmer=sl.Swimmer(3, 25), distance=1e20),
        replace(RIVER, wind=9, modifiers=["lost"]),
        replace(RIVER, distance=0),
        replace(RIVER, modifiers=["low", "high"]),
        replace(HERO, at_least=None, at_most=None, most_rolls=0),
        None,
    ],
)
def test_every_section_shows_for_odd_goals(goal):
    rules = COLD.with_modifier("low", group="rank").with_modifier("high", group="rank")
    for section in SECTIONS:
        tab = tune(rules=rules, goals=[goal] if goal else [], section=section)
        assert not tab.error and not {"nan", "inf"} & set(tab.text.split())


def test_one_pasted_row_changes_only_that_row():
    draft = tune(section="table").set(ROWS, "10, 13, 3, 1").click("Use this table")[RULES]
    assert set(draft.yours) == {
        f"speeds.10.{pace}" for pace in ("sprint", "sustained", "exhausted")
    }
    assert draft["speeds.9.sprint"] == 6


def test_guesses_stay_guesses_in_another_draft_and_a_typed_one_is_the_authors():
    tab = tune(section="table").set(ROWS, "3, 2, 1, 1/2\n18, 12, 6, 2").click("Use this table")
    filled = sl.speeds_csv(tab[RULES]).encode()
    other = tune(section="table").upload("Upload a table", filled).click("Use this table")
    assert other[RULES].label("speeds.10.sprint") == "assumed" and "reconstruction" in other.text
    tab = (
        tune(section="table")
        .click("See or edit")
        .set(sl.Rules().tunable("speeds.9.sprint").title, 6)
    )
    assert tab[RULES].yours == {"speeds.9.sprint": 6}
