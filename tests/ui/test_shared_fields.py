from functools import partial

import pytest

import swimlab as sl
from swimlab.ui import shared_fields as shared
from swimlab.ui.fields import State
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import OWN_MODIFIERS, one_per_group
from swimlab.ui.store import Store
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


def after(*acts):
    """Use the load's controls, by name, for Strength 16: the maximum load is 175 lb."""
    store = Store(shared.SWIM, partial(shared.converted_lengths, shared.SWIM), State())
    for name, value in acts:
        ui = Screen(store, "metres", None)
        shared.burden_controls(ui), shared.wearing_controls(ui), ui.control(shared.STRENGTH)
        store = ui.handlers[name](value)
    return store


@pytest.mark.parametrize(
    ("acts", "carrying"),
    [
        ([("load", "30")], "30%"),
        ([("load", "20"), ("load_unit", "pounds")], "35 lb"),
        ([("load", "35 lb"), ("load_unit", "percent")], "20%"),
        ([("load", "8 lb"), ("load_unit", "percent"), ("load_unit", "pounds")], "8 lb"),
        ([("body_weight", "87.5"), ("load", "20"), ("load_unit", "pounds")], "17.5 lb"),
        ([("load", "mail"), ("load", "4")], "4 lb"),
        ([("load", "mail"), ("load", "")], ""),
        ([("load", "mail"), ("load", "mial")], "chain mail"),
        ([("wearing", "chain mail"), ("shield", True)], "chain mail, shield"),
        ([("load", "dagger, mail, clothes"), ("wearing", "clothes")], "clothes, dagger"),
        ([("load", "mail, large shield"), ("shield", False), ("wearing", "")], ""),
        ([("load", "30"), ("wearing", "clothes")], "clothes"),
        ([("load", "20"), ("shield", True)], "35 lb, shield"),
    ],
)
def test_the_load_is_what_its_controls_say(acts, carrying):
    assert shared.swimmer(after(*acts).state).carrying == carrying


def test_a_load_given_with_its_unit_is_not_converted():
    store = after(("load", "20")).updated({shared.LOAD: 40, shared.LOAD_UNIT: "pounds"})
    assert shared.swimmer(store.state).pounds == 40


def test_the_body_weight_is_used_with_a_load_in_percent_too():
    assert shared.swimmer(after(("body_weight", "10 stone")).state).maximum_load == 140


def test_exceptional_strength_lasts_while_strength_is_18():
    acts = [("strength", 18), ("exceptional", 100)]
    assert shared.swimmer(after(*acts).state).strength_text == "18/00"
    assert shared.swimmer(after(*acts, ("strength", 17), ("strength", 18)).state).exceptional == 0


def test_fins_that_a_program_gave_by_name_are_ticked_and_can_be_taken_off():
    tab = Tab(modifiers=["fins"])
    assert tab.shown("Fins") and tab.set("Fins", False).app.screen.view.result().swimmer.has == ()
