"""What only a browser can show of the lesson: motion, double clicks, a phone and paper."""

import io
import re

import pypdf
import pytest
from playwright.sync_api import expect

import swimlab as sl
from swimlab.learn.worksheet import worksheets
from tests.browser.driver import PHONE

MOVING = "document.getAnimations().filter(each => each.playState == 'running').length"


def assert_fits(user):
    """A sailor is drawn at a sailor's size, and nothing scrolls sideways."""
    widths = user.board.locator(".sl-sailor").evaluate_all("all => all.map(s => s.clientWidth)")
    assert all(50 < width < 160 for width in widths)
    assert user.board.evaluate("board => board.scrollWidth <= innerWidth")


def test_the_lesson_on_a_phone(server, arrive):
    user = arrive(PHONE).open(server.url).follow("Learn")
    chapter = user.board.locator(".sl-contents [aria-pressed=true]")
    for following in "2 Stages", "3 Checks", "4 Slowing", "5 Bonuses", "6 Wind", "Play a swim":
        user.board.locator(".sl-choices button").first.click()
        expect(user.board.locator(".sl-picture[role=img]")).to_be_in_viewport(ratio=0.8)
        assert_fits(user)
        user.click("Now try it yourself")
        user.board.get_by_role("button", name="Next").dblclick(delay=80)
        expect(chapter).to_have_text(following)
        expect(user.ready().board.locator(".sl-reveal")).to_have_count(0)
        expect(chapter).to_be_in_viewport()
    assert_fits(user)


def test_pictures_move_unless_asked_not_to(server, user):
    user.open(server.url).follow("Learn").click("Nothing")
    diver = user.board.locator(".sl-diver")
    afloat = diver.bounding_box()["y"]
    assert user.page.evaluate(MOVING)
    user.page.emulate_media(reduced_motion="reduce")
    user.slider("Carrying (lb)").fill("9")
    user.sees("She sinks")
    assert diver.bounding_box()["y"] > afloat + 50 and not user.page.evaluate(MOVING)

    user.page.emulate_media(reduced_motion="no-preference")
    user.click("Pause")
    user.page.wait_for_function(f"!{MOVING}")


def wordiest_rules():
    """Every lever and reading that adds a sentence, and names as long as they may be."""
    readings = {"too_slow": "no_headway", "top_roll": "always_fails", "check_distance": "modified"}
    checks = {"dice": 3, "die": 6, "tries": 3, "bonus": -2, "weak_strength": 25}
    rules = (
        sl.Rules()
        .scaled("sprint", 2)
        .changed(
            {f"readings.{key}": value for key, value in readings.items()}
            | {f"checks.{key}": value for key, value in checks.items()}
            | {"limits.minimum_speed": 3},
            name="Wide Name " * 10,
        )
    )
    shares = {"speed_percent": -12.5, "endurance_percent": 3900, "gap_percent": 400}
    for number in range(20):
        words = f"{number} {'Long Title ' * 8}Wordiness"
        options = {"check_bonus": -2, "extra_tries": 2, "in_sprint": False, "group": words}
        rules = rules.with_modifier(f"m{number}", title=words, **shares, **options)
    return rules


@pytest.mark.parametrize("rules", [sl.Rules, wordiest_rules])
def test_a_worksheet_takes_one_page_of_either_paper(browser, rules):
    with browser.new_page() as paper:
        paper.set_content(worksheets(rules(), 7, 6))
        for size in "A4", "Letter":
            pages = pypdf.PdfReader(io.BytesIO(paper.pdf(format=size))).pages
            texts = [" ".join(page.extract_text().split()) for page in pages]
            assert [re.findall(r"sheet (\d)", text) for text in texts] == [[n] for n in "123456"]
