"""A result, put into words once. A page, a card, a file and a `repr` only lay it out."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from swimlab.words.table import Table


class Claim(NamedTuple):
    """A kind of statement, and the figures that it rests on, just as the reader sees them."""

    kind: str
    figures: Mapping[str, str]


class Words(str):
    """Text that remembers its claims, so that a test can hold each one against the library."""

    claims: tuple[Claim, ...] = ()


def claim(kind: str, template: str, /, **figures: str) -> Words:
    """Fill in a sentence, and keep what it was filled with. Users' text is never the template.

    >>> safe = claim("safe distance", "No risk up to {distance}.", distance="365 m")
    >>> safe, safe.claims
    ('No risk up to 365 m.', (Claim(kind='safe distance', figures={'distance': '365 m'}),))
    """
    words = Words(template.format_map(figures))
    words.claims = (Claim(kind, figures), *_claims_in(*figures.values()))
    return words


def sentences(*parts: str) -> Words:
    """Put sentences one after another, with their claims. Empty ones are left out."""
    words = Words(" ".join(part for part in parts if part))
    words.claims = tuple(_claims_in(*parts))
    return words


def _claims_in(*parts: object) -> Iterator[Claim]:
    for part in parts:
        if isinstance(part, Words):
            yield from part.claims


@dataclass(frozen=True, repr=False)
class Report:
    """The answer in a line, then what happens and what to do, and last how it was worked out."""

    headline: str
    detail: str = ""
    caveats: tuple[str, ...] = ()  # only what changes this answer
    _: KW_ONLY
    chance_range: str = ""  # how far the lost speed table could move the headline's chance
    rolls: str = ""  # what to roll
    one_roll: "Report | None" = None  # a single roll that may stand for all of those
    advice: str = ""  # what they could do better
    rows: Table | None = None
    workings: tuple[str, ...] = ()  # all other remarks, which a page folds away under WORKINGS
    subject: str = ""  # who and where, for a reader who can't see what was asked
    members: tuple["Member", ...] = ()  # everyone in a scene

    def __post_init__(self) -> None:
        # Many parts of a result may make the same remark, and it is said once.
        for name in ("caveats", "workings"):
            object.__setattr__(self, name, tuple(dict.fromkeys(filter(None, getattr(self, name)))))

    @property
    def claims(self) -> tuple[Claim, ...]:
        cells = [cell for row in self.rows.rows for cell in row] if self.rows else []
        answer = self.headline, self.chance_range, self.detail, self.rolls, self.advice
        own = _claims_in(*answer, *cells, *self.caveats, *self.workings)
        return (*own, *(self.one_roll.claims if self.one_roll else ()))

    def in_brief(self) -> str:
        """Give just the answer, as a notebook shows a result."""
        return "\n".join(str(part) for part in (self.headline, self.detail, self.rows) if part)

    def __repr__(self) -> str:
        parts = [self.headline, self.chance_range, self.detail, self.rolls, self.advice, self.rows]
        if len(self.members) > 1:
            parts += [f"{member.name}: {member.report.headline}" for member in self.members]
        return "\n".join(str(part) for part in (*parts, *self.caveats, *self.workings) if part)


class Member(NamedTuple):
    """One of a party: a word or two for a column, and the report that they would get alone."""

    name: str
    verdict: str
    hope: float  # that it goes their way, from 0 to 1
    time: str  # empty for someone who doesn't get there
    report: Report


WORKINGS = "How this was worked out"
POST = "https://tao-dnd.blogspot.com/2015/01/swimming.html"
LATER_RULE = (
    "His wiki has a newer rule, “Swimming (sage ability)”, in which knowledge points measure a "
    "swimmer's skill. swimlab is built on the 2015 rule, not the newer one."
)
CREDIT = (
    "The 2015 rule is “Swimming” by Alexis Smolensk, The Tao of D&D, 14 January 2015 "
    f"({POST}). {LATER_RULE}"
)
