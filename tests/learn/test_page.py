"""The lesson's chapters, and whose exercises a learner has."""

import re

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.learn.progress import CHAPTER, DONE
from swimlab.learn.race_page import SEED
from swimlab.learn.worksheet import deal
from tests.app.test_any_visit import HOUSE_RULES
from tests.tab import Tab

TABS = ["1 Load", "2 Stages", "3 Checks", "4 Slowing", "5 Bonuses", "6 Wind"]


def guessed(tab, chapter):
    return tab.click(chapter).press(tab.soup.select_one(".sl-choices button"))


def picture(tab):
    return tab.soup.select_one(".sl-picture[role=img]")


def question(tab):
    return tab.soup.select_one(".sl-exercise p").text


def questions(tab):
    """Give every chapter's exercise, from a tab that has not guessed yet."""
    return [question(guessed(tab, name).click("Now try it")) for name in TABS]


def pass_stages(tab):
    guessed(tab, "2 Stages").click("Now try it")
    return tab.set("Your answer", 23 * int(re.search(r"Constitution (\d+)", question(tab))[1]))


def test_the_guess_comes_first_and_is_then_drawn_beside_the_truth():
    tab = Tab("lesson")
    assert not picture(tab) and not tab.soup.select(".sl-facts, .sl-exercise")
    bars = tab.click("Chain mail").soup.select(".sl-amount")
    assert [(bar.span.text, bar.i["style"]) for bar in bars] == [
        ("On land", "--share:100.00%"),
        ("Swimming", "--share:5.00%"),
    ]
    assert "Not quite. The answer is “Clothes, boots and a dagger" in tab.text
    assert picture(tab) and not tab.soup.select(".sl-facts, .sl-exercise")
    assert "You guessed right." in Tab("lesson").click("Clothes, boots").text


@pytest.mark.parametrize(
    ("chapter", "move", "words"),
    [
        ("1 Load", lambda tab: tab.set("Carrying (lb)", 8), "She swims. Her 8 lb is 5%"),
        ("1 Load", lambda tab: tab.set("Carrying (lb)", 9), "She sinks. Her 9 lb is 5.6%"),
        # The maximum load is 119.6 lb, and "5%" wouldn't explain the sinking.
        (
            "1 Load",
            lambda tab: tab.set("Strength", 6).set("Body weight (lb)", 155).set("Carrying (lb)", 6),
            "She sinks. Her 6 lb is 5.018%",
        ),
        ("2 Stages", lambda tab: tab.set("Constitution", 10), "after 230 hexes"),
        ("2 Stages", lambda tab: tab.set("Start with a sprint", False), "after 300 hexes"),
        # Strength 13 has a check every 8 hexes, and 0.75 ** 2 is 56%.
        ("3 Checks", lambda tab: tab.set("Hexes left to swim when exhausted", 24), "beach is 56%"),
        ("3 Checks", lambda tab: tab.set("Constitution", 20), "can fail"),
        ("3 Checks", lambda tab: tab.set("Strength", 3), "checks before exhaustion too"),
        ("5 Bonuses", lambda tab: tab.set("Gills", True), "gills, they are exhausted after 552"),
        ("6 Wind", lambda tab: tab.set("Wind", "Gale"), "too rough to swim in a gale"),
        ("6 Wind", lambda tab: tab.set("Current (hexes a round)", 0), "lands straight opposite"),
    ],
)
def test_a_picture_and_its_words_move_with_the_control(chapter, move, words):
    tab = guessed(Tab("lesson"), chapter)
    before = picture(tab).decode_contents()
    move(tab)
    assert words in picture(tab)["aria-label"] and words in tab.soup.figcaption.text
    assert picture(tab).decode_contents() != before


def test_full_speed_is_raced_against_a_slower_one():
    tab = guessed(Tab("lesson"), "4 Slowing")  # 45 hexes, with four checks at 0.85
    lanes = r"takes (\d+) rounds \(\d+ minutes\), and the chance of arriving is 52%"
    assert re.findall(lanes, picture(tab).text) == ["30", "68"]
    assert re.findall(lanes, picture(tab.click("Slower"))["aria-label"]) == ["42", "30"]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_every_chapter_works_at_each_end_of_each_slider(rules):
    tab = Tab("lesson", rules=rules)
    for name in TABS:
        for slider in guessed(tab, name).click("Now try it").soup.select("input[type=range]"):
            for end in "max", "min":
                tab.set(slider["aria-label"], float(slider[end]))
                assert not tab.error and not re.search(r"\b(inf|nan)\b", tab.frame["html"])


def test_the_crowd_in_the_picture_is_the_crowd_in_the_words():
    tab = guessed(Tab("lesson"), "3 Checks")
    home = int(re.search(r"(\d+) of 100 make it", tab.text)[1])
    heads = [len(tab.soup.select(f".sl-head.sl-is-{fate}")) for fate in ("safe", "lost")]
    assert heads == [home, 100 - home]


def test_a_right_answer_is_remembered_and_the_next_visit_goes_on_from_there():
    storage = {}
    tab = guessed(Tab("lesson", storage=storage, class_set=0), "1 Load").click("Now try it")
    assert "can carry 160 lb" in question(tab)
    assert "too low" in tab.set("Your answer", "7.1").text and tab[DONE] == ()
    assert "That is what they can carry on land" in tab.set("Your answer", 160).text
    assert "5% of 160 lb is 8 lb" in tab.click("Show the working").text
    assert "Right!" in tab.set("Your answer", "8").text
    later = Tab("lesson", storage=storage)
    assert later[CHAPTER] == 1 and "1 Load ✓" in later.text and "1 of 6 done" in later.text
    assert "Guess first" not in later.click("1 Load").text and "more than 5%" in later.text


def test_an_older_tab_adds_to_the_progress_of_a_newer_one():
    storage = {}
    older, newer = Tab("lesson", storage=storage), Tab("lesson", storage=storage, class_set=0)
    guessed(newer, "1 Load").click("Now try it").set("Your answer", 8)
    pass_stages(older)
    assert Tab("lesson", storage=storage)[DONE] == (0, 1)


def test_each_browser_has_its_own_exercises_and_dice_and_keeps_its_exercises():
    storage = {}
    mine, yours = Tab("lesson", storage=storage), Tab("lesson")
    assert mine[SEED] != yours[SEED]
    assert questions(mine) == questions(Tab("lesson", storage=storage)) != questions(yours)


def test_an_ordinary_link_gives_away_no_answer_progress_or_dice():
    mine = pass_stages(Tab("lesson"))
    yours = Tab("lesson", link=mine.app.visit.link_code())
    assert (yours.shown("Your answer"), yours[DONE]) == ("", ())
    assert yours[SEED] != mine[SEED]
    assert "Right!" in mine.reload().text


def test_a_class_link_fixes_the_exercises_and_dice_under_the_teachers_rules():
    teacher = Tab("lesson", rules=sl.Rules().changed({"limits.encumbrance_percent": 25}))
    link = teacher.click("For teachers").click("Make a link for the group").shown("The link")
    ann, bob = Tab("lesson", link=link), Tab("lesson", link=link)
    assert "35 lb" in ann.soup.select_one(".sl-choices button").text
    assert ann[SEED] == bob[SEED] == teacher[SEED]
    assert questions(ann) == questions(bob) == questions(teacher)
    assert questions(bob.click("Stop using the shared exercises")) != questions(ann)


def test_the_first_releases_links_keep_their_exercises():
    old = {"chapter": 4, "guess": 0, "numbers": 2, "answer": "257.4"}  # 20 × 9 × 1.1 × 1.3
    assert "Right!" in Tab("lesson", link=links.encode("lesson", old)).text


def test_a_program_may_choose_the_dice():
    assert Tab("lesson", seed=5)[SEED] == 5


def test_the_teacher_prints_a_sheet_and_a_key_for_each_player():
    tab = Tab("lesson").click("For teachers").set("Players", 4).set("Worksheet code", 77)
    assert tab.download("Print the worksheets").count("Code&nbsp;77") == 4
    assert tab.download("Print the answer key").count("<table>") == 4


@pytest.mark.parametrize("number", [0, 77])
def test_the_key_marks_the_class_links_exercises(number):
    teacher = guessed(Tab("lesson"), "1 Load").click("Now try it").click("New numbers")
    teacher.click("For teachers").set("Worksheet code", number).click("Make a link for the group")
    sheets = deal(sl.Rules(), number, 3)
    player = Tab("lesson", link=teacher.shown("The link"))
    for place, name in enumerate(TABS):
        guessed(player, name).click("Now try it")
        for sheet, exercises in enumerate(sheets, start=1):
            assert question(player) == f"Your turn. {exercises[place].question}"
            assert f"code {number}, sheet {sheet}" in player.text
            player.click("New numbers")


def test_the_last_right_answer_finishes_the_lesson():
    tab = Tab("lesson", class_set=7)
    for name, exercise in zip(TABS, deal(sl.Rules(), 7, 1)[0], strict=True):
        assert "finished the lesson" not in tab.click("Play a swim").text
        guessed(tab, name).click("Now try it").set("Your answer", exercise.solution)
    assert "finished the lesson" in tab.click("Next: play a swim").text


def test_the_river_in_the_picture_is_the_river_of_the_guess():
    tab = guessed(Tab("lesson"), "6 Wind")  # four checks at 0.85
    assert "First day 52%" in tab.text and "4 checks, so her chance of crossing is 52%" in tab.text
