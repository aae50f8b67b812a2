"""Headings with remarks and units, and columns that only look like ours."""

from fractions import Fraction

import pytest

import swimlab as sl

REMARKS = [" (max)", " (h/r)", " (hex/rnd, max)", " (hexes per combat round)", " (1st stage)"]
REMARKS += [" (#/round)", " (see note)", " (calm water)", " (Con x3)", "†", " speed ➜", " (hpr)"]


def sprint(heading="Sprint", cell="4"):
    table = sl.read_speeds(f"Str|{heading}|Sustained|Exhausted\n10|{cell}|2|1")
    return table["speeds.10.sprint"]


@pytest.mark.parametrize("cell", ["2 ½", "2¹⁄₂", "2 ¹⁄₂", "2\u00a0½", "2\u20091/2", "**2.5**"])
def test_a_fraction(cell):
    assert sprint(cell=cell) == sprint(cell=f"{cell.strip('*')} hexes") == Fraction(5, 2)
    assert sl.read_party(f"Str|Con|Load\n9|9|{cell}")[0].encumbrance_percent == 2.5


@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_in_a_heading_is_no_unit(remark):
    assert sprint(f"Sprint{remark}") == 4


def test_a_remark_is_noted_since_it_might_be_a_unit():
    table = sl.read_speeds("Str,Sprint (max),Sustained,Exhausted\n1-25,4,2,1")
    assert table.notes == ("“Sprint (max)” is read as hexes a round.",)


def test_a_row_of_units_counts_as_part_of_the_headings():
    text = "Str,Sprint,Sustained,Exhausted\nscore,{0},{0},{0}\n1-25,4,2,1"
    assert sl.read_speeds(text.format("(hexes/round)"))["speeds.9.sprint"] == 4
    with pytest.raises(ValueError, match="is in “ft”"):
        sl.read_speeds(text.format("ft"))


@pytest.mark.parametrize(
    ("heading", "cell", "percent"),
    [
        ("Body weight", "heavy", 0),
        ("Body weight (cn)", "1800", 0),
        ("Body weight (lb),Body weight (kg)", "176,80", 0),
        ("Load bearer", "x", 0),
        ("Load type", "mule", 0),
        ("Ability,Stats", "darkvision,ok", 0),
        ("Str %", "76", 0),
        ("Str score", "16", 0),
        ("Load (approx)", "4", 4),
        ("Load (max 5%)", "4", 4),
        ("Load,Load lbs", "4,7", 4),
        ("Load carried,Load", "rope,4", 4),
    ],
)
def test_another_column_is_no_reason_to_refuse(heading, cell, percent):
    (member,) = sl.read_party(f"💪 Str,Con*,{heading}\n16,15,{cell}")
    read = member.name, member.strength, member.constitution, member.encumbrance_percent
    assert read == ("", 16, 15, percent)


@pytest.mark.parametrize("name", ["Mod", "Sum", "Total", "Bonus", "Save", "Mean", "Base"])
def test_a_member_may_be_named_like_a_heading(name):
    for text in (f"Name,Str,Con\nOrla,16,15\n{name},8,11", f"Name,Str,Con\n{name},8,11"):
        assert sl.read_party(text)[-1] == sl.Swimmer(8, 11, name=name)


def test_a_blank_last_cell_is_kept_in_markdown_with_no_outer_bars():
    party = sl.read_party("str | con | swims\n---|---|---\n9 | 9 | \n9 | 9 | x")
    assert [member.can_swim for member in party] == [False, True]


def test_things_may_be_named_under_a_load():
    (orla,) = sl.read_party("Name,Str,Con,Load carried\nOrla,16,15,rope")
    assert orla.pounds == 7.5
