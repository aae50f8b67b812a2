"""Nothing that its sender can't see leaves in a link, an address, a snippet or an embed."""

import base64
import json
import re
import zlib

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.links import Host
from swimlab.app.pages import PAGES
from swimlab.ui.party_editor import PARTY
from tests.tab import Tab

HOST = Host("local", "http://127.0.0.1:8866/", "https://example.org/swim/")
OWN_COLUMNS = "Name,Str,Con,Email,GM notes\nMARKmember,12,12,MARKemail,MARKnotes\n"
COLD = sl.Rules().with_modifier("mark_gone")
UNDONE = {"workbench": {"rules": COLD.changed({}, name="MARKundone")}}
# Each mark is text that a page may show, or else a number that nothing else comes to.
PLANTED = {
    "explorer": {
        "modifiers": ["mark_gone"],
        "body_weight": 171.717,
        "pinned": {"strength": 9, "constitution": 9, "modifiers": ["mark_gone"]},
    },
    "workbench": {
        "rules": sl.Rules().changed({}, name="MARKdraft"),
        "other_drafts": [sl.Rules().changed({"endurance.sustained": 71717}, name="MARKother")],
        "goals": [sl.Goal(distance=9, name="MARKgoal")],
        "speed_rows": "str,sprint,sustained,exhausted\n10,5,3,1\n# MARKspeeds",
    },
    "lesson": {"lesson_modifiers": ["mark_gone"], "seed": 727272},
    "at_the_table": {
        "party": OWN_COLUMNS,
        "pasted_party": "Name,Str,Con\nMARKpasted,9,9",
        "legs": [sl.Leg(7373, units="metres", modifiers=["mark_gone"])],
        "foe_modifiers": ["mark_gone"],
        "head_start": 7474,
        "minutes": 7575,
        "width": 7676,
    },
}
MARK = re.compile(r"MARK[a-z]+|mark_gone|171\.717|71717|727272|7373|7474|7575|7676")


def planted():
    tab = Tab(host=HOST)
    for page, values in (*UNDONE.items(), *PLANTED.items()):
        tab.do(tab.app.visit.at(page).named(values))
    return tab


def views():
    for page in PAGES:
        keys = {key.name: key for key in page.fields}
        part = next(keys[n] for n in ("view", "section", "chapter", "question") if n in keys)
        for option in part.options:
            for who in keys["who"].options if "who" in keys else [None]:
                yield page.name, {part.name: option} | ({"who": who} if who else {})


def held_by(text):
    """Give some text, with all that is packed into its links and its frame's address."""
    codes = re.findall(r"""(?:state=|link=")(1\.[\w-]+)""", text)
    previews = re.findall(r"<iframe [^#]*#([\w+/=]+)", text)
    assert codes
    return " ".join(
        [
            re.sub(r"1\.[\w-]{20,}|#[\w+/=]+", "", text),
            *(json.dumps(links.decode(code)) for code in codes),
            *(zlib.decompress(base64.b64decode(each)).decode() for each in previews),
        ]
    )


def marks(text):
    return set(re.findall(rf"(?<![\d.])(?:{MARK.pattern})(?!\d)", text))


def in_sight(tab):
    boxes = " ".join(box["value"] for box in tab.soup("input", value=True))
    return marks(f"{tab.text} {boxes}".replace(",", ""))


def leaving(tab):
    """Give all that can be shared from a view."""
    texts = [tab.frame["address"]]
    if "Open a link" in tab.share().text:
        texts += map(
            tab.download, ["Copy the link", "Copy as Python code", "Copy a summary for a blog"]
        )
    return " ".join(map(held_by, texts))


@pytest.fixture(scope="module")
def tab():
    return planted()


@pytest.mark.parametrize(("page", "values"), list(views()), ids=str)
def test_only_what_is_in_sight_leaves_and_it_is_enough(tab, page, values):
    tab.send("go", name=page).do(tab.app.visit.named(values))
    assert marks(leaving(tab)) <= in_sight(tab)
    opened = Tab(link=tab.app.visit.link_code())
    is_preview = "MARKspeeds" in in_sight(tab)  # of a paste that isn't in use, and isn't shared
    assert opened.headline == tab.headline and (is_preview or opened.figures() == tab.figures())


def test_a_party_that_is_shown_leaves_without_its_own_columns():
    tab = planted().send("go", name="at_the_table")
    assert "MARKmember" not in leaving(tab)
    assert marks(leaving(tab.do(tab.app.visit.named({"who": "party"})))) == {
        *("MARKdraft", "MARKmember", "7676")
    }


def test_a_posts_link_to_a_draft_holds_no_goals():
    tab = planted().send("go", name="workbench")
    leaving(tab.do(tab.app.visit.named({"section": "publish"})))
    codes = re.findall(r"state=(1\.[\w-]+)", tab.download("Copy a summary for a blog"))
    assert [marks(held_by(f"state={code}")) for code in codes] == [{"MARKdraft"}] * 2


def test_a_class_link_holds_no_answer_and_no_party():
    tab = planted().send("go", name="lesson")
    tab.do(tab.app.visit.named({"who": "party", "guess": 0, "answer": "MARKanswer"}))
    link = tab.click("For teachers").click("Make a link for the group").shown("The link")
    assert marks(held_by(link)) - {"727272"} == {"MARKdraft"}


def test_a_reload_back_and_a_later_visit_keep_all_that_is_hidden():
    def everything():
        return [tab.app.visit.state.packed(page.fields) for page in PAGES]

    tab = planted()
    before, frame = everything(), tab.frame
    assert tab.reload() and everything() == before
    tab.open("explorer", links.encode("explorer", {"strength": 3}))
    assert everything() != before
    assert tab.reload(frame) and everything() == before
    assert "MARKnotes" in Tab(storage=tab.storage)[PARTY]


def test_ones_own_link_opens_on_ones_own_party_whole_and_asks_nothing():
    tab = Tab("at_the_table", who="party").do({PARTY: OWN_COLUMNS})
    later = Tab(storage=tab.storage, link=tab.app.visit.link_code())
    assert later[PARTY] == OWN_COLUMNS and not later.app.visit.memory.held
