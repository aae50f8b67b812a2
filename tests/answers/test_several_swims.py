import pytest
from pytest import approx

import swimlab as sl

ORLA = sl.swim(sl.Swimmer(18, 10, name="Orla"))  # checks at 240, 250, ...
BENNO = sl.swim(sl.Swimmer(10, 12, name="Benno"))
SINKS = sl.swim(sl.Swimmer(10, 12, can_swim=False))
PLOTS = [sl.plots.speed, sl.plots.endurance, sl.plots.timeline]


def listed(figure):
    return {trace.name: trace for trace in figure.data if trace.showlegend}


def test_each_swim_has_its_own_curve_and_chance():
    curves = listed(sl.plots.endurance([ORLA, BENNO], distance=255))
    assert list(curves) == ["Orla: 25%", "Benno: 100%", "Goal"]
    assert curves["Orla: 25%"].x[:3] == (0, 240, 250) and curves["Benno: 100%"].x[1] == 276 + 7


def test_each_swim_has_its_own_times():
    lines = listed(sl.plots.timeline({"She": ORLA, "He": BENNO}, distance=21))
    assert (lines["She"].x, lines["He"].x) == ((0, 2), approx((0, 21 / 6.5)))


def test_speed_curves_are_shared_only_by_those_who_share_them():
    assert len(sl.plots.speed([ORLA, BENNO]).data) == 3 + 2
    figure = sl.plots.speed({"Calm": ORLA, "Rough": sl.swim(ORLA.swimmer, wind=4)})
    rough = next(trace for trace in figure.data if trace.name == "Rough, sprint")
    assert rough.y[18 - 1] == 10.5 / 2 == listed(figure)["Rough"].y[0]


def test_each_swim_is_measured_by_its_own_hex():
    wide = sl.swim(ORLA.swimmer, rules=sl.Rules().changed({"units.hex_feet": 10}))
    curves = listed(sl.plots.endurance({"5": ORLA, "10": wide}, distance="1275 ft", units="feet"))
    assert (curves["5: 25%"].x[1], curves["10: 100%"].x[1]) == (1200, 2400)


def test_a_list_is_labelled_by_what_differs():
    plain = sl.Swimmer(9, 9)
    figure = sl.plots.endurance([ORLA, ORLA, sl.swim(plain, wind=4)], compare=BENNO)
    assert list(listed(figure)) == [
        "Orla, in a calm",
        "Orla, in a calm (2)",
        "Strength 9, constitution 9, in a moderate breeze",
        "Pinned",
    ]


@pytest.mark.parametrize("plot", PLOTS)
def test_eight_swims_have_eight_colours_and_fit_the_axes(plot):
    everyone = {f"<{n}>": sl.swim(sl.Swimmer(3 * n, 3 * n), wind=n) for n in range(1, 8)}
    figure = plot(everyone | {"<0>": SINKS})
    theirs = [trace for name, trace in listed(figure).items() if name.startswith("&lt;")]
    assert len({trace.line.color or trace.marker.color for trace in theirs}) == 8
    low, high = figure.layout.yaxis.range
    assert all(low <= y <= high for trace in theirs for y in trace.y)


@pytest.mark.parametrize("plot", PLOTS)
@pytest.mark.parametrize(
    ("given", "message"),
    [([], "from 1 to 8 swims, not 0"), ([ORLA] * 9, "not 9"), ([ORLA, 3], "its type is int")],
)
def test_too_many_and_what_is_no_swim_are_refused(plot, given, message):
    with pytest.raises(ValueError, match=message):
        plot(given)
