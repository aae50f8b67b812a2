import re
from dataclasses import replace

from bs4 import BeautifulSoup

import swimlab as sl
from swimlab.ui.shared_fields import RULES
from tests.tune.page import BONUS, CHANNEL, COLD, HERO, RIVER, SUSTAINED, columns, tune


def test_a_name_that_the_page_made_up_is_not_published():
    tab = tune("goals").click("Fit").wait().click("Keep it as a new draft").click("Publish")
    assert "<h2>Swimming</h2>" in tab.download("Download the post")
    assert "Swimming: North" in tab.set("Rule's name", "North").download("Download the post")


def test_a_rule_file_opens_beside_the_work_in_hand():
    theirs = COLD.changed({}, name="Theirs").to_toml().encode()
    tab = tune().set(SUSTAINED, 28).click("Publish")
    assert columns(tab.upload("Open a file", theirs).click("Goals")) == [
        "2015 rule",
        "Draft 1",
        "Theirs",
    ]
    assert columns(tune("publish").upload("Open a file", theirs).click("Goals")) == [
        "2015 rule",
        "Theirs",
    ]


def test_what_is_previewed_is_what_is_downloaded_whatever_is_mistyped():
    tab = tune().set(BONUS, 1)
    tab.set("Sprint endurance", 0.55).set(SUSTAINED, "lots").click("Publish")
    preview = tab.soup.select_one(".sl-rule-text").text
    assert "0.55 hexes" in preview and "lots" not in preview
    assert preview in BeautifulSoup(tab.download("Download the post"), "html.parser").text


def test_a_fit_that_is_still_waiting_is_pointed_out_and_can_be_applied():
    assert "Apply them" not in tune("publish").app.screen.handlers
    tab = tune("goals").click("Fit").wait().click("Publish")
    assert "haven't applied" in tab.text and not tab[RULES].yours
    assert tab.click("Apply them")[RULES].yours == {"endurance.sustained": 28}
    assert "Apply them" not in tab.app.screen.handlers


def test_the_post_counts_the_goals_as_the_page_does():
    goals = [RIVER, HERO, CHANNEL, replace(RIVER, modifiers=["cold"]), sl.Goal(distance=9)]
    tab = tune("publish", goals=goals, other_drafts=[COLD])
    count = re.search(r"(\d+) of my (\d+) goals", tab.soup.select_one(".sl-rule-text").text)
    assert (tab.headline, count.groups()) == ("Your rule (Draft 1) meets 2 of 4 goals.", ("2", "4"))


def test_ranks_out_of_order_are_pointed_out_before_they_are_published():
    for percent, is_warned in (99, True), (100, False):
        rules = sl.Rules().with_modifier("low", group="rank", endurance_percent=100)
        rules = rules.with_modifier("high", group="rank", endurance_percent=percent)
        assert ("worse than the rank below" in tune("publish", rules=rules).text) == is_warned
