"""The store, on fields that have nothing to do with swimming."""

from dataclasses import replace

import pytest

from swimlab.ui.fields import Menu, NumberBox, Slider, State
from swimlab.ui.screen import Screen
from swimlab.ui.store import MAX_UNDO, SAID, Refusal, Store


def _fits(height, state):
    if height > state[ROOM]:
        raise ValueError("Too tall.")


class PriceBox(NumberBox):
    """It reads "5 gold", and a "handful" by the size of the room."""

    def entered(self, given, state):
        if given == "handful":
            return {self: state[ROOM]}
        if given == "5 gold":
            return {self: 5, COIN: "gold"}
        return {self: self.read(given)}


ROOM = Slider("room", "Room", 10)
HEIGHT = NumberBox("height", "Height", 5, check=_fits)
COIN = Menu("coin", "Coin", "silver", {"silver": "Silver", "gold": "Gold"})
PRICE = PriceBox("price", "Price", 1)
A, B = (NumberBox(name, name, 0, undoable=True) for name in "AB")
NOTE = NumberBox("note", "Note", 0, follows=(A,))
FIELDS = (ROOM, HEIGHT, COIN, PRICE, A, B, NOTE)
EMPTY = Store(FIELDS, lambda before, after: {}, State())


def after(*steps, store=EMPTY):
    for changes in steps:
        store = store.updated(changes)
    return store


def both(store):
    return store.state[A], store.state[B]


def test_a_change_is_checked_against_the_others_that_come_with_it():
    with pytest.raises(ValueError, match="Too tall"):
        after({A: 1, HEIGHT: 11})
    assert after({HEIGHT: 11, ROOM: 12}).state[HEIGHT] == 11


def test_a_field_goes_back_to_its_default_when_what_it_follows_changes():
    assert after({NOTE: 3}, {A: 1}).state[NOTE] == 0
    assert after({NOTE: 3}, {A: 0, B: 1}).state[NOTE] == 3
    assert after({NOTE: 3, A: 1}).state[NOTE] == 3
    assert after({SAID: "Done."}, {}).state[SAID] == ""


def test_what_a_change_entails_gives_way_to_what_it_says():
    store = Store(FIELDS, lambda before, after: {B: after[A] - before[A]}, State({A: 2}))
    assert both(after({A: 7}, store=store)) == (7, 5)
    assert both(after({A: 7, B: 1}, store=store)) == (7, 1)
    assert not after({ROOM: 3}, store=replace(store, state=State({B: 9}))).history


@pytest.mark.parametrize("take", [Store.updated, Store.adopting])
def test_a_box_is_read_by_the_other_fields_and_may_set_one(take):
    assert take(EMPTY, {PRICE: "handful", ROOM: 20}).state[PRICE] == 20
    assert take(EMPTY, {PRICE: "5 gold"}).state[COIN] == "gold"
    assert take(EMPTY, {PRICE: "5 gold", COIN: "silver"}).state[COIN] == "silver"


def test_undo_takes_back_only_the_latest_change_to_its_own_fields():
    store = after({A: 1}, {A: 2}, {A: 3}, {B: 1}, {ROOM: 20}, {A: 3})
    assert both(store.undone([A])) == (2, 1)
    assert both(store.undone([A]).undone([A]).undone([B])) == (1, 0)
    assert not store.undone([B]).can_undo([B]) and EMPTY.undone([A]) == EMPTY


def test_undo_takes_back_the_rest_of_that_change_unless_it_has_changed_since():
    assert both(after({A: 1, B: 1}).undone([A])) == (0, 0)
    assert both(after({A: 1, B: 1}, {B: 2}).undone([A])) == (0, 2)
    assert after({A: 1, ROOM: 20}).undone([A]).state[ROOM] == 20


def test_only_so_many_changes_can_be_undone():
    store = after(*({A: n} for n in range(1, MAX_UNDO + 3)))
    while store.can_undo([A]):
        store = store.undone([A])
    assert store.state[A] == 2


def test_undo_never_puts_an_older_past_over_values_from_outside():
    store = after({A: 1}, {B: 1}).adopting({A: 5, B: 1})
    assert not store.can_undo([A]) and both(store.undone([B])) == (5, 0)


def test_a_drag_is_one_step():
    store = after({A: 1})
    for drag, value in ("first", 2), ("first", 3), ("second", 4), ("second", 5):
        store = store.updated({A: value}).dragged(drag)
    assert [step.values[A] for step in store.history] == [0, 1, 3]


def test_a_bad_value_from_outside_waits_in_its_box_until_that_is_set():
    store = EMPTY.adopting({A: "lots", HEIGHT: 11, B: 2})
    assert (both(store), store.state[HEIGHT]) == ((0, 2), 11)
    assert store.state.problem(HEIGHT) == "Too tall."
    assert store.refusals[A].typed == "lots" and "lots" in store.refusals[A].message
    assert not store.updated({A: 0}).refusals
    assert list(store.adopting({HEIGHT: 5}).refusals) == [A]
    with pytest.raises(ValueError, match="Room"):
        EMPTY.adopting({ROOM: 99})


def test_neither_drawing_nor_a_handler_changes_the_store():
    store = after({A: 1}).refusing(A, Refusal("lots", "No.", over="0"))
    screen = Screen(store, "", lambda ui: "")
    assert "lots" not in screen.control(A) + screen.undo(A) and screen.outdated == [A]
    assert screen.handlers["A"]("2").state[A] == 2
    assert screen.handlers["A"]("few").refusals[A].typed == "few"
    assert screen.handlers["Undo"](None).state[A] == 0
    assert (store.state[A], store.refusals[A].typed, len(store.history)) == (1, "lots", 1)
