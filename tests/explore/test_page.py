import pytest

import swimlab as sl
from swimlab.explore.page import DISTANCE, EXAMPLES
from swimlab.explore.views import VIEW
from swimlab.ui.shared_fields import SWIM
from tests.tab import Tab

MORE = "Weight carried and pace"
COLD = sl.Rules().with_modifier("cold", title="<i>Cold", endurance_percent=-50)


def swim_of(tab):
    return tab.app.screen.view.result()


def figures_of(tab, kind):
    return next(each.figures for each in tab.app.screen.view.answer.claims if each.kind == kind)


def part(tab, name):
    return tab.soup.select_one(f".sl-{name}").get_text(" ")


def legend(tab):
    return [trace["name"] for trace in tab.figures()[1]["data"] if trace["showlegend"]]


def test_it_opens_on_32_percent_and_keeps_it_in_other_units():
    tab = Tab()
    assert [*figures_of(tab, "chance").values()] == ["32% chance", "700 m", "24 minutes"]
    tab.set("Units", "Hexes")
    assert [*figures_of(tab, "chance").values()] == ["32% chance", "459.32 hexes", "122.5 rounds"]
    assert tab.set("Units", "Metres")[DISTANCE] == 700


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
    ],
)
def test_every_control_changes_the_answer_and_both_curves(name, value):
    before, after = Tab(rules=COLD), Tab(rules=COLD, **{name: value})
    assert not after.error and after.headline != before.headline
    pairs = zip(before.figures(), after.figures(), strict=True)
    assert [old["data"] != new["data"] for old, new in pairs] == [True, True]


def test_the_range_stands_with_the_answer_and_on_the_curve_only_where_it_matters():
    tab = Tab()
    assert "6.3%" in part(tab, "detail") and "38%" in part(tab, "detail")
    assert "Range of our estimate" in legend(tab) and "exact" not in tab.text
    tab.set("Strength", 18)
    assert "%" not in part(tab, "detail") and "Range of our estimate" not in legend(tab)


@pytest.mark.parametrize("given", [{}, {"strength": 18}, {"wind": 8}, {"load": "plate mail"}])
def test_each_part_of_the_answer_is_shown_once(given):
    tab = Tab(**given)
    report = tab.app.screen.view.answer
    for words in filter(None, (report.chance_range, report.detail, report.rolls)):
        assert tab.text.count(words) == 1


def test_armour_takes_two_taps_and_the_answer_says_what_it_weighs():
    tab = Tab()
    assert "naked" in part(tab, "carried") and "8¾ lb" in part(tab, "carried")  # 5% of 175
    assert "3 lb" in part(tab.set("Wearing", "Clothes"), "carried") and not swim_of(tab).sinks
    tab.set("Wearing", "Chain mail").set("Shield", True)
    assert swim_of(tab).sinks and "35 lb" in part(tab, "detail") and "heavy" in part(tab, "fifth")
    assert "no player character" in tab.click("Is this harsh?").text


def test_a_pin_keeps_the_body_weight_that_was_set():
    tab = Tab(load="clothes, dagger", body_weight=60).click("Pin").click(MORE)  # 3 lb at most
    tab.set("Body weight", 175)
    assert "60 lb" in part(tab, "pinned") and {"Pinned: 0%", "This swimmer: 32%"} < {*legend(tab)}


def test_a_bad_entry_stays_in_its_box_and_goes_no_further():
    tab = Tab().set("Distance", "-5").set("Constitution", 18)
    assert tab.shown("Distance") == "-5" and tab.error
    assert tab[DISTANCE] == 700 and figures_of(tab, "chance")["odds"] == "59% chance"
    assert tab.go("At the table").error == ""
    assert tab.go("Explore").shown("Distance") == "-5"
    assert tab.reload().shown("Distance") == "700"
    assert tab.set("Distance", "1,5")[DISTANCE] == 1.5


def test_a_bad_entry_is_never_folded_out_of_sight():
    tab = Tab().click(MORE).set("Body weight", 0)
    assert tab.click(MORE).error and tab.shown("Body weight") == "0"


def test_a_speed_limit_that_new_rules_forbid_is_brought_into_sight():
    tab = Tab().click(MORE).set("Speed limit", "1").click(MORE).click("Use house rules")
    strict = sl.Rules().changed({"limits.minimum_speed": 2})
    tab.upload("Load a rule file", strict.to_toml().encode())
    assert tab.box("Speed limit")["aria-invalid"] and swim_of(tab) is None
    assert tab.set("Speed limit", "").error == ""


def test_a_shut_fold_lists_what_it_has_changed():
    tab = Tab().set("Shield", True).click(MORE).set("Sprints first", False).click(MORE).reload()
    assert "Load carried: shield · Sprints first: no" in tab.text


def test_an_authors_modifier_has_a_tick_and_its_title_stays_text():
    tab = Tab(rules=COLD).set("Distance", 300).set("<i>Cold", True)
    # Exhausted at 23 × 17 / 2 = 195.5 hexes, so the first check is at 204.5.
    assert swim_of(tab).reach(1) == 204.5 and "<i>Cold" not in tab.frame["html"]


@pytest.mark.parametrize("view", [*VIEW.options.values()][1:])
def test_a_pinned_swimmer_is_in_every_view_and_each_download_says_who_swam(view):
    tab = Tab().click("Pin").set("Strength", 9).click(view)
    assert "Strength 16" in part(tab, "pinned") and "Pinned" in part(tab, "other")
    files = [tab.press(button).frame["file"] for button in tab.soup.select(".sl-downloads button")]
    assert len({file["name"] for file in files}) == (2 if view == "Is this harsh?" else 3)
    assert all("Strength 9, Constitution 17" in file["text"] for file in files)
    assert all(file["text"].count("Pinned") > 1 for file in files[:2])


@pytest.mark.parametrize("view", VIEW.options)
@pytest.mark.parametrize("load", [0, "plate mail"])
def test_with_nothing_to_swim_no_view_gives_a_chance_of_arriving(view, load):
    tab = Tab(distance=0, load=load, view=view)
    assert not tab.error and figures_of(tab, "nothing to swim") == {}
    assert not any("%" in caption.small.text for caption in tab.soup("figcaption"))
    assert not tab.soup.select(".sl-share, .sl-fifth, .sl-rolling")


def test_the_snippet_is_of_the_view_as_it_now_is_and_names_the_pinned_swimmer():
    tab = Tab().set("Wind", "Gale").click("Pin").click("Share this view").set("Wind", "Calm")
    snippet = tab.download("Copy a summary for a blog")
    assert all(words in snippet for words in ("in a calm", "in a gale", tab.shown("The link")))


def test_no_distance_is_said_to_have_even_odds_when_the_first_check_usually_fails():
    assert "50% chance to get" not in Tab(constitution=9).text
    assert "Endurance and odds: 50% or better up to" in Tab(constitution=10).text


def test_the_first_figure_is_endurance_though_speed_is_shown_first():
    titles = [figure.layout.title.text for figure in sl.explorer().figures]
    shown = [figure["layout"]["title"]["text"] for figure in Tab().figures()]
    assert titles[0].startswith("Endurance") and titles == shown[::-1]


@pytest.mark.parametrize("given", [{}, {"view": "explanation"}, {"view": "map", "units": "hexes"}])
def test_the_hex_and_the_round_of_the_rules_in_use_are_given_once(given):
    tab = Tab(**given, rules=sl.Rules().changed({"units.round_seconds": 7}))
    assert tab.text.count("7 seconds.") == tab.text.count("5 feet") == 1


def test_exceptional_strength_is_offered_once_beside_the_slider_and_only_at_18():
    tab = Tab(strength=18).set("Exceptional Strength", "18/76")
    assert swim_of(tab).swimmer.exceptional == 76
    assert tab.click(MORE).text.count("Exceptional") == 1
    assert "Exceptional" not in tab.set("Strength", 17).text


def test_the_result_is_the_swim_that_is_shown():
    assert swim_of(Tab(strength=9, wind=4)) == sl.swim(sl.Swimmer(9, 17), wind=4)


def test_a_newcomer_learns_whether_they_cross_the_thames_what_they_roll_and_how_5e_differs():
    tab = Tab().set("Strength", 10).set("Constitution", 6).click("Thames")
    assert "Alexis Smolensk" in part(tab, "title") and "sage ability" in part(tab, "footer")
    # 250 m is 164.04 hexes. Exhausted after 23 × 6 = 138, with checks at 145, 152 and 159.
    assert tab.headline.startswith("2.7%")  # 0.3 ** 3
    assert "3 Constitution checks" in part(tab, "rolling") and "6 or less" in part(tab, "rolling")
    assert "7½ lb" in part(tab, "carried")  # 5% of 150
    assert "5 minutes" in part(tab, "fifth")  # 150 ft a minute


def test_one_roll_is_offered_only_in_place_of_many():
    assert "01–32" in Tab().click("Roll once instead").text
    assert "Roll once" not in Tab(distance=620).text


@pytest.mark.parametrize(
    ("water", "metres", "current"),
    [("Thames", 250, "4"), ("Hellespont", 1200, "2"), ("Channel", 22_440 * 1.524, "0")],
)
def test_a_named_water_sets_the_distance_and_leads_to_its_river(water, metres, current):
    tab = Tab().set("Units", "Feet").set("Strength", 9).click(water)
    assert float(tab.shown("Distance")) == pytest.approx(metres / 0.3048, abs=0.5)
    assert [each.text for each in tab.soup.select(".sl-waters .sl-primary")] == [water]
    tab.click("Swim it with a current")
    assert (tab.frame["page"], tab.error, tab.shown("Strength")) == ("at_the_table", "", "9")
    assert float(tab.shown("Width")) == pytest.approx(metres / 0.3048, abs=0.5)
    assert tab.shown("Current") == current


@pytest.mark.parametrize("load", ["3 lb", "2%", "dagger, clothes", "1 kg"])
def test_the_examples_leave_a_way_back_that_outlasts_a_reload_and_other_units(load):
    tab = Tab(rules=COLD, strength=18, exceptional=76, modifiers=["cold"], distance=1524)
    own = swim_of(tab.click(MORE).set("Load carried", load))
    for name in EXAMPLES:
        assert swim_of(tab.click(name)) != own and not tab.error
    tab.set("Units", "Hexes").reload().click("Back to Strength 18, Constitution 17")
    assert (swim_of(tab), tab[DISTANCE]) == (own, 1000) and "Back to" not in tab.text


def test_a_character_made_after_an_example_is_kept_too_and_neither_is_in_a_link():
    tab = Tab(strength=7).click("A rough sea").set("Strength", 21).click("A weak swimmer")
    opened = Tab(link=tab.click("Share this view").shown("The link"))
    assert all(opened[key] == tab[key] for key in SWIM) and "Back to" not in opened.text
    assert [tab.click("Back to Strength").shown("Strength") for _ in range(2)] == ["21", "7"]


def test_the_picture_follows_the_sliders_and_says_what_it_shows():
    def picture(tab):
        return tab.soup.select_one(".sl-strait[role=img]")

    # 51 hexes of sprint and 340 sustained, and the first check 9 hexes on, out of 500.
    drawn = picture(tab := Tab(units="hexes", distance=500))
    widths = [rope["style"].split(";")[0] for rope in drawn.select(".sl-line i")]
    assert widths == ["width:10.20%", "width:68.00%", "width:21.80%"]
    assert drawn.select_one(".sl-risk")["style"] == "--to:80.00%"
    assert drawn.select_one(".sl-hero")["style"] == "--to:87.20%"  # 0.85 ** 4 is over a half
    assert (
        "First check at 400 hexes. Under 50% chance to get past 436 hexes." in drawn["aria-label"]
    )
    assert picture(tab.set("Fins", True)).select_one(".sl-hero .sl-is-ashore.sl-is-webbed")
    assert picture(tab.click("In chain mail")).select_one(".sl-hero .sl-is-sunk")


def test_the_rule_in_brief_stays_folded():
    tab = Tab()
    assert "5%" in part(tab, "primer")
    assert "5%" not in part(Tab(storage=tab.click("The rule in brief").storage), "primer")


def test_grease_is_said_to_be_wasted_only_under_clothes():
    assert "grease does nothing" in Tab(greased=True, load="clothes").text
    assert "grease does nothing" not in Tab(greased=True, load="dagger").text
    assert "grease does nothing" not in Tab(load="clothes").text
