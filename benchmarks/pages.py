"""The other pages' heaviest acts, and a change of page, beside Explore's key press in `swimlab`."""

import swimlab as sl
from benchmarks.timing import compared, press_times, timed, with_stopwatch
from swimlab.core.modifiers import MAX_MODIFIERS
from swimlab.tune.goals import MAX_GOALS, STARTER_GOALS
from swimlab.tune.goals_file import MAX_DRAFTS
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
    return {"goals": goals, "rules": drafts[0], "other_drafts": drafts[1:]}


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


def fits(user, server, **values):
    user.open(server.url + link(sl.workbench(), **values))
    for value in range(11, 11 + REPEATS):  # so that no fit is the same as the last
        button(user, "Numbers").click()
        user.ready().type("Sustained endurance", value)
        button(user, "Goals").click()
        user.ready().page.wait_for_timeout(1000)
        yield timed(user, button(user, "Fit").click, PAGE, quiet=1000)[0]


def draft_edits(user, server, **values):
    user.open(server.url + link(sl.workbench(), section="numbers", **values))
    return list(edits(user, "Sustained endurance", range(21, 21 + REPEATS)))


def with_ranks():
    rules = sl.Rules()
    for rank in ("amateur", "authority", "sage"):
        rules = rules.with_modifier(rank, group="rank")
    return {"rules": rules, "goals": RANK_GOALS, "movable": RANK_KEYS}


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
        drafts = [sl.Rules().changed({"checks.rounds": rounds}) for rounds in (4, 8)]
        scored = draft_edits(user, server, goals=GOALS, other_drafts=drafts)
        yield compared("A scorecard of 5 goals × 3 drafts, against a key press", scored, press, 2)
        two = list(fits(user, server, goals=GOALS, other_drafts=drafts))
        yield compared("Fitting 2 numbers to 5 goals: the same", two, press, 20)
        three = list(fits(user, server, **with_ranks()))
        yield compared("Fitting 3 numbers to the goals of ranks: the same", three, press, 40)
        legs = scene(user, server, "Leg 1: distance", question="legs", legs=LEGS)
        yield compared("A party of 8 on 5 legs: the same", legs, press, 2)
        plans = scene(user, server, "Width", current=2, hazard=True, hazard_at=30)
        yield compared("A party of 8 above a fall, with safest plans: the same", plans, press, 2)
        hopeless = scene(user, server, "Width", EVERYONE, current=40, hazard=True, hazard_at=1)
        yield compared("A party of 625 on a hopeless river: the same", hopeless, press, 20)
        # Last, since the tab keeps these drafts, and every later edit would save them too.
        full = draft_edits(user, server, **at_the_limits())
        yield compared("20 goals × 8 drafts, with 20 modifiers each: the same", full, press, 20)
