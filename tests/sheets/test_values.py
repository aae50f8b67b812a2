"""What a character's text says about their swim is used, or it is asked about."""

import re

import pytest

import swimlab as sl
from tests import FIXTURES

NOTES = FIXTURES / "party/notes"


def read(text):
    return sl.read_party(f"Aude\nStr 16, Con 12\n{text}\n")  # who swims with 8¾ lb at most


@pytest.mark.parametrize(
    ("name", "sinks"),
    [
        ("armour-under-table.md", [True]),
        ("armour-far-down.txt", [True]),
        ("load-in-own-paragraph.txt", [True]),
        ("weight-carried-wording.txt", [True]),
        ("no-break-spaces.txt", [True]),
        ("gear-goes-to-next.txt", [True, False]),
        ("line-goes-to-next.txt", [True, False]),
        ("total-weight.csv", [True, False]),
        ("laden-stat-lines.txt", [True, True, True, True, False]),
        ("../as-written/with-armour.csv", [True, False]),
    ],
)
def test_who_sinks_in_a_sample(name, sinks):
    party = sl.read_party(NOTES / name)
    assert ([sl.swim(member).sinks for member in party], party.notes[1:]) == (sinks, ())
    assert not party.warnings


@pytest.mark.parametrize(
    ("text", "pounds"),
    [
        ("chain mail, shield and 2 daggers", 37),
        ("She wears ring mail.", 25),
        ("**Armor Class** 16 (chain mail, shield)", 35),
        ("AC 5 (chain mail)\n## Equipment\n- Chain mail (AC 16)\n- Dagger (1d4)", 31),
        ("Equipment:\n- Boots\n- Lute: 2 lb", 5),
        ("• Scale Armor: AC 6", 40),
        ("Backpack: rope, 2 torches", 14.5),
        ("Armour: none\nShield: yes", 5),
        ("Armour: brigandine", 15),
        ("Gear: dwarven plate mail", 45),
        ("| Item | Qty | Weight |\n|-|-|-|\n| Lute | 1 | 2 |\n| Torch | 2 | |", 7),
        ("| Field | Value |\n|-|-|\n| Armour | banded |", 35),
        ("HP: 5 AC: 6 Load: 12 lb (light)", 12),
        ("Enc. 10 lb", 10),
        ("Load:\n9 lb", 9),
        ("60 lb carried", 60),
        ("Load: 60 lb in all", 60),
        ("Gear: dagger, 1/2 lb", 1.5),
        ("Gear: rope, lute\nTotal: 8 lb", 8),
        ("Load: boots, cloak", 5.5),
        ("Carried (lb): 45", 45),
        ("Armour.......plate", 45),
        ("Spells:\nLight\n\nShield, dagger", 6),
        ("## Inventory\n- [[Spellbook]] (3 lb)\n- [[Backpack]]\n- 50 ft hempen rope", 12.5),
        ("Backpack:\n  - 10 torches\n  - rope (50')\nWeapons: spear", 37.5),
        ("Belt pouch: knife", 1),
        ("Armour: plate\nCarried: 85 lb", 85),
        ("Armour: plate\nCarried: 3 lb", 48),
        ("Gear (lb): 5,5", 5.5),
        ("[b]Gear:[/b] [color=red]mace[/color]\n<b>Armour</b>: mail (worn)", 34),
        ("Mount: pony\n\nLoad: 4 lb", 4),
        ("Mount: none\nLoad: 4 lb", 4),
        ("Human fighter, lawful good, strong swimmer", None),
        ("Personality\nBrave and kind.", None),
        ("- Spells\n  - Shield\n  - Sleep", None),
        ("Armour: 5", None),
        ("AC 12 (15 with mage armor)", None),
        ("Carrying capacity: 240 lb\nMax load 175 lb", None),
        ("To-Hit: +1    Weight: +500", None),
        ("Weapon Proficiencies: battle axe, dagger", None),
        ("## Proficiencies\nArmor: light, shields", None),
        ("## Spells\n### Level 1\n- Shield\n- Mage Armor", None),
        ("## Features\n- Unarmored Defense: while not wearing armor, AC 13", None),
    ],
)
def test_what_is_carried(text, pounds):
    assert read(text)[0].pounds == pounds


@pytest.mark.parametrize("label", ["Carrying", "Gear:", "Load:", "Weight carried:"])
def test_so_many_pounds_out_of_a_maximum_is_no_fraction_of_a_pound(label):
    assert read(f"{label} 45/180 lb")[0].encumbrance_percent == 25


def test_gear_in_columns():
    party = sl.read_party(
        "Str,Con,Armor,Shield,Weapons,AC,Email\n9,9,chain,x,mace,4,\n9,9,,no,,18 (plate),a@mail.org"
    )
    assert [member.pounds for member in party] == [39, 45]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Encumbrance: light", "light"),
        ("heavily encumbered", "heavily encumbered"),
        ("Load: 350 cn", "350 cn"),
        ("Gear: robe, spellbook", "spellbook"),
        ("dagger, anvil", "anvil"),
        ("anvil, dagger", "anvil"),
        ("halberd", "halberd"),
        ("Attacks: halberd +5 (1d10)", "halberd +5 (1d10)"),
        ("Inventory:\n- Scroll of spells\n- Anvil", "Anvil"),
        ("Load: 60 lb (on the mule)", "60 lb (on the mule)"),
        ("## Inventory\n- Spellbook\n- Dagger", "Spellbook"),
        ("Inventory\nTraining sword\nDagger", "Training sword"),
        ("Inventory\nScroll of spells\nRope", "Rope"),
        ("Sack:\n- crowbar", "crowbar"),
        ("Gear: dagger, plate armor (left at the inn)", "plate armor (left at the inn)"),
        ("Load: 60 lb on the mule", "60 lb on the mule"),
        ("Load: 150 lb max", "150 lb max"),
        ("Gear: dagger, chest in the cart (60 lb)", "chest in the cart (60 lb)"),
        ("Armour: plate, left at the inn", "left at the inn"),
        ("Gear: chain mail, not worn", "not worn"),
        ("Armour: plate - sold", "plate - sold"),
        ("Armour: plate at home", "plate at home"),
        ("Notes: shield (lost)", "shield (lost)"),
        ("Mount: pony\nLoad: 200 lb", "Load: 200 lb"),
        ("Mule: load 120 lb", "Mule: load 120 lb"),
        ("## Warhorse\nA grey.\n\nGear:\n- chain mail", "chain mail"),
        ("dagger, 20 gp, 12 arrows", "12 arrows"),
        ("Encumbered: yes", "Encumbered: yes"),
        ("Burden: 40%", "Burden: 40%"),
        ("Left at the inn: plate mail", "plate mail"),
        ("She is proud of her father's hauberk.", "She is proud of her father's hauberk"),
        ("She lost her old sword at Eelmouth, shield, and all.", "shield"),
        ("Armour: ring of protection", "ring of protection"),
        ("Weight: 175 lb", "175 lb"),
        ("Pack weight: 40", "Pack weight: 40"),
        ("Her brother can't swim.", "Her brother can't swim"),
        ("Swimming: poor", "poor"),
        ("Load: 4%\nTotal weight: 60 lb", "60 lb"),
    ],
)
def test_what_could_change_the_answer_is_quoted_back(text, quote):
    with pytest.raises(ValueError, match=re.escape(f"“{quote}”")):
        read(text)


@pytest.mark.parametrize(
    "line",
    [
        "Gear: lute",
        "Load: light",
        "Weight: 90 lb",
        "Her dog can't swim",
        "Fins: maybe",
        "Load: 9 gp",
    ],
)
def test_a_question_has_the_number_of_its_own_line(line):
    with pytest.raises(ValueError, match=r"^Line 5: "):
        read(f"HP: 7\n\n{line}\nXP: 200")


@pytest.mark.parametrize(
    ("heading", "cell", "is_noted"),
    [("Load", "5", True), ("Load", "5%", False), ("Load %", "5", False), ("Load", "5 lb", False)],
)
def test_a_load_with_no_unit_is_noted_once(heading, cell, is_noted):
    notes = sl.read_party(f"Str,Con,{heading}\n9,9,{cell}\n9,9,{cell}").notes
    assert ["percentage" in note for note in notes] == [True] * is_noted


def test_an_unknown_thing_is_only_a_note_once_the_rest_is_too_heavy():
    assert "“lute”" in read("Gear: 9 lb, lute").notes[0]
    with pytest.raises(ValueError, match="“lute”"):
        read("Gear: 8.75 lb, lute")


@pytest.mark.parametrize("text", ["Armour: brigandine", "Grease", "Trinkets: fins"])
def test_what_is_passed_over_or_stood_in_for_is_noted(text):
    party = read(text)
    assert f"“{text.split()[-1]}”" in party.notes[0] and not party[0].has


@pytest.mark.parametrize(
    ("text", "weight"),
    [("Weight: 176 lb", 176), ("Height: 3 ft  Weight: 40 lb", 40), ("Body weight 12 st 7 lb", 175)],
)
def test_a_weight_is_their_own_beside_a_height_or_if_they_could_not_carry_it(text, weight):
    (aude,) = read(text)
    assert (aude.body_weight, aude.pounds) == (weight, None)


@pytest.mark.parametrize(
    ("text", "swims", "has"),
    [
        ("Can’t swim.", False, ()),
        ("Notes: from the desert, never learned to swim", False, ()),
        ("Note: Aude can't swim.", False, ()),
        ("doesn't know how to swim", False, ()),
        ("Non-swimmer: x", False, ()),
        ("Non-swimmer: no", True, ()),
        ("Flaws: greedy, non-swimmer", False, ()),
        ("Speed 30 ft., swim 30 ft.\nSkills: Swimming +4", True, ()),
        ("naked and greased, flippers", True, ("greased", "fins")),
        ("Gills: yes\nFins: no", True, ("gills",)),
        ("Spells: Light, Grease, Water Breathing", True, ()),
    ],
)
def test_swimming_and_modifiers(text, swims, has):
    (aude,) = read(text)
    assert (aude.can_swim, aude.has) == (swims, has)
