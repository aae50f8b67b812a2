"""A site that was built on an author's rules, and is later built on others."""

import pytest

import swimlab as sl
from swimlab.app.links import Host
from tests.tab import Tab

# With constitution 17, the first has no roll before 1,088 m, and the second has many.
FIRST = sl.Rules().changed({"endurance.sustained": 39}, name="First")
SECOND = sl.Rules().changed({"endurance.sustained": 10}, name="Second")
CERTAIN = "Certain to swim 700 m"


def built_on(rules):
    return Host("site", site="https://example.org/", rules=rules)


def rebuilt(tab):
    tab.host, tab.given = built_on(SECOND), {"rules": SECOND}
    return tab


@pytest.fixture
def reader():
    return Tab(host=built_on(FIRST), rules=FIRST)


def test_a_reload_keeps_its_rules_and_offers_the_new_ones(reader):
    assert "this site's" not in reader.text
    rebuilt(reader).reload()
    assert reader.headline.startswith(CERTAIN) and "current rules, “Second”" in reader.text
    reader.click("Use this site's rules")
    assert not reader.headline.startswith(CERTAIN) and "this site's" not in reader.text


def test_there_is_a_way_back_from_the_standard_rules(reader):
    reader.click("Use other rules").click("Use the standard rules")
    assert reader.headline.startswith("32%")
    assert reader.click("Use this site's rules").headline.startswith(CERTAIN)


def test_a_damaged_link_leaves_the_tabs_rules(reader):
    rebuilt(reader).open("explorer", reader.app.visit.link_code()[:-25])
    assert "Nothing has changed" in reader.error and reader.headline.startswith(CERTAIN)


def test_an_older_remembered_draft_is_not_called_newer(reader):
    reader.send("go", name="workbench").click("Add a goal")
    later = Tab(host=built_on(SECOND), storage=reader.storage, rules=SECOND)
    assert "These are this site's current rules" in later.text and "newer" not in later.text


def test_a_file_of_goals_and_drafts_is_not_taken_for_a_rule_file():
    saved = Tab("workbench", section="publish").download("Save goals and drafts")
    with pytest.raises(ValueError, match=r"goals and drafts.*“Save this draft”"):
        sl.Rules.load(saved.encode())
