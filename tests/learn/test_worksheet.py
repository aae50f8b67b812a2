import re

from bs4 import BeautifulSoup

import swimlab as sl
from swimlab.learn.worksheet import MAX_PLAYERS, answer_key, deal, worksheets

RULES = sl.Rules()


def questions(set_number, players):
    return [[each.question for each in sheet] for sheet in deal(RULES, set_number, players)]


def test_players_have_different_numbers():
    assert [len({*same_chapter}) for same_chapter in zip(*questions(7, 10), strict=True)] == [
        10
    ] * 6
    assert len({*map(tuple, questions(7, MAX_PLAYERS))}) == MAX_PLAYERS


def test_a_set_number_brings_back_its_sheets_in_a_class_of_any_size():
    assert questions(7, 2) == questions(7, 9)[:2] != questions(8, 2)


def test_the_key_answers_each_sheet_under_a_house_rule():
    rules = RULES.changed({"endurance.sustained": 39})
    sheets = BeautifulSoup(worksheets(rules, 7, 3), "html.parser")("article")
    keys = answer_key(rules, 7, 3).split("<table>")[1:]
    assert len(sheets) == 3
    for sheet, key in zip(sheets, keys, strict=True):
        stages = sheet("section")[1].text
        assert "39 hexes per point" in stages and "house rules" in sheet.text
        answer = (3 + 39) * int(re.search(r"Constitution (\d+)", stages)[1])
        assert f"<td>{answer} hexes" in key and str(answer) not in stages


def test_an_authors_words_stay_text():
    rules = RULES.with_modifier("cold", title="<i>Cold", endurance_percent=-50)
    assert "&lt;i&gt;" in worksheets(rules, 7, 9)
    assert "<i>" not in worksheets(rules, 7, 9) + answer_key(rules, 7, 9)
