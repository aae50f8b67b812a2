"""A dashboard's state as a link. docs/links.md describes the format."""

import base64
import json
import os
import re
import zlib
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

VERSION = 1
MAX_LINK, MAX_INFLATED = 6_000, 100_000
PAGES = {
    "explorer": ("Explore", "01_explore.ipynb"),
    "workbench": ("Tune", "02_tune.ipynb"),
    "lesson": ("Learn", "03_learn.ipynb"),
    "at_the_table": ("At the table", "04_table.ipynb"),
}
State = dict[str, Any]


def encode(page: str, state: State) -> str:
    """Give the value of the `state` parameter, or "" if the state is too big for a link."""
    text = json.dumps({"page": page, "state": state}, separators=(",", ":")).encode()
    code = f"{VERSION}." + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    return code if len(code) <= MAX_LINK and len(text) <= MAX_INFLATED else ""


def decode(page: str, link: str) -> State:
    """Read a whole link, a Binder link, the Python line, or the bare value."""
    found = re.search(
        r"""(?:^|state=|link=["'])(\d{1,4})\.([\w-]+)(?![\w.-])""",
        unquote(link.strip()[: 2 * MAX_LINK]),
    )
    if not found:
        raise ValueError("it is damaged, or isn't a swimlab link")
    if len(found[1]) + 1 + len(found[2]) > MAX_LINK:
        raise ValueError("it is over the limit of 6 kB")
    if int(found[1]) != VERSION:
        raise ValueError(f"it has version {found[1]}, which needs a newer swimlab")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_INFLATED + 1)
        content = json.loads(text) if inflater.eof else None
        json.dumps(content, allow_nan=False)  # no widget can carry NaN or infinity
    except (ValueError, zlib.error, RecursionError):
        raise ValueError("it is damaged") from None
    if len(text) > MAX_INFLATED:
        raise ValueError("it holds over 100 kB")
    match content:
        case {"page": str(theirs), "state": dict(state)} if theirs in PAGES:
            if theirs != page:
                raise ValueError(f"it is for the page “{PAGES[theirs][0]}”")
            return state
    raise ValueError("it is damaged")


def in_voila() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def requested() -> str | None:
    """Give the state that Voilà was asked for."""
    return parse_qs(os.environ.get("QUERY_STRING", "")).get("state", [None])[0]


def sibling(page: str, code: str) -> str:
    return PAGES[page][1] + (f"?state={code}" if code else "")


def on_binder() -> bool:
    return bool(os.environ.get("BINDER_LAUNCH_HOST") and _binder_request())


def _binder_request() -> str:
    # The persistent one names the commit, so that the link outlives changes to the repository.
    return os.environ.get("BINDER_PERSISTENT_REQUEST") or os.environ.get("BINDER_REQUEST", "")


def shareable(page: str, code: str) -> str | None:
    """Build a link from the state alone: the page's own address may hold a token."""
    if on_binder():
        path = quote(f"voila/render/notebooks/{sibling(page, code)}", safe="")
        host = os.environ["BINDER_LAUNCH_HOST"].rstrip("/")
        return f"{host}/{_binder_request().lstrip('/')}?urlpath={path}"
    if in_voila():
        address = urlsplit(os.environ["VOILA_REQUEST_URL"])
        return f"{address.scheme}://{address.netloc}{address.path}?state={code}"
    return None


def python_line(page: str, code: str) -> str:
    return f'sl.{page}(link="{code}")'
