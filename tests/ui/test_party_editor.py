"""Pasting, previewing and editing a party."""

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.ui.party_editor import PARTY, party_of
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
    assert "Orla 16 15 plate mail" in tab.text and "Benno 8 11 nothing" in tab.text
    html = tab.frame["html"]
    assert html.index("plate mail") < html.index("Use this party")
    assert names(tab) == old == names(tab.click("Keep the old party"))
    tab.upload("Upload a party", ARMOURED.encode())
    assert names(tab) == old
    assert names(tab.click("Use this party")) == ["Orla", "Benno"]
    assert names(tab.click("Undo")) == old


def test_a_bad_paste_stays_to_be_mended_and_a_bad_upload_leaves_it_alone(tab):
    tab.set("The party", "Str,Con\n9,99").upload("Upload a party", b'{"str": 9}')
    assert "seems to be JSON" in tab.text and "Row 2" in tab.text
    assert (tab.shown("The party"), len(party(tab))) == ("Str,Con\n9,99", 3)


def test_what_is_kept_is_the_result_and_not_the_text(tab):
    tab.set("The party", "Orla\nStr 18/76, Con 15\nShe fears eels.\nGear: mail, 2 daggers")
    tab.click("Use this party")
    orla = sl.Swimmer("18/76", 15, name="Orla", carrying="chain mail, 2 daggers")
    assert list(party(tab)) == list(sl.read_party(tab.download("Download the party"))) == [orla]
    assert "eels" not in tab.storage["party"]


def test_a_party_with_a_question_cannot_be_used_until_it_is_settled(tab):
    text = "Orla: Str 16, Con 15\nEncumbrance: light"
    tab.upload("Upload a party", text.encode())
    assert "“light”" in tab.error and "Use this party" not in tab.text
    assert tab.shown("The party") == text
    tab.set("The party", text.replace("light", "4%")).click("Use this party")
    assert party(tab)[0].encumbrance_percent == 4


def test_raw_text_with_a_question_opens_whole_from_an_old_link(tab):
    text = "Orla: Str 16, Con 15\nGear: lute"
    tab.open("at_the_table", links.encode("at_the_table", {"who": "party", "party": text})).reload()
    assert tab.shown("The party") == text and "“lute”" in tab.error
    assert "Fighter" not in tab.text and "lute" not in str(links.decode(tab.app.visit.link_code()))
    assert party(tab.set("The party", f"{text} (2 lb)"))[0].pounds == 2


def test_own_columns_outlast_an_edit_and_are_downloaded_but_never_linked(tab):
    tab.set("The party", "Name,Str,Con,Email\nOrla,16,15,orla@example.org\nBenno,8,11,")
    tab.click("Use this party").click("Add a member").click("Remove Benno")
    tab.set("Orla: strength", "18/76")
    assert "orla@example.org" in tab.download("Download the party")
    linked = Tab(link=tab.app.visit.link_code())
    assert list(party(linked)) == list(party(tab)) and names(tab) == ["Orla", ""]
    assert "example" not in linked[PARTY] and "Email" not in linked[PARTY]


@pytest.mark.parametrize(
    ("typed", "percent"),
    [("8 lb", 16 / 3), ("45/150", 30), ("chain mail, shield, 1 lb", 24), ("", 0)],
)
def test_a_row_takes_things_or_a_number(typed, percent):
    tab = opened().set("Druid: load", "9%").set("Druid: load", typed)
    assert party(tab)[1].encumbrance_percent == pytest.approx(percent)  # of 150 lb


def test_an_unknown_thing_stays_in_its_box_and_changes_nothing(tab):
    before = party(tab)
    tab.set("Druid: load", "chain mial")
    assert "“chain mial”" in tab.error and party(tab) == before


def test_a_group_is_one_choice():
    rules = sl.Rules().with_modifier("amateur", group="Rank").with_modifier("sage", group="Rank")
    tab = opened(rules=rules).click("More about Druid").set("Rank", "amateur").set("Rank", "sage")
    fins = rules.modifier("fins").title
    assert party(tab.set(fins, True))[1].has == ("fins", "sage")
    assert party(tab.set(fins, False))[1].has == ("sage",)
