"""The modifiers in one table: the post's, and those that an author adds."""

from contextlib import suppress
from functools import partial

from swimlab.core.modifiers import SUGGESTED, Modifier, Suggestion
from swimlab.core.rules import Rules, name_for
from swimlab.documents.party import read_party
from swimlab.pages.scenario import OWN_MODIFIERS, RULES
from swimlab.pages.scene import LEGS
from swimlab.pages.shell.fields import Changes, State, TextBox
from swimlab.pages.shell.markup import Content, Html, badge, note, row, tag
from swimlab.pages.shell.screen import Screen
from swimlab.pages.shell.store import SAID
from swimlab.pages.tune.number_boxes import value_box
from swimlab.pages.tune.work import GOALS
from swimlab.pages.who_swims import PARTY
from swimlab.wording.text import listed

NEW = TextBox("new_modifier", "Or your own", "", hint="its name, then Enter")


def modifier_table(ui: Screen) -> Content:
    draft = ui.state[RULES]
    titles = {modifier.title.casefold() for modifier in draft.modifiers.values()}
    offers = [
        ui.button(
            f"+ {idea['title']}",
            partial(_added, draft, name, idea),
            name=f"Add {idea['title']}",
            once=True,
        )
        for name, idea in SUGGESTED.items()
        if idea["title"].casefold() not in titles
    ]
    heads = [tag("b", head) for head in ("Modifier", "Endurance", "Speed", "Checks")]
    return (
        tag(
            "div.modifiers",
            tag("div.modifier", heads),
            (_modifier(ui, modifier) for modifier in draft.modifiers.values()),
        ),
        note("−50% halves, and +100% doubles. The number under Checks is added to constitution."),
        tag("h3", "Add a modifier"),
        bool(offers)
        and (note("These are swimlab's suggestions. The post has none of them."), row(offers)),
        row(
            ui.entry(NEW, lambda title: _added(draft, "", _blank(title)) if title.strip() else None)
        ),
    )


def _modifier(ui: Screen, modifier: Modifier) -> Html:
    state, draft = ui.state, ui.state[RULES]
    speed, endurance = modifier.speed_key, modifier.endurance_key
    title: Content = tag("b", modifier.title)
    if modifier.own:
        box = TextBox(f"title.{modifier.name}", f"Name of {modifier.title}", modifier.title)
        title = ui.entry(box, partial(_renamed, state, modifier), bare=True)
    remove = modifier.own and ui.button(
        "Remove",
        partial(_removed, state, modifier),
        name=f"Remove {modifier.title}",
        look="quiet",
        once=True,
    )
    if speed == endurance:
        paces = "every speed" if modifier.paces[1:] else f"{modifier.paces[0]} speed"
        speed_cell = note(f"the same %, on {paces}")
    else:
        speed_cell = value_box(ui, speed, after="%") if speed else note("–")
    return tag(
        "div.modifier",
        tag("div.row", title, badge(draft.label(modifier.keys[0])), remove),
        value_box(ui, endurance, after="%") if endurance else note("–"),
        speed_cell,
        value_box(ui, modifier.check_key) if modifier.check_key else note("–"),
        data_key=modifier.name,
    )


def _blank(title: str) -> Suggestion:
    return Suggestion(title=title, speed_percent=0, endurance_percent=0, check_bonus=0)


def _added(draft: Rules, name: str, idea: Suggestion) -> Changes:
    return {
        RULES: draft.with_modifier(name_for(name or idea["title"], draft), **idea),
        SAID: f"“{idea['title'].strip()}” is added. Tick it in a goal, or on any other page.",
    }


def _renamed(state: State, modifier: Modifier, title: str) -> Changes:
    if not title.strip():
        raise ValueError("A modifier needs a name.")
    draft = state[RULES]
    speed, endurance, bonus = (draft[key] for key in modifier.keys)
    renamed = draft.with_modifier(
        modifier.name,
        title=title,
        speed_percent=speed,
        endurance_percent=endurance,
        check_bonus=bonus,
    )
    if _party_has(state, modifier) and not _party_has(state | {RULES: renamed}, modifier):
        return {RULES: renamed, SAID: f"Rename the party's column “{modifier.title}” too."}
    return {RULES: renamed}


def _removed(state: State, modifier: Modifier) -> Changes:
    draft = state[RULES]
    users = [
        f"the goal “{g.title(draft)}”" for g in state[GOALS] if modifier.name in g.all_modifiers
    ]
    users += ["the swimmer"] * (modifier.name in state[OWN_MODIFIERS])
    users += ["the party"] * _party_has(state, modifier)
    users += ["the scene's legs"] * any(modifier.name in leg.modifiers for leg in state[LEGS])
    where = f" It was in use, and now counts for nothing, in {listed(users)}." if users else ""
    return {
        RULES: draft.without_modifier(modifier.name),
        SAID: f"“{modifier.title}” is removed from this draft.{where} Undo brings it back.",
    }


def _party_has(state: State, modifier: Modifier) -> bool:
    with suppress(ValueError):
        party = read_party(state[PARTY].encode(), rules=state[RULES])
        return any(modifier.name in member.has for member in party)
    return False
