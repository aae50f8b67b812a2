"""The stopwatch in the page, and the key presses that every version is given."""

from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from benchmarks.figures import START, figures
from tests.browser.driver import User

TALL = {"viewport": {"width": 1600, "height": 1200}}  # so that every plot is in sight
PLOTS = ".js-plotly-plot"
UP = "ArrowRight"
RANGES = {"strength": range(1, 26), "constitution": range(1, 26), "wind": range(13)}


def with_stopwatch(browser):
    user = User(browser, TALL)
    user.page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    return user


def timed(user, act, selector=PLOTS, *, needed=1, quiet=150):
    """Give the milliseconds and the kernel's bytes from an act to the last change that it makes."""
    user.page.evaluate("startStopwatch", {"selector": selector, "needed": needed, "quiet": quiet})
    act()
    return user.page.evaluate("stopwatch")


def _points(figure):
    return [np.round(np.array([t["x"], t["y"]], float), 1).tobytes() for t in figure["data"]]


def steps():
    """List each step up each range, and how many of the two figures it changes."""
    for name, values in RANGES.items():
        drawn = [list(map(_points, figures(**START | {name: value}))) for value in values]
        yield name, [sum(a != b for a, b in zip(*pair, strict=True)) for pair in pairwise(drawn)]


def press_times(user, control, *, needed=1, quiet=150):
    """Walk each control over its whole range. A step that changes no figure isn't timed."""
    times, press = [], user.page.keyboard.press
    for name, changes in steps():
        control(name).focus()
        press("Home")
        user.page.wait_for_timeout(1500)
        for changed in changes:
            if changed:
                times.append(timed(user, lambda: press(UP), needed=needed, quiet=quiet)[0])
            else:
                press(UP)
                user.page.wait_for_timeout(600)
        press("Home")
        for _ in range(START[name] - RANGES[name][0]):
            press(UP, delay=100)
        user.page.wait_for_timeout(2000)
    return times


def ninetieth(times):
    return quantiles(times, n=10)[-1]


def compared(what, ours, theirs, limit, pick=median):
    ratio = pick(ours) / pick(theirs)
    measured = f"{pick(ours):,.0f} ms against {pick(theirs):,.0f}: {ratio:.2f}×"
    return what, measured, f"{limit}×", ratio <= limit
