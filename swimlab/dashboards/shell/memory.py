"""What the browser remembers for a page. A link never overwrites it unasked."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from swimlab.dashboards.browser.page import Stored
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.widgets import Switch, button, column, html, row

if TYPE_CHECKING:
    from swimlab.dashboards.shell.dashboard import Dashboard

FORMAT = 1


def unpack(text: str) -> State:
    with suppress(ValueError):
        match json.loads(text):
            case {"format": version, "state": dict(state)} if version == FORMAT:
                return state
    raise ValueError("what this browser remembers is damaged, or is from a newer swimlab")


class Memory:
    """Each slot, such as the draft or the party, holds the values of some controls."""

    def __init__(self, board: "Dashboard") -> None:
        self._board = board
        self._stored: dict[str, str] = {}  # empty until the browser has spoken
        self._given: set[str] = set()  # controls that a link or an argument has set
        self._held: set[str] = set()  # slots that are not written until the user has chosen
        self._paused = False
        self.question = Switch({slot: partial(self._ask, slot) for slot in board.remembers})

    @contextmanager
    def protected(self, names: Iterable[str]) -> Iterator[None]:
        """Set these controls from outside, and ask before that replaces what is remembered."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
        self._given.update(names)
        self._hold_differences()

    def first_visit(self, stored: Stored) -> None:
        for slot in self._board.remembers:
            self._stored[slot] = stored.get(slot) or self._pack(slot, self._board.defaults)
        self._hold_differences(self._agreeing())

    def save(self) -> None:
        for slot, old in self._stored.items():
            text = self._pack(slot, self._board.last_good)
            if text != old and slot not in self._held and not self._paused:
                self._stored[slot] = text
                self._board.browser.store(slot, text)

    def _pack(self, slot: str, state: State) -> str:
        mine = {name: state[name] for name in self._board.remembers[slot]}
        return json.dumps({"format": FORMAT, "state": mine})

    def _agreeing(self) -> Iterator[str]:
        """List the slots that can be restored without undoing anything that was given."""
        for slot, text in self._stored.items():
            with suppress(ValueError):
                old, now = unpack(text), self._board.last_good
                if all(old[name] == now[name] for name in self._given & old.keys()):
                    yield slot

    def _hold_differences(self, restorable: Iterable[str] = ()) -> None:
        for slot, text in self._stored.items():
            harmless = [self._pack(slot, s) for s in (self._board.last_good, self._board.defaults)]
            if text not in harmless:
                self._held.add(slot)
        try:
            for slot in self._held & set(restorable):
                self._go_back(slot)
        finally:
            self._release(None)

    def _release(self, slot: str | None) -> None:
        self._held -= {slot}
        self.question.value = min(self._held, default=None)
        self.save()

    def _go_back(self, slot: str) -> None:
        try:
            self._board.restore(unpack(self._stored[slot]))
        except ValueError as error:
            raise ValueError(f"Your {slot} can't be opened: {error}.") from None
        self._release(slot)
        self._board.recalled(slot)

    def _ask(self, slot: str) -> Any:
        return column(
            html(
                f"This browser remembers a different {slot} from the one shown. Yours is "
                "untouched, and nothing here is remembered until you choose."
            ),
            row(
                button(f"Go back to my {slot}", self._board.guarded(partial(self._go_back, slot))),
                button("Replace it with this one", partial(self._release, slot)),
            ),
            classes="notice",
        )
