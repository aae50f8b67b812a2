import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.core.tunables import QUANTITIES, READINGS
from swimlab.documents import answers, outcomes
from tests import by_hand

HEXES = units_of(sl.Rules(), "hexes")


@pytest.mark.parametrize(
    ("who", "wind", "words"),
    [
        (
            sl.Swimmer(16, 17),
            2,
            "No risk up to 400 hexes. From there, roll a d20 every 9 hexes: 17 or less passes",
        ),
        (
            sl.Swimmer(16, 17, can_swim=False, gills=True),
            0,
            "Can't swim. With gills, they still breathe",
        ),
        (sl.Swimmer(16, 17, encumbrance_percent=7), 0, "drop 2% of the maximum load (about 3.5 lb"),
        (sl.Swimmer(16, 17), 8, "Helpless in a gale"),
        (sl.Swimmer(16, 20), 0, "Never fails"),
        (sl.Swimmer(3, 17), 0, "That cliff is the post's"),
        (sl.Swimmer(16, 17), 5, "The exhausted pace is under the minimum"),
    ],
)
def test_each_case_has_its_own_words(who, wind, words):
    assert words in str(answers.swim_answer(sl.swim(who, wind=wind), 460, HEXES))


@given(
    by_hand.rule_sets,
    by_hand.swimmers,
    by_hand.winds,
    st.integers(0, 900),
    st.sampled_from([None, -50, 0, 300]),
    st.sampled_from(["metres", "feet", "hexes"]),
)
def test_no_answer_says_inf_or_nan(rules, who, wind, distance, landing, system):
    swim, units = sl.swim(who, wind=wind, rules=rules), units_of(rules, system)
    crossing = sl.cross(swim, width=distance, current=2, landing=landing)
    texts = [
        answers.swim_answer(swim, distance, units),
        answers.wait_answer(sl.tread(who, wind=wind, rules=rules), distance, units),
        outcomes.crossing_answer(crossing, 200, units),
        crossing,
        swim,
        swim.explain(),
        sl.handout(who, rules=rules),
    ]
    assert not re.search(r"\b(inf|nan)\b", " ".join(map(str, texts)))


def test_a_partys_chances_multiply_and_its_losses_add():
    results = [outcomes.Outcome(chance, "", "") for chance in (1, 0.5, 0.4)]
    answer = outcomes.party_answer(results, "gets there", ())
    assert answer.headline == "20% chance that everyone gets there."
    assert "1.1 of 3" in answer.detail


@pytest.mark.parametrize("key", [*QUANTITIES, *READINGS])
def test_the_rule_text_follows_every_tunable(key):
    value = list(READINGS[key].options)[1] if key in READINGS else sl.Rules()[key] + 1
    draft = sl.Rules().changed({key: value})
    before, after = (sl.publish(r).markdown.split("### The numbers") for r in (sl.Rules(), draft))
    assert before[0] != after[0]
    assert "| Was | Is now |" in after[1]


def test_names_stay_text():
    rules = sl.Rules().changed({}, name="<b>*x*")
    card = sl.handout([sl.Swimmer(18, 10, name="<b>"), sl.Swimmer(3, 3, name="李")], rules=rules)
    assert "<b>" not in card + sl.publish(rules).html + sl.publish(rules).markdown
    assert "&lt;b&gt;" in card and "李" in card and r"\*x\*" in sl.publish(rules).markdown


def test_the_handout_still_serves_once_a_load_is_dropped():
    card = sl.handout(sl.Swimmer(18, 10, encumbrance_percent=6))
    assert "Sinks. A load of 6%" in card and "<td>30 at 10½</td>" in card
    assert "<table" not in sl.handout(sl.Swimmer(18, 10, can_swim=False))


def test_the_handout_has_each_wind():
    card = sl.handout(sl.Swimmer(18, 10))
    assert "<td>30 at 10½</td><td>200 at 5¼</td><td>the rest at 1⅔</td><td>10 hexes</td>" in card
    assert "<td>Moderate breeze</td><td>15 at 5¼</td>" in card
    assert "Roll a d20: 10 or less passes" in card and "reconstruction" in card
