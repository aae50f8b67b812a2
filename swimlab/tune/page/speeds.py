"""The speed table: bring some rows of your own, scale a column, or edit a cell."""

from dataclasses import replace
from functools import partial

from swimlab.answers.sentences import table_note
from swimlab.core.parameters import PACES, SCORES, SPEED_KEYS, speed_key
from swimlab.sheets.speeds import HEADINGS, gentlest_fill, read_speeds, with_headings
from swimlab.tune.audit import speed_slips
from swimlab.tune.page.numbers import restored, value_box
from swimlab.tune.plots import speed_preview
from swimlab.ui.fields import Changes, Fields, Menu, NumberBox, State, Tabs, TextBox
from swimlab.ui.markup import Content, Html, badge, card, note, paragraphs, row, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.ui.store import SAID
from swimlab.words.files import read_text

ROWS = TextBox(
    "speed_rows",
    "Your rows, in hexes a round",
    "",
    hint="3, 3, 1, 2/3\n10, 6, 3, 1 1/4\n18, 10, 5, 1 2/3",
    lines=5,
    linked=False,
)
FILL = Tabs(
    "fill",
    "The other strengths",
    "interpolate",
    {"interpolate": "Fill in the rest from these", "keep": "Keep the other rows"},
    linked=False,
)
COLUMN = Menu("column", "Column", PACES[0], {p: p.capitalize() for p in PACES}, linked=False)
FACTOR = NumberBox("factor", "Multiply by", 1.5, positive=True, linked=False)
SLIPS_NAMED = 3
SPEED_TOOLS: Fields = (ROWS, FILL, COLUMN, FACTOR)


def speed_tools(ui: Screen) -> Content:
    return (
        note(table_note(ui.state[RULES])),
        tag("h3", "Bring a table, or just a few rows"),
        note(f"Give a line for each strength, as: {', '.join(HEADINGS)}"),
        # The headings go into the box, so that a message's row numbers count the lines there.
        ui.entry(replace(ROWS, default=ui.state[ROWS]), partial(_arrived, ui.state)),
        row(
            ui.button("Preview it", lambda: _asked_for(ui.state)),
            ui.upload("Upload a table", partial(_uploaded, ui.state)),
            bool(ui.state[ROWS]) and ui.button("Clear the rows", {ROWS: ""}, look="quiet"),
        ),
        bool(ui.state[ROWS].strip()) and ui.section(_preview),
        ui.fold("Scale a column", lambda: _scaler(ui)),
        ui.fold("See or edit each cell", lambda: _cells(ui)),
        row(ui.button("Reset the table", lambda: restored(ui.state, SPEED_KEYS))),
    )


def _asked_for(state: State) -> Changes:
    """The preview follows the box. This button gives a way to leave it."""
    if not state[ROWS].strip():
        raise ValueError("Type or paste some rows first.")
    return {}


def _arrived(state: State, typed: str) -> Changes:
    text = with_headings(typed)
    try:
        return {ROWS: text, FILL: gentlest_fill(text, state[RULES])}
    except ValueError:  # the preview says what is wrong
        return {ROWS: text}


def _uploaded(state: State, data: bytes) -> Changes:
    text = with_headings(read_text(data))
    read_speeds(text.encode(), fill="keep")  # a bad file mustn't replace what is in the box
    return _arrived(state, text)


def _preview(ui: Screen) -> Html:
    draft, fill = ui.state[RULES], ui.state[FILL]
    table = read_speeds(ui.state[ROWS].encode(), fill=fill, rules=draft)
    proposed = draft.changed(table)
    lacks = f"Your rows give {len(table.strengths)} of the {len(SCORES)} strengths."
    if fill == "interpolate":
        lacks += " Every other row is replaced by a guess from these, and labelled assumed."
    else:
        lacks += " The other rows stay as they are."
    use = {RULES: proposed, ROWS: "", SAID: "The table is now in your draft."}
    slips = speed_slips(proposed, table.strengths)[:SLIPS_NAMED]
    return card(
        bool(slips) and tag("p.caution", tag("b", "Is there a typo? "), " ".join(slips)),
        len(table.strengths) < len(SCORES) and (tag("p", lacks), ui.control(FILL)),
        ui.plot(speed_preview(proposed, draft, given=table.strengths)),
        paragraphs(table.notes),
        row(ui.button("Use this table", use, look="" if slips else "primary")),
    )


def _scaler(ui: Screen) -> Html:
    pace, factor = ui.state[COLUMN], ui.state[FACTOR]
    errors_before = len(ui.errors)
    boxes = ui.controls(COLUMN, FACTOR)

    def scale() -> Changes:
        said = f"Every {pace} speed is multiplied by {FACTOR.text(factor)}."
        return {RULES: ui.state[RULES].scaled(pace, factor), SAID: said}

    return row(
        boxes, ui.button("Scale it", None if ui.errors[errors_before:] else scale, once=True)
    )


def _cells(ui: Screen) -> Content:
    draft = ui.state[RULES]
    heads = [tag("b", head.capitalize()) for head in ("str", *PACES)]
    rows = [
        (
            tag("b", str(strength)),
            [
                value_box(ui, key, after=badge(draft.label(key)))
                for key in (speed_key(strength, pace) for pace in PACES)
            ],
        )
        for strength in SCORES
    ]
    how = note("Hexes a round. Type 1 2/3 or 1.5, or empty a cell to reset it.")
    return how, tag("div.speeds", heads, rows)
