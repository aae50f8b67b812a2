"""What a fit may move and how far, its result, and the search that is still at work."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from swimlab.core.modifiers import Modifier
from swimlab.core.parameters import READINGS
from swimlab.core.rule_file import pack_rules, unpack_rules
from swimlab.core.rules import Numbers, Rules, own_modifiers
from swimlab.tune.fit import MAX_KEYS, Fit, fit_in_slices
from swimlab.tune.goals import STARTER_KEYS, Goal
from swimlab.tune.page.drafts import GOALS, goals_for_draft
from swimlab.tune.page.numbers import LABELS_NOTE
from swimlab.tune.ranges import COLUMNS, Dial, dial, tunable_keys
from swimlab.ui.fields import Changes, Data, State, TextBox, Tick, each_of
from swimlab.ui.markup import Content, Html, badge, note, tag
from swimlab.ui.page import ticked
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.text import one_line, quoted

MAX_SEARCHES = 4  # a notebook may show Tune more than once
Ranges = Mapping[str, tuple[str, str]]  # the lowest and highest of a key, as typed


@dataclass(frozen=True)
class Proposal:
    """The best draft that a search has found, with all that the page says of it."""

    rules: Rules
    met: bool
    verdict: str
    changes: list[str]
    progress: float
    is_running: bool


def _read_proposal(given: object) -> Proposal | None:
    match given:
        case None | Proposal():
            return given
        case [rules, bool(met), str(verdict), list(changes), float(progress), bool(is_running)]:
            words = list(map(str, changes))
            return Proposal(unpack_rules(rules), met, verdict, words, progress, is_running)
    raise ValueError("The fit is damaged.")


def _pack_proposal(p: Proposal | None) -> object:
    return p and [pack_rules(p.rules), p.met, p.verdict, p.changes, p.progress, p.is_running]


def _read_ranges(given: object) -> Ranges:
    if not isinstance(given, Mapping):
        raise ValueError(f"The ranges must be a mapping, not {quoted(given)}.")
    return dict(each_of(list(given.items()), _read_range, MAX_KEYS, "ranges"))


def _read_range(item: object) -> tuple[str, tuple[str, str]]:
    match item:
        case [key, [low, high]]:
            ends = one_line(str(low), "A range"), one_line(str(high), "A range")
            return one_line(key, "A key"), ends
    raise ValueError("A range must be its lowest and its highest value.")


MOVABLE = Data[tuple[str, ...]](
    "movable",
    "The numbers that may move",
    STARTER_KEYS,
    reader=lambda given: each_of(
        given, lambda key: one_line(key, "A key"), MAX_KEYS, "numbers in one fit"
    ),
    packer=list,
)
RANGES = Data[Ranges](
    "ranges",
    "The ranges to search",
    {},
    reader=_read_ranges,
    packer=lambda ranges: {key: list(ends) for key, ends in ranges.items()},
)
PROPOSAL = Data(
    "proposal",
    "The fit",
    None,
    reader=_read_proposal,
    packer=_pack_proposal,
    linked=False,
    follows=(GOALS, RULES, MOVABLE, RANGES),
)

# Only a shortcut: after a reload the search starts again, and comes to the same end.
_searches: dict[str, Iterator[Fit]] = {}


def movable(state: State) -> list[str]:
    """Give the ticked keys, but for those of a modifier that this draft lacks.

    Until the author ticks any, they follow the goals: a rank that a goal names may move.
    """
    if state[MOVABLE] == STARTER_KEYS and (of_ranks := rank_keys(state)):
        return [STARTER_KEYS[0], *of_ranks][:MAX_KEYS]
    return [key for key in dict.fromkeys(state[MOVABLE]) if key in state[RULES] or key in COLUMNS]


def ticking(keys: list[str]) -> Changes:
    """The author's own choice is sorted, which tells it from the same keys left untouched."""
    return {MOVABLE: tuple(sorted(keys))}


def rank_keys(state: State) -> list[str]:
    """Give the endurance of each rank in a goal, and then its gap if that goal limits the rolls.

    The longest swim comes first, since it has the most need of a longer gap.
    """
    numbers, endurances, gaps = Numbers(state[RULES]), [], []
    for goal in sorted(goals_for_draft(state), key=lambda goal: -float(goal.hexes(numbers))):
        for modifier in own_in(goal, state[RULES]):
            if modifier.group:
                endurances.append(str(modifier.endurance_key))
            if modifier.group and goal.most_rolls is not None:
                gaps.append(str(modifier.gap_key))
    return list(dict.fromkeys([*endurances, *gaps]))


def own_in(goal: Goal, rules: Rules) -> list[Modifier]:
    """Give the author's modifiers that a goal has, with its rank first."""
    has = [rules.modifiers[name] for name in goal.all_modifiers]
    return sorted((each for each in has if each.own), key=lambda each: not each.group)


def ranges(state: State) -> Ranges:
    return {key: state[RANGES][key] for key in movable(state) if key in state[RANGES]}


def search_on(state: State) -> Changes:
    """Search for one more slice of time."""
    problem = json.dumps(state.packed(PROPOSAL.follows))
    search = _searches.pop(problem, None) or fit_in_slices(
        goals_for_draft(state), keys=movable(state), rules=state[RULES], ranges=ranges(state)
    )
    found = next(search)
    if is_running := found.progress < 1:
        _searches[problem] = search
        for oldest in list(_searches)[:-MAX_SEARCHES]:
            del _searches[oldest]
    changes = [change.words for change in found.changes]
    progress = float(found.progress)
    return {
        PROPOSAL: Proposal(found.rules, found.met, found.verdict, changes, progress, is_running)
    }


USUAL_KEYS = ("endurance.sustained", "checks.rounds", "checks.bonus", "speeds.exhausted")
OTHER_KEYS = "Other numbers that may move"
HOW_FAR = "Set how far each number may move"


def fit_choices(ui: Screen) -> Content:
    state = ui.state
    keys, usual = movable(state), [*USUAL_KEYS, *rank_keys(state)]
    others = [key for key in dict.fromkeys([*_useful_keys(state), *keys]) if key not in usual]
    if OTHER_KEYS not in state[OPEN_FOLDS]:
        usual += [key for key in others if key in keys]
    return (
        note(
            f"Tick up to {MAX_KEYS} numbers that may move. You see the result before anything "
            "changes."
        ),
        _ticks(ui, usual, keys),
        ui.fold(OTHER_KEYS, lambda: (_ticks(ui, others, keys), note(LABELS_NOTE))),
    )


def _useful_keys(state: State) -> list[str]:
    """Leave out the numbers of an author's modifiers that no goal has."""
    in_goals = {name for goal in goals_for_draft(state) for name in goal.all_modifiers}
    idle = {key for m in own_modifiers(state[RULES]) if m.name not in in_goals for key in m.keys}
    return [key for key in tunable_keys(state[RULES]) if key not in idle]


def _ticks(ui: Screen, keys: list[str], chosen: list[str]) -> Html:
    def tick(key: str) -> Html:
        number = dial(ui.state[RULES], key)
        box = Tick(f"movable.{key}", number.title, key in chosen)
        control = ui.entry(box, lambda is_on: ticking(ticked(chosen, key, is_on)))
        return tag("div.movable", control, badge(number.label))

    return tag("div.ticks", map(tick, keys))


def fit_ranges(ui: Screen) -> Content:
    numbers = [dial(ui.state[RULES], key) for key in movable(ui.state) if key not in READINGS]
    own = {key: " to ".join(ends) for key, ends in ranges(ui.state).items()}

    def box(number: Dial) -> Html:
        label, hint = f"Range of {number.title}", number.widened().span
        entry = TextBox(f"range.{number.key}", label, own.get(number.key, ""), hint=hint)
        control = ui.entry(entry, partial(_with_range, ui.state, number), bare=True)
        return tag("div.tunable", number.title, control)

    def boxes() -> Content:
        how = note("Type a range such as 0 to 9000. An empty box means the range shown in grey.")
        return how, tag("div.ranges", map(box, numbers))

    settings = [f"{each.title}: {own[each.key]}" for each in numbers if each.key in own]
    is_shut = HOW_FAR not in ui.state[OPEN_FOLDS]
    return bool(numbers) and tag(
        "div", ui.fold(HOW_FAR, boxes), is_shut and tag("p.settings", " · ".join(settings))
    )


def _with_range(state: State, number: Dial, typed: str) -> Changes:
    others = {key: ends for key, ends in ranges(state).items() if key != number.key}
    if not typed.strip():
        return {RANGES: others}
    # A hyphen parts the two only if it follows a number, since the first may be negative.
    ends = re.split(r"\bto\b|\.\.|(?<=\d) ?[-–]", typed.replace("%", ""), maxsplit=1)
    if len(ends) != 2:
        raise ValueError(
            f"Type the lowest and the highest, such as 0 to 9000, not {quoted(typed)}."
        )
    low, high = (end.strip() for end in ends)
    number.within((low, high), f"“{number.title}”")
    return {RANGES: {**others, number.key: (low, high)}}
