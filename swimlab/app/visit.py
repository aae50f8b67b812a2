"""One visit, as a frozen value: the state, the page in sight, and the browser's memory."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from swimlab.app import links
from swimlab.app.links import Host
from swimlab.app.memory import Memory
from swimlab.app.older import Values, brought_up_to_date
from swimlab.ui.fields import AnyField, Changes, Data, State
from swimlab.ui.markup import Html, joined
from swimlab.ui.page import Page
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, UNITS, converted_lengths
from swimlab.ui.store import Store
from swimlab.words.text import quoted

# What a later visit starts in. A link has units of its own, which leave these alone.
CHOSEN_UNITS = Data(
    "chosen_units", "Units", UNITS.default, reader=UNITS.read, slot="units", linked=False
)
HAS_BACKUP = Data("has_backup", "Saved to a file", False, reader=bool, slot="backup", linked=False)


@dataclass(frozen=True)
class Aside:
    """A view that a link has taken the place of, kept for the way back. It is all JSON data."""

    number: int
    page: str
    values: Mapping[str, Values]  # for each page
    borrowed: Sequence[str]  # the slots that didn't show the user's own work
    is_own: bool


@dataclass(frozen=True)
class Visit:
    all_pages: Mapping[str, Page]
    page: Page
    host: Host
    memory: Memory
    complaint: str = ""  # why the last act was refused
    given: Changes = field(default_factory=dict)  # by a link or an argument
    is_linked: bool = False
    # Each link starts a new view, which is the reader's own once they change it.
    view: int = 0
    is_own: bool = False
    asides: tuple[Aside, ...] = ()

    @classmethod
    def start(cls, pages: Sequence[Page], first: Page, host: Host) -> "Visit":
        shown = pages if host.is_app else [first]
        fields = tuple(dict.fromkeys([*(key for page in shown for key in page.fields), HAS_BACKUP]))
        store = Store(fields, partial(converted_lengths, fields), State(first.opening))
        every = dict.fromkeys([*(key for page in pages for key in page.fields), HAS_BACKUP])
        slots = {key.slot: tuple(k for k in every if k.slot == key.slot) for key in fields}
        # A lone Explore has rules, but the draft is Tune's to remember.
        slots = {name: keys for name, keys in slots.items() if name and {*keys} <= {*fields}}
        if host.is_app:  # in a notebook, a program's lengths must mean the same for everyone
            slots[CHOSEN_UNITS.slot] = (CHOSEN_UNITS,)
        return cls({page.name: page for page in pages}, first, host, Memory(store, slots))

    @property
    def pages(self) -> Mapping[str, Page]:
        return self.all_pages if self.host.is_app else {self.page.name: self.page}

    @property
    def store(self) -> Store:
        return self.memory.store

    @property
    def state(self) -> State:
        return self.store.state

    def screen(self, sharing: Callable[[Screen], Html] = lambda ui: Html()) -> Screen:
        return Screen(self.store, self.state[UNITS], sharing)

    @property
    def controls(self) -> Mapping[str, AnyField]:
        return {key.name: key for key in self.page.fields}

    def control(self, name: str) -> AnyField:
        if name in self.controls:
            return self.controls[name]
        message = f"The page “{self.page.title}” has no control {quoted(name)}."
        if nearest := difflib.get_close_matches(str(name)[:200].lower(), self.controls, n=1):
            message += f" Did you mean “{nearest[0]}”?"
        raise ValueError(message)

    def named(self, values: Values) -> Changes:
        """Give the changes that some values, by the names of its controls, ask of this page."""
        return {self.control(name): value for name, value in values.items()}

    def at(self, name: str) -> "Visit":
        return replace(self, page=self.pages.get(name, self.page))

    def edited(self, store: Store) -> "Visit":
        """Take the store that the user's own act has led to."""
        is_changed = any(
            key.linked and store.state.differs(self.state, key) for key in store.fields
        )
        return replace(self, memory=self.memory.after_edit(store), is_own=self.is_own or is_changed)

    def offered(self, changes: Changes) -> "Visit":
        """Show values from outside. They replace nothing in the browser's memory unasked."""
        memory = self.memory.offering(changes)
        return replace(self, memory=memory, given={**self.given, **changes})

    def drawn(self) -> Screen:
        """Draw the page only to learn what it shows."""
        ui = self.screen()
        joined(self.page.layout(ui))
        return ui

    def link_code(self, drawing: Screen | None = None) -> str:
        """Give a link to just what the page shows. A finished `drawing` saves making another."""
        used = {RULES, UNITS, *(drawing or self.drawn()).used}
        keys = [key for key in self.page.fields if key.linked and key in used]
        return links.encode(self.page.name, links.as_shared(self.state, keys).packed(keys))

    def page_call(self, code: str) -> str:
        return f'sl.{self.page.name}(link="{code}")'

    def linked_to(self, link: str) -> "Visit":
        name, values = links.decode(link)
        if name not in self.pages:
            other = self.all_pages.get(name)
            raise ValueError(f"it is for another page, {quoted(other.title if other else name)}")
        there = self.at(name)
        given = there.named(brought_up_to_date(there.page, values, self.state, is_link=True))
        # What a link leaves out must not change its answer. The reader's own work stays.
        fresh = replace(self.store, state=State(there.page.opening))
        start = fresh.updated({UNITS: given.get(UNITS, UNITS.default)}).state
        blank = {key: start[key] for key in there.page.fields if key.linked and not key.slot}
        # Older links hold more than today's, but none may set such things as a learner's progress.
        taken = {k: value for k, value in given.items() if k.linked or k.undoable or not k.slot}
        return replace(there.offered(blank | taken), is_linked=True)
