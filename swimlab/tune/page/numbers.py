"""A box for each of the rule's numbers, and a menu for each reading."""

import re
from collections.abc import Sequence
from functools import partial

from swimlab.core.modifiers import BUILT_IN
from swimlab.core.odds import dice_name
from swimlab.core.parameters import SPEED_KEYS, TUNABLES, Reading, Tunable, Value, value_text
from swimlab.core.rules import Rules
from swimlab.tune.page.drafts import BASELINE
from swimlab.ui.fields import Changes, Menu, State, TextBox
from swimlab.ui.markup import Content, Html, badge, note, tag
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import RULES

LABELS_NOTE = (
    "A “stated” number is in the original post. An “inferred” one comes from its author's other "
    "rules. An “assumed” one is swimlab's guess. “Yours” is one that you have changed."
)
DICE_KEYS = ("checks.dice", "checks.die")  # “3d6” in either box sets both
ALWAYS_OPEN = ("Endurance", "Checks")
# The other modifiers have a table of their own.
HEADINGS = {"Modifiers": "Treading water", "Readings": "Readings, where the post is unclear"}


def _groups() -> dict[str, list[Tunable]]:
    elsewhere = {*SPEED_KEYS, *(key for modifier in BUILT_IN.values() for key in modifier.keys)}
    groups: dict[str, list[Tunable]] = {}
    for declared in TUNABLES.values():
        if declared.key not in elsewhere:
            groups.setdefault(HEADINGS.get(declared.group, declared.group), []).append(declared)
    return groups


GROUPS = _groups()


def number_boxes(ui: Screen) -> Content:
    return [_group(ui, *group) for group in GROUPS.items()], note(LABELS_NOTE)


def _group(ui: Screen, heading: str, members: Sequence[Tunable]) -> Content:
    def rows() -> Html:
        return tag("div.tunables", map(partial(_row, ui), members))

    if heading in ALWAYS_OPEN:
        return tag("h3", heading), rows()
    draft = ui.state[RULES]
    yours = [
        f"{each.title}: {each.describe(draft[each.key])}"
        for each in members
        if draft[each.key] != each.default and heading not in ui.state[OPEN_FOLDS]
    ]
    return tag("div", ui.fold(heading, rows), tag("p.settings", " · ".join(yours)))


def _row(ui: Screen, declared: Tunable) -> Html:
    key, draft, baseline = declared.key, ui.state[RULES], ui.state[BASELINE]
    if isinstance(declared, Reading):
        meaning, unit = declared.options[draft[key]], ""
    else:
        meaning, unit = declared.meaning, declared.unit
    if key == "checks.dice":
        meaning += f" This draft rolls {dice_name(int(draft[key]), int(draft['checks.die']))}."
    reset = draft[key] != baseline[key] and ui.button(
        f"Reset to {value_text(baseline[key]).replace('_', ' ')}",
        lambda: restored(ui.state, [key]),
        name=f"Reset {declared.title}",
        look="quiet",
    )
    return tag(
        "div.tunable",
        tag("div", tag("b", declared.title), " ", badge(draft.label(key)), note(meaning)),
        tag("div", value_box(ui, key, after=unit), reset),
    )


def value_box(ui: Screen, key: str, *, after: Content = None, label: str = "") -> Html:
    """Edit one value of the draft. An emptied box goes back to the baseline's value.

    With no `label`, only a screen reader is told which value it is.
    """
    draft = ui.state[RULES]
    declared, text = draft.tunable(key), value_text(draft[key])

    def edit(typed: str) -> Changes:
        if not typed.strip():
            return restored(ui.state, [key])
        changes = {key: typed}
        if key in DICE_KEYS and (dice := re.fullmatch(r"(\d*) ?d ?(\d+)", typed.strip().lower())):
            changes = dict(zip(DICE_KEYS, (dice[1] or "1", dice[2]), strict=True))
        return {RULES: draft.changed({k: _read(draft, k, text) for k, text in changes.items()})}

    if isinstance(declared, Reading):
        options = {option: option.replace("_", " ") for option in declared.options}
        box = ui.entry(Menu(key, declared.title, text, options), edit, bare=True)
    else:
        # Text, since a NumberBox would turn 2/3 into a decimal.
        box = ui.entry(
            TextBox(key, label or declared.title, text), edit, after=after, bare=not label
        )
    is_changed = draft[key] != ui.state[BASELINE].get(key, 0)
    return tag("div.value.changed" if is_changed else "div.value", box)


def _read(rules: Rules, key: str, typed: str) -> Value:
    """A refusal names the number by its title, since only a programmer would know its key."""
    declared = rules.tunable(key)
    if isinstance(declared, Reading):
        return declared.read(typed)
    return declared.read(typed, declared.title)


def restored(state: State, keys: Sequence[str]) -> Changes:
    return {RULES: state[RULES].restored(keys, state[BASELINE])}
