"""Cutting a text into characters, as players write them."""

import re

import pytest

import swimlab as sl
from tests import FIXTURES

WRITTEN = FIXTURES / "party/as-written"
NOTES = FIXTURES / "party/notes"
HESPER, TOBREN = ("Hesper", 15, 12), ("Tobren", 8, 11)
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
        "Orla\nSTR 16 CON 15\nSaves Str +5, Con +4\n\nBenno: Str 8, Con 11\nSt. 5 Road",
        "Orla: Str 16, Con 15, speed 30 ft., swim 30 ft.; Benno: Str 8, Con 11\n",
        "- **Orla** - **Str** 16 (+3) **Con** 15 (+2)\n- **Benno** - **Str** 8 (-1) **Con** 11",
        "1. Orla, ranger, 16 Str 12 Dex 15 Con\n2. Benno, mage, 8 Str 14 Dex 11 Con",
        "Orla (hp 20) S16 I9 W13 D12 C15 Ch8\nBenno S8 I17 W10 D14 C11 Ch12",
        "Orla\nStr: 16\nCon: 15\n\nBenno\nClass: mage\nStr: 8\nCon: 11",
        "Orla\nStr: 16\nCon: 15\nHP: 20\nBenno\nStr: 8\nCon: 11",
        "Name: Orla\nStrength = 16\nConstitution = 15\nName: Benno\nStr = 8\nCon = 11",
        "# Our party\n## Orla\nA ranger.\n\nSTR\n16 (+3)\nCON\n15 (+2)\n## Benno\nSTR\n8\nCON\n11",
        "Orla (C3): S 16 I 9 W 17 D 10 C 15 Ch 11; AC 2\nBenno (T2): S 8 D 18 C 11 Ch 10",
        "Orla 16 Str 12 Dex 15 Con 20 hp\nBenno 8 Str 14 Dex 11 Con 4 hp",
        "Orla\n16 STR\n15 CON\nBenno\n8 STR\n11 CON",
        "# Eelmouth Irregulars\n\nOrla\nStr 16 Con 15\n\nBenno\nHuman Fighter\nStr 8 Con 11",
        "# Orla\nStr 16 Con 15\nHer bow needs Str 14.\n\nBenno, spellsword: Str 8, Con 11",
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


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("number-before-scores.txt", [("Hesper", 16, 15), ("Tobren", 9, 13)]),
        ("die-read-as-dexterity.txt", [HESPER, TOBREN]),
        ("table-then-lines.md", [HESPER, TOBREN]),
        ("double-colon.md", [HESPER]),
        ("name-in-a-field.md", [("Hesper Quill", 15, 12)]),
        ("section-taken-for-name.md", [("Hesper Quill", 15, 12)]),
        ("unicode-text.txt", [HESPER]),
        ("windows-csv.csv", [("Zoë", 15, 12), TOBREN]),
        ("private-columns.csv", [HESPER]),
    ],
)
def test_a_sample_of_notes(name, members):
    assert who(NOTES / name) == members


@pytest.mark.parametrize(
    "form", ["{}: Str 9, Con 9\n", "{}\nStr 9, Con 9\n\n", "# {}\nStr 9, Con 9\n"]
)
@pytest.mark.parametrize(
    "names", [["Dirk", "Max", "Kit", "Mace"], ["Guard 1", "Guard 2"], ["bo", "李"]]
)
def test_a_name_may_look_like_something_else(form, names):
    party = sl.read_party("".join(map(form.format, names)))
    assert list(party) == [sl.Swimmer(9, 9, name=name) for name in names]


@pytest.mark.parametrize(
    "text",
    [
        "Orla\nStr 16 Con 15\n\n\nArmour: mail\nBenno\nStr 8 Con 11",
        "Benno\nStr 8 Con 11\n\nOrla\nArmour: mail\nStr 16 Con 15",
        "Orla (Str 16, Con 15) wears mail. Benno has Strength 8 and Constitution 11.\n",
        "Orla: Str 16, Con 15\nBenno: Str 8, Con 11\nOrla wears chain mail.",
        "Name,Str,Con\nOrla,16,15\nBenno,8,11\n\nOrla: chain mail",
        "Name,Str,Con\nOrla,16,15\nBenno,8,11\n\n## Orla\n- Chain mail\n## Benno\nA mage.",
        "|Name|Str|Con|\n|-|-|-|\n|Orla|16|15|\n|Benno|8|11|\n\n|Name|Armour|\n|-|-|\n|Orla|mail|",
        "## Orla\n## Stats\nStr 16 Con 15\n## Gear\nmail\n## Benno\n## Stats\nStr 8 Con 11",
    ],
)
def test_a_line_goes_to_the_character_whom_it_is_about(text):
    assert {m.name: m.pounds for m in sl.read_party(text)} == {"Orla": 30, "Benno": None}


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        (NOTES / "second-scores.txt", "In a rage: Str 20, Con 19"),
        (NOTES / "scores-as-list.md", "stats: [15, 9, 12, 10, 11, 8]"),
        ("Grum\nStr 16 Con 15\nFurious: Str 20, Con 19", "Furious: Str 20, Con 19"),
        ("# Grum\nStr 16 Con 15\n## Dire Wolf\nStr 17 Con 14\n## Gear\nplate", "Str 17 Con 14"),
        ("Grum: Str 16, Con 15\nWith girdle: Str 21", "With girdle: Str 21"),
        ("Grum: Str 16, Con 15\nBo: Str 3d6, Con 3d6", "Bo: Str 3d6, Con 3d6"),
        ("## Grum\nStr 16 Con 15\n## Tam\nArmour: plate", "Armour: plate"),
        ("Name,Str,Con\nA,9,9\nB,9,9\n\nEveryone is in chain mail.", "Everyone is in chain mail."),
        ("Name,Str,Con\nA,9,9\nB,9,9\n\nGear: rope", "Gear: rope"),
    ],
)
def test_a_line_with_two_readings_is_quoted_back(source, quote):
    with pytest.raises(ValueError, match=re.escape(f"“{quote}”")):
        sl.read_party(source)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (WRITTEN / "exported.json", "seems to be JSON"),
        ('<?xml version="1.0"?>\n<pc str="16" con="15"/>', "seems to be XML"),
        ("<table>\n<tr><th>Str</th><th>Con</th></tr>", "HTML"),
        ("- name: Orla\n  strength: 16\n  constitution: 15", "seems to be YAML"),
        ("party:\n  orla:\n    str: 16\n    con: 15", "seems to be YAML"),
        ("Name,S,D,C\nOrla,16,12,15", "a score for Constitution"),
        ("Orla S16 D12 C15\n", "no character"),
        (NOTES / "difficulty-classes.md", "no character"),
        (NOTES / "shopping-list.txt", "no character"),
        ("The door needs Str 15 to force. Poison: save vs Con 12.\n", "no character"),
        ("Trap: DC 15 Str, DC 12 Con\n", "no character"),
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
        ("S,I,W,D,C,C,Ch\n9,9,9,9,9,9,9", "“C” and “C”"),
        ("Name,Str,Con,Rank\nOrla,16,15,Master", "must be Amateur, Sage of the sea or none"),
        ("Name,Str,Con,Rank,Amateur\nOrla,16,15,sage,x", "“Amateur” and “Sage of"),
        ("Name,Str,Con,Rank\nOrla,16,15,Amateur/Sage", "not “Amateur/Sage”"),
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
