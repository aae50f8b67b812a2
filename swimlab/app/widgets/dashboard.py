"""A page in a notebook's cell, or all four under Voilà."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

import ipywidgets as w

from swimlab.answers.drawing import plotly_figure
from swimlab.app.app import App, Message
from swimlab.app.links import kernel_host, requested_link
from swimlab.app.widgets.canvas import Canvas, Shown
from swimlab.app.widgets.controls import Controls, Live, Refused, announce, is_observed, is_same
from swimlab.core.rule_file import RULES_VARIABLE
from swimlab.core.rules import DEFAULT_RULES, Rules, or_default
from swimlab.ui.figures import figure_json
from swimlab.ui.shared_fields import RULES

if TYPE_CHECKING:
    import plotly.graph_objects as go


class _Shown:
    """The traits' values for one drawing of the page. The costly ones wait to be asked for."""

    def __init__(self, app: App) -> None:
        self.screen, self.rules, self.error = app.screen, app.visit.state[RULES], app.error

    @cached_property
    def result(self) -> object:
        return self.screen.view.result()

    @cached_property
    def figures(self) -> tuple["go.Figure", ...]:
        return tuple(map(plotly_figure, self.screen.figures))

    def differs(self, other: "_Shown", name: str) -> bool:
        if name == "figures":  # as JSON, which is far quicker to make and to compare
            mine, theirs = (list(map(figure_json, each.screen.figures)) for each in (self, other))
            return mine != theirs
        return not is_same(getattr(self, name), getattr(other, name))


class Dashboard(w.VBox):
    """What `explorer` and its fellows give. Its `repr` is its answer, in text.

    `rules`, `result`, `figures` and `error` are traits, which can be observed and linked.
    """

    def __init__(self, page: str, link: str | None, **rule_sets: Rules | None) -> None:
        if rule_sets["rules"] is None and RULES_VARIABLE in os.environ:
            rule_sets["rules"] = Rules.load(os.environ[RULES_VARIABLE].encode())
        given = {name: or_default(each) for name, each in rule_sets.items() if each is not None}
        host = kernel_host()
        self._app = App(page, host, given=given, link=link or requested_link())
        self._shown = _Shown(self._app)
        self._announced = dict.fromkeys(("rules", "error", "result", "figures"), self._shown)
        self._canvas = Canvas("app" if host.is_app else "page", self._app.html, self._still)
        self._canvas.on_msg(self._received)
        self.controls = Controls(self._app, self._put)
        super().__init__([self._canvas], _dom_classes=["sl-board"])

    def _use_rules(self, given: Rules | None) -> None:
        try:
            rules = or_default(given)
        except ValueError as error:
            raise Refused(str(error)) from None
        if not is_same(rules, self.rules):
            self._put(RULES.name, rules)

    rules = Live(
        lambda self: self._shown.rules,
        _use_rules,
        help="The rules in use. On the workbench, the draft.",
    )
    result = Live(
        lambda self: self._shown.result,
        help="The library's own object for what is shown, or None if there is no answer.",
    )
    figures = Live(lambda self: self._shown.figures, help="The page's plots, as plotly figures.")
    error = Live(
        lambda self: self._shown.error, help="What the page is complaining of, if anything."
    )

    def update(self, **values: object) -> None:
        """Set several controls at once: all of them, or none and `error` says why."""
        self._app.update(values)
        self._show(self._app.frame())

    def link_code(self) -> str:
        """Give what `link=` takes to restore this view."""
        return self._app.visit.link_code()

    def _put(self, name: str, value: object) -> None:
        self._app.put(name, value)
        self._show(self._app.frame())

    def _received(self, _: object, message: Message, buffers: object) -> None:
        if "kind" in message:
            self._show(self._app.receive(message))

    def _show(self, frame: object) -> None:
        # The browser comes first, so that it draws while the observers work.
        self._canvas.send(frame)
        self._shown = _Shown(self._app)
        self.controls.refresh()
        for name in self._announced:
            # Read afresh each time, since an observer may have changed the page again.
            old, new = self._announced[name], self._shown
            self._announced[name] = new
            if old is not new and is_observed(self, name) and new.differs(old, name):
                announce(self, name, getattr(old, name), getattr(new, name))

    def _still(self) -> Shown:
        screen = self._app.screen
        rules, words = self._app.visit.state[RULES], [screen.view.subject, str(screen.view.answer)]
        if rules != DEFAULT_RULES:
            words.append(f"This is under house rules: {rules.name or 'a draft'}.")
        return "\n".join(filter(None, [self.error, *words])), screen.figures

    def __repr__(self) -> str:
        return self._app.summary()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        self._canvas.html = self._app.html
        return dict(super()._repr_mimebundle_(**options), **{"text/plain": repr(self)})


def explorer(*, rules: Rules | None = None, link: str | None = None) -> Dashboard:
    """Give sliders over one swimmer's speed and endurance. `link` restores a shared view.

    >>> page = sl.explorer()
    >>> page.controls["constitution"].value = 18
    >>> print(repr(page).splitlines()[0])
    59% chance to swim 700 m, in about 22 minutes.
    """
    return Dashboard("explorer", link, rules=rules)


def workbench(
    *, rules: Rules | None = None, baseline: Rules | None = None, link: str | None = None
) -> Dashboard:
    """Tune a draft, which starts as `rules`, against a baseline. `.rules` is the draft.

    >>> sl.workbench(rules=sl.Rules().changed({"checks.die": 12})).rules["checks.die"]
    Fraction(12, 1)
    """
    return Dashboard("workbench", link, rules=rules, baseline=baseline)


def lesson(*, rules: Rules | None = None, link: str | None = None) -> Dashboard:
    """Give six chapters with exercises, and a swim to play.

    >>> print(repr(sl.lesson()).splitlines()[0])
    Who can swim, and with what
    """
    return Dashboard("lesson", link, rules=rules)


def at_the_table(*, rules: Rules | None = None, link: str | None = None) -> Dashboard:
    """Work out a scene, such as a river to cross, for one character or the party.

    >>> page = sl.at_the_table()
    >>> page.controls["width"].value = -5
    >>> page.error
    'Width must be 0 or more, not -5.'
    """
    return Dashboard("at_the_table", link, rules=rules)
