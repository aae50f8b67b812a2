"""All that release 3d22f55 offered, and all that it saved, still works."""

import inspect
import json

import pytest

import swimlab as sl
from tests import FIXTURES
from tests.tab import Tab

RELEASE = FIXTURES / "release-3d22f55"


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text("utf-8"))


def assert_accepts(function, old):
    """The old parameters keep their places, kinds and defaults, and new ones are optional."""
    now = {
        f"{p.name} {p.kind.name.lower()}" + ("" if p.default is p.empty else f" = {p.default!r}"): p
        for p in inspect.signature(function).parameters.values()
    }
    assert set(old) <= set(now)
    positional = [each for each in old if "positional" in each]
    assert list(now)[: len(positional)] == positional
    added = [p for text, p in now.items() if text not in old]
    assert all(p.default is not p.empty or p.kind is p.VAR_KEYWORD for p in added)


@pytest.mark.parametrize(("name", "old"), recorded("signatures")["functions"].items())
def test_functions_keep_their_signatures(name, old):
    module, _, name = name.rpartition(".")
    assert_accepts(getattr(sl.plots if module else sl, name), old)


def test_results_keep_their_attributes():
    swim = sl.swim(sl.Swimmer(16, 17))
    results = {
        "Rules": sl.Rules(),
        "Swimmer": swim.swimmer,
        "swim": swim,
        "tread": sl.tread(swim.swimmer),
        "cross": sl.cross(swim, width=9, current=1),
        "play": swim.play(9, seed=1),
        "explain": swim.explain(),
        "solve": sl.solve("checks.bonus", target=0.5, distance=9),
        "what_matters": sl.what_matters(distance=9)[0],
        "audit": sl.audit()[0],
        "publish": sl.publish(),
        "read_party": sl.read_party("str,con\n9,9"),
        "read_speeds": sl.read_speeds("str,sprint,sustained,exhausted\n3,3,2,1"),
    }
    for kind, members in recorded("signatures")["results"].items():
        for name, old in members.items():
            member = getattr(results[kind], name)
            if old is not None:
                assert_accepts(member, old)


@pytest.mark.parametrize(("page", "controls"), recorded("controls").items())
def test_controls_keep_their_names_and_values(page, controls):
    board = getattr(sl, page)()
    for name, old in controls.items():
        start = sl.Rules() if name in ("rules", "baseline") else old["value"]
        assert board.controls[name].value == start, name
    for name, old in controls.items():
        control = board.controls[name]
        start = control.value
        for value in [*old.get("options", old.get("range", ())), start]:
            control.value = value
            assert (control.value, board.error) == (value, ""), name


LINKS = recorded("links") + [
    {"page": page, **old}
    for page, old in json.loads((FIXTURES / "links-version-1.json").read_text("utf-8")).items()
]


@pytest.mark.parametrize("old", LINKS, ids=lambda old: old["page"])
def test_links_open_on_the_same_answer(old):
    board = getattr(sl, old["page"])(link=old["link"])
    assert not board.error and old["says"] in repr(board)
    in_the_app = Tab("explorer", link=old["link"])
    assert in_the_app.frame["page"] == old["page"] and old["says"] in in_the_app.app.summary()
    assert old["page"] != "workbench" or old["says"] in in_the_app.headline


def test_the_browsers_memory_opens_whole():
    storage = {key.removeprefix("swimlab."): text for key, text in recorded("memory").items()}
    tab = Tab("workbench", storage=dict(storage))
    fields = {
        key.slot + key.name: key for page in tab.app.visit.pages.values() for key in page.fields
    }
    for slot, text in storage.items():
        for name, value in json.loads(text)["state"].items():
            key = fields[slot + name]
            assert key.pack(tab[key]) == value
            assert json.loads(tab.storage[slot])["state"][name] == value
    assert not tab.error and "Go back to my" not in tab.text


def test_rule_files_and_the_speeds_download_open_whole():
    assert sl.Rules.load(RELEASE / "standard.toml").yours == {}
    own = sl.Rules.load(RELEASE / "own-table.toml")
    assert (own.name, own.yours) == ("Own table", sl.read_speeds(FIXTURES / "speeds/clean.csv"))
    scaled = sl.Rules.load(RELEASE / "scaled.toml")
    assert scaled == sl.Rules().scaled("exhausted", 1.5).changed({"speeds.5.sprint": 0.55})
    table = sl.Rules().changed(sl.read_speeds(RELEASE / "speeds.csv"))
    assert table == sl.Rules().changed({"speeds.18.exhausted": "1 5/6"})
