"""What the values in older links, memories and tabs mean today. No page knows about them."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from swimlab.ui.fields import AnyField, Changes, State, is_typed
from swimlab.ui.page import Page
from swimlab.words.text import quoted

Values: TypeAlias = Mapping[str, object]  # by the name of a control, as JSON data or as typed
Source: TypeAlias = Literal["link", "program", "memory", "snapshot"]


@dataclass(frozen=True)
class OldControl:
    """A control as a release declared it, which a page has since dropped or narrowed.

    What it was last set to is kept in the state, under `field`. A program reads that back,
    unless `value` works out something better.
    """

    field: AnyField
    value: Callable[[State], object] | None = None


@dataclass(frozen=True)
class Migration:
    """What one page's older names and values mean today."""

    # Gives all the values as today's page takes them. The state has the old controls' new values.
    translate: Callable[[Values, State, Source], Values] = lambda values, state, source: values
    controls: tuple[OldControl, ...] = ()

    def controls_of(self, page: Page) -> dict[str, AnyField]:
        """Give every control that a program may ask a page for."""
        return {key.name: key for key in (*page.fields, *(old.field for old in self.controls))}

    def value(self, key: AnyField, state: State) -> object:
        for old in self.controls:
            if old.field is key and old.value:
                return old.value(state)
        return state[key]

    def migrate(self, page: Page, values: Values, state: State, source: Source) -> Changes:
        """Give the changes that these values ask of a page."""
        kept = self._for_old_controls(values, state, source)
        today = {key.name: key for key in page.fields}
        values = self.translate(values, state | kept, source)
        known = self.controls_of(page)
        unknown = values.keys() - known.keys()
        if unknown and source != "snapshot":
            message = f"The page “{page.title}” has no control {quoted(min(unknown))}."
            if nearest := difflib.get_close_matches(min(unknown)[:200], known, n=1):
                message += f" Did you mean “{nearest[0]}”?"
            raise ValueError(message)
        return kept | {today[name]: value for name, value in values.items() if name in today}

    def _for_old_controls(
        self, values: Values, state: State, source: Source
    ) -> dict[AnyField, object]:
        kept = {}
        for key in (old.field for old in self.controls if old.field.name in values):
            try:
                kept[key] = key.entered(values[key.name], state)[key]
            except ValueError:
                # A link may hold a bad entry, and there is no longer a box to mend it in.
                if source == "program" or not is_typed(key):
                    raise
        return kept


def _for_explore(values: Values, state: State, source: Source) -> Values:
    if isinstance(pin := values.get("pinned"), dict):
        values = {**values, "pinned": _without_idle_weight(pin)}
    return _without_idle_weight(values) if source == "link" else values


def _without_idle_weight(swimmer: Values) -> Values:
    """A body weight could be 0 beside a load in percent, which doesn't use it."""
    if swimmer.get("body_weight") == 0 and swimmer.get("load_unit") != "pounds":
        return {name: value for name, value in swimmer.items() if name != "body_weight"}
    return swimmer


OLD_EXPLORE = Migration(_for_explore)


# In the first release these moved the chapters' pictures, which now have copies of their own.
SHARED = (
    "strength",
    "constitution",
    "body_weight",
    "wind",
    "greased",
    "fins",
    "gills",
    "modifiers",
)


def _for_learn(values: Values, state: State, source: Source) -> Values:
    """A shared field's name moves the chapters too, and `numbers` alone counts in the fixed set."""
    if source not in ("link", "program"):
        return values
    implied = {f"lesson_{name}": values[name] for name in SHARED if name in values}
    if "numbers" in values:
        implied["class_set"] = 0
    return {**implied, **values}


OLD_LEARN = Migration(_for_learn)


def migration_of(page: Page) -> Migration:
    # A page that the site hasn't loaded yet has no fields.
    match page.name if page.fields else None:
        case "explorer":
            return OLD_EXPLORE
        case "workbench":
            from swimlab.app.older_tune import OLD_TUNE  # Explore starts without Tune

            return OLD_TUNE
        case "lesson":
            return OLD_LEARN
    return Migration()
