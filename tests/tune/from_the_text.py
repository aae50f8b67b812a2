"""A game master who has only the published text. Nothing here looks at a rule set."""

import itertools
import math
import re
import unicodedata
from collections import Counter
from fractions import Fraction

from bs4 import BeautifulSoup

NUMBER = r"([+−]?[\d.,⁄ ]*[\d¼-¾⅐-⅞])"
PACES = ("Sprint", "Sustained", "Exhausted")


def number(text):
    """Read 1⅔, 1 5⁄12, −10%, +100% or “no change”."""
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text.replace("no change", "0").strip("+% "))
    parts = unicodedata.normalize("NFKC", text).replace("⁄", "/").replace(",", "")
    size = sum(map(Fraction, parts.lstrip("−").split()))
    return -size if text.startswith("−") else size


class GameMaster:
    def __init__(self, html):
        soup = BeautifulSoup(html, "html.parser")
        self.text = " ".join(part.text for part in soup(["p", "li"]))
        self.tables = [
            [
                {th.text: td.text for th, td in zip(table("th"), row("td"), strict=True)}
                for row in table.tbody("tr")
            ]
            for table in soup("table")
        ]

    def says(self, words):
        return words in self.text

    def figure(self, words, otherwise=None):
        found = re.search(re.escape(words).replace(r"\#", NUMBER), self.text)
        assert found or otherwise is not None, f"The text doesn't say: {words}"
        return number(found[1]) if found else otherwise

    def table(self, heading):
        return next(table for table in self.tables if heading in table[0])

    def added(self, title):
        """Find the row of a modifier that this version adds."""
        rows = itertools.chain.from_iterable(self.tables)
        return next(row for row in rows if next(iter(row.values())) == title)

    def column(self, titles, heading, pace=None):
        """Give each as a bonus. A multiplier is given as the percentage that it adds."""
        cells = [self.added(title).get(heading, "0") for title in titles]
        if pace == "Sprint":
            cells = [c for c in cells if not re.search("after the sprint|sustained stage", c)]
        figures = [re.sub(" (after|in) the .*", "", cell) for cell in cells]
        return [100 * (number(f[1:]) - 1) if f[0] == "×" else number(f) for f in figures]

    def wind_loss(self, force):
        for row in self.table("Beaufort force"):
            lowest, *highest = map(int, re.findall(r"\d+", row["Beaufort force"]))
            if force == lowest or "more" in row["Beaufort force"] or force <= max([-1, *highest]):
                words = {"none": "0", "you can only tread water": "100"}
                return number(words.get(row["Cut"], row["Cut"])) / 100
        raise AssertionError("The text has no such wind.")

    def combined(self, percents):
        bonuses = [percent / 100 for percent in percents if percent > 0]
        penalties = math.prod(1 + percent / 100 for percent in percents if percent < 0)
        if self.says("Add bonuses together first"):
            return (1 + sum(bonuses)) * penalties
        assert self.says("Apply bonuses one after the other")
        return math.prod(1 + bonus for bonus in bonuses) * penalties

    def gear(self, who, pace):
        """Give what grease, fins and gills add to this stage's speed and to its length."""
        speed, length = [], []
        if who.greased:
            grease = self.figure("greased adds #% to sprint speed and to endurance")
            if pace == "Sprint":
                speed.append(grease)
            if pace == "Sprint" or not self.says("Grease lengthens only the sprint"):
                length.append(grease)
        if who.fins:
            speed.append(self.figure("Fins add #% to every speed and to endurance"))
            length.append(speed[-1])
        if who.gills:
            length.append(self.figure("Gills add #% to endurance"))
        return speed, length

    def stages(self, who, titles, force, sprint):
        """List each stage's length, full speed and gap. The gap is None if it has no checks."""
        left, found = 1 - self.wind_loss(force), []
        speeds = next(r for r in self.table("Strength") if r["Strength"] == str(who.strength))
        a_point = {
            "Sprint": self.figure("you may sprint, for # hex"),
            "Sustained": self.figure("at a sustained pace, for # hex"),
            "Exhausted": math.inf,
        }
        assert sprint or self.says("You may skip the sprint, but then you lose its distance")
        for pace in PACES if sprint else PACES[1:]:
            on_speed, on_length = self.gear(who, pace)
            listed = number(speeds[pace])
            speed = listed * self.combined(on_speed + self.column(titles, "Speed", pace)) * left
            endurance = self.combined(on_length + self.column(titles, "Endurance", pace)) * left
            is_weak = who.strength <= self.figure(
                "With Strength # or less, you roll during the sustained stage", 0
            )
            rolls = pace == "Exhausted" or (pace == "Sustained" and is_weak)
            gap = self.gap(listed, speed, titles) if rolls else None
            found.append((a_point[pace] * who.constitution * endurance, speed, gap))
        return found

    def gap(self, listed, speed, titles):
        (used,) = (
            value
            for words, value in {
                "fins can't stretch the gap past the original 10": min(listed, speed),
                "bonus to speed lengthen the gap as much as they raise your speed": speed,
                "Neither wind nor fins change the distance": listed,
            }.items()
            if self.says(words)
        )
        changes = math.prod(1 + each / 100 for each in self.column(titles, "Gap between checks"))
        return self.figure("multiply it by # to get the gap") * used * changes

    def pass_chance(self, who, titles):
        count, sides = re.search(r"or less on (?:a )?(\d*)d(\d+)", self.text).groups()
        faces = [range(1, int(sides) + 1)] * int(count or 1)
        totals = Counter(map(sum, itertools.product(*faces)))
        assert self.says("To pass a check, roll your Constitution")
        score = who.constitution + sum(self.column(titles, "Check bonus"))
        score += self.figure("Constitution plus #", 0) - self.figure("Constitution minus #", 0)
        never = self.figure("A roll of # always fails", 0)
        passes = sum(ways for total, ways in totals.items() if score >= total != never)
        tries = self.figure("You have # tries", 1) + sum(self.column(titles, "Extra tries"))
        return 1 - (1 - Fraction(passes, totals.total())) ** tries

    @property
    def minimum(self):
        return self.figure("The slowest speed that you may choose is # ")

    def sinks(self, who):
        return not who.can_swim or who.encumbrance_percent > self.figure("carry more than #%")

    def swim(self, who, titles, force, distance, sprint=True):
        """Give the chance of arriving, and the rounds that it takes."""
        if self.sinks(who) or self.wind_loss(force) == 1:
            return 0, math.inf
        checks, rounds = 0, 0
        for length, speed, gap in self.stages(who, titles, force, sprint):
            if distance <= 0:
                break
            if speed < self.minimum and self.says("you must stop and tread water"):
                return 0, math.inf
            if gap:
                assert self.says("If a check falls exactly at the shore, don't roll it")
                assert length == math.inf or self.says("exactly where you become exhausted, roll")
                checks += length // gap if length < distance else math.ceil(distance / gap) - 1
            rounds += min(length, distance) / speed
            distance -= length
        return float(self.pass_chance(who, titles)) ** checks, rounds

    def treading(self, who, titles, force):
        """Give the round of each check."""
        force = min(force, self.figure("the cut for force #"))
        longer, clock = self.figure("by # to get the round when you roll"), 0
        for length, speed, gap in self.stages(who, titles, force, sprint=False):
            if not self.says("Count the rounds from its start"):
                assert self.says("Count the hexes from its start")
                speed = 1
            swum = gap
            while gap and swum <= length:
                yield (clock + swum / speed) * longer
                swum += gap
            clock += length / speed
