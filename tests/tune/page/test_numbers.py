import pytest

import swimlab as sl
from swimlab.tune.page.numbers import SLIDERS
from swimlab.ui.shared_fields import RULES
from tests.tune.page import SUSTAINED, title, tune

DICE = title("checks.die")


def dice_box():
    return tune().click("Dice, second tries")


def test_dice_are_typed_as_players_write_them():
    tab = dice_box().set(DICE, "3d6")
    assert tab[RULES].yours == {"checks.dice": 3, "checks.die": 6} and tab.shown(DICE) == "3d6"
    assert tab.set(DICE, "D12")[RULES].yours == {"checks.die": 12}
    assert tab.set(DICE, "11d6").error.startswith(title("checks.dice"))


def test_resetting_3d6_gives_a_d20_back():
    assert dice_box().set(DICE, "3d6").click(f"Reset {DICE}")[RULES].yours == {}
    assert dice_box().set(DICE, "3d6").set(DICE, "")[RULES].yours == {}
    assert dice_box().set(DICE, "2d20").click(f"Reset {DICE}").shown(DICE) == "d20"


def test_a_shut_fold_lists_what_is_changed_in_it():
    assert (
        f"{DICE}: 2d20"
        in dice_box().set(DICE, "2d20").click("Dice, second").soup.select_one(".sl-work").text
    )


@pytest.mark.parametrize("key", SLIDERS)
def test_a_slider_has_room_each_way_and_every_end_is_allowed(key):
    lowest, highest, step = SLIDERS[key]
    assert sl.Rules()[key] in range(lowest + 1, highest) and (sl.Rules()[key] - lowest) % step == 0
    tab = tune().click("Grease, fins")
    for end in lowest, highest:
        assert tab.send("act", name=f"slide.{key}", value=end)[RULES].yours == {key: end}


def test_one_drag_is_one_step_of_undo():
    tab = tune()
    for drag, values in enumerate([(21, 25, 28), (30, 40)], start=1):
        for value in values:
            tab.send("act", name="slide.endurance.sustained", value=value, drag=drag)
    assert [tab.click("Undo").shown(SUSTAINED) for _ in range(2)] == ["28", "20"]


def test_a_box_takes_what_is_past_the_end_of_its_slider():
    assert tune().set(SUSTAINED, "250 1/2")[RULES].yours == {"endurance.sustained": 250.5}
