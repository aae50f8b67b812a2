"""Both curves, the draft in colour over the baseline in grey, for a swim that shows the edit."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.curves import both_curves, horizon
from swimlab.answers.drawing import MAIN, OTHER, PERCENT, Figure, axis
from swimlab.core.parameters import SCORES, SPEED_KEYS, Value
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, Tread, swim, tread
from swimlab.core.wind import LOSS_KEYS, WINDS, in_wind
from swimlab.tune.goals_file import MAX_DRAFTS
from swimlab.tune.page.drafts import (
    BASELINE,
    EDITED,
    OTHER_DRAFTS,
    baseline_name,
    draft_name,
    draft_names,
    draft_place,
    drafts,
    place_in_list,
    section,
)
from swimlab.tune.page.scorecard import score_at_a_glance
from swimlab.tune.ranges import search_range
from swimlab.ui.fields import Changes, Field, Fields, Menu, State
from swimlab.ui.markup import Content, Html, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS, WIND
from swimlab.words.numbers import rounded
from swimlab.words.text import capital, listed

AGAINST = replace(place_in_list("against", MAX_DRAFTS), linked=False, follows=(OTHER_DRAFTS,))
FIELDS: Fields = (STRENGTH, CONSTITUTION, WIND, AGAINST, EDITED)


@dataclass(frozen=True)
class Shown:
    """The swim on the curves."""

    strength: int
    constitution: int
    wind: int
    units: str
    modifiers: tuple[str, ...] = ()
    load_percent: float = 0
    is_treading: bool = False

    def swimmer(self, rules: Rules) -> Swimmer:
        has = [name for name in self.modifiers if name in rules.modifiers]
        load = self.load_percent
        return Swimmer(self.strength, self.constitution, modifiers=has, encumbrance_percent=load)

    def swim(self, rules: Rules) -> Swim:
        return swim(self.swimmer(rules), wind=self.wind, rules=rules)

    def tread(self, rules: Rules) -> Tread:
        return tread(self.swimmer(rules), wind=self.wind, rules=rules)


@lru_cache(maxsize=64)  # all through a drag, the draft is set against the same rules
def _outline(shown: Shown, rules: Rules) -> list[float]:
    """Give a few numbers that fix the shape of both curves."""
    scale = units_of(rules, shown.units)
    course = (shown.tread(rules) if shown.is_treading else shown.swim(rules)).course
    ends = course.reach(np.array([1, 1e-6]))  # the first check that can fail, and a far one
    if shown.is_treading:
        return list(ends * scale.per_round)
    outline = [*(ends * scale.per_hex), course.pass_chance if ends[1] else 0]
    for stage in course.stages_swum:
        outline += [stage.start * scale.per_hex, stage.speed * scale.per_speed]
    return outline


Variation = dict[str, Any]  # some parts of a `Shown`
# What a swim needs before these values count in it. The first that works is shown.
NEEDS: dict[str, list[Variation]] = {
    **{key: [{"wind": force}] for force, key in LOSS_KEYS.items()},
    "modifiers.treading_percent": [{"is_treading": True}],
    "limits.minimum_speed": [{"is_treading": True}, {"wind": 5, "strength": 4}],
    "units.hex_feet": [{"units": "metres"}],
    "units.round_seconds": [{"units": "metres"}],
    "readings.stacking": [{"modifiers": ("greased", "fins")}],
    "readings.grease": [{"modifiers": ("greased",)}],
    "readings.check_distance": [{"modifiers": ("fins",), "wind": 0}, {"wind": 4}],
    "readings.too_slow": [{"wind": 5}, {"wind": 5, "strength": 4}],
    "readings.treading": [{"is_treading": True}, {"is_treading": True, "strength": 18}],
}
# The chosen swimmer may be helpless in the wind, or may pass or fail every check.
STAND_INS: list[Variation] = [
    {},
    {"wind": 0},
    *({"constitution": score} for score in (10, 25, 1)),
    *({"constitution": score, "wind": 0} for score in (10, 25, 1)),
]


def _needs(rules: Rules, key: str, other: Value) -> list[Variation]:
    if key in SPEED_KEYS:
        return [{"strength": int(key.split(".")[1])}]
    if key == "checks.weak_strength":  # weak under one of the two values, and not the other
        return [{"strength": int(max(rules[key], other))}]
    if key == "limits.encumbrance_percent":
        return [{"load_percent": float(max(rules[key], other))}]
    owners = [{"modifiers": (name,)} for name, each in rules.modifiers.items() if key in each.keys]
    return owners or NEEDS.get(key, [{}])


def _chosen(state: State) -> Shown:
    return Shown(state[STRENGTH], state[CONSTITUTION], state[WIND], state[UNITS])


def shown_swim(state: State) -> Shown | None:
    """Give the swim nearest the chosen one that the last edited number touches, if any is found."""
    chosen, draft, key = _chosen(state), state[RULES], state[EDITED]
    if key not in draft:
        return chosen
    other = state[BASELINE].get(key, 0)
    if other == draft[key]:  # a drag passes through this value, and the swim mustn't flicker
        number = search_range(draft, key)
        other = number.value(number.home - 1 if number.home else 1)
    return _first_that_differs(chosen, draft, key, other)


@lru_cache(maxsize=4)  # one drawing asks twice
def _first_that_differs(chosen: Shown, draft: Rules, key: str, other: Value) -> Shown | None:
    without = draft.changed({key: other})
    needs = _needs(draft, key, other)
    for variation in [{}, *(stand_in | need for stand_in in STAND_INS for need in needs)]:
        each = replace(chosen, **variation)
        if _outline(each, draft) != _outline(each, without):
            return each
    return None


def who_swims(state: State) -> str:
    """Say it for a saved picture, which has no row of menus above it."""
    shown, draft = shown_swim(state) or _chosen(state), state[RULES]
    return f"{shown.swimmer(draft).describe(draft)}, {in_wind(shown.wind)}."


def panel(ui: Screen) -> Content:
    state = ui.state
    found = shown_swim(state)
    shown = found or _chosen(state)
    # All that may be drawn in grey: the baseline, and the other drafts by their places.
    names: dict[int | None, str] = {None: baseline_name(state)}
    names |= {at: name for at, name in enumerate(draft_names(state)) if at != draft_place(state)}
    against = state[AGAINST] if state[AGAINST] in names else None
    rival = state[BASELINE] if against is None else drafts(state)[against]
    menu = Menu("against_menu", "In grey", against, names)
    in_grey = len(names) > 1 and ui.entry(menu, lambda place: {AGAINST: place})
    plots = tag("div.curves", map(ui.plot, _figures(state, shown, rival, names[against])))
    return (
        tag("div.swimmer-menus", _swimmer_menus(ui, shown), in_grey),
        tag("div.watch", score_at_a_glance(ui), _caption(ui, found), plots),
    )


def _figures(state: State, shown: Shown, rival: Rules, rival_name: str) -> list[Figure]:
    draft, name = state[RULES], draft_name(state)
    if lacking := [each for each in shown.modifiers if each not in rival.modifiers]:
        rival_name += f", without {draft.modifiers[lacking[0]].title}"
    now, was = shown.swim(draft), shown.swim(rival)
    speed, endurance = both_curves(
        now,
        distance=None,
        units=shown.units,
        name=name,
        compare=was,
        compare_name=rival_name,
        has_range=section(state) == "table",  # it narrows as speeds are typed in
    )
    if shown.is_treading:
        endurance = _time_afloat(shown, [(rival_name, rival, OTHER), (name, draft, MAIN)])
    return [speed, endurance]


def _time_afloat(shown: Shown, lines: list[tuple[str, Rules, str]]) -> Figure:
    ends, traces = [], []
    for name, rules, colour in lines:
        course, scale = shown.tread(rules).course, units_of(rules, shown.units)
        ends.append(horizon(course, None) * scale.per_round)
        x, y = draw.survival(course, horizon(course, None))
        dash = "dash" if colour == OTHER else "solid"
        traces.append(draw.line(name, x * scale.per_round, y, colour, dash, steps=True))
    time = axis(f"Time ({scale.time_name})", range=[0, draw.round_up(max(ends))])
    return draw.figure("Endurance, treading water", traces, time, axis("Still afloat", **PERCENT))


def _swimmer_menus(ui: Screen, shown: Shown) -> Content:
    def menu(key: Field[int], options: dict[int, str]) -> Html:
        def choose(value: int) -> Changes:
            """The author's own choice wins over the swim that we chose to show his edit."""
            then = shown_swim(ui.state | {key: value})
            is_overruled = then is not None and getattr(then, key.name) != value
            return {key: value, EDITED: "" if is_overruled else ui.state[EDITED]}

        box = Menu(f"shown.{key.name}", key.label, getattr(shown, key.name), options)
        return ui.entry(box, choose)

    scores = {score: str(score) for score in SCORES}
    winds = dict(enumerate(map(capital, WINDS)))
    return menu(STRENGTH, scores), menu(CONSTITUTION, scores), menu(WIND, winds)


def _caption(ui: Screen, shown: Shown | None) -> Html:
    state, chosen = ui.state, _chosen(ui.state)
    if shown is None:
        title = state[RULES].tunable(state[EDITED]).title
        return tag("p.showing.moved", f"With your other numbers, “{title}” changes no curve here.")
    if shown == chosen:
        return tag("p.showing", "The green line is your draft, for a swimmer with no rank or gear.")
    words = f"Now showing {_difference(shown, chosen, state[RULES])}, so you can see your change. "
    return tag("p.showing.moved", words, ui.button("Switch back", {EDITED: ""}, look="quiet"))


def _difference(shown: Shown, chosen: Shown, rules: Rules) -> str:
    """Say what the shown swim has that the chosen one hasn't, such as “a swimmer with fins”."""
    worn = [rules.modifiers[name] for name in shown.modifiers]
    has = [f"“{each.title}”" if each.own else each.noun for each in worn]
    if shown.strength != chosen.strength:
        has.append(f"Strength {shown.strength}")
    if shown.constitution != chosen.constitution:
        has.append(f"Constitution {shown.constitution}")
    if shown.load_percent:
        has.append(f"{rounded(shown.load_percent)}% encumbrance")
    words = ["someone treading water" if shown.is_treading else "a swimmer"]
    if has:
        words.append(f"with {listed(has)}")
    if shown.wind != chosen.wind:
        words.append(in_wind(shown.wind))
    if shown.units != chosen.units:
        words.append(f"measured in {shown.units}")
    return " ".join(words)
