"""The tab “Oddities”: what is odd about the draft, and how it stands beside real swims."""

from functools import lru_cache

from swimlab.answers.real_swims import realism
from swimlab.core.modifiers import Modifier
from swimlab.core.rules import Rules
from swimlab.tune.audit import Finding, audit, many_rolls
from swimlab.tune.page.drafts import BASELINE, baseline_words, goals_for_draft
from swimlab.tune.plots import real_speeds
from swimlab.ui.markup import Content, table, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, UNITS


def oddities_tab(ui: Screen) -> Content:
    draft, units = ui.state[RULES], ui.state[UNITS]
    return (
        ui.section(_findings),
        tag("h3", "Compared with real swimmers"),
        table(realism(draft, units=units)),
        ui.plot(real_speeds(draft, units=units)),
    )


@lru_cache(maxsize=8)  # an audit is slow. Equal rules may differ in their modifiers' titles
def _audit(rules: Rules, modifiers: tuple[Modifier, ...], units: str) -> list[Finding]:
    return audit(rules, units=units)


def _findings(ui: Screen) -> Content:
    state, draft = ui.state, ui.state[RULES]
    found, before = (
        _audit(rules, (*rules.modifiers.values(),), state[UNITS])
        for rules in (draft, state[BASELINE])
    )
    old = {(each.kind, each.modifier) for each in before}
    new = [each for each in found if (each.kind, each.modifier) not in old]
    groups = {
        "Rolls at the table": list(many_rolls(draft, goals_for_draft(state))),
        "New in this draft": new,
        f"Also in {baseline_words(state)}": [each for each in found if each not in new],
    }
    return [
        (tag("h3", heading), [tag("p", tag("b", f"{f.title}. "), f.example) for f in findings])
        for heading, findings in groups.items()
        if findings
    ] or tag("p", "We found nothing odd in this draft.")
