import json
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.packed_rules import pack_rules, unpack_rules
from swimlab.core.parameters import PACES, READINGS, SPEED_KEYS, TUNABLES
from swimlab.core.rules import SpeedTable, guessed_strengths, with_options
from swimlab.sheets.party import _COLUMNS
from swimlab.tune.page.modifiers import free_name
from swimlab.ui.shared_fields import SUGGESTED
from tests import FIXTURES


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


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("endurance.sustaind", 1, "Did you mean “endurance.sustained”"),
        ("endurance.sprint", 0, "above 0"),
        ("endurance.sprint", 10**7, "at most 1,000,000"),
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
OWN_TABLE = sl.Rules().changed(SpeedTable(dict.fromkeys(SPEED_KEYS, 2)))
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
    for name, message in (("warm", "Unknown modifier “warm”"), ("fins", "can't be removed")):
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


def test_a_typed_speed_is_yours_even_if_it_is_our_guess():
    for rules in kept(sl.Rules().changed({"speeds.10.sprint": 6.5, "speeds.18.exhausted": "5/3"})):
        assert rules.yours == {"speeds.10.sprint": 6.5} and not rules.is_guess("speeds.10.sprint")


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
            assert all(map(guessed_strengths, kept(start.changed(dict.fromkeys(replaced, 40)))))
    assert not any(map(guessed_strengths, kept(rules.changed(dict.fromkeys(SPEED_KEYS, 40)))))


def test_a_scaled_column_in_an_old_file_is_still_a_guess():
    rules = sl.Rules.load(OLD / "scaled.toml")
    assert rules.is_guess("speeds.9.exhausted") and not rules.is_guess("speeds.5.sprint")
    assert not guessed_strengths(sl.Rules.load(OLD / "own-table.toml"))


def test_scaling_ones_own_table_keeps_it_ones_own():
    scaled = OWN_TABLE.scaled("sprint", 1.5)
    assert scaled["speeds.1.sprint"] == sl.Rules()["speeds.1.sprint"]
    assert not any(map(guessed_strengths, kept(scaled)))


def test_filled_and_unchanged_cells_keep_their_labels():
    cells = {"speeds.9.sprint": 7, "speeds.18.exhausted": "5/3", "speeds.1.sprint": 4}
    table = SpeedTable(cells)
    table.origins, table.unchanged = {"speeds.9.sprint": "filled"}, list(cells)[1:]
    for rules in kept(OWN_TABLE.changed(table)):
        assert [rules.label(key) for key in cells] == ["assumed", "stated", "yours"]
        assert rules.scaled("sprint", 2).label("speeds.9.sprint") == "assumed"
        assert rules.changed({"speeds.9.sprint": 8}).label("speeds.9.sprint") == "yours"


def test_every_default_is_in_the_frame_and_a_change_to_it_is_listed_by_key():
    frame = sl.Rules().to_frame()
    assert list(frame.index) == list(TUNABLES)
    assert frame.loc["speeds.18.exhausted"].tolist() == [5 / 3, "stated"]
    for key, declared in TUNABLES.items():
        new = list(declared.options)[1] if key in READINGS else int(declared.default) + 1
        draft = sl.Rules().changed({key: new})
        assert draft.changes().to_dict("index") == {key: {"old": frame.value[key], "new": new}}


def test_changes_are_against_any_baseline_and_show_a_modifier_that_one_side_lacks():
    assert COLD.changes(COLD).empty
    assert COLD.changes().loc["modifiers.cold.check_bonus"].tolist() == [None, -2]
    assert sl.Rules().changes(COLD).loc["modifiers.cold.check_bonus"].tolist() == [-2, None]
    ranked = with_options(COLD, "cold", group="rank")
    assert ranked.changes(COLD).to_dict("index") == {
        "modifiers.cold.group": {"old": "", "new": "rank"}
    }


def test_a_notebook_shows_only_what_a_draft_changes():
    html = sl.Rules().changed({"checks.die": 12}, name="<b>")._repr_html_()
    assert re.findall("<td>(.*?)</td>", html)[1:] == ["20 sides", "12 sides"]
    assert "&lt;b&gt;" in html and "<td>" not in sl.Rules()._repr_html_()


def test_the_rows_that_are_still_ours_are_named():
    pasted = {f"speeds.{s}.{pace}": s + 1 for s in range(3, 19) for pace in PACES}
    assert guessed_strengths(sl.Rules().changed(pasted)) == [1, 2, *range(19, 26)]
    assert guessed_strengths(sl.Rules().scaled("sprint", 2)) == list(range(1, 26))


def test_a_title_that_an_older_release_allowed_is_still_free():
    rules = sl.Rules().with_modifier("lard", title="Naked and greased")
    assert sl.Rules.load(rules.to_toml()).modifiers["lard"].title == "Naked and greased"


def test_no_two_numbers_or_readings_have_one_title():
    rules = sl.Rules()
    assert len({rules.tunable(key).title for key in rules}) == len(rules)
