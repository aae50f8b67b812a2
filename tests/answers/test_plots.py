import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.curves import chance_map, endurance, reach, speed, timeline
from swimlab.answers.drawing import MAIN, OTHER, numbers_of
from swimlab.answers.party_plots import afloat
from swimlab.learn.crowd import crowd
from swimlab.table.river import river
from swimlab.tune.plots import real_speeds
from tests import by_hand

ANN = sl.Swimmer(16, 17)
SWIM = sl.swim(ANN)
DRAFT = sl.Rules().changed({"endurance.sustained": 39})


def trace(figure, name):
    return next(each for each in figure.data if each.name.startswith(name))


def test_endurance_steps_down_at_each_check():
    figure = sl.plots.endurance(SWIM, distance=460)
    curve = trace(figure, "This swimmer")
    assert (curve.x[:3], curve.y[:3], curve.line.shape) == (
        (0, 400, 409),
        approx((100, 85, 72.25)),
        "hv",
    )
    assert trace(figure, "Goal").y == approx([100 * 0.85**7])
    assert trace(figure, "Sustained").x[:2] == (51, 391)


def test_speed_marks_the_swimmer_and_shows_still_water():
    figure = sl.plots.speed(sl.swim(ANN, wind=4), units="feet")
    assert trace(figure, "This swimmer").y == approx([9.5 * 2.5, 4.75 * 2.5, 1.5 * 2.5])
    assert trace(figure, "Still water").y[15] == 9.5 * 5


def test_the_map_has_strength_across():
    cells = trace(sl.plots.chance_map(SWIM, distance=460), "Chance").z
    assert cells[17 - 1][16 - 1] == approx(100 * 0.85**7)


def test_a_plot_stops_at_2000_checks_and_says_so():
    for plot in (sl.plots.endurance, sl.plots.timeline):
        figure = plot(SWIM, distance=10**7)
        assert "first 2,000 checks" in figure.layout.title.text
        assert max(len(each.x) for each in figure.data) <= 2001


def test_names_are_not_markup():
    treads = [sl.tread(sl.Swimmer(9, 9, name=name)) for name in ("<b>", "%{x}$a$")]
    assert [each.name for each in sl.plots.afloat(treads).data] == [
        "&lt;b&gt;",
        "%&#123;x}&#36;a&#36;",
    ]


@pytest.mark.parametrize(
    "plot",
    [
        lambda: sl.plots.reach(SWIM),
        lambda: sl.plots.crowd(SWIM, count=1000, seed=1),
        lambda: sl.plots.river(sl.cross(SWIM, width=420, current=2), hazard=100),
        lambda: sl.plots.population(DRAFT, distance=460),
        lambda: sl.plots.gains(DRAFT, distance=460, wind=3),
        lambda: sl.plots.influence(sl.what_matters(distance=460)),
        lambda: sl.plots.real_speeds(DRAFT),
    ],
)
def test_every_plot_is_a_titled_plotly_figure(plot):
    figure = plot()
    assert figure.data and figure.layout.title.text and figure.layout.xaxis.title.text


@settings(max_examples=60)
@given(
    by_hand.rule_sets_with_own(),
    by_hand.swimmers_with_own,
    by_hand.winds,
    st.integers(0, 900),
    st.sampled_from([None, 0]),
)
def test_no_plot_holds_infinity(rules, who, wind, distance, landing):
    swim = sl.swim(who, wind=wind, rules=rules)
    figures = [
        *(plot(swim) for plot in (speed, reach, crowd)),
        *(plot(swim, distance=distance) for plot in (endurance, timeline, chance_map)),
        afloat(sl.tread(who, wind=wind, rules=rules)),
        river(sl.cross(swim, width=distance, current=2, landing=landing), hazard=50),
    ]
    text = json.dumps(figures, default=lambda value: value.tolist())
    assert "Infinity" not in text and "NaN" not in text


def test_a_dead_end_is_not_called_even_odds():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    figure = sl.plots.endurance(sl.swim(sl.Swimmer(10, 20), wind=4, rules=stalls))
    assert figure.layout.title.text == "Endurance: gets no farther than 230 hexes"


def test_someone_who_sinks_has_no_speed_curves():
    figure = sl.plots.speed(sl.swim(sl.Swimmer(16, 17, can_swim=False), wind=4))
    assert [(each.name, each.y) for each in figure.data] == [("This swimmer", (0,))]


def test_no_distance_has_no_timeline():
    assert sl.plots.timeline(SWIM, distance=0, compare=SWIM).data == ()


def test_a_pinned_swimmer_is_in_every_view():
    pinned = sl.swim(sl.Swimmer(18, 10))
    line = trace(sl.plots.timeline(SWIM, distance=240, compare=pinned), "Pinned")
    assert (line.y, line.x[-1]) == ((0, 30, 230, 240), approx(30 / 10.5 + 200 / 5.25 + 6))
    mark = sl.plots.reach(SWIM, compare=pinned).data[-2]
    assert (mark.name, mark.x, mark.y) == ("Pinned", (10,), (250,))
    mark = trace(sl.plots.chance_map(SWIM, distance=245, compare=pinned), "Pinned")
    assert (mark.name, mark.x, mark.y) == ("Pinned: 50%", (18,), (10,))


def test_pounds_sink_only_the_weak_on_the_map():
    figure = sl.plots.chance_map(sl.swim(sl.Swimmer(12, 14, pounds=8)), distance=10)
    assert list(trace(figure, "Chance").z[14 - 1]) == [0] * 12 + [100] * 13


def test_downloaded_numbers_say_what_they_are():
    speeds = numbers_of(speed(sl.swim(ANN, wind=4)))
    assert len({row[:2] for row in speeds.rows}) == len(speeds.rows) == 6 * 25 + 3
    assert {("Still water, exhausted", 16, 1.5), ("This swimmer, sprint", 16, 4.75)} < {
        *speeds.rows
    }
    bars = numbers_of(real_speeds())
    assert bars.headings[1:] == ("What", "Metres a minute: from", "Metres a minute: to")
    assert all(isinstance(what, str) and start == 0 < end for _, what, start, end in bars.rows)


@pytest.mark.parametrize("plot", [speed, endurance, timeline, reach])
def test_axes_are_fixed_and_hold_every_point(plot):
    figure = plot(SWIM, compare=sl.swim(sl.Swimmer(25, 19, fins=True)), units="feet")
    for side in "xy":
        low, high = figure["layout"][f"{side}axis"]["range"]
        assert all(low <= value <= high for each in figure["data"] for value in each[side])


@pytest.mark.parametrize("name", ["speed", "endurance", "timeline", "reach", "crowd", "chance_map"])
def test_a_wrong_object_is_refused(name):
    options = {"distance": 1} if name == "chance_map" else {}
    with pytest.raises(ValueError, match=r"must be a Swim, .* its type is Swimmer"):
        getattr(sl.plots, name)(ANN, **options)


def test_someone_who_sinks_is_never_shown_as_making_it():
    sinks = sl.swim(sl.Swimmer(16, 17, can_swim=False))
    figure = sl.plots.endurance(sinks, distance=0)
    assert {y for each in figure.data for y in each.y} == {0} and trace(figure, "Goal: 0%")
    figure = sl.plots.chance_map(sinks, distance=0, compare=sinks)
    assert max(map(max, figure.data[0].z)) == 0 and trace(figure, "Pinned: 0%")


@pytest.mark.parametrize("constitution", range(3, 19))
def test_the_distance_that_a_title_promises_has_even_odds(constitution):
    swim = sl.swim(sl.Swimmer(11, constitution))
    title = sl.plots.endurance(swim, units="metres").layout.title.text
    metres = float(title.split()[-2])
    assert swim.chance_at(metres / 1.524) >= 0.5 > swim.chance_at((metres + 1) / 1.524)


@pytest.mark.parametrize("plot", [speed, endurance, timeline, reach, chance_map])
def test_a_pinned_swimmer_keeps_one_colour_and_is_in_each_download(plot):
    options = {"distance": 245} if plot is chance_map else {}
    figure = plot(SWIM, compare=sl.swim(sl.Swimmer(18, 10)), **options)
    for name, colour in (("Pinned", OTHER), ("This swimmer", MAIN)):
        theirs = [each for each in figure["data"] if each["name"].startswith(name)]
        assert {(each.get("line") or each["marker"])["color"] for each in theirs} <= {colour}
    rows = numbers_of(figure).rows
    assert (18, 10, 50, "Pinned") in rows or any(str(row[0]).startswith("Pinned") for row in rows)


@pytest.mark.parametrize("plot", [sl.plots.endurance, sl.plots.timeline, sl.plots.chance_map])
def test_a_distance_may_be_given_in_words(plot):
    assert plot(SWIM, distance="half a mile") == plot(SWIM, distance=528)


def test_only_public_names_are_offered():
    assert dir(sl.plots) == sorted(sl.plots.__all__)
