"""The tab “Numbers”: a box for each of the rule's numbers, and a slider for the main ones."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from swimlab.answers.rule_words import units_rule
from swimlab.core.odds import dice_name
from swimlab.core.parameters import READINGS, Reading, value_text
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.core.wind import LOSS_KEYS
from swimlab.tune.page.drafts import BASELINE, editing
from swimlab.ui.fields import Changes, Menu, Slider, State, TextBox
from swimlab.ui.markup import Content, Html, badge, note, tag
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import RULES

DICE, DIE = "checks.dice", "checks.die"  # one box, which takes “3d6”, sets both
Span = tuple[int, int, int]  # a slider's lowest, highest and step. Its box takes any value
SLIDERS: dict[str, Span] = {
    "endurance.sprint": (1, 20, 1),
    "endurance.sustained": (1, 100, 1),
    "checks.rounds": (1, 60, 1),
    "checks.bonus": (-10, 10, 1),
    **dict.fromkeys(LOSS_KEYS.values(), (0, 95, 1)),
    "modifiers.greased_percent": (0, 100, 1),
    "modifiers.fins_percent": (0, 100, 1),
    "modifiers.gills_percent": (0, 300, 5),
    "modifiers.treading_percent": (0, 300, 5),
}
MAIN_GROUPS = {
    "Endurance": ["endurance.sustained", "endurance.sprint"],
    "Constitution checks": ["checks.rounds", "checks.bonus"],
    "Wind": [*LOSS_KEYS.values()],
}
FOLDED_GROUPS = {
    "Grease, fins, gills and treading water": [k for k in SLIDERS if k.startswith("modifiers.")],
    "Dice, second tries and weak swimmers": [DIE, "checks.tries", "checks.weak_strength"],
    "Heaviest load and slowest speed": ["limits.encumbrance_percent", "limits.minimum_speed"],
    "Hexes and rounds": ["units.hex_feet", "units.round_seconds"],
    "Where the 2015 rule is unclear": [*READINGS],
}


def numbers_tab(ui: Screen) -> Content:
    def rows(keys: Sequence[str]) -> Html:
        return tag("div", (number_row(ui, key, SLIDERS.get(key)) for key in keys))

    return (
        note(units_rule(ui.state[RULES])),
        [(tag("h3", heading), rows(keys)) for heading, keys in MAIN_GROUPS.items()],
        [
            number_fold(ui, label, _settings(ui.state[RULES], keys), partial(rows, keys))
            for label, keys in FOLDED_GROUPS.items()
        ],
    )


def number_fold(ui: Screen, label: str, settings: str, build: Callable[[], Content]) -> Html:
    """Give a fold that, while it is shut, says what is set in it."""
    is_shut = label not in ui.state[OPEN_FOLDS]
    return tag("div", ui.fold(label, build), tag("p.settings", is_shut and settings))


def _settings(draft: Rules, keys: Sequence[str]) -> str:
    return " · ".join(
        f"{draft.tunable(key).title}: "
        + (_text(draft, key) if key == DIE else draft.tunable(key).describe(draft[key]))
        for key in keys
        if _differs(draft, DEFAULT_RULES, key)
    )


def number_row(ui: Screen, key: str, span: Span | None) -> Html:
    draft, baseline = ui.state[RULES], ui.state[BASELINE]
    declared = draft.tunable(key)
    if isinstance(declared, Reading):
        meaning, unit = declared.options[draft[key]], ""
    elif key == DIE:
        meaning, unit = "Type the dice for a Constitution check, such as d20 or 3d6.", ""
    else:
        meaning, unit = declared.meaning, declared.unit
    label = draft.label(DICE if key == DIE and draft[DICE] != 1 else key)
    reset = None
    if key in baseline and _differs(draft, baseline, key):
        words = "Reset" if isinstance(declared, Reading) else f"Reset to {_text(baseline, key)}"
        action = partial(_reset, ui.state, key)
        reset = ui.button(words, action, name=f"Reset {declared.title}", look="quiet")
    return tag(
        "div.number",
        tag("b", declared.title),
        value_box(ui, key, after=unit),
        span is not None and _slider(ui, key, span),
        tag("div.reset", reset),
        note(draft[key] != 0 and badge(label), " ", meaning),
        data_key=key,
    )


def _slider(ui: Screen, key: str, span: Span) -> Html:
    draft = ui.state[RULES]
    slider = Slider(f"slide.{key}", draft.tunable(key).title, round(draft[key]), *span)
    return ui.entry(slider, lambda value: editing(draft.changed({key: value}), key), bare=True)


def value_box(ui: Screen, key: str, *, after: Content = None) -> Html:
    """Edit one value of the draft. An emptied box goes back to the baseline's value."""
    declared, text = ui.state[RULES].tunable(key), _text(ui.state[RULES], key)
    edit = partial(_typed, ui.state, key)
    if isinstance(declared, Reading):
        options = {option: declared.describe(option) for option in declared.options}
        box = ui.entry(Menu(key, declared.title, text, options), edit, bare=True)
    else:  # text, since a NumberBox would turn 2/3 into a decimal
        box = ui.entry(TextBox(key, declared.title, text), edit, after=after, bare=True)
    is_changed = _differs(ui.state[RULES], ui.state[BASELINE], key)
    return tag("div.value.changed" if is_changed else "div.value", box)


def _text(rules: Rules, key: str) -> str:
    if key == DIE:
        return dice_name(int(rules[DICE]), int(rules[DIE])).removeprefix("a ")
    return value_text(rules[key])


def _keys_in_box(key: str) -> list[str]:
    return [DICE, DIE] if key == DIE else [key]


def _differs(draft: Rules, other: Rules, key: str) -> bool:
    return any(draft[each] != other.get(each, 0) for each in _keys_in_box(key))


def _reset(state: State, key: str) -> Changes:
    return editing(state[RULES].restored(_keys_in_box(key), state[BASELINE]), key)


def _typed(state: State, key: str, typed: str) -> Changes:
    if not typed.strip():
        return _reset(state, key)
    draft, entries = state[RULES], {key: typed}
    if key == DIE:
        dice = re.fullmatch(r"(\d*) ?d ?(\d+)", typed.strip().lower())
        entries = {DICE: dice[1] or "1", DIE: dice[2]} if dice else {DICE: "1", DIE: typed}
    for each, text in entries.items():
        declared = draft.tunable(each)
        if not isinstance(declared, Reading):
            declared.read(text, declared.title)  # to refuse it by its title, and not by its key
    changed = draft.changed(entries)
    return editing(changed, DICE if changed[DIE] == draft[DIE] and key == DIE else key)
