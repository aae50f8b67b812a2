"""Each kind of claim about one swim, held against the library on its figures as they are shown."""

import itertools
import math
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers.sentences import (
    described,
    load_answer,
    range_words,
    swim_answer,
    table_note,
    time_afloat,
    treading_note,
)
from swimlab.core.load import THINGS, read_load
from swimlab.core.parameters import PACES
from swimlab.core.rules import units_of
from swimlab.words.measures import read_length, read_time, read_weight
from swimlab.words.units import SYSTEMS
from tests import by_hand

HEXES = units_of(sl.Rules(), "hexes")
A_HAIR = 1e-6
JUDGED_ELSEWHERE = ("checks", "run", "roll succeeds", "roll sinks", "load limit", "drop")


@st.composite
def questions(draw):
    """A swim, a distance near to where it gets risky or far from there, and some units."""
    rules, who = draw(by_hand.rule_sets_with_own()), draw(by_hand.swimmers_with_own)
    swim = sl.swim(who, wind=draw(by_hand.winds), rules=rules, sprint=draw(st.booleans()))
    near = min(swim.reach(1), 2000) + draw(st.integers(0, 40))
    distance = draw(st.sampled_from([0, near, near, near, draw(st.integers(1, 900))]))
    return swim, distance, units_of(rules, draw(st.sampled_from(SYSTEMS)))


def number(text):
    return float(re.search(r"[\d,.]*\d", text)[0].replace(",", ""))


def last_place(text):
    """Give the size of the last digit of a figure, as a share of the figure."""
    digits = re.search(r"[\d,.]*\d", text)[0]
    return 10 ** -len(digits.partition(".")[2]) / max(number(text), A_HAIR)


def is_the_chance(text, chance):
    text = text.lower()
    if text in ("certain", "100%", "no chance", "0%"):
        return chance == (text in ("certain", "100%"))
    if text.startswith("under"):
        return 0 < chance < 0.01
    if text.startswith("over"):
        return 0.99 < chance < 1
    if text.startswith("less"):
        return 0 < chance < 1e-9
    if text.startswith("1 in"):
        return number(text[4:]) * chance == pytest.approx(1, rel=0.05)
    return 0 < chance < 1 and abs(number(text) - 100 * chance) <= 0.5 + A_HAIR


class Judge:
    """A method for each kind of claim. It reads the figures back as a box would."""

    def __init__(self, swim, distance, units):
        self.swim, self.distance, self.units = swim, distance, units
        self.afloat = sl.tread(swim.swimmer, wind=swim.wind, rules=swim.rules)

    def judge(self, claims):
        for kind, figures in claims:
            if kind not in JUDGED_ELSEWHERE:
                getattr(self, kind.replace(" ", "_"))(**figures)

    def promised(self, text, truth, read=read_length):
        """A promise is never more than the truth, and is short of it only by its rounding."""
        shown = read(text, "The figure", self.units)
        assert shown * (1 - 1e-9) <= truth <= shown * (1 + last_place(text)) + A_HAIR
        return shown

    def about(self, text, truth, read=read_length):
        shown = read(text, "The figure", self.units)
        assert abs(shown - truth) <= shown * last_place(text) / 2 + A_HAIR

    def chance(self, odds, distance, time):
        assert is_the_chance(odds.replace("% chance", "%"), self.swim.chance_at(self.distance))
        assert (odds == "Certain") == (self.swim.chance_range(self.distance)[0] == 1)
        self.about(distance, self.distance)
        self.about(time, self.swim.rounds_to(self.distance), read_time)

    def range(self, low, high):
        bounds = self.swim.chance_range(self.distance)
        assert low != high and all(map(is_the_chance, (low, high), bounds))

    def nothing_to_swim(self):
        assert self.distance == 0

    def safe_distance(self, distance):
        assert self.swim.chance_at(self.promised(distance, self.swim.reach(1))) == 1

    def first_roll(self, distance):
        self.safe_distance(distance)
        assert self.swim.chance_at(self.distance) < 1

    def even_odds(self, distance):
        assert self.swim.chance_at(self.promised(distance, self.swim.reach(0.5))) >= 0.5 - A_HAIR
        assert self.swim.chance_at(self.distance) < 0.5

    def likely_end(self, distance):
        self.safe_distance(distance)
        assert self.swim.chance_at(self.swim.reach(1) + 1e-4) < 0.5

    def end(self, distance):
        assert self.swim.arrives(self.promised(distance, float(self.swim.course.end)))
        assert math.isinf(self.swim.rounds_to(self.distance))

    def sinks(self):
        assert self.swim.sinks

    def stuck(self, wind=None):
        assert not self.swim.sinks and not self.swim.arrives(A_HAIR)
        assert (wind is not None) == (self.swim.wind >= 6)

    def unable(self):
        assert not self.swim.swimmer.can_swim

    def weak(self, strength):
        assert self.swim.swimmer.strength <= int(strength)
        assert self.swim.reach(1) < self.distance

    def too_slow(self, speed):
        stages = by_hand.stages(self.swim.rules, self.swim.swimmer, self.swim.wind)
        assert min(full for _, _, full, _ in stages) < self.swim.rules["limits.minimum_speed"]

    def never_fails(self, score=None, dice=None):
        assert self.afloat.chance_after(1e7) == 1
        if score:
            total = sum(map(int, score.replace("plus ", "").replace("minus ", "-").split()))
            assert total >= math.prod(int(n or 1) for n in dice.removeprefix("a ").split("d"))

    def time_afloat(self, safe, median):
        assert self.afloat.chance_after(self.promised(safe, self.afloat.lasts(1), read_time)) == 1
        even = self.promised(median, self.afloat.lasts(0.5), read_time)
        assert self.afloat.chance_after(even) >= 0.5 - A_HAIR

    def short_time_afloat(self, safe):
        shown = self.promised(safe, self.afloat.lasts(1), read_time)
        assert self.afloat.chance_after(shown) == 1
        assert self.afloat.chance_after(shown * (1 + last_place(safe)) + 1e-3) < 0.5


@given(questions())
def test_every_claim_of_an_answer_holds(question):
    report = swim_answer(*question)
    assert report.headline.claims and not re.search(r"\b(inf|nan|None)\b", str(report))
    Judge(*question).judge(report.claims)


STOPS = sl.Rules().changed({"readings.too_slow": "no_headway"})
TRAINED = sl.Rules().with_modifier("fit", title="Trained", speed_percent=-10, check_bonus=3)


def swim_of(strength=16, constitution=17, *, wind=0, rules=None, **traits):
    return sl.swim(sl.Swimmer(strength, constitution, **traits), wind=wind, rules=rules)


def said(words):
    return dict(words.claims)


@pytest.mark.parametrize(
    ("kind", "says", "does_not"),
    [
        # Exhausted at 391 hexes. The first check is at 400 by our estimate, and at 395 at worst.
        ("checks", (swim_of(), 400.1), (swim_of(), 400)),
        ("range", (swim_of(), 395.1), (swim_of(), 395)),
        ("range", (swim_of(17), 460), (swim_of(18), 460)),
        ("range", (swim_of(16, 19), 460), (swim_of(16, 20), 999)),
        ("roll succeeds", (swim_of(), 428), (swim_of(), 427)),  # a fourth check
        ("never fails", (swim_of(16, 20), 9), (swim_of(16, 19), 9)),
        ("never fails", (swim_of(rules=TRAINED, modifiers=["fit"]), 9), (swim_of(), 9)),
        ("sinks", (swim_of(pounds=8.76), 9), (swim_of(pounds=8.75), 9)),
        ("unable", (swim_of(can_swim=False), 9), (swim_of(pounds=99), 9)),
        ("nothing to swim", (swim_of(), 0), (swim_of(), 0.01)),
        ("stuck", (swim_of(wind=6), 9), (swim_of(wind=5), 9)),
        ("weak", (swim_of(3), 99), (swim_of(4), 999)),
        ("weak", (swim_of(3), 61), (swim_of(3), 60)),  # a sprint of 51, and a gap of 9
        # A fresh breeze leaves 23 × 17 / 4 = 97¾ hexes, and then 1½ / 4 hexes a round.
        ("too slow", (swim_of(wind=5), 98), (swim_of(wind=5), 97.75)),
        ("too slow", (swim_of(11, wind=4), 999), (swim_of(12, wind=4), 999)),  # 7/12, and 2/3
        ("end", (swim_of(wind=5, rules=STOPS), 98), (swim_of(wind=5, rules=STOPS), 97.75)),
        ("short time afloat", (swim_of(9, 9, wind=6), 9), (swim_of(9, 11, wind=6), 9)),
        (
            "no grease",
            (swim_of(greased=True, carrying="boots"), 9),
            (swim_of(greased=True, carrying="dagger, 3 lb"), 9),
        ),
    ],
)
def test_each_sentence_is_chosen_on_one_side_of_its_threshold(kind, says, does_not):
    assert kind in said(swim_answer(*says, HEXES))
    assert kind not in said(swim_answer(*does_not, HEXES))


def test_the_range_stands_with_an_ordinary_answer_and_no_caveat_does():
    report = swim_answer(swim_of(), 460, HEXES)  # 17 checks at worst, and 6 at best
    assert said(report.chance_range)["range"] == {"low": "6.3%", "high": "38%"}
    assert report.caveats == () and report.workings == (table_note(sl.Rules()),)
    assert range_words(0.316, 0.324) == "" != range_words(0.314, 0.324)


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        (0.009, 0.01, "under 1%"),
        (0.005, 0.009, "1 in 200"),
        (1e-9, 0.009, "1 in 1,000,000,000"),
        (9e-10, 0.009, "almost 0%"),
        (0, 0.5, "0%"),
    ],
)
def test_both_ends_of_a_range_are_in_one_form(low, high, shown):
    assert said(range_words(low, high))["range"]["low"] == shown


def test_only_someone_with_a_check_to_make_is_warned_of_sinking():
    details = [str(swim_answer(swim_of(), hexes, HEXES)) for hexes in (400, 400.1)]
    assert ["sinks" in detail for detail in details] == [False, True]


def test_a_swim_is_certain_only_if_it_is_so_under_any_speed_table():
    odds = [said(swim_answer(swim_of(), hexes, HEXES))["chance"]["odds"] for hexes in (395, 396)]
    assert odds == ["Certain", "100% chance"]


def test_the_distance_is_never_rounded_past_a_check():
    metres = units_of(sl.Rules(), "metres")  # the second check is at 623.316 m
    shown = [said(swim_answer(swim_of(), m / 1.524, metres))["chance"] for m in (623.3, 623.4)]
    assert [each["distance"] for each in shown] == ["623 m", "623.4 m"]


@pytest.mark.parametrize("swim", [swim_of(), swim_of(wind=8), swim_of(pounds=40)])
def test_at_a_distance_of_0_nobody_gets_odds_and_whoever_would_sink_is_told(swim):
    report = swim_answer(swim, 0, HEXES)
    assert list(said(report.headline)) == ["nothing to swim"]
    assert not report.rolls and ("drop" in said(report)) == swim.sinks


def test_gills_are_mentioned_only_to_someone_who_may_sink():
    safe, risky = (swim_answer(swim_of(16, 9, gills=True), hexes, HEXES) for hexes in (9, 460))
    assert not safe.caveats and "gills" in risky.caveats[0]
    assert "gills" in swim_answer(swim_of(pounds=40, gills=True), 9, HEXES).detail


@pytest.mark.parametrize("system", ["metres", "hexes"])
def test_times_afloat_hold_when_typed_back_for_all_256_pairs_of_scores(system):
    units = units_of(sl.Rules(), system)
    for scores in itertools.product(range(3, 19), repeat=2):
        judge = Judge(sl.swim(sl.Swimmer(*scores)), 0, units)
        (words,) = time_afloat(judge.afloat, units).claims
        assert words.figures.get("median") != words.figures["safe"]
        judge.judge([words])


def test_treading_is_called_generous_only_in_a_wind_too_strong_to_swim():
    notes = [treading_note(sl.tread(sl.Swimmer(9, 9), wind=wind)) for wind in (5, 6)]
    assert ["generous" in note for note in notes] == [False, True]


@pytest.mark.parametrize(
    ("load", "words"),
    [
        ({}, "This character is naked. They can swim with 8¾ lb at most: 5% of the 175 lb"),
        (
            {"carrying": "chain mail, shield", "name": "{Ann}"},
            "Chain mail and a shield weigh 35 lb. {Ann} can swim with 8¾ lb at most: 5% of the "
            "175 lb they can carry on land. To stay afloat, drop the chain mail.",
        ),
        ({"carrying": "shield"}, "A shield weighs 5 lb."),
        ({"carrying": "boots"}, "Boots weigh 3 lb."),
        ({"carrying": "12 daggers"}, "drop 4 daggers."),
        ({"carrying": "chain mail, 10 lb"}, "drop the chain mail and 1¼ lb."),
        ({"pounds": 4, "body_weight": 60}, "3 lb at most: 5% of the 60 lb"),
        ({"carrying": "5 kg"}, "carrying 5 kg. They can swim with 3.96 kg at most"),
        ({"encumbrance_percent": 30}, "30% of their maximum load. They can swim with 8¾ lb"),
    ],
)
def test_a_load_is_told_as_it_was_given(load, words):
    assert words in load_answer(sl.Swimmer(16, 14, **load), sl.Rules())


LOADS = st.one_of(
    st.lists(st.sampled_from([*THINGS, "3 lb", "2 kg", "7 daggers"]), max_size=5),
    st.integers(0, 9999).map(lambda n: f"{n / 100}%"),
)


@given(LOADS, st.integers(1, 25), st.integers(30, 350), st.integers(0, 30))
def test_whoever_does_as_told_with_a_load_can_swim(load, strength, weight, percent):
    rules = sl.Rules().changed({"limits.encumbrance_percent": percent})
    who = sl.Swimmer(strength, 10, carrying=load, body_weight=weight)
    figures, carried = (
        said(load_answer(who, rules)),
        who.encumbrance_percent * who.maximum_load / 100,
    )

    def sinks_with(pounds):
        return sl.swim(replace(who.unladen(), pounds=max(pounds, 0)), rules=rules).sinks

    most = read_weight(figures["load limit"]["pounds"], "The limit")
    assert not sinks_with(most) and sinks_with(most + 0.03)
    assert ("drop" in figures) == sinks_with(carried)
    if "drop" in figures:
        dropped = read_load(figures["drop"]["drop"].replace("the ", ""))
        assert not sinks_with(round(carried - dropped.pounds, 9))
    if "carries" in figures:
        total = read_weight(figures["carries"]["total"], "The total")
        assert total == pytest.approx(carried, abs=0.03) and (total > most) == sinks_with(carried)


def test_a_swim_is_described_by_all_that_was_chosen():
    who = sl.Swimmer(9, 8, fins=True, pounds=6, body_weight=60, can_swim=False)
    assert described(sl.swim(who, wind=8, sprint=False, speed_limit=1)) == (
        "Strength 9, Constitution 8, fins, carrying 6 lb, body weight 60 lb, can't swim, "
        "no sprint, at most 1 hex a round, in a gale"
    )
    assert "naked" in described(swim_of())


def with_own_rows(strengths):
    return sl.Rules().changed(
        {f"speeds.{s}.{p}": f"{s * s + 1}/7" for s in strengths for p in PACES}
    )


def test_only_the_speeds_that_are_ours_are_called_our_estimate():
    pasted = with_own_rows(range(3, 19))
    assert table_note(pasted) == "The speeds for Strength 1, 2 and 19 to 25 are our estimate."
    assert table_note(pasted, [3, 18]) == "" != table_note(pasted, [18, 19])
    assert swim_answer(swim_of(rules=pasted), 460, HEXES).workings == ()
    assert table_note(with_own_rows(range(1, 26))) == ""
    assert "are our estimate" in table_note(sl.Rules())
    assert "partly our estimate" in table_note(sl.Rules().scaled("sprint", 2))
