import pytest

import swimlab as sl
from swimlab.core.parameters import READINGS, SPEED_KEYS
from swimlab.core.rules import with_options
from swimlab.tune.changes import changes

RULES = (
    sl.Rules()
    .with_modifier("master", title="Master", group="rank", endurance_percent=700)
    .with_modifier("amateur", title="Amateur", group="rank", in_sprint=False)
    .with_modifier("cold", title="Cold water")
)


def said(draft, baseline=RULES):
    return [each.words for each in changes(draft, baseline)]


@pytest.mark.parametrize("key", [*(key for key in RULES if key not in SPEED_KEYS), SPEED_KEYS[40]])
def test_every_change_has_one_sentence_that_tells_old_from_new(key):
    value = list(READINGS[key].options)[1] if key in READINGS else RULES[key] + 1
    draft = RULES.changed({key: value})
    (change,) = changes(draft, RULES)
    assert (change.after, change.before) == (value, RULES[key])
    assert said(RULES, draft) != [change.words] and not said(draft, draft)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"checks.dice": 3, "checks.die": 6}, "Checks use 3d6, not a d20."),
        ({"checks.bonus": -2}, "against Constitution minus 2 (it was Constitution)."),
        ({"checks.weak_strength": 0}, "for nobody (it was Strength 3 or less)."),
        (
            {"modifiers.master.endurance_percent": 5100},
            "Master rank multiplies endurance by 52, instead of 8.",
        ),
        ({"modifiers.amateur.endurance_percent": 50}, "sustained endurance by 1½, instead of 1."),
        ({"modifiers.amateur.speed_percent": 100}, "multiplies speed after the sprint by 2,"),
        ({"modifiers.cold.gap_percent": -50}, "Cold water multiplies the distance between checks"),
    ],
)
def test_a_change_is_said_as_a_player_would(values, words):
    (sentence,) = said(RULES.changed(values))
    assert words in sentence


def test_many_speeds_take_one_sentence_which_claims_a_scale_only_if_there_is_one():
    def sprints(count):
        return RULES.changed({f"speeds.{strength}.sprint": 20 for strength in range(4, 4 + count)})

    assert len(said(sprints(3))) == 3
    (sentence,) = said(sprints(4))
    assert "Strength 4 is 20 hexes" in sentence and "3 other Strengths" in sentence
    assert said(RULES.scaled("sprint", 1.5)) == ["Every sprint speed is multiplied by 1.5."]


def test_modifiers_that_come_go_or_change_their_options_are_named():
    assert said(RULES, sl.Rules()) == [
        "The rule gains 3 modifiers: Master, Amateur and Cold water."
    ]
    assert said(RULES.without_modifier("cold")) == ["The rule loses 1 modifier: Cold water."]
    assert "2 swimming ranks" in said(RULES.without_modifier("cold"), sl.Rules())[0]
    assert said(with_options(RULES, "cold", group="water", in_sprint=False)) == [
        "Cold water is now in the group “water”.",
        "Cold water no longer applies while sprinting.",
    ]
