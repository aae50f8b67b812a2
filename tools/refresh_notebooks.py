"""Run each notebook, or those named, and save the outputs that nbval then holds it to.

A widget shows nothing without a kernel, so only its text and its still copy are saved. The cell
with the page also gets a photograph of it, which nbval skips.
"""

import base64
import io
import re
import sys
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbclient import NotebookClient
from PIL import Image

from tests.browser.driver import ROOT, User, chromium
from tools.take_pictures import PICTURES, take_pictures

WIDGET = "application/vnd.jupyter.widget-view+json"
WIDTH = 760


def executed(path):
    notebook = nbformat.read(path, as_version=4)
    settings = {"record_timing": False, "coalesce_streams": True, "store_widget_state": False}
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **settings).execute()
    notebook.metadata.pop("language_info", None)
    return notebook


def shrunk(picture):
    # A palette takes far less room. This method keeps the colours of small marks.
    image, smaller = Image.open(io.BytesIO(picture)).convert("RGB"), io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(smaller, "PNG", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def photograph_of_the_card(notebook, browser):
    """Photograph the top of the card that a cell offers for download."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    page = User(browser, {"viewport": {"width": WIDTH, "height": 620}}).page
    page.set_content(unquote(re.search(r'href="data:text/html,(.*?)"', html)[1]))
    return page.screenshot()


def refresh(path, notebook, browser):
    for cell in notebook.cells:
        if "attachment:card.png" in cell.source:
            card = shrunk(photograph_of_the_card(notebook, browser))
            cell.attachments = {"card.png": {"image/png": card}}
        for output in list(cell.get("outputs", [])):
            if not output.get("data", {}).pop(WIDGET, None):
                continue
            if cell.metadata.get("swimlab_page"):
                output.data["image/png"] = shrunk(PICTURES[path.name].read_bytes())
                output.metadata["image/png"] = {"width": WIDTH}
            else:  # in one output, a viewer shows the copy and not the text as well
                output.data |= cell.outputs.pop(cell.outputs.index(output) + 1).data
    nbformat.write(notebook, path)
    print(f"Refreshed {path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    paths = [ROOT / "notebooks" / Path(name).name for name in sys.argv[1:] or PICTURES]
    # First, since nbclient and Playwright each want the thread's event loop.
    notebooks = {path: executed(path) for path in paths}
    with chromium() as browser:
        take_pictures(browser, [path.name for path in paths])
        for path, notebook in notebooks.items():
            refresh(path, notebook, browser)
