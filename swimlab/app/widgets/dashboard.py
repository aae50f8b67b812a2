"""A page in a notebook's cell, or all four under Voilà."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import ipywidgets as w
import traitlets

from swimlab.answers.drawing import plotly_figure
from swimlab.app.app import App, Message
from swimlab.app.links import RULES_VARIABLE, kernel_host, requested_link
from swimlab.app.pages import PAGES
from swimlab.app.widgets.canvas import Canvas, Shown
from swimlab.app.widgets.controls import (
    Controls,
    Live,
    Refused,
    announce,
    is_same,
    listing,
    value_of,
)
from swimlab.core.rules import DEFAULT_RULES, Rules, or_default
from swimlab.tune.goals import Goal
from swimlab.ui.fields import AnyField, Data, State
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

    _observed: frozenset[object] = frozenset()  # the names of traits

    def __init__(
        self, page: str, link: str | None, controls: Mapping[str, object], **rule_sets: Rules | None
    ) -> None:
        if rule_sets["rules"] is None and RULES_VARIABLE in os.environ:
            rule_sets["rules"] = Rules.load(os.environ[RULES_VARIABLE])
        given = {name: or_default(each) for name, each in rule_sets.items() if each is not None}
        host, address = kernel_host(), requested_link()
        self._app = App(page, host, given=given, link=link or address)
        if controls and (link or not address):  # under Voilà, the address has the reader's view
            if self._app.visit.complaint:
                raise ValueError(self._app.visit.complaint)
            self._app.update(controls)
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
            self._put(RULES, rules)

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
    error = Live(lambda self: self._shown.error, help="The error that the page shows, if any.")

    def update(self, **values: object) -> None:
        """Set several controls at once. A bad value raises a ValueError, and nothing changes.

        >>> page = sl.explorer()
        >>> page.update(strength=12, wind="gentle breeze")
        >>> page.result.swimmer.strength, page.controls["wind"].value
        (12, 3)
        """
        self._app.update(values)
        self._show(self._app.frame())

    def link_code(self) -> str:
        """Give what `link=` takes to restore this view. It holds only what the page shows.

        >>> sl.explorer(link=sl.explorer(strength=9).link_code()).controls["strength"].value
        9
        """
        return self._app.visit.link_code()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler` at each change. Only then are `result` and `figures` worked out."""
        self._observed |= {*(names if isinstance(names, list | tuple | set) else [names])}
        super().observe(handler, names, type)

    def _put(self, key: AnyField, value: object) -> None:
        self._app.put(key, value)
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
            if old is not new and self._observed & {name, traitlets.All} and new.differs(old, name):
                announce(self, name, getattr(old, name), getattr(new, name))

    def _still(self) -> Shown:
        screen = self._app.screen
        rules, words = self._app.visit.state[RULES], [screen.view.subject, str(screen.view.answer)]
        if rules != DEFAULT_RULES:
            words.append(f"This uses house rules: {rules.name or 'a draft'}.")
        return "\n".join(filter(None, [self.error, *words])), screen.figures

    def __repr__(self) -> str:
        return self._app.summary()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        self._canvas.html = self._app.html
        return dict(super()._repr_mimebundle_(**options), **{"text/plain": repr(self)})


_Function = TypeVar("_Function", bound=Callable[..., Dashboard])


def _naming_its_controls(function: _Function) -> _Function:
    """Put the page's controls where `help()` and completion find them."""
    page = next(page for page in PAGES if page.name == function.__name__)
    start, signature = State(page.opening), inspect.signature(function)
    *own, others = signature.parameters.values()
    plain = [key for key in page.fields if key.linked and not isinstance(key, Data)]
    plain += [key for key in page.fields if key.name == "modifiers"]
    own += [
        own[0].replace(name=k.name, default=value_of(k, start), annotation=others.empty)
        for k in plain
    ]
    function.__signature__ = signature.replace(parameters=[*own, others])  # type: ignore[attr-defined]
    function.__doc__ = (
        f"{inspect.getdoc(function)}\n\nAny of these controls can be an argument. A bad value "
        f"raises a ValueError.\nPrint a dashboard's `controls` for the rest.\n\n"
        f"{listing(tuple(plain), start)}"
    )
    return function


@_naming_its_controls
def explorer(
    *, rules: Rules | None = None, link: str | None = None, **controls: object
) -> Dashboard:
    """Give sliders over one swimmer's speed and endurance. `link` restores a shared view.

    >>> page = sl.explorer(strength=12, wind="gentle breeze")
    >>> page.controls["constitution"].value = 18
    >>> page.result.swimmer.constitution
    18
    """
    return Dashboard("explorer", link, controls, rules=rules)


@_naming_its_controls
def workbench(
    *,
    rules: Rules | None = None,
    baseline: Rules | None = None,
    goals: Sequence[Goal] | None = None,
    link: str | None = None,
    **controls: object,
) -> Dashboard:
    """Tune a draft, which starts as `rules`, against a baseline and goals. `.rules` is the draft.

    >>> sl.workbench(goals=[sl.Goal(distance="100 ft", at_least="95%")]).result.met
    True
    """
    if goals is not None:
        controls["goals"] = goals
    return Dashboard("workbench", link, controls, rules=rules, baseline=baseline)


@_naming_its_controls
def lesson(*, rules: Rules | None = None, link: str | None = None, **controls: object) -> Dashboard:
    """Give six chapters with exercises, counted from 0, and then a swim to play.

    >>> sl.lesson(chapter=6, strength=9).result.swimmer.strength
    9
    """
    return Dashboard("lesson", link, controls, rules=rules)


@_naming_its_controls
def at_the_table(
    *, rules: Rules | None = None, link: str | None = None, **controls: object
) -> Dashboard:
    """Work out a scene, such as a river to cross, for one character or the party.

    >>> sl.at_the_table(question="river", width="130 ft", current=0).result.chance
    1.0
    """
    return Dashboard("at_the_table", link, controls, rules=rules)
