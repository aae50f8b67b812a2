"""The other pages' heaviest acts, and a change of page, beside Explore's key press in `swimlab`."""

from dataclasses import replace
from functools import partial

from playwright.sync_api import expect

import swimlab as sl
from benchmarks.timing import UP, compared, press_times, timed, with_stopwatch
from swimlab.core.modifiers import MAX_MODIFIERS
from swimlab.tune.goals import MAX_GOALS, STARTER_GOALS
from swimlab.tune.goals_file import MAX_DRAFTS, Tuning, tuning_toml
from tests.browser.driver import chromium, swimlab

PAGE = ".sl-app"  # all of it: the words, the tables and the plots
REPEATS, FITS, LOADS = 10, 5, 3
SUSTAINED = "Sustained endurance"
GOALS = [
    sl.Goal(distance=20, dice="3d6", at_least=0.95),
    sl.Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.45),
    sl.Goal(distance=21_000, dice="3d6", at_most=0.01),
    sl.Goal(distance=200, dice="3d6", wind=4, at_least=0.1, at_most=0.6),
    sl.Goal(distance=300, swimmer=sl.Swimmer(12, 12), at_least=0.8),
]
PARTY = "Name,Str,Con\n" + "".join(f"Member {n},{7 + n},{17 - n}\n" for n in range(1, 9))
LEGS = [sl.Leg(60, wind=wind, rest=0.25) for wind in (0, 3, 4, 3, 0)]
EVERYONE = "Str,Con\n" + "".join(f"{s},{c}\n" for s in range(1, 26) for c in range(1, 26))
RANK_KEYS = [
    "endurance.sustained",
    "modifiers.authority.endurance_percent",
    "modifiers.sage.endurance_percent",
]
RANK_GOALS = [
    *STARTER_GOALS[:2],
    sl.Goal(
        distance="two miles",
        wind="gentle breeze",
        swimmer=sl.Swimmer(14, 15, modifiers=["authority"]),
        at_least=0.6,
        at_most=0.9,
    ),
    sl.Goal(distance=22_440, modifiers=["sage"], at_least="1 in 2,000", at_most="1 in 500"),
]

FOUR_KEYS = ["endurance.sustained", "checks.rounds", "checks.bonus", "speeds.exhausted"]
FAR_GOALS = {
    "amateur": sl.Goal(distance="1 mile", at_least=0.6),
    "authority": sl.Goal(distance="3 miles", wind="gentle breeze", at_least=0.5),
    "sage": sl.Goal(distance="21 miles", dice="4d6", at_least="1 in 5", at_most="1 in 3"),
}

# Of fifteen sets of three goals, this was the slowest of those that can be met.
HARD_GOALS = [
    sl.Goal(distance=607, wind=4, dice="4d6", at_least=0.75, at_most=0.81),
    sl.Goal(distance=1112, at_least=0.69, at_most=0.75),
    sl.Goal(distance=1357, dice="4d6", at_least=0.45, at_most=0.51),
]


def at_the_limits():
    """Give the most goals, drafts and modifiers. Every goal has all of one draft's modifiers."""
    names = [f"own{number}" for number in range(MAX_MODIFIERS)]
    rules = sl.Rules()
    for name in names:
        rules = rules.with_modifier(name, endurance_percent=5, gap_percent=5)
    drafts = [rules.changed({"checks.rounds": 2 + number}) for number in range(MAX_DRAFTS)]
    goals = [
        sl.Goal(distance=600 + 50 * n, modifiers=names, at_least=0.5) for n in range(MAX_GOALS)
    ]
    return goals, drafts


def link(page, **values):
    page.update(**values)
    return f"?state={page.link_code()}"


def edits(user, label, values):
    for value in values:
        user.board.get_by_role("textbox", name=label, exact=True).first.fill(str(value))
        yield timed(user, lambda: user.page.keyboard.press("Enter"), PAGE, quiet=300)[0]


def button(user, name):
    return user.board.get_by_role("button", name=name, exact=True).first


def tuning(browser, server, goals, drafts, movable=FOUR_KEYS[:2]):
    """Give a new user who has opened these goals and drafts, since a link holds only one draft."""
    address = link(sl.workbench(rules=drafts[0]), section="goals", movable=movable)
    user = with_stopwatch(browser).open(server.url + address)
    button(user, "Publish").click()
    file = tuning_toml(Tuning(tuple(goals), sl.Rules(), tuple(drafts)))
    user.ready().upload("Open a file", file.encode())
    button(user.ready(), "Numbers").click()
    user.ready().page.wait_for_timeout(1000)
    return user


def fits(user):
    times = []
    for value in range(11, 11 + FITS):  # so that no fit is the same as the last
        button(user, "Numbers").click()
        user.ready().type(SUSTAINED, value)
        button(user, "Goals").click()
        user.ready().page.wait_for_timeout(1000)
        times.append(timed(user, button(user, "Fit").click, PAGE, quiet=1000)[0])
        expect(button(user, "Apply it")).to_be_visible()
    user.leave()
    return times


def draft_edits(user):
    times = list(edits(user, SUSTAINED, range(21, 21 + REPEATS)))
    user.leave()
    return times


def drags(user):
    user.slider(SUSTAINED).focus()
    times = [timed(user, lambda: user.page.keyboard.press(UP))[0] for _ in range(3 * REPEATS)]
    user.leave()
    return times


def with_ranks(**numbers):
    rules = sl.Rules()
    for rank in FAR_GOALS:
        rules = rules.with_modifier(rank, group="rank", **numbers)
    return [rules]


def a_goal_for_each_rank():
    far = [replace(goal, modifiers=[rank], most_rolls=30) for rank, goal in FAR_GOALS.items()]
    own = [
        f"modifiers.{rank}.{part}_percent" for rank in FAR_GOALS for part in ("endurance", "gap")
    ]
    ranks = with_ranks(in_sprint=False, endurance_percent=100, gap_percent=100)
    return [*STARTER_GOALS, *far], ranks, [*FOUR_KEYS[:2], *own]


def scene(user, server, label, party=PARTY, **values):
    user.open(server.url + link(sl.at_the_table(), who="party", party=party, **values))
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
        author = partial(tuning, browser, server)
        drag = drags(author(STARTER_GOALS, [sl.Rules()]))
        yield compared("A step of a slider on Tune, against a key press", drag, press, 1.5)
        drafts = [sl.Rules().changed({"checks.rounds": rounds}) for rounds in (6, 4, 8)]
        scored = draft_edits(author(GOALS, drafts))
        yield compared("A scorecard of 5 goals × 3 drafts: the same", scored, press, 2)
        full = draft_edits(author(*at_the_limits()))
        yield compared("20 goals × 8 drafts, with 20 modifiers each: the same", full, press, 20)
        two = fits(author(GOALS, drafts))
        yield compared("Fitting 2 numbers to 5 goals: the same", two, press, 20)
        three = fits(author(RANK_GOALS, with_ranks(), RANK_KEYS))
        yield compared("Fitting 3 numbers to the goals of ranks: the same", three, press, 40)
        ranks = fits(author(*a_goal_for_each_rank()))
        yield compared("Fitting 3 ranks within 30 rolls: the same", ranks, press, 60)
        four = fits(author(HARD_GOALS, [sl.Rules()], FOUR_KEYS))
        yield compared("Fitting 4 numbers to 3 hard goals: the same", four, press, 60)
        legs = scene(user, server, "Leg 1: distance", question="legs", legs=LEGS)
        yield compared("A party of 8 on 5 legs: the same", legs, press, 2)
        plans = scene(user, server, "Width", current=2, hazard=True, hazard_at=30)
        yield compared("A party of 8 above a fall, with safest plans: the same", plans, press, 2)
        hopeless = scene(user, server, "Width", EVERYONE, current=40, hazard=True, hazard_at=1)
        yield compared("A party of 625 on a hopeless river: the same", hopeless, press, 20)
