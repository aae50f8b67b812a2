import swimlab as sl
from tests.tune.page import tune


def test_what_matters_says_which_way_to_move():
    tab = tune("matters")
    assert "Raise “Tries at a check” to 2 rolls, which gives 50%" in tab.text  # 0.96 ** 17
    assert (
        "Nobody gets there"
        in tune(goals=[sl.Goal(distance=9, wind=8)], answer="time", section="matters").text
    )
