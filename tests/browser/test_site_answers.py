"""The site's Python is pruned, and has 32-bit integers. It must answer as the library does."""

import json
import random
import re
from collections import Counter
from math import isclose

import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.links import Host
from swimlab.app.pages import PAGES
from swimlab.learn import progress
from swimlab.words.chances import chance_text
from tests.app.test_any_visit import FILES, edit, least_pressed
from tests.tab import Tab
from tests.test_release import LINKS

WALKS = [
    *((page.name, None, 200) for page in PAGES),
    # The rarer kinds of plot, which a walk may miss.
    ("explorer", links.encode("explorer", {"view": "map"}), 0),
    ("workbench", links.encode("workbench", {"section": "matters"}), 20),
]
START = """name => {
  const worker = (globalThis.worker = new Worker(name));
  globalThis.ask = (message) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data: { frame, failure } }) => frame ? resolve(frame) : failure && reject(failure);
    worker.postMessage({ message: JSON.parse(message) });
  });
}"""  # noqa: E501


class SiteTab(Tab):
    """A tab whose Python is in the site's own worker."""

    def __init__(self, browser_page, *page, **settings):
        self.browser_page, self.app = browser_page, self
        super().__init__(*page, **settings)

    def open(self, page, link=None, *, is_reload=False, view=None):
        opening = {"address": self.host.site, "page": page, "link": link or ""}
        opening |= {"isEmbedded": False, "folder": self.host.site}
        self.browser_page.evaluate("opening => worker.postMessage({ opening })", opening)
        snapshot = self.frame.get("snapshot")
        return self.send("hello", snapshot=snapshot, is_reload=is_reload, view=view)

    def receive(self, message):
        return json.loads(self.browser_page.evaluate("text => ask(text)", json.dumps(message)))

    @property
    def error(self):
        return " ".join(re.findall(r"went wrong inside[^<]*", self.frame["html"]))


class Twin(Tab):
    """A tab of the installed library. All that it does, the site does too, with the same result."""

    def __init__(self, site, numbers_drawn):
        self.site, self.numbers_drawn, self.met = site, numbers_drawn, set()
        self.host, self.given = site.host, {}
        self.catch_up()

    def catch_up(self):
        """Take the site's state, which has dice of its own, and reload both."""
        site = self.site
        self.storage, self.known, self.frame = dict(site.storage), dict(site.known), site.frame
        site.reload()
        self.reload()

    def send(self, kind, **message):
        self.numbers_drawn.clear()
        super().send(kind, **message)
        if kind == "hello":
            return self
        self.site.send(kind, **message)
        if self.frame["page"] == "workbench":  # where work is sliced by the clock
            self.site.wait()
            while soon := self.soup.find(attrs={"data-soon": True}):
                self.met.add("fit")
                super().send("act", name=soon["data-soon"])
        if self.numbers_drawn:
            self.catch_up()
        assert self.site.text.split(". ") == self.text.split(". ")
        assert exported(self.site) == exported(self)
        pairs = zip(parts(self.site.figures()), parts(self.figures()), strict=True)
        assert [(a, b) for a, b in pairs if a != b and not isclose(a, b, rel_tol=1e-6)] == []
        self.met |= {trace["type"] for figure in self.figures() for trace in figure["data"]}
        return self


def exported(tab):
    """Leave out a frame's packed picture, whose floats may differ in their last digit."""
    return re.sub(r"(<iframe [^#]*)#[\w+/=]*", r"\1", tab.frame.get("file", {}).get("text", ""))


def parts(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [part for each in inner for part in parts(each)]
    return [value]


@pytest.fixture
def open_tab(user, site):
    user.page.goto(site.url + "embed.html")
    user.page.evaluate(START, next(site.folder.glob("worker-*")).name)
    return lambda *page, **link: SiteTab(user.page, *page, host=Host("site", site=site.url), **link)


def test_seeded_swims_have_the_librarys_answers(open_tab):
    dice = random.Random(12)
    for _ in range(25):
        strength, constitution, wind = dice.randint(6, 25), dice.randint(3, 19), dice.randint(0, 4)
        swim = sl.swim(sl.Swimmer(strength, constitution), wind=wind)
        hexes = int(swim.reach(1)) + dice.randint(1, 40)
        values = {"strength": strength, "constitution": constitution, "wind": wind}
        link = links.encode("explorer", values | {"distance": hexes, "units": "hexes"})
        tab = open_tab(link=link)
        assert chance_text(swim.chance_at(hexes)) in tab.soup.h2.text, values
        assert tab.text == Tab(link=link, host=tab.host).text


def test_each_released_link_opens_on_its_own_page_and_answer(open_tab):
    for old in LINKS:
        tab = open_tab(link=old["link"])
        here = Tab(link=old["link"], host=tab.host)
        assert (tab.frame["page"], tab.soup.h2.text) == (old["page"], here.soup.h2.text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_party_is_read_as_excel_saves_it(open_tab, encoding):
    tab = open_tab(link=links.encode("at_the_table", {"who": "party"})).click("Paste")
    assert "Zoë d’Œuf" in tab.upload("Upload", "Name,Str,Con\nZoë d’Œuf,9,9".encode(encoding)).text


def press_something_new(tab, dice, pressed):
    button = least_pressed(tab, dice, pressed)
    tab.met.add(button.get("data-how"))
    if button.get("data-how") != "upload":
        tab.press(button)
        return
    for content in dice.sample(FILES, len(FILES)):
        if tab.soup.find("button", attrs={"data-act": button["data-act"]}):
            tab.upload(button.get("aria-label") or button.text, content)


def test_every_corner_of_every_page_is_as_in_the_library(open_tab, user, site, monkeypatch):
    drawn, met = [], set()
    monkeypatch.setattr(progress, "new_number", lambda: drawn.append(1) or 123_456)
    for page, link, steps in WALKS:
        tab, dice, pressed = Twin(open_tab(page, link=link), drawn), random.Random(page), Counter()
        tab.send("memory")  # to compare the opening view too
        for _ in range(steps):
            press_something_new(tab, dice, pressed) if dice.random() < 0.75 else edit(tab, dice)
            met |= {"error"} if tab.error else set()
        met |= tab.met
    monkeypatch.setattr("swimlab.tune.fit.SLICE_SECONDS", 0)  # or a quick fit takes one slice
    met |= Twin(open_tab("workbench"), drawn).click("Goals").click("Fit").met
    assert met >= {"upload", "download", "copy", "print", "fit", "error", "heatmap", "bar"}

    user.page.add_script_tag(url=next(site.folder.glob("plotly-*")).name)
    drawable = user.page.evaluate(
        "swimlab.plotly.then((plotly) => Object.keys(plotly.PlotSchema.get().traces))"
    )
    assert met - {None, "upload", "download", "copy", "copy_html", "print", "fit", "error"} <= {
        *drawable
    }
