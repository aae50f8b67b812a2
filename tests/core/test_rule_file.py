"""A rule set comes back whole from a file, and from the data that links hold."""

import os
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings

import swimlab as sl
from swimlab.core.packed_rules import pack_rules, unpack_rules
from tests import FIXTURES, by_hand
from tests.core.test_rules import COLD, kept, labels


@settings(max_examples=30)
@given(by_hand.rule_sets | by_hand.rule_sets_with_own())
def test_a_file_comes_back_whole(rules):
    rules = rules.changed({"speeds.4.sprint": 2 / 3, "units.hex_feet": 3.281}, name='"李" <b>\\')
    loaded = sl.Rules.load(rules.to_toml())
    assert (loaded, loaded.name, labels(loaded)) == (rules, rules.name, labels(rules))
    assert loaded["speeds.4.sprint"] == Fraction(2, 3)


def test_a_file_of_format_1_still_opens():
    rules = sl.Rules.load(FIXTURES / "rules-format-1.toml")
    assert rules.name == "Bosporus"
    assert rules.yours == {
        "endurance.sustained": 39,
        "readings.stacking": "add",
        "speeds.18.exhausted": Fraction(11, 6),
    }
    assert (rules["limits.minimum_speed"], rules.label("limits.minimum_speed")) == (
        Fraction(2, 3),
        "stated",
    )


def test_a_value_edited_in_the_file_is_not_passed_off_as_stated():
    edited = sl.Rules().to_toml().replace("sustained = {value = 20", "sustained = {value = 25")
    assert sl.Rules.load(edited).label("endurance.sustained") == "yours"


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "mine.toml"
    sl.Rules().save(path)

    def full_disk(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        sl.Rules().changed({"checks.die": 12}).save(path)
    assert sl.Rules.load(path) == sl.Rules()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 3", "format = 4", "format 4"),
        (
            "format = 3",
            'format = "one"',
            "format “one”, and this swimlab reads formats 1 to 3.",
        ),
        ("format = 3", "format = true", "format True"),
        ("[wind]", "[modifiers.cold]\n[wind]", "lacks modifiers.cold.speed_percent"),
        ("format = 3", "", "no line “format = 3”"),
        ("\nrounds =", "\nruonds =", "“checks.ruonds”. Did you mean “checks.rounds”"),
        ("\nrounds =", "\n# rounds =", "lacks checks.rounds"),
        ("[wind]", "[wind", "isn't a swimlab rule file"),
        ("value = 6,", "value = nan,", "checks.rounds"),
        ('label = "stated"', 'lable = "stated"', "“lable”"),
    ],
)
def test_a_bad_file_is_refused_by_name(old, new, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        sl.Rules.load(sl.Rules().to_toml().replace(old, new, 1))


@pytest.mark.parametrize("name", ["value", "label", "title", "冷水"])
def test_a_name_that_a_file_also_uses_comes_back(name):
    rules = sl.Rules().with_modifier(name, speed_percent=5)
    assert kept(rules) == [rules] * 3


def test_a_file_of_format_2_still_opens():
    rules = sl.Rules.load(FIXTURES / "rules-format-2.toml")
    assert (rules.name, rules.modifier("cold").title) == ("North Sea", "Cold water")
    assert rules == COLD.changed({"speeds.9.sprint": 7})
    assert rules.label("speeds.9.sprint") == "assumed"


@pytest.mark.parametrize(
    "change",
    [
        {"name": None},
        {"yours": []},
        {"yours": {"checks.die": [1]}},
        {"yours": {"modifiers.cold.check_bonus": "1"}},
        {"modifiers": [["cold"]]},
        {"modifiers": [[[], "a"]]},
        {"filled": 3},
        {"groups": {"cold": "rank"}},
        {"not_in_sprint": [[]]},
        {"more": 1},
    ],
)
def test_damaged_data_is_refused(change):
    with pytest.raises(ValueError, match=r"damaged|must be|Unknown"):
        unpack_rules({"name": "", "yours": {}} | change)


@pytest.mark.parametrize(
    "rules",
    [
        sl.Rules().changed({"checks.dice": 3}),
        sl.Rules().changed({"checks.tries": 2}),
        sl.Rules().with_modifier("sage", gap_percent=400),
        sl.Rules().with_modifier("sage", extra_tries=1),
        sl.Rules().with_modifier("sage", in_sprint=False),
        sl.Rules().with_modifier("sage", group='Rank "李"'),
    ],
    ids=repr,
)
def test_each_kind_of_change_is_saved(rules):
    assert kept(rules) == [rules] * 3
    assert rules not in (sl.Rules(), sl.Rules().with_modifier("sage"))
    assert eval(repr(rules), {"Rules": sl.Rules}) == rules


def test_a_format_in_quotes_is_that_format():
    assert sl.Rules.load(sl.Rules().to_toml().replace("format = 3", 'format = "3"')) == sl.Rules()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format=1\na" + ".a" * 40000 + "=1\n", "200 full stops on one line"),
        ("format" + ".a" * 2000 + "=1\n", "200 full stops on one line"),
        ("".join(f"k{n}" + ".a" * 200 + "=1\n" for n in range(26)), "5,000 full stops"),
        ("format=[\n" + ("{a" + ".a" * 199 + "=[\n") * 20 + "]}" * 20 + "]\n", "has format"),
        ("format=2\n" + "".join(f"[modifiers.m{n}]\n" for n in range(1900)), "at most 20"),
        ("\n" * 2000, "2,000 lines"),
        ("#" * 100_000 + "\n", "100,000 characters"),
    ],
    ids=range(7),
)
def test_a_costly_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        sl.Rules.load(text)


def test_a_modifiers_number_set_to_nothing_packs_as_it_does_after_a_reload():
    rules = sl.Rules().with_modifier("c", check_bonus=1).changed({"modifiers.c.check_bonus": 0})
    assert pack_rules(unpack_rules(pack_rules(rules))) == pack_rules(rules)


def test_only_the_newest_format_is_written():
    assert "format = 3" in sl.Rules.load(FIXTURES / "rules-format-1.toml").to_toml()
