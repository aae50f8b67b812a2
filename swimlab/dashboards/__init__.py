"""Controls -> a frozen scenario -> its result -> the view."""

from swimlab.core.rules import Rules
from swimlab.dashboards.pages.explorer import Explorer
from swimlab.dashboards.pages.lesson import Lesson
from swimlab.dashboards.pages.table import AtTheTable
from swimlab.dashboards.pages.workbench import Workbench


def explorer(*, rules: Rules | None = None, link: str | None = None) -> Explorer:
    """Sliders over one swimmer's speed and endurance. `link` restores a shared view."""
    return Explorer(link, rules=rules)


def workbench(
    *, rules: Rules | None = None, baseline: Rules | None = None, link: str | None = None
) -> Workbench:
    """Tune a draft, which starts as `rules`, against a baseline. `.rules` is the draft."""
    return Workbench(link, rules=rules, baseline=baseline)


def lesson(*, rules: Rules | None = None, link: str | None = None) -> Lesson:
    """Six chapters with exercises, and a swim to play."""
    return Lesson(link, rules=rules)


def at_the_table(*, rules: Rules | None = None, link: str | None = None) -> AtTheTable:
    """A river to cross or a wait for help, for one character or the party."""
    return AtTheTable(link, rules=rules)
