"""What only a browser can show of the lesson: motion, double clicks, a phone and paper."""

import io

import pypdf
from playwright.sync_api import expect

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
    for following in "2 Stages", "3 Checks", "4 Slowing", "5 Gear", "6 Wind", "Play a swim":
        user.board.locator(".sl-choices button").first.click()
        expect(user.board.locator(".sl-picture[role=img]")).to_be_in_viewport(ratio=0.8)
        assert_fits(user)
        user.click("Now try it yourself")
        user.board.get_by_role("button", name="Next").dblclick(delay=80)
        expect(chapter).to_have_text(following)
        expect(user.ready().board.locator(".sl-reveal")).to_have_count(0)
        expect(chapter).to_be_in_viewport()
    assert_fits(user)


def test_pictures_move_unless_asked_not_to_and_worksheets_take_a_page_each(server, user):
    user.open(server.url).follow("Learn").click("Nothing")
    diver = user.board.locator(".sl-diver")
    afloat = diver.bounding_box()["y"]
    assert user.page.evaluate(MOVING)
    user.page.emulate_media(reduced_motion="reduce")
    user.slider("Carrying (lb)").fill("9")
    user.sees("Sinks: 9 lb")
    assert diver.bounding_box()["y"] > afloat + 50 and not user.page.evaluate(MOVING)

    user.page.emulate_media(reduced_motion="no-preference")
    user.click("Pause")
    user.page.wait_for_function(f"!{MOVING}")

    user.click("For teachers")
    sheets, paper = user.download("Download the worksheets"), user.context.new_page()
    paper.set_content(sheets)
    for size in "A4", "Letter":
        pages = pypdf.PdfReader(io.BytesIO(paper.pdf(format=size))).pages
        assert [
            f"sheet {n}" in " ".join(page.extract_text().split()) for n, page in enumerate(pages, 1)
        ] == [True] * 6
