"""The explorer's two figures, for its rivals to draw."""

import swimlab as sl
from swimlab.answers.curves import both_curves

START = {"strength": 16, "constitution": 17, "wind": 2}


def figures(strength, constitution, wind):
    swim = sl.swim(sl.Swimmer(strength, constitution), wind=wind)
    pair = both_curves(swim, distance="700 m", units="metres")
    for figure in pair:
        figure["layout"].update(width=480, height=360)
    return pair
