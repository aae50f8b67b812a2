from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swimlab.words.chances import chance_text
from swimlab.words.numbers import exact, fraction_text, number_text, typeset
from swimlab.words.table import Table
from swimlab.words.units import Units


@pytest.mark.parametrize(
    "typed", ["1 2/3", "5/3", "1-2/3", "1⅔", "1 ⅔", "1\u00a02/3", "1²⁄₃", " 1.666666667 ", 5 / 3]
)
def test_five_thirds_however_it_is_written(typed):
    assert exact(typed, "It") == Fraction(5, 3)


@pytest.mark.parametrize(
    "typed",
    ["", "1e3", "nan", "inf", "1/0", "1" * 33, "2,500", "1.2.3", "2**3", None, True, 10**400],
)
def test_what_is_not_plainly_a_number_is_refused(typed):
    with pytest.raises(ValueError, match=r"^Field"):
        exact(typed, "Field")


@given(st.fractions(-1000, 1000, max_denominator=5000))
def test_written_numbers_read_back(value):
    assert exact(fraction_text(value), "It") == exact(typeset(value), "It") == value
    assert exact(number_text(value), "It") == value


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.9999, "over 99%"),
        (0.32, "32%"),
        (0.025, "2.5%"),
        (0.9**64, "1 in 850"),
        (1e-300, "less than 1 in a billion"),
    ],
)
def test_chances_in_words(chance, words):
    assert chance_text(chance) == words


def test_units():
    metres = Units("metres", 5, 12)
    assert (metres.distance(400), metres.distance(400, at_most=True)) == ("610 m", "609 m")
    assert (metres.time(5), metres.time(120)) == ("60 seconds", "24 minutes")
    assert metres.time(139, at_most=True) == "27 minutes"


def test_text_stays_text_in_every_form_of_a_table():
    table = Table(["Name"], [["<b>|*"], ["=1+1"], ["李"], [-1.5]])
    assert "<td>&lt;b&gt;|*</td>" in table.to_html()
    assert r"| &lt;b&gt;\|\* |" in table.to_markdown()
    assert table.to_csv().splitlines()[2:] == ["'=1+1", "李", "-1.5"]
