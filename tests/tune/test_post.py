"""The published post: enough to play from, true, and safe to paste."""

import base64
import itertools
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.core.parameters import QUANTITIES, READINGS
from swimlab.core.rules import with_options
from swimlab.tune.post import changes_table
from tests import by_hand
from tests.tune.from_the_text import GameMaster, number

STANDARD = sl.Rules()
SAGE = "modifiers.sage.endurance_percent"
RANKS = (
    STANDARD.changed({"endurance.sustained": 28})
    .with_modifier("amateur", title="Amateur", endurance_percent=100, group="rank")
    .with_modifier("sage", title="Sage", endurance_percent=900, in_sprint=False, group="rank")
)


@st.composite
def rules_with_every_lever(draw):
    dice, sides = draw(st.sampled_from([(1, 20), (1, 12), (3, 6), (2, 10)]))
    rules = draw(by_hand.rule_sets).changed(
        {"checks.dice": dice, "checks.die": sides, "checks.tries": draw(st.integers(1, 3))}
    )
    shares = st.sampled_from([-60, -25, 0, 0, 12.5, 30, 400])
    for name in by_hand.OWN:
        rules = rules.with_modifier(
            name,
            title=f"<{name}> 李",
            speed_percent=draw(shares),
            endurance_percent=draw(shares),
            gap_percent=draw(shares),
            check_bonus=draw(st.integers(-5, 5)),
            extra_tries=draw(st.integers(0, 2)),
            in_sprint=draw(st.booleans()),
            group=draw(st.sampled_from([None, f"kind of {name}"])),
        )
    return rules


def pictures(post):
    images = BeautifulSoup(post.html, "html.parser")("img")
    return [ElementTree.fromstring(base64.b64decode(i["src"].split(",")[1])) for i in images]


@settings(max_examples=40, phases=[Phase.generate])
@given(rules_with_every_lever(), by_hand.swimmers_with_own, by_hand.winds, st.booleans())
def test_swims_and_treading_can_be_worked_from_the_text_alone(rules, who, wind, sprint):
    reader = GameMaster(sl.publish(rules).html)
    titles = [rules.modifier(name).title for name in who.modifiers]
    swim = sl.swim(who, wind=wind, rules=rules, sprint=sprint)
    tired = int(swim.course.exhausted.start)
    for distance in (1, 40, tired // 2 + 1, tired + 1, tired + 25):
        assert reader.swim(who, titles, wind, distance, sprint) == pytest.approx(
            (swim.chance_at(distance), swim.rounds_to(distance)), rel=1e-9, abs=1e-300
        )
    if not reader.sinks(who):
        afloat, passes = sl.tread(who, wind=wind, rules=rules), reader.pass_chance(who, titles)
        for count, time in enumerate(itertools.islice(reader.treading(who, titles, wind), 40)):
            around = afloat.chance_after([float(time), float(time) + 1e-3])
            expected = [float(passes) ** count, float(passes) ** (count + 1)]
            assert around == pytest.approx(expected, rel=1e-9, abs=1e-300)


@settings(max_examples=12, phases=[Phase.generate])
@given(rules_with_every_lever())
def test_the_table_of_ranks_and_the_example_follow_from_the_text(rules):
    post = sl.publish(rules)
    reader = GameMaster(post.html)
    for row in reader.table("Safe distance"):
        score = int(reader.figure(f" # for the {row['Swimmer'].lower()} one"))
        who, rank = sl.Swimmer(score, score), next(iter(row.values()))
        titles = [] if rank == "None" else [rank]
        if row["Safe distance"] == "never fails":
            assert reader.pass_chance(who, titles) == 1
            continue
        for heading, wanted in ("Safe distance", 1), ("Even odds", 0.5):
            hexes = number(row[heading].split()[0])
            assert not hexes or reader.swim(who, titles, 0, hexes)[0] >= wanted
            assert reader.swim(who, titles, 0, hexes + 1)[0] < wanted
        assert not hexes or reader.swim(who, titles, 0, hexes)[1] <= number(row["Time"].split()[0])
    if reader.says("A sailor with"):
        first = next(reader.treading(sl.Swimmer(10, 10), [], 0))
        assert reader.figure("first check comes after # round") == pytest.approx(first, abs=0.006)
    for picture in pictures(post):
        assert not re.search(r"\b(inf|nan)\b", ElementTree.tostring(picture, "unicode"))
    assert not re.search(r"\b(inf|nan|the post)\b", post.markdown)


def test_the_pictures_draw_the_stages_to_scale_and_a_curve_for_each_rank():
    post = sl.publish(RANKS)
    stages, shares = pictures(post)
    widths = [float(box.get("width")) for box in stages if box.get("fill") == "#3D9BDB"][1:]
    # The strong swimmer has even odds at 31 × 16 + 4 × 9 hexes, and that fills the lane.
    assert widths == pytest.approx([600 * 28 * score / 532 for score in (6, 10, 16)], abs=0.1)
    names = {"No rank", "With Amateur", "With Sage", "Before the changes"}
    assert names <= {shape.text for shape in shares}
    assert "| Hexes | No rank | With Amateur | With Sage | Before the" in post.markdown
    assert "data:image" not in post.markdown


def test_each_goal_is_given_with_its_chance_before_and_after_and_its_cost():
    hero = sl.Swimmer(18, 10)  # checks at 240, 250, ... and now at 320, 330, ...
    goals = [
        sl.Goal(name="Hero", distance=245, swimmer=hero, at_least=0.9),
        sl.Goal(distance=20, swimmer=hero, at_least=0.9),
        sl.Goal(distance=615, swimmer=hero, modifiers=["amateur"], at_least=0.9),
        sl.Goal(distance=635, swimmer=hero, modifiers=["amateur"], at_least=0.9),
        sl.Goal(distance=9),
    ]
    text = sl.publish(RANKS, goals=goals).markdown
    assert "has 4 goals, and meets 3 of them" in text
    first, second, third, fourth = re.findall(r"This version gives (.*)", text)
    assert re.match("100%, where it was 50%. The goal is met.* no rolls", first)
    assert second.startswith("100%, as before.") and third.startswith("100%. The goal is met.")
    assert fourth.startswith("50%. That is too low.") and fourth.endswith("and 1 roll.")


@pytest.mark.parametrize("key", [*QUANTITIES, *READINGS])
def test_the_rule_and_its_changes_follow_every_tunable(key):
    value = list(READINGS[key].options)[1] if key in READINGS else STANDARD[key] + 1
    draft = STANDARD.changed({key: value})
    before, after = (sl.publish(r).markdown.split("### An example")[0] for r in (STANDARD, draft))
    assert before != after
    ((_, was, now),) = changes_table(draft, STANDARD).rows
    assert was != now


@pytest.mark.parametrize(
    "draft",
    [
        RANKS.changed({f"speeds.{strength}.sprint": 7 for strength in range(4, 18)}),
        RANKS.changed({"endurance.sprint": "3.0000001"}),
        with_options(RANKS, "sage", in_sprint=True),
        with_options(RANKS, "sage", group="lore"),
    ],
)
def test_any_change_is_listed_and_was_never_equals_is_now(draft):
    (row,) = GameMaster(sl.publish(draft, baseline=RANKS).html).table("Was")
    assert row["Was"] != row["Is now"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (STANDARD.changed({"checks.bonus": 1}), "| Check bonus | 0 points | 1 point |"),
        (STANDARD.changed({"units.hex_feet": 1}), "A hex is 1 foot,"),
        (STANDARD.changed({"limits.minimum_speed": 0.55}), "for this version: minimum speed."),
        (STANDARD, "| 18 | 10½ | 5¼ | 1⅔ | a reconstruction (exhausted: the original) |"),
        (STANDARD.changed({"speeds.5.sprint": 5}), "| a reconstruction (sprint: this version) |"),
        (STANDARD.scaled("sprint", 2), "a reconstruction, scaled"),
        (RANKS, "This version adds Amateur and Sage."),
        (RANKS, "### Ranks\n\nA rank says how well trained a swimmer is"),
        (with_options(RANKS, "sage", group="lore"), "only one modifier from the table “Lore”."),
        (RANKS, "this version: sustained endurance and the numbers for Amateur and Sage."),
        (RANKS.changed({SAGE: 2650}), "| +2,650% (27½ times) |"),
        (RANKS.changed({SAGE: 2650, "readings.stacking": "add"}), "| +2,650% |"),
        (RANKS.changed({SAGE: -10}), "take each penalty"),
        (STANDARD.changed({}, name="Swimming, revised"), "## Swimming, revised\n"),
        # 28 × 10 + 7 hexes, at ⅔ a round, and half as long again, is 2.15 hours.
        (RANKS, "287 hexes, which takes 430.5 rounds at ⅔ of a hex a round. Add 50%,"),
        (RANKS, "after 645.75 rounds. So she is safe for 2.1 hours."),
    ],
)
def test_the_post_words_each_value(rules, words):
    assert words in sl.publish(rules).markdown


def test_a_new_modifier_is_listed_by_the_numbers_that_it_changes():
    rows = changes_table(STANDARD.with_modifier("cold", check_bonus=-2), STANDARD).rows
    assert [row[:2] for row in rows] == [("Cold: check bonus", "none")]


def test_a_modifiers_share_keeps_its_plus_and_no_penalty_is_spoken_of_without_one():
    assert ("Amateur: endurance", "none", "+100%") in changes_table(RANKS, STANDARD).rows
    assert "penalty" not in sl.publish(RANKS).markdown


def test_a_goal_says_whose_rolls_are_limited_and_why_a_hopeless_swim_is_no_chore():
    def post(**wish):
        return sl.publish(goals=[sl.Goal(distance=1000, **wish)]).markdown

    assert "at most 30 rolls for an average swimmer." in post(most_rolls=30)
    assert "at most 30 rolls." in post(most_rolls=30, swimmer=sl.Swimmer(9, 9))
    assert "would face 109 rolls, but would most likely sink by roll 2." in post(at_most=0.01)
    # 0.95 to the 13th is just over a half. Constitution 20 never sinks.
    assert "sink by roll 14." in post(at_most=0.2, swimmer=sl.Swimmer(10, 19))
    assert "likely sink" not in post(at_most=0.2, swimmer=sl.Swimmer(10, 20))


def test_any_rows_copied_from_the_speed_table_keep_their_labels():
    lines = re.search(r"\| Strength.*?\n\n", sl.publish().markdown, re.DOTALL)[0].splitlines()
    some = sl.read_speeds("\n".join(lines[:2] + lines[10:14]), fill="keep")
    assert len(some) == 12 and not STANDARD.changed(some).yours


def test_a_modifier_that_is_dropped_is_named():
    assert "This version drops Amateur and Sage." in sl.publish(baseline=RANKS).markdown


def test_distances_follow_the_readers_units():
    # Strength 10 and constitution 10 first roll at 237 hexes, and have even odds at 244.
    # That takes 30 ÷ 6½ + 200 ÷ 3¼ + 12 rounds, which is 15.6 minutes.
    row = "| Average | 1,185 ft (237 hexes) | 1,220 ft (244 hexes) | 16 minutes |"
    assert row in sl.publish(units="feet").markdown
    metric = sl.publish(units="metres")
    assert "A hex is 5 feet (1.52 m)," in metric.markdown
    stages, shares = ({shape.text for shape in picture} for picture in pictures(metric))
    assert "Average: exhausted after 230 hexes" in stages and "Distance in hexes" in shares


def test_an_authors_words_stay_text():
    rules = STANDARD.changed({}, name="<b>*x*").with_modifier("a", title="<b>|李\x01", group="<b>")
    post = sl.publish(rules, goals=[sl.Goal(name="<b>", distance=1, at_least=0.5)])
    assert "<b>" not in post.html + post.markdown
    assert r"\*x\*" in post.markdown and r"| &lt;b&gt;\|李" in post.markdown
    assert "With <b>|李" in {shape.text for shape in pictures(post)[1]}
