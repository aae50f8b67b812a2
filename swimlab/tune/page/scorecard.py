"""The scorecard: how the baseline and each draft fare at each goal, as a table and in words."""

from dataclasses import dataclass
from functools import lru_cache

from swimlab.answers.report import Report, sentences
from swimlab.core.parameters import SPEED_KEYS
from swimlab.core.rules import Numbers, Rules, differences, own_modifiers
from swimlab.tune.goals import MAX_GOALS, Goal, Known, in_brief, roll_limit, sentence, wanted
from swimlab.tune.page.drafts import (
    BASELINE,
    GOALS,
    OPEN_GOAL,
    draft_name,
    draft_names,
    draft_place,
    drafts,
    go_to,
    goal_title,
    goal_titles,
    in_terms_of,
    known_modifiers,
    open_goal,
    with_drafts,
)
from swimlab.tune.scorecard import Check, answer, check_one, cost, cost_sentence, is_a_chore
from swimlab.ui import shared_fields
from swimlab.ui.fields import State
from swimlab.ui.markup import Content, Html, note, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

CHANGES_NAMED = 3


@dataclass(frozen=True)
class Score:
    """A goal under one draft. It isn't met by a draft that lacks one of its modifiers."""

    goal: Goal
    result: Check | None  # without whatever is lacking. None if the goal is refused
    lacking: tuple[str, ...] = ()  # by title
    refusal: str = ""

    @property
    def whole(self) -> Check | None:
        """The result, if it is for the goal as it is written."""
        return None if self.lacking else self.result

    @property
    def met(self) -> bool:
        return self.whole is not None and self.whole.met


def column_of(state: State, rules: Rules) -> list[Score]:
    known = known_modifiers(state)
    return [_score(in_terms_of(rules, goal, known), rules, known) for goal in state[GOALS]]


def _score(goal: Goal, rules: Rules, known: Known) -> Score:
    lacking = [name for name in goal.all_modifiers if name not in rules.modifiers]
    titles = tuple(known[name].title if name in known else name for name in lacking)
    try:
        return Score(goal, _checked(goal, rules), titles)
    except ValueError as error:  # it has two modifiers of one group
        return Score(goal, None, titles, str(error))


@lru_cache(maxsize=512)  # an edit leaves all columns but one as they were
def _checked(goal: Goal, rules: Rules) -> Check:
    # Equal rules may differ in their titles, so the page takes none from a result.
    return check_one(goal.known_to(rules), Numbers(rules))


def count_met(scores: list[Score]) -> int:
    return sum(score.met for score in scores if not score.goal.is_question)


def obstacle(state: State, score: Score) -> str:
    """Say why the draft in hand can't be judged by a goal, if it can't."""
    if score.whole:
        return ""
    title = goal_title(state, score.goal)
    if score.refusal:
        return f"“{title}” can't be worked out. {score.refusal}"
    return f"“{title}” needs {listed(score.lacking)}, which this draft doesn't have."


def breakage(state: State, rules: Rules) -> str:
    """Name the goals that the draft meets, and these rules wouldn't."""
    pairs = zip(column_of(state, state[RULES]), column_of(state, rules), strict=True)
    broken = [f"“{goal_title(state, now.goal)}”" for now, then in pairs if now.met and not then.met]
    return f"It would break {listed(broken)}." if broken else ""


def standing(state: State) -> Report:
    """Say how the draft in hand is doing. While a goal is open, its own answer leads."""
    scores, known = column_of(state, state[RULES]), known_modifiers(state)
    tally = _tally(draft_name(state), scores)
    lines = tuple(
        f"{each.goal.name or sentence(each.goal, known)}: {outcome(each)}" for each in scores
    )
    place = open_goal(state)
    if place is not None and (result := scores[place].whole):
        headline = answer(result, known)
        return Report(headline, sentences(_judgement(state, result), tally), lines)
    obstacles = [obstacle(state, score) for score in scores if not score.whole]
    return Report(tally, obstacles[0] if obstacles else changes_in_words(state), lines)


def outcome(score: Score) -> str:
    if score.result is None:
        return "can't be worked out"
    if score.lacking:
        return f"{score.result.text} without {listed(score.lacking)}"
    if score.goal.is_question:
        return score.result.text
    return f"{score.result.text}, {score.result.verdict}"


def _tally(name: str, scores: list[Score]) -> str:
    met, wishes = count_met(scores), sum(not score.goal.is_question for score in scores)
    if not wishes:
        return "There are no goals yet."
    if met == wishes:
        return f"{name} meets every goal."
    return f"{name} meets {met} of {counted(wishes, 'goal')}."


def _judgement(state: State, result: Check) -> str:
    goal = result.goal
    cost = cost_sentence(result, shared_fields.units(state))
    if goal.is_question:
        return cost
    if result.met:
        return sentences("That meets this goal.", cost)
    if result.verdict == "too many rolls":
        return sentences(cost, f"You want {roll_limit(goal)}.")
    return sentences(f"That is {result.verdict}: you want {wanted(goal)}.", cost)


def changes_in_words(state: State) -> str:
    draft, baseline = state[RULES], state[BASELINE]
    if draft == baseline:
        return "This draft is still the same as the baseline, the rule that you started from."
    added = [m.title for m in own_modifiers(draft) if m.name not in baseline.modifiers]
    dropped = [m.title for m in own_modifiers(baseline) if m.name not in draft.modifiers]
    parts = _changed_values(draft, baseline)
    if added:
        parts.append(f"This draft adds {listed(_first_few(added))}.")
    if dropped:
        parts.append(f"This draft no longer has {listed(_first_few(dropped))}.")
    return sentences(*parts)


def _changed_values(draft: Rules, baseline: Rules) -> list[str]:
    changed = [key for key in differences(draft, baseline) if key in draft and key in baseline]
    numbers = [draft.tunable(key) for key in changed if key not in SPEED_KEYS]
    parts = [f"{capital(each.title)} is now {each.describe(draft[each.key])}." for each in numbers]
    if len(parts) > CHANGES_NAMED:
        parts[CHANGES_NAMED - 1 :] = [f"{len(parts) - CHANGES_NAMED + 1} more values have changed."]
    if len(numbers) < len(changed):
        parts.append("The speed table has changed.")
    for now in own_modifiers(draft):
        was = baseline.modifiers.get(now.name, now)
        if was.group.casefold() != now.group.casefold():
            parts.append(f"The group of “{now.title}” has changed.")
        if was.in_sprint != now.in_sprint:
            counts = "now counts" if now.in_sprint else "no longer counts"
            parts.append(f"“{now.title}” {counts} in the sprint.")
    return parts


def _first_few(titles: list[str]) -> list[str]:
    if len(titles) <= CHANGES_NAMED + 1:
        return titles
    return [*titles[:CHANGES_NAMED], f"{len(titles) - CHANGES_NAMED} more"]


MARKS = {"met": "✓", "too low": "▼", "too high": "▲", "too many rolls": "✗"}
LACKING_NAMED = 2


def chips(state: State, rules: Rules, most: int = MAX_GOALS) -> Html:
    """Give a column in brief, for a screen too narrow to keep the scorecard in sight."""
    scores = column_of(state, rules)
    if scores[most:]:
        scores.sort(key=lambda score: score.met)
    cells = [_chip(score, tag("span", goal_title(state, score.goal))) for score in scores]
    if cells[most:]:
        cells[most - 1 :] = [tag("span", f"and {len(cells) - most + 1} more")]
    return tag("span.chips", cells, aria_hidden="true")


def _chip(score: Score, name: Content = None) -> Html:
    if score.result is None:
        return tag("span.unjudged", name, "–")
    if score.lacking or score.goal.is_question:
        return tag("span.unjudged", name, score.result.text)
    verdict = score.result.verdict
    mark = tag("i", MARKS[verdict], role="img", aria_label=verdict)
    return tag("span.met" if score.met else "span.missed", name, mark, "\xa0", score.result.text)


def scorecard(ui: Screen, preview: Rules | None) -> Html:
    state, units = ui.state, shared_fields.units(ui.state)
    heads, every, looks = zip(*_columns(ui, preview), strict=True)
    by_goal = zip(*(column_of(state, rules) for rules in every), strict=True)
    names = goal_titles(state)
    rows = [
        tag(
            "tr",
            tag("th", _goal_heading(ui, place, goal, names[place]), scope="row"),
            [tag(f"td.{look}", _cell(s, units)) for s, look in zip(scores, looks, strict=True)],
        )
        for place, (goal, scores) in enumerate(zip(state[GOALS], by_goal, strict=True))
    ]
    top = [tag(f"th.{look}", head, scope="col") for head, look in zip(heads, looks, strict=True)]
    head = tag("thead", tag("tr", tag("th", "Goal", scope="col"), top))
    table = tag("table", head, tag("tbody", rows), aria_label="Scorecard")
    return tag("div.scorecard", tag("div.table", table, tabindex=0), bool(rows) and _key(state))


def _columns(ui: Screen, preview: Rules | None) -> list[tuple[Content, Rules, str]]:
    """Give each column's heading, its rules and its look."""
    state = ui.state
    every, editing, baseline = drafts(state), draft_place(state), state[BASELINE]
    kind = baseline.name or ("your own" if baseline.yours else "standard")
    columns: list[tuple[Content, Rules, str]] = [(("Baseline", tag("small", kind)), baseline, "")]
    for place, name in enumerate(draft_names(state)):
        if place == editing:
            columns.append(((name, tag("small", "editing")), every[place], "editing"))
        else:
            switch = ui.button(name, with_drafts(every, place), name=f"Edit {name}")
            columns.append((switch, every[place], ""))
    if preview is not None:
        columns.insert(editing + 2, (("The fit", tag("small", "preview")), preview, "preview"))
    return columns


def _key(state: State) -> Html:
    marks = dict(MARKS)
    if all(goal.most_rolls is None for goal in state[GOALS]):
        del marks["too many rolls"]
    key = ", ".join(f"{mark}\xa0{verdict}" for verdict, mark in marks.items())
    words = f"The chance of making it: {key}."
    if any(goal.dice for goal in state[GOALS]):
        words += " For a goal about many swimmers, the rolls and time are an average swimmer's."
    return note(words)


def _goal_heading(ui: Screen, place: int, goal: Goal, name: str) -> Html:
    known, units = known_modifiers(ui.state), shared_fields.units(ui.state)
    words = in_brief(goal, known, units)
    label = tag("b", name), tag("small", words)
    edit = {**go_to("goals"), OPEN_GOAL: place}
    return ui.button(label, edit, name=f"Goal {place + 1}: {name}, {words}", look="goal-name")


def _cell(score: Score, units: Units) -> Content:
    if score.result is None:
        remark = tag("small", "two of one group")
    elif len(score.lacking) > LACKING_NAMED:
        remark = tag("small", f"without {len(score.lacking)} of its modifiers")
    elif score.lacking:
        remark = tag("small", f"without {listed(score.lacking)}")
    else:
        too_many = is_a_chore(score.result) or score.goal.excess(score.result.checks)
        kind = "small.cost.chore" if too_many else "small.cost"
        parts = cost(score.result, units)
        remark = tag(kind, ((tag("span", part), " ") for part in parts))
    return _chip(score), remark
