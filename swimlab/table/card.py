"""A card to print, with a river or a swim in legs on it."""

from collections.abc import Iterable
from itertools import islice

from swimlab.answers.card import card
from swimlab.answers.currents import read_river
from swimlab.answers.party import Cast
from swimlab.core.rules import Rules, or_default, units_of
from swimlab.core.swimmer import MAX_MEMBERS, Swimmer
from swimlab.core.swimming import swim
from swimlab.sheets.party import Party
from swimlab.table.legs import Leg, checked_legs
from swimlab.table.legs_journey import journey, legs_report
from swimlab.table.river import river_report
from swimlab.table.river_plan import plan_of
from swimlab.words.measures import SPEEDS
from swimlab.words.text import instance, yes_or_no


def handout(
    party: Swimmer | Iterable[Swimmer],
    *,
    rules: Rules | None = None,
    legs: Iterable[Leg] | None = None,
    sprint: bool = True,
    current: float | str | None = None,
    width: float | str | None = None,
    landing: float | str | None = None,
    hazard: float | str | None = None,
    wind: int | str = 0,
    units: str = "hexes",
) -> str:
    """Write a card, as HTML, that is enough to run a swim. Eight characters fit on a page.

    `legs` add a journey, with each member's rolls. A `width` adds a river, given as for `cross`,
    with each member's safest plan. Each takes another page. The card is written in `units`.

    >>> "roll 10 or less on a d20" in sl.handout(sl.Swimmer(18, 10), current="2 knots")
    True
    """
    rules, sprint = or_default(rules), yes_or_no(sprint, "sprint")
    given = islice(party, MAX_MEMBERS + 1) if isinstance(party, Iterable) else [party]
    members = tuple(instance(each, Swimmer, "A member", "sl.Swimmer(16, 17)") for each in given)
    if not 1 <= len(members) <= MAX_MEMBERS:
        raise ValueError(f"A handout takes from 1 to {MAX_MEMBERS:,} characters.")
    warnings = party.warnings if isinstance(party, Party) else ()
    cast = Cast(members, rules, units_of(rules, units), len(members) > 1, warnings=warnings)
    if width is None and (landing is not None or hazard is not None):
        raise ValueError(
            "Give width= as well as a landing or a hazard. It is 0 for a swim along the river."
        )
    river = read_river(
        0 if width is None else width, 0 if current is None else current, landing, hazard, rules
    )
    scenes = {}
    if legs is not None:
        route = checked_legs(legs, rules)
        trips = [journey(member, route, rules=rules, sprint=sprint) for member in members]
        scenes["A journey"] = legs_report(cast, trips)
    if width is not None:
        plans = [plan_of(swim(member, wind=wind, rules=rules), river) for member in members]
        flow = str(current) if SPEEDS.named_in(str(current).lower()) else ""
        scenes["A river"] = river_report(cast, plans, None, flow)
    return card(cast, scenes, sprint=sprint, current=river.current)
