"""What the browser remembers for a page. A link never overwrites it unasked."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from swimlab.dashboards.browser.page import Stored
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.widgets import Switch, button, column, html, row

if TYPE_CHECKING:
    from swimlab.dashboards.shell.dashboard import Dashboard

FORMAT = 1


def unpack(slot: str, text: str) -> State:
    try:
        content = json.loads(text)
    except ValueError:
        content = None
    match content:
        case {"format": version, "state": dict(state)} if version == FORMAT:
            return state
    raise ValueError(f"the {slot} in this browser is damaged, or is from a newer swimlab")


class Memory:
    def __init__(self, board: "Dashboard") -> None:
        self._board = board
        self._stored: dict[str, str] | None = None  # until the browser has spoken
        self._given: set[str] = set()  # slots filled by a link or an argument
        self._held: list[str] = []  # slots that wait for the user's word
        self._paused = False
        self.question = Switch({slot: self._asker(slot) for slot in board.remembers})

    @contextmanager
    def protected(self, names: Iterable[str]) -> Iterator[None]:
        """Set these controls from outside, and ask before that replaces what is remembered."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
        self._given |= {
            slot for slot, own in self._board.remembers.items() if set(own) & set(names)
        }
        if self._stored is not None:
            self._hold(slot for slot in self._given if self._differs(slot))
            self.save()

    def first_visit(self, stored: Stored) -> None:
        self._stored = {
            slot: stored.get(slot) or self._pack(slot, self._board.defaults)
            for slot in self._board.remembers
        }
        self._hold(slot for slot in self._stored if self._differs(slot))
        for slot in [slot for slot in self._held if slot not in self._given]:
            self._go_back(slot)
        self.save()

    def save(self) -> None:
        if self._stored is None or self._paused:
            return
        for slot, old in self._stored.items():
            text = self._pack(slot, self._board.last_good)
            if text != old and slot not in self._held:
                self._stored[slot] = text
                self._board.browser.store(slot, text)

    def _pack(self, slot: str, state: State) -> str:
        mine = {name: state[name] for name in self._board.remembers[slot]}
        return json.dumps({"format": FORMAT, "state": mine})

    def _differs(self, slot: str) -> bool:
        nothing_to_lose = (
            self._pack(slot, s) for s in (self._board.last_good, self._board.defaults)
        )
        return (self._stored or {})[slot] not in nothing_to_lose

    def _hold(self, slots: Iterable[str]) -> None:
        self._held = list(slots)
        self.question.value = next((slot for slot in self._held if slot in self._given), None)

    def _release(self, slot: str) -> None:
        self._given.discard(slot)
        self._hold(other for other in self._held if other != slot)
        self.save()

    def _go_back(self, slot: str) -> None:
        try:
            self._board.restore(unpack(slot, (self._stored or {})[slot]))
        except ValueError as error:
            # It stays held, so that what can't be read today isn't lost either.
            self.question.value = slot
            raise ValueError(f"Your remembered {slot} can't be opened: {error}.") from None
        self._release(slot)
        self._board.recalled(slot)

    def _asker(self, slot: str) -> Callable[[], object]:
        return lambda: column(
            html(
                f"This browser remembers another {slot} than the one shown. It is untouched, and changes here aren't remembered until you choose."
            ),
            row(
                button(f"Go back to my {slot}", self._board.guarded(lambda: self._go_back(slot))),
                button("Replace it with this one", lambda: self._release(slot)),
            ),
            classes="notice",
        )
