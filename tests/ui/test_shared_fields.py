import swimlab as sl
from swimlab.ui.shared_fields import OWN_MODIFIERS, one_per_group
from tests.tab import Tab

RANKS = (
    sl.Rules()
    .with_modifier("sage", title="Sage", endurance_percent=300, group="rank")
    .with_modifier("amateur", title="Amateur", endurance_percent=100, group="rank")
    .with_modifier("cold", title="Cold water", endurance_percent=-50)
)


def test_a_group_is_one_choice_and_the_rest_are_ticks():
    tab = Tab(rules=RANKS).set("Cold water", True)
    assert [option.text for option in tab.box("Rank")("option")] == ["None", "Sage", "Amateur"]
    assert tab.set("Rank", "Sage").set("Rank", "Amateur")[OWN_MODIFIERS] == ("amateur", "cold")
    assert tab.set("Rank", "None")[OWN_MODIFIERS] == ("cold",)
    assert tab.set("Rank", "Sage").set("Cold water", False)[OWN_MODIFIERS] == ("sage",)


def test_a_choice_that_holds_two_of_a_group_swims_as_its_menu_shows():
    both = Tab(rules=RANKS, modifiers=["amateur", "sage"], distance=2500)
    assert (both.error, both.shown("Rank")) == ("", "Sage")
    assert both.headline == Tab(rules=RANKS, modifiers=["sage"], distance=2500).headline
    assert one_per_group(["amateur", "unknown", "sage"], RANKS) == ("unknown", "sage")
