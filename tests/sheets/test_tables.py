"""Tables as players keep them: each habit, under every separator."""

import re

import pytest

import swimlab as sl
from swimlab.sheets.headings import Vocabulary
from tests import FIXTURES

ORLA, BENNO = sl.Swimmer(16, 15, name="Orla"), sl.Swimmer(8, 11, name="Benno")
PACES = "Sprint,Sustained,Exhausted"


@pytest.fixture(params=[",", ";", "\t", "|", "markdown"])
def written(request):
    """Write a table, typed with commas, with another separator."""

    def write(text):
        if request.param != "markdown":
            return text.replace(",", request.param) + "\n"
        tables = [[f"| {line} |" for line in table.split("\n")] for table in text.split("\n\n")]
        page = "\n\n".join("\n".join([table[0], "|---|---|", *table[1:]]) for table in tables)
        return page.replace(",", " | ")

    return write


@pytest.mark.parametrize(
    ("name", "members", "note"),
    [
        ("abilities-as-rows.md", [ORLA, BENNO], "DEX"),
        ("bar-in-prose.md", [ORLA], ""),
        ("in-callout.md", [ORLA], ""),
        ("modifier-row.md", [sl.Swimmer(17, 14)], "Row 4"),
        ("name-and-character.csv", [ORLA], "“Character”"),
        ("names-under-blank-heading.md", [ORLA, BENNO], ""),
        ("second-table-dropped.md", [ORLA, BENNO], "Line 7"),
        (
            "score-with-modifier.md",
            [sl.Swimmer(17, 15, name="Orla"), sl.Swimmer(9, 11, name="Benno")],
            "",
        ),
        (
            "short-row.csv",
            [sl.Swimmer(16, 15, name="Orla", encumbrance_percent=4), BENNO],
            "",
        ),
    ],
)
def test_a_sample_party(name, members, note):
    party = sl.read_party(FIXTURES / "party/habits" / name)
    assert list(party) == members
    assert note in " ".join(party.notes) if note else not party.notes


def test_the_other_samples():
    party = sl.read_party(FIXTURES / "party/habits/load-carried-of-max.csv")
    assert [member.encumbrance_percent for member in party] == [30, 50]
    table = sl.read_speeds(FIXTURES / "speeds/habits/str-score-heading.csv")
    assert (table["speeds.12.sprint"], table["speeds.13.sprint"]) == (4, 7)
    table = sl.read_speeds(FIXTURES / "speeds/habits/exceptional-strength.csv")
    assert table["speeds.18.sprint"] == 7
    assert "Row 4 and Row 5" in table.notes[0]
    for read, name, cause in [
        (sl.read_party, "party/habits/load-in-gp.csv", "is in “gp”"),
        (sl.read_party, "party/habits/modifiers-only.csv", "a modifier, not a score"),
        (sl.read_speeds, "speeds/habits/in-yards.csv", "is in “yds”"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(FIXTURES / name)


@pytest.mark.parametrize(
    "text",
    [
        "Ability,Orla,Benno\nSTR,16,8\nDEX,10,14\nCON,15,11",
        ",Orla,Benno\nSTR,16,8\nCON,15,11",
        "Name,Orla\nSTR,16\nCON,15\n\nName,Benno\nCon,11\nStr,8",
        ",STR,CON\nOrla,16,15\nBenno,8,11",
        ",Name,STR,CON\n0,Orla,16,15\n1,Benno,8,11",
        "Name,STR (mod),CON (mod)\nOrla,16 (+3),+2 (15)\nBenno,8 -1,11 (0)",
        "Name,STR,STR mod,CON (mod),CON score\nOrla,16,3,2,15\nBenno,8,-1,0,11",
        "Name,STR,CON\nOrla,16,15\n,+3,+2\nBenno,8,11\nMod,1,0",
        "Name,STR,CON\nOrla,16,15\n\nItem,Cost,Weight\nRope,5,10\n\ncon,who,str\n11,Benno,8",
        "Name,STR,CON,Load limit\nOrla,16,15,175\nBenno,8,11,150\nAverage,12,13,",
        "Character,Name,STR,CON\nranger,Orla,16,15\nthief,Benno,8,11",
        "Name,STR,CON,Swims\nOrla,16,15,x\nBenno,8,11",
        "Name,STR,CON,Load,Load bearer\nOrla,16,15,-,no\nBenno,8,11,0/120,",
    ],
)
@pytest.mark.parametrize("quote", ["", "> "])
def test_a_habit_gives_the_same_party(written, text, quote):
    page = re.sub("(?m)^", quote, written(text)) + "\n\nBoat: skiff | Port: Eelmouth, by the weir"
    assert list(sl.read_party(page)) == [ORLA, BENNO]


@pytest.mark.parametrize(
    "text",
    [
        "Strength,3-12,13+\nSprint,4,7\nSustained,2,3\nExhausted,1,2",
        f"STR Score,{PACES}\n3-12,4 hexes,2 hex/round,1\n13+,7,3,2\n18(00),9,9,9",
        "Str,Sprint speed (hexes/round),Sustained in hexes,Exhausted [hex]\n3-12,4,2,1\n13+,7,3,2",
        f"Str,{PACES}\n3-12,4,2,1\n\nWind,A,B,C\n4,1,1,1\n\nstrength,{PACES}\n13+,7,3,2",
    ],
)
def test_a_habit_gives_the_same_speeds(written, text):
    assert list(sl.read_speeds(written(text)).values()) == [4, 2, 1] * 12 + [7, 3, 2] * 13


@pytest.mark.parametrize("unit", ["yds", "cubits", "gp", "ells", "hexes per turn", "$"])
def test_a_unit_that_is_not_known_is_refused_wherever_it_stands(written, unit):
    for read, text in [
        (sl.read_party, f"Str,Con,Load ({unit})\n9,9,4"),
        (sl.read_party, f"Str,Con,Load in {unit}\n9,9,4"),
        (sl.read_party, f"Str,Con,Load (lb),Body weight [{unit}]\n9,9,4,70"),
        (sl.read_speeds, f"Str,{PACES} {unit}\n9,3,2,1"),
        (sl.read_speeds, f"Str,{PACES}\n9,3 {unit},2,1"),
        (sl.read_speeds, f"Str,{PACES},Unit\n9,3,2,1,{unit}"),
    ]:
        with pytest.raises(ValueError, match=re.escape(f"is in “{unit}”")):
            read(written(text))
    for cell in (f"4 {unit}", f"4/150 {unit}"):
        with pytest.raises(ValueError, match=re.escape(f"{unit}”")):
            sl.read_party(written(f"Str,Con,Load\n9,9,{cell}"))


def test_a_title_may_give_the_unit(written):
    with pytest.raises(ValueError, match="is in “feet”"):
        sl.read_speeds("Speeds (feet a round)\n\n" + written(f"Str,{PACES}\n9,3,2,1"))


@pytest.mark.parametrize(
    ("cell", "percent"),
    [("45 of 150", 30), ("45 lb / 150 lb", 30), ("4 1/2", 4.5), ("1/2%", 0.5), ("8 lbs.", 5)],
)
def test_a_load(cell, percent):
    (member,) = sl.read_party(f"Str,Con,Load,Body weight\n13,9,{cell},175 lb")
    assert member.encumbrance_percent == percent


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Str,Con\nOrla,16,15\nBenno,+1,+1", "Row 3: “+1” is a modifier"),
        ("Str mod,Con mod\n3,2", "is a modifier"),
        ("Str,Con\n+3,+2", "is a modifier"),
        ("Str,Con\n9-10,9", "Row 2: Strength"),
        ("Name,Str,Con\nOrla,16,15\nBenno,,", "Row 3: Strength"),
        (",Orla,Benno\nStr,16,80\nCon,15,11", "Column 3: Strength"),
        ("Str,Con,Load (lb),Body weight\n9,9,4,70 ells", "“70 ells”"),
        ("Str,Con,Load\n9,9,#DIV/0!", "“#DIV/0!”"),
        ("Str,Con,Load\n9,9,4/0", "must be above 0"),
        ('Str,Con,Load (lb),Body weight\n9,9,"1,050",99', "can be read two ways"),
    ],
)
def test_a_doubtful_party_is_refused(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sl.read_party(text)


def test_the_first_five_bad_rows_are_named_as_a_spreadsheet_numbers_them():
    with pytest.raises(ValueError) as refusal:
        sl.read_party('Notes,Str,Con\n"a\nlong\nrope",9,9\n,0,9\n\n,9,9,9\n' + ",9,99\n" * 9)
    assert re.findall(r"(?m)^Row (\d+)", str(refusal.value)) == ["3", "5", "6", "7", "8"]
    assert str(refusal.value).endswith("There are more like these.")
    with pytest.raises(ValueError, match=r"Row 2: .*\nRow 4: Strength 4 is already in Row 3"):
        sl.read_speeds(f"Str,{PACES}\n3,x,2,1\n4,3,2,1\n4,3,2,1")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Str,Con" + "," * 120_000 + "\n" + "9,9\n" * 200_000, "5,000 lines"),
        ("\n" * 999_000 + "Str,Con\n9,9", "5,000 lines"),
        ("A: Str 9, Con 9\n" + "row " * 2000, "5,000 characters"),
        ("a," * 50_001 + "\n", "50,000 cells"),
        ("Str,9" + "," * 100_000 + "9\nCon,9\n" + "a\n" * 4000, "50,000 cells"),
        ("Str,Con\n9," + "9" * 200_000, "Row 2 has a cell that is too long"),
    ],
    ids=range(6),
)
def test_input_past_a_limit_is_refused(text, limit):
    with pytest.raises(ValueError, match=limit):
        sl.read_party(text)


def test_empty_rows_at_the_end_and_empty_columns_cost_nothing(monkeypatch):
    looked_at, read = [], Vocabulary.read
    monkeypatch.setattr(Vocabulary, "read", lambda *a: looked_at.append(a) or read(*a))
    party = sl.read_party("Str,Con" + "," * 120_000 + "\n9,9\n" + ",,\n" * 200_000)
    assert list(party) == [sl.Swimmer(9, 9)]
    assert len(looked_at) < 20


@pytest.mark.parametrize("title", ["Hirelings,,", "Hirelings, paid weekly"])
def test_a_title_within_the_table_is_left_out_and_named(title):
    party = sl.read_party(f"Name,STR,CON\nOrla,16,15\n\n{title}\nBenno,8,11")
    assert (list(party), party.notes) == ([ORLA, BENNO], ("Text left out: Line 4.",))


def test_no_row_is_dropped_in_silence():
    with pytest.raises(ValueError, match="Row 2 opens a quotation mark"):
        sl.read_party('Str,Con,Notes\n10,10,"big rope\n11,11,\n12,12,\n')
    assert len(sl.read_party('Notes,Str,Con\n"big\nrope",10,10\n,11,11\n')) == 2
    page = "|Str|Con|\n|-|-|\n|10|10|\n## Hirelings\n|12|12|\n\n|Item|Cost|\n|-|-|\n|rope|1|\n"
    party = sl.read_party(page)
    assert [member.strength for member in party] == [10, 12]
    assert party.notes == ("Text left out: Line 9.",)
