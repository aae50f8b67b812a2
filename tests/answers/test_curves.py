import json
import re
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.curves import both_curves, chance_map, endurance, reach, speed, timeline
from swimlab.answers.drawing import MAIN, OTHER, numbers_of
from swimlab.answers.party_plots import afloat
from swimlab.learn.crowd import crowd
from swimlab.table.river import river
from tests import by_hand

ANN = sl.Swimmer(16, 17)
SWIM = sl.swim(ANN)
along = partial(speed, by="distance")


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
    assert trace(figure, "Chance at 460").y == approx([100 * 0.85**7])
    assert trace(figure, "Sustained").x[:2] == (51, 391)


def test_speed_marks_the_swimmer_in_the_wind():
    figure = sl.plots.speed(sl.swim(ANN, wind=4), units="feet")
    assert trace(figure, "This swimmer").y == approx([9.5 * 2.5, 4.75 * 2.5, 1.5 * 2.5])
    assert trace(figure, "Sprint").y[15] == 9.5 * 2.5


def corners(figure, name="This swimmer"):
    line = next(each for each in figure["data"] if each["name"].startswith(name))
    return list(zip(line["x"], line["y"], strict=True))


def ranges(figure):
    return [figure["layout"][side]["range"] for side in ("xaxis", "yaxis")]


def test_speed_steps_down_along_the_swim_on_the_axis_of_endurance():
    swim = sl.swim(sl.Swimmer(9, 10, fins=True), wind=4)  # all × 1.3 × 0.5
    figure = along(swim, distance=300)
    (_, far), _ = ranges(endurance(swim, distance=300))
    steps = [(0, 3.9), (19.5, 1.95), (149.5, 0.65), (far, 0.65)]
    assert corners(figure) == [approx(each) for each in steps]
    assert ranges(figure)[0] == [0, far] and corners(figure, "300 hexes")[0] == (300, 0)


def test_speed_falls_to_nothing_where_the_swim_ends():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    assert corners(along(sl.swim(sl.Swimmer(10, 20), wind=4, rules=stalls)))[-2] == (230, 0)
    assert {y for _, y in corners(along(sl.swim(ANN, wind="gale")))} == {0}


def test_a_swim_under_other_rules_is_compared_in_its_own_hexes_and_rounds():
    rules = sl.Rules().changed({"units.hex_feet": 10, "units.round_seconds": 6})
    other = sl.swim(ANN, rules=rules)
    figure, _ = both_curves(
        SWIM, distance=9, units="metres", name="A", compare=other, compare_name="B"
    )
    assert corners(figure, "A")[1] == approx((51 * 1.524, 4.75 * 1.524 * 5))
    assert corners(figure, "B")[1] == approx((51 * 3.048, 4.75 * 3.048 * 10))


@pytest.mark.parametrize("units", ["metres", "feet", "hexes"])
def test_the_axes_hold_still_while_the_scores_the_wind_and_fins_change(units):
    swims = [
        *(sl.swim(sl.Swimmer(score, 17)) for score in range(1, 26)),
        *(sl.swim(sl.Swimmer(16, score)) for score in range(1, 19)),
        *(sl.swim(ANN, wind=wind) for wind in range(7)),
        sl.swim(sl.Swimmer(16, 12, fins=True)),
        sl.swim(sl.Swimmer(16, 17, carrying="chain mail")),
    ]
    first, *others = ([*map(ranges, both_curves(s, distance=460, units=units))] for s in swims)
    assert all(each == first for each in others)


def band_at(figure, distance):
    """Give the lowest and the highest chance that are shaded at a distance."""
    edge = corners(figure, "Range of our estimate")
    return sorted(y for (x, y), (to, _) in pairwise(edge) if min(x, to) < distance < max(x, to))


def test_the_band_runs_from_the_slowest_table_to_the_fastest():
    # Exhausted at 391 hexes, with a check every 4 hexes at worst, and every 10 at best.
    assert band_at(endurance(SWIM), 459.5) == approx([100 * 0.85**17, 100 * 0.85**6], abs=0.05)
    assert band_at(endurance(SWIM), 393) == [100, 100]
    # Nothing is known of anyone stronger than 18, who might never have had to roll.
    assert band_at(endurance(sl.swim(sl.Swimmer(19, 17))), 459.5)[1] == 100


@pytest.mark.parametrize(
    "swim",
    [
        sl.swim(sl.Swimmer(18, 17)),
        sl.swim(sl.Swimmer(16, 20)),
        sl.swim(sl.Swimmer(16, 17, can_swim=False)),
        sl.swim(ANN, wind="gale"),
        sl.swim(ANN, rules=sl.Rules().changed({"speeds.16.exhausted": "4/3"})),
    ],
)
def test_there_is_no_band_where_the_lost_table_cannot_matter(swim):
    assert not any(
        each["name"].startswith("Range of our estimate") for each in endurance(swim)["data"]
    )


@pytest.mark.parametrize("constitution", [1, 10, 17])
def test_steps_too_low_to_see_are_left_out_and_every_point_is_true(constitution):
    swim = sl.swim(sl.Swimmer(16, constitution))
    *steps, (far, last) = corners(endurance(swim, distance=1500))
    assert len(steps) < 60 and steps[-1][1] < 0.01
    assert [y for _, y in steps] == approx(
        [100 * (constitution / 20) ** n for n in range(len(steps))]
    )
    assert last == approx(100 * swim.chance_at(far), abs=0)


def test_a_page_may_leave_out_the_band():
    drawn = (both_curves(SWIM, distance=9, units="hexes", has_range=on)[1] for on in (True, False))
    banded, plain = ({each["name"] for each in figure["data"]} for figure in drawn)
    assert banded - plain == {"Range of our estimate"}


def test_the_map_has_strength_across():
    cells = trace(sl.plots.chance_map(SWIM, distance=460), "Chance").z
    assert cells[17 - 1][16 - 1] == approx(100 * 0.85**7)


def test_a_plot_stops_at_2000_checks_and_says_so():
    hardy = sl.swim(sl.Swimmer(18, 19), rules=sl.Rules().changed({"checks.tries": 3}))
    for plot in (sl.plots.endurance, sl.plots.timeline):
        figure = plot(hardy, distance=10**7)
        assert "first 2,000 checks" in figure.layout.title.text
        assert max(len(each.x) for each in figure.data) <= 2001


def test_names_are_not_markup():
    figure = endurance({"<b>": SWIM, "%{x}$a$": SWIM})
    assert [each["name"] for each in figure["data"]] == ["&lt;b&gt;", "%&#123;x}&#36;a&#36;"]


@settings(max_examples=30)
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
        *(plot(swim, distance=distance) for plot in (along, endurance, timeline, chance_map)),
        afloat(sl.tread(who, wind=wind, rules=rules)),
        river(sl.cross(swim, width=distance, current=2, landing=landing), hazard=50),
    ]
    text = json.dumps(figures, default=lambda value: value.tolist())
    assert "Infinity" not in text and "NaN" not in text


@settings(max_examples=60)
@given(by_hand.rule_sets_with_own(), by_hand.swimmers_with_own, by_hand.winds, st.integers(0, 900))
@example(sl.Rules(), ANN, 8, 5)
def test_the_curve_gives_the_chance_at_any_distance_and_lies_in_its_band(rules, who, wind, whole):
    swim, distance = sl.swim(who, wind=wind, rules=rules), whole + 0.123
    figure = endurance(swim, distance=distance)
    drawn = [y for x, y in corners(figure) if x < distance][-1]
    if "checks are shown" not in figure["layout"]["title"]["text"]:
        assert drawn == approx(100 * swim.chance_at(distance), abs=0.01)
        if any(each["name"] == "Range of our estimate" for each in figure["data"]):
            low, high = swim.chance_range(distance)
            assert band_at(figure, distance) == approx([100 * low, 100 * high], abs=0.25)


def test_a_dead_end_is_not_called_even_odds():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    figure = sl.plots.endurance(sl.swim(sl.Swimmer(10, 20), wind=4, rules=stalls))
    assert figure.layout.title.text == "Endurance: can't move past 230 hexes"


def test_someone_who_sinks_has_no_speed_curves():
    figure = sl.plots.speed(sl.swim(sl.Swimmer(16, 17, can_swim=False), wind=4))
    assert [(each.name, each.y) for each in figure.data] == [("This swimmer", (0,))]


@pytest.mark.parametrize(("constitution", "places"), [(19, [447, 457, 467]), (20, [])])
def test_the_timeline_marks_only_checks_that_can_fail(constitution, places):
    figure = timeline(sl.swim(sl.Swimmer(18, constitution)), distance=475)
    assert [y for each in figure["data"] if "marker" in each for y in each["y"]] == places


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
    assert len({row[:2] for row in speeds.rows}) == len(speeds.rows) == 3 * 25 + 3
    assert {("Exhausted", 16, 0.75), ("This swimmer, sprint", 16, 4.75)} < {*speeds.rows}
    cells = numbers_of(chance_map(SWIM, distance=460)).rows
    assert len(cells) == 25 * 25 and (16, 17, approx(100 * 0.85**7)) in cells


def test_speeds_are_called_estimated_until_the_swimmers_own_row_is_typed_in():
    typed = sl.Rules().changed(
        {f"speeds.16.{pace}": 2 for pace in ("sprint", "sustained", "exhausted")}
    )
    for plot in (speed, along):
        swims = SWIM, sl.swim(ANN, rules=typed), sl.swim(sl.Swimmer(19, 17), rules=typed)
        titles = [plot(swim)["layout"]["title"]["text"] for swim in swims]
        assert [title.startswith("Estimated") for title in titles] == [True, False, True]


@pytest.mark.parametrize("plot", [speed, along, endurance, timeline, reach])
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


@pytest.mark.parametrize("can_swim", [True, False])
@pytest.mark.parametrize("plot", [endurance, chance_map, along])
def test_with_nothing_to_swim_no_chance_is_quoted(plot, can_swim):
    swim = sl.swim(sl.Swimmer(16, 17, can_swim=can_swim))
    names = [each["name"] for each in plot(swim, distance=0, compare=swim)["data"]]
    assert not any(re.search(r"\d%|1 in|0 hexes", name) for name in names)


@pytest.mark.parametrize("constitution", range(3, 19))
def test_the_distance_that_a_title_promises_has_even_odds(constitution):
    swim = sl.swim(sl.Swimmer(11, constitution))
    title = sl.plots.endurance(swim, units="metres").layout.title.text
    metres = float(re.search(r"([\d.]+) m", title)[1])
    assert swim.chance_at(metres / 1.524) >= 0.5 > swim.chance_at((metres + 1) / 1.524)


@pytest.mark.parametrize("plot", [speed, along, endurance, timeline, reach, chance_map])
def test_a_pinned_swimmer_keeps_one_colour(plot):
    options = {"distance": 245} if plot is chance_map else {}
    figure = plot(SWIM, compare=sl.swim(sl.Swimmer(18, 10)), **options)
    for name, colour in (("Pinned", OTHER), ("This swimmer", MAIN)):
        theirs = [each for each in figure["data"] if each["name"].startswith(name)]
        assert {(each.get("line") or each["marker"])["color"] for each in theirs} <= {colour}


@pytest.mark.parametrize("plot", [sl.plots.endurance, sl.plots.timeline, sl.plots.chance_map])
def test_a_distance_may_be_given_in_words(plot):
    assert plot(SWIM, distance="half a mile") == plot(SWIM, distance=528)


ORLA = sl.swim(sl.Swimmer(18, 10, name="Orla"))  # checks at 240, 250, ...
BENNO = sl.swim(sl.Swimmer(10, 12, name="Benno"))
SINKS = sl.swim(sl.Swimmer(10, 12, can_swim=False))
PLOTS = [
    partial(sl.plots.speed, by="distance"),
    sl.plots.speed,
    sl.plots.endurance,
    sl.plots.timeline,
]


def listed(figure):
    return {trace.name: trace for trace in figure.data if trace.showlegend}


def test_each_swim_has_its_own_curve_and_chance():
    curves = listed(sl.plots.endurance([ORLA, BENNO], distance=255))
    assert list(curves) == ["Orla: 25%", "Benno: 100%", "Chance at 255 hexes"]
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
        "Strength 9, Constitution 9, in a moderate breeze",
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


@pytest.mark.parametrize(("units", "shown"), [("metres", "80 m/min"), ("feet", "52 ft/round")])
def test_a_speed_in_the_legend_has_the_unit_of_its_axis(units, shown):
    # A sprint of 10½ hexes is 52½ feet in a round of 12 seconds, which is 80 m a minute.
    figure = speed(sl.swim(sl.Swimmer(18, 10)), by="distance", units=units)
    assert figure["data"][0]["name"] == f"Sprint: {shown}"
