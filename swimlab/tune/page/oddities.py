"""The tab “Oddities”: what is odd about the draft, and how it stands beside real swims."""

import json
from functools import lru_cache

from swimlab.answers.real_swims import realism
from swimlab.core.packed_rules import pack_rules, unpack_rules
from swimlab.core.rules import Rules
from swimlab.tune.audit import Finding, audit, many_rolls
from swimlab.tune.page.drafts import BASELINE, baseline_name, goals_for_draft
from swimlab.tune.plots import real_speeds
from swimlab.ui.markup import Content, note, table, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, UNITS


def oddities_tab(ui: Screen) -> Content:
    return ui.section(_audit), ui.section(_real_swims)


def _findings(rules: Rules, units: str) -> list[Finding]:
    return _audited(json.dumps(pack_rules(rules)), units)


@lru_cache(maxsize=8)  # by text, since equal rules may differ in their modifiers' titles
def _audited(packed_rules: str, units: str) -> list[Finding]:
    return audit(unpack_rules(json.loads(packed_rules)), units=units)


def _audit(ui: Screen) -> Content:
    state = ui.state
    found, before = (_findings(state[key], state[UNITS]) for key in (RULES, BASELINE))
    old = {(each.kind, each.modifier): each.example for each in before}
    new = [each for each in found if (each.kind, each.modifier) not in old]
    groups = {
        "Rolls at the table": list(many_rolls(state[RULES], goals_for_draft(state))),
        "New in this draft": new,
        "Not new": [each for each in found if each not in new],
    }

    def told(each: Finding) -> Content:
        title = tag("b", f"{each.title}. ")
        was = old.get((each.kind, each.modifier), each.example)
        if was == each.example:
            return tag("p", title, was)
        return tag("p", title, f"This draft: {each.example}"), note(
            f"{baseline_name(state)}: {was}"
        )

    return [
        (tag("h3", heading), map(told, findings))
        for heading, findings in groups.items()
        if findings
    ] or tag("p", "We found nothing odd in this draft.")


def _real_swims(ui: Screen) -> Content:
    draft = ui.state[RULES]
    return (
        tag("h3", "Compared with real swimmers"),
        table(realism(draft, units=ui.state[UNITS])),
        ui.plot(real_speeds(draft, units=ui.state[UNITS])),
    )
