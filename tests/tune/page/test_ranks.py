"""An author's whole job: three ranks, two more goals, few rolls, and a post."""

import itertools
from collections import Counter
from dataclasses import replace

import swimlab as sl
from swimlab.tune.page.drafts import GOALS
from swimlab.ui.shared_fields import RULES
from tests import by_hand
from tests.tune.page.test_goals import costs, tune

ON_3D6 = Counter(map(sum, itertools.product(range(1, 7), repeat=3)))


def test_an_author_adds_ranks_and_fits_them_with_few_rolls():
    tab = tune().click("Add a goal").click("Add ranks, cold").click("Add Ranks")
    tab.set("Rank", "Authority").set("Who", "One swimmer").set("Strength", 14)
    tab.set("Constitution", 15).set("Distance", "two miles").set("Wind", "Gentle")
    tab.set("Wanted", "Between").set("From", "60%").set("To", "90%")
    tab.click("Add a goal").set("Rank", "Sage").set("Distance", "22,440 hexes")
    tab.set("Wanted", "Between").set("From", "1 in 2,000").set("To", "1 in 500")
    assert "“Sage, 22,440 hexes” takes" in tab.click("Fit").wait().text
    tab.click("Fit with at most 30 rolls").wait()
    assert "a lot to roll" not in tab.text and int(costs(tab, 4)[-1].split()[0]) <= 30
    assert tab.click("Apply it").headline == "Draft 1 meets every goal."

    rules = tab[RULES]
    authority = sl.Swimmer(14, 15, modifiers=["authority"])
    assert 0.6 <= by_hand.Walk(rules, authority, 3).chance(2112) <= 0.9
    sages = sum(
        ON_3D6[s]
        * ON_3D6[c]
        * sl.swim(sl.Swimmer(s, c, modifiers=["sage"]), rules=rules).chance_at(22_440)
        for s, c in itertools.product(ON_3D6, ON_3D6)
    )
    assert 1 / 2000 <= sages / 6**6 <= 1 / 500
    assert not {"many_rolls", "ranks_out_of_order"} & {each.kind for each in sl.audit(rules)}
    assert all(rank in tab.click("Publish").text for rank in ("Amateur", "Authority", "Sage"))

    # An author may as well type the limit into every goal, before fitting at all.
    tab.click("Undo")
    limited = [replace(goal, most_rolls=30) for goal in tab[GOALS] if goal.at_least]
    again = tune(rules=tab[RULES], goals=limited).click("Fit").wait()
    assert again.click("Apply it").headline == "Draft 1 meets every goal."


def test_a_fit_says_when_it_lands_on_an_edge():
    # The hero's 4th check falls at 532 hexes, under 1% past the goal's 528.
    assert "1% longer or shorter would miss “A hero's feat”." in tune().click("Fit").wait().text
    # Sustained endurance moves this swimmer's first check from 237 hexes to 247.
    roomy = sl.Goal(distance=240, swimmer=sl.Swimmer(10, 10), at_least=0.9)
    tab = tune(goals=[roomy]).click("Fit").wait()
    assert "Apply it" in tab.text and "1% longer" not in tab.text


def test_rolls_stand_out_when_over_their_limit_and_are_explained_when_nobody_makes_them():
    goal = sl.Goal(distance=300, at_least=0.9)  # nine checks for an average swimmer
    for limit, warned in (8, True), (9, False):
        tab = tune(goals=[replace(goal, most_rolls=limit)])
        assert bool(tab.soup.select(".sl-chore")) == warned
    assert costs(tune(), 2)[-1] == "3,135 rolls, but, likely sunk, by roll 2"
