from fractions import Fraction

import pytest

import swimlab as sl
from swimlab.core.parameters import SPEED_KEYS
from swimlab.core.rules import guessed_strengths
from swimlab.tune.page import speed_table
from swimlab.tune.page.drafts import GOALS
from swimlab.ui.shared_fields import RULES
from tests.tune.page import title, tune

ROWS = speed_table.ROWS.label
HEADINGS = "Str,Sprint,Sustained,Exhausted\n"


@pytest.mark.parametrize("separator", [", ", "\t", ";"])
def test_bare_rows_are_given_their_headings(separator):
    rows = "3,2,1,1/2\n10,6,3,1\n18,12,6,2".replace(",", separator)
    tab = tune("table").set(ROWS, rows)
    assert tab.shown(ROWS).startswith("Strength") and "typo" not in tab.text
    assert tab.click("Use this table")[RULES]["speeds.3.exhausted"] == Fraction(1, 2)
    assert "Row 2" in tab.set(ROWS, "3, 2, 1").error


def test_the_preview_points_out_a_likely_typo():
    tab = tune("table").set(ROWS, "3, 2, 1, 1/2\n10, 6, 30, 1\n18, 12, 6, 2")
    warning = tab.soup.select_one(".sl-caution").text
    assert "30" in warning and "10" in warning and not tab.button("Use this table").get("class")


def test_a_few_rows_are_previewed_and_then_interpolated():
    tab = tune("table").set(ROWS, HEADINGS + "3,3,1,2/3\n10,10,3,1\n18,12,5,2")
    assert "3 of the 25 Strengths" in tab.text and tab.figures() and not tab[RULES].yours
    draft = tab.click("Use this table")[RULES]
    assert (draft["speeds.5.sprint"], draft.label("speeds.5.sprint")) == (5, "assumed")
    assert (draft["speeds.18.exhausted"], draft.label("speeds.18.exhausted")) == (2, "yours")


@pytest.mark.parametrize(("fill", "sprint"), [("Keep the other rows", 4), ("Fill in the rest", 8)])
def test_one_row_spares_the_stated_cell(fill, sprint):
    tab = tune("table").set(ROWS, HEADINGS + "10,13,3,1").click(fill)
    draft = tab.click("Use this table")[RULES]
    assert draft["speeds.5.sprint"] == sprint
    assert draft["speeds.18.exhausted"] == Fraction(5, 3)
    assert draft.label("speeds.18.exhausted") == "stated"


def test_a_bad_upload_loses_nothing():
    tab = tune("table").set(ROWS, HEADINGS + "10,13,3,1")
    assert "Row 2" in tab.upload("Open a file", (HEADINGS + "10,fast,3,1").encode()).error
    assert tab.shown(ROWS).endswith("10,13,3,1")
    assert tab.click("Publish").upload("Open a file", b"\x89PNG").error
    assert len(tab[GOALS]) == 3


def test_one_pasted_row_changes_only_that_row():
    draft = tune("table").set(ROWS, "10, 13, 3, 1").click("Use this table")[RULES]
    assert set(draft.yours) == {
        f"speeds.10.{pace}" for pace in ("sprint", "sustained", "exhausted")
    }
    assert draft["speeds.9.sprint"] == 6


def test_a_guess_of_ours_that_the_author_types_is_his():
    assert tune("table").set(title("speeds.9.sprint"), 6)[RULES].yours == {"speeds.9.sprint": 6}


@pytest.mark.parametrize("section", ["table", "publish"])
def test_the_tables_download_opens_again_with_its_labels(section):
    tab = tune("table").set(ROWS, "3, 2, 1, 1/2\n18, 12, 6, 2").click("Use this table")
    tab.click("Make a whole column").click("Scale it")
    there = tune(section).upload("Open a file", tab.download("Download the table").encode())
    assert there[RULES] == tab[RULES] != sl.Rules()
    assert all(there[RULES].is_guess(key) == tab[RULES].is_guess(key) for key in SPEED_KEYS)


def test_an_author_who_has_pasted_3_to_18_is_told_which_rows_are_still_ours():
    rows = "\n".join(f"{s}, {s + 2}, {s + 1}/2, {s + 4}/9" for s in range(3, 19))
    tab = tune("table").set(ROWS, rows).click("Use this table")
    assert list(guessed_strengths(tab[RULES])) == [1, 2, *range(19, 26)]
    for text in tab.soup.select_one(".sl-work .sl-note").text, tab.click("Publish").text:
        assert "19 to 25" in text and "reconstruction" not in text


def test_the_range_on_the_curve_narrows_as_real_speeds_are_typed():
    def width(tab):
        """Give how far the band reaches with a chance of 50%, from its worst to its best."""
        bands = [t for t in tab.figures()[1]["data"] if "fill" in t and 50 in t["y"]]
        places = [x for t in bands for x, y in zip(t["x"], t["y"], strict=True) if y == 50]
        return max(places, default=0) - min(places, default=0)

    tab, widths = tune("table", units="hexes"), []
    for strength, speed in (18, "1 2/3"), (8, "1"), (12, "1 1/3"), (10, "1 1/6"):
        tab.set(title(f"speeds.{strength}.exhausted"), speed).set("Strength", "10")
        widths.append(width(tab))
    # From the first check at the shortest gap, to the second at the longest.
    assert widths == pytest.approx([2 * 10 - 4, 2 * 10 - 6, 2 * 8 - 6, 0])
