"""The Beaufort scale, and where on it the rule changes."""

import difflib

from swimlab.words.numbers import whole
from swimlab.words.text import listed, quoted

WINDS = (
    "calm",
    "light air",
    "light breeze",
    "gentle breeze",
    "moderate breeze",
    "fresh breeze",
    "strong breeze",
    "near gale",
    "gale",
    "strong gale",
    "storm",
    "violent storm",
    "hurricane",
)
LOSS_KEYS = {3: "wind.gentle_percent", 4: "wind.moderate_percent", 5: "wind.fresh_percent"}
STRONGEST_SWIMMABLE = 5
DISTINCT_WINDS = (0, *LOSS_KEYS)


def beaufort(wind: object) -> int:
    """Read a wind given by number or by name."""
    if not isinstance(wind, str) or wind.strip().isdigit():
        return whole(wind, "Wind", 0, len(WINDS) - 1)
    name = " ".join(wind[:100].replace("_", " ").lower().split())
    if name in WINDS:
        return WINDS.index(name)
    # Only a slip of the hand gets a suggestion: “rough water” is spelt rather like “near gale”.
    message = f"Unknown wind {quoted(wind)}."
    for nearest in difflib.get_close_matches(name, WINDS, n=1, cutoff=0.75):
        message += f" Did you mean “{nearest}”?"
    raise ValueError(f"{message} From mildest to roughest, the winds are {listed(WINDS)}.")


def in_wind(wind: int) -> str:
    return f"in {'' if wind == 1 else 'a '}{WINDS[wind]}"


def wind_band(wind: int) -> str:
    """Name one of DISTINCT_WINDS, where the calm stands for all that cost nothing."""
    return WINDS[wind] if wind else "calm to light breeze"
