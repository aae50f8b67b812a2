import csv
import io
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.parameters import SPEED_KEYS
from swimlab.core.rules import guessed_strengths
from swimlab.sheets.speeds import SOURCES, gentlest_fill, speed_table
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
    assert [re.findall(r"\d+", note) for note in table.notes] == [["3", "3"], ["18", "18"]]


def test_every_imported_cell_is_yours():
    rules = sl.Rules().changed(CLEAN)
    assert {rules.label(key) for key in CLEAN} == {"yours"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (FIXTURES / "speeds/refuse-overlap.csv", "Row 3: Strength 10 is already in Row 2"),
        (FIXTURES / "speeds/refuse-fraction-became-date.csv", "Row 2: “02-Mar” looks like a date"),
        (HEAD + "3-5,3,2,1\n7,3,2,1\n", "Row 3: add a row before it, as none gives Strength 6"),
        (HEAD + "3,3,0,1\n", "Row 2: Sustained speed"),
        (HEAD + "3,3,2\n", "Row 2: there is no number under Exhausted"),
        (HEAD + "3,4,5,2,1\n", "Row 2 has more cells"),
        (HEAD + "04-Jul,3,2,1\n", "looks like a date"),
        (HEAD + "3-30,3,2,1\n", "from 1 to 25"),
        (HEAD + "3-18,3,2,46056\n", "looks like a date"),
        (HEAD.replace("sprint", "sprint (mph)"), "is in “mph”"),
        (HEAD, "no rows"),
        (HEAD.replace("sprint", "sprint (feet)"), "is in “feet”"),
        (HEAD.replace("\n", ",Sprinting\n"), "“sprint” and “Sprinting”"),
        ("strength,sprint,sustained\n3,2,1\n", "No column is headed Exhausted"),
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


STATED = "speeds.18.exhausted"
STANDARD = sl.Rules()


def draft_of(text, **options):
    return STANDARD.changed(sl.read_speeds(text, **options))


def column(rules, pace):
    return [rules[f"speeds.{strength}.{pace}"] for strength in range(1, 26)]


@pytest.mark.parametrize("text", [sl.speeds_csv(), sl.publish().markdown], ids=["csv", "published"])
def test_our_own_table_comes_back_as_ours(text):
    draft = draft_of(text)
    assert (draft.yours, draft.label(STATED), bool(guessed_strengths(draft))) == (
        {},
        "stated",
        True,
    )


def test_only_the_edited_cell_becomes_yours():
    assert draft_of(sl.speeds_csv().replace("\n9,6,", "\n9,7,")).yours == {"speeds.9.sprint": 7}
    saved = draft_of(FIXTURES / "release-3d22f55/speeds.csv")
    assert saved.yours == {STATED: Fraction(11, 6)}


def test_a_scaled_table_comes_back_as_a_guess():
    scaled = STANDARD.scaled("sprint", 2).scaled("sustained", 1.1).scaled("exhausted", 3)
    assert guessed_strengths(draft_of(sl.speeds_csv(scaled)))


FILLED = draft_of(HEAD + "3,4,2,1\n10,11,5,1.5", fill="interpolate")
PART_SCALED = STANDARD.scaled("sprint", 2).changed(
    dict.fromkeys(set(SPEED_KEYS) - {"speeds.9.sprint"}, 1.1)
)


def labels_of(rules):
    return {key: (rules.label(key), rules.is_guess(key)) for key in SPEED_KEYS}


@pytest.mark.parametrize(
    "draft",
    [FILLED, FILLED.changed({"speeds.6.sprint": 20}), FILLED.scaled("sprint", 1.37), PART_SCALED],
    ids=["filled", "then edited", "then scaled", "one scaled guess left"],
)
def test_filled_cells_keep_their_labels_in_any_draft(draft):
    again = draft_of(sl.speeds_csv(draft))
    assert (again, labels_of(again)) == (draft, labels_of(draft)) and guessed_strengths(again)


def test_a_filled_cell_that_is_edited_in_the_file_becomes_yours_and_no_other_does():
    text = sl.speeds_csv(FILLED).replace("\n5,6,", "\n5,6.1,").replace("\n10,11,", "\n10,30,")
    edits = {"speeds.5.sprint": Fraction("6.1"), "speeds.10.sprint": 30}
    assert draft_of(text).yours == FILLED.yours | edits


def test_filled_cells_keep_their_labels_in_a_table_that_lists_no_guesses():
    assert labels_of(draft_of(speed_table(FILLED).to_markdown())) == labels_of(FILLED)
    saved = sl.Rules.load(FIXTURES / "release-e7600a3/filled.toml")
    assert draft_of(FIXTURES / "release-e7600a3/filled-speeds.csv").yours == saved.yours


def test_a_table_typed_over_ours_is_yours_though_our_labels_were_left():
    rows = "".join(f"{strength},{strength + 20},9,8,assumed\n" for strength in range(1, 26))
    assert not guessed_strengths(draft_of(HEAD.replace("\n", ",label\n") + rows))


def test_a_few_rows_redraw_only_a_table_that_is_all_ours():
    one, two = HEAD + "3-5,4,2,1", HEAD + "3,4,2,1\n10,11,5,1.5"
    fills = [gentlest_fill(text, rules) for text in (one, two) for rules in (STANDARD, FILLED)]
    assert fills == ["keep", "keep", "interpolate", "keep"]


def test_keep_takes_only_the_rows_given():
    table = sl.read_speeds(HEAD + "10,7,3,1\n3-4,4,2,1", fill="keep")
    assert (table.strengths, len(table), table.notes) == ((3, 4, 10), 9, ())
    assert STANDARD.changed(table).label(STATED) == "stated"


def test_interpolation_is_straight_between_rows_and_scaled_beyond_them():
    draft = draft_of(HEAD + "5,8,2,1\n9,12,3,1", fill="interpolate")
    assert column(draft, "sprint") == [6, 6, *range(6, 29)]  # twice (S + 3) / 2
    assert draft["speeds.12.exhausted"] == Fraction(5, 4)  # 1 + 3/9 of the way to 1⅔, tidied
    labels = [draft.label(key) for key in ("speeds.5.sprint", "speeds.6.sprint", STATED)]
    assert labels == ["yours", "assumed", "stated"]


def test_one_row_scales_our_table_and_spares_the_stated_cell():
    table = sl.read_speeds(HEAD + "10,13,3 1/4,2 1/3", fill="interpolate")
    draft = STANDARD.changed(table)
    assert column(draft, "sprint") == [2 * speed for speed in column(STANDARD, "sprint")]
    assert column(draft, "sustained") == column(STANDARD, "sustained")
    assert column(draft, "exhausted")[16:19] == [Fraction(n, 3) for n in (10, 5, 10)]
    assert "Strength 18 stays at 1⅔" in table.notes[0]
    assert draft_of(HEAD + "18,9,4,2", fill="interpolate")[STATED] == 2


@settings(max_examples=40)
@given(
    st.sets(st.integers(1, 25), min_size=1, max_size=4),
    st.lists(st.integers(1, 2000), min_size=4, max_size=4),
)
def test_rising_rows_give_a_rising_table_in_tidy_fractions(strengths, hundredths):
    rows = dict(
        zip(sorted(strengths), (Fraction(n, 100) for n in sorted(hundredths)), strict=False)
    )
    text = HEAD + "".join(f"{strength},{speed},1,1\n" for strength, speed in rows.items())
    speeds = column(draft_of(text, fill="interpolate"), "sprint")
    assert speeds == sorted(speeds)
    assert all(speeds[strength - 1] == speed for strength, speed in rows.items())
    assert all(speed.denominator in (1, 2, 3, 4, 6) or speed in rows.values() for speed in speeds)


def test_an_unknown_fill_is_refused():
    with pytest.raises(ValueError, match="Did you mean “interpolate”"):
        sl.read_speeds(HEAD + "3,3,2,1", fill="interpolated")


def test_a_table_published_by_an_older_release_keeps_its_labels():
    text = speed_table(STANDARD).to_markdown()
    old = text.replace(SOURCES["stated"], "the original")
    old = old.replace(SOURCES["assumed"], "a reconstruction")
    assert old != text and labels_of(draft_of(old)) == labels_of(STANDARD)
