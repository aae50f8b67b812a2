"""Characters as players write them, in a table or not."""

import re

import pytest

import swimlab as sl
from tests import FIXTURES

WRITTEN = FIXTURES / "party/as-written"
ORLA, BENNO = ("Orla", 16, 15), ("Benno", 8, 11)
RANKS = (
    sl.Rules()
    .with_modifier("amateur", title="Amateur", group="Rank")
    .with_modifier("sage", title="Sage of the sea", group="Rank")
)


def who(source):
    return [(m.name, m.strength, m.constitution) for m in sl.read_party(source)]


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("stat-lines.txt", [ORLA, BENNO]),
        ("old-initials.csv", [ORLA, BENNO]),
        ("wiki.txt", [ORLA, BENNO]),
        ("name-in-title.md", [ORLA, BENNO]),
        ("weight-and-no-load.csv", [ORLA, BENNO]),
        ("base-and-total.csv", [ORLA]),
        ("named-like-headings.csv", [ORLA, ("Mod", 8, 11), ("Sum", 12, 13)]),
    ],
)
def test_a_sample(name, members):
    assert who(WRITTEN / name) == members
    assert not sl.read_party(WRITTEN / name).warnings


@pytest.mark.parametrize(
    "text",
    [
        "Orla: Str 16, Con 15\nBenno: Con 11, Str 8\n",
        "Orla\nSTR 16 CON 15\nSaves Str +5, Con +4\n\nBenno: Str 8, Con 11, Enc: light\nSt. 5 Road",
        "Orla: Str 16, Con 15, speed 30 ft., swim 30 ft.; Benno: Str 8, Con 11\n",
        "- **Orla** - **Str** 16 (+3) **Con** 15 (+2)\n- **Benno** - **Str** 8 (-1) **Con** 11",
        "1. Orla, ranger, 16 Str 12 Dex 15 Con\n2. Benno, mage, 8 Str 14 Dex 11 Con",
        "Orla (hp 20) S16 I9 W13 D12 C15 Ch8\nBenno S8 I17 W10 D14 C11 Ch12",
        "Orla\nStr: 16\nCon: 15\n\nBenno\nClass: mage\nStr: 8\nCon: 11",
        "Orla\nStr: 16\nCon: 15\nHP: 20\nBenno\nStr: 8\nCon: 11",
        "Name: Orla\nStrength = 16\nConstitution = 15\nName: Benno\nStr = 8\nCon = 11",
        "# Our party\n## Orla\nA ranger.\n\nSTR\n16 (+3)\nCON\n15 (+2)\n## Benno\nSTR\n8\nCON\n11",
        "Name,Str,Con\n,-,-\nOrla\0,16,15\rBenno,8,11",
        "Name   Str  Con\n-----  ---  ---\nOrla    16   15\nBenno    8   11",
        "Orla\nSTR DEX CON\n16 (+3) 12 (+1) 15 (+2)\nBenno\nSTR DEX CON\n8 (-1) 9 (-1) 11 (+0)",
        "Orla\nStr,Con\n16,15\nBenno\nStr,Con\n8,11",
        "# Orla\n## Stats\n|Stat|Score|Mod|\n|-|-|-|\n|Str|16|+3|\n|Con|15|+2|\n"
        "# Benno\n|Stat|Score|\n|-|-|\n|Str|8|\n|Con|11|",
        "Orla\n,Str,Con\nBase,15,13\nRacial,+1,+2\nTotal,16,15\n\nBenno\n,Str,Con\nScore,8,11",
        "Name,Str,Str total,Con (base),Con (total)\nOrla,15,16,13,15\nBenno,8,8,11,11",
        "Name,St,Dx,Cn\nOrla,16,9,15\nBenno,8,9,11",
        ",Orla,Benno\nS,16,8\nC,15,11\nCha,9,9",
        "Name,Str,Con,Load,Body weight\n,,,(lb),kg\nOrla,16,15,4,80\nBenno,8,11,0,61",
        "Name,Str,Con\nOrla,16,15\nBenno,8,11\nSum,24,26\nMean,12,13",
        "{|\n|+ Crew\n! Name\n! Str\n! Con\n|-\n| '''[[Orla]]'''\n| style=\"x\" | 16\n| 15\n"
        "|-\n! [[Benno the Mage|Benno]]\n| 8 || 11\n|}",
        "^ Name ^ Str ^ Con ^\n| Orla | 16 | 15 |\n| Benno | 8 | 11 |",
        "||~ Name ||~ Str ||~ Con ||\n|| Orla || 16 || 15 ||\n|| Benno || 8 || 11 ||",
    ],
)
def test_a_way_of_writing_gives_the_party(text):
    assert who(text) == [ORLA, BENNO]


def test_a_stat_line_may_say_more():
    text = "Orla: Str 18/76, Con 15, load 45/150, fins\nBenno: Str 8, Con 11; can't swim"
    assert list(sl.read_party(text)) == [
        sl.Swimmer(18, 15, name="Orla", encumbrance_percent=30, fins=True),
        sl.Swimmer(8, 11, name="Benno", can_swim=False),
    ]


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (WRITTEN / "with-armour.csv", "its weight isn't counted"),
        ("Name,Str,Con,Load,Gear\nA,9,9,4,rope\nB,9,9,,mail\nC,9,9,,", "B: armour or gear"),
        ("Str,Con,AC\n9,9,18 (plate)", "isn't counted"),
        ("Orla: Str 16, Con 15, chain mail\n", "isn't counted"),
        ("Orla: Str 16, Con 15\n\nGear: plate mail", "isn't counted"),
        ("# Orla\n**Armor Class** 16 (chain mail)\n|STR|CON|\n|-|-|\n|16|15|", "isn't counted"),
        (WRITTEN / "unsigned-modifiers.csv", "may be modifiers"),
    ],
)
def test_what_could_spoil_an_answer_is_a_warning(source, says):
    party = sl.read_party(source)
    (warning,) = party.warnings
    assert says in warning and warning in party.notes


def test_no_armour_is_no_warning():
    assert not sl.read_party("Str,Con,Armour,Armor class\n9,9,none,10").warnings
    assert not sl.read_party("Str,Con,Load,Gear\n9,9,4,rope").warnings


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (WRITTEN / "exported.json", "seems to be JSON"),
        ('<?xml version="1.0"?>\n<pc str="16" con="15"/>', "seems to be XML"),
        ("<table>\n<tr><th>Str</th><th>Con</th></tr>", "HTML"),
        ("- name: Orla\n  strength: 16\n  constitution: 15", "seems to be YAML"),
        ("party:\n  orla:\n    str: 16\n    con: 15", "seems to be YAML"),
        ("Name,S,D,C\nOrla,16,12,15", "No column is headed constitution"),
        ("Orla S16 D12 C15\n", "No column is headed"),
    ],
)
def test_what_is_not_read_shows_what_to_type(source, says):
    with pytest.raises(ValueError, match=f"(?s){says}.*\nName, Str, Con\nOrla, 16, 15$"):
        sl.read_party(source)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Orla: Str 16, Con 15\nBenno: Str 8\nCael: Str 9, Con 9", "Line 2: Constitution"),
        ("Orla: Str +3, Con +2\n", "is a modifier, not a score"),
        ("S,I,W,D,C,C,Ch\n9,9,9,9,9,9,9", "two columns both give constitution"),
        ("Name,Str,Con,Rank\nOrla,16,15,Master", "must be Amateur, Sage of the sea or none"),
        ("Name,Str,Con,Rank,Amateur\nOrla,16,15,sage,x", "for Orla, “Amateur” and “Sage of"),
        ("Name,Str,Con,Rank\nOrla,16,15,Amateur/Sage", "for Orla, “Amateur” and “Sage of"),
    ],
)
def test_a_doubtful_character_is_refused(text, says):
    with pytest.raises(ValueError, match=re.escape(says)):
        sl.read_party(text, rules=RANKS)


def test_a_group_is_one_column():
    party = sl.read_party("Str,Con,rank\n9,9,Sage of the Sea\n9,9,amateur\n9,9,-", rules=RANKS)
    assert [member.has for member in party] == [("sage",), ("amateur",), ()]
    assert sl.read_party(sl.party_csv(party, rules=RANKS), rules=RANKS) == party


@pytest.mark.parametrize(
    "text",
    [
        "Str,Con,Load (kg),Body weight (kg)\n13,9,4,87.5",
        "Str,Con,Load,Body weight\n13,9,4 kg,87.5kg",
        "Str,Con,Load,Body weight\n,,kg,kg\n13,9,4,87.5",
    ],
)
def test_kilograms_are_an_ordinary_unit(text):
    (member,) = sl.read_party(text)
    assert member.encumbrance_percent == pytest.approx(5)  # 4 of 160 × 87.5 / 175
    assert member.pounds == pytest.approx(8.818, abs=0.001)
