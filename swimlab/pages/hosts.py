"""Where the pages are running, which decides what a link to them looks like."""

import os
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qs, quote, urljoin

from swimlab.pages.shell.page import Page

_ADVICE = {
    "notebook": "The Python line rebuilds this view in JupyterLab.",
    "local": "The link works on any computer where swimlab is running. "
    "For a link that works for everyone, share from Binder.",
    "binder": "The link starts a fresh Binder at this very view.",
}


@dataclass(frozen=True)
class Host:
    kind: Literal["notebook", "local", "binder"] = "notebook"
    base: str = ""  # what a shared link starts with. A notebook has one only on Binder

    @property
    def is_app(self) -> bool:
        """A notebook's cell shows one page. Anywhere else, all four share the window."""
        return self.kind != "notebook"

    @property
    def advice(self) -> str:
        return _ADVICE["binder" if self.kind == "notebook" and self.base else self.kind]

    def address(self, page: Page, code: str = "") -> str:
        """Give a page's address, relative to that of any other."""
        return page.notebook + (f"?state={code}" if code else "")

    def link(self, page: Page, code: str) -> str | None:
        """Build a link from the state alone: the page's own address may hold a token."""
        if self.kind != "local" and self.base:
            path = quote(f"voila/render/notebooks/{self.address(page, code)}", safe="")
            return f"{self.base}?urlpath={path}"
        return self.base + self.address(page, code) if self.base else None


def kernel_host() -> Host:
    """Read what Voilà and Binder tell a kernel."""
    told = os.environ
    # The persistent one names the commit, so that the link outlives changes to the repository.
    request = told.get("BINDER_PERSISTENT_REQUEST") or told.get("BINDER_REQUEST")
    launcher = request and told.get("BINDER_LAUNCH_HOST")
    binder = f"{launcher.rstrip('/')}/{request.lstrip('/')}" if launcher and request else ""
    if "VOILA_REQUEST_URL" not in told:
        return Host("notebook", binder)
    return (
        Host("binder", binder) if binder else Host("local", urljoin(told["VOILA_REQUEST_URL"], "."))
    )


def requested_link() -> str | None:
    """Give the state that Voilà was asked for."""
    return parse_qs(os.environ.get("QUERY_STRING", "")).get("state", [None])[0]
