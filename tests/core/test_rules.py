import json
import os
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.packed_rules import pack_rules, unpack_rules
from swimlab.core.parameters import PACES, SPEED_KEYS
from swimlab.core.rules import Imported, has_assumed_speeds
from swimlab.sheets.party import _COLUMNS
from swimlab.tune.page.modifiers import free_name
from swimlab.ui.shared_fields import SUGGESTED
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
        ("format = 1", "format = 4", "format 4"),
        (
            "format = 1",
            'format = "one"',
            "format “one”, and this swimlab reads formats 1, 2 and 3.",
        ),
        ("format = 1", "format = true", "format True"),
        ("[wind]", "[modifiers.cold]\n[wind]", "“cold” needs the line “format = 2”"),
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


COLD = sl.Rules().with_modifier("cold", **SUGGESTED["cold"])
OWN_TABLE = sl.Rules().changed(Imported(dict.fromkeys(SPEED_KEYS, 2)))
OLD = FIXTURES / "release-3d22f55"


def kept(rules):
    """Give the rules, and what comes back from a file and from a link."""
    link = json.loads(json.dumps(pack_rules(rules)))
    assert pack_rules(unpack_rules(link)) == link
    return [rules, sl.Rules.load(rules.to_toml()), unpack_rules(link)]


def test_an_own_modifiers_numbers_are_keys_like_any_other():
    key = "modifiers.cold.check_bonus"
    assert (COLD[key], COLD.label(key), key in list(COLD)) == (-2, "yours", True)
    zero = COLD.changed({key: 0})
    assert (zero[key], zero.label(key), zero.tunable(key).group) == (0, "yours", "Cold water")
    assert zero != COLD and hash(zero.changed({key: -2})) == hash(COLD)
    assert sl.Rules().with_modifier("cold") != sl.Rules() == COLD.without_modifier("cold")
    assert COLD.restored([key], sl.Rules()) == zero


def test_a_modifier_is_replaced_in_its_place():
    rules = COLD.with_modifier("small").with_modifier("cold", title="Ice", speed_percent=-20)
    for each in kept(rules):
        assert [m.title for m in each.modifiers.values() if m.own] == ["Ice", "small"]
        assert each["modifiers.cold.speed_percent"] == -20


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("fins", {}, "“fins” clashes with the modifier “Fins”"),
        ("x", {"title": "FLIPPERS"}, "“FLIPPERS” clashes with the modifier “Fins”"),
        ("cold_water", {}, "clashes with the modifier “Cold water”"),
        ("fins_percent", {}, "clashes with the key modifiers.fins_percent"),
        ("safe_distance", {}, "clashes with the column"),
        ("a.b", {}, "not “a.b”"),
        (None, {}, "not None"),
        ("x", {"title": 3}, "title must be text"),
        ("x", {"speed_percent": -100}, "(modifiers.x.speed_percent) must be above -100"),
        ("x", {"check_bonus": 0.5}, "whole number"),
    ],
)
def test_a_bad_modifier_is_refused_by_name(name, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        COLD.with_modifier(name, **options)


def test_a_modifier_cant_take_a_partys_heading_unless_a_release_allowed_it():
    for heading in (heading for column in _COLUMNS for heading in column.names):
        try:
            rules = sl.Rules().with_modifier("x", title=heading)
        except ValueError as error:
            assert "clashes" in str(error)
            continue
        (orla,) = sl.read_party(f"Name,Str,Con,{heading}\nOrla,16,15,yes", rules=rules)
        assert orla == sl.Swimmer(16, 15, name="Orla", modifiers=["x"]), heading


def test_only_an_own_modifier_can_be_removed():
    for name, message in (("warm", "Unknown modifier “warm”"), ("fins", "is the post's")):
        with pytest.raises(ValueError, match=message):
            COLD.without_modifier(name)


def test_twenty_modifiers_fit_and_no_more():
    rules = sl.Rules()
    for number in range(20):
        rules = rules.with_modifier(f"m{number}", title=f"{number}".ljust(100, "."))
    assert kept(rules.with_modifier("m3"))[1] == rules
    with pytest.raises(ValueError, match="at most 20"):
        rules.with_modifier("more")


@given(st.text(max_size=100) | st.sampled_from(["Cold", "wind", "冷水", "2 ropes", "x" * 100]))
def test_any_title_gives_a_free_name(title):
    assert (
        len(COLD.with_modifier(free_name(title, COLD.modifiers.values()), title="New").modifiers)
        == 5
    )


@pytest.mark.parametrize("name", ["value", "label", "title", "冷水"])
def test_a_name_that_a_file_also_uses_comes_back(name):
    rules = sl.Rules().with_modifier(name, speed_percent=5)
    assert kept(rules) == [rules] * 3


def test_a_file_of_format_2_still_opens():
    rules = sl.Rules.load(FIXTURES / "rules-format-2.toml")
    assert (rules.name, rules.modifier("cold").title) == ("North Sea", "Cold water")
    assert rules == COLD.changed({"speeds.9.sprint": 7})
    assert rules.label("speeds.9.sprint") == "assumed"


@pytest.mark.parametrize("name", ["standard", "scaled", "own-table"])
def test_a_draft_that_needs_nothing_new_is_saved_as_before(name):
    text = (OLD / f"{name}.toml").read_text("utf-8")
    assert sl.Rules.load(text).to_toml() == text


def test_a_draft_that_needs_nothing_new_is_packed_as_before():
    memory = json.loads((OLD / "memory.json").read_text("utf-8"))
    for packed in json.loads(memory["swimlab.draft"])["state"].values():
        assert json.dumps(pack_rules(unpack_rules(packed))) == json.dumps(packed)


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
def test_each_lever_is_saved_in_format_3(rules):
    assert "format = 3" in rules.to_toml() and kept(rules) == [rules] * 3
    assert rules not in (sl.Rules(), sl.Rules().with_modifier("sage"))
    assert eval(repr(rules), {"Rules": sl.Rules}) == rules


def test_rules_with_no_lever_are_written_as_the_releases_wrote_them():
    for path in (OLD / "standard.toml", OLD.with_name("release-e7600a3") / "modifiers.toml"):
        assert sl.Rules.load(path).to_toml() == path.read_text("utf-8")


def test_a_typed_speed_is_yours_even_if_it_is_our_guess():
    for rules in kept(sl.Rules().changed({"speeds.10.sprint": 6.5, "speeds.18.exhausted": "5/3"})):
        assert rules.yours == {"speeds.10.sprint": 6.5} and not rules.is_guess("speeds.10.sprint")


def test_a_format_in_quotes_is_that_format():
    assert sl.Rules.load(sl.Rules().to_toml().replace("format = 1", 'format = "1"')) == sl.Rules()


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


def test_get_gives_a_default_but_brackets_refuse():
    assert (COLD.get("nope", 1), COLD.get("checks.die", 1)) == (1, 20)
    with pytest.raises(ValueError, match="Unknown key “nope”"):
        COLD["nope"]


def test_scaled_speeds_stay_guesses_until_the_last_is_replaced():
    rules = sl.Rules()
    for pace in PACES:
        rules = rules.scaled(pace, "1 1/7")
    assert "assumed" not in map(rules.label, SPEED_KEYS)
    for replaced in (SPEED_KEYS[:0], SPEED_KEYS[:1], SPEED_KEYS[1:]):
        for start in kept(rules):
            assert all(map(has_assumed_speeds, kept(start.changed(dict.fromkeys(replaced, 40)))))
    assert not any(map(has_assumed_speeds, kept(rules.changed(dict.fromkeys(SPEED_KEYS, 40)))))


def test_a_scaled_column_in_an_old_file_is_still_a_guess():
    rules = sl.Rules.load(OLD / "scaled.toml")
    assert rules.is_guess("speeds.9.exhausted") and not rules.is_guess("speeds.5.sprint")
    assert not has_assumed_speeds(sl.Rules.load(OLD / "own-table.toml"))


def test_scaling_ones_own_table_keeps_it_ones_own():
    scaled = OWN_TABLE.scaled("sprint", 1.5)
    assert scaled["speeds.1.sprint"] == sl.Rules()["speeds.1.sprint"]
    assert not any(map(has_assumed_speeds, kept(scaled)))


def test_filled_and_unchanged_cells_keep_their_labels():
    cells = {"speeds.9.sprint": 7, "speeds.18.exhausted": "5/3", "speeds.1.sprint": 4}
    table = Imported(cells, assumed=list(cells)[:1], unchanged=list(cells)[1:])
    for rules in kept(OWN_TABLE.changed(table)):
        assert [rules.label(key) for key in cells] == ["assumed", "stated", "yours"]
        assert rules.scaled("sprint", 2).label("speeds.9.sprint") == "assumed"
        assert rules.changed({"speeds.9.sprint": 8}).label("speeds.9.sprint") == "yours"


def test_a_modifiers_number_set_to_nothing_packs_as_it_does_after_a_reload():
    rules = sl.Rules().with_modifier("c", check_bonus=1).changed({"modifiers.c.check_bonus": 0})
    assert pack_rules(unpack_rules(pack_rules(rules))) == pack_rules(rules)
