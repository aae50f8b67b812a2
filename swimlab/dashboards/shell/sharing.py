"""Share a view: as a link, as a line of Python, or as a snippet for a blog."""

from html import escape
from typing import TYPE_CHECKING, Any

from swimlab.dashboards.browser.files import Export
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.shell import controls, links
from swimlab.dashboards.shell.widgets import button, column, html, note, row, shown_if
from swimlab.documents.answers import table_note

if TYPE_CHECKING:
    from swimlab.dashboards.shell.dashboard import Dashboard


def sharing(board: "Dashboard") -> Any:
    def code() -> str:
        if found := board.link_code():
            return found
        raise ValueError(
            "This view is too big for a link (the limit is 6 kB). Try a smaller party."
        )

    def python_line() -> str:
        return links.python_line(board.page, code())

    def show_snippet(picture: str) -> None:
        preview.value, made.value = snippet(board, code(), picture), True

    def make_snippet() -> None:
        if board.view.figure is None:
            show_snippet("")
        else:
            camera.photograph(board.view.figure, board.guarded(show_snippet))

    camera, preview = Plot(), html(classes="card")
    made = shown_if(
        preview,
        row(
            Export("Copy the snippet", lambda: str(preview.value), rich=True),
            Export("Download it", lambda: str(preview.value), "swim.html"),
        ),
    )
    pasted = controls.typed("Open a link", "paste it here, then Enter")
    board.on_edit(pasted, lambda link: link.strip() and board.open_link(link))
    buttons = [
        Export("Copy the Python line", board.guarded(python_line)),
        button("Make a blog snippet", board.guarded(make_snippet)),
    ]
    advice = "The Python line rebuilds this view in any notebook."
    if links.shareable(board.page, ""):
        buttons.insert(
            0, Export("Copy the link", board.guarded(lambda: links.shareable(board.page, code())))
        )
        advice = (
            "The link starts a fresh Binder at this very view."
            if links.on_binder()
            else "The link works on any computer where swimlab is running. "
            "For a link that works for everyone, share from Binder."
        )
    return column(row(*buttons), note(advice), pasted, camera, made)


def snippet(board: "Dashboard", code: str, picture: str) -> str:
    answer = board.view.answer
    parts = [f"<p><b>{escape(answer.headline)}</b> {escape(answer.detail)}</p>"]
    if picture:
        words = escape(answer.headline)
        parts.append(f'<p><img src="{escape(picture)}" alt="{words}" style="max-width:100%"></p>')
    small_print = f"{board.view.subject} {table_note(board.rules)}".strip()
    parts.append(f"<p><small>{escape(small_print)}</small></p>")
    if link := links.shareable(board.page, code):
        parts.append(f'<p><a href="{escape(link)}">Try it yourself in swimlab</a></p>')
    else:
        parts.append(
            f"<p>In swimlab: <code>{escape(links.python_line(board.page, code))}</code></p>"
        )
    return "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode()
