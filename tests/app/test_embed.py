import base64
import json
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup

import swimlab as sl
from swimlab.answers.rule_words import effects
from swimlab.answers.sentences import table_note
from swimlab.app.app import App
from swimlab.app.links import Host, site_address
from swimlab.app.sharing import embedded as embed
from tests.tab import Tab

SITE = "https://example.org/swim/"
TOLD = Host("local", "http://127.0.0.1:8866/", SITE)
DRAFT = sl.Rules().changed({"endurance.sustained": 39}, name="<b>Bosporus")


def embedded(tab):
    """Give what a post shows before it is touched, and after."""
    markup = tab.download("Copy a summary for a blog")
    address = urlsplit(BeautifulSoup(markup, "html.parser").iframe["src"])
    assert address.geturl().startswith(SITE + "embed.html?state=")
    preview = json.loads(zlib.decompress(base64.b64decode(address.fragment)))
    link = parse_qs(address.query)["state"][0]
    app = App("explorer", Host("site", site=SITE), link=link, around=embed)
    assert not app.error
    return preview, BeautifulSoup(app.html, "html.parser")


@pytest.mark.parametrize("page", ["explorer", "at_the_table"])
def test_a_post_has_the_answer_a_few_controls_and_one_plot(page):
    tab = Tab(page, host=TOLD, rules=DRAFT).share()
    preview, live = embedded(tab)
    assert preview["headline"] == live.h2.text == tab.headline
    assert len(live("swim-plot")) == 1 and 2 <= len(live.select(".sl-field")) <= 4
    assert "<b>Bosporus." in live.text and table_note(DRAFT) in preview["note"]


def test_a_draft_is_posted_as_a_swim_under_it():
    _, live = embedded(Tab("workbench", host=TOLD, rules=DRAFT, section="publish").share())
    assert live.h2.text == Tab(rules=DRAFT).headline != Tab().headline
    assert live.find("input", type="range")


def test_a_post_has_a_tick_for_the_authors_modifier_and_says_what_it_does():
    bog = DRAFT.with_modifier("bog", title="Bog & weeds", endurance_percent=-50)
    tab = Tab(host=TOLD, rules=bog, modifiers=["bog"]).share()
    preview, live = embedded(tab)
    assert [tick["aria-label"] for tick in live("input", type="checkbox")] == ["Bog & weeds"]
    assert f"Bog & weeds: {effects(bog.modifiers['bog'], bog)}" in preview["note"]


def test_a_blog_that_strips_frames_is_left_a_picture_and_a_link():
    tab = Tab(host=TOLD, rules=DRAFT).share()
    post = BeautifulSoup(tab.download("Copy a summary for a blog"), "html.parser")
    post.iframe.decompose()
    assert tab.headline in post.text and post.img["alt"] == tab.headline
    assert post.a["href"] == tab.soup.find(attrs={"aria-label": "The link"})["value"]


def test_a_post_says_who_is_pinned_and_what_to_roll():
    tab = Tab(host=TOLD, pinned={"strength": 9, "constitution": 8}).share()
    preview, live = embedded(tab)
    still = BeautifulSoup(tab.download("Copy a summary for a blog"), "html.parser").text
    for text in (f"{preview['detail']} {preview['note']}", live.text, still):
        assert "strength 9, constitution 8" in text.lower() and "17 or less" in text


def test_a_chapter_is_posted_whole():
    tab = Tab("lesson", host=TOLD).share()
    _, live = embedded(tab)
    assert tab.soup.select_one(".sl-page").text in live.text


@pytest.mark.parametrize(
    "typed", [SITE, SITE[:-1], f" {SITE}?state=1.eJy#top", "https://me:secret@example.org/swim"]
)
def test_a_sites_address_is_tidied(typed):
    assert site_address(typed) == SITE
