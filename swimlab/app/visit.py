"""One visit, as a frozen value: the state, the page in sight, and the browser's memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from swimlab.app import links
from swimlab.app.links import Host
from swimlab.app.memory import Memory, Slot
from swimlab.app.older import Source, Values, migration_of
from swimlab.ui.fields import AnyField, Changes, Data, Fields, State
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
        keys = [key for page in shown for key in page.fields]
        keys += [old.field for page in shown for old in migration_of(page).controls]
        fields = tuple(dict.fromkeys([*keys, HAS_BACKUP]))
        store = Store(fields, partial(converted_lengths, fields), State(first.opening))
        # A lone Explore has rules, but the draft is Tune's to remember.
        slots = {name: slot for name, slot in _slots(pages).items() if {*slot.fields} <= {*fields}}
        slots[HAS_BACKUP.slot] = Slot((HAS_BACKUP,))
        if host.is_app:  # in a notebook, a program's lengths must mean the same for everyone
            slots[CHOSEN_UNITS.slot] = Slot((CHOSEN_UNITS,))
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

    def named(self, values: Values, source: Source = "program") -> Changes:
        """Give the changes that some values, by the names of its controls, ask of this page."""
        return migration_of(self.page).migrate(self.page, values, self.state, source)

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
        shown = State({key: _shared(key, self.state) for key in keys})
        return links.encode(self.page.name, shown.packed(keys))

    def linked_to(self, link: str) -> "Visit":
        name, values = links.decode(link)
        if name not in self.pages:
            other = self.all_pages.get(name)
            raise ValueError(f"it is for the page {quoted(other.title if other else name)}")
        page = self.pages[name]
        migration, start = migration_of(page), State(page.opening)
        # What a link leaves out must not change its answer. The reader's own work stays.
        keys = (*page.fields, *(old.field for old in migration.controls))
        blank = {key: start[key] for key in keys if not key.slot}
        changes = {**blank, **migration.migrate(page, values, self.state | blank, "link")}
        visit = self.offered({key: value for key, value in changes.items() if key.linked})
        return replace(visit, page=page, is_linked=True)


def _shared(key: AnyField, state: State) -> object:
    return getattr(key, "shared", lambda value, state: value)(state[key], state)


def _slots(pages: Sequence[Page]) -> dict[str, Slot]:
    """Each slot is read as the page that has the most of its fields would read it."""
    slots: dict[str, Slot] = {}
    for page in pages:
        for name in dict.fromkeys(key.slot for key in page.fields if key.slot):
            fields: Fields = tuple(key for key in page.fields if key.slot == name)
            if name not in slots or len(fields) > len(slots[name].fields):
                slots[name] = Slot(fields, partial(_from_memory, page))
    return slots


def _from_memory(page: Page, values: Values) -> Values:
    return migration_of(page).translate(values, State(), "memory")
