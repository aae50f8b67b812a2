"""The tab “Speed table”: edit a cell, bring rows of your own, or scale a column."""

from dataclasses import replace
from functools import partial
from statistics import mode

from swimlab.answers.sentences import table_note
from swimlab.core.parameters import PACES, SCORES, SPEED_KEYS, speed_key
from swimlab.core.rules import Rules, differences
from swimlab.sheets.speeds import gentlest_fill, read_speeds, speeds_csv, with_headings
from swimlab.tune.audit import speed_slips
from swimlab.tune.page.drafts import BASELINE, editing, go_to
from swimlab.tune.page.numbers import value_box
from swimlab.tune.plots import speed_preview
from swimlab.ui.fields import Changes, Fields, Menu, NumberBox, State, Tabs, TextBox
from swimlab.ui.markup import Content, Html, badge, card, note, paragraphs, row, tag
from swimlab.ui.screen import File, Screen
from swimlab.ui.shared_fields import RULES, STRENGTH
from swimlab.ui.store import SAID
from swimlab.words.files import read_text

ROWS = TextBox(
    "speed_rows",
    "Or paste rows: Strength, sprint, sustained, exhausted",
    "",
    hint="For example, for Strength 9:\n9, 6, 3, 1",
    lines=3,
    linked=False,
)
FILL = Tabs(
    "fill",
    "The other Strengths",
    "interpolate",
    {"interpolate": "Fill in the rest from these", "keep": "Keep the other rows"},
    linked=False,
)
COLUMN = Menu("column", "Pace", PACES[0], {p: p.capitalize() for p in PACES}, linked=False)
FACTOR = NumberBox("factor", "Multiply by", 1.5, positive=True, linked=False)
FILE = "speeds.csv"
SLIPS_NAMED = 3
FIELDS: Fields = (ROWS, FILL, COLUMN, FACTOR)


def speed_table_tab(ui: Screen) -> Content:
    state, draft = ui.state, ui.state[RULES]
    reset = draft.restored(SPEED_KEYS, state[BASELINE])
    download = ui.export("download", "Download the table", lambda: File(speeds_csv(draft), FILE))
    return (
        note("Speeds are in hexes a round. ", table_note(draft)),
        row(download, ui.upload("Open a file", lambda data: opened_table(state, read_text(data)))),
        # The headings go into the box, so that a message's row numbers count the lines there.
        ui.entry(replace(ROWS, default=state[ROWS]), partial(_arrived, state)),
        row(
            ui.button("Preview these rows", {}),  # to press it is to leave the box, which is enough
            bool(state[ROWS]) and ui.button("Clear the rows", {ROWS: ""}, look="quiet"),
        ),
        bool(state[ROWS].strip()) and ui.section(_preview),
        ui.fold("Make a whole column faster or slower", lambda: _scaler(ui)),
        _cells(ui),
        row(ui.button("Reset the table", lambda: _with_table(state, reset))),
    )


def _with_table(state: State, rules: Rules) -> Changes:
    """Put a new table in the draft. The curves keep their swimmer if that row has changed."""
    changed = differences(rules, state[RULES])
    own_row = [key for key in changed if key.startswith(f"speeds.{state[STRENGTH]}.")]
    return editing(rules, next(iter(own_row or changed), ""))


def _using(state: State, rules: Rules) -> Changes:
    said = "These speeds are now in your draft. Undo takes them back."
    return {**_with_table(state, rules), ROWS: "", SAID: said}


def _arrived(state: State, typed: str) -> Changes:
    text = with_headings(typed)
    try:
        return {ROWS: text, FILL: gentlest_fill(text, state[RULES])}
    except ValueError:  # the preview says what is wrong
        return {ROWS: text}


def opened_table(state: State, text: str) -> Changes:
    """Take a whole table at once. Some rows, or a table with a likely typo, are previewed first."""
    text = with_headings(text)
    table = read_speeds(f"{text}\n", fill="keep", rules=state[RULES])
    proposed = state[RULES].changed(table)
    if len(table.strengths) < len(SCORES) or speed_slips(proposed, table.strengths):
        return {**_arrived(state, text), **go_to("table")}
    return {**_using(state, proposed), **go_to("table")}


def _preview(ui: Screen) -> Html:
    draft, fill = ui.state[RULES], ui.state[FILL]
    table = read_speeds(f"{ui.state[ROWS]}\n", fill=fill, rules=draft)
    proposed = draft.changed(table)
    lacks = f"Your rows give {len(table.strengths)} of the {len(SCORES)} Strengths."
    if fill == "interpolate":
        lacks += " We estimate the other rows from yours."
    else:
        lacks += " The other rows stay as they are."
    slips = speed_slips(proposed, table.strengths)[:SLIPS_NAMED]
    use = partial(_using, ui.state, proposed)
    return card(
        bool(slips) and tag("p.caution", tag("b", "Is there a typo? "), " ".join(slips)),
        len(table.strengths) < len(SCORES) and (tag("p", lacks), ui.control(FILL)),
        row(ui.button("Use this table", use, look="" if slips else "primary")),
        ui.plot(speed_preview(proposed, draft, given=table.strengths)),
        paragraphs(table.notes),
    )


def _scaler(ui: Screen) -> Html:
    pace, factor = ui.state[COLUMN], ui.state[FACTOR]

    def scale() -> Changes:
        said = f"Every {pace} speed is multiplied by {FACTOR.text(factor)}."
        return {**_with_table(ui.state, ui.state[RULES].scaled(pace, factor)), SAID: said}

    button = ui.button("Scale it", None if ui.is_wrong(FACTOR) else scale, once=True)
    return row(ui.controls(COLUMN, FACTOR), button)


def _cells(ui: Screen) -> Html:
    labels = {key: ui.state[RULES].label(key) for key in SPEED_KEYS}
    usual = mode(labels.values())  # the note above the table says which speeds are our estimate

    def cell(key: str) -> Html:
        source = tag("small", "This box is from: ", badge(labels[key]))
        return value_box(ui, key, after=labels[key] != usual and source)

    heads = [tag("b", head.capitalize()) for head in ("strength", *PACES)]
    rows = [(tag("b", str(at)), [cell(speed_key(at, pace)) for pace in PACES]) for at in SCORES]
    return tag("div.speeds", heads, rows)
