"""Every link that is made can be opened, right up to the limits."""

import json
import random
import re
from bisect import bisect

import pytest

from swimlab.app import links
from tests.app.test_links import packed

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
    with pytest.raises(ValueError, match="6 kB"):
        links.decode(longest + "A")


def test_a_link_needs_no_escaping_in_an_address_and_opens_however_it_ends():
    for size in range(500):
        link = links.encode("p", {"x": NOISE[:size]})
        assert re.fullmatch(r"1\.[\w-]+", link) and links.decode(link)[1] == {"x": NOISE[:size]}


def test_words_in_any_script_may_follow_a_link():
    assert links.decode(packed(json.dumps({"page": "p", "state": {}})) + "です") == ("p", {})


def test_a_newer_link_is_refused_by_its_version():
    with pytest.raises(ValueError, match="version 2,"):
        links.decode("2.abc")
