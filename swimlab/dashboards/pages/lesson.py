"""The lesson: guess, see, then try an exercise. The last tab plays a swim."""

from collections.abc import Iterable
from functools import partial
from html import escape
from random import Random
from typing import Any

import ipywidgets as w

from swimlab.core.swimmer import REFERENCE_WEIGHT
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.pages.play import FRESH, RACE_INPUTS, Playground, play_controls
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import Held, Setting
from swimlab.dashboards.shell.dashboard import Dashboard, View
from swimlab.dashboards.shell.links import State
from swimlab.documents.answers import Answer, table_note
from swimlab.teaching.chapters import CHAPTERS
from swimlab.teaching.chapters.slowing import EFFORTS
from swimlab.teaching.parts import Exercise

PLAY = len(CHAPTERS)
MOST_CHOICES = 4


class Lesson(Dashboard):
    page = "lesson"
    remembers = {"progress": ("done",), "party": ("party",)}  # noqa: RUF012
    private = ("done",)

    def make_controls(self) -> dict[str, Any]:
        names = [f"{number} {chapter.tab}" for number, chapter in enumerate(CHAPTERS, start=1)]
        return {
            "chapter": controls.tabs(
                (name, place) for place, name in enumerate([*names, "Play a swim"])
            ),
            "guess": Held(None),
            "numbers": Held(0),
            "answer": controls.typed("Your answer"),
            "done": Held([]),
            **controls.scores(13, 15),
            **controls.gear(),
            "body_weight": controls.slider("Body weight (lb)", REFERENCE_WEIGHT, 30, 350, 5),
            "pounds": controls.slider("Carrying (lb)", 5, 0, 60),
            "sprint": controls.tick("Sprints first", True),
            "beyond": controls.slider("Hexes past exhaustion", 30, 0, 150),
            "effort": controls.tabs(EFFORTS),
            "wind": controls.wind(2),
            "current": w.FloatSlider(
                2, max=8, step=0.5, description="Current (hexes a round)", readout_format=".1f"
            ),
            **play_controls(),
        }

    def make_body(self) -> Any:
        self._progress, self._question = ui.html(classes="note"), ui.html(classes="prose")
        self._idea, self._scene, self._plot = ui.html(classes="prose"), ui.html(), Plot()
        self._task, self._feedback = ui.html(classes="prose"), ui.html(classes="prose")
        self._choices = [ui.button("", partial(self.update, guess=n)) for n in range(MOST_CHOICES)]
        self._choice_row = ui.row()
        self._sliders = ui.column()
        self._next = ui.button(
            "Next chapter", lambda: self.update(chapter=self.controls["chapter"].value + 1)
        )
        self._revealed = ui.Switch({True: self._below_the_guess})
        chapter = ui.column(
            ui.column(self._question, self._choice_row, classes="card"), self._revealed
        )
        self._body = ui.Switch({False: lambda: chapter, True: lambda: Playground(self)})
        return ui.column(ui.row(self.controls["chapter"], self._progress), self._body)

    def _below_the_guess(self) -> Any:
        def fresh_numbers() -> None:
            self.update(numbers=self.controls["numbers"].value + 1, answer="")

        # Leaving the box is what sends the answer, so the button has only to redraw.
        check = ui.button("Check", self.update, primary=True)
        buttons = ui.row(
            self.controls["answer"], check, ui.button("New numbers", fresh_numbers), self._next
        )
        return ui.column(
            self._idea,
            ui.column(ui.column(self._sliders, self._scene), self._plot, classes="split"),
            ui.column(self._task, buttons, self._feedback, classes="card"),
        )

    def recalled(self, slot: str) -> None:
        if slot == "progress" and self.last_good["chapter"] == 0 and not self.opened_by_link:
            self.update(chapter=min(set(range(PLAY + 1)) - set(self.controls["done"].value)))

    def implied_by(self, names: Iterable[str]) -> State:
        changed = set(names)
        fresh_chapter = {"guess": None, "answer": ""} if "chapter" in changed else {}
        return fresh_chapter | (FRESH if changed & RACE_INPUTS else {})

    def follow_up(self, name: str, old: Any) -> None:
        super().follow_up(name, old)
        chapter, answer, done = self.pick("chapter", "answer", "done")
        if name == "answer" and answer.value.strip() and self._exercise().mark(answer.value)[0]:
            done.value = sorted({*done.value, chapter.value})

    def _exercise(self) -> Exercise:
        chapter, numbers = (int(control.value) for control in self.pick("chapter", "numbers"))
        return CHAPTERS[chapter].exercise(self.rules, Random(f"{chapter} {numbers}"))

    def make_view(self, values: State) -> View:
        done = ", ".join(str(place + 1) for place in values["done"])
        progress = (
            f"✓ Chapters done: {done}" if done else f"{PLAY} short chapters, about 20 minutes"
        )
        is_play = values["chapter"] == PLAY
        view: View = self._body.part(True).view(values) if is_play else self._chapter_view(values)
        view.shows.update({self._progress: progress, self._body: is_play})
        return view

    def _chapter_view(self, values: State) -> View:
        chapter, rules, chosen = CHAPTERS[values["chapter"]], values["rules"], values["guess"]
        guess = chapter.guess(rules)
        shows: dict[Any, Any] = {
            self._question: f"<h2>{chapter.title}</h2>"
            f"<p><b>Guess first.</b> {escape(guess.question)}</p>",
            Setting(self._choice_row, "children"): self._choices[: len(guess.choices)],
            self._revealed: chosen is not None,
        }
        for place, (choice, words) in enumerate(zip(self._choices, guess.choices, strict=False)):
            shows[Setting(choice, "description")] = words
            shows[Setting(choice, "button_style")] = "primary" if place == chosen else ""
        if chosen is None:
            return View(Answer(chapter.title, guess.question), None, shows)

        verdict = (
            "Yes!"
            if chosen == guess.right
            else f"The best answer: {guess.choices[guess.right].lower()}."
        )
        scene, figure = chapter.scene(rules, {name: values[name] for name in chapter.controls})
        exercise, feedback, is_right = self._exercise(), "", False
        if values["answer"].strip():
            is_right, remark = exercise.mark(values["answer"])
            feedback = (
                f'<div class="sl-notice{" sl-good" * is_right}" role="status">'
                f"<b>{escape(remark)}</b> {escape(exercise.worked)}</div>"
            )
        shows |= {
            self._idea: f"<b>{escape(verdict)}</b> {escape(chapter.idea(rules))}",
            Setting(self._sliders, "children"): self.pick(*chapter.controls),
            self._plot: figure,
            self._scene: ui.paragraphs([scene])
            + ui.paragraphs([table_note(rules)] * (values["chapter"] == 1), "note"),
            self._task: f"<b>Your turn.</b> {escape(exercise.question)}",
            self._feedback: feedback,
            Setting(self._next, "button_style"): "primary" if is_right else "",
        }
        return View(Answer(chapter.title, scene), figure, shows)
