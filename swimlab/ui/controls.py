"""Each kind of field as a control."""

import json
from functools import lru_cache

from swimlab.ui.fields import (
    Field,
    FineSlider,
    LengthBox,
    LoadBox,
    MeasureBox,
    Menu,
    NumberBox,
    Slider,
    T,
    Tabs,
    TextBox,
    Tick,
)
from swimlab.ui.markup import Content, Html, joined, tag


def control_html(
    field: Field[T], value: T, *, typed: str, is_bad: bool, after: Content, bare: bool
) -> Html:
    """`typed` is what a box shows. A `bare` control's label is only for screen readers."""
    own = {"data_name": field.name, "aria_label": field.label, "aria_invalid": is_bad and "true"}
    label = tag("span.name", field.label) if not bare else None
    if isinstance(field, Tabs):
        tabs = [
            tag(
                "button",
                words,
                data_name=field.name,
                data_value=json.dumps(option),
                aria_pressed=str(option == value).lower(),
            )
            for option, words in field.options.items()
        ]
        return tag("div.tabs", tabs, role="group", aria_label=field.label)
    if isinstance(field, Tick):
        return tag("label.tick", tag("input", type="checkbox", checked=bool(value), **own), label)
    if isinstance(field, Menu):
        options = _options(tuple(field.options.items()), value)
        return tag("label.control", label, tag("select", options, **own), after)
    if isinstance(field, Slider | FineSlider):
        span = {"min": field.lowest, "max": field.highest, "step": field.step}
        slider = tag("input", type="range", **span, value=str(value), **own)
        return tag("label.control", label, slider, not bare and tag("output", typed), after)
    hint = field.hint if isinstance(field, TextBox | LoadBox) else None
    if isinstance(field, TextBox) and field.lines > 1:
        # A parser drops the first line break, so the text's own is safe behind this one.
        area = tag("textarea", "\n", typed, rows=field.lines, placeholder=hint, **own)
        return tag("label.control.tall", label, area)
    # Not type=number: Chromium reads 1,5 in one as 15. A phone's number pad has no minus sign,
    # and can't type “half a mile” or 45/150.
    takes_words = isinstance(field, LengthBox | MeasureBox)
    keys = "decimal" if isinstance(field, NumberBox) and not (field.signed or takes_words) else None
    box = tag(
        "input",
        type="text",
        value=typed,
        placeholder=hint,
        inputmode=keys,
        autocomplete="off",
        **own,
    )
    return tag("label.control", label, box, after)


@lru_cache(maxsize=128)  # a party or a journey has the same menu in every row
def _options(choices: tuple[tuple[object, str], ...], chosen: object) -> Html:
    return joined(
        tag("option", words, value=json.dumps(option), selected=option == chosen)
        for option, words in choices
    )
