"""An act to its redraw, and a cell to its first plot, in JupyterLab in Chromium."""

import tempfile
from statistics import median

import nbformat

from benchmarks.timing import RANGES, compared, ninetieth, press_times, timed, with_stopwatch
from tests.browser.driver import ROOT, TOKEN, chromium, swimlab

ROUNDS = 2


def explorer(user):
    return {"explorer": press_times(user, lambda name: user.field(name.capitalize()))}


def rival(name, **patience):
    def use(user):
        handles = user.page.locator(".noUi-handle")
        found = dict(zip(RANGES, handles.all(), strict=True))
        return {name: press_times(user, found.get, **patience)}

    return use


VERSIONS = {
    "explorer": ("import swimlab as sl; sl.explorer()", explorer),
    "widgets": (
        "from benchmarks.rivals import *; with_figure_widgets()",
        rival("widgets", quiet=300),
    ),
    "interact": (
        "from benchmarks.rivals import *; with_interact()",
        rival("interact", needed=2, quiet=300),
    ),
}


def visit(browser, server, name):
    """Run one cell with a new browser and a new kernel, and give its timings."""
    user = with_stopwatch(browser)
    user.open_in_lab(server, f"{name}.ipynb")
    user.page.wait_for_timeout(2000)
    first, size = timed(user, lambda: user.page.keyboard.press("Control+Enter"), quiet=1000)
    user.page.wait_for_timeout(2000)
    results = {f"{name} first": [first], f"{name} bytes": [size], **VERSIONS[name][1](user)}
    api, token = f"{server.url}api/sessions", {"Authorization": f"token {TOKEN}"}
    user.page.goto("about:blank")
    for session in user.page.request.get(api, headers=token).json():
        user.page.request.delete(f"{api}/{session['id']}", headers=token)
    user.leave()
    return results


def timings(names):
    found = {}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name, (code, _) in VERSIONS.items():
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(code)]
            notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
            nbformat.write(notebook, f"{folder}/{name}.ipynb")
        with swimlab("lab", folder, env={"PYTHONPATH": str(ROOT)}) as server:
            for name in names:
                for key, values in visit(browser, server, name).items():
                    found.setdefault(key, []).extend(values)
    return found


def measure():
    ms = timings(list(VERSIONS) * ROUNDS)
    press = ms["explorer"]
    yield compared("Key press to redraw, against `interact`: median", press, ms["interact"], 0.2)
    yield compared("The same: 90th percentile", press, ms["interact"], 0.3, ninetieth)
    yield compared("The median, against batched `FigureWidget`s", press, ms["widgets"], 0.7)
    first = ms["explorer first"], ms["widgets first"]
    yield compared("Cell to first plot, against `FigureWidget`s", *first, 0.5)
    sent, theirs = (median(ms[f"{name} bytes"]) / 1e6 for name in ("explorer", "widgets"))
    yield (
        "Sent by the kernel for the first plot",
        f"{sent:.1f} MB against {theirs:.1f}",
        "2.5 MB",
        sent <= 2.5,
    )
