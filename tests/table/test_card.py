import pytest

import swimlab as sl
from swimlab.table.legs import Leg

KIT = sl.Swimmer(12, 12)


def test_a_journey_gives_the_rolls_of_each_leg():
    card = sl.handout(KIT, legs=[Leg(120), Leg(120, wind=4), Leg(9, wind=8), Leg(1)])
    assert "then 120 hexes in a moderate breeze" in card and "leg 3" in card
    assert "10 Constitution checks" in card and "202 hexes" in card


def test_a_river_gives_the_safest_plan_for_its_wind():
    card = sl.handout(sl.Swimmer(10, 10), width="130 ft", current=4, hazard="60 ft")
    assert "with a hazard 12 hexes downstream" in card and "to land 12 hexes downstream" in card
    assert "fall to a fresh breeze" in sl.handout(KIT, width=9, current=0, wind="gale")


def test_names_stay_text():
    rules = sl.Rules().changed({}, name="<i>").with_modifier("odd", title="<i>", speed_percent=900)
    party = [sl.Swimmer(9, 9, name="<i>", modifiers=["odd"]), sl.Swimmer(3, 3, name="李")]
    party.append(sl.Swimmer(9, 9, name="<i>", can_swim=False))
    scene = {"legs": [Leg(9, modifiers=["odd"])], "width": 9, "current": 9, "hazard": 5}
    card = sl.handout(party, rules=rules, **scene)
    assert "<i>" not in card and "&lt;i&gt;" in card and "李" in card


@pytest.mark.parametrize(
    ("party", "options", "words"),
    [
        ([], {}, "from 1 to"),
        (3, {}, "must be a Swimmer"),
        (KIT, {"hazard": 3}, "width"),
        (KIT, {"current": -1}, "Current"),
        (KIT, {"legs": [3]}, "Leg 1"),
    ],
)
def test_bad_input_is_refused(party, options, words):
    with pytest.raises(ValueError, match=words):
        sl.handout(party, **options)
