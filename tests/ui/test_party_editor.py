"""Pasting, previewing and editing a party."""

import pytest

import swimlab as sl
from swimlab.ui.party_editor import party_of
from tests.tab import Tab

ARMOURED = "Name,Str,Con,Armour\nOrla,16,15,plate\nBenno,8,11,none\n"


def party(tab):
    return party_of(tab.app.visit.state)


def names(tab):
    return [member.name for member in party(tab)]


def opened(**given):
    return Tab("at_the_table", **given).click("The party").click("Paste, upload")


@pytest.fixture
def tab():
    return opened()


def test_a_party_is_shown_before_it_replaces_the_old_one(tab):
    old = names(tab)
    tab.set("The party", ARMOURED)
    assert (
        "Found 2 members Name Str Con Also Orla 16 15 Benno 8 11 Orla: armour or gear" in tab.text
    )
    assert names(tab) == old == names(tab.click("Keep the old party"))
    tab.upload("Upload a party", ARMOURED.encode())
    assert names(tab) == old
    assert names(tab.click("Use this party")) == ["Orla", "Benno"]
    assert names(tab.click("Undo")) == old


def test_a_bad_paste_stays_to_be_mended_and_a_bad_upload_leaves_it_alone(tab):
    tab.set("The party", "Str,Con\n9,99").upload("Upload a party", b'{"str": 9}')
    assert "seems to be JSON" in tab.text and "Row 2: Constitution" in tab.text
    assert (tab.shown("The party"), len(party(tab))) == ("Str,Con\n9,99", 3)


def test_an_edit_keeps_the_players_own_columns_and_so_the_warning(tab):
    tab.set("The party", ARMOURED).click("Use this party").click("Add a member")
    tab.set("Orla: strength", "18/76").click("Remove Benno")
    assert (party(tab)[0].strength, party(tab).unread) == (18, ({"Armour": "plate"}, {}))
    assert party(tab).warnings and "plate" in tab.download("Download the party")


def test_a_loads_unit_is_chosen_before_or_after_its_number_or_typed():
    before = opened().set("Druid: load is in", "lb").set("Druid: load", "8")
    after = opened().set("Druid: load", "8").set("Druid: load is in", "lb")
    typed = opened().set("Druid: load", "8 lb")
    assert [party(each)[1].pounds for each in (before, after, typed)] == [8, 8, 8]
    assert party(typed.set("Druid: load", "45/150"))[1].encumbrance_percent == 30
    assert typed.shown("Druid: load is in") == "%"


def test_a_group_is_one_choice():
    rules = sl.Rules().with_modifier("amateur", group="Rank").with_modifier("sage", group="Rank")
    tab = opened(rules=rules).click("More about Druid").set("Rank", "amateur").set("Rank", "sage")
    fins = rules.modifier("fins").title
    assert party(tab.set(fins, True))[1].has == ("fins", "sage")
    assert party(tab.set(fins, False))[1].has == ("sage",)
