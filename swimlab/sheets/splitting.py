"""Split CSV, tab-separated, Markdown or a wiki's text into rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

NOTHING = "|\0"  # stands for a line of markup, which is neither a row nor a gap
_BARS = re.compile(r"\|\||!!")
_STYLE = re.compile(r"^[^|\[=]*+=[^|\[]*+\|")  # as in: style="color: red" | 16
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_CARETS = re.compile(r"\^[^^]++\^.*[|^]")  # DokuWiki's headings
_DOUBLE_BARS = re.compile(r"\|\|[^|]+(?:\|\|[^|]+)+\|\|")  # Wikidot's and Confluence's


def as_markdown(lines: list[str]) -> list[str]:
    rewritten: list[str] = []
    in_table, row = False, None  # MediaWiki may give each cell of a row its own line
    for line in lines:
        text = line.strip()
        if text.startswith("{|") or (in_table and text.startswith(("|-", "|}"))):
            in_table, row = not text.startswith("|}"), None
            rewritten.append(NOTHING if in_table else "")
        elif in_table and text.startswith("|+"):
            rewritten.append(f"# {_cell(text[2:])}")
        elif in_table and text.startswith(("|", "!")):
            if row is None:
                row = len(rewritten)
            rewritten.append("|" if row == len(rewritten) else NOTHING)
            rewritten[row] += "".join(f" {_cell(cell)} |" for cell in _BARS.split(text[1:]))
        elif _CARETS.fullmatch(text):
            rewritten.append(text.replace("^", "|"))
        elif _DOUBLE_BARS.fullmatch(text):
            rewritten.append(re.sub(r"\|\|~?", "|", text))
        else:
            rewritten.append(line)
    return rewritten


def _cell(text: str) -> str:
    return re.sub("''+", "", _LINK.sub(r"\1", _STYLE.sub("", text))).replace("|", r"\|").strip()


MAX_LINES = 5_000
MAX_CELLS = 50_000
_CODE_FENCE = re.compile(r"^ *```\w*", re.MULTILINE)  # as around a table copied from a forum
_BLOCK_QUOTE = re.compile(r"(?:^ *+>.*\n?)+", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^[ >]+", re.MULTILINE)


class Row(NamedTuple):
    number: int  # as a spreadsheet counts, so a cell that spans lines adds nothing
    cells: list[str]
    is_underlined: bool = False  # by Markdown's |---|, which makes it a row of headings
    fault: str = ""
    prose: str = ""  # a line of a Markdown page that is in no table


def splittings(text: str) -> Iterator[list[Row]]:
    """Give the rows by each separator in turn, since only the headings can tell which is meant."""
    lines = lines_of(text)
    barred = as_markdown(lines)
    for separator in "|\t;,":
        if separator == "|" and separator in text and _is_markdown(barred):
            yield _within_limits(_markdown(barred))
        elif separator in text:
            yield _within_limits(_delimited(lines, separator))


def spaced_splittings(text: str) -> Iterator[list[Row]]:
    """Give the rows by wide spaces, and then by any. The bonus in “16 (+3)” stays in its cell."""
    for gap in (r"(?<=\S)\s{2,}+(?!\()", r"(?<=\S)\s++(?!\()"):
        lines = enumerate(lines_of(text), start=1)
        yield _within_limits(Row(number, re.split(gap, line.strip())) for number, line in lines)


def _within_limits(given: Iterable[Row]) -> list[Row]:
    rows = list(given)
    check_size(sum(len(row.cells) - row.cells.count("") for row in rows))
    return rows


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"That is over the limit of {MAX_CELLS:,} cells. Give just the table.")


def lines_of(text: str) -> list[str]:
    # A spreadsheet may save any number of empty rows at the end.
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    text = text if end < 0 else text[:end]
    if text.count("\n") >= MAX_LINES:
        raise ValueError(f"That is over the limit of {MAX_LINES:,} lines. Give just the table.")
    return _CODE_FENCE.sub("", _BLOCK_QUOTE.sub(_unquoted, text)).split("\n")


def _unquoted(block: re.Match[str]) -> str:
    # Each table has a column of strengths. With no heading for it, “> 17” may be a cell.
    return _QUOTE_MARKS.sub("", block[0]) if "str" in block[0].lower() else block[0]


def _delimited(lines: list[str], separator: str) -> Iterator[Row]:
    lines = [line + "\n" for line in lines]
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    clean = _unmarked if separator == "|" else str.strip
    reader, start, number = read(lines), 0, 0
    try:
        for number, cells in enumerate(reader, start=1):
            own_lines, fault = lines[start : reader.line_num], ""
            # A cell may span lines, but so would a stray quote, swallowing the rows below it.
            if own_lines[1:]:
                try:
                    list(read(own_lines, strict=True))
                except csv.Error:
                    fault = 'opens a quotation mark (") and never closes it.'
            yield Row(number, list(map(clean, cells)), fault=fault)
            start = reader.line_num
    except csv.Error:
        yield Row(number + 1, [], fault="has a cell that is too long to read.")


def _is_rule(line: str) -> bool:
    return {"|", "-"} <= set(line) <= set("|:-+> \t")


def _is_markdown(lines: list[str]) -> bool:
    barred = [line.strip() for line in lines if "|" in line]
    return any(map(_is_rule, barred)) or all(line.startswith("|") for line in barred)


def _markdown(lines: list[str]) -> Iterator[Row]:
    lines = [line.strip() for line in lines]
    rules = list(map(_is_rule, lines))
    in_table, width = False, 0
    for number, (line, is_rule, is_underlined) in enumerate(
        zip(lines, rules, [*rules[1:], False], strict=True), start=1
    ):
        if is_rule or line == NOTHING:
            continue
        inside = re.sub(r"^\||(?<!\\)\|$", "", line) if line.startswith("|") else line
        cells = re.split(r"(?<!\\)\|", inside)
        width = len(cells) if is_underlined else width
        # A sentence may have a bar in it too.
        in_table = "|" in line and (in_table or line.startswith("|") or len(cells) == width)
        if in_table:
            yield Row(number, [cell and _unmarked(cell) for cell in cells], is_underlined)
        else:
            yield Row(number, [], prose=line)


def _unmarked(cell: str) -> str:
    """Drop Markdown's emphasis and escapes, and the brackets of a wiki's link."""
    text = cell.strip().strip('*_`"').replace("\\|", "|")
    if text.startswith("[[") and text.endswith("]]"):
        return text[2:-2].rpartition("|")[2]
    return text
