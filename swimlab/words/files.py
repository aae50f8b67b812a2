"""Users' files to and from text and TOML, within limits that keep it quick."""

import math
import os
import re
import shutil
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from swimlab.words.text import quoted

MAX_BYTES = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the last two are Excel's Unicode text and plain CSV
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and .xls
Source = str | bytes | os.PathLike[str]


def read_text(source: Source) -> str:
    """Give the text of a path, of a file's bytes, or of a paste (a string with a line break)."""
    if not isinstance(source, str | bytes | os.PathLike):
        raise ValueError(f"Give a path, text or bytes to read, not a {type(source).__name__}.")
    is_pasted = isinstance(source, str) and ("\n" in source or "\r" in source)
    if not is_pasted and not isinstance(source, bytes):
        try:
            with _path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise ValueError(
                f"Can't read “{str(source)[:200]}” as a file: {error.strerror}. "
                "To give the text itself, put a line break in it."
            ) from error
    assert isinstance(source, str | bytes)
    if len(source) > MAX_BYTES:
        raise ValueError("That is over the limit of 1 MB.")
    text = _decoded(source) if isinstance(source, bytes) else source
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\0", " ")


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to load, and only a file needs it

    if data.startswith(_WORKBOOKS):
        raise ValueError(
            "That file is a workbook or another office document, which swimlab can't open. "
            "Copy its cells and paste them instead."
        )
    # Its own favourite can be Windows-1252 for good UTF-8, so we take the first that fits at all.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    texts = {name: str(match) for match in matches for name in match.could_be_from_charset}
    text = next((texts[name] for name in ENCODINGS if name in texts), None)
    if text is None or text.count("\0") > len(text) / 4:
        raise ValueError(
            "That file isn't text that swimlab can read. In a spreadsheet, use Save As and choose "
            "“CSV UTF-8”."
        )
    return text


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    target = _path(path).resolve()
    if target.is_dir():
        raise ValueError(f"Can't save as “{path}”: that is a folder. Add a name for the file.")
    if not target.parent.is_dir():
        raise ValueError(f"Can't save “{path}”: there is no folder “{Path(path).parent}”.")
    scratch = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with scratch.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename:  # the scratch file's name would mean nothing to the user
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise
    finally:
        scratch.unlink(missing_ok=True)


def _path(given: str | os.PathLike[str]) -> Path:
    """Expand ~/party.csv, but take ~party.csv for the name of a file."""
    path = Path(given)
    if len(path.parts) > 1:
        with suppress(RuntimeError):  # no such user, so it is the name of a folder
            return path.expanduser()
    return path


# tomllib's time and memory grow with the square of the number of parts in a dotted key.
MAX_CHARACTERS = 100_000
MAX_LINES = 2_000
MAX_DOTS_A_LINE = 200
MAX_DOTS = 5_000

Toml = dict[str, Any]
_OVERWRITTEN = re.compile(r"Cannot overwrite a value \(at (?:line (\d+)|end)")


def parse_toml(text: str, what: str) -> Toml:
    """`what` names the kind of file."""
    lines = text[:MAX_CHARACTERS].split("\n")
    dots = [line.count(".") for line in lines]
    for count, most, things in (
        (len(text), MAX_CHARACTERS, "characters"),
        (len(dots), MAX_LINES, "lines"),
        (max(dots), MAX_DOTS_A_LINE, "full stops on one line"),
        (sum(dots), MAX_DOTS, "full stops"),
    ):
        if count > most:
            raise ValueError(f"That isn't a swimlab {what}: it has over {most:,} {things}.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if found := _OVERWRITTEN.match(str(error)):  # which doesn't name the key
            number = int(found[1] or len(lines))
            key = lines[number - 1].partition("=")[0].strip(" \t\"'")
            raise ValueError(
                f"The {what} gives {quoted(key)} twice, the second time on line {number}. "
                "Remove one."
            ) from None
        message = f"That isn't a swimlab {what} (TOML): {error}."
        if "\u00a0" in text:
            message += " It has no-break spaces, as text from a web page may. Type plain ones."
        raise ValueError(message) from None
