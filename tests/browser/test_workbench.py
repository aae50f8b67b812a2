import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, wait_until
from tests.tune.page import SUSTAINED, title

TALLER_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
# Whether an element is whole on the screen, with nothing over its top, its middle or its bottom.
IS_IN_FULL_VIEW = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const heights = [top + 2, (top + bottom) / 2, bottom - 2];
  const seen = heights.map((y) => document.elementFromPoint((left + right) / 2, y));
  return left >= 0 && right <= innerWidth && seen.every((each) => element.contains(each));
}"""


def assert_beside_both_curves(user, control):
    """Scroll as a person would: only as far as it takes to bring the control into sight."""
    plots = user.board.locator(".sl-curves figure").all()
    for _ in range(20):
        if control.evaluate(IS_IN_FULL_VIEW):
            break
        user.page.mouse.wheel(0, 200)
        user.page.evaluate("new Promise((then) => setTimeout(then, 100))")
    control.press("ArrowRight") if control.get_attribute("type") == "range" else control.focus()
    user.ready()
    assert [each.evaluate(IS_IN_FULL_VIEW) for each in (control, *plots)] == [True] * 3
    assert all(plot.bounding_box()["width"] >= 340 for plot in plots)


def assert_every_part_is_beside_both_curves(user):
    first = user.slider(SUSTAINED)
    first.hover()
    for control in first, user.slider(title("wind.fresh_percent")):
        assert_beside_both_curves(user, control)
    user.click("Speed table")
    assert_beside_both_curves(user, user.ready().field(title("speeds.25.exhausted")))


@pytest.mark.parametrize("device", [DESKTOP, TALLER_PHONE], ids=["desktop", "phone"])
def test_the_control_and_both_curves_are_whole_on_the_screen(arrive, server, device):
    user = arrive(device).open(server.url).follow("Tune")
    assert user.slider(SUSTAINED).evaluate(IS_IN_FULL_VIEW)  # with no scrolling
    assert_every_part_is_beside_both_curves(user)


def test_the_control_and_both_curves_are_whole_in_jupyterlabs_pane(user, lab):
    assert_every_part_is_beside_both_curves(user.run_in_lab(lab, "02_tune.ipynb"))


def test_the_curves_follow_a_drag_and_one_undo_takes_it_back(user, server):
    user.open(server.url).follow("Tune")
    track, seen = user.slider(SUSTAINED).bounding_box(), [user.drawn()]
    user.slider(SUSTAINED).hover(position={"x": 0.2 * track["width"], "y": 12})
    user.page.mouse.down()
    for part in 0.3, 0.4:
        user.page.mouse.move(track["x"] + part * track["width"], track["y"] + 12)
        wait_until(lambda: user.ready().drawn() not in seen)
        seen.append(user.drawn())
    user.page.mouse.up()
    user.click("Undo")
    expect(user.slider(SUSTAINED)).to_have_value("20")


def test_an_author_fits_three_wishes_in_cold_water_and_publishes(user, server):
    user.open(server.url).follow("Tune").click("Goals")
    user.click("Edit goal 2")
    user.click("Add ranks, cold water or")
    user.board.get_by_role("button", name="Add Cold water", exact=True).click()
    user.sees("meets 2 of 3 goals")
    user.board.get_by_role("button", name="Fit", exact=True).click()
    user.click("Keep it as a new draft")
    expect(user.answer).to_contain_text("(Fit 1) meets every goal.")

    user.click("Chart which numbers")
    user.board.locator("swim-plot").scroll_into_view_if_needed()
    user.board.locator("swim-plot .nsewdrag").click(position={"x": 5, "y": 150}, force=True)
    expect(user.answer).to_contain_text("(Fit 1) meets 2 of 3 goals.")
    user.click("Undo")
    expect(user.answer).to_contain_text("(Fit 1) meets every goal.")

    user.click("Publish")
    user.type("Rule's name", "<b>North")
    user.click("More ways")
    text = user.copy("Copy as Markdown")
    assert "North" in text and "| Cold water |" in text
    saved = user.download("Save goals and drafts")
    user.page.reload()
    user.ready().upload("Open a file", saved.encode())
    user.sees("Opened 3 goals and 2 drafts")
    expect(user.answer).to_contain_text("(<b>North) meets every goal.")


def test_on_a_phone_the_draft_in_hand_stays_in_sight(arrive, server):
    user = arrive(PHONE).open(server.url).follow("Tune")
    for number in range(2, 7):
        user.click("Copy this draft")
        expect(user.answer).to_contain_text(f"Draft {number}")
    expect(user.board.locator("th.sl-editing")).to_be_in_viewport(ratio=0.95)
    user.type(SUSTAINED, 28)
    expect(user.board.locator(".sl-chips").get_by_text("51%")).to_be_in_viewport(ratio=1)
    assert user.board.evaluate("board => board.scrollWidth <= board.clientWidth")
