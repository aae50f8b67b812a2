"""The explorer's two figures, for its rivals to draw."""

import swimlab as sl
from swimlab.answers.curves import endurance, speed

START = {"strength": 16, "constitution": 17, "wind": 2}


def figures(strength, constitution, wind):
    swim = sl.swim(sl.Swimmer(strength, constitution), wind=wind)
    pair = (
        endurance(swim, distance=700 / 1.524, units="metres"),
        speed(swim, units="metres"),
    )
    for figure in pair:
        figure["layout"].update(width=480, height=360)
    return pair
