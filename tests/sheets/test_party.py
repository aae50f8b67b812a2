import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.sheets.party import party_csv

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
amounts = st.floats(0, 1e6) | st.integers(0, 200) | st.just(0.33333333)
swimmers = st.builds(
    sl.Swimmer,
    st.integers(1, 25),
    st.integers(1, 25),
    name=names,
    can_swim=st.booleans(),
    modifiers=st.lists(st.sampled_from(list(RULES.modifiers)), max_size=4),
    encumbrance_percent=amounts,
    pounds=st.none() | amounts,
    body_weight=st.just(175) | st.floats(1, 2000),
)


@settings(max_examples=200)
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
        "\ufeffName,Strength,Constitution,Can swim,Load (%),greased,fins,gills,cold",
        "Kit,9,8,yes,0,no,no,no,yes",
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
