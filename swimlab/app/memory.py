"""The work that the browser keeps between visits. Only the user's own edits overwrite it."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from swimlab.app.links import as_shared
from swimlab.ui.fields import AnyField, Changes, Fields, State
from swimlab.ui.store import Store

FORMAT = 1


def unpack(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"format": version, "state": dict(values)} if version == FORMAT:
                return values
    raise ValueError("it is damaged, or was saved by a newer swimlab")


@dataclass(frozen=True)
class Memory:
    """A store, and how it stands with what the browser holds."""

    store: Store
    slots: Mapping[str, Fields]  # each piece of work, such as the draft or the party
    stored: Mapping[str, str] = field(default_factory=dict)  # the text of each slot
    held: frozenset[str] = frozenset()  # slots that aren't written until the user has chosen
    edited: frozenset[str] = frozenset()  # slots that the user has changed since they were written

    def after_edit(self, store: Store) -> "Memory":
        """Take the store that the user's own act has led to."""
        edited = {
            name
            for name, keys in self.slots.items()
            if any(store.state.differs(self.store.state, key) for key in keys)
        }
        return replace(self, store=store, edited=self.edited | edited)

    def written(self) -> tuple["Memory", dict[str, str]]:
        """Give the new text of each slot that the user has changed, and count it as stored."""
        texts = {
            name: json.dumps({"format": FORMAT, "state": self.store.state.packed(keys)})
            for name, keys in self.slots.items()
            if name in self.edited - self.held
        }
        return replace(self, stored={**self.stored, **texts}, edited=frozenset()), texts

    def hearing(self, texts: Mapping[str, str], clashes: Iterable[str] = ()) -> "Memory":
        """Follow what another tab has written, unless it `clashes` with an edit in this one, or
        this one shows something else, from a link or a program."""
        news = [name for name, text in texts.items() if text != self.stored.get(name)]
        borrowed = {name for name in self.slots if name in news and not self.is_shown(name)}
        held = self.held | {*clashes, *borrowed}
        return replace(self, stored={**self.stored, **texts}, held=held).following(news)

    def following(self, names: Collection[str], *, keeping: Collection[AnyField] = ()) -> "Memory":
        """Show what the browser holds in these slots, but for the fields that a link has set."""
        store, held = self.store, set(self.held)
        for name in self.slots:
            if name in names and name not in held:
                try:
                    values = self._read(name)
                    store = store.following({k: v for k, v in values.items() if k not in keeping})
                except ValueError:
                    held.add(name)
        return replace(self, store=store, held=frozenset(held))

    def offering(self, changes: Changes) -> "Memory":
        """Show values from outside. They replace no other work unasked."""
        return replace(self, store=self.store.adopting(changes)).guarding(changes)

    def guarding(self, given: Collection[AnyField]) -> "Memory":
        """Hold each slot whose work these fields, as they now stand, would replace."""
        held, state = set(self.held), self.store.state
        for name, keys in self.slots.items():
            if theirs := [key for key in keys if key in given]:
                held.add(name)
                with suppress(ValueError):  # what can't be read stays held
                    mine = self._remembered(name)
                    # One's own link lacks the private parts of one's work, and mustn't lose them.
                    linked = as_shared(state | mine.values, theirs)
                    state |= {key: mine[key] for key in theirs if not linked.differs(state, key)}
                    own = [key for key in theirs if mine.differs(State(), key)]
                    if not any(mine.differs(state, key) for key in own):
                        held.remove(name)
        return replace(self, store=replace(self.store, state=state), held=frozenset(held))

    def is_shown(self, name: str) -> bool:
        """Say whether the state has just what the browser holds in a slot."""
        with suppress(ValueError):
            mine = self._remembered(name)
            return not any(mine.differs(self.store.state, key) for key in self.slots[name])
        return False

    def gone_back(self, name: str) -> "Memory":
        """Show the user's own work again."""
        try:
            store = self.store.adopting(self._read(name))
        except ValueError as error:
            raise ValueError(f"Your {name} can't be opened: {str(error).rstrip('.')}.") from None
        return replace(self, store=store, held=self.held - {name})

    def overwriting(self, name: str) -> "Memory":
        """Make what is shown the user's own work. Undo brings back what it replaces."""
        store = self.store
        with suppress(ValueError):  # what can't be read can't be brought back
            mine = self._remembered(name)
            store = store.with_past({k: mine[k] for k in self.slots[name] if k.undoable})
        return replace(self, store=store, held=self.held - {name}, edited=self.edited | {name})

    def _remembered(self, name: str) -> State:
        good, _ = self.store.readable(self._read(name))
        return State(good)

    def _read(self, name: str) -> Changes:
        values = unpack(self.stored[name]) if name in self.stored else {}
        if values.keys() - {key.name for key in self.slots[name]}:
            raise ValueError("it was saved by a newer swimlab")
        return {key: values.get(key.name, key.default) for key in self.slots[name]}
