import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.sheets.party import party_csv, party_table
from tests import FIXTURES

RULES = (
    sl.Rules()
    .with_modifier("cold", title="Cold water (deep)")
    .with_modifier("load_bearer", title="=Str, Con")
    .with_modifier("unheaded", title="寒")
    .with_modifier("lb", title="???")
)
PIECES = [*"\"',;|=+-@>` \\*#", "```", "Mod", "Score", "Name", "str", "con", "|str|con|", "9"]
names = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(
    st.characters(), max_size=12
)
THINGS = ["chain mail", "2 daggers", "boots", "3 kg", "lute (2 lb)", "50 ft rope"]
amounts = st.floats(0, 1e6) | st.integers(0, 200) | st.just(0.33333333)
swimmers = st.builds(
    sl.Swimmer,
    st.integers(1, 25) | st.sampled_from(["18/01", "18/00"]),
    st.integers(1, 25),
    name=names,
    can_swim=st.booleans(),
    modifiers=st.lists(st.sampled_from(list(RULES.modifiers)), max_size=4),
    carrying=amounts | amounts.map("{}%".format) | st.lists(st.sampled_from(THINGS), max_size=3),
    body_weight=st.just(175) | st.floats(1, 2000),
)


@settings(max_examples=100)
@given(st.lists(swimmers, min_size=1, max_size=5))
def test_a_saved_party_reads_back_whole_and_holds_no_formula(members):
    text = party_csv(members, rules=RULES)
    party = sl.read_party(text, rules=RULES)
    assert (list(party), party.notes) == (members, party.warnings)
    assert not any(c.startswith(tuple("=+-@")) for r in csv.reader(io.StringIO(text)) for c in r)


@pytest.mark.parametrize(
    "name", ["Mod", "Total", "Score", "'=1", "'Tis", "> str", "```", "a|str|con", "7"]
)
def test_an_awkward_name_reads_back(name):
    members = (sl.Swimmer(3, 2, name=name), sl.Swimmer(9, 9))
    assert sl.read_party(party_csv(members)) == members


def test_the_file_has_only_the_columns_that_it_needs():
    text = party_csv([sl.Swimmer(9, 8, name="Kit", modifiers=["cold"])], rules=RULES)
    assert text.splitlines() == [
        "\ufeffName,Strength,Constitution,Can swim,Load,Body weight,greased,fins,gills,cold",
        "Kit,9,8,yes,0%,175,no,no,no,yes",
    ]


@pytest.mark.parametrize("heading", ["cold", "COLD", "Cold water (deep)"])
def test_a_modifier_is_found_by_name_or_title_or_else_left_out(heading):
    text = f"Str,Con,Flippers,{heading}\n9,9,x,x\n9,9,,"
    assert [member.has for member in sl.read_party(text, rules=RULES)] == [("fins", "cold"), ()]
    assert sl.read_party(text).left_out == (heading,)


def test_pounds_count_against_body_weight():
    (halfling,) = sl.read_party("Str,Con,Load (lb),Body weight\n13,9,4,87.5")
    assert (halfling.pounds, halfling.encumbrance_percent) == (4, 5)  # of 160 × 87.5 / 175 lb


@pytest.mark.parametrize(
    ("party", "cause"),
    [([], "from 1 to"), (["Orla"], "Swimmer"), ([sl.Swimmer(9, 9, modifiers=["cold"])], "cold")],
)
def test_what_could_not_be_read_back_is_not_written(party, cause):
    with pytest.raises(ValueError, match=cause):
        party_csv(party)


@pytest.mark.parametrize("load", ["1.200", "1,200", "1.200 lb"])
def test_pounds_that_read_two_ways_are_refused(load):
    with pytest.raises(ValueError, match=r"two ways\. Type 1200 or 1\.2"):
        sl.read_party(f"Str;Con;Pounds;Body weight\n9;9;{load};150")


def test_pounds_with_three_decimals_are_written_so_that_they_read_back():
    party = (sl.Swimmer(9, 9, pounds=1.125, body_weight=150.375),)
    assert sl.read_party(sl.party_csv(party)) == party


def test_a_party_as_people_write_it():
    party = sl.read_party(FIXTURES / "party/as-typed.csv")
    assert party[1:] == sl.read_party(FIXTURES / "party/clean.csv")[1:]
    assert party[0] == sl.Swimmer("18/76", 15, encumbrance_percent=4, name="Fighter")
    assert party[3] == sl.Swimmer(9, 10, encumbrance_percent=6, greased=True, name="Voleur zélé")
    assert party.left_out == ("Notes",)


@pytest.mark.parametrize(("mark", "swimmers"), [("x", [True, False]), ("no", [False, True])])
def test_a_blank_is_the_opposite_of_the_marks(mark, swimmers):
    party = sl.read_party(f"str,con,swims\n10,10,{mark}\n10,10,\n")
    assert [member.can_swim for member in party] == swimmers
    assert ("Row 3" in "".join(party.notes)) == (mark == "x")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,str\nAnn,3\n", "a score for Constitution"),
        ("str,con\n10,10\n10,\n", "Row 3: Constitution"),
        ("str,con,fins\n10,10,maybe\n", "Row 2: “fins” must be yes or no"),
        ("str,con,load,pounds\n10,10,4,30\n", "“4” and “30” disagree"),
        ("str,con\n" + "10,10\n" * 1001, "this has 1,001"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_party_names_its_cause(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sl.read_party(text)


def test_a_whole_load_wins_over_the_list_and_warns_if_it_is_less_than_the_armour():
    for pounds, warnings in [(0, 1), (29, 1), (30, 0)]:
        party = sl.read_party(f"Orla: Str 16, Con 15, load {pounds} lb\nGear: mail, shield, lute")
        assert (party[0].pounds, len(party.warnings)) == (pounds, warnings)


@pytest.mark.parametrize(("scores", "warnings"), [("5,5", 1), ("5,6", 0)])
def test_low_scores_may_be_modifiers(scores, warnings):
    assert len(sl.read_party(f"Str,Con\n3,2\n{scores}").warnings) == warnings


def test_a_players_own_columns_do_not_undo_an_edit():
    party = sl.read_party(
        'Str,Con,Gear,Weight,Notes\n9,9,"mail, fins",200,"can\'t swim, cold"', rules=RULES
    )
    assert party[0] == sl.Swimmer(
        9, 9, carrying="mail", body_weight=200, can_swim=False, modifiers=["fins", "cold"]
    )
    again = sl.read_party(
        party_table([sl.Swimmer(9, 9)], party.unread, RULES).to_csv(), rules=RULES
    )
    assert (list(again), again.unread) == ([sl.Swimmer(9, 9)], party.unread)


def test_one_line_with_scores_is_text_and_any_other_is_a_path(tmp_path, monkeypatch):
    assert list(sl.read_party("Odo: Str 13, Con 14")) == [sl.Swimmer(13, 14, name="Odo")]
    for name in ("party", "Str 13 Con 14.csv"):
        with pytest.raises(ValueError, match=r"as a file.*line break"):
            sl.read_party(name)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Str 13 Con 14").write_text("Str,Con\n9,9")
    assert list(sl.read_party("Str 13 Con 14")) == [sl.Swimmer(9, 9)]
