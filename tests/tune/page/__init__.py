"""What the tests of Tune share.

The hero, at 16 and 16, has 48 hexes of sprint and 16 more for each point of sustained endurance.
Of half a mile's 528 hexes the rest are exhausted, with a check at 80% every 9.
"""

import swimlab as sl
from swimlab.tune.goals import STARTER_GOALS
from tests.tab import Tab

RIVER, HERO, CHANNEL = STARTER_GOALS
COLD = sl.Rules().with_modifier("cold", title="Cold", endurance_percent=-50)
MORE = "Rename, reset"


def title(key, rules=COLD):
    return rules.tunable(key).title


SUSTAINED, BONUS = title("endurance.sustained"), title("checks.bonus")


def tune(section=None, **given):
    return Tab("workbench", **given, **({"section": section} if section else {}))


def columns(tab):
    return [next(head.stripped_strings) for head in tab.soup.select(".sl-scorecard thead th")[1:]]


def scores(tab, goal=1):
    cells = tab.soup.select(".sl-scorecard tbody tr")[goal]("td")
    parts = [cell.select(":scope > :first-child") for cell in cells]
    return [" ".join(" ".join(part.text for part in each).split()) for each in parts]


def costs(tab, goal=1):
    cells = tab.soup.select(".sl-scorecard tbody tr")[goal].select(".sl-cost")
    return [" ".join(cell.stripped_strings) for cell in cells]
