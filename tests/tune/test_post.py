"""The published post: enough to play from, true, and safe to paste."""

import base64
import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers.report import CREDIT
from swimlab.core.parameters import QUANTITIES, READINGS
from swimlab.core.rules import with_options
from swimlab.tune.post import write_post
from swimlab.tune.scorecard import score, tally
from swimlab.words.chances import chance_text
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
    for row in reader.table("No risk up to"):
        score = int(reader.figure(f" # for the {row['Swimmer'].lower()} one"))
        who, rank = sl.Swimmer(score, score), next(iter(row.values()))
        titles = [] if rank == "None" else [rank]
        if row["No risk up to"] == "any distance":
            assert reader.pass_chance(who, titles) == 1
            continue
        for heading, wanted in ("No risk up to", 1), ("50% chance or better up to", 0.5):
            hexes = number(row[heading].split()[0])
            assert not hexes or reader.swim(who, titles, 0, hexes)[0] >= wanted * (1 - 1e-9)
            assert reader.swim(who, titles, 0, hexes + 1)[0] < wanted
    first_roll = next(reader.treading(sl.Swimmer(10, 10), [], 0))
    assert reader.figure("first rolls after about # round") == pytest.approx(first_roll, abs=0.5)
    if reader.says("Her chance of reaching the shore"):
        sailor, shore = sl.Swimmer(10, 10), reader.figure("Constitution 10 is # hex")
        chance, rounds = reader.swim(sailor, [], 0, shore)
        assert reader.says(f"reaching the shore is {chance_text(chance)},")
        assert reader.figure("takes about # round") == pytest.approx(rounds, abs=0.5)
        assert reader.pass_chance(sailor, []) ** reader.figure("she has # check") == pytest.approx(
            chance
        )
        first = reader.figure("first check comes at # hex")
        assert (
            reader.swim(sailor, [], 0, first - 0.01)[0]
            == 1
            > reader.swim(sailor, [], 0, first + 0.01)[0]
        )
    for picture in pictures(post):
        assert not re.search(r"\b(inf|nan)\b", ElementTree.tostring(picture, "unicode"))
    assert not re.search(r"\b(inf|nan|the post)\b", post.markdown)


def words_in(picture):
    return {shape.text for shape in picture.iter()}


def test_the_picture_draws_the_stages_to_scale():
    post = sl.publish(RANKS)
    (stages,) = pictures(post)
    boxes = [box.get("d") for box in stages.iter() if box.get("fill") == "#3D9BDB" and box.get("d")]
    ends = [re.match(r"M([\d.]+) [\d.]+H([\d.]+)", box).groups() for box in boxes]
    weak, average, strong = (float(right) - float(left) for left, right in ends)
    assert (weak / average, strong / average) == pytest.approx((0.6, 1.6), abs=0.01)
    assert "data:image" not in post.markdown


HERO = sl.Swimmer(18, 10)  # checks at 240, 250, ... and under RANKS at 320, 330, ...
MET, MISSED = (sl.Goal(distance=hexes, swimmer=HERO, at_least=0.9) for hexes in (245, 335))


def test_each_goal_is_given_with_its_chance_before_and_after():
    far = [
        sl.Goal(distance=d, swimmer=HERO, modifiers=["amateur"], at_least=0.9, most_rolls=5)
        for d in (615, 635)
    ]
    text = sl.publish(RANKS, goals=[MET, replace(MET, distance=20), *far]).markdown
    first, second, third, fourth = re.findall(r"This goal is (.*)", text)
    assert first == "met: the chance is 100% (before my changes, 50%)."
    assert second == "met: the chance is 100%."
    assert third == "met: the chance is 100%, and it takes no rolls."
    assert fourth == "not met: the chance is 50%, and it takes 1 roll."


@pytest.mark.parametrize(
    ("goals", "words"),
    [
        ([MET], "1 of my 1 goal."),
        ([MISSED, sl.Goal(distance=9)], "0 of my 1 goal."),
        ([MET, MET, MISSED], "2 of my 3 goals."),
    ],
)
def test_the_count_of_goals_met(goals, words):
    assert words in sl.publish(RANKS, goals=goals).markdown


def test_a_goal_that_the_draft_cant_be_judged_by_counts_as_missed():
    cold = STANDARD.with_modifier("cold", title="Cold water").modifiers
    checks = [score(goal, RANKS, cold) for goal in (MET, replace(MET, modifiers=["cold"]))]
    text = write_post(RANKS, STANDARD, checks, "hexes").markdown
    assert tally(checks) == (1, 2) and "1 of my 2 goals." in text
    assert "This goal is not met. This rule has no Cold water" in text


@pytest.mark.parametrize("key", [*QUANTITIES, *READINGS])
def test_the_rule_follows_every_number_and_reading(key):
    value = list(READINGS[key].options)[1] if key in READINGS else STANDARD[key] + 1

    def rule_of(rules):
        paragraphs = sl.publish(rules).markdown.partition("### How far")[0].split("\n\n")
        return [each for each in paragraphs if not re.search("sailor|Her |Smolensk", each)]

    assert rule_of(STANDARD.changed({key: value})) != rule_of(STANDARD)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (STANDARD.changed({"checks.dice": 3, "checks.die": 6}), "- Checks use 3d6, not a d20."),
        (STANDARD.changed({"units.hex_feet": 3}), "The changes listed above are my own."),
        (STANDARD, f"water is {sl.Swimmer(10, 6).maximum_load / 20:g} lb with Strength 10"),
        (STANDARD.changed({"checks.bonus": 10}), "she can't fail a check"),
        (STANDARD.changed({"checks.bonus": 9}), "reaching the shore is 90%"),
        (STANDARD.changed({"checks.dice": 3, "checks.die": 6}), "Constitution 18 or more you can"),
        (RANKS, "### Ranks\n"),
        (RANKS, "### Changes from the 2015 rule\n"),
        (with_options(RANKS, "sage", group="lore"), "only one modifier from the table “Lore”."),
        (RANKS.changed({SAGE: 2650}), "| ×27½ in the sustained stage |"),
        (RANKS.changed({SAGE: 2650, "readings.stacking": "add"}), "| +2,650% in the"),
        (RANKS.changed({SAGE: -50, "readings.stacking": "add"}), "| ×½ in the"),
        (STANDARD.changed({}, name="Swimming, revised"), "## Swimming, revised\n"),
    ],
)
def test_the_post_words_each_value(rules, words):
    assert words in sl.publish(rules).markdown


def test_changes_from_the_2015_rule_are_listed_whatever_the_baseline():
    text = sl.publish(RANKS.changed({"checks.die": 12}), baseline=RANKS).markdown
    recent, every = re.findall(r"### Changes from .*\n\n((?:- .*\n)+)", text)
    assert "d12" in recent and "28" not in recent and "d12" in every and "28" in every
    assert "my own" not in sl.publish().markdown


def test_an_authors_own_table_is_not_called_an_estimate_and_the_rule_is_credited():
    table = sl.read_speeds("Str,Sprint,Sustained,Exhausted\n3-18,5,2.9,1.1", fill="keep")
    reader = GameMaster(sl.publish(STANDARD.changed(table)).html)
    ours = [row["Strength"] for row in reader.table("Strength") if "estimate" in row["Taken from"]]
    assert list(map(int, ours)) == [1, 2, *range(19, 26)]
    assert reader.says("1, 2 and 19 to 25") and reader.text.count("estimate") == 1
    assert reader.says(CREDIT) and not reader.says("reconstruction")


def test_a_goal_says_whose_rolls_are_limited():
    def post(**wish):
        return sl.publish(goals=[sl.Goal(distance=1000, **wish)]).markdown

    assert "at most 30 rolls for an average swimmer." in post(most_rolls=30, at_least=0.5)
    assert "at most 30 rolls." in post(most_rolls=30, at_least=0.5, swimmer=sl.Swimmer(9, 9))


def test_any_rows_copied_from_the_speed_table_keep_their_labels():
    lines = re.search(r"\| Strength.*?\n\n", sl.publish().markdown, re.DOTALL)[0].splitlines()
    some = sl.read_speeds("\n".join(lines[:2] + lines[10:14]), fill="keep")
    assert len(some) == 12 and not STANDARD.changed(some).yours


def test_distances_follow_the_readers_units():
    # Strength 10 and constitution 10 first roll at 237 hexes, and have even odds at 244.
    # That takes 30 ÷ 6½ + 200 ÷ 3¼ + 12 rounds, which is 15.6 minutes.
    row = "| Average | 1,185 ft (237 hexes) | 1,220 ft (244 hexes) | 16 minutes |"
    assert row in sl.publish(units="feet").markdown
    metric = sl.publish(units="metres")
    assert "One hex comes to 1.52 m." in metric.markdown
    assert all("Distance in hexes" in words_in(picture) for picture in pictures(metric))


def test_an_authors_words_stay_text():
    rules = STANDARD.changed({}, name="<b>*x*").with_modifier("a", title="<b>|李\x01", group="<b>")
    post = sl.publish(rules, goals=[sl.Goal(name="<b>", distance=1, at_least=0.5)])
    assert "<b>" not in post.html + post.markdown
    assert r"\*x\*" in post.markdown and r"| &lt;b&gt;\|李" in post.markdown
