"""Where a learner is in the lesson, and whose exercises and dice they have."""

import random
from dataclasses import dataclass, replace

from swimlab.learn.chapter import CLASS_SET, MAX_NUMBER, OWN_SET, Exercise, counter, set_in_use
from swimlab.learn.chapters import CHAPTERS
from swimlab.learn.worksheet import on_sheet
from swimlab.ui.fields import Data, Fields, NumberBox, State, Tabs, TextBox, each_of
from swimlab.ui.shared_fields import RULES
from swimlab.words.numbers import whole

PLAY = len(CHAPTERS)
MOST_CHOICES = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class WholeBox(NumberBox):
    def read(self, given: object) -> int:
        return whole(given, self.label, 0, MAX_NUMBER)


def _read_done(given: object) -> tuple[int, ...]:
    places = each_of(given, lambda each: whole(each, "A chapter", 0, PLAY), 100, "chapters done")
    return tuple(sorted({*places} - {PLAY}))


CHAPTER = Tabs(
    "chapter",
    "Chapter",
    0,
    {place: f"{place + 1} {each.tab}" for place, each in enumerate(CHAPTERS)}
    | {PLAY: "Play a swim"},
)
DONE = Data[tuple[int, ...]](
    "done", "Chapters done", (), reader=_read_done, packer=list, slot="progress", linked=False
)
AUTHOR_SET = counter("author_set", "The author's set")  # the own set of whoever made this view
NUMBERS = replace(counter("numbers", "The exercise's number"), follows=(CHAPTER,))  # its sheet
GUESS = Data[int | None](
    "guess",
    "Guess",
    None,
    reader=lambda given: None if given is None else whole(given, "A guess", 0, MOST_CHOICES - 1),
    follows=(CHAPTER,),
)
ANSWER = TextBox("answer", "Your answer", "", follows=(CHAPTER, NUMBERS, CLASS_SET, RULES))
PROGRESS: Fields = (CHAPTER, DONE, OWN_SET, AUTHOR_SET, CLASS_SET, NUMBERS, GUESS, ANSWER)


def new_number() -> int:
    """Give a number that is short enough to read out, and that another browser won't have."""
    return random.SystemRandom().randrange(100_000, 1_000_000)


def following(number: float) -> int:
    return (int(number) + 1) % MAX_NUMBER


def is_anothers(state: State) -> bool:
    """Say whether this view came from someone whose exercises and dice aren't the reader's."""
    return state[CLASS_SET] is None and state[AUTHOR_SET] != state[OWN_SET]


def exercise(state: State) -> Exercise:
    return on_sheet(state[RULES], set_in_use(state), state[CHAPTER], state[NUMBERS])


def first_not_done(state: State) -> int:
    return next(place for place in range(PLAY + 1) if place not in state[DONE])
