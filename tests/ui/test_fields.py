"""A box takes whatever the reader of its kind takes."""

import pytest

from swimlab.ui.fields import LengthBox, LoadBox, MeasureBox, Menu, State
from swimlab.ui.shared_fields import BODY_WEIGHT
from swimlab.words.measures import read_speed, read_time
from swimlab.words.units import Units


def metres(state):
    return Units("metres", 5, 12)


LOAD_IN = Menu("", "", "percent", {"percent": "%", "pounds": "lb"})
SPEED_IN = Menu("", "", "knots", {"knots": "knots", "km/h": "km/h"})
LENGTH = LengthBox("", "It", 0, units=metres)
LOAD = LoadBox("", "It", 0, menu=LOAD_IN)
TIME = MeasureBox("", "It", 0, unit="minutes", reader=read_time, units=metres)
SPEED = MeasureBox("", "It", 0, reader=read_speed, units=metres, menu=SPEED_IN)


@pytest.mark.parametrize(
    ("box", "typed", "kept", "beside"),
    [
        (LENGTH, "700 m", 700, {}),
        (LENGTH, "half a mile", 804.672, {}),
        (LENGTH, "10 hexes", 15.24, {}),
        (TIME, "1 hour 5 rounds", 61, {}),
        (LOAD, "45/150", 30, {LOAD_IN: "percent"}),
        (LOAD, "8 lb", 8, {LOAD_IN: "pounds"}),
        (SPEED, "4 kph", 4, {SPEED_IN: "km/h"}),
        (SPEED, "3", 3, {SPEED_IN: "knots"}),
        (SPEED, "1852 m an hour", 1, {SPEED_IN: "knots"}),
        (BODY_WEIGHT, "10 stone", 140, {}),
        (LOAD, "Mail and 3 lb", "chain mail, 3 lb", {LOAD_IN: "pounds"}),
        (LOAD, " ", 0, {}),
    ],
)
def test_a_box_keeps_the_value_in_its_own_unit(box, typed, kept, beside):
    assert box.entered(typed, State()) == {box: kept, **beside}


def test_a_number_alone_is_in_the_unit_already_chosen():
    assert LOAD.entered("8", State({LOAD_IN: "pounds"})) == {LOAD: 8, LOAD_IN: "pounds"}
