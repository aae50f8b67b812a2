"""All that each release offered, and all that it saved, still works."""

import inspect
import json
import math
from functools import cache

import numpy as np
import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.app import App
from swimlab.app.links import Host
from swimlab.explore.page import DISTANCE
from swimlab.sheets.party import party_table
from swimlab.tune.goals_file import read_tuning
from swimlab.ui.party_editor import PARTY
from swimlab.ui.shared_fields import RULES, STRENGTH
from tests import FIXTURES
from tests.tab import Tab

RELEASES = [FIXTURES / f"release-{commit}" for commit in ("3d22f55", "e7600a3", "f5693c2")]
FIRST, SECOND, THIRD = RELEASES


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def assert_accepts(function, old):
    """The old parameters keep their places, kinds and defaults, and new ones are optional.

    A `**options` may give way to real keywords.
    """
    now = {
        f"{p.name} {p.kind.name.lower()}" + ("" if p.default is p.empty else f" = {p.default!r}"): p
        for p in inspect.signature(function).parameters.values()
    }
    assert {each for each in old if "var_keyword" not in each} <= set(now)
    positional = [each for each in old if "positional" in each]
    assert list(now)[: len(positional)] == positional
    added = [p for text, p in now.items() if text not in old]
    assert all(p.default is not p.empty or p.kind is p.VAR_KEYWORD for p in added)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_functions_keep_their_signatures(release):
    for name, old in recorded(release, "signatures")["functions"].items():
        module, _, name = name.rpartition(".")
        assert_accepts(getattr(sl.plots if module else sl, name), old)


@cache
def results():
    swim = sl.swim(sl.Swimmer(16, 17))
    goal = sl.Goal(distance=9, at_least=0.5)
    trip = sl.journey(swim.swimmer, [sl.Leg(9)])
    return {
        "Rules": sl.Rules(),
        "Swimmer": swim.swimmer,
        "swim": swim,
        "tread": sl.tread(swim.swimmer),
        "cross": sl.cross(swim, width=9, current=1),
        "play": swim.play(9, seed=1),
        "explain": swim.explain(),
        "solve": sl.solve("checks.bonus", target=0.5, distance=9),
        "what_matters": sl.what_matters(distance=9)[0],
        "audit": sl.audit()[0],
        "publish": sl.publish(),
        "read_party": sl.read_party("str,con\n9,9"),
        "read_speeds": sl.read_speeds("str,sprint,sustained,exhausted\n3,3,2,1"),
        "safest_plan": sl.safest_plan(swim.swimmer, width=9, current=1),
        "Leg": sl.Leg(9),
        "journey": trip,
        "journey_play": trip.play(seed=1),
        "chase": sl.chase(swim.swimmer, sl.Swimmer(9, 9), head_start=9),
        "Goal": goal,
        "check": sl.check([goal]),
        "checked_goal": sl.check([goal])[0],
        "fit": sl.fit([goal], keys=["checks.bonus"]),
        "realism": sl.realism(),
        "dashboard": sl.explorer(),
        "PlotView": sl.PlotView(),
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_results_keep_their_attributes(release):
    now = results()
    for kind, members in recorded(release, "signatures")["results"].items():
        for name, old in members.items():
            member = getattr(now[kind], name)
            if old is not None:
                assert_accepts(member, old)


def same_numbers(old):
    return [pytest.approx(x, rel=1e-9, abs=0) if isinstance(x, float) else x for x in old]


def test_documented_calls_give_the_same_results():
    calls, names = recorded(THIRD, "calls"), {"sl": sl}
    for name, call in calls["given"].items():
        names[name] = eval(call, names)
    for call, old in calls["results"].items():
        assert np.array(eval(call, names), object).ravel().tolist() == same_numbers(old), call


# Tune's quick question became a goal, and its own controls went in 0.2.0. Links to it still open.
QUESTION = {"distance", "dice", "wind", "greased", "fins", "gills", "modifiers", "target"}
REMOVED = {"workbench": QUESTION | {"solve_for", "solve_own"}}
REMOVED_CHOICES = {"section": ("solve", "keep", "compare")}
NEW_DEFAULTS = {("explorer", "view")}  # the speed curve is now always shown
OLD_START = "section", None  # which was the goals


def kept(page, controls):
    return {name: old for name, old in controls.items() if name not in REMOVED.get(page, ())}


@pytest.mark.parametrize("page", ["explorer", "workbench", "lesson", "at_the_table"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_controls_keep_their_names_and_values(release, page):
    board, controls = getattr(sl, page)(), kept(page, recorded(release, "controls")[page])
    for name, old in controls.items():
        start = sl.Rules() if name in ("rules", "baseline") else old["value"]
        assert board.controls[name].value == start or (page, name) in NEW_DEFAULTS, name
    for name, old in controls.items():
        control = board.controls[name]
        start = control.value
        for value in [*old.get("options", old.get("range", ())), start]:
            if value not in REMOVED_CHOICES.get(name, ()):
                control.value = value
                assert (control.value, board.error) == (value, ""), name


LINKS = [link for release in RELEASES for link in recorded(release, "links")] + [
    {"page": page, **old}
    for page, old in json.loads((FIXTURES / "links-version-1.json").read_text("utf-8")).items()
]


# The older links were recorded with a sentence. These are the figures that f5693c2 gave for them.
OLDER_FIGURES = recorded(THIRD, "figures-of-older-links")


# Armour wasn't weighed before 0.2.0. The first and last of these three wear it, and now sink.
IN_ARMOUR = "a party at play with real dice", "a party of stat lines with armour"
SINKS = {"lesson": (0, math.inf, 0), "at_the_table": (0, math.inf, math.inf)}


def figures(result, controls):
    """Give the numbers of a page's answer, for each member or goal in turn."""
    if result is None:
        return []
    if hasattr(result, "chance_at"):
        distance = f"{controls['distance'].value:.6f} {controls['units'].value}"
        return [result.chance_at(distance), result.rounds_to(distance), result.reach(0.5)]
    if hasattr(result, "chance_after"):
        wait = f"{controls['minutes'].value} min" if "minutes" in controls else 100
        return [result.chance_after(wait), result.lasts(0.5)]
    if hasattr(result, "back"):
        return [result.on.chance, result.back.chance]
    names = "chance", "pursuer_chance", "quarry_chance", "caught", "rounds", "distance", "drift"
    own = [getattr(result, name) for name in names if hasattr(result, name)]
    return own or [number for each in result for number in figures(each, controls)]


@pytest.mark.parametrize("old", LINKS, ids=lambda old: old["page"])
def test_links_open_on_the_same_answer(old):
    board, tab = getattr(sl, old["page"])(link=old["link"]), Tab("explorer", link=old["link"])
    assert (board.error, tab.error, tab.frame["page"]) == ("", "", old["page"])
    expected = old["figures"] if "figures" in old else OLDER_FIGURES[old["link"]]
    if old.get("about") in IN_ARMOUR:
        assert len(expected) == 9
        expected = [*SINKS[old["page"]], *expected[3:6], *SINKS[old["page"]]]
    for result in board.result, tab.app.screen.view.result():
        assert figures(result, board.controls) == same_numbers(expected)


@pytest.mark.parametrize(
    "old", recorded(SECOND, "links") + recorded(THIRD, "links"), ids=lambda old: old["page"]
)
def test_links_set_every_control_that_they_hold(old):
    values = kept(old["page"], links.decode(old["link"])[1])
    if values.get("about") == -1 or values.get("section") == "solve":
        for name in ("goals", "about", "section", "movable"):  # its question is now a goal
            del values[name]
    assert_holds(App(old["page"], Host(), link=old["link"]).visit, values)


def assert_holds(visit, values):
    """A value may be written in another way today, so both are read."""
    for key, value in visit.named(values).items():
        if value not in REMOVED_CHOICES.get(key.name, ()) and (key.name, value) != OLD_START:
            assert key.pack(visit.state[key]) == key.pack(key.read(value)), key.name


def browser_of(release):
    memory = recorded(release, "memory")
    return {key.removeprefix("swimlab."): text for key, text in memory.items()}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_browsers_memory_opens_whole(release):
    tab = Tab("workbench", storage=browser_of(release))
    slots = tab.app.visit.memory.slots
    fields = {slot + key.name: key for slot in slots for key in slots[slot]}
    for slot, text in browser_of(release).items():
        for name, value in json.loads(text)["state"].items():
            key = fields[slot + name]
            stored = json.loads(tab.storage[slot])["state"][name]
            assert key.pack(tab[key]) == key.pack(key.read(value)) == key.pack(key.read(stored))
    assert not tab.error and not tab.app.visit.memory.held


@pytest.mark.parametrize("release", [SECOND, THIRD], ids=lambda release: release.name)
def test_a_tab_that_was_open_during_an_upgrade_reloads_as_it_was(release):
    tab = Tab("explorer", storage=browser_of(release))
    tab.frame |= recorded(release, "tab")
    assert (tab.reload()[STRENGTH], tab[DISTANCE]) == (9, 450)
    assert "Orla" in tab.send("go", name="at_the_table").text and not tab.error


def test_a_reloaded_tab_keeps_its_pin_and_the_work_on_every_page():
    tab = Tab("explorer", storage=browser_of(THIRD))
    tab.frame |= recorded(THIRD, "tab")
    old = json.loads(tab.frame["snapshot"])
    steps = tab.reload().app.visit.store.history
    for page, values in old["pages"].items():
        assert_holds(tab.app.visit.at(page), values)
    for step, values in zip(steps, map(json.loads, old["undo"]), strict=True):
        assert {key.name for key in step.values} == values.keys()
        assert all(value == key.read(values[key.name]) for key, value in step.values.items())


def test_the_first_rule_files_and_the_speeds_download_open_whole():
    assert sl.Rules.load(FIRST / "standard.toml").yours == {}
    own = sl.Rules.load(FIRST / "own-table.toml")
    assert (own.name, own.yours) == ("Own table", sl.read_speeds(FIXTURES / "speeds/clean.csv"))
    scaled = sl.Rules.load(FIRST / "scaled.toml")
    assert scaled == sl.Rules().scaled("exhausted", 1.5).changed({"speeds.5.sprint": 0.55})
    table = sl.Rules().changed(sl.read_speeds(FIRST / "speeds.csv"))
    assert table == sl.Rules().changed({"speeds.18.exhausted": "1 5/6"})


COLD_SEAS = (
    sl.Rules()
    .changed({"endurance.sustained": 28, "readings.top_roll": "always_fails"})
    .with_modifier("cold", speed_percent=-10, endurance_percent=-50, check_bonus=-2)
    .with_modifier("trained", speed_percent=50, endurance_percent=100, check_bonus=2)
)


def test_a_rule_file_with_modifiers_and_its_party_open_whole():
    rules = sl.Rules.load(SECOND / "modifiers.toml")
    assert rules == COLD_SEAS
    assert (rules.name, rules.modifiers["cold"].title) == ("Cold seas 李 <b>", "Cold water")
    assert list(sl.read_party(SECOND / "party.csv", rules=rules)) == [
        sl.Swimmer(16, 15, name="Orla", modifiers=["cold", "fins"], pounds=6, body_weight=150),
        sl.Swimmer(8, 11, name="=Benno", encumbrance_percent=4),
        sl.Swimmer(12, 9, name="李", can_swim=False),
    ]


def test_filled_in_speeds_keep_their_labels():
    rules = sl.Rules.load(SECOND / "filled.toml")
    assert (rules["speeds.18.sprint"], rules.label("speeds.18.sprint")) == (18, "yours")
    assert rules.label("speeds.10.sustained") == "assumed"
    assert sl.Rules().changed(sl.read_speeds(SECOND / "filled-speeds.csv")) == rules


def test_goals_and_drafts_open_whole():
    work, filled = read_tuning(SECOND / "goals-and-drafts.toml"), SECOND / "filled.toml"
    assert (work.drafts, work.editing) == ((sl.Rules.load(filled), COLD_SEAS), 1)
    assert work.baseline == sl.Rules.load(filled)
    river, hero = work.goals
    assert (river.name, river.distance, river.units) == ("A cold river", 300, "metres")
    assert (river.modifiers, river.wind, river.dice) == (("cold",), 3, "4d6 drop lowest")
    assert (hero.swimmer, hero.bounds) == (sl.Swimmer(16, 16, fins=True, pounds=5), [0.45, 0.55])


KINDER = (
    COLD_SEAS.changed({"checks.dice": 3, "checks.die": 6, "checks.tries": 2})
    .with_modifier("novice", group="Rank", speed_percent=-20, check_bonus=-1)
    .with_modifier(
        "sage", group="Rank", endurance_percent=700, gap_percent=400, extra_tries=1, in_sprint=False
    )
)


def test_a_rule_file_with_dice_and_ranks_and_its_party_open_whole():
    rules = sl.Rules.load(THIRD / "ranks.toml")
    assert rules == KINDER
    sage = rules.modifiers["sage"]
    assert (rules.name, sage.title, sage.group) == ("Kinder 李 <b>", "Sea sage", "Rank")
    assert list(sl.read_party(THIRD / "party.csv", rules=rules)) == [
        sl.Swimmer(16, 15, name="Orla", modifiers=["cold", "sage"], pounds=6, body_weight=150),
        sl.Swimmer(8, 11, name="=Benno", modifiers=["fins", "novice"], encumbrance_percent=4),
        sl.Swimmer(12, 9, name="李", can_swim=False),
    ]


def test_a_download_of_filled_and_scaled_speeds_opens_whole():
    rules = sl.Rules.load(THIRD / "speeds.toml")
    read = sl.Rules().changed(sl.read_speeds(THIRD / "speeds.csv"))
    assert read == rules and all(read.label(key) == rules.label(key) for key in rules)
    assert (read["speeds.18.sprint"], read.label("speeds.10.sustained")) == (18, "assumed")


def test_goals_with_ranks_and_most_rolls_open_whole():
    work = read_tuning(THIRD / "goals-and-drafts.toml")
    speeds = sl.Rules.load(THIRD / "speeds.toml")
    assert (work.baseline, work.drafts, work.editing) == (speeds, (speeds, KINDER, COLD_SEAS), 1)
    assert [draft.name for draft in work.drafts] == ["Filled", "Kinder 李 <b>", "Cold seas"]
    channel, hero, question = work.goals
    assert (channel.modifiers, channel.most_rolls, channel.at_most) == (("sage",), 30, 0.5)
    assert (hero.swimmer, hero.wind) == (sl.Swimmer(16, 16, modifiers=["novice"], pounds=5), 3)
    assert (question.name, question.dice, question.bounds) == ("Asked", "4d6 drop lowest", [])


def party_in(tab):
    return sl.read_party(tab[PARTY], rules=tab[RULES])


def test_a_pasted_party_keeps_its_own_columns_and_its_armour():
    pasted = {old["about"]: old["link"] for old in recorded(THIRD, "links")}
    saved = (THIRD / "party-own-columns.csv").read_bytes()
    for party in (
        party_in(Tab(link=pasted["a party with its own columns"])),
        party_in(Tab("at_the_table", storage=browser_of(THIRD))),
        sl.read_party(saved, rules=KINDER),
    ):
        assert list(party) == [
            sl.Swimmer(16, 15, name="Orla", modifiers=["sage"], encumbrance_percent=2),
            sl.Swimmer(8, 11, name="Benno", modifiers=["novice"], encumbrance_percent=4),
            sl.Swimmer(12, 9, name="李"),
        ]
        assert [(own.get("Email", ""), own["GM notes"]) for own in party.unread] == [
            ("orla@example.org", 'Owes the ferryman, "twice"'),
            ("benno@example.org", "Secretly a spy"),
            ("", "Afraid of eels"),
        ]
        written = party_table(party, party.unread, KINDER).to_csv().encode()
        assert sl.read_party(written, rules=KINDER).unread == party.unread
    armoured = party_in(Tab(link=pasted["a party of stat lines with armour"]))
    assert [member.pounds for member in armoured] == [30, None, 50]
