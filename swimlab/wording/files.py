"""Users' files to and from text."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

MAX_BYTES = 1_000_000
Source = str | bytes | os.PathLike[str]


def read_text(source: Source) -> str:
    """Give the text of a path, of a file's bytes, or of a paste (a string with a line break)."""
    if isinstance(source, str) and "\n" in source:
        source = source.encode()
    if not isinstance(source, str | bytes | os.PathLike):
        raise ValueError(f"Give a path, text or bytes to read, not a {type(source).__name__}.")
    if not isinstance(source, bytes):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise ValueError(f"Can't read “{str(source)[:200]}”: {error.strerror}.") from error
    if len(source) > MAX_BYTES:
        raise ValueError("That is over the limit of 1 MB.")
    try:
        if b"\0" not in source:
            return source.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise ValueError(
        "That file isn't UTF-8 text. In a spreadsheet, use Save As and choose “CSV UTF-8”; "
        "in a text editor, choose the encoding UTF-8."
    )


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    target = Path(path).expanduser().resolve()
    scratch = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with scratch.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
