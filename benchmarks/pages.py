"""The other pages' heaviest acts, and a change of page, beside Explore's key press in `swimlab`."""

import swimlab as sl
from benchmarks.timing import compared, press_times, timed, with_stopwatch
from tests.browser.driver import chromium, swimlab

PAGE = ".sl-app"  # all of it: the words, the tables and the plots
REPEATS, LOADS = 10, 3
GOALS = [
    sl.Goal(distance=20, dice="3d6", at_least=0.95),
    sl.Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.45),
    sl.Goal(distance=21_000, dice="3d6", at_most=0.01),
    sl.Goal(distance=200, dice="3d6", wind=4, at_least=0.1, at_most=0.6),
    sl.Goal(distance=300, swimmer=sl.Swimmer(12, 12), at_least=0.8),
]
PARTY = "Name,Str,Con\n" + "".join(f"Member {n},{7 + n},{17 - n}\n" for n in range(1, 9))
LEGS = [sl.Leg(60, wind=wind, rest=0.25) for wind in (0, 3, 4, 3, 0)]


def link(page, **values):
    page.update(**values)
    assert not page.error, page.error
    return f"?state={page.link_code()}"


def edits(user, label, values):
    for value in values:
        user.field(label).fill(str(value))
        yield timed(user, lambda: user.page.keyboard.press("Enter"), PAGE, quiet=300)[0]


def button(user, name):
    return user.board.get_by_role("button", name=name, exact=True).first


def tuning(user, server):
    drafts = [sl.Rules().changed({"checks.rounds": rounds}) for rounds in (4, 8)]
    user.open(server.url + link(sl.workbench(), goals=GOALS, other_drafts=drafts))
    fits = []
    for value in range(11, 11 + REPEATS):  # so that no fit is the same as the last
        button(user, "Numbers").click()
        user.ready().type("Sustained endurance", value)
        button(user, "Goals").click()
        user.ready().page.wait_for_timeout(1000)
        fits.append(timed(user, button(user, "Fit").click, PAGE, quiet=1000)[0])
    button(user, "Numbers").click()
    return list(edits(user.ready(), "Sustained endurance", range(21, 21 + REPEATS))), fits


def scene(user, server, label, **values):
    user.open(server.url + link(sl.at_the_table(), who="party", party=PARTY, **values))
    return list(edits(user, label, range(30, 30 + 5 * REPEATS, 5)))


def loading(browser, server):
    """Give the first load's time, to its first plot, and those of the changes that follow."""
    user = with_stopwatch(browser)
    user.page.goto(server.url, wait_until="commit")
    first = user.page.wait_for_function(
        "document.querySelector('.scatterlayer path') && performance.now()"
    ).json_value()
    user.ready().page.wait_for_timeout(1000)
    changes = [
        timed(user, user.board.get_by_role("link", name=title).click, PAGE, quiet=500)[0]
        for title in ("Tune", "Learn", "At the table", "Explore")
    ]
    user.leave()
    return first, max(changes)


def measure():
    with swimlab() as server, chromium() as browser:
        firsts, changes = zip(*(loading(browser, server) for _ in range(LOADS)), strict=True)
        yield compared("The slowest change of page, against the first load", changes, firsts, 0.25)

        user = with_stopwatch(browser).open(server.url)
        press = press_times(user, lambda name: user.field(name.capitalize()))
        scored, fits = tuning(user, server)
        yield compared("A scorecard of 5 goals × 3 drafts, against a key press", scored, press, 2)
        yield compared("Fitting 2 numbers to 5 goals, with its map: the same", fits, press, 20)
        legs = scene(user, server, "Leg 1: distance", question="legs", legs=LEGS)
        yield compared("A party of 8 on 5 legs: the same", legs, press, 2)
        plans = scene(user, server, "Width", current=2, hazard=True, hazard_at=30)
        yield compared("A party of 8 above a fall, with safest plans: the same", plans, press, 2)
