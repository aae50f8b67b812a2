import json
import pickle
from dataclasses import replace

import pytest
from pytest import approx

import swimlab as sl
from swimlab.core.swimmer import traits

KNIGHT = sl.Swimmer(16, 14, carrying="chain mail, shield, 2 daggers")  # 37 of 175 lb


def test_load_in_pounds_matches_the_authors_examples():
    assert round(sl.maximum_load(strength=13, body_weight=180)) == 165
    assert round(sl.maximum_load(strength=13, body_weight=60)) == 55
    at_the_limit = sl.encumbrance_percent(8, strength=13, body_weight=175)
    assert sl.swim(sl.Swimmer(13, 10, encumbrance_percent=at_the_limit)).chance_at(1) == 1
    assert sl.swim(sl.Swimmer(13, 10, encumbrance_percent=5.001)).chance_at(1) == 0


def test_the_posts_modifiers_fold_into_their_fields():
    assert sl.Swimmer(9, 9, modifiers=["b", "Fins", "a", "a"]) == sl.Swimmer(
        9, 9, fins=True, modifiers=("a", "b")
    )


def test_a_swimmers_load_is_read_as_a_table_reads_it():
    assert sl.Swimmer(13, 9, encumbrance_percent="45/150").encumbrance_percent == 30
    assert sl.Swimmer(13, 9, pounds="8 lb", body_weight="12 st 7 lb").encumbrance_percent == 5
    with pytest.raises(ValueError, match="give it as pounds"):
        sl.Swimmer(13, 9, encumbrance_percent="8 lb")


def test_things_are_weighed_and_sink_their_owner():
    assert (KNIGHT.pounds, KNIGHT.encumbrance_percent) == (37, approx(100 * 37 / 175))
    assert sl.Swimmer(16, 14, carrying=["chain mail", "shield", "2 daggers"]) == KNIGHT
    assert sl.swim(KNIGHT).sinks and not sl.swim(KNIGHT.unladen()).sinks
    assert sl.Swimmer(16, 14, carrying="8 lb") == sl.Swimmer(16, 14, pounds=8)


@pytest.mark.parametrize(
    ("strength", "most"),
    {
        "18": 190,
        "18/01": 200,
        "18/50": 200,
        "18/51": 210,
        "18/75": 210,
        "18/76": 220,
        "18/90": 220,
        "18/91": 230,
        "18/99": 230,
        "18/00": 240,
    }.items(),
)
def test_exceptional_strength_swims_as_18_and_carries_more(strength, most):
    who = sl.Swimmer(strength, 14, pounds=10)
    assert (who.strength, who.strength_text) == (18, strength)
    assert sl.maximum_load(strength=strength, body_weight=175) == most
    assert sl.swim(who).sinks == (strength == "18")
    assert traits(who, strength=17)["encumbrance_percent"] == approx(1000 / 185)


@pytest.mark.parametrize(
    ("carrying", "counts"),
    [("", True), ("dagger", True), ("3 lb", True), ("clothes", False), ("helm", False)],
)
def test_clothes_or_armour_cancel_grease(carrying, counts):
    who = sl.Swimmer(18, 10, greased=True, carrying=carrying)
    assert sl.swim(who).course.exhausted.start == approx(253 if counts else 230)
    assert who.unladen().has == ("greased",)


@pytest.mark.parametrize(
    "loads",
    [
        {"pounds": 8, "encumbrance_percent": 30},
        {"pounds": 0, "carrying": "chain mail"},
        {"carrying": "dagger", "encumbrance_percent": 2},
        {"carrying": "none", "pounds": 3},
    ],
)
def test_two_loads_that_disagree_are_refused(loads):
    with pytest.raises(ValueError, match="disagree"):
        sl.Swimmer(13, 12, **loads)


def test_two_loads_that_agree_are_one():
    both = sl.Swimmer(13, 12, carrying="shield, 3 lb", pounds=8, encumbrance_percent=5)
    assert both == sl.Swimmer(13, 12, carrying="shield, 3 lb")


@pytest.mark.parametrize(
    "load", [{"carrying": "helm"}, {"carrying": ""}, {"pounds": 3}, {"encumbrance_percent": 2}]
)
def test_a_copy_keeps_its_load_or_takes_a_new_one(load):
    who = replace(KNIGHT, **load)
    assert who == sl.Swimmer(16, 14, **load)
    assert replace(who, strength=3, body_weight=90) == sl.Swimmer(3, 14, body_weight=90, **load)


def test_a_copy_is_exceptional_only_while_it_has_that_strength():
    who = sl.Swimmer("18/76", 14)
    changes = [{"name": "Ulf"}, {"strength": 17}, {"strength": "18"}, {"strength": "18/00"}]
    assert [replace(who, **each).exceptional for each in changes] == [76, 0, 0, 100]
    with pytest.raises(ValueError, match="needs Strength 18"):
        sl.Swimmer(17, 14, exceptional=76)


@pytest.mark.parametrize(
    ("carrying", "dropped"),
    [
        ("shield, 3 daggers", []),
        ("shield, 4 daggers", ["a shield"]),
        ("11 daggers", ["3 daggers"]),
        ("dagger, clothes, chain mail, long bow", ["chain mail", "a long bow"]),
    ],
)
def test_the_fewest_things_are_dropped(carrying, dropped):
    who = sl.Swimmer(13, 12, carrying=carrying)
    assert who.load_limit(sl.Rules()) == 8
    assert [thing.words for thing in who.to_drop(sl.Rules())] == dropped


@pytest.mark.parametrize("carrying", ["", "0 lb", "4%", "8 lb", "3 kg", "1 lb, 2 lb", "helm, 1 kg"])
def test_a_swimmer_is_made_again_from_what_is_saved(carrying):
    who = sl.Swimmer("18/00", 9, carrying=carrying, greased=True, modifiers=["cold"], name="李")
    assert sl.Swimmer(**json.loads(json.dumps(who.arguments()))) == who
    assert eval(repr(who), {"Swimmer": sl.Swimmer}) == who
    assert pickle.loads(pickle.dumps(who)).load == who.load
