"""One reader for each kind of typed value. A hex is 5 ft and a round is 12 s."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swimlab.words.chances import read_chance
from swimlab.words.measures import read_length, read_percent, read_speed, read_time, read_weight
from swimlab.words.numbers import read_score, read_strength
from swimlab.words.units import SYSTEMS, Units

HEXES, METRES = Units("hexes", 5, 12), Units("metres", 5, 12)
KILO = 2.2046226218


def reading(reader, *arguments, **options):
    return lambda typed: reader(typed, "It", *arguments, **options)


length, time, speed = (reading(reader, HEXES) for reader in (read_length, read_time, read_speed))
weight, load, chance = map(reading, (read_weight, read_percent, read_chance))
RIGHT = [
    (length, 528, ["half a mile", "2,640 feet", "2 640 ft.", "½ mi", "880 yards", "Half-mile"]),
    (length, 528, [528, "528", "528 hexes", "feet: 2640", "2640'", "1/2 a mile", "0.5mi"]),
    (length, 1584, ["a mile and a half", "one and a half miles", "1 mile, 880 yd", "1,584"]),
    (length, 264, ["a quarter of a mile", "quarter mile"]),
    (length, 1500 / 1.524, ["1,5km", "1.5 km", "1 km 500 m", "1,500 m", "m 1500", "1500 meters"]),
    (reading(read_length, METRES), 1000, [1524, "1524", "1,524", "1000 hexes"]),
    (reading(read_length, HEXES, signed=True), -20, [-20, "-100 ft", "−100 ft"]),
    (time, 450, [450, "450 rounds", "90 min", "1 hour 30 min", "1h30m", "an hour and a half"]),
    (time, 150, ["half an hour", "1,800 seconds", "29 minutes and 5 rounds"]),
    (reading(read_time, HEXES, bare="minutes"), 50, [10, "10", "50 rounds"]),
    (speed, 2 * 1852 / 300 / 1.524, ["2 knots", "2kn", "3.704 km/h", "3,7040 km an hour"]),
    (speed, 2, [2, "2", "2 hexes a round", "10 ft/round", "50 feet per minute", "0.254 m/s"]),
    (reading(read_speed, HEXES, bare="mph"), 3.52, [1, "1", "88 ft/min"]),
    (weight, 175, [175, "175", "175 lbs.", "175#", "12 st 7 lb", "12½ stone", "lb 175"]),
    (weight, 70 * KILO, ["70 kg", "70,0 kilos"]),
    (load, 30, [30, "30", "30%", "30 % of max", "45/150", "45 of 150 lb", "45kg/150"]),
    (load, 1.5, ["1 1/2", "1,5", "1½%"]),
    (load, None, ["8 lb", "8 pounds", "1/2 lb", "half a pound"]),
    (reading(read_weight, bare="kg"), 3 * KILO, [3, "3", "3 kg"]),
    (chance, 0.5, [50, "50", "50%", "even odds", "50-50", "1/2", "one in two", "1 time in 2"]),
    (chance, 0.0005, ["1 in 2,000", "0.05%", "0,05 percent"]),
    (chance, 1 / 3, ["33 1/3", "33 1/3%", "1 out of 3"]),
    (reading(read_chance, bare="share"), 0.6, [0.6, "0.6", "60%", "3 in 5"]),
    (read_strength, 18, [18, "18/76", "18/00", "18 (51)", "18/76 (+2)", "+4 (18)"]),
]


@pytest.mark.parametrize(("read", "value", "spellings"), RIGHT)
def test_every_way_to_type_a_value_gives_the_same(read, value, spellings):
    for typed in spellings:
        assert read(typed) == pytest.approx(value), typed


@pytest.mark.parametrize(
    ("read", "mistakes", "says"),
    [
        (length, ["", "far", "m", "3 leagues", "10 min", "1 km 20", "1 mile 5 m"], "such as 700 m"),
        (length, ["5-10 m", "--5", "2 knots", "9" * 200], None),
        (length, [-1, "-5 m"], "0 or more"),
        (length, ["1,250 km"], "two ways"),
        (time, ["1:30", "2 turns", "1 h -5 min"], "such as 10 min"),
        (speed, ["2 m", "fast", "2 knots 3 mph"], "such as 2 knots"),
        (weight, ["1.250", "1,250 lb"], "two ways"),
        (load, ["heavy", "300 cn", "5 m"], "such as 30%"),
        (load, ["4/0"], "maximum"),
        (chance, ["101", "3 in 2", "1 in 0", "likely", None], "0% to 100%"),
        (chance, ["0.5"], "50% or 0.5%"),
        (reading(read_score), ["18/76", "16/2", "9-10", 26, "12.5"], "from 1 to 25"),
    ],
)
def test_a_mistake_is_refused_with_what_to_type(read, mistakes, says):
    for typed in mistakes:
        with pytest.raises(ValueError, match=says):
            read(typed)


@given(st.floats(1e-4, 1e5), st.sampled_from(SYSTEMS), st.booleans())
def test_a_promise_typed_back_is_never_more_and_a_need_never_less(value, system, whole):
    units = Units(system, 5, 12)
    for write, read in ((units.distance, length), (units.time, time)):
        promise = read(write(value, at_most=True, whole=whole))
        need = read(write(value, at_least=True, whole=whole))
        assert promise <= value * (1 + 1e-11)
        assert need >= value * (1 - 1e-11)
        assert whole or need <= 2 * promise


def test_an_exact_amount_is_not_rounded_away():
    assert HEXES.distance(0.1 * 3 * 200, at_least=True, whole=True) == "60 hexes"
    assert HEXES.time(0.7 / 0.1, at_most=True, whole=True) == "7 rounds"
    assert METRES.time(9.9, at_most=True) == "1.9 minutes"
