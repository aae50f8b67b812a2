import pytest

from swimlab.answers.drawing import OTHER
from swimlab.core.parameters import PACES, READINGS, SPEED_KEYS
from swimlab.tune.page.numbers import FOLDED_GROUPS
from swimlab.ui.screen import OPEN_FOLDS
from tests.tune.page import BONUS, COLD, SUSTAINED, title, tune

RANKED = COLD.with_modifier("sage", title="Sage", group="rank", endurance_percent=700)
SOME_SPEEDS = [f"speeds.{strength}.{pace}" for strength in (1, 10, 25) for pace in PACES]
EVERY_NUMBER = [key for key in RANKED if key not in SPEED_KEYS] + SOME_SPEEDS


def lines(tab, name):
    """Give one draft's points on each of the two plots."""
    drawn = [[t for t in each["data"] if t["name"] == name] for each in tab.app.screen.figures]
    return [(trace["x"], trace["y"]) for (trace,) in drawn]


def said(tab):
    """Give what the page says of a swim that it has chosen itself."""
    return " ".join(each.text for each in tab.soup.select(".sl-moved"))


def other_values(key):
    if key in READINGS:
        return list(READINGS[key].options)[1:]
    if key == "checks.dice":
        return ["2d20"]
    step = 1 if RANKED.tunable(key).unit != "%" else 4
    return [RANKED[key] + step] + ([RANKED[key] - step] if RANKED[key] > 2 * step else [])


def edit(key, value, **given):
    section = "table" if key in SPEED_KEYS else "modifiers" if key.count(".") == 2 else "numbers"
    tab = tune(section, rules=RANKED, baseline=RANKED, **given)
    tab.do({OPEN_FOLDS: [*FOLDED_GROUPS, "Cold", "Sage"]})
    name = "checks.die" if key == "checks.dice" else key
    assert name in tab.app.screen.boxes, f"{key} has no box"
    return tab.send("act", name=name, value=str(value))


def test_tune_opens_on_the_numbers_beside_both_curves():
    tab = tune(units="hexes").set(SUSTAINED, 28)
    # Strength 10 and Constitution 10: 30 hexes of sprint, and then a check every 7.
    for name, tires in ("2015 rule", 230), ("Draft 1", 310):
        speed, endurance = lines(tab, name)
        assert (speed[0][:3], speed[1][:3]) == ([0, 30, tires], pytest.approx([6.5, 3.25, 7 / 6]))
        assert (endurance[0][1], endurance[1][1]) == (pytest.approx(tires + 7), 50)
    colours = {t["name"]: t["line"]["color"] for t in tab.figures()[0]["data"] if "line" in t}
    assert colours["2015 rule"] == OTHER != colours["Draft 1"] and not said(tab)


@pytest.mark.parametrize(
    "who",
    [{}, {"strength": 3, "constitution": 22, "wind": 8, "units": "hexes"}],
    ids=["usual", "odd"],
)
@pytest.mark.parametrize("key", EVERY_NUMBER)
def test_every_number_moves_a_curve(key, who):
    for value in other_values(key):
        tab = edit(key, value, **who)
        assert not tab.error and lines(tab, "Draft 1") != lines(tab, "Starting point"), value
        if (
            "Switch back" in tab.app.screen.handlers
        ):  # and only if the chosen swim wouldn't have shown it
            tab.send("act", name="Switch back")
            assert lines(tab, "Draft 1") == lines(tab, "Starting point")


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("wind.moderate_percent", 40, "a swimmer in a moderate breeze,"),
        ("modifiers.fins_percent", 40, "with fins,"),
        ("speeds.17.exhausted", 2, "with Strength 17,"),
        ("modifiers.sage.gap_percent", 100, "with “Sage”,"),
        ("modifiers.treading_percent", 100, "treading water,"),
        ("limits.encumbrance_percent", 10, "with 10% encumbrance,"),
    ],
)
def test_the_page_says_which_swim_it_has_chosen(key, value, words):
    assert words in said(edit(key, value))


def test_the_row_shows_the_swim_on_the_curves_and_the_authors_choice_wins():
    tab = tune(units="hexes").set(title("wind.moderate_percent"), 40)
    assert tab.shown("Wind").startswith("Moderate")
    assert lines(tab.set("Constitution", "20"), "Draft 1")[0][0][2] == pytest.approx(0.6 * 460)
    assert tab.set("Wind", "Calm").shown("Wind").startswith("Calm") and not said(tab)


def test_the_chosen_swim_holds_while_a_drag_passes_the_old_value():
    assert edit("wind.moderate_percent", 50).shown("Wind").startswith("Moderate")


def test_a_number_that_the_others_make_idle_is_said_to_change_nothing():
    tab = tune().set(BONUS, 40).set(title("checks.rounds"), 9)  # no check can fail
    assert "changes no curve" in said(tab)


def test_another_draft_can_be_the_grey_one():
    tab = tune(units="hexes").set(SUSTAINED, 29).click("Copy this draft").set(SUSTAINED, 28)
    tab.set("In grey", "Draft 1")
    assert [lines(tab, name)[0][0][2] for name in ("Draft 1", "Draft 2")] == [320, 310]


def test_the_range_of_the_lost_table_is_drawn_where_speeds_are_typed():
    usual, with_range = (len(tune(name).figures()[1]["data"]) for name in ("numbers", "table"))
    assert with_range > usual
