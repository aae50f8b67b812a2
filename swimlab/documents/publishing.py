"""A rule set as rule text, fit to paste into a blog."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from swimlab.core.rules import Rules, differences, has_assumed_speeds, or_default
from swimlab.core.tunables import QUANTITIES, READINGS, TUNABLES
from swimlab.documents.answers import table_note
from swimlab.documents.speeds import speed_table
from swimlab.wording.numbers import typeset
from swimlab.wording.table import Table, markdown_text

POST = "https://tao-dnd.blogspot.com/2015/01/swimming.html"
CREDIT = f"After “Swimming” by Alexis Smolensk, The Tao of D&D, 14 January 2015 ({POST})."
LABELS_NOTE = (
    "Labels: stated is in the post, inferred comes from its author's other rules, assumed is "
    "swimlab's choice, and yours was changed or brought in for this version."
)


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


Block = Heading | Table | str


@dataclass(frozen=True)
class RuleText:
    """What `publish` gives."""

    markdown: str
    html: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        return self.html


def publish(rules: Rules | None = None, *, baseline: Rules | None = None) -> RuleText:
    """Write the rule out, with its tables and its changes from the baseline."""
    blocks = list(_blocks(or_default(rules), or_default(baseline)))
    return RuleText(
        "\n\n".join(map(_markdown, blocks)) + "\n", "\n".join(map(_html, blocks)) + "\n"
    )


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {markdown_text(block.text)}"
    return block.to_markdown() if isinstance(block, Table) else markdown_text(block)


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Table):
        # Blogs strip style sheets, but keep these.
        return block.to_html().replace(
            "<table>", '<table border="1" cellpadding="4" cellspacing="0">'
        )
    return f"<p>{escape(block)}</p>"


def _printed(rules: Rules, key: str) -> str:
    return TUNABLES[key].describe(rules[key]).replace("/", "⁄")


def changes_table(rules: Rules, baseline: Rules) -> Table:
    rows = [
        (TUNABLES[key].title, _printed(baseline, key), _printed(rules, key))
        for key in differences(rules, baseline)
    ]
    return Table(("What", "Was", "Is now"), rows)


def _blocks(rules: Rules, baseline: Rules) -> Iterator[Block]:
    n = {key.split(".")[1]: typeset(rules[key]) for key in QUANTITIES}
    means = {key.split(".")[1]: reading.options[rules[key]] for key, reading in READINGS.items()}
    bonus = rules["checks.bonus"]
    plus = f" {'plus' if bonus > 0 else 'minus'} {abs(bonus)}" if bonus else ""
    weak = f", and so does sustained swimming at strength {n['weak_strength']} or less"

    yield Heading(f"Swimming: {rules.name}" if rules.name else "Swimming", level=2)
    yield CREDIT
    yield (
        "A character who never learned to swim sinks, and so does one who carries over "
        f"{n['encumbrance_percent']}% of their maximum load, clothes and armour included. "
        f"A hex is {n['hex_feet']} feet, and a round is {n['round_seconds']} seconds."
    )
    yield Heading("Stages")
    yield (
        f"A swim opens with a sprint of {n['sprint']} hexes for each point of constitution. "
        f"Sustained swimming follows, for {n['sustained']} hexes a point. After that the swimmer "
        "is exhausted. The table gives each stage's speed, in hexes a round."
    )
    yield speed_table(rules)
    supplied = "The speeds were supplied for this version of the rule."
    yield table_note(rules) if has_assumed_speeds(rules) else supplied
    yield Heading("Checks")
    yield (
        f"Exhausted swimming needs checks{weak if rules['checks.weak_strength'] else ''}. One "
        f"falls each time the swimmer covers {n['rounds']} rounds' worth of distance. Roll a "
        f"d{n['die']}: constitution{plus} or less passes, and one failure sinks the swimmer. "
        f"{means['top_roll']} {means['check_distance']}"
    )
    yield (
        f"A swimmer may slow down as far as {n['minimum_speed']} hexes a round. That puts more "
        f"time between checks, and no more distance. {means['too_slow']}"
    )
    yield Heading("Grease, fins and gills")
    yield (
        f"Going naked and greased adds {n['greased_percent']}% to sprint speed and to endurance. "
        f"{means['grease']} Fins add {n['fins_percent']}% to every speed and to endurance. Gills "
        f"add {n['gills_percent']}% to endurance. {means['stacking']}"
    )
    yield Heading("Wind, currents and treading water")
    yield (
        f"Speed and endurance both lose {n['gentle_percent']}% in a gentle breeze, "
        f"{n['moderate_percent']}% in a moderate one and {n['fresh_percent']}% in a fresh one. "
        "In anything stronger the swimmer goes nowhere. Treading water adds "
        f"{n['treading_percent']}% to endurance."
    )
    yield (
        "Two methods are swimlab's additions. A current carries the swimmer along, while "
        f"endurance is spent on the distance swum through the water. {means['treading']}"
    )
    yield Heading("The numbers, and where they come from")
    rows = [
        (TUNABLES[k].title, _printed(rules, k), rules.label(k)) for k in (*QUANTITIES, *READINGS)
    ]
    yield Table(("What", "Value", "Label"), rows)
    yield LABELS_NOTE
    yield Heading(f"Changes from {baseline.name or 'the baseline'}")
    yield changes_table(rules, baseline) if rules != baseline else "None."
