"""Above and below every page: the way to the other pages, the rule set in use, and sharing."""

from html import escape
from typing import TYPE_CHECKING, Any

from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.dashboards.browser.files import Upload
from swimlab.dashboards.browser.page import Stored
from swimlab.dashboards.shell import links
from swimlab.dashboards.shell.controls import rules_from
from swimlab.dashboards.shell.memory import unpack
from swimlab.dashboards.shell.sharing import sharing
from swimlab.dashboards.shell.widgets import button, column, fold, html, note, row
from swimlab.documents.publishing import POST
from swimlab.wording.text import counted

if TYPE_CHECKING:
    from swimlab.dashboards.shell.dashboard import Dashboard


def header(board: "Dashboard") -> str:
    if links.in_voila():
        items = [
            f'<a aria-current="page">{title}</a>' if page == board.page else page_link(board, page)
            for page, (title, _) in links.PAGES.items()
        ]
    else:
        items = [f'<a aria-current="page">{links.PAGES[board.page][0]}</a>']
    rules = board.rules
    in_use = '<span class="sl-note sl-standard">Standard rules</span>'
    if rules.yours or rules.name:
        words = f"{rules.name or 'Tuned rules'}: {counted(len(rules.yours), 'value')} of yours"
        in_use = (
            f'<span class="sl-note"><span class="sl-label sl-yours">{escape(words)}</span></span>'
        )
    return f'<div class="sl-header"><b>swimlab</b><nav>{"".join(items)}</nav>{in_use}</div>'


def page_link(board: "Dashboard", page: str) -> str:
    """Link to another page, taking the rule set along."""
    rules = board.last_good["rules"]
    is_usual = rules == board.start["rules"]
    code = "" if is_usual else links.encode(page, {"rules": rules})
    return f'<a href="{links.sibling(page, code)}">{links.PAGES[page][0]}</a>'


def footer(board: "Dashboard") -> Any:
    folds = [fold("Share this view", lambda: sharing(board))]
    if board.page != "workbench":
        folds.append(fold("Use other rules", lambda: _rule_picker(board)))
    credit = (
        f'The rule is Alexis Smolensk\'s: <a href="{POST}" target="_blank" rel="noopener">'
        "Swimming</a>, The Tao of D&amp;D, 2015. Diving, fighting in water, towing, ropes and "
        "shedding armour aren't covered."
    )
    return column(*folds, html(credit, "note"), classes="footer")


def _rule_picker(board: "Dashboard") -> Any:
    def use_draft(stored: Stored) -> None:
        if "draft" not in stored:
            raise ValueError("This browser has no draft yet. Make one on the page “Tune”.")
        board.update(rules=rules_from(unpack(stored["draft"])["rules"]))

    return column(
        note("This page can run on your draft from the page “Tune”, or on a saved rule file."),
        row(
            button("Use my draft", lambda: board.browser.recall(board.guarded(use_draft))),
            Upload(
                "Load a rule file", board.guarded(lambda data: board.update(rules=Rules.load(data)))
            ),
            button("Use the standard rules", lambda: board.update(rules=DEFAULT_RULES)),
        ),
    )
