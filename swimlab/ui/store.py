"""The state, with its bad entries and its past. Each change gives a new store."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from swimlab.ui.fields import AnyField, Changes, Data, Fields, State, is_typed
from swimlab.ui.undo import Step, rebased

MAX_UNDO = 200
# Put this among some changes to say what they did. The next change takes it away.
SAID = Data("said", "", "", reader=str)

Box: TypeAlias = AnyField | str  # a field, or the name of an entry


class Refusal(NamedTuple):
    """A bad entry. It stays in its box for as long as the good value under it is unchanged."""

    typed: str
    message: str
    over: str


@dataclass(frozen=True)
class Store:
    fields: Fields
    entails: Callable[[State, State], Changes]  # what else must change, from one state to the next
    state: State
    refusals: Mapping[Box, Refusal] = field(default_factory=dict)
    history: tuple[Step, ...] = ()

    def updated(self, changes: Changes) -> "Store":
        """Make all of these changes, or raise a ValueError."""
        before, after = self.state, self._after(changes)
        for key in changes:
            if problem := after.problem(key):
                raise ValueError(problem)
        store = replace(self, state=after).forgetting(changes)
        changed = [key for key in after.values if key.undoable and after.differs(before, key)]
        if any(key in changes for key in changed):
            return store.with_past({key: before[key] for key in changed})
        return store

    def adopting(self, changes: Changes) -> "Store":
        """Take on values from a link or the memory. What a box can't read stays in it."""
        good, refused = self.readable(changes)
        store = self.showing(self._after(good)).forgetting(good)
        for key, (typed, message) in refused.items():
            store = store.refusing(key, Refusal(typed, message, key.text(store.state[key])))
        return store

    def following(self, changes: Changes) -> "Store":
        """Take on another tab's edit. This tab's own changes can still be undone."""
        store, now = self.adopting(changes), self.state
        old = {key: now[key] for key in changes if key.undoable and store.state.differs(now, key)}
        if not old or not self.can_undo(self.fields):
            return store
        history = (*self.history, Step(old, is_own=False))
        if not self.history[-1].is_own:
            history = _last_two_as_one(history)
        return replace(store, history=history)

    def dragged(self, drag: object) -> "Store":
        """Count the latest step as part of a slider's drag, all of which is one step."""
        history = (*self.history[:-1], replace(self.history[-1], drag=drag))
        if history[1:] and history[-2].drag == drag:
            history = _last_two_as_one(history)
        return replace(self, history=history)

    def showing(self, state: State) -> "Store":
        """Put another state in this one's place. Undo can't put an older past over it."""
        replaced = [key for key in self.fields if key.undoable and state.differs(self.state, key)]
        history = tuple(step for step in self.history if not step.touches(replaced))
        return replace(self, state=state, history=history)

    def readable(self, changes: Changes) -> tuple[Changes, dict[AnyField, tuple[str, str]]]:
        """Set apart what a box can't read, as the text and its message. A value that only doesn't
        suit the others is kept, so that a reload can't lose it, and its box says what is wrong."""
        # Boxes come last, since what is typed in one may be read by the units that others set.
        good = {key: key.read(value) for key, value in changes.items() if not is_typed(key)}
        state, refused = self.state | good, {}
        for key in filter(is_typed, changes):
            try:
                entered = key.entered(changes[key], state)
                # A unit typed in a box gives way to one that the other changes set.
                good = {**entered, **good, key: entered[key]}
            except ValueError as error:
                refused[key] = str(changes[key]), str(error)
        return good, refused

    def refusing(self, box: Box, refusal: Refusal) -> "Store":
        return replace(self, refusals={**self.refusals, box: refusal})

    def forgetting(self, boxes: Collection[Box]) -> "Store":
        """Take the bad entries out of these boxes."""
        kept = {box: refusal for box, refusal in self.refusals.items() if box not in boxes}
        return replace(self, refusals=kept)

    def with_past(self, values: Changes) -> "Store":
        """Let Undo bring back these values."""
        return replace(self, history=(*self.history, Step(values))[-MAX_UNDO:])

    def can_undo(self, fields: Collection[AnyField]) -> bool:
        return any(step.is_own and step.touches(fields) for step in self.history)

    def undone(self, fields: Collection[AnyField]) -> "Store":
        """Take back this tab's latest change to any of these fields, with all else that it
        changed and that this tab hasn't changed since."""
        places = [n for n, step in enumerate(self.history) if step.is_own and step.touches(fields)]
        if not places:
            return self
        earlier, (step, *later) = self.history[: places[-1]], self.history[places[-1] :]
        since = {key for each in later if each.is_own for key in each.values}
        past = {key: old for key, old in step.values.items() if key not in since}
        theirs = {k: old for s in reversed(later) if not s.is_own for k, old in s.values.items()}
        if not theirs:
            return replace(self, state=self._after(past), history=(*earlier, *later))
        keys = [key for key in self.fields if key.undoable and key not in since]
        base = self.state | theirs
        try:
            state = self.updated(rebased(keys, base | past, base, self.state)).state
        except ValueError:
            raise ValueError(
                "Undo your change in the other tab first: it relies on this."
            ) from None
        if not any(state.differs(self.state, key) for key in keys):
            state |= {SAID: "You have changed that again in another tab, so it stays as it is."}
        # Earlier steps lead back from what this tab would now have, had there been no other.
        alone = Step({key: (base | past)[key] for key in keys}, is_own=False)
        return replace(self, state=state, history=(*earlier, alone, *later))

    def _after(self, changes: Changes) -> State:
        given, refused = self.readable(changes)
        for _, message in refused.values():
            raise ValueError(message)
        after = self.state | {SAID: ""} | given
        after |= {**self.entails(self.state, after), **given}
        for key in self.fields:
            if key not in given and any(after.differs(self.state, each) for each in key.follows):
                after |= {key: key.default}
        return after


def _last_two_as_one(history: tuple[Step, ...]) -> tuple[Step, ...]:
    *earlier, first, second = history
    return (*earlier, replace(first, values={**second.values, **first.values}))
