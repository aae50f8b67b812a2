"""The tab “Publish”: the post for readers, files to keep, and links."""

import re
from functools import partial

from swimlab.answers.card import printable
from swimlab.core.rules import Rules, units_of
from swimlab.sheets.speeds import is_speed_table
from swimlab.tune.audit import ranks_out_of_order
from swimlab.tune.goals_file import Tuning, read_tuning, tuning_toml
from swimlab.tune.page.drafts import (
    BASELINE,
    GOALS,
    OTHER_DRAFTS,
    draft_place,
    drafts,
    go_to,
    name_box,
    with_drafts,
    with_new_draft,
)
from swimlab.tune.page.fit import applying, waiting_fit
from swimlab.tune.page.scorecard import chips, scores_under
from swimlab.tune.page.speed_table import opened_table
from swimlab.tune.post import write_post
from swimlab.ui.fields import Changes, State
from swimlab.ui.markup import Content, Html, note, row, tag
from swimlab.ui.screen import File, Screen
from swimlab.ui.shared_fields import RULES, UNITS
from swimlab.ui.store import SAID
from swimlab.words.files import read_text
from swimlab.words.text import counted

MORE = "More ways to save and share"
RULE_FILE = "swimming-rules.toml"
PAGE_STYLE = """
body { max-width: 680px; margin: 24px auto; padding: 0 16px; font: 17px/1.5 Georgia, serif;
       overflow-wrap: break-word }
table { display: block; overflow-x: auto; margin: 16px 0; border: 0; border-collapse: collapse;
        font: 15px/1.3 Arial, sans-serif }
th, td { padding: 4px 10px; border: 1px solid #ccc; text-align: left }
"""


def publish_tab(ui: Screen) -> Content:
    state, draft = ui.state, _for_readers(ui.state[RULES])
    baseline, checks = _for_readers(state[BASELINE]), scores_under(state, state[RULES])
    post = write_post(draft, baseline, checks, state[UNITS])
    units = units_of(draft, state[UNITS])
    web_page = printable(draft.name or "Swimming", PAGE_STYLE, post.html)
    return (
        chips(state, state[RULES]),
        _fit_reminder(ui),
        [
            tag("p.notice", f"{odd.title}. {odd.example}")
            for odd in ranks_out_of_order(draft, units)
        ],
        row(
            ui.export("copy_html", "Copy the post", lambda: File(post.html), look="primary"),
            ui.export("download", "Download the post", lambda: File(web_page, "swimming.html")),
            ui.export("download", "Save goals and drafts", partial(_saved, state)),
            ui.upload("Open a file", partial(_opened, state)),
        ),
        note("Paste the post into your blog. Save your goals and drafts to work on them later."),
        ui.fold(MORE, lambda: _more(ui, post.markdown)),
        row(name_box(ui, "Rule's name", draft)),
        tag("div.card.prose.rule-text", Html(post.html), tabindex=0),
    )


def _fit_reminder(ui: Screen) -> Content:
    if (fitted := waiting_fit(ui.state)) is None:
        return None
    return tag(
        "div.notice.row",
        tag("span", "You haven't applied the numbers that Fit suggested, so they aren't here."),
        ui.button("Apply them", applying(fitted), look="primary"),
        ui.button("See them", go_to("goals")),
    )


def _more(ui: Screen, markdown: str) -> Content:
    draft = ui.state[RULES]
    copy = ui.export("copy", "Copy as Markdown", lambda: File(markdown))
    save = ui.export("download", "Save this draft", lambda: File(draft.to_toml(), RULE_FILE))
    return (
        row(copy, save),
        note("The link holds this draft, its starting point and your goals, but no other draft."),
        ui.sharing(),
    )


def _for_readers(rules: Rules) -> Rules:
    """Drop a name that the page made up."""
    return rules.changed({}, name="") if re.fullmatch(r"(Draft|Fit) \d+", rules.name) else rules


def _saved(state: State) -> File:
    every = tuple(drafts(state))
    tuning = Tuning(state[GOALS], state[BASELINE], every, draft_place(state))
    return File(tuning_toml(tuning), "goals-and-drafts.toml", is_backup=True)


def _opened(state: State, data: bytes) -> Changes:
    if is_speed_table(text := read_text(data)):
        return opened_table(state, text)
    found = read_tuning(data)
    if isinstance(found, Rules):
        has_work = state[OTHER_DRAFTS] or state.differs(State(), RULES)
        opened = with_new_draft(state, found) if has_work else {RULES: found}
        return {**opened, SAID: "The rule file is open as a new draft."}
    contents = f"{counted(len(found.goals), 'goal')} and {counted(len(found.drafts), 'draft')}"
    return {
        **with_drafts(found.drafts, found.editing),
        GOALS: found.goals,
        BASELINE: found.baseline,
        SAID: f"Opened {contents}. Undo brings back what was here.",
    }
