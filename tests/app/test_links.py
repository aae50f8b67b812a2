import base64
import json
import random
import re
import zlib
from bisect import bisect
from urllib.parse import parse_qs, urlsplit

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.links import kernel_host
from swimlab.ui.shared_fields import STRENGTH
from tests import FIXTURES
from tests.tab import Tab

DRAFT = (
    sl.Rules()
    .changed(sl.read_speeds(FIXTURES / "speeds/clean.csv"), name="李 <b>")
    .with_modifier("cold", title="Cold <i>", endurance_percent=-50)
)


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("page", "values"),
    [
        (
            sl.explorer,
            {"units": "feet", "view": "map", "speed_limit": "1 1/2", "modifiers": ["cold"]},
        ),
        (sl.workbench, {"section": "audit", "baseline": DRAFT}),
        (sl.lesson, {"chapter": 6, "clock": 80.0, "rolls": [[4]]}),
        (sl.at_the_table, {"who": "party", "party": "name,str,con\n=1+1,9,9", "hazard": True}),
    ],
)
def test_a_link_restores_the_whole_view_however_it_is_passed_on(page, values):
    board = page(rules=DRAFT)
    board.update(**values)
    code = board.link_code()
    for link in (
        code,
        f"http://127.0.0.1/?token=x&state={code}",
        f"Look (http://127.0.0.1/?state={code}).",
        f"<{code}>.",
        f'sl.page(link="{code}")',
    ):
        again = page(link=link)
        assert (again.error, again.link_code(), repr(again)) == ("", code, repr(board))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("hello", "isn't a swimlab link"),
        (links.encode("explorer", {"strength": 9})[:-3], "damaged"),
        (packed(" " * 200_000), "100 kB"),
        (packed("[" * 50_000), "damaged"),
        (packed('{"page": "explorer", "state": {"body_weight": NaN}}'), "damaged"),
        (links.encode("lesson", {}), "“Learn”"),
        (links.encode("explorer", {"fins": True, "strength": 99}), "99"),
        (links.encode("explorer", {"view": None}), "“speed”"),
        (links.encode("explorer", {"nope": 1}), "no control “nope”"),
        (links.encode("explorer", {"pinned": {"strength": 3}}), "damaged"),
        (
            links.encode("explorer", {"rules": {"name": "", "yours": {"checks.die": "0"}}}),
            "Check die",
        ),
    ],
    ids=lambda value: re.sub(r"\W", "", value)[:20],
)
def test_a_bad_link_opens_the_defaults_with_a_message(link, message):
    board = sl.explorer(link=link)
    assert message in board.error and board.link_code() == sl.explorer().link_code()


JUNK = [None, True, -1, 10**40, 0.5, "", "x", [], [-1], [[-1]], [None], [{}], {}, {"x": 1}]


@pytest.mark.parametrize("page", ["explorer", "workbench", "lesson", "at_the_table"])
def test_no_value_in_a_link_breaks_a_page(page):
    tab = Tab(page)
    visit = tab.app.visit
    for key in visit.page.fields:
        for value in JUNK:
            try:
                visit = visit.linked_to(links.encode(page, {key.name: value}))
            except ValueError:
                continue
            visit.drawn()


def test_the_same_link_can_be_pasted_twice_and_leads_to_its_own_page():
    link = Tab().set("Strength", 9).click("Share this view").shown("The link")
    tab = Tab("at_the_table").click("Share this view").set("Open a link", link)
    assert (tab.frame["page"], tab[STRENGTH]) == ("explorer", 9)
    assert tab.set("Strength", 20).set("Open a link", link)[STRENGTH] == 9


def test_what_a_link_leaves_out_does_not_change_its_answer():
    tab = Tab().set("Fins", True).open("explorer", links.encode("explorer", {"strength": 16}))
    assert tab.headline == Tab().headline


def test_a_length_that_a_link_leaves_out_is_as_long_as_ever_in_the_links_units():
    link = Tab("at_the_table", units="feet").app.visit.link_code()
    assert "head_start" not in links.decode(link)[1]
    feet, metres = (
        sl.at_the_table(link=each).controls["head_start"].value for each in (link, None)
    )
    assert feet * 0.3048 == pytest.approx(metres)


def test_a_link_cannot_set_a_learners_progress():
    assert sl.lesson(link=links.encode("lesson", {"done": [0]})).controls["done"].value == []


def test_a_link_or_a_memory_may_name_a_modifier_that_the_rules_lack():
    board = sl.explorer(link=links.encode("explorer", {"modifiers": ["finz"]}))
    assert (board.error, board.result.swimmer.has) == ("", ())


def test_a_party_too_big_for_a_link_still_works():
    names = (random.Random(n).randbytes(20).hex() for n in range(1000))
    board = sl.at_the_table()
    board.update(who="party", party="name,str,con\n" + "".join(f"{n},12,20\n" for n in names))
    assert len(board.result) == 1000 and board.link_code() == ""


def test_a_binder_link_launches_and_has_no_token(monkeypatch):
    def shared():
        return Tab(host=kernel_host(), link=code).click("Share this view").shown("The link")

    code = Tab().set("Strength", 9).app.visit.link_code()
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/swimlab/main")
    monkeypatch.setenv(
        "VOILA_REQUEST_URL", "https://hub.example/user/x/voila/render/a?token=SECRET"
    )
    monkeypatch.setenv("QUERY_STRING", f"state={code}&token=SECRET")
    assert sl.explorer().controls["strength"].value == 9
    assert shared().startswith("https://binder.example/v2/gh/owner/swimlab/main?urlpath=voila%2F")
    assert parse_qs(urlsplit(shared()).query) == {
        "urlpath": [f"voila/render/notebooks/01_explore.ipynb?state={code}"]
    }
    assert links.decode(shared()) == links.decode(code)
    monkeypatch.delenv("BINDER_REQUEST")
    assert "SECRET" not in shared()


NOISE = random.Random(0).randbytes(links.MAX_LINK).hex()


def test_a_link_may_hold_exactly_100_kb():
    room = 100_000 - len('{"page":"p","state":{"x":""}}')
    assert links.decode(links.encode("p", {"x": "a" * room})) == ("p", {"x": "a" * room})
    assert links.encode("p", {"x": "a" * (room + 1)}) == ""


def test_a_link_may_be_exactly_6_kb_long():
    def made(size):
        return links.encode("p", {"x": NOISE[:size]})

    longest = made(bisect(range(len(NOISE)), False, key=lambda size: not made(size)) - 1)
    assert len(longest) == 6000 and links.decode(longest)[0] == "p"
    with pytest.raises(ValueError, match="6,000"):
        links.decode(longest + "A")


def test_a_link_needs_no_escaping_in_an_address_and_opens_however_it_ends():
    for size in range(500):
        link = links.encode("p", {"x": NOISE[:size]})
        assert re.fullmatch(r"1\.[\w-]+", link) and links.decode(link)[1] == {"x": NOISE[:size]}


def test_words_in_any_script_may_follow_a_link():
    assert links.decode(packed(json.dumps({"page": "p", "state": {}})) + "です") == ("p", {})


def test_a_newer_link_is_refused_by_its_version():
    with pytest.raises(ValueError, match="newer"):
        links.decode("2.abc")
