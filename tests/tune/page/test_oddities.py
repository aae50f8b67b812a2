import swimlab as sl
from swimlab.ui.shared_fields import RULES
from tests.tune.page import tune


def test_oddities_set_apart_what_the_draft_brings():
    tab = tune(rules=sl.Rules().scaled("exhausted", 10), section="audit")
    new, old = tab.text.split("New in this draft")[1].split("Also in the 2015 rule")
    before = {each.kind: each for each in sl.audit(units="metres")}
    for each in sl.audit(tab[RULES], units="metres"):
        assert each.example in (old if each.kind in before else new)
    assert "Byron" in old
