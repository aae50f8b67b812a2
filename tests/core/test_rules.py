import os
import re
from fractions import Fraction

import pytest
from hypothesis import given

import swimlab as sl
from tests import FIXTURES, by_hand


def labels(rules):
    return {key: rules.label(key) for key in rules}


def test_a_draft_leaves_its_baseline_alone():
    rules = sl.Rules()
    draft = rules.changed({"endurance.sustained": 30, "speeds.18.exhausted": "1 5/6"})
    assert (draft["speeds.18.exhausted"], draft.label("speeds.18.exhausted")) == (
        Fraction(11, 6),
        "yours",
    )
    assert (rules["endurance.sustained"], rules.label("endurance.sustained")) == (20, "stated")
    assert labels(draft.changed({"endurance.sustained": 20}))["endurance.sustained"] == "stated"


def test_only_one_cell_of_the_table_is_called_the_authors():
    cells = {key: label for key, label in labels(sl.Rules()).items() if key.startswith("speeds.")}
    assert cells.pop("speeds.18.exhausted") == "stated"
    assert set(cells.values()) == {"assumed"}


def test_a_column_scales_exactly_and_resets():
    draft = sl.Rules().scaled("exhausted", 1.5)
    assert (draft["speeds.3.exhausted"], draft["speeds.3.sprint"]) == (1, 3)
    assert draft.restored(draft.yours, sl.Rules()).yours == {}


@given(by_hand.rule_sets)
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
        ("format = 1", "format = 3", "format 3"),
        ("format = 1", "", "no line “format = 1”"),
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


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("endurance.sustaind", 1, "Did you mean “endurance.sustained”"),
        ("endurance.sprint", 0, "above 0"),
        ("endurance.sprint", 10**7, "within 1,000,000"),
        ("wind.fresh_percent", 100, "under 100"),
        ("modifiers.fins_percent", -1, "0 or more"),
        ("checks.die", 2.5, "whole number"),
        ("readings.stacking", "ad", "Did you mean “add”"),
    ],
)
def test_a_bad_value_is_refused_by_name(key, value, message):
    with pytest.raises(ValueError, match=message):
        sl.Rules().changed({key: value})
