import swimlab as sl
from swimlab.ui.shared_fields import RULES
from tests.tune.page import title, tune


def test_oddities_set_apart_what_the_draft_brings():
    tab = tune(rules=sl.Rules().scaled("exhausted", 10), section="audit")
    new, old = tab.text.split("new in your draft")[1].split("the 2015 rule also has")
    before = {each.kind: each for each in sl.audit(units="metres")}
    for each in sl.audit(tab[RULES], units="metres"):
        assert each.example in (old if each.kind in before else new)
    assert "Byron" in old


def test_what_matters_says_which_way_to_move():
    tab = tune("matters")
    # A d15 can't be failed with Constitution 16, and a second try makes each check 96%.
    assert title("checks.die") in tab.soup.select_one(".sl-work p").text
    assert title("checks.tries") in tab.soup.li.text and "50%" in tab.soup.li.text  # 0.96 ** 17
    assert (
        "Nobody gets there"
        in tune(goals=[sl.Goal(distance=9, wind=8)], answer="time", section="matters").text
    )
