import json
from fractions import Fraction

import pytest

import swimlab as sl
from swimlab.core.packed_rules import pack_rules
from swimlab.core.rules import guessed_strengths
from swimlab.tune.goals import STARTER_GOALS
from swimlab.tune.goals_file import (
    Tuning,
    goals_from_data,
    goals_to_data,
    read_goals,
    read_tuning,
    tuning_toml,
)
from tests import FIXTURES

SAVED = FIXTURES / "goals-and-drafts-format-1.toml"
RULES = sl.Rules()
GOAL = "format = 1\n[[goals]]\ndistance = 20\n"


def in_full(tuning):
    """Equal rules may still differ in their names, titles and labels."""
    return tuning, [pack_rules(rules) for rules in (tuning.baseline, *tuning.drafts)]


def test_format_1_opens_whole():
    work = read_tuning(SAVED)
    filled, northern, scaled = work.drafts
    assert work.goals[:2] == STARTER_GOALS[:2]
    assert work.goals[2].sentence(northern) == (
        "At most 10% of player characters can swim 700 m in a gentle breeze "
        "(with fins and Eau glacée)"
    )
    assert (work.baseline.name, work.baseline.yours) == ("Last year", {"checks.die": 12})
    assert work.drafts[work.editing].name == "Northern"
    assert (northern["endurance.sustained"], northern["modifiers.cold.check_bonus"]) == (28, -2)
    assert [filled.label(f"speeds.{s}.sprint") for s in (10, 11)] == ["yours", "assumed"]
    assert scaled["speeds.18.exhausted"] == Fraction(5, 2) and scaled.is_guess("speeds.3.exhausted")


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("format = 1", 'format = "1"').encode(),
        lambda text: text.replace('= "28"', "= 28").replace("distance", "Distance").encode(),
        lambda text: tuning_toml(read_tuning(text)).encode(),
    ],
)
def test_it_reads_the_same_however_it_is_saved(saved_as):
    assert in_full(read_tuning(saved_as(SAVED.read_text("utf-8")))) == in_full(read_tuning(SAVED))


@pytest.mark.parametrize("count", [0, 20])
def test_work_at_the_limits_comes_back(count):
    rules = RULES.changed({}, name='"A" \\ ]] 水')
    for number in range(count):
        rules = rules.with_modifier(f"m{number}", speed_percent=-0.5)
    for pace in ("sprint", "sustained", "exhausted"):
        rules = rules.scaled(pace, 1.01)
    laden = sl.Swimmer(13, 9, name="Ann", pounds=8, fins=True)
    goals = (sl.Goal(distance=1 / 3, swimmer=laden, at_least=0, at_most=1 / 3),) * count
    work = Tuning(goals, rules, (rules,) * 8, 7)
    back = read_tuning(tuning_toml(work))
    assert in_full(back) == in_full(work) and guessed_strengths(back.drafts[7])


@pytest.mark.parametrize(
    ("goal", "rules"),
    [
        ({"at_least": 0.5}, RULES.with_modifier("cold", check_bonus=-1)),
        ({"at_least": 0.5}, RULES.changed({"checks.dice": 3})),
        ({"at_least": 0.5}, RULES.with_modifier("sage", group="Rank", in_sprint=False)),
        ({"at_least": 0.5}, RULES.with_modifier("sage", gap_percent=400, extra_tries=1)),
        ({"at_least": 0.5, "most_rolls": 30}, RULES),
        ({}, RULES),
    ],
)
def test_work_is_saved_in_the_newest_format_and_comes_back_whole(goal, rules):
    work = Tuning((sl.Goal(distance=20, **goal),), RULES, (rules,))
    text = tuning_toml(work)
    assert "format = 3\n" in text
    assert in_full(read_tuning(text)) == in_full(work)
    assert read_tuning(text).drafts[0].modifiers == rules.modifiers


def test_a_rule_file_is_one_draft():
    assert read_tuning(FIXTURES / "rules-format-2.toml") == sl.Rules.load(
        FIXTURES / "rules-format-2.toml"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[drafts]]\n", "no line “format = 3”"),
        ("format = 4\n[[drafts]]", "newer swimlab"),
        ("format = 1\nediting = 2\n[[drafts]]", "“editing” must be a whole number from 1 to 1"),
        ("format = 1\n[[drafts]]\n[[goal]]", "Did you mean “goals”"),
        ("format = 1\n[[drafts]]\nnmae = 'x'", "Draft 1 .* Did you mean “name”"),
        ("format = 1\n[baseline.yours]\nchecks.die = 12", "The baseline .* in quotes"),
        ("format = 1\n[baseline.yours]\n'checks.die' = 0", "The baseline .*Check die"),
        ("format = 1\ndrafts = [3]", "Draft 1 .* should be a table"),
        (GOAL + "at_least = 95", "Goal 1 .* from 0 to 1"),
        (GOAL + "atleast = 0.5", "Goal 1 .* Did you mean “at_least”"),
        (GOAL + "at_most = 1\nswimmer = {strength = 9}", "no constitution"),
        (GOAL + "at_most = 1\ndistance = 9", "gives “distance” twice, the second time on line 5"),
        (GOAL + "distance = 9\nat_most = 1", "gives “distance” twice, the second time on line 4"),
        (GOAL + "at_most = 1\nDistance = 9", "Goal 1 .* gives “distance” twice"),
        (GOAL + "swimmer = {strength = 9, Strength = 3}", "Goal 1 .* “strength” twice"),
        ("format = 1\n[baseline.yours]\n'checks.die' = 8\n'Checks.Die' = 6", "“checks.die” twice"),
        # Small files that would cost a great deal.
        ("format = 1\n" + "[[drafts]]\n" * 9, "from 1 to 8 drafts"),
        ("format = 1\n" + "[[goals]]\ndistance = 1\nat_most = 1\n" * 21, "at most 20 goals"),
        ("format = 1\ngoals" + ".a" * 40_000 + " = 1", "full stops"),
        ("format = 1\ngoals = " + "[" * 40_000 + "]" * 40_000, "isn't a swimlab file"),
        ("format = 1\ngoals = []" + "\n" * 900_000, "characters"),
        (GOAL.replace("20", "9" * 4000) + "at_most = 1", "Distance"),
        ("format = 1\n[baseline.yours]\n'checks.rounds' = '1e999999999'", "must be a number"),
        ("format = 1\n[baseline]\nmodifiers = " + str([[f"m{n}"] * 2 for n in range(4000)]), "20"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tuning(text.encode())


def test_the_manuals_example_opens_and_meets_its_goal():
    manual = (FIXTURES.parents[1] / "docs/formats.md").read_text("utf-8")
    work = read_tuning(manual.split("```toml")[2].split("```")[0])
    assert sl.check(work.goals, rules=work.drafts[0])[0].chance == pytest.approx(0.8**3)


def test_read_goals_gives_the_draft_in_hand():
    work = read_goals(SAVED)
    assert (work.rules.name, work.baseline.name, len(work.drafts)) == ("Northern", "Last year", 3)
    assert work.goals[:2] == STARTER_GOALS[:2]


def test_read_goals_refuses_what_holds_no_goals_to_check(tmp_path):
    with pytest.raises(ValueError, match="a rule file, which holds no goals"):
        read_goals(FIXTURES / "rules-format-2.toml")
    with pytest.raises(ValueError, match=r"missing\.toml"):
        read_goals(tmp_path / "missing.toml")


@pytest.mark.parametrize(
    "swimmer",
    [
        sl.Swimmer("18/76", 14, carrying="chain mail (40 lb), 2 daggers", greased=True),
        sl.Swimmer("18/00", 14, pounds=10, body_weight=150, modifiers=["fins"]),
        sl.Swimmer(9, 9, carrying="3 kg"),
        sl.Swimmer(9, 9, encumbrance_percent=1 / 3),
    ],
)
def test_a_goals_swimmer_comes_back_whole_from_a_file_and_from_a_link(swimmer):
    work = Tuning((sl.Goal(distance=20, swimmer=swimmer, at_least=0.5),), RULES, (RULES,))
    assert read_goals(tuning_toml(work)).goals == work.goals
    assert (
        sl.workbench(link=sl.workbench(goals=work.goals).link_code()).result[0].goal.swimmer.load
        == swimmer.load
    )
    assert goals_from_data(json.loads(json.dumps(goals_to_data(work.goals)))) == work.goals
