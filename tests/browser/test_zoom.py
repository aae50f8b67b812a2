import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import PHONE, wait_until


def first_plot(user):
    plot = user.board.locator("swim-plot").first
    plot.scroll_into_view_if_needed()
    expect(plot.locator(".nsewdrag")).to_be_attached()
    return plot


def span(plot):
    return plot.locator(".js-plotly-plot").evaluate("plot => plot._fullLayout.xaxis.range")


def third_to_two_thirds(plot):
    box = plot.locator(".nsewdrag").bounding_box()
    middle = box["y"] + box["height"] / 2
    return [(box["x"] + box["width"] * sixths / 6, middle) for sixths in (2, 3, 4)]


def assert_is_the_middle_third(plot, whole):
    wait_until(lambda: span(plot) != whole)
    assert [round(3 * end / whole[1], 1) for end in span(plot)] == [1, 2]


def test_a_zoom_outlasts_a_slider_and_is_saved_and_reset(user, server):
    plot = first_plot(user.open(server.url))
    whole, mouse = span(plot), user.page.mouse
    start, *onward = third_to_two_thirds(plot)
    mouse.move(*start)
    mouse.down()
    for point in onward:
        mouse.move(*point)
    mouse.up()
    assert_is_the_middle_third(plot, whole)

    for key in ("ArrowLeft", "End"):  # the second changes the whole axis too
        before = user.drawn()[0]
        user.slider("Constitution").press(key)
        wait_until(lambda before=before: user.drawn()[0] != before)
        assert_is_the_middle_third(plot, whole)

    user.page.evaluate("""async () => {
      const Plotly = await swimlab.plotly, toImage = Plotly.toImage;
      Plotly.toImage = (figure, size) => toImage((window.saved = figure), size);
    }""")
    with user.page.expect_download() as download:
        plot.get_by_role("button", name="Save as a picture").click()
    assert download.value.suggested_filename.startswith("estimated-speed-")
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).size == (1440, 800)
    layout = user.page.evaluate("saved.layout")
    assert layout["title"]["text"].startswith(plot.get_attribute("aria-label"))
    assert "Strength 16, Constitution 25" in layout["title"]["text"]
    assert layout["showlegend"] and layout["xaxis"]["range"] == span(plot)

    plot.get_by_role("button", name="Reset zoom").click()
    wait_until(lambda: span(plot)[0] == 0)
    expect(plot.get_by_role("button", name="Reset zoom")).to_be_hidden()

    whole = span(plot)
    user.page.keyboard.press("Enter")  # the focus is now on Zoom in
    wait_until(lambda: span(plot) == [whole[1] / 4, whole[1] * 3 / 4])
    mouse.dblclick(*third_to_two_thirds(plot)[0])
    wait_until(lambda: span(plot) == whole)


def test_a_finger_zooms_only_when_asked_and_otherwise_scrolls(arrive, server):
    user = arrive(PHONE).open(server.url)
    plot, touch = first_plot(user), user.context.new_cdp_session(user.page)

    def swipe(start, *onward):
        for kind, point in [("touchStart", start), *(("touchMove", point) for point in onward)]:
            touches = [{"x": point[0], "y": point[1]}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        user.page.wait_for_timeout(200)  # a pause, so that the page doesn't coast
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def assert_scrolls():
        before, top, (x, y) = span(plot), plot.bounding_box()["y"], third_to_two_thirds(plot)[0]
        swipe(*((x, y - up) for up in range(0, 60, 10)))
        wait_until(lambda: plot.bounding_box()["y"] < top)
        assert span(plot) == before

    whole = span(plot)
    assert_scrolls()
    plot.get_by_role("button", name="Zoom in").tap()
    expect(plot.get_by_text("Drag over")).to_be_visible()
    swipe(*third_to_two_thirds(plot))
    assert_is_the_middle_third(plot, whole)
    assert_scrolls()
