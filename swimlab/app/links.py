"""A page's state as a link, and where the pages run, which decides what a link looks like."""

import base64
import json
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from swimlab.core.rules import Rules
from swimlab.ui.fields import AnyField, State
from swimlab.ui.page import Page
from swimlab.words.text import quoted

VERSION = 1
MAX_LINK, MAX_INFLATED = 6_000, 100_000
_DAMAGED = "part of it is missing or damaged. Copy the whole link again"


def as_shared(state: State, keys: Iterable[AnyField]) -> State:
    """Give some fields without the parts that their sender can't see."""
    return State({key: key.shared(state[key], state) for key in keys})


def encode(page: str, values: Mapping[str, object]) -> str:
    """Give the value of the `state` parameter, or "" if the state is too big for a link."""
    text = json.dumps({"page": page, "state": values}, separators=(",", ":")).encode()
    code = f"{VERSION}." + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    return code if len(code) <= MAX_LINK and len(text) <= MAX_INFLATED else ""


def decode(link: str) -> tuple[str, dict[str, object]]:
    """Give the page and the values of a whole link, a Binder link, the Python line or a code."""
    found = re.search(
        r"""(?:^\W*|state=|link=["'])(\d{1,4})\.([\w-]+)""",
        unquote(link.strip()[: 2 * MAX_LINK]),
        re.ASCII,
    )
    if not found:
        raise ValueError("it isn't a swimlab link")
    if len(found[1]) + 1 + len(found[2]) > MAX_LINK:
        raise ValueError("it is longer than 6,000 characters")
    if int(found[1]) != VERSION:
        raise ValueError("it was made by a newer swimlab")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_INFLATED + 1)
        content = json.loads(text) if inflater.eof else None
        json.dumps(content, allow_nan=False)  # no field can hold NaN or infinity
    except (ValueError, zlib.error, RecursionError):
        raise ValueError(_DAMAGED) from None
    if len(text) > MAX_INFLATED:
        raise ValueError("it holds more than 100 kB")
    match content:
        case {"page": str(page), "state": dict(values)}:
            return page, values
    raise ValueError(_DAMAGED)


# How the command tells its kernels of its options.
RULES_VARIABLE = "SWIMLAB_RULES"  # the text of a rule file
SITE_VARIABLE = "SWIMLAB_SITE"  # the address of a published site, for links to lead to

_ADVICE = {
    "notebook": "Run this line in a notebook to see the same view.",
    "local": "This link opens only on a computer that is running swimlab. "
    "For anyone else, take a screenshot.",
    "binder": "Anyone can open this link. It starts swimlab on Binder, which may take a minute.",
    "site": "Anyone can open this link in a browser.",
}


@dataclass(frozen=True)
class Host:
    kind: Literal["notebook", "local", "binder", "site"] = "notebook"
    base: str = ""  # what a shared link starts with. A notebook has one only on Binder
    site: str = ""  # a published site, which is the best place for a link to lead
    rules: Rules | None = None  # an author's, which this site was built on

    @property
    def is_app(self) -> bool:
        """A notebook's cell shows one page. Anywhere else, all four share the window."""
        return self.kind != "notebook"

    @property
    def advice(self) -> str:
        if self.site:
            return _ADVICE["site"]
        return _ADVICE["binder" if self.kind == "notebook" and self.base else self.kind]

    def address(self, page: Page, code: str = "") -> str:
        """Give a page's address, relative to that of any other."""
        if self.kind == "site":
            return f"?state={code}" if code else f"?page={page.name}"
        return page.notebook + (f"?state={code}" if code else "")

    def link(self, page: Page, code: str) -> str | None:
        """Build a link from the state alone: the page's own address may hold a token."""
        if self.site:
            return f"{self.site}?state={code}"
        if self.kind != "local" and self.base:
            path = quote(f"voila/render/notebooks/{self.address(page, code)}", safe="")
            return f"{self.base}?urlpath={path}"
        return self.base + self.address(page, code) if self.base else None


def site_address(text: str) -> str:
    """Tidy a site's address, as typed or as copied from a browser.

    >>> site_address("https://example.org/swim?state=1.eJy")
    'https://example.org/swim/'
    """
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"A site's address must start with https://, and {quoted(text)} doesn't.")
    path = parts.path if parts.path.endswith(("/", ".html")) else parts.path + "/"
    host = parts.netloc.rpartition("@")[2]  # a password mustn't travel in links
    return f"{parts.scheme}://{host}{quote(path, safe='/%')}"


def kernel_host() -> Host:
    """Read what Voilà, Binder and the user tell a kernel."""
    told = os.environ
    # The persistent one names the commit, so that the link outlives changes to the repository.
    request = told.get("BINDER_PERSISTENT_REQUEST") or told.get("BINDER_REQUEST")
    launcher = request and told.get("BINDER_LAUNCH_HOST")
    binder = f"{launcher.rstrip('/')}/{request.lstrip('/')}" if launcher and request else ""
    site = site_address(told[SITE_VARIABLE]) if told.get(SITE_VARIABLE) else ""
    if "VOILA_REQUEST_URL" not in told:
        return Host("notebook", binder, site)
    if binder:
        return Host("binder", binder, site)
    return Host("local", urljoin(told["VOILA_REQUEST_URL"], "."), site)


def requested_link() -> str | None:
    """Give the state that Voilà was asked for."""
    return parse_qs(os.environ.get("QUERY_STRING", "")).get("state", [None])[0]
