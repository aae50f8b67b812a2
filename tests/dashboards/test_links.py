import base64
import json
import random
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

import swimlab as sl
from swimlab.dashboards.shell import links
from tests import FIXTURES

DRAFT = sl.Rules().changed(sl.read_speeds(FIXTURES / "speeds/clean.csv"), name="李 <b>")
RELEASED = json.loads((FIXTURES / "links-version-1.json").read_text("utf-8"))


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("page", "values"),
    [
        (sl.explorer, {"strength": 9, "units": "feet", "view": "map", "speed_limit": "1 1/2"}),
        (sl.workbench, {"section": "audit", "dice": "4d6 drop lowest", "baseline": DRAFT}),
        (sl.lesson, {"chapter": 6, "clock": 80.0, "rolls": [[4]]}),
        (sl.at_the_table, {"who": "party", "party": "name,str,con\n=1+1,9,9", "hazard": True}),
    ],
)
def test_a_link_restores_the_whole_view(page, values):
    board = page(rules=DRAFT)
    board.update(**values)
    code = board.link_code()
    for link in (
        code,
        f"http://127.0.0.1/?token=x&state={code}",
        links.python_line(board.page, code),
    ):
        again = page(link=link)
        assert (again.error, again.state(), repr(again)) == ("", board.state(), repr(board))


@pytest.mark.parametrize("page", RELEASED)
def test_links_of_version_1_still_open(page):
    board = getattr(sl, page)(link=RELEASED[page]["link"])
    assert not board.error and RELEASED[page]["says"] in repr(board)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("hello", "damaged"),
        (links.encode("explorer", {"strength": 9})[:-3], "damaged"),
        ("2.abc", "newer swimlab"),
        ("1." + "A" * 6000, "6 kB"),
        (packed(" " * 200_000), "100 kB"),
        (packed("[" * 50_000), "damaged"),
        (packed('{"page": "explorer", "state": {"body_weight": NaN}}'), "damaged"),
        (links.encode("lesson", {}), "for the page “Learn”"),
        (links.encode("explorer", {"fins": True, "strength": 99}), "out of range"),
        (links.encode("explorer", {"fins": True, "distance": -1}), "0 or more"),
        (links.encode("explorer", {"view": None}), "missing"),
        (links.encode("explorer", {"pinned": {"strength": 3}}), "damaged"),
        (
            links.encode("explorer", {"rules": {"name": "", "yours": {"checks.die": "0"}}}),
            "above 0",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_opens_the_defaults_with_a_message(link, message):
    board = sl.explorer(link=link)
    assert message in board.error and board.state() == board.defaults


def test_a_party_too_big_for_a_link_still_works():
    names = (random.Random(n).randbytes(20).hex() for n in range(1000))
    board = sl.at_the_table()
    board.update(who="party", party="name,str,con\n" + "".join(f"{n},12,20\n" for n in names))
    assert repr(board).startswith("Certain that everyone") and board.link_code() == ""


def test_a_binder_link_launches_and_has_no_token(monkeypatch):
    code = links.encode("explorer", {"strength": 9})
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/swimlab/main")
    monkeypatch.setenv(
        "VOILA_REQUEST_URL", "https://hub.example/user/x/voila/render/a?token=SECRET"
    )
    monkeypatch.setenv("QUERY_STRING", f"state={code}&token=SECRET")
    assert sl.explorer().controls["strength"].value == 9
    link = links.shareable("explorer", code)
    assert link.startswith("https://binder.example/v2/gh/owner/swimlab/main?urlpath=voila%2Frender")
    assert parse_qs(urlsplit(link).query) == {
        "urlpath": [f"voila/render/notebooks/01_explore.ipynb?state={code}"]
    }
    assert links.decode("explorer", link) == {"strength": 9}
    monkeypatch.delenv("BINDER_REQUEST")
    assert "SECRET" not in links.shareable("explorer", code)
