import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, wait_until


@pytest.mark.parametrize("place", ["server", "lab"])
def test_each_main_control_changes_what_is_drawn(user, place, request):
    server = request.getfixturevalue(place)
    user.open(server.url) if place == "server" else user.run_in_lab(server, "01_explore.ipynb")
    user.sees("32% chance to swim 700 m, in about 24 minutes.")
    for act in (
        lambda: user.slider("Strength").press("ArrowRight"),
        lambda: user.slider("Constitution").press("ArrowLeft"),
        lambda: user.choose("Wind", "Gentle breeze"),
        lambda: user.field("Greased").check(),
        lambda: user.field("Fins").check(),
        lambda: user.field("Gills").check(),
        lambda: user.type("Distance", 900),
    ):
        before = user.drawn()[0]
        act()
        wait_until(lambda before=before: user.drawn()[0] != before)
    user.sees("to swim 900 m")


def shapes(user):
    return user.board.locator(".scatterlayer path").evaluate_all(
        "paths => paths.map(path => path.getAttribute('d') + path.getAttribute('transform'))"
    )


def test_plots_that_were_moved_look_as_they_do_when_drawn_afresh(arrive, server):
    user, fresh = arrive().open(server.url), arrive()
    for presses, score in (
        ([("Strength", "ArrowLeft")], 15),
        ([("Constitution", "ArrowLeft")] * 9 + [("Constitution", "ArrowRight")] * 8, 16),
        ([("Strength", "Home"), ("Strength", "End"), ("Strength", "ArrowLeft")], 24),
    ):
        for label, key in presses:
            user.slider(label).press(key)
        expect(user.slider(label)).to_have_attribute("aria-valuenow", f"{score}.0")
        user.page.wait_for_timeout(1500)  # the address follows once the controls are at rest
        fresh.open(user.page.url)
        wait_until(lambda: shapes(user) and shapes(user) == shapes(fresh))


def test_an_error_shows_and_the_answer_stays(user, server):
    user.open(server.url).type("Distance", -5)
    expect(user.complaint).to_have_text("Distance must be 0 or more, not -5.")
    user.sees("32% chance")
    user.click("A weak swimmer")
    user.sees("That cliff is the post's")
    expect(user.complaint).to_be_hidden()


def test_pin_views_and_download(user, server):
    user.open(server.url).click("Pin this swimmer")
    user.field("Fins").check()
    user.sees("Pinned: strength 16, constitution 17, in a light breeze. Chance: 32%.")
    assert "Pinned,609.6,85" in user.download("Download endurance")
    for view, words in [
        ("Over time", "700 m in"),
        ("Each wind", "never fails"),
        ("Every swimmer", "Who can swim 700 m"),
        ("Treading water", "Time afloat"),
        ("The arithmetic", "fins bonus"),
    ]:
        user.click(view)
        user.sees(words)
    assert "fins bonus,'+30%,stated" in user.download("Download the other view")


def test_on_a_phone_the_answer_and_a_plot_follow_a_drag(arrive, server):
    user = arrive(PHONE).open(server.url)
    touch = user.context.new_cdp_session(user.page)

    def finger(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        user.page.wait_for_timeout(30)

    plot = user.board.locator(".sl-lead .sl-canvas")
    top = plot.bounding_box()["y"] + 100
    finger("touchStart", (200, top))
    for step in range(1, 9):
        finger("touchMove", (200, top - 10 * step))
    user.page.wait_for_timeout(300)  # a pause, so that the page doesn't coast
    finger("touchEnd")
    expect(user.board.locator(".sl-header")).not_to_be_in_viewport()

    before, handle = user.drawn()[0], user.slider("Constitution").bounding_box()
    x, y = handle["x"] + 8, handle["y"] + 8
    finger("touchStart", (x, y))
    for step in range(1, 6):
        finger("touchMove", (x - 10 * step, y))
    wait_until(lambda: user.drawn()[0] != before)
    expect(user.answer).to_be_in_viewport(ratio=0.99)
    expect(plot).to_be_in_viewport(ratio=0.99)
    finger("touchEnd")
