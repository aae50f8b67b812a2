"""A site that was built on an author's rules, and is later built on others."""

import subprocess
import sys

import pytest

import swimlab as sl
from swimlab.app.links import Host
from swimlab.ui.shared_fields import RULES
from tests.browser.driver import ROOT
from tests.tab import Tab

FIRST = sl.Rules().changed({"endurance.sustained": 39}, name="First")
SECOND = sl.Rules().changed({"endurance.sustained": 10}, name="Second")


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
    assert reader[RULES] == FIRST and "current rules, “Second”" in reader.text
    reader.click("Use this site's rules")
    assert reader[RULES] == SECOND and "this site's" not in reader.text


def test_there_is_a_way_back_from_the_standard_rules(reader):
    reader.click("Use house rules").click("Use the 2015 rule")
    assert reader[RULES] == sl.Rules()
    assert reader.click("Use this site's rules")[RULES] == FIRST


def test_a_damaged_link_leaves_the_tabs_rules(reader):
    rebuilt(reader).open("explorer", reader.app.visit.link_code()[:-25])
    assert "can't be opened" in reader.error and reader[RULES] == FIRST


def test_an_older_remembered_draft_is_not_called_newer(reader):
    reader.do({RULES: FIRST.changed({"checks.die": 12})})
    later = Tab(host=built_on(SECOND), storage=reader.storage, rules=SECOND)
    notice = later.soup.select_one(".sl-notice").text
    assert "These are this site's current rules" in notice and "newer" not in notice


def test_the_first_answer_needs_neither_the_other_pages_nor_what_reads_uploads():
    program = f"""
import entry, json, sys
hello = json.dumps(dict(id="1", kind="hello", stored=dict(), changed=[]))
assert "First" in entry.Site({FIRST.to_toml()!r}, "index.html", "", "", False).receive(hello)
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "web/python")
    later = {"swimlab.tune", "swimlab.learn", "swimlab.table", "charset_normalizer", "tomlkit"}
    assert "swimlab.explore" in loaded.decode().split() and later.isdisjoint(
        loaded.decode().split()
    )
