"""Learn: six chapters to guess, watch and play, then a swim with dice, and a teacher's tools."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from swimlab.answers.report import Report
from swimlab.answers.sentences import short_table_note
from swimlab.core.rules import Rules, has_assumed_speeds
from swimlab.learn import progress
from swimlab.learn.chapter import (
    CLASS_SET,
    IS_STILL,
    OWN_SET,
    SCENE_FIELDS,
    Bar,
    Guess,
    Scene,
    set_in_use,
)
from swimlab.learn.chapters import CHAPTERS, SCENES
from swimlab.learn.progress import (
    ANSWER,
    AUTHOR_SET,
    CHAPTER,
    DONE,
    GUESS,
    NUMBERS,
    PLAY,
    PROGRESS,
    SHOWS_EXERCISE,
    SHOWS_WORKING,
    WholeBox,
)
from swimlab.learn.race_page import play_layout
from swimlab.learn.race_setup import (
    CLOCK,
    CROWD,
    OPENING,
    PLAY_FIELDS,
    ROLLS,
    SEED,
    going_to,
    has_begun,
)
from swimlab.learn.worksheet import MAX_PLAYERS, answer_key, worksheets
from swimlab.ui import shared_fields
from swimlab.ui.art import flag, percent, rider, sailor, sea, weed
from swimlab.ui.fields import AnyField, Changes, Fields, Slider, State
from swimlab.ui.markup import Content, Html, note, row, tag
from swimlab.ui.page import Page
from swimlab.ui.screen import OPEN_FOLDS, File, Screen, View
from swimlab.ui.shared_fields import RULES, units
from swimlab.ui.store import SAID


def chapter_layout(ui: Screen) -> Content:
    view = ui.attempt(_view)
    body = view.body or tag("p", view.answer.detail)
    title = tag("h2", CHAPTERS[ui.state[CHAPTER]].title)
    key = f"chapter {ui.state[CHAPTER]}"
    return tag("div.chapter.column", title, body, data_key=key, data_part=True)


def _view(ui: Screen) -> View:
    state, place = ui.state, ui.state[CHAPTER]
    chapter, chosen = CHAPTERS[place], state[GUESS]
    guess = chapter.guess(state[RULES], units(state))
    if chosen is None and place not in state[DONE]:
        return View(Report(chapter.title, guess.question), _asking(ui, guess))
    scene = SCENES[place](ui)
    onward = row(
        ui.button("Now try it yourself", {SHOWS_EXERCISE: True}, look="primary", once=True)
    )
    is_ready = state[SHOWS_EXERCISE] or _typed(ui) or place in state[DONE]
    body = (
        chosen is not None and _beside_the_truth(guess, min(chosen, len(guess.choices) - 1)),
        tag("h3.moral", scene.moral),
        _playing(ui, scene),
        (_facts(ui), _exercise(ui)) if is_ready else onward,
        place > 0 and has_assumed_speeds(state[RULES]) and note(short_table_note(state[RULES])),
    )
    return View(Report(chapter.title, scene.in_full), body, result=lambda: scene.result)


def _asking(ui: Screen, guess: Guess) -> Content:
    swimmer = tag("div.course", rider(0.5, sailor("sustained"), flag("?")))
    return (
        tag("div.picture", sea(weed(), swimmer, look="opening"), aria_hidden="true"),
        tag("p.asking", tag("b", "Guess first. "), guess.question),
        tag(
            "div.choices",
            [
                ui.button(choice.words, {GUESS: place}, once=True)
                for place, choice in enumerate(guess.choices)
            ],
        ),
    )


def _beside_the_truth(guess: Guess, chosen: int) -> Html:
    choice = guess.choices[chosen]
    longest = max(choice.amount or 0, *(bar.amount for bar in guess.truth)) or 1

    def drawn(bar: Bar, look: str) -> Content:
        fill = tag("i", style=f"--share:{percent(bar.amount / longest)}")
        pick = tag("em", "your guess") if look == "is-picked" else None
        return tag(f"div.amount.{look}", tag("span", bar.label), tag("div", fill, bar.text, pick))

    bars = [
        drawn(bar, "is-picked" if place in choice.picks else "")
        for place, bar in enumerate(guess.truth)
    ]
    if choice.amount is not None:
        bars.append(drawn(Bar("Your guess", choice.amount, choice.words), "is-guess"))
    right = guess.choices[guess.right].words
    verdict = f"Yes! {right}." if chosen == guess.right else f"The answer is “{right}”."
    return tag("div.card.reveal", note(guess.question), tag("b", verdict, role="status"), bars)


def _playing(ui: Screen, scene: Scene) -> Html:
    is_still = ui.state[IS_STILL]
    pause = ui.button("Animate" if is_still else "Pause", {IS_STILL: not is_still}, look="quiet")
    return tag(
        "figure.scene.column",
        tag("div.picture", scene.picture, role="img", aria_label=scene.in_full),
        tag("div.levers", scene.controls),
        tag("figcaption", tag("p", scene.words, aria_live="polite"), pause),
    )


def _facts(ui: Screen) -> Html:
    facts = CHAPTERS[ui.state[CHAPTER]].facts(ui.state[RULES])
    return tag("ul.facts", [tag("li", tag("b", fact.lead), " ", fact.text) for fact in facts])


def _typed(ui: Screen) -> str:
    return "" if progress.is_anothers(ui.state) else ui.state[ANSWER]


def _exercise(ui: Screen) -> Html:
    state, typed = ui.state, _typed(ui)
    exercise, place = progress.exercise(state), state[CHAPTER]

    def answered(text: str) -> Changes:
        done = {DONE: (*state[DONE], place)} if exercise.mark(text, state[RULES])[0] else {}
        return {ANSWER: text, AUTHOR_SET: state[OWN_SET], SHOWS_EXERCISE: True, **done}

    is_right, remark = exercise.mark(typed, state[RULES]) if typed.strip() else (False, "")
    working = (
        exercise.worked
        if is_right or state[SHOWS_WORKING]
        else ui.button("Show the working", {SHOWS_WORKING: True}, look="quiet")
    )
    fresh = {NUMBERS: progress.following(state[NUMBERS]), SHOWS_EXERCISE: True}
    return tag(
        "div.card.column.exercise",
        tag("p", tag("b", "Your turn. "), exercise.question),
        row(
            ui.entry(replace(ANSWER, default=typed), answered, after=exercise.unit),
            # Leaving the box is what sends the answer, so the button has only to be there.
            ui.button("Check", {}, look="" if is_right else "primary"),
        ),
        tag(
            "div",
            remark
            and tag("p.notice.good" if is_right else "p.notice", tag("b", remark), " ", working),
            role="status",
        ),
        row(
            ui.button("New numbers", fresh, once=True),
            ui.button(
                "Next: play a swim" if place + 1 == PLAY else "Next chapter",
                lambda: going_to(state, place + 1),
                look="primary" if is_right else "",
                once=True,
            ),
        ),
        state[CLASS_SET] is not None
        and note(f"Set {state[CLASS_SET]}, sheet {state[NUMBERS] + 1}"),
    )


PLAYERS = Slider("players", "Players", 6, 1, MAX_PLAYERS, linked=False)
SHARING = "Share this view"
# The teacher's own, and not for the class:
_WORK: Fields = (CHAPTER, GUESS, NUMBERS, SHOWS_EXERCISE, ANSWER, CLOCK, ROLLS, CROWD)


def for_teachers(ui: Screen) -> Content:
    fixed = ui.state[CLASS_SET] is not None and row(
        note(f"The class has the same exercises and dice: set {set_in_use(ui.state)}."),
        ui.button("Use my own exercises", {CLASS_SET: None}, look="quiet"),
    )
    return tag("div.teachers", fixed, ui.fold("For teachers", lambda: _tools(ui)))


def _tools(ui: Screen) -> Content:
    state = ui.state
    number = set_in_use(state)
    for_the_class = {
        **{key: key.default for key in _WORK},
        CLASS_SET: number,
        OPEN_FOLDS: tuple(dict.fromkeys([*state[OPEN_FOLDS], SHARING])),
        SAID: f"The class link is under “{SHARING}”.",
    }

    def paper(what: str, write: Callable[[Rules, int, int], str]) -> Content:
        def make() -> File:
            return File(write(state[RULES], number, state[PLAYERS]), f"{what}-{number}.html")

        return row(
            ui.export("print", f"Print the {what}", make),
            ui.export("download", f"Download the {what}", make),
        )

    return (
        note("Each browser has exercises and dice of its own. A class link gives everyone yours."),
        row(ui.button("Make a class link", for_the_class)),
        note(
            tag("b", "If the link starts with http://127.0.0.1, players' phones can't open it. "),
            ("Run ", tag("code", "make site"), ", put the folder “site” on any web host, and "),
            ("start again with ", tag("code", "swimlab --site ADDRESS"), ". "),
            "Or print the worksheets, which need no link.",
        ),
        note(
            "Each worksheet has its own numbers. Sheet 1 has the exercises of the class link, so "
            "the key marks both. The set number brings back the same sheets."
        ),
        tag(
            "div.levers",
            ui.control(PLAYERS),
            ui.entry(WholeBox("set", "Set number", number), lambda given: {CLASS_SET: given}),
        ),
        paper("worksheets", worksheets),
        paper("key", answer_key),
    )


def _layout(ui: Screen) -> Content:
    state = ui.state
    words = {
        place: f"{name} ✓" if place in state[DONE] else name
        for place, name in CHAPTER.options.items()
    }
    tabs = ui.entry(
        replace(CHAPTER, default=state[CHAPTER], options=words), partial(going_to, state)
    )
    done = f"{len(state[DONE])} of {PLAY} done" if state[DONE] else "Takes 20 minutes"
    return (
        tag("div.contents.is-still" if state[IS_STILL] else "div.contents", tabs, note(done)),
        play_layout(ui) if state[CHAPTER] == PLAY else chapter_layout(ui),
        for_teachers(ui),
    )


def _greet(state: State, is_linked: bool) -> Changes:
    """Give this browser exercises and dice of its own, and go on from where it left off."""
    own = state[OWN_SET] or progress.new_number()
    changes: dict[AnyField, object] = {OWN_SET: own, AUTHOR_SET: own}
    if progress.is_anothers(state | {OWN_SET: own}):
        changes[ANSWER] = ""
        is_chosen = state[CHAPTER] == PLAY if is_linked else SEED in state.values
        if not (is_chosen or has_begun(state)):
            changes[SEED] = progress.new_number()
    if not is_linked and CHAPTER not in state.values:
        changes[CHAPTER] = progress.first_not_done(state)
    return changes


LEARN = Page(
    "lesson",
    "Learn",
    "03_learn.ipynb",
    (shared_fields.RULES, shared_fields.UNITS, *PROGRESS, *SCENE_FIELDS, *PLAY_FIELDS, PLAYERS),
    _layout,
    opening=OPENING,
    greet=_greet,
)
