"""Run each notebook, or those named, and save the outputs that nbval then holds it to.

A widget shows nothing without a kernel, so a picture of each plot and dashboard is saved in its
place, and in place of its plainer stand-in. nbval skips the picture, and compares the text beside
it, which sums up its numbers.
"""

import base64
import io
import re
import sys
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbclient import NotebookClient
from PIL import Image

from swimlab.ui.markup import Html, row, tag
from tests.browser.driver import ROOT, User, chromium
from tools.take_pictures import PICTURES, take_pictures

WIDGET = "application/vnd.jupyter.widget-view+json"
STATES = "application/vnd.jupyter.widget-state+json"
WIDTH, SHARPNESS = 760, 1.5
TOP_OF_A_DASHBOARD = "max-height: 480px; overflow: hidden"  # all would be too heavy
IS_DRAWN = """[...document.querySelectorAll("swim-plot:not(:has(.main-svg))")]
  .every((plot) => plot.closest(".sl-app") && plot.getBoundingClientRect().top > 480)"""


def executed(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata.pop("language_info", None)
    return notebook


def open_studio(browser):
    """Give a blank page that draws plots with the same script and styles as a notebook does."""
    screen = {"viewport": {"width": WIDTH, "height": 1200}, "device_scale_factor": SHARPNESS}
    page = User(browser, screen).page
    page.set_content("<body style='margin: 0; font-family: sans-serif'><div class='swimlab'></div>")
    for sheet in sorted((ROOT / "swimlab/ui/browser").glob("*.css")):
        page.add_style_tag(path=sheet)
    page.add_style_tag(content=".swimlab { box-sizing: border-box; padding: 8px }")
    page.add_script_tag(path=files("plotly") / "package_data/plotly.min.js")
    page.add_script_tag(path=ROOT / "swimlab/ui/browser/plot.js", type="module")
    page.wait_for_function("globalThis.swimlab?.providePlotly !== undefined")
    page.evaluate("swimlab.providePlotly(Plotly)")
    return page


def markup_of(widget, widgets):
    """Give what a plot, a dashboard or a slider shows."""
    state = widget["state"]
    if "children" in state:
        canvas = widgets[state["children"][0].removeprefix("IPY_MODEL_")]
        return tag("div", tag("div.app", Html(canvas["state"]["html"])), style=TOP_OF_A_DASHBOARD)
    if widget["model_name"] == "IntSliderModel":
        slider = tag("input", type="range", **{n: state[n] for n in ("min", "max", "value")})
        return row(state["description"], tag("span", slider), str(state["value"]))
    return state["html"]


def photograph(page, markup):
    stage = page.locator(".swimlab")
    stage.evaluate("(stage, markup) => { stage.innerHTML = markup }", markup)
    page.wait_for_function(IS_DRAWN)
    page.wait_for_timeout(300)  # plotly fits its margins in a second pass
    return stage.screenshot()


def shrunk(picture):
    # A palette takes far less room. This method keeps the colours of small marks.
    image, smaller = Image.open(io.BytesIO(picture)).convert("RGB"), io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(smaller, "PNG", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def attach(output, picture):
    output.data["image/png"] = shrunk(picture)
    output.metadata["image/png"] = {"width": WIDTH}


def html_of(output):
    return output.get("data", {}).get("text/html", "")


def card_in(notebook):
    """Give the card that a cell offers for download, in a frame."""
    html = "".join(html_of(each) for cell in notebook.cells for each in cell.get("outputs", []))
    card = unquote(re.search(r'href="data:text/html,(.*?)"', html)[1])
    return tag("iframe", srcdoc=card, width=WIDTH - 20, height=620)


def refresh(path, notebook, studio):
    widgets = notebook.metadata.pop("widgets")[STATES]["state"]
    for cell in notebook.cells:
        if "attachment:card.png" in cell.source:
            cell.attachments = {
                "card.png": {"image/png": shrunk(photograph(studio, card_in(notebook)))}
            }
        if cell.cell_type != "code":
            continue
        cell.outputs = [each for each in cell.outputs if "sl-stand-in" not in html_of(each)]
        for output in cell.outputs:
            view = output.get("data", {}).pop(WIDGET, None)
            if view and cell.metadata.get("swimlab_page"):
                attach(output, PICTURES[path.name].read_bytes())
            elif view:
                attach(output, photograph(studio, markup_of(widgets[view["model_id"]], widgets)))
    nbformat.write(notebook, path)
    print(f"Refreshed {path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    paths = [ROOT / "notebooks" / Path(name).name for name in sys.argv[1:] or PICTURES]
    # First, since nbclient and Playwright each want the thread's event loop.
    notebooks = {path: executed(path) for path in paths}
    with chromium() as browser:
        take_pictures(browser, [path.name for path in paths])
        studio = open_studio(browser)
        for path, notebook in notebooks.items():
            refresh(path, notebook, studio)
