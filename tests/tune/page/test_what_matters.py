import swimlab as sl
from tests.tune.page import title, tune


def test_what_matters_says_which_way_to_move():
    tab = tune("matters")
    # A d15 can't be failed with Constitution 16, and a second try makes each check 96%.
    assert title("checks.die") in tab.soup.select_one(".sl-work p").text
    assert title("checks.tries") in tab.soup.li.text and "50%" in tab.soup.li.text  # 0.96 ** 17
    assert (
        "Nobody gets there"
        in tune(goals=[sl.Goal(distance=9, wind=8)], answer="time", section="matters").text
    )
