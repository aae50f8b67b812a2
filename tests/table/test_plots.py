import pytest
from pytest import approx

import swimlab as sl
from swimlab.answers.party_plots import afloat
from swimlab.table.chase import chase, pursuit
from swimlab.table.legs import Leg
from swimlab.table.legs_journey import journeys
from swimlab.table.legs_plot import route
from swimlab.table.river import river_plot
from swimlab.table.river_plan import safest_plan

PAT, KIT = sl.Swimmer(10, 10), sl.Swimmer(12, 12, name="<b>Kit")


def traces(figure):
    named = {trace["name"]: trace for trace in figure["data"]}
    assert len(named) == len(figure["data"])
    return named


def test_a_route_has_a_lane_for_each_member_with_the_most_endangered_first():
    trips = journeys([sl.Swimmer(18, 18), KIT], [Leg(120), Leg(120, wind=4, rest=1), Leg(5)])
    drawn = traces(route(trips, units="feet"))
    assert (drawn["Exhausted"]["x"], drawn["Exhausted"]["y"]) == (approx([990, 1200]), [0, 0])
    assert drawn["Check"]["x"][::4] == approx(range(1010, 1200, 20))
    assert (drawn["Rest"]["x"], drawn["Rest"]["y"]) == ([1200, 1200], [0, 1])
    assert drawn["Labels"]["text"][0] == "&lt;b&gt;Kit: 1 in 170"


def test_a_long_route_says_that_its_checks_are_cut():
    figure = route(journeys([KIT] * 8, [Leg(1e9)]))
    assert "first 100 checks" in figure["layout"]["title"]["text"]
    assert len(traces(figure)["Check"]["x"]) < 5 * 800


def test_a_path_stops_at_the_hazard_and_the_plan_reaches_the_bank():
    river = {"width": 26, "current": 4, "hazard": 12}
    crossings = [sl.cross(sl.swim(PAT, wind=wind), **river) for wind in (0, 0, 8)]
    drawn = traces(river_plot(crossings, plans=safest_plan(PAT, **river)))
    assert drawn["Swept away"]["x"] == [12] * 3
    assert drawn["Swept away"]["y"] == approx([19.5, 19.5, 0])
    assert (drawn["Safest plan"]["x"][-1], drawn["Safest plan"]["y"][-1]) == approx((12, 26))
    assert drawn["Adrift"]["x"] == [0, 12]


def test_a_chase_shows_the_two_lines_meeting():
    drawn = traces(pursuit(chase(sl.Swimmer(16, 17), PAT, head_start=12)))
    assert (drawn["Pursuer"]["y"], drawn["Quarry"]["y"]) == (approx([0, 38]), approx([12, 38]))


def test_a_pinned_swimmer_is_drawn_afloat_too():
    drawn = traces(afloat(sl.tread(PAT), compare=sl.tread(KIT)))
    assert drawn["Pinned"]["x"][1] == approx(558)


@pytest.mark.parametrize("wrong", [PAT, sl.swim(PAT), "river", [], [None], 3])
@pytest.mark.parametrize(
    "plot",
    [
        *(river_plot, afloat, route, pursuit),
        lambda wrong: afloat(sl.tread(PAT), compare=wrong),
        lambda wrong: river_plot(sl.cross(sl.swim(PAT), width=1, current=1), plans=wrong),
    ],
)
def test_a_wrong_object_is_refused(plot, wrong):
    with pytest.raises(ValueError, match=r"must be a|nobody"):
        plot(wrong)
