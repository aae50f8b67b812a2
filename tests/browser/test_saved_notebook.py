"""A notebook that JupyterLab has saved: under nbval, opened again, and exported."""

import re

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.driver import swimlab
from tests.test_notebooks import nbval

CELLS = [
    "import ipywidgets as w, swimlab as sl\nsl.explorer()",
    "sl.PlotView(sl.plots.endurance(sl.swim(sl.Swimmer(18, 10))))",
    """wind, views = w.IntSlider(max=5, description="Force"), [sl.PlotView(), sl.PlotView()]
with_a_legend = lambda swim: sl.plots.endurance(swim, distance=150).update_layout(showlegend=True)
for view, plot in zip(views, [sl.plots.speed, with_a_legend]):
    draw = lambda force, plot=plot: plot(sl.swim(sl.Swimmer(9, 12), wind=force))
    w.dlink((wind, "value"), (view, "figure"), draw)
w.HBox([wind, views[0], w.VBox([views[1]])])""",
    "wind.value = 3",
]
TALL = {"viewport": {"width": 1366, "height": 2600}}


def test_saved_checked_reopened_and_exported(arrive, tmp_path):
    path, kernel = tmp_path / "own.ipynb", {"name": "python3", "display_name": "Python 3"}
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    user = arrive(TALL)
    page, copies = user.page, user.page.locator(".sl-saved-copy")

    def assert_shows_the_copies():
        expect(copies.locator("visible=true")).to_have_count(3)
        expect(copies.first).to_contain_text("32%")
        assert copies.locator("img").count() >= 5
        for picture in copies.locator("img").all():
            assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)")
        expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)

    with swimlab("lab", tmp_path) as server:
        user.open_in_lab(server, path.name)
        user.run_all_cells()
        user.ready().slider("Constitution").press("ArrowRight")
        user.sees("59%")
        expect(copies).to_have_count(3)
        expect(copies.locator("visible=true")).to_have_count(0)
        # The slider keeps its usual width, and the two plots share the rest.
        in_the_row = page.locator(".widget-hbox :is(.widget-slider, .js-plotly-plot)")
        expect(in_the_row).to_have_count(3)
        assert min(each.bounding_box()["width"] for each in in_the_row.all()) >= 295
        page.locator(".noUi-handle").press("ArrowRight")
        # In a moderate breeze they tire at 138 hexes, and roll at 141, 144 and 147: 0.6 ** 3.
        expect(in_the_row.last.locator(".legend")).to_contain_text("Chance at 150 hexes: 22%")
        with page.expect_response(
            lambda response: response.request.method == "PUT" and path.name in response.url
        ):
            page.get_by_role("button", name="Save and create checkpoint").click()

        page.get_by_role("button", name="Restart the kernel", exact=True).click()
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.locator(".sl-silent .sl-connection", has_text="has restarted")).to_have_count(4)
        expect(page.locator(".sl-plot").first).to_have_css("opacity", "0.45")

        user.open_in_lab(server, path.name)
        assert_shows_the_copies()
        page.goto("about:blank")

    html, _ = HTMLExporter(require_js_url="", mathjax_url="").from_filename(path)
    page.set_content(html)
    assert_shows_the_copies()

    assert "4 passed" in nbval(path)
    path.write_text(path.read_text("utf-8").replace("Swimmer(9, 12)", "Swimmer(10, 12)"), "utf-8")
    report = nbval(path)
    assert re.findall(r"FAILED \S+::Cell (\d+)", report) == ["2"]
    assert "checksum" in report and "base64" not in report
