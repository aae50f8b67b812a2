"""A party of characters, read from a table."""

from typing import Any

from swimlab.core.swimmer import Swimmer
from swimlab.documents.sheets import naming_row, read_sheet
from swimlab.wording.files import Source
from swimlab.wording.numbers import exact
from swimlab.wording.table import FORMULA_STARTS
from swimlab.wording.text import quoted

MAX_MEMBERS = 1000
COLUMNS = {
    "name": ("name", "character", "character name", "pc", "who"),
    "strength": ("strength", "str"),
    "constitution": ("constitution", "con"),
    "can_swim": ("can swim", "canswim", "swims", "swim", "swimmer", "swimming"),
    "encumbrance_percent": (
        *("encumbrance percent", "encumbrancepercent", "encumbrance", "enc"),
        *("load", "load percent"),
    ),
    "greased": ("greased", "grease"),
    "fins": ("fins", "flippers", "webbed"),
    "gills": ("gills", "water breathing"),
}
YES = ("yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔")
NO = ("no", "n", "false", "f", "0", "0.0", "-", "–", "—")


class Party(tuple[Swimmer, ...]):
    """What `read_party` gives: swimmers, with `notes` on what was left out or assumed."""

    notes: tuple[str, ...] = ()


def read_party(source: Source) -> Party:
    """Read characters from a path, pasted text or a file's bytes."""
    sheet = read_sheet(source, COLUMNS, required=("strength", "constitution"))
    if not 1 <= len(sheet.rows) <= MAX_MEMBERS:
        raise ValueError(
            f"A party has from 1 to {MAX_MEMBERS:,} characters, and this has {len(sheet.rows):,}."
        )
    # Where only swimmers are ticked, a blank means no; where only non-swimmers are marked, yes.
    marks = {cells.get("can_swim", "").lower() for _, cells in sheet.rows}
    blank_swims = not marks & set(YES)
    if "" in marks and marks != {""}:
        sheet.notes.append(f"A blank under “can swim” is read as {'yes' if blank_swims else 'no'}.")
    members = []
    for number, cells in sheet.rows:
        with naming_row(number):
            members.append(_member(cells, blank_swims))
    party = Party(members)
    party.notes = tuple(sheet.notes)
    return party


def _member(cells: dict[str, str], blank_swims: bool) -> Swimmer:
    fields: dict[str, Any] = {"can_swim": blank_swims}
    for column, cell in cells.items():
        if column in ("strength", "constitution"):
            fields[column] = cell
        elif column == "name":
            # A spreadsheet's guard against formulas isn't part of the name.
            fields[column] = cell.removeprefix("'") if cell[1:].startswith(FORMULA_STARTS) else cell
        elif cell and column == "encumbrance_percent":
            fields[column] = float(exact(cell.rstrip("%").strip(), "the load", decimal_comma=True))
        elif cell.lower() in YES + NO:
            fields[column] = cell.lower() in YES
        elif cell:
            raise ValueError(f"{column.replace('_', ' ')} must be yes or no, not {quoted(cell)}.")
    return Swimmer(**fields)


def names_of(party: tuple[Swimmer, ...]) -> list[str]:
    """Give each member something to be called."""
    if len(party) == 1 and not party[0].name:
        return ["The swimmer"]
    return [member.name or f"Swimmer {place}" for place, member in enumerate(party, start=1)]
