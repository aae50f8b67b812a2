import math
from itertools import islice

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers.card import printable
from swimlab.answers.report import CREDIT
from swimlab.answers.rolling import check_words
from swimlab.answers.rule_words import load_rule, units_rule
from swimlab.answers.sentences import load_answer, table_note
from swimlab.core.odds import Dice
from swimlab.words.numbers import exact
from tests import by_hand

STRONG = sl.Swimmer(18, 10)


def parsed(*party, **options):
    return BeautifulSoup(sl.handout(party, **options), "html.parser")


def rows(*party, **options):
    """Give the table of the first swimmer, from the calmest wind up."""
    table = parsed(*party, **options).select_one(".swims")
    return [[cell.text for cell in row("td")] for row in table.tbody("tr")[1:]]


def test_each_wind_has_its_stages_checks_and_treading():
    calm, gentle, *_ = rows(STRONG)
    assert calm[1:] == ["10.5", "30", "5.25", "230", "1.67", "240", "10", "472.5", "22.5"]
    assert gentle[6:] == ["160.8", "6.7", "316.575", "15.075"]  # 0.67 of each


@settings(max_examples=40)
@given(by_hand.swimmers, st.sampled_from(["metres", "feet", "hexes"]))
def test_checks_counted_off_from_the_card_fall_where_the_rule_puts_them(who, units):
    if not who.can_swim or who.constitution >= 20 or who.strength <= 3:
        return
    for wind, row in zip((0, 3, 4, 5), rows(who, units=units), strict=True):
        first, gap, afloat, wait = (exact(cell.replace(",", ""), "A cell") for cell in row[-4:])
        (swimming,) = islice(by_hand.Walk(sl.Rules(), who, wind).checks(), 50, 51)
        (treading,) = islice(by_hand.tread_checks(sl.Rules(), who, wind), 50, 51)
        assert math.isclose(first + 50 * gap, swimming, abs_tol=1e-4)
        assert math.isclose(afloat + 50 * wait, treading, abs_tol=1e-4)


def test_the_readers_unit_has_a_column_of_its_own():
    in_hexes, in_feet = (rows(STRONG, units=units)[0] for units in ("hexes", "feet"))
    assert in_feet == [*in_hexes[:6], "1,200", *in_hexes[6:]]


def test_a_skipped_sprint_has_no_columns():
    assert rows(STRONG, sprint=False)[0][1:6] == ["5.25", "200", "1.67", "210", "10"]


def test_the_weak_have_a_row_for_each_stages_checks():
    sustained, exhausted, *_ = rows(sl.Swimmer(3, 10))
    assert (sustained[6:], exhausted[6:]) == (
        ["39", "9", "20.25", "20.25"],
        ["234", "4", "459", "9"],
    )
    assert rows(sl.Swimmer(4, 10))[0][6:] == ["234", "4", "459", "9"]


def test_checks_that_cannot_fail_are_left_out():
    assert rows(sl.Swimmer(10, 20), units="feet")[0][6:] == ["none", "none", "–", "none", "–"]
    assert "none" not in rows(sl.Swimmer(10, 19))[0]


def test_a_stage_with_no_headway_says_so():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    assert rows(sl.Swimmer(12, 12), rules=stalls)[3][5:8] == ["too slow", "none", "–"]


def test_the_words_follow_the_rules_and_credit_them():
    changes = {"units.hex_feet": 10, "limits.encumbrance_percent": 8, "checks.tries": 2}
    rules = sl.Rules().changed(changes).with_modifier("cold", title="Cold water", check_bonus=1)
    text = parsed(sl.Swimmer(12, 12, modifiers=["cold"]), rules=rules, current=2.5).text
    said = units_rule(rules), load_rule(rules), check_words(Dice(1, 20, 13, 2)), table_note(rules)
    assert [
        words for words in (*said, "2.5 hexes", "Cold water", CREDIT) if words not in text
    ] == []


def test_the_card_still_serves_once_a_load_is_dropped():
    laden = sl.Swimmer(18, 10, carrying="chain mail")
    assert load_answer(laden, sl.Rules()) in parsed(laden).text and rows(laden) == rows(STRONG)
    assert not parsed(sl.Swimmer(18, 10, can_swim=False)).td


def test_clothes_that_can_be_swum_in_still_cancel_grease_on_the_card():
    assert rows(sl.Swimmer(18, 10, greased=True, carrying="clothes")) == rows(STRONG)


def test_the_percentile_bands_are_a_table():
    table = parsed(STRONG, legs=[sl.Leg(275)]).select_one(".member table")
    assert [row.td.text for row in table.tbody("tr")] == [
        "01–06",
        "07–13",
        "14–25",
        "26–50",
        "51–100",
    ]


def test_a_title_stays_text():
    assert "<title>&lt;i&gt;</title>" in printable("<i>", "", "")
