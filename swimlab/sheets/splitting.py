"""Cut text into lines, and a line of CSV, Markdown or a wiki's table into cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINES = 5_000
MAX_CELLS = 50_000
SEPARATORS = ("|", "\t", ";", ",")
SPACES = ("  ", " ")
RULE = "|-|"  # stands for a wiki's line of markup, which is neither a row nor a gap

_CODE_FENCE = re.compile(r"^ *```\w*", re.MULTILINE)  # as around a table copied from a forum
_BLOCK_QUOTE = re.compile(r"(?:^ *+>.*\n?)+", re.MULTILINE)
_STYLE = re.compile(r"^[^|\[=]*+=[^|\[]*+\|")  # as in: style="color: red" | 16
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]*+)\]\]|\[([^\[\]]++)\]\([^()]*+\)")
_TAG = re.compile(r"(?i)[\[<]/?([biu*]|strong|em|colou?r|size|font|list|quote)(=[^\]>]*+)?[\]>]")
_CARETS = re.compile(r"\^[^^]++\^.*[|^]")  # DokuWiki's headings
_DOUBLE_BARS = re.compile(r"\|\|[^|]+(?:\|\|[^|]+)+\|\|")  # Wikidot's and Confluence's


class Row(NamedTuple):
    cells: list[str]
    lines: int = 1  # a cell in quotes may take several
    fault: str = ""


def lines_of(text: str) -> list[str]:
    """Give the lines, with any wiki's tables written as Markdown's."""
    # A spreadsheet may save any number of empty rows at the end.
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    text = text if end < 0 else text[:end]
    if text.count("\n") >= MAX_LINES:
        raise ValueError(f"That is over the limit of {MAX_LINES:,} lines. Give just the table.")
    check_size(len(re.findall(r"[^,;|\t\n]+", text)))
    text = re.sub("[\u00a0\u2007\u2009\u202f]", " ", text)
    return _as_markdown(_CODE_FENCE.sub("", _BLOCK_QUOTE.sub(_unquoted, text)).split("\n"))


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"That is over the limit of {MAX_CELLS:,} cells. Give just the table.")


def _unquoted(block: re.Match[str]) -> str:
    # Each table has a column of strengths. With no heading for it, “> 17” may be a cell.
    return re.sub(r"(?m)^[ >]+", "", block[0]) if "str" in block[0].lower() else block[0]


def _as_markdown(lines: list[str]) -> list[str]:
    rewritten: list[str] = []
    in_table, row = False, None  # MediaWiki may give each cell of a row its own line
    for line in lines:
        text = line.strip()
        if text.startswith("{|") or (in_table and text.startswith(("|-", "|}"))):
            in_table, row = not text.startswith("|}"), None
            rewritten.append(RULE if in_table else "")
        elif in_table and text.startswith("|+"):
            rewritten.append(f"# {_wiki_cell(text[2:])}")
        elif in_table and text.startswith(("|", "!")):
            if row is None:
                row = len(rewritten)
            rewritten.append("|" if row == len(rewritten) else RULE)
            rewritten[row] += "".join(f" {_wiki_cell(c)} |" for c in re.split(r"\|\||!!", text[1:]))
        elif _CARETS.fullmatch(text):
            rewritten.append(text.replace("^", "|"))
        elif _DOUBLE_BARS.fullmatch(text):
            rewritten.append(re.sub(r"\|\|~?", "|", text))
        else:
            rewritten.append(line)
    return rewritten


def _wiki_cell(text: str) -> str:
    return re.sub("''+", "", unlinked(_STYLE.sub("", text))).replace("|", r"\|").strip()


def unlinked(text: str) -> str:
    """Keep only the words of links, and of a forum's tags such as [b]."""
    return _LINK.sub(lambda link: link[1] or link[2] or "", _TAG.sub("", text))


def is_rule(line: str) -> bool:
    """Spot a line that is only drawn, such as Markdown's |---|---|."""
    return bool(re.search("[-–—=_]", line)) and not line.strip("-–—=_|:+,; \t")


def split(lines: list[str], at: int, separator: str) -> Row:
    """Give the row that starts on this line."""
    line = lines[at].strip()
    if separator in SPACES:  # the bonus in “16 (+3)” stays in its cell
        return Row(re.split(rf"(?<=\S)\s{{{len(separator)},}}+(?!\()", line))
    if separator == "|":
        inside = line[1:-1] if line.startswith("|") and line.endswith("|") else line
        cells = re.split(r"(?<!\\)\|", unlinked(inside))
        return Row([cell.strip().strip('*_`"').replace("\\|", "|") for cell in cells])

    def rest() -> Iterator[str]:
        return (lines[each] + "\n" for each in range(at, len(lines)))

    reader = csv.reader(rest(), delimiter=separator, skipinitialspace=True)
    try:
        cells = [cell.strip() for cell in next(reader)]
    except csv.Error:
        return Row([], fault="has a cell that is too long to read.")
    if reader.line_num > 1:  # as a stray quote would make it, swallowing the rows below
        try:
            next(csv.reader(rest(), delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return Row(cells, fault='opens a quotation mark (") and never closes it.')
    return Row(cells, reader.line_num)
