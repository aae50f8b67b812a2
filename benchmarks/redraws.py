"""Key press to redraw, and cell to first plot, in JupyterLab in Chromium."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat

from tests.browser.driver import ROOT, TOKEN, User, chromium, swimlab

CELLS = {
    "explorer": "import swimlab as sl; sl.explorer()",
    "widgets": "from benchmarks.rivals import *; with_figure_widgets()",
    "interact": "from benchmarks.rivals import *; with_interact()",
    "workbench": "import swimlab as sl; sl.workbench()",
}
TALL = {"viewport": {"width": 1600, "height": 1200}}  # so that every plot is in sight
ROUNDS, PRESSES = 3, 20


def timed(user, key, changes, selector=None):
    user.page.evaluate("args => startStopwatch(...args)", [key.split("+")[-1], changes, selector])
    user.page.keyboard.press(key)
    result = user.page.evaluate("stopwatch")
    user.page.wait_for_timeout(300)
    return result


def slider_times(user):
    user.page.locator(".noUi-handle").first.focus()
    return [timed(user, ("ArrowRight", "ArrowLeft")[n % 2], 2)[0] for n in range(PRESSES)]


def typing_times(user, label, values, selector=None):
    times = []
    for n in range(PRESSES):
        user.field(label).fill(values[n % 2])
        times.append(timed(user, "Enter", 1, selector)[0])
    return times


def visit(browser, server, name, found):
    """Run one cell with a new browser and a new kernel, and add its timings to those found."""
    user = User(browser, TALL)
    user.page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    user.open_in_lab(server, f"{name}.ipynb")
    user.page.wait_for_timeout(2000)
    first, size = timed(user, "Control+Enter", 1)
    user.page.wait_for_timeout(3000)
    results = {f"{name} first": [first], f"{name} bytes": [size]}
    if name == "workbench":
        results["edit"] = typing_times(user, "Sustained endurance", ("39", "25"))
        user.click("Solve")
        results["solve"] = typing_times(
            user, "So that this % make it", ("70", "40"), ".sl-card .sl-prose"
        )
    else:
        results[name] = slider_times(user)
    for key, values in results.items():
        found.setdefault(key, []).extend(values)
    api, token = f"{server.url}api/sessions", {"Authorization": f"token {TOKEN}"}
    user.page.goto("about:blank")
    for session in user.page.request.get(api, headers=token).json():
        user.page.request.delete(f"{api}/{session['id']}", headers=token)
    user.leave()


def measure():
    found = {}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name, code in CELLS.items():
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            notebook = nbformat.v4.new_notebook(
                cells=[nbformat.v4.new_code_cell(code)], metadata=kernel
            )
            nbformat.write(notebook, f"{folder}/{name}.ipynb")
        with swimlab("lab", folder, env={"PYTHONPATH": str(ROOT)}) as server:
            for name in list(CELLS) * ROUNDS:
                visit(browser, server, name, found)
    ms = {key: median(values) for key, values in found.items()}

    for what, ours, theirs, limit in [
        ("Key press to both plots, against `interact`", "explorer", "interact", 0.3),
        ("The same, against batched `FigureWidget`s", "explorer", "widgets", 0.7),
        ("Cell to first plot, against `FigureWidget`s", "explorer first", "widgets first", 0.5),
        ("A workbench edit, against the explorer's key press", "edit", "explorer", 2),
        ("A `solve`, against the explorer's key press", "solve", "explorer", 5),
    ]:
        ratio = ms[ours] / ms[theirs]
        yield (
            what,
            f"{ms[ours]:,.0f} ms against {ms[theirs]:,.0f}: {ratio:.2f}×",
            f"{limit}×",
            ratio <= limit,
        )
    sent, theirs = ms["explorer bytes"] / 1e6, ms["widgets bytes"] / 1e6
    yield (
        "Sent by the kernel for the first plot",
        f"{sent:.1f} MB against {theirs:.1f}",
        "2.5 MB",
        sent <= 2.5,
    )
