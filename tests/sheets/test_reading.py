import csv
import io
import re
from fractions import Fraction

import pytest

import swimlab as sl
from tests import FIXTURES

HEAD = "strength,sprint,sustained,exhausted\n"
CLEAN = sl.read_speeds(FIXTURES / "speeds/clean.csv")


@pytest.mark.parametrize(
    "name", ["european-excel.csv", "from-a-wiki.md", "pasted-from-a-sheet.tsv"]
)
def test_a_table_as_people_write_it(name):
    path = FIXTURES / "speeds" / name
    assert sl.read_speeds(str(path)) == sl.read_speeds(path.read_bytes()) == CLEAN
    assert (CLEAN["speeds.1.exhausted"], CLEAN["speeds.17.sustained"]) == (Fraction(2, 3), 3.75)


def test_a_table_in_a_code_fence():
    text = (FIXTURES / "speeds/clean.csv").read_text("utf-8")
    assert sl.read_speeds(f"```csv\n{text}```\n") == CLEAN
    assert list(sl.read_party("```\nstr,con\n9,12\n```")) == [sl.Swimmer(9, 12)]


def test_the_end_rows_extend_and_say_so():
    table = sl.read_speeds(HEAD + "18,8,4,2\n3-17,5,3,1\n")
    assert (table["speeds.1.sprint"], table["speeds.25.sprint"], len(table)) == (5, 8, 75)
    assert [note[-3:] for note in table.notes] == [" 1.", "25."]


def test_every_imported_cell_is_yours():
    rules = sl.Rules().changed(CLEAN)
    assert {rules.label(key) for key in CLEAN} == {"yours"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (FIXTURES / "speeds/refuse-overlap.csv", "Row 3: strength 10 is already in row 2"),
        (FIXTURES / "speeds/refuse-fraction-became-date.csv", "Row 2: “02-Mar” looks like a date"),
        (HEAD + "3-5,3,2,1\n7,3,2,1\n", "Row 3: there is a gap before it. No row gives strength 6"),
        (HEAD + "3,3,0,1\n", "Row 2: Sustained speed at strength 3"),
        (HEAD + "3,3,2\n", "Row 2: there is no number under exhausted"),
        (HEAD + "3,4,5,2,1\n", "Row 2 has more cells"),
        (HEAD + "04-Jul,3,2,1\n", "looks like a date"),
        (HEAD + "3-30,3,2,1\n", "from 1 to 25"),
        (HEAD + "3-18,3,2,46056\n", "looks like a date"),
        (HEAD.replace("sprint", "sprint (mph)"), "is in “mph”"),
        (HEAD, "no rows"),
        (HEAD.replace("sprint", "sprint (feet)"), "is in “feet”"),
        (HEAD.replace("\n", ",Sprinting\n"), "two columns both give sprint"),
        ("strength,sprint,sustained\n3,2,1\n", "No column is headed exhausted"),
        (b"," * 1_000_001, "1 MB"),
        ("no-such-file.csv", "Can't read “no-such-file.csv”"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_table_names_its_cause(source, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sl.read_speeds(source)


def through_a_spreadsheet(text):
    """Do as a spreadsheet does: a bare 2/3 becomes a date, and 1 2/3 a rounded decimal."""

    def cell(typed):
        if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", typed):
            return f"{int(mixed[1]) + float(Fraction(mixed[2])):.10g}"
        return "02-Mar" if re.fullmatch(r"\d+/\d+", typed) else typed

    return "\n".join("\t".join(map(cell, row)) for row in csv.reader(io.StringIO(text)))


def test_every_exported_table_reads_back():
    draft = sl.Rules().changed({"speeds.5.sprint": "7/12", "speeds.6.sprint": 4.123})
    text = sl.publish(draft)
    copied = re.sub(
        "<[^>]+>",
        "",
        re.sub("</t[dh]><t", "\t<t", re.search("<table.*?</table>", text.html, re.S)[0]),
    )
    for source in (
        sl.speeds_csv(draft),
        through_a_spreadsheet(sl.speeds_csv(draft)),
        text.markdown,
        copied,
    ):
        assert sl.Rules().changed(sl.read_speeds(source)) == draft


def test_a_party_as_people_write_it():
    party = sl.read_party(FIXTURES / "party/as-typed.csv")
    assert party[1:] == sl.read_party(FIXTURES / "party/clean.csv")[1:]
    assert party[0] == sl.Swimmer("18/76", 15, encumbrance_percent=4, name="Fighter")
    assert party[3] == sl.Swimmer(9, 10, encumbrance_percent=6, greased=True, name="Voleur zélé")
    assert (party.left_out, party.notes) == (("Notes",), ())


@pytest.mark.parametrize(("mark", "swimmers"), [("x", [True, False]), ("no", [False, True])])
def test_a_blank_is_the_opposite_of_the_marks_and_is_noted(mark, swimmers):
    party = sl.read_party(f"str,con,swims\n10,10,{mark}\n10,10,\n")
    assert [member.can_swim for member in party] == swimmers
    assert "blank" in party.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,str\nAnn,3\n", "No column is headed constitution"),
        ("str,con\n10,10\n10,\n", "Row 3: Constitution"),
        ("str,con,fins\n10,10,maybe\n", "Row 2: fins must be yes or no"),
        ("str,con,load (lb)\n10,10,4\n", "needs the character's own weight"),
        ("str,con\n" + "10,10\n" * 1001, "this has 1,001"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_party_names_its_cause(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sl.read_party(text)


def test_no_row_is_dropped_in_silence():
    with pytest.raises(ValueError, match="Row 2 opens a quotation mark"):
        sl.read_party('Str,Con,Notes\n10,10,"big rope\n11,11,\n12,12,\n')
    assert len(sl.read_party('Notes,Str,Con\n"big\nrope",10,10\n,11,11\n')) == 2
    page = "|Str|Con|\n|-|-|\n|10|10|\n## Hirelings\n|12|12|\n\n|Item|Cost|\n|-|-|\n|rope|1|\n"
    party = sl.read_party(page)
    assert [member.strength for member in party] == [10, 12]
    assert party.notes == ("Another table, from row 7, is left out.",)
