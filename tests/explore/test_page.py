import ipywidgets as w
import pytest

import swimlab as sl
from swimlab.explore.views import VIEW
from tests.tab import Tab

MORE = "Load and pace"
COLD = sl.Rules().with_modifier("cold", title="<i>Cold", endurance_percent=-50)


def test_it_opens_on_32_percent_and_keeps_it_in_other_units():
    board = sl.explorer()
    assert repr(board).startswith("32% chance to swim 700 m, in about 24 minutes.")
    board.controls["units"].value = "hexes"
    assert repr(board).startswith("32% chance to swim 459.32 hexes, in about 122.5 rounds.")
    board.controls["units"].value = "metres"
    assert board.controls["distance"].value == 700


def test_units_carry_to_a_page_that_was_never_opened():
    tab = Tab().set("Units", "Feet").go("At the table")
    assert float(tab.shown("Width")) == pytest.approx(380 / 0.3048, abs=0.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("strength", 10),
        ("constitution", 16),
        ("wind", 3),
        ("greased", True),
        ("fins", True),
        ("gills", True),
        ("modifiers", ["cold"]),
        ("distance", 750),
        ("load", 6),
        ("can_swim", False),
        ("sprint", False),
        ("speed_limit", "2/3"),
    ],
)
def test_every_control_matters(name, value):
    board = sl.explorer(rules=COLD)
    before = repr(board).splitlines()[0]
    board.controls[name].value = value
    assert not board.error and repr(board).splitlines()[0] != before


def test_controls_are_widgets_that_follow_the_state():
    board, mine = sl.explorer(), w.IntSlider()
    w.link((board.controls["constitution"], "value"), (mine, "value"))
    board.update(constitution=12)
    assert mine.value == 12
    mine.value = 20
    assert repr(board).startswith("Certain")


def test_an_update_is_whole_or_not_at_all():
    board = sl.explorer()
    board.update(fins=True, strength=99)
    assert "from 1 to 25" in board.error and not board.controls["fins"].value


def test_load_can_be_in_pounds():
    board = sl.explorer()
    board.update(load_unit="pounds", load=8.75)  # 5% of 175 lb
    assert repr(board).startswith("32%")
    board.update(load=20, body_weight=60)  # the limit is 3 lb
    assert repr(board).startswith("Sinks") and "17 lb" in repr(board)


def test_a_bad_entry_stays_in_its_box_and_goes_no_further():
    tab = Tab().set("Distance", "-5").set("Constitution", 18)
    assert tab.shown("Distance") == "-5" and "0 or more" in tab.error
    assert "Still using 700" in tab.text and tab.headline.startswith("59% chance to swim 700 m")
    assert tab.go("At the table").error == ""
    assert tab.go("Explore").shown("Distance") == "-5"
    assert tab.reload().shown("Distance") == "700"
    assert tab.set("Distance", "1,5").headline.startswith("Certain to swim 1.5 m")


def test_a_bad_entry_that_is_out_of_sight_locks_nothing():
    tab = Tab().click(MORE).set("Load is in", "Pounds").set("Body weight", 0)
    assert "above 0" in tab.click(MORE).error and tab.shown("Body weight") == "0"
    assert tab.set("Load is in", "%").error == ""


def test_a_speed_limit_that_new_rules_forbid_is_brought_into_sight():
    tab = Tab().click(MORE).set("Speed limit", "1").click(MORE).click("Use other rules")
    strict = sl.Rules().changed({"limits.minimum_speed": 2})
    tab.upload("Load a rule file", strict.to_toml().encode())
    assert tab.box("Speed limit")["aria-invalid"] and tab.headline == "No answer yet."
    assert tab.set("Speed limit", "").error == ""


def test_a_shut_fold_lists_what_it_has_changed():
    tab = Tab().click(MORE).set("Load", 6).set("Sprints first", False).click(MORE).reload()
    assert "Load: 6 · Sprints first: no" in tab.text


def test_an_authors_modifier_has_a_tick_and_its_title_stays_text():
    tab = Tab(rules=COLD).set("Distance", 300).set("<i>Cold", True)
    # Exhausted at 23 × 17 / 2 = 195.5 hexes, so the first check is at 204.5.
    assert "no risk up to 311 m" in tab.text and "<i>Cold" not in tab.frame["html"]


@pytest.mark.parametrize("view", VIEW.options.values())
def test_a_pinned_swimmer_is_in_every_view_and_each_has_its_own_download(view):
    tab = Tab().click(MORE).set("Load", 4).click("Pin").set("Strength", 9).click(view)
    assert "Pinned: strength 16, constitution 17, a load of 4%, in a light breeze" in tab.text
    assert "pinned" in str(tab.soup.select_one(".sl-pair > .sl-column").text).lower()
    downloads = tab.soup.select(".sl-downloads button")
    files = [tab.press(button).frame["file"] for button in downloads]
    assert len({file["name"] for file in files}) == 2
    assert all("Pinned" in file["text"] for file in files)


def test_the_snippet_is_of_the_view_as_it_now_is():
    tab = Tab().click("Share this view").set("Wind", "Gale")
    snippet = tab.download("Copy a blog snippet")
    assert "Helpless in a gale" in snippet and tab.shown("The link") in snippet


def test_a_pinned_swimmer_is_described_in_the_snippet():
    tab = Tab().set("Wind", "Gale").click("Pin").set("Wind", "Calm").click("Share this view")
    snippet = tab.download("Copy a blog snippet")
    assert "Strength 16, constitution 17, in a calm." in snippet
    assert "Pinned: strength 16, constitution 17, in a gale. Helpless" in snippet


@pytest.mark.parametrize("wind", ["Calm", "Gale"])
def test_what_is_assumed_about_treading_is_said_once(wind):
    text = Tab().set("Wind", wind).click("Treading water").text
    assert (text.count("our addition"), text.count("Treading water is safe for")) == (1, 1)


def test_no_distance_is_said_to_have_even_odds_when_the_first_check_usually_fails():
    assert "even odds" not in Tab(constitution=9).text.lower()
    assert "Endurance: even odds at" in Tab(constitution=10).text


def test_the_result_is_the_swim_that_is_shown():
    shown = Tab(strength=9, wind=4).app.screen.view.result()
    assert shown == sl.swim(sl.Swimmer(9, 17), wind=4)


def test_a_newcomer_learns_whether_they_cross_the_thames_what_they_roll_and_how_5e_differs():
    tab = Tab().set("Strength", 10).set("Constitution", 6).click("Thames")
    assert "Can your character swim it?" in tab.text and "Alexis Smolensk" in tab.text
    # 250 m is 164.04 hexes. Exhausted after 23 × 6 = 138, with checks at 145, 152 and 159.
    assert tab.headline.startswith("2.7% chance to swim 250 m")  # 0.3 ** 3
    assert "3 checks on a d20: 6 or less passes" in tab.text
    assert "Up to 7.5 lb" in tab.text  # 5% of 150
    assert "In D&D 5e A human takes 5 minutes, with nothing" in tab.text  # 150 ft a minute


def test_one_roll_is_offered_only_in_place_of_many():
    assert "01–32 Gets there" in Tab().click("Fewer rolls").text
    assert "Fewer rolls" not in Tab(distance=620).text


@pytest.mark.parametrize(
    ("water", "metres", "current"),
    [("Thames", 250, "4"), ("Hellespont", 1200, "2"), ("Channel", 22_440 * 1.524, "0")],
)
def test_a_named_water_sets_the_distance_and_leads_to_its_river(water, metres, current):
    tab = Tab().set("Units", "Feet").set("Strength", 9).click(water)
    assert float(tab.shown("Distance")) == pytest.approx(metres / 0.3048, abs=0.5)
    assert [each.text for each in tab.soup.select(".sl-waters .sl-primary")] == [water]
    assert "counted here" in tab.text
    tab.click("Add ")
    assert (tab.frame["page"], tab.error, tab.shown("Strength")) == ("at_the_table", "", "9")
    assert float(tab.shown("Width")) == pytest.approx(metres / 0.3048, abs=0.5)
    assert tab.shown("Current") == current


def test_boxes_take_what_players_type():
    tab = Tab().set("Distance", "half a mile").click(MORE).set("Load", "45/150")
    assert float(tab.shown("Distance")) == pytest.approx(804.672)
    assert "A load of 30% is over" in tab.text


def test_the_picture_follows_the_sliders_and_says_what_it_shows():
    def picture(tab):
        return tab.soup.select_one(".sl-strait[role=img]")

    # 51 hexes of sprint and 340 sustained, and the first check 9 hexes on, out of 500.
    drawn = picture(tab := Tab(units="hexes", distance=500))
    widths = [rope["style"].split(";")[0] for rope in drawn.select(".sl-line i")]
    assert widths == ["width:10.20%", "width:68.00%", "width:21.80%"]
    assert drawn.select_one(".sl-risk")["style"] == "--to:80.00%"
    assert drawn.select_one(".sl-hero")["style"] == "--to:87.20%"  # 0.85 ** 4 is over a half
    assert "Rolls begin at 400 hexes. Even odds of reaching 436 hexes." in drawn["aria-label"]
    assert picture(tab.set("Fins", True)).select_one(".sl-hero .sl-is-ashore.sl-is-webbed")
    assert picture(tab.click("In mail armour")).select_one(".sl-hero .sl-is-sunk")


def test_the_rule_in_brief_stays_folded():
    tab = Tab()
    assert "more than 5% of their maximum load sinks" in tab.text
    assert "maximum load" not in Tab(storage=tab.click("The rule in brief").storage).text
