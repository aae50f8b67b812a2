"""The site's way in to the pages: JSON from the worker, and JSON back.

A newcomer is answered by Explore alone, while the other pages are on their way.
"""

import gc
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module

from swimlab.app import links
from swimlab.app.app import App, Frame, Message
from swimlab.app.frame import framed
from swimlab.app.links import Host
from swimlab.app.sharing import embedded
from swimlab.core.rules import Rules
from swimlab.explore.page import EXPLORE
from swimlab.ui.page import Page
from swimlab.ui.shared_fields import RULES

_TO_IMPORT = ["tune.page", "learn.page", "table.page", "app.pages"]
# The header needs no more of the others than their names.
_EXPLORE_ALONE = (
    EXPLORE,
    Page("workbench", "Tune", "", (), lambda ui: None),
    Page("lesson", "Learn", "", (), lambda ui: None),
    Page("at_the_table", "At the table", "", (), lambda ui: None),
)


def import_more() -> bool:
    """Import one more of the other pages, and say whether any are left."""
    sys.path_importer_cache.clear()  # folders have gained files
    import_module(f"swimlab.{_TO_IMPORT[0]}")
    del _TO_IMPORT[0]
    gc.freeze()
    return bool(_TO_IMPORT)


class NotHereYet(BaseException):
    """A module hasn't arrived. This is no Exception, so that the app lets it through."""

    @classmethod
    def find_spec(cls, *arguments: object) -> None:
        raise cls


@contextmanager
def _stopping_at_a_missing_module() -> Iterator[None]:
    sys.meta_path.append(NotHereYet)
    try:
        with suppress(NotHereYet):
            yield
    finally:
        sys.meta_path.remove(NotHereYet)


class Site:
    def __init__(self, rules: str, address: str, page: str, link: str, is_embedded: bool) -> None:
        """`rules` is the text of the rule file that the site was built on, if any."""
        with suppress(ValueError):  # the app says what is wrong with it
            page = links.decode(link)[0]
        self._page = page if page in (each.name for each in _EXPLORE_ALONE) else EXPLORE.name
        self._rules, self._address, self._link = rules, address, link
        self._is_embedded = is_embedded
        self._early: App | None = None  # of Explore alone
        self._whole: App | None = None
        self._early_messages: list[Message] = []
        self._unsent: dict[str, str] = {}  # for the browser to remember

    def receive(self, text: str) -> str | None:
        """Give the answer, or None if that needs the other pages."""
        message = json.loads(text)
        if self._is_embedded:
            # A post shows the same to every reader: it neither reads their work nor writes over it.
            message |= {"stored": {}, "changed": []}
        frame = self._early_answer(message) if _TO_IMPORT else self._whole_answer(message)
        if frame is None:
            return None
        if self._is_embedded:
            return json.dumps({"id": frame["id"], "html": frame["html"]})
        return json.dumps(frame)

    def catch_up(self) -> App:
        """Give the app with all four pages, which has been told all that the early one was."""
        if self._whole is None:
            self._whole = self.new_app()
            for message in self._early_messages:
                self._unsent |= self._whole.receive(message).get("remember", {})
            self._early, self._early_messages = None, []
        return self._whole

    def new_app(self, pages: Sequence[Page] | None = None) -> App:
        own = Rules.load(self._rules) if self._rules else None
        return App(
            self._page,
            Host("site", site=self._address, rules=own),
            given={"rules": own} if own else {},
            link=self._link,
            around=embedded if self._is_embedded else framed,
            pages=pages,
        )

    def _whole_answer(self, message: Message) -> Frame:
        frame = self.catch_up().receive(message)
        unsent, self._unsent = self._unsent, {}
        return frame | {"remember": unsent | frame.get("remember", {})}

    def _early_answer(self, message: Message) -> Frame | None:
        if self._page != EXPLORE.name or message.get("stored") or message.get("snapshot"):
            return None  # saved work may belong to any page
        with _stopping_at_a_missing_module():
            app = self._early = self._early or self.new_app(_EXPLORE_ALONE)
            frame = app.receive(message)
            # A complaint may be only for want of another page, and the draft is Tune's to write.
            is_doubtful = app.visit.complaint or RULES.slot in frame["remember"]
            if app.visit.page is EXPLORE and not is_doubtful:
                self._early_messages.append(message)
                return frame
        return None


# The rest is for the build.


def clean_rules(file: memoryview) -> str:
    return Rules.load(bytes(file)).to_toml()


def first_screen(rules: str, is_embedded: bool) -> str:
    return Site(rules, "index.html", "", "", is_embedded).new_app().html


def rehearse() -> list[str]:
    """Answer a newcomer, and give the files that have been imported by then."""
    hello = json.dumps({"id": "hello", "kind": "hello", "stored": {}, "changed": []})
    for is_embedded in (False, True):
        Site("", "index.html", "", "", is_embedded).receive(hello)
    paths = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [path.removeprefix("/library/") for path in paths if path]


# The collector has been off since Python started, as all that imports make is here to stay.
gc.freeze()
gc.enable()
