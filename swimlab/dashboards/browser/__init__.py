"""The widgets that need JavaScript, each beside its script."""

from pathlib import Path


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
