"""Learn: six chapters to guess, watch and play, then a swim with dice, and a teacher's tools."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from swimlab.answers.report import Report, sentences
from swimlab.core.rules import Rules
from swimlab.learn import progress, race_page
from swimlab.learn.chapter import CLASS_SET, EXAMPLE_FIELDS, OWN_SET, Guess, Scene, set_in_use
from swimlab.learn.chapters import CHAPTERS
from swimlab.learn.lanes import amount_bar, flag, rider, sea, weed
from swimlab.learn.progress import ANSWER, AUTHOR_SET, CHAPTER, DONE, GUESS, NUMBERS, PLAY
from swimlab.learn.race_page import CLOCK, CROWD, ROLLS, SEED, going_to, has_begun, play_layout
from swimlab.learn.worksheet import MAX_PLAYERS, answer_key, worksheets
from swimlab.ui.art import sailor
from swimlab.ui.fields import AnyField, Changes, Fields, Slider, State, Tick
from swimlab.ui.markup import Content, Html, note, row, tag
from swimlab.ui.page import Page, workings_html
from swimlab.ui.screen import OPEN_FOLDS, File, Screen, View
from swimlab.ui.shared_fields import RULES, UNITS, units
from swimlab.ui.store import SAID

SHOWS_EXERCISE = Tick("shows_exercise", "Shows the exercise", False, follows=(CHAPTER,))
SHOWS_WORKING = Tick(
    "shows_working", "Shows the working", False, follows=ANSWER.follows, linked=False
)
IS_STILL = Tick("still", "Still pictures", False, linked=False)


def _chapter_layout(ui: Screen) -> Content:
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
    scene = chapter.scene(ui)
    report = Report(chapter.title, sentences(scene.words, scene.unseen), workings=scene.workings)
    onward = row(
        ui.button("Now try it yourself", {SHOWS_EXERCISE: True}, look="primary", once=True)
    )
    is_ready = state[SHOWS_EXERCISE] or _typed(ui) or place in state[DONE]
    body = (
        chosen is not None and _the_truth(guess, chosen),
        tag("h3.moral", scene.moral),
        _playing(ui, scene, report.detail),
        bool(report.workings) and workings_html(ui, report),
        (_facts(ui), _exercise(ui)) if is_ready else onward,
    )
    return View(report, body, result=lambda: scene.result)


def _asking(ui: Screen, guess: Guess) -> Content:
    swimmer = tag("div.course", rider(0.5, sailor("sustained"), flag("?")))
    choices = (ui.button(words, {GUESS: n}, once=True) for n, words in enumerate(guess.choices))
    return (
        tag("div.picture", sea(weed(), swimmer, look="opening"), aria_hidden="true"),
        tag("p.asking", tag("b", "Guess first. "), guess.question),
        tag("div.choices", choices),
    )


def _the_truth(guess: Guess, chosen: int) -> Html:
    longest = max(bar.amount for bar in guess.truth) or 1
    bars = (amount_bar(label, amount / longest, text) for label, amount, text in guess.truth)
    verdict = "You guessed right." if chosen == guess.right else "Not quite."
    verdict += f" The answer is “{guess.choices[guess.right]}”."
    return tag("div.card.reveal", note(guess.question), tag("b", verdict, role="status"), bars)


def _playing(ui: Screen, scene: Scene, in_words: str) -> Html:
    is_still = ui.state[IS_STILL]
    pause = ui.button("Animate" if is_still else "Pause", {IS_STILL: not is_still}, look="quiet")
    return tag(
        "figure.scene.column",
        tag("div.picture", scene.picture, role="img", aria_label=in_words),
        tag("div.levers", scene.controls),
        tag("figcaption", tag("p", scene.words, aria_live="polite"), pause),
    )


def _facts(ui: Screen) -> Html:
    facts = CHAPTERS[ui.state[CHAPTER]].facts(ui.state[RULES])
    return tag(
        "ul.facts", [tag("li", tag("b", lead), " ", text) for lead, text, _ in facts if text]
    )


def _typed(ui: Screen) -> str:
    return "" if progress.is_anothers(ui.state) else ui.state[ANSWER]


def _exercise(ui: Screen) -> Html:
    state, typed = ui.state, _typed(ui)
    exercise, place = progress.exercise(state), state[CHAPTER]

    def answered(text: str) -> Changes:
        done = {DONE: (*state[DONE], place)} if exercise.mark(text)[0] else {}
        return {ANSWER: text, AUTHOR_SET: state[OWN_SET], SHOWS_EXERCISE: True, **done}

    is_right, remark = exercise.mark(typed) if typed.strip() else (False, "")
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
        and note(
            f"This is also on a worksheet: code {state[CLASS_SET]}, sheet {state[NUMBERS] + 1}."
        ),
    )


PLAYERS = Slider("players", "Players", 6, 1, MAX_PLAYERS, linked=False)
SHARING = "Share this view"
# The teacher's own, and not for the class:
_WORK: Fields = (CHAPTER, GUESS, NUMBERS, SHOWS_EXERCISE, ANSWER, CLOCK, ROLLS, CROWD)


def _for_teachers(ui: Screen) -> Content:
    fixed = ui.state[CLASS_SET] is not None and row(
        # Showing the code is also what puts it in the link.
        note(
            "Everyone who opens this link gets the same exercises (worksheet code "
            f"{ui.state[CLASS_SET]}) and the same dice (replay code {ui.state[SEED]})."
        ),
        ui.button("Stop using the shared exercises", {CLASS_SET: None}, look="quiet"),
    )
    return tag("div.teachers", fixed, ui.fold("For teachers", lambda: _tools(ui)))


def _tools(ui: Screen) -> Content:
    state = ui.state
    number = set_in_use(state)
    for_the_class = {
        **{key: key.default for key in _WORK},
        CLASS_SET: number,
        OPEN_FOLDS: tuple(dict.fromkeys([*state[OPEN_FOLDS], SHARING])),
        SAID: f"The group's link is under “{SHARING}”.",
    }

    def paper(what: str, write: Callable[[Rules, int, int], str]) -> Html:
        return ui.export(
            "print", f"Print the {what}", lambda: File(write(state[RULES], number, state[PLAYERS]))
        )

    chosen_set = progress.WholeBox("set", "Worksheet code", number)
    return (
        note("To give every player the same exercises and rolls as you, send them a link."),
        row(ui.button("Make a link for the group", for_the_class)),
        note(
            "Or print a different worksheet for each player. "
            "To print the same worksheets later, enter the same worksheet code."
        ),
        tag("div.levers", ui.control(PLAYERS), ui.entry(chosen_set, lambda n: {CLASS_SET: n})),
        row(paper("worksheets", worksheets), paper("answer key", answer_key)),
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
    done = (
        f"{len(state[DONE])} of {PLAY} done" if state[DONE] else "All six chapters take 20 minutes"
    )
    return (
        tag("div.contents.is-still" if state[IS_STILL] else "div.contents", tabs, note(done)),
        play_layout(ui) if state[CHAPTER] == PLAY else _chapter_layout(ui),
        _for_teachers(ui),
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


_LESSON_FIELDS = (
    *(*progress.PROGRESS, SHOWS_EXERCISE, SHOWS_WORKING, IS_STILL, *EXAMPLE_FIELDS),
    *(key for each in CHAPTERS for key in each.fields),
)
LEARN = Page(
    "lesson",
    "Learn",
    "03_learn.ipynb",
    (RULES, UNITS, *_LESSON_FIELDS, *race_page.PLAY_FIELDS, PLAYERS),
    _layout,
    opening=race_page.OPENING,
    greet=_greet,
)
