"""The scorecard, goals, drafts and fitting.

The hero, at 16 and 16, has 48 hexes of sprint and 16 more for each point of sustained endurance.
Of half a mile's 528 hexes the rest are exhausted, with a check at 80% every 9.
"""

from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.tune.goals import STARTER_GOALS
from swimlab.tune.page.drafts import BASELINE, GOALS
from swimlab.tune.ranges import tunable_keys
from swimlab.ui.shared_fields import RULES
from tests.tab import Tab

RIVER, HERO, CHANNEL = STARTER_GOALS
MORE = "Rename, remove"
SUSTAINED = "Sustained endurance"


def tune(**given):
    return Tab("workbench", **given)


def columns(tab):
    return [next(head.stripped_strings) for head in tab.soup.select(".sl-scorecard thead th")[1:]]


def scores(tab, goal=1):
    cells = tab.soup.select(".sl-scorecard tbody tr")[goal]("td")
    parts = [cell.select(":scope > :not(.sl-cost)") for cell in cells]
    return [" ".join(" ".join(part.text for part in each).split()) for each in parts]


def costs(tab, goal=1):
    cells = tab.soup.select(".sl-scorecard tbody tr")[goal].select(".sl-cost")
    return [", ".join(cell.stripped_strings) for cell in cells]


def test_a_newcomer_has_three_goals_of_which_two_are_met():
    tab = tune()
    assert tab.headline == "Draft 1 meets 2 of 3 goals."
    assert (columns(tab), scores(tab)) == (["Baseline", "Draft 1"], ["▼ 2.3%"] * 2)  # 17 checks
    assert scores(tab, 2) == ["✓ almost 0%"] * 2 and "a lot to roll" not in tab.text
    assert [each.met for each in tab.app.screen.view.result()] == [True, False, True]


def test_the_scorecard_gives_the_rolls_and_the_time_in_the_readers_units():
    # 48 hexes at 9 1/2, 320 at 4 3/4 and 160 at 1 1/2 take 179.1 rounds.
    assert costs(tune()) == ["17 rolls, 36 minutes"] * 2
    tab = tune(units="hexes")
    assert costs(tab) == ["17 rolls, 179.1 rounds"] * 2 and "half a mile (528 hexes)" in tab.text
    assert (
        tab.click("Consequences")
        .figures()[0]["layout"]["xaxis"]["title"]["text"]
        .endswith("(hexes)")
    )


def test_an_open_goal_is_answered_and_need_not_wish_for_anything():
    tab = tune().click("Add a goal").set("Distance", "700 m").set("Wanted", "I'm just asking")
    assert tab.headline == "0.8% of ordinary swimmers make it 700 m in a calm."
    assert tab.click("Done").headline == "Draft 1 meets 2 of 3 goals."
    assert scores(tab, 3) == ["0.8%"] * 2
    assert (
        tab.click("Edit goal 4")
        .click("Undo")
        .click("Undo")
        .click("Undo")
        .headline.startswith("Draft")
    )


@pytest.mark.parametrize(("endurance", "cell"), [(27, "▼ 33%"), (28, "✓ 51%"), (29, "▲ 80%")])
def test_the_scorecard_follows_an_edit(endurance, cell):
    assert scores(tune().click("Numbers").set(SUSTAINED, endurance)) == ["▼ 2.3%", cell]


def test_a_goal_is_written_in_the_authors_own_terms():
    tab = tune(goals=[]).click("Add a goal").set("Name", "<i>Feat").set("Who", "One swimmer")
    tab.set("Strength", 16).set("Constitution", 16).set("Distance", "Half a mile")
    tab.set("Wanted", "Between").set("To", "11 in 20").set("From", "45")
    assert tab[GOALS] == (replace(HERO, name="<i>Feat"),) and "<i>Feat" in tab.text
    tab.set("Fins", True).set("Wind", "Gentle").click("Done")
    assert "half a mile (805 m) in a gentle breeze (with fins): 45% to 55%" in tab.text
    assert tab.click("Goal 1").click("Remove this goal").headline == "There are no goals yet."
    assert len(tab.click("Undo")[GOALS]) == 1


@pytest.mark.parametrize(
    ("box", "typed", "meant"),
    [
        ("Distance", "250", {"distance": 250}),
        ("Distance", "50 yards", {"distance": 150}),
        ("Distance", "2 1/2 miles", {"distance": 13200}),
        ("Distance", "a quarter of a mile", {"distance": 1320}),
        ("Distance", "1,5km", {"distance": 1500, "units": "metres"}),
        ("Distance", "1234.5678 m", {"distance": 1234.5678, "units": "metres"}),
        ("Distance", "22,440 hexes", {"distance": 22440, "units": "hexes"}),
        ("Most rolls", "30", {"most_rolls": 30}),
        ("Distance", "1 hex", {"distance": 1, "units": "hexes"}),
        ("Chance", "9 times in 10", {"at_least": 0.9}),
        ("Chance", "1 in 1,000", {"at_least": 0.001}),
        ("Chance", "Even odds", {"at_least": 0.5}),
        ("Chance", "0.95%", {"at_least": 0.0095}),
        ("Chance", "2/3", {"at_least": 2 / 3}),
        ("Chance", "12,5 percent", {"at_least": 0.125}),
    ],
)
def test_what_is_typed_is_understood_and_reads_back(box, typed, meant):
    tab = tune().click("Edit goal 1").set(box, typed)
    assert tab[GOALS][0] == replace(RIVER, **meant)
    assert tab.set(box, tab.shown(box))[GOALS][0] == replace(RIVER, **meant) and not tab.error


@pytest.mark.parametrize(
    ("box", "typed"),
    [("Distance", "3 leagues"), ("Distance", "-5"), ("Chance", "150"), ("Chance", "1 in 0")],
)
def test_a_bad_entry_stays_in_its_box_and_locks_nothing(box, typed):
    tab = tune().click("Edit goal 1").set(box, typed)
    assert typed in tab.error and tab.shown(box) == typed and tab[GOALS] == STARTER_GOALS
    assert not tab.click("Numbers").error


def test_a_bare_fraction_of_one_is_not_guessed_at():
    assert "Type 95% or 0.95%" in tune().click("Edit goal 1").set("Chance", "0.95").error


def test_a_range_opens_round_its_chance_and_may_be_typed_backwards():
    tab = tune(goals=[]).click("Add a goal").set("Wanted", "Between")
    assert tab[GOALS][0].bounds == [0.45, 0.55]
    assert "now 70% too" in tab.set("From", 70).text
    assert "swapped: 30% to 70%" in tab.set("To", 30).text and tab[GOALS][0].bounds == [0.3, 0.7]


def test_a_phones_chips_are_named_and_the_missed_come_first_among_many():
    chips = tune(goals=[RIVER] * 7 + [HERO]).soup.select(".sl-chips > span")
    words = [" ".join(chip.stripped_strings) for chip in chips]
    assert words == ["A hero's feat ▼ 2.3%", *["A river ✓ over 99.9%"] * 2, "and 5 more"]


def test_drafts_are_copied_renamed_switched_and_removed():
    tab = tune().click("Numbers").set(SUSTAINED, 28).click("Copy this draft").set(SUSTAINED, 29)
    tab.click(MORE).set("Draft's name", "Easy")
    assert columns(tab) == ["Baseline", "Draft 1", "Easy"]
    assert scores(tab) == ["▼ 2.3%", "✓ 51%", "▲ 80%"]
    assert tab.click("Edit Draft 1").shown(SUSTAINED) == "28"
    assert scores(tab.click("Remove this draft")) == ["▼ 2.3%", "▲ 80%"]
    assert scores(tab.click("Undo")) == ["▼ 2.3%", "✓ 51%", "▲ 80%"]


def test_a_ninth_draft_is_refused():
    tab = tune()
    for _ in range(8):
        tab.click("Copy this draft")
    assert "at most 8 drafts" in tab.error and len(columns(tab)) == 9


def test_a_change_of_baseline_can_be_undone_and_its_message_goes():
    tab = tune().click("Numbers").set(SUSTAINED, 28).click(MORE).click("Make it the baseline")
    assert scores(tab) == ["✓ 51%"] * 2 and "is now the baseline" in tab.text
    assert scores(tab.click("Undo")) == ["▼ 2.3%", "✓ 51%"]
    assert "is now the baseline" not in tab.text


@pytest.mark.parametrize("way", ["reload", "another tab", "link", "file"])
def test_goals_and_drafts_travel_whole(way):
    tab = tune().click("Edit goal 2").set("Name", "Feat").click("Numbers").set(SUSTAINED, 27)
    tab.click(MORE).click("Make it the baseline").click("Copy this draft").set(SUSTAINED, 29)
    tab.click("Edit Draft 1").set(SUSTAINED, 28).click("Save or open")
    saved = tab.download("Save goals and drafts").encode()
    there = {
        "reload": tab.reload,
        "another tab": lambda: tune(storage=tab.storage),
        "link": lambda: Tab(link=tab.click("More ways").download("Copy the link")),
        "file": lambda: tune().click("Publish").upload("Open a file", saved),
    }[way]()
    assert scores(there) == ["▼ 33%", "✓ 51%", "▲ 80%"]
    assert (there.headline, there[GOALS][1].name) == ("Draft 1 meets every goal.", "Feat")


def test_an_edit_in_an_older_tab_keeps_the_newer_ones_work():
    older = tune().click("Numbers")
    newer = tune(storage=older.storage).click("Add a goal").click("Numbers").set(SUSTAINED, 28)
    newer.click(MORE).set("Draft's name", "Mine").click("Make it the baseline")
    older.set("Check bonus", 1)
    assert older[RULES].yours == {"endurance.sustained": 28, "checks.bonus": 1}
    assert (older[RULES].name, older[BASELINE].name, len(older[GOALS])) == ("Mine", "Mine", 4)


def test_a_fit_is_previewed_before_it_changes_anything():
    tab = tune().click("Fit").wait()
    assert "least change that meets every goal" in tab.text and "“Least” adds up" in tab.text
    assert (columns(tab)[-1], scores(tab)) == ("The fit", ["▼ 2.3%", "▼ 2.3%", "✓ 51%"])
    assert costs(tab)[-1].startswith("3 rolls") and not tab.figures()
    assert tab.click("Apply it")[RULES].yours == {"endurance.sustained": 28}
    tab.click("Undo").click("Fit").wait().click("Keep it as a new draft")
    assert (columns(tab)[-1], scores(tab)) == ("Fit 1", ["▼ 2.3%", "▼ 2.3%", "✓ 51%"])


def test_an_old_fit_cannot_wipe_a_later_edit():
    tab = tune().click("Fit").wait()
    old_button = tab.button("Apply it")
    tab.click("Numbers").set("Check bonus", 1).click("Goals").press(old_button)
    assert tab[RULES].yours == {"checks.bonus": 1} and "Apply it" not in tab.text


def test_a_clash_names_its_goals_and_offers_the_nearest_draft():
    feeble = replace(HERO, name="Feeble", at_least=None, at_most=0.01)
    tab = tune(goals=[RIVER, HERO, feeble]).click("Fit").wait()
    assert "“A hero's feat” and “Feeble” can't hold together" in tab.text
    assert tab.click("Apply it").headline == "Draft 1 meets 2 of 3 goals."


def test_goals_that_would_go_by_the_same_name_are_numbered():
    twins = [sl.Goal(distance=9, at_least=0.9), sl.Goal(distance=9, at_most=0.1)]
    names = [f"“Ordinary swimmers, 9 hexes (goal {number})”" for number in (1, 2)]
    assert " and ".join(names) in tune(goals=twins).click("Fit").wait().text


def test_a_draft_that_only_trades_one_goal_for_another_is_not_urged():
    mile = replace(HERO, name="Mile", distance=5280, at_least=0.9, at_most=None)
    tab = tune(goals=[HERO, mile], rules=sl.Rules().changed({"endurance.sustained": 28}))
    assert "under any numbers" in tab.click("Fit").wait().text and "Tick other" not in tab.text
    assert "no more goals than your draft does now. It would break “A hero's feat”." in tab.text
    assert not tab.button("Apply it").get("class")
    assert tune().click("Fit").wait().button("Apply it")["class"] == ["sl-primary"]


def test_the_map_can_show_one_goal_alone():
    figure = tune().click("Map where").set("Show", "A hero's feat").figures()[0]
    assert [t["name"] for t in figure["data"] if t["showlegend"]] == ["A hero's feat", "This draft"]


def test_a_long_fit_shows_progress_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr("swimlab.tune.fit.SLICE_SECONDS", 0)
    tab = tune().click("Fit")
    assert float(tab.soup.progress["value"]) < 1
    assert not tab.click("Stop").soup.progress and "wasn't complete" in tab.text
    assert "least change" in tab.click("Fit").reload().wait().text


def test_from_one_to_four_numbers_may_move_and_speeds_move_by_the_column():
    tab = tune().click("Other numbers").set("Check bonus", True).set("Exhausted speeds", True)
    assert "at most 4" in tab.set("Check die", True).error and not tab.shown("Check die")
    assert len(tab.soup.select(".sl-movable")) == len(tunable_keys(sl.Rules()))
    assert "at least one" in tune(movable=[]).click("Fit").error


def test_a_click_on_the_map_tries_that_point():
    tab = tune().click("Map where each goal holds")
    tab.send("act", name=tab.soup.find("swim-plot")["data-name"], value=[28.3, 6.8])
    assert tab[RULES].yours == {"endurance.sustained": 28, "checks.rounds": 7}
    assert tab.click("Undo")[RULES] == sl.Rules()


def test_the_map_reaches_a_fit_that_is_past_the_usual_range():
    far = replace(HERO, distance=50_000, units="hexes", at_most=None, at_least=1)
    figure = tune(goals=[far]).click("Fit").wait().click("Map where").figures()[0]
    (fitted,) = next(trace["x"] for trace in figure["data"] if trace["name"] == "The fit")
    assert 3100 < fitted < figure["layout"]["xaxis"]["range"][1]


@pytest.mark.parametrize("typed", ["29 to 40", "29-40", "29 – 40"])
def test_a_fit_keeps_to_the_authors_own_range(typed):
    tab = tune(goals=[replace(HERO, at_most=None)], movable=["endurance.sustained"])
    tab.click("Set how far").set("Range of Sustained endurance", typed).click("Set how far")
    assert "Sustained endurance: 29 to 40" in tab.text
    there = Tab(link=tab.reload().frame["address"]).click("Fit").wait()
    assert there.click("Apply it")[RULES].yours == {"endurance.sustained": 29}


@pytest.mark.parametrize(
    ("typed", "cause"), [("40", "such as 0 to"), ("9 to 1", "start with"), ("-5 to 9", "above 0")]
)
def test_a_bad_range_is_refused_in_plain_words(typed, cause):
    tab = tune().click("Set how far").set("Range of Sustained endurance", typed)
    assert cause in tab.error and "endurance.sustained" not in tab.error
