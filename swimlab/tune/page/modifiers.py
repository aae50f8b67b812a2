"""The tab “Modifiers”: adding, tuning, renaming and removing an author's modifiers.

Goals hold a modifier by its name, and the author knows it by its title. So across all the drafts,
one title has one name.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from swimlab.answers.rule_words import effects
from swimlab.core.modifiers import MAX_NAME, OWN_PARTS, Modifier, clash_with
from swimlab.core.rules import Rules, options_of, own_modifiers, with_options
from swimlab.tune.goals import RANK, is_rank, ranks_of
from swimlab.tune.page.drafts import BASELINE, EDITED, GOALS, OTHER_DRAFTS, editing
from swimlab.tune.page.numbers import Span, number_fold, number_row
from swimlab.ui.fields import Changes, State, TextBox, Tick
from swimlab.ui.markup import Content, Html, card, note, row, tag
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import RULES, SUGGESTED
from swimlab.ui.store import SAID
from swimlab.words.text import listed, one_line, quoted

HIGHEST_DOUBLING = 10
NEW = TextBox("new_modifier", "Your own modifier", "", hint="type a name, press Enter")
NEW_RANKS = TextBox("new_ranks", "Your own ranks", "", hint="Novice, Adept, Master")
USUAL_RANKS = ["Amateur", "Authority", "Sage"]
IN_GOAL = "Add ranks, cold water or another modifier"
PERCENT_SPAN: Span = (-90, 300, 5)
RANK_SPAN: Span = (0, 6000, 25)  # a rank may swim many times as far


def modifiers_tab(ui: Screen) -> Content:
    def open_its_fold(name: str, title: str) -> Changes:
        return {OPEN_FOLDS: [*ui.state[OPEN_FOLDS], title]}

    folds = [
        number_fold(ui, each.title, effects(each, ui.state[RULES]), partial(_settings, ui, each))
        for each in own_modifiers(ui.state[RULES])
    ]
    return (
        bool(folds) and (tag("h3", "Your modifiers"), folds),
        tag("h3", "Add ranks of swimming skill, or another modifier"),
        _adder(ui, open_its_fold),
    )


def modifiers_in_goal(ui: Screen, tick: Callable[[str], Changes]) -> Content:
    """Add a modifier without leaving the goal that wants it."""
    return ui.fold(IN_GOAL, lambda: _adder(ui, lambda name, _: tick(name)))


def _adder(ui: Screen, also: Callable[[str, str], Changes]) -> Content:
    """`also` gives further changes, from the name and the title of what is added."""
    state = ui.state
    taken = {modifier.title.casefold() for modifier in state[RULES].modifiers.values()}

    def add(options: Mapping[str, Any]) -> Changes | None:
        if not (title := one_line(options["title"], "A modifier's name")):
            return None
        draft, new = _added(state, {**options, "title": title})
        said = f"“{title}” is added to this draft. Its numbers are under “Modifiers”."
        return {**editing(draft, str(new.endurance_key)), SAID: said, **also(new.name, title)}

    def add_ranks(typed: str) -> Changes | None:
        titles = [title for part in re.split(r"[,;]| and ", typed) if (title := part.strip())]
        return _with_ranks(state, titles) if titles else None

    def offer(title: str, action: Callable[[], Changes | None]) -> Html:
        return ui.button(f"+ {title}", action, name=f"Add {title}", once=True)

    offers = [
        offer(idea["title"], partial(add, idea))
        for idea in SUGGESTED.values()
        if idea["title"].casefold() not in taken
    ]
    if taken.isdisjoint(title.casefold() for title in USUAL_RANKS):
        ranks = partial(_with_ranks, state, USUAL_RANKS)
        offers.insert(0, offer(f"Ranks: {listed(USUAL_RANKS)}", ranks))
    boxes = ui.entry(NEW, lambda title: add({"title": title})), ui.entry(NEW_RANKS, add_ranks)
    credit = note("Click a suggestion to add it. None of them is in the 2015 rule.")
    return bool(offers) and (credit, row(offers)), tag("div.boxes", boxes)


def _settings(ui: Screen, modifier: Modifier) -> Html:
    state, name = ui.state, modifier.name
    distances = RANK_SPAN if is_rank(modifier) else PERCENT_SPAN
    spans = {
        modifier.endurance_key: distances,
        modifier.speed_key: PERCENT_SPAN,
        modifier.gap_key: distances,
        modifier.check_key: (-10, 10, 1),
        modifier.tries_key: None,
    }

    def setting(option: str) -> Callable[[object], Changes]:
        key = str(modifier.endurance_key)
        return lambda value: editing(with_options(state[RULES], name, **{option: value}), key)

    title = TextBox(f"title.{name}", "Name", modifier.title)
    group = TextBox(f"group.{name}", "Group", modifier.group, hint="none")
    sprint = Tick(f"in_sprint.{name}", "Applies while sprinting too", modifier.in_sprint)
    remove = partial(_removed, state, modifier)
    return card(
        tag("div", (number_row(ui, str(key), span) for key, span in spans.items())),
        ui.entry(sprint, setting("in_sprint")),
        ui.entry(title, partial(_renamed, state, modifier)),
        ui.entry(group, setting("group")),
        note("A swimmer can have only one modifier from a group. Ranks are the group “rank”."),
        row(ui.button(f"Remove {modifier.title}", remove, look="quiet", once=True)),
    )


def _added(state: State, options: Mapping[str, Any]) -> tuple[Rules, Modifier]:
    """Add a modifier to the draft, given the options of `with_modifier`."""
    name = _name_for(state, options["title"])
    draft = state[RULES].with_modifier(name, **options)
    return draft, draft.modifiers[name]


def _with_ranks(state: State, titles: list[str]) -> Changes:
    """Add ranks above any that there are. Each starts at twice the last one's distances."""
    for title in titles:
        below = len(ranks_of(state[RULES]))
        percent = 100 * (2 ** min(below + 1, HIGHEST_DOUBLING) - 1)
        numbers = {"endurance_percent": percent, "gap_percent": percent}
        draft, rank = _added(state, {"title": title, "group": RANK, "in_sprint": False, **numbers})
        state |= editing(draft, str(rank.endurance_key))
    said = (
        f"This draft now has {listed(titles)}. For now, each rank swims about twice as far as the "
        "one below it. Give a goal a rank, and Fit can set that rank's numbers."
    )
    # The next thing to do in a goal is to choose a rank, so the fold gets out of the way.
    folds = [each for each in state[OPEN_FOLDS] if each != IN_GOAL]
    return {RULES: state[RULES], EDITED: state[EDITED], OPEN_FOLDS: folds, SAID: said}


def borrowed(state: State, names: list[str]) -> Changes:
    """Copy modifiers into the draft in hand, from whichever others have them."""
    draft = state[RULES]
    for name in names:
        holder = next(rules for rules in _elsewhere(state) if name in rules.modifiers)
        modifier = holder.modifiers[name]
        numbers = dict(zip(OWN_PARTS, (holder[key] for key in modifier.keys), strict=True))
        draft = draft.with_modifier(name, **options_of(modifier), **numbers)
    return {RULES: draft}


def _renamed(state: State, modifier: Modifier, typed: str) -> Changes:
    """Rename it in this draft alone. It keeps its name, so a goal still finds it in the others."""
    title = one_line(typed, "A modifier's name")
    if not title:
        raise ValueError("A modifier needs a name.")
    draft = with_options(state[RULES], modifier.name, title=title)
    if _name_elsewhere(state, title) not in (None, modifier.name):
        raise ValueError(f"{quoted(title)} is a different modifier in another of your drafts.")
    return {RULES: draft, OPEN_FOLDS: [*state[OPEN_FOLDS], title]}


def _removed(state: State, modifier: Modifier) -> Changes:
    name, goals = modifier.name, state[GOALS]
    if not any(name in rules.modifiers for rules in _elsewhere(state)):
        goals = tuple(
            goal.with_only({*goal.all_modifiers} - {name}) if name in goal.all_modifiers else goal
            for goal in goals
        )
    said = f"“{modifier.title}” is removed from this draft. Undo brings it back."
    return {RULES: state[RULES].without_modifier(name), GOALS: goals, SAID: said}


def _name_for(state: State, title: str) -> str:
    """Give the name that this title has in another draft, or else one that no draft uses."""
    draft, name = state[RULES], _name_elsewhere(state, title)
    if name is None:
        every = [each for rules in (draft, *_elsewhere(state)) for each in rules.modifiers.values()]
        return free_name(title, every)
    if name in draft.modifiers:
        there = quoted(draft.modifiers[name].title)
        raise ValueError(f"This draft already has {quoted(title)}, and calls it {there}.")
    return name


def _name_elsewhere(state: State, title: str) -> str | None:
    others = (each for rules in _elsewhere(state) for each in own_modifiers(rules))
    return next((each.name for each in others if each.title.casefold() == title.casefold()), None)


def _elsewhere(state: State) -> tuple[Rules, ...]:
    return (*state[OTHER_DRAFTS], state[BASELINE])


def free_name(title: str, others: Iterable[Modifier]) -> str:
    """Make a name for a new modifier that is valid, and that none of the others has."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", letters)).lstrip("0123456789_")[: MAX_NAME - 4]
    stem, others = stem.rstrip("_") or "modifier", list(others)
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(name for name in names if not clash_with(name, others))
