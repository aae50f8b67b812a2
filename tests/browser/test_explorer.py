import operator

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, wait_until

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
# Say which of these boxes are off the screen, or have something lying over a corner.
HIDDEN = """parts => parts.filter(part => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
  return !corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
}).map(part => part.outerHTML.slice(0, 80))"""
CUT_TITLES = """plots => plots.flatMap(plot =>
[...plot.querySelectorAll(".xtitle, .ytitle")].filter(title => {
  const [outer, inner] = [plot, title].map(part => part.getBoundingClientRect());
  return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
}).map(title => title.textContent))"""


@pytest.mark.parametrize("place", ["desktop", "lab", "phone"])
def test_each_control_is_on_the_screen_with_both_curves_and_moves_them(arrive, place, request):
    user = arrive(SMALL_PHONE if place == "phone" else DESKTOP)
    if place == "lab":
        user.run_in_lab(request.getfixturevalue("lab"), "01_explore.ipynb")
    else:
        user.open(request.getfixturevalue("server").url)
    curves = user.board.locator(".sl-curves figure")
    wait_until(lambda: len(user.drawn()) == 2)
    opening = user.board.locator("h1, .sl-headline, .sl-detail, .sl-basics :is(input, select)")
    assert curves.or_(opening).evaluate_all(HIDDEN) == []
    for label, act in {
        "Strength": lambda control: control.press("ArrowRight"),
        "Constitution": lambda control: control.fill("6"),
        "Drag the distance": lambda control: control.press("ArrowLeft"),
        "Wind": lambda control: control.select_option(label="Gentle breeze"),
        "Fins": lambda control: control.check(),
        "Gills": lambda control: control.check(),
        "Wearing": lambda control: control.select_option(label="Chain mail (30 lb)"),
    }.items():
        control, before = user.field(label), user.drawn()
        act(control)
        wait_until(lambda before=before: all(map(operator.ne, user.drawn(), before)))
        assert curves.or_(control).evaluate_all(HIDDEN) == [], label
        assert min(plot.bounding_box()["height"] for plot in curves.locator("swim-plot").all()) > 90

    user.click("Weight carried and pace")
    user.type("Load carried", "dagger")
    user.click("Pin this swimmer")
    user.sees("Unpin")
    # The Load box is in a fold, so the reader may scroll until the curves meet the headline.
    curves.first.evaluate("plot => { plot.style.scrollMarginTop = '56px'; plot.scrollIntoView() }")
    assert curves.or_(user.field("Load carried")).evaluate_all(HIDDEN) == []


def test_the_curves_follow_a_change_of_jupyterlabs_theme_and_still_move(user, lab):
    user.run_in_lab(lab, "01_explore.ipynb")
    for theme, ink in ("Dark", "rgb(255, 255, 255)"), ("Light", "rgb(0, 0, 0)"):
        for choice in ("Settings", "Theme", f"JupyterLab {theme}"):
            user.page.get_by_text(choice, exact=True).click()
        expect(user.board.locator(".xtick text").first).to_have_css("fill", ink)
        before = user.drawn()
        user.slider("Constitution").press("ArrowLeft")
        wait_until(lambda before=before: all(map(operator.ne, user.drawn(), before)))


def shapes(user):
    return user.board.locator(".scatterlayer path").evaluate_all(
        "paths => paths.map(path => path.getAttribute('d') + path.getAttribute('transform'))"
    )


def test_plots_that_were_moved_look_as_they_do_when_drawn_afresh(arrive, server):
    user, fresh = (arrive().open(server.url) for _ in range(2))
    for each in (user, fresh):
        each.click("Share this view")
    for presses, score in (
        ([("Strength", "ArrowLeft")], 15),
        ([("Constitution", "ArrowLeft")] * 9 + [("Constitution", "ArrowRight")] * 8, 16),
        (
            [
                ("Wind", "End"),
                ("Wind", "Home"),
                ("Strength", "Home"),
                ("Strength", "End"),
                ("Strength", "ArrowLeft"),
            ],
            24,
        ),
    ):
        for label, key in presses:
            user.field(label).press(key)
        expect(user.ready().slider(label)).to_have_value(str(score))
        fresh.field("Open a link").fill(user.field("The link").input_value())
        fresh.field("Open a link").press("Enter")
        fresh.follow("Learn").follow("Explore")
        for each in (user, fresh):
            each.page.evaluate("scrollTo(0, 0)")  # only a plot that is in sight is drawn
        wait_until(lambda: shapes(user) and shapes(user) == shapes(fresh))


def test_with_a_pin_each_view_is_drawn_whole(user, server):
    user.open(server.url).click("Pin this swimmer")
    user.field("Fins").check()
    plot = user.board.locator(".sl-other swim-plot")
    for view, title in {
        "Speed by Strength": "Strength",
        "Over time": "Time",
        "Each wind": "Constitution",
        "All ability scores": "Strength",
    }.items():
        user.click(view)
        plot.scroll_into_view_if_needed()
        expect(plot.locator(".xtitle")).to_contain_text(title)
    assert user.board.locator("swim-plot").evaluate_all(CUT_TITLES) == []


def test_enter_on_a_water_keeps_the_focus_on_it(user, server):
    user.open(server.url)
    for name in ("Thames", "Channel", "Moat"):
        water = user.board.get_by_role("button", name=name)
        water.press("Enter")
        expect(water).to_have_class("sl-primary")
        expect(water).to_be_focused()


def test_on_a_phone_the_curves_follow_a_drag_and_the_slider_stays_put(arrive, server):
    user = arrive(PHONE).open(server.url)
    touch = user.context.new_cdp_session(user.page)

    def finger(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        user.page.wait_for_timeout(30)

    before, handle = user.drawn(), user.slider("Constitution").bounding_box()
    x, y = handle["x"] + handle["width"] * 2 / 3, handle["y"] + handle["height"] / 2
    finger("touchStart", (x, y))
    for step in range(1, 9):
        finger("touchMove", (x - 10 * step, y))
    wait_until(lambda: user.drawn() != before)
    finger("touchEnd")
    assert user.ready().slider("Constitution").bounding_box() == handle


def test_in_forced_colours_with_no_motion_what_is_chosen_and_drawn_still_shows(arrive, server):
    user = arrive(forced_colors="active", reduced_motion="reduce").open(server.url)

    def fill(selector):
        part = user.board.locator(selector).first
        return part.evaluate("part => getComputedStyle(part).backgroundColor")

    assert fill("[aria-pressed=true]") != fill("[aria-pressed=false]")
    assert fill(".sl-line i:first-child") != fill(".sl-line i:last-child")
    user.board.locator(".sl-strait").hover()
    assert user.page.evaluate("document.getAnimations().length") == 0
