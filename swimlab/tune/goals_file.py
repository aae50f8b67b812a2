"""An author's goals and drafts as they are stored: as a TOML file, and as data for links."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from typing import Any

from swimlab.core.packed_rules import PackedRules, pack_rules, unpack_rules
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.tune.goals import Goal, as_goals
from swimlab.words.files import Source, Toml, parse_toml, read_text
from swimlab.words.numbers import whole
from swimlab.words.text import led_by, listed, one_of, quoted


def goals_to_data(goals: Iterable[Goal]) -> list[dict[str, object]]:
    """Give goals as data for JSON. What is at its default is left out, to keep links short."""
    return [_to_data(goal) for goal in as_goals(goals)]


def _to_data(goal: Goal) -> dict[str, object]:
    data = {f.name: part for f in fields(goal) if (part := getattr(goal, f.name)) != f.default}
    if goal.swimmer:
        data["swimmer"] = _with_lists(goal.swimmer.arguments())
    return _with_lists(data)


def _with_lists(parts: dict[str, Any]) -> dict[str, object]:
    return {name: list(part) if isinstance(part, tuple) else part for name, part in parts.items()}


def goals_from_data(data: object) -> tuple[Goal, ...]:
    """Read what `goals_to_data` gave. Damaged data is a ValueError that names the goal."""
    if not isinstance(data, list):
        raise ValueError("The goals can't be read. They should be a list, each under [[goals]].")
    return as_goals(_from_data(entry, place) for place, entry in enumerate(data, start=1))


def _from_data(entry: object, place: int) -> Goal:
    with led_by(f"Goal {place} can't be read."):
        parts = _parts(entry, Goal, "distance")
        if "swimmer" in parts:
            who = _parts(parts["swimmer"], Swimmer, "strength", "constitution")
            parts["swimmer"] = Swimmer(**who)
        return Goal(**parts)


def _parts(entry: object, kind: type[Goal | Swimmer], *needed: str) -> dict[str, Any]:
    if not isinstance(entry, dict):
        example = ", ".join(f"{name} = 12" for name in needed)
        raise ValueError(f"Write a {kind.__name__.lower()} as {{{example}}}, not {quoted(entry)}.")
    _check_repeats(entry)
    known = [field.name for field in fields(kind)]
    parts = {one_of(name, known, "part"): part for name, part in entry.items()}
    if missing := [name for name in needed if name not in parts]:
        raise ValueError(f"It has no {listed(missing, 'or')}.")
    return parts


def _check_repeats(keys: Iterable[str]) -> None:
    """To TOML, Distance and distance are two keys. To us they are one."""
    for key, count in Counter(key.strip().lower() for key in keys).items():
        if count > 1:
            raise ValueError(f"It gives {quoted(key)} twice. Remove one.")


FORMATS = (1, 2, 3)  # a reader of 2 would take a Strength of 18/76 for a plain 18
MAX_DRAFTS = 8
_PARTS = ("format", "editing", "goals", "baseline", "drafts")
_HEADER = """\
# Goals and drafts for swimlab's page “Tune”. Open it there, or with sl.read_goals.
# The baseline and each draft list only what differs from the standard rules.
"""


@dataclass(frozen=True)
class Tuning:
    """An author's work. `editing` is the place, from 0, of the draft in hand."""

    goals: tuple[Goal, ...]
    baseline: Rules
    drafts: tuple[Rules, ...]
    editing: int = 0

    @property
    def rules(self) -> Rules:
        """The draft in hand."""
        return self.drafts[self.editing]


def tuning_toml(tuning: Tuning) -> str:
    """Give the text of the file, which `read_tuning` is sure to accept."""
    import tomlkit  # only saving needs it

    text = _HEADER + tomlkit.dumps(
        {
            "format": FORMATS[-1],
            "editing": tuning.editing + 1,
            "goals": goals_to_data(tuning.goals),
            "baseline": pack_rules(tuning.baseline),
            "drafts": [pack_rules(draft) for draft in tuning.drafts],
        }
    )
    try:
        parse_toml(text, "file")
    except ValueError:
        raise ValueError(
            "That is too much for one file. Save a draft as a rule file, remove it, and try again."
        ) from None
    return text


def read_goals(file: Source) -> Tuning:
    """Open the file that Tune's “Save goals and drafts” writes: a path, its bytes or its text.

    The result has the `goals`, the draft in hand as `rules`, all the `drafts`, and the `baseline`
    that they started from.

    >>> work = read_goals(b"format = 3\\n[[goals]]\\ndistance = '100 ft'\\nat_least = '95%'")
    >>> assert sl.check(work.goals, rules=work.rules)
    """
    work = read_tuning(file)
    if isinstance(work, Rules):
        raise ValueError(
            "That is a rule file, which holds no goals. On Tune, press “Save goals and drafts”, "
            "and open the file that it gives you."
        )
    return work


def read_tuning(source: Source) -> Tuning | Rules:
    """Read a file of goals and drafts, or a plain rule file."""
    text = read_text(source)
    document = parse_toml(text, "file")
    if not document.keys() & {"goals", "drafts", "baseline"}:
        return Rules.load(text.encode())
    if "format" not in document:
        raise ValueError(f"That file of goals and drafts has no line “format = {FORMATS[-1]}”.")
    if str(document["format"]) not in map(str, FORMATS):
        raise ValueError(
            f"That file of goals and drafts has format {quoted(document['format'])}, and this "
            f"swimlab reads formats {listed(FORMATS)}. A newer format needs a newer swimlab."
        )
    _check_parts(document, _PARTS)
    drafts = document.get("drafts", [{}])
    if not isinstance(drafts, list) or not 1 <= len(drafts) <= MAX_DRAFTS:
        raise ValueError(f"The file must hold from 1 to {MAX_DRAFTS} drafts, each as [[drafts]].")
    return Tuning(
        goals_from_data(document.get("goals", [])),
        _rules(document.get("baseline", {}), "The baseline"),
        tuple(_rules(draft, f"Draft {number}") for number, draft in enumerate(drafts, start=1)),
        whole(document.get("editing", 1), "“editing”", 1, len(drafts)) - 1,
    )


def _rules(table: object, what: str) -> Rules:
    with led_by(f"{what} in that file can't be read."):
        if not isinstance(table, dict):
            raise ValueError(f"It should be a table, not {quoted(table)}.")
        _check_parts(table, PackedRules.__annotations__)
        for part in table.values():
            _check_repeats(part if isinstance(part, dict) else ())
        for key, value in table["yours"].items() if isinstance(table.get("yours"), dict) else ():
            if isinstance(value, dict):
                raise ValueError(f'Put the key under {quoted(key)} in quotes, as in "checks.die".')
        return unpack_rules({"name": "", "yours": {}} | table)


def _check_parts(table: Toml, known: Collection[str]) -> None:
    for part in table.keys() - known:
        raise ValueError(f"Write {quoted(part)} as “{one_of(part, known, 'part')}”.")
