"""Adding, renaming and removing an author's modifiers.

Goals hold a modifier by its name, and the author knows it by its title. So across all the drafts,
one title has one name.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from swimlab.core.modifiers import MAX_NAME, OWN_PARTS, Modifier, clash_with
from swimlab.core.rules import Rules, options_of, own_modifiers, with_options
from swimlab.sheets.party import read_party
from swimlab.tune.goals import RANK, is_rank
from swimlab.tune.page.drafts import BASELINE, GOALS, OTHER_DRAFTS, goal_title
from swimlab.tune.page.numbers import value_box
from swimlab.ui.fields import Changes, Data, State, TextBox, Tick
from swimlab.ui.markup import Content, Html, badge, note, row, tag
from swimlab.ui.page import is_open, opening, toggling
from swimlab.ui.party_editor import PARTY
from swimlab.ui.screen import OPEN_FOLDS, Screen
from swimlab.ui.shared_fields import OWN_MODIFIERS, RULES, SUGGESTED
from swimlab.ui.store import SAID
from swimlab.words.text import listed, one_line, quoted

HIGHEST_DOUBLING = 10


def added(state: State, options: Mapping[str, Any], also: Callable[[str], Changes]) -> Changes:
    """Add a modifier, given the options of `with_modifier`. `also` is given its name."""
    title = one_line(options["title"], "A modifier's name")
    name = _name_for(state, title)
    draft = state[RULES].with_modifier(name, **options)
    return {RULES: draft, SAID: f"“{title}” is added to this draft.", **also(name)}


def with_ranks(state: State, titles: list[str]) -> Changes:
    """Add ranks above any that there are. Each starts at twice the last one's distances."""
    for title in titles:
        below = sum(map(is_rank, own_modifiers(state[RULES])))
        percent = 100 * (2 ** min(below + 1, HIGHEST_DOUBLING) - 1)
        numbers = {"endurance_percent": percent, "gap_percent": percent}
        options = {"title": title, "group": RANK, "in_sprint": False, **numbers}
        state |= added(state, options, lambda _: {})
    said = (
        f"This draft now has {listed(titles)}. To start with, each step up doubles the endurance "
        "and the gap between checks. Choose a rank in a goal, and Fit will tune it."
    )
    return {RULES: state[RULES], SAID: said}


def borrowed(state: State, names: list[str]) -> Changes:
    """Copy modifiers into the draft in hand, from whichever others have them."""
    draft = state[RULES]
    for name in names:
        holder = next(rules for rules in _elsewhere(state) if name in rules.modifiers)
        modifier = holder.modifiers[name]
        numbers = dict(zip(OWN_PARTS, (holder[key] for key in modifier.keys), strict=True))
        draft = draft.with_modifier(name, **options_of(modifier), **numbers)
    return {RULES: draft}


def renamed(state: State, modifier: Modifier, typed: str) -> Changes:
    """Rename it in this draft alone. It keeps its name, so a goal still finds it in the others."""
    title = one_line(typed, "A modifier's name")
    if not title:
        raise ValueError("A modifier needs a name.")
    changes: Changes = {RULES: with_options(state[RULES], modifier.name, title=title)}
    if _name_elsewhere(state, title) not in (None, modifier.name):
        raise ValueError(f"{quoted(title)} is a different modifier in another of your drafts.")
    if _party_has(state, modifier) and not _party_has(state | changes, modifier):
        return {**changes, SAID: f"Rename the party's column “{modifier.title}” too."}
    return changes


def removed(state: State, modifier: Modifier) -> Changes:
    name, goals = modifier.name, state[GOALS]
    users = [f"the goal “{goal_title(state, g)}”" for g in goals if name in g.all_modifiers]
    if name in state[OWN_MODIFIERS]:
        users.append("the swimmer")
    if _party_has(state, modifier):
        users.append("the party")
    users += [
        f"the {key.label.lower()}"
        for key in state.values
        if isinstance(key, Data) and name in key.modifiers_in(state[key])
    ]
    where = f" It was in use in {listed(users)}." if users else ""
    if not any(name in rules.modifiers for rules in _elsewhere(state)):
        goals = tuple(
            goal.with_only({*goal.all_modifiers} - {name}) if name in goal.all_modifiers else goal
            for goal in goals
        )
    return {
        RULES: state[RULES].without_modifier(name),
        GOALS: goals,
        SAID: f"“{modifier.title}” is removed from this draft.{where} Undo brings it back.",
    }


def _name_for(state: State, title: str) -> str:
    """Give the name that this title has in another draft, or else one that no draft uses."""
    draft, name = state[RULES], _name_elsewhere(state, title)
    if name is None:
        every = [each for rules in (draft, *_elsewhere(state)) for each in rules.modifiers.values()]
        return free_name(title, every)
    if name in draft.modifiers:
        raise ValueError(
            f"This draft already has {quoted(title)}, and calls it "
            f"{quoted(draft.modifiers[name].title)}."
        )
    return name


def _name_elsewhere(state: State, title: str) -> str | None:
    others = (each for rules in _elsewhere(state) for each in own_modifiers(rules))
    return next((each.name for each in others if each.title.casefold() == title.casefold()), None)


def _elsewhere(state: State) -> tuple[Rules, ...]:
    return (*state[OTHER_DRAFTS], state[BASELINE])


def _party_has(state: State, modifier: Modifier) -> bool:
    with suppress(ValueError):
        party = read_party(state[PARTY].encode(), rules=state[RULES])
        return any(modifier.name in member.has for member in party)
    return False


def free_name(title: str, others: Iterable[Modifier]) -> str:
    """Make a name for a new modifier that is valid, and that none of the others has."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", letters)).lstrip("0123456789_")[: MAX_NAME - 4]
    stem, others = stem.rstrip("_") or "modifier", list(others)
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(name for name in names if not clash_with(name, others))


NEW = TextBox("new_modifier", "Your own modifier", "", hint="its name, then Enter")
NEW_RANKS = TextBox("new_ranks", "Your own ranks", "", hint="Novice, Adept, Master")
USUAL_RANKS = ["Amateur", "Authority", "Sage"]
HEADS = ("Modifier", "Endurance", "Speed", "Gap between checks", "Check bonus")
IN_GOAL = "Add ranks, cold water or another modifier"
ROW = "modifier"


def modifier_table(ui: Screen) -> Content:
    return (
        _table(ui, list(ui.state[RULES].modifiers.values())),
        tag("h3", "Add ranks, or another modifier"),
        _adder(ui, lambda _: {}),
    )


def modifiers_in_goal(ui: Screen, tick: Callable[[str], Changes]) -> Content:
    """Add a modifier and set its numbers, without leaving the goal that wants it."""
    own = own_modifiers(ui.state[RULES])
    return ui.fold(IN_GOAL, lambda: (_adder(ui, tick), bool(own) and _table(ui, own)))


def _with_ranks(state: State, titles: list[str]) -> Changes:
    """The next thing to do in a goal is to choose one of them, so the fold gets out of the way."""
    folds = [each for each in state[OPEN_FOLDS] if each != IN_GOAL]
    return {**with_ranks(state, titles), OPEN_FOLDS: folds}


def _adder(ui: Screen, also: Callable[[str], Changes]) -> Content:
    state = ui.state
    taken = {modifier.title.casefold() for modifier in state[RULES].modifiers.values()}

    def add(options: Mapping[str, Any]) -> Changes | None:
        return added(state, options, also) if options["title"].strip() else None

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
    return (
        bool(offers)
        and (note("These are swimlab's suggestions. The post has none of them."), row(offers)),
        tag(
            "div.boxes",
            ui.entry(NEW, lambda title: add({"title": title})),
            ui.entry(NEW_RANKS, add_ranks),
        ),
    )


def _table(ui: Screen, modifiers: Sequence[Modifier]) -> Content:
    heads = tag("div.modifier", (tag("b", head) for head in HEADS))
    return (
        tag("div.modifiers", heads, (_row(ui, modifier) for modifier in modifiers)),
        note(
            "−50% halves a number, and +100% doubles it. A longer gap between checks means fewer "
            "rolls. The check bonus is added to constitution."
        ),
    )


def _row(ui: Screen, modifier: Modifier) -> Html:
    def cell(key: str | None, unit: str = "%") -> Html:
        return value_box(ui, key, after=unit) if key else note("–")

    if modifier.speed_key == modifier.endurance_key:
        paces = "every speed" if modifier.paces[1:] else f"{modifier.paces[0]} speed"
        speed = note(f"the same %, on {paces}")
    else:
        speed = cell(modifier.speed_key)
    is_shown = modifier.own and is_open(ui.state, ROW, _place(ui.state, modifier))
    return tag(
        "div.modifier",
        _title(ui, modifier, is_shown=is_shown),
        cell(modifier.endurance_key),
        speed,
        cell(modifier.gap_key),
        cell(modifier.check_key, ""),
        is_shown and _details(ui, modifier),
        data_key=modifier.name,
    )


def _place(state: State, modifier: Modifier) -> int:
    return list(state[RULES].modifiers).index(modifier.name)


def _title(ui: Screen, modifier: Modifier, *, is_shown: bool) -> Html:
    """An author's own opens to show the rest of its settings, and lists them while it is shut."""
    draft = ui.state[RULES]
    label = badge(draft.label(modifier.keys[0]))
    if not modifier.own:
        return tag("div", tag("b", modifier.title), " ", label)
    settings = [modifier.group] if modifier.group else []
    if tries := int(draft.get(modifier.tries_key or "")):
        settings.append("1 extra try" if tries == 1 else f"{tries} extra tries")
    if not modifier.in_sprint:
        settings.append("not in the sprint")
    toggle = toggling(ui.state, ROW, _place(ui.state, modifier))
    handle = ui.handle(modifier.title, toggle, is_open=is_shown)
    return tag("div", handle, " ", label, not is_shown and note(" · ".join(settings)))


def _details(ui: Screen, modifier: Modifier) -> Html:
    state, name = ui.state, modifier.name

    def setting(option: str) -> Callable[[object], Changes]:
        return lambda value: {RULES: with_options(state[RULES], name, **{option: value})}

    title = TextBox(f"title.{name}", "Called", modifier.title)
    group = TextBox(f"group.{name}", "Group", modifier.group, hint="none, or such as rank")
    sprint = Tick(f"in_sprint.{name}", "Counts in the sprint too", modifier.in_sprint)

    def remove() -> Changes:
        return {**removed(state, modifier), **opening(state, ROW)}

    return tag(
        "div.details.column",
        tag(
            "div.boxes",
            ui.entry(title, partial(renamed, state, modifier)),
            ui.entry(group, setting("group")),
            value_box(
                ui, str(modifier.tries_key), after="after a failed roll", label="Extra tries"
            ),
            ui.entry(sprint, setting("in_sprint")),
        ),
        note("A swimmer can have only one modifier of a group, so ranks don't add up."),
        row(ui.button(f"Remove {modifier.title}", remove, look="quiet", once=True)),
    )
