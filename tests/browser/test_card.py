"""What only a browser can show of the card: paper, and a phone."""

import io

import pytest
from pypdf import PdfReader

import swimlab as sl
from tests.browser.driver import PHONE

PARTY = [sl.Swimmer(3 + 2 * n, 17 - n, fins=n == 4, name="Voleur zélé") for n in range(8)]
RIVER = {"width": 400, "current": 0.5, "hazard": 400}


@pytest.mark.parametrize(("scene", "pages"), [({}, 1), (RIVER, 2)])
def test_a_card_for_eight_takes_one_page_and_a_scene_another(browser, scene, pages):
    with browser.new_page(viewport={"width": 726, "height": 900}) as paper:  # A4, less margins
        paper.emulate_media(media="print")
        paper.set_content(sl.handout(PARTY, units="feet", **scene))
        assert paper.evaluate("document.body.scrollWidth") <= 726
        for size in "A4", "Letter":
            assert len(PdfReader(io.BytesIO(paper.pdf(format=size))).pages) == pages


def test_a_card_shows_every_column_on_a_phone(arrive):
    page = arrive(PHONE).page
    page.set_content(sl.handout(PARTY, units="feet", **RIVER))
    edges = page.locator("td").evaluate_all(
        "all => all.map(td => td.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) <= 390
