"""Fit, on the tab “Goals”: tick the numbers that may move, search, and preview the result."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from swimlab.answers.report import sentences
from swimlab.core.packed_rules import pack_rules, unpack_rules
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Rules
from swimlab.tune.fit import MAX_KEYS, Fit, fit_in_slices, read_ranges
from swimlab.tune.goals import MANY_ROLLS, MAX_GOALS, STARTER_KEYS, Goal, ranks_of
from swimlab.tune.page.drafts import (
    GOALS,
    OPEN_GOAL,
    draft_names,
    goal_title,
    goal_titles,
    goals_for_draft,
    known_modifiers,
    numbered,
    place_in_list,
    with_new_draft,
)
from swimlab.tune.page.modifiers import borrowed
from swimlab.tune.page.scorecard import chips, obstacle, scores_under
from swimlab.tune.plots import draft_at, goal_regions
from swimlab.tune.ranges import COLUMNS, SearchRange, search_range, tunable_keys
from swimlab.tune.scorecard import Check, is_a_chore, rolls_text, tally
from swimlab.ui.fields import Changes, Data, Fields, Menu, State, TextBox, Tick, each_of
from swimlab.ui.markup import Content, Html, card, note, row, tag
from swimlab.ui.page import ticked
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import RULES
from swimlab.ui.store import SAID
from swimlab.words.text import listed, one_line, quoted

USUAL_KEYS = ("endurance.sustained", "checks.rounds", "checks.bonus", "speeds.exhausted")
OTHER_KEYS = "Other numbers that may move"
HOW_FAR = "Set how far each number may move"
MAP = "Chart which numbers meet each goal"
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
    def read(item: object) -> tuple[str, tuple[str, str]]:
        match item:
            case [key, [low, high]]:
                return _key(key), (one_line(str(low), "A range"), one_line(str(high), "A range"))
        raise ValueError("A range must be its lowest and its highest value.")

    if not isinstance(given, Mapping):
        raise ValueError(f"The ranges must be a mapping, not {quoted(given)}.")
    return dict(each_of(list(given.items()), read, MAX_KEYS, "ranges"))


_key = partial(one_line, field="A key")
MOVABLE = Data[tuple[str, ...]](
    "movable",
    "The numbers that may move",
    STARTER_KEYS,
    reader=lambda given: each_of(given, _key, MAX_KEYS, "numbers in one fit"),
    packer=list,
)
RANGES = Data[Ranges](
    "ranges",
    "The ranges to search",
    {},
    reader=_read_ranges,
    packer=lambda ranges: {key: list(ends) for key, ends in ranges.items()},
    shared=lambda _, state: _ranges(state),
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
MAPPED = replace(place_in_list("mapped", MAX_GOALS), linked=False)
FIELDS: Fields = (MOVABLE, RANGES, PROPOSAL, MAPPED)

# Only a shortcut: after a reload the search starts again, and comes to the same end.
_searches: dict[str, Iterator[Fit]] = {}


def movable(state: State) -> list[str]:
    """Give the ticked keys, but for those of a modifier that this draft lacks.

    Until the author ticks any, they follow the goals: once a goal has a rank, the ranks may move.
    """
    ticks = list(state[MOVABLE])
    if state[MOVABLE] == STARTER_KEYS:
        ticks += _rank_keys(state)
    return [key for key in dict.fromkeys(ticks) if key in state[RULES] or key in COLUMNS]


def _ticking(state: State, keys: list[str]) -> Changes:
    """The author's own choice is sorted, which tells it from the same keys left untouched."""
    if keys:
        read_ranges(keys, state[RULES])  # which refuses too many
    return {MOVABLE: tuple(sorted({*keys}))}


def _rank_keys(state: State) -> list[str]:
    """Give every rank's endurance, and its gap too if a rank's rolls are limited.

    A rank that has no goal is among them, since it may have to move to stay in order.
    """
    ranks = ranks_of(state[RULES])
    ranked = [goal for goal in goals_for_draft(state) if _has_rank(goal, state[RULES])]
    keys = [str(rank.endurance_key) for rank in ranks] if ranked else []
    if any(goal.most_rolls is not None for goal in ranked):
        keys += [str(rank.gap_key) for rank in ranks]
    return keys


def _has_rank(goal: Goal, rules: Rules) -> bool:
    return any(rank.name in goal.all_modifiers for rank in ranks_of(rules))


def _ranges(state: State) -> Ranges:
    return {key: state[RANGES][key] for key in movable(state) if key in state[RANGES]}


def _search_on(state: State) -> Changes:
    """Search for one more slice of time."""
    problem = json.dumps(state.packed(PROPOSAL.follows))
    search = _searches.pop(problem, None) or fit_in_slices(
        goals_for_draft(state),
        keys=movable(state),
        rules=state[RULES],
        ranges=_ranges(state),
        playable=True,
    )
    found = next(search)
    if is_running := found.progress < 1:
        _searches[problem] = search
        for oldest in list(_searches)[:-4]:  # a notebook may show Tune more than once
            del _searches[oldest]
    words, progress = [change.words for change in found.changes], float(found.progress)
    return {PROPOSAL: Proposal(found.rules, found.met, found.verdict, words, progress, is_running)}


def waiting_fit(state: State) -> Rules | None:
    found = state[PROPOSAL]
    return found.rules if found and found.changes else None


def applying(fitted: Rules) -> Changes:
    return {RULES: fitted, SAID: "Those changes are now in your draft. Undo takes them back."}


def panel(ui: Screen) -> Content:
    state = ui.state
    if all(goal.is_question for goal in state[GOALS]):
        return None
    heading = tag("h3", "Find numbers that fit your goals")
    for place, score in enumerate(scores_under(state, state[RULES])):
        if not score.is_judged:
            return heading, _first_mend(ui, place, score)
    keys, found = movable(state), state[PROPOSAL]
    if found is not None and found.is_running:
        return heading, _choices(ui), _progress(ui, found)
    has_map = len(keys) == 2 and not READINGS.keys() & keys
    # An answer takes the place of the choices, or it would be below the edge of the screen.
    is_answered = found is not None and found.met and bool(found.changes)
    begin = ui.button(
        "Fit", lambda: {**_search_on(state), OPEN_GOAL: None}, look="" if found else "primary"
    )
    return (
        heading,
        not is_answered and (_choices(ui), row(begin)),
        _result(ui, found) if found else _fewer_rolls(ui, state[RULES]),
        not is_answered and _range_boxes(ui),
        has_map and ui.fold(MAP, lambda: ui.section(_map)),
    )


def _first_mend(ui: Screen, place: int, score: Check) -> Content:
    """A fit that left a goal out could claim to meet them all."""
    state, known = ui.state, known_modifiers(ui.state)
    lacking = [name for name in score.goal.all_modifiers if name not in state[RULES].modifiers]
    ways = [ui.button("Edit that goal", {OPEN_GOAL: place})]
    if lacking and all(name in known for name in lacking):
        label = f"Copy {listed(known[name].title for name in lacking)} into this draft"
        ways.insert(0, ui.button(label, partial(borrowed, state, lacking), once=True))
    return tag("p.caution", obstacle(state, score)), row(ways)


def _progress(ui: Screen, found: Proposal) -> Html:
    return tag(
        "div.card.row",
        "Searching…",
        tag("progress", value=f"{found.progress:.2f}", max=1, aria_label="The search"),
        ui.button("Stop", {PROPOSAL: replace(found, is_running=False)}),
        ui.meanwhile("search", lambda: _search_on(ui.state)),
    )


def _result(ui: Screen, found: Proposal) -> Html:
    stopped = found.progress < 1 and "You stopped the search. "
    return card(
        tag("p", stopped, tag("b", found.verdict), role="status"),
        _changes(ui, found) if found.changes else _fewer_rolls(ui, found.rules),
        not found.met and tag("p", "Loosen a goal, or tick another number. Then press Fit again."),
    )


def _changes(ui: Screen, found: Proposal) -> Content:
    state = ui.state
    now, then = scores_under(state, state[RULES]), scores_under(state, found.rules)
    no_gain = "" if tally(then) > tally(now) else "It meets no more goals than your draft."
    broken = [
        f"“{goal_title(state, before.goal)}”"
        for before, after in zip(now, then, strict=True)
        if before.met and not after.met
    ]
    drawback = sentences(no_gain, f"It would miss {listed(broken)}." if broken else "")
    fewer_rolls = _fewer_rolls(ui, found.rules, look="primary")
    look = "" if no_gain or fewer_rolls else "primary"
    named = found.rules.changed({}, name=numbered("Fit", draft_names(state)))
    return (
        not found.met and tag("p", "This comes closest:"),
        tag("ul", (tag("li", change) for change in found.changes)),
        chips(state, found.rules),
        drawback and tag("p.caution", drawback),
        fewer_rolls,
        row(
            ui.button("Apply it", applying(found.rules), look=look),
            ui.button("Keep it as a new draft", partial(with_new_draft, state, named)),
            ui.button("Discard it", {PROPOSAL: None}, look="quiet"),
        ),
    )


def _fewer_rolls(ui: Screen, rules: Rules, look: str = "") -> Content:
    """Point out goals that are met but are a chore to play, and offer a fit with fewer rolls."""
    state = ui.state
    chores = {
        place: score
        for place, score in enumerate(scores_under(state, rules))
        if score.met and is_a_chore(score) and not score.goal.is_question
    }
    if not chores:
        return None
    takes = [f"“{goal_title(state, c.goal)}” takes {rolls_text(c)}" for c in chores.values()]
    limit = partial(_with_roll_limit, state, list(chores))
    return tag(
        "div.caution.column",
        tag("p", f"{listed(takes)}. Fit can look for numbers that need fewer rolls."),
        row(ui.button(f"Fit with at most {MANY_ROLLS} rolls", limit, look=look)),
    )


def _with_roll_limit(state: State, places: list[int]) -> Changes:
    """Limit these goals' rolls, let the gap between their checks move too, and fit again."""
    goals = list(state[GOALS])
    for place in places:
        goals[place] = replace(goals[place], most_rolls=MANY_ROLLS)
    changes: Changes = {GOALS: tuple(goals)}
    draft, keys, gaps = state[RULES], movable(state | changes), []
    of_ranks = [str(rank.gap_key) for rank in ranks_of(draft)]
    for place in places:
        gaps += of_ranks if _has_rank(goals_for_draft(state)[place], draft) else ["checks.rounds"]
    if not {*gaps} <= {*keys}:
        changes = {**changes, **_ticking(state, [*keys, *gaps])}
    return {**changes, **_search_on(state | changes)}


def _map(ui: Screen) -> Content:
    state = ui.state
    keys, draft, goals = movable(state), state[RULES], goals_for_draft(state)
    titles: dict[int | None, str] = {None: "Every goal"}
    titles |= dict(enumerate(goal_titles(state)))
    place = state[MAPPED] if state[MAPPED] in titles else None
    menu = Menu("mapped_menu", "Show", place, titles)
    shown = goals if place is None else [goals[place]]
    figure = goal_regions(shown, keys=keys, rules=draft, found=state[PROPOSAL])
    return (
        len(goals) > 1 and tag("div.boxes", ui.entry(menu, lambda place: {MAPPED: place})),
        ui.plot(figure, clicked=lambda x, y: {RULES: draft_at(x, y, keys=keys, rules=draft)}),
        note("Click a point to try it in this draft. Undo takes it back."),
    )


def _choices(ui: Screen) -> Content:
    state = ui.state
    keys, usual = movable(state), [*USUAL_KEYS, *_rank_keys(state)]
    others = [
        key for key in dict.fromkeys([*tunable_keys(state[RULES]), *keys]) if key not in usual
    ]
    if OTHER_KEYS not in state[OPEN_FOLDS]:
        usual += [key for key in others if key in keys]
    return (
        note("Tick the numbers that may change, then press Fit. You see a preview first."),
        _ticks(ui, usual, keys),
        ui.fold(OTHER_KEYS, lambda: _ticks(ui, others, keys)),
    )


def _ticks(ui: Screen, keys: list[str], chosen: list[str]) -> Html:
    def tick(key: str) -> Html:
        box = Tick(f"movable.{key}", search_range(ui.state[RULES], key).title, key in chosen)
        return ui.entry(box, lambda is_on: _ticking(ui.state, ticked(chosen, key, is_on)))

    return tag("div.ticks", map(tick, keys))


def _range_boxes(ui: Screen) -> Content:
    """A range that is set stays in sight."""
    own = {key: " to ".join(ends) for key, ends in _ranges(ui.state).items()}

    def box(key: str) -> Html:
        number = search_range(ui.state[RULES], key)
        label, hint = f"Range of {number.title}", number.widened().span
        entry = TextBox(f"range.{key}", label, own.get(key, ""), hint=hint)
        control = ui.entry(entry, partial(_with_range, ui.state, number), bare=True)
        return tag("div.range", number.title, control)

    keys = [key for key in movable(ui.state) if key not in READINGS]
    if own:
        return tag("h3", HOW_FAR), map(box, keys)
    return bool(keys) and ui.fold(HOW_FAR, lambda: map(box, keys))


def _with_range(state: State, number: SearchRange, typed: str) -> Changes:
    others = {key: ends for key, ends in _ranges(state).items() if key != number.key}
    if not typed.strip():
        return {RANGES: others}
    # A hyphen parts the two only if it follows a number, since the first may be negative.
    ends = re.split(r"\bto\b|\.\.|(?<=\d) ?[-–]", typed.replace("%", ""), maxsplit=1)
    if len(ends) != 2:
        raise ValueError(f"Type a range, such as 0 to 9000, not {quoted(typed)}.")
    low, high = (end.strip() for end in ends)
    number.within((low, high), f"“{number.title}”")
    return {RANGES: {**others, number.key: (low, high)}}
