"""The pages as Jupyter widgets."""

from swimlab.core.rules import Rules
from swimlab.widgets.dashboard import Dashboard
from swimlab.widgets.plot_view import PlotView

__all__ = ["PlotView", "at_the_table", "explorer", "lesson", "workbench"]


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
