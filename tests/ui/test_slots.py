"""The browser's memory, on fields that have nothing to do with swimming."""

import json

import pytest

from swimlab.app.memory import Memory, Slot
from tests.ui.test_store import EMPTY, ROOM, A, B, after


def text(**values):
    return json.dumps({"format": 1, "state": values})


def remembering(stored):
    return Memory(EMPTY, {"sums": Slot((A, B))}).hearing({"sums": stored})


def edited(memory, changes):
    return memory.after_edit(after(changes, store=memory.store))


def test_an_edit_is_written_once_and_is_no_news_when_it_is_heard_of():
    memory, texts = edited(remembering(text(A=1)), {B: 2}).written()
    assert json.loads(texts["sums"])["state"] == {"A": 1, "B": 2}
    assert memory.written()[1] == {} and memory.is_shown("sums")
    later = edited(memory, {B: 3})
    assert later.hearing(texts).store.state[B] == 3 and not later.is_shown("sums")


def test_edits_are_kept_again_after_going_back():
    memory = remembering(text(A=1)).offering({A: 5})
    assert edited(memory, {B: 2}).written()[1] == {}
    _, texts = edited(memory.gone_back("sums"), {B: 2}).written()
    assert json.loads(texts["sums"])["state"] == {"A": 1, "B": 2}


@pytest.mark.parametrize(
    ("stored", "reason"),
    [("{", "is damaged, or is"), ("[" * 50_000, "is damaged, or is"), (text(C=1), "is")],
    ids=["cut", "deep", "newer"],
)
def test_what_cannot_be_read_is_replaced_only_when_the_user_says(stored, reason):
    memory = remembering(stored).offering({A: 5})
    assert memory.held == {"sums"} and not memory.is_shown("sums")
    with pytest.raises(ValueError, match=f"opened: it {reason} from a newer swimlab[.]$"):
        memory.gone_back("sums")
    assert json.loads(memory.overwriting("sums").written()[1]["sums"])["state"]["A"] == 5


def test_a_value_that_cannot_be_opened_is_named_in_one_sentence():
    memory = Memory(EMPTY, {"house": Slot((ROOM,))}).hearing({"house": text(room=99)})
    with pytest.raises(ValueError, match=r"^Your house can't be opened: Room .* not 99[.]$"):
        memory.gone_back("house")
