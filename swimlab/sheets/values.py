"""What a character's text says about their swim. It is used, or it is kept as a doubt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from swimlab.core.load import THINGS, Thing, entries, known_thing, read_thing
from swimlab.sheets.headings import Heading, Vocabulary, words_of
from swimlab.words.text import MAX_NAME, quoted

EMPTY = ("", "-", "–", "—", "none", "n/a")
YES = ("yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔", "✔️", "✅", "☑", "[x]")
NO = ("no", "n", "false", "f", "0", "0.0", "✗", "❌", "☐", "[ ]", *EMPTY)
Value = tuple[Heading, str]

# What a label makes of the things after it. Under any other label, they may or may not be carried.
_KINDS = {
    "ignored": r".*\b(spell\w*|cantrips?|prepared|memori[sz]ed|proficien\w+|training|skills?|feats?"
    r"|features?|languages?|saves?|saving|capacity|allowance|limit|lift|drag|email"
    r"|max(imum)? (load|enc\w*|weight))\b.*",
    "weight": r"weight|wt|weighs",  # of the character, or of their load
    "armour": r"(body )?armou?r( worn| type)?",
    "gear": r"((other|magic(al)?|starting|personal|and|per|&) )*+((armou?r|gear|equip\w*|inventory"
    r"|kit|items?|possessions|belongings|weapons?|arms|worn|wear(s|ing)|wield(s|ing)"
    r"|carr(y|ied|ies|ying)|and|per|&)( |$))+",
    # Here only the things that we know are carried.
    "loose": r"|.*\b(ac|armou?r class|attacks?|melee|ranged|combat|defen[cs]es?|notes?|remarks"
    r"|special|stats|scores|details)\b.*",
}
_WEIGHT = r"\d[\d.,]* ?(?:lbs?|pounds|kgs?|kilos|stone)\b"
_LABELLED = re.compile(r"([^:=()]{1,40}(?:\([^:()]*\))?)(?:[:=]+| [-–—] ) *(.*)")
_VERB = re.compile(r"(?i)(?:(?:s?he|they|is) )*(carries|carrying|wears|wearing|wields|weighs) (.+)")
_LOAD_LAST = re.compile(rf"(?i)({_WEIGHT}|[\d.,]+ ?%) (?:of )?(?:encumb\w+|load|carried|gear)")
_NOTHING = re.compile(
    r"(?i)((no|without|natural|mage) armou?r|unarmou?red|nothing)\b.*|ac -?\d+|\d*d\d+.*|[-+]\d+"
)
_HEAVY = re.compile(
    rf"(?i){_WEIGHT}|encumb|\b(load (level|status)|laden|\w*burden\w*|carries|carrying|wear(s|ing)"
    r"|(?<!mage )(?<!natural )armou?r(ed)?(?! class)"
    r"|(chain|ring|scale|plate|splint|banded)[ -]?mail|(full|half|field|breast)[ -]?plate|hauberk"
    r"|cuirass|chain shirt|studded leather|in (plate|mail|chain|leathers?))\b"
)
_IN_A_LIST = "Notes on gear"  # stands for a label once a thing is named with none
_ITEM = re.compile(r"(\d+ )?\D{3,}")
_SINKS = re.compile(
    r"(?i)((s?he|they|is|a|but) )*((can ?not|can'?t|does ?not|doesn'?t|unable to) swim"
    r"|non-? ?swimmer)"
)
_MAY_SINK = re.compile(r"(?i)(n't|\b(not|cannot|cant|no|non|never|unable))\b.{0,25}\bswim")


def label_kind(label: str) -> str:
    words = words_of(label.partition("(")[0])
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "other")


class Said:
    """What has been read so far of one character's text."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.values: list[Value] = []
        self.doubts: list[str] = []  # what they may be carrying
        self.swim_doubts: list[str] = []
        self.weights: list[str] = []
        self.notes: list[str] = []
        self.unread: list[str] = []  # a word or two with no label, such as “halberd”
        self._vocabulary, self._follows_a_title = vocabulary, False
        self._lists: dict[tuple[str, str], list[Thing]] = defaultdict(list)  # by name and kind
        self._titles: list[tuple[int, str]] = []  # those whose sections are open, with their depth

    @property
    def things(self) -> tuple[Thing, ...]:
        """A thing that is named under two labels, such as AC and Equipment, counts once."""
        most: dict[str, list[Thing]] = {}
        for (name, _), things in self._lists.items():
            most[name] = max(most.get(name, []), things, key=lambda ts: sum(t.pounds for t in ts))
        return tuple(thing for things in most.values() for thing in things)

    @property
    def is_heavy(self) -> bool:
        return any(t.kind == "body armour" for t in self.things) or any(
            map(_HEAVY.search, self.doubts)
        )

    def read_line(self, line: str) -> None:
        """A title, or a label alone on its line, labels the section or the paragraph under it."""
        marks = len(line) - len(line.lstrip("#="))
        text = re.sub(r"^[#=>•\s]*([-+] |\d+[.)] )?(\[.\] )?", "", line).rstrip("= ")
        is_label = text.endswith(":") or (self._is_known(text) and not re.search("[:,;\\d]", text))
        is_over = not text and not self._follows_a_title
        self._follows_a_title = bool(text) and is_label
        if marks or self._follows_a_title:
            depth = marks or 7
            self._titles = [*(t for t in self._titles if t[0] < depth), (depth, text.rstrip(":"))]
            if not re.search(r"[(,]|: ", text):
                return
        elif is_over or (re.match(r"[\w ]+:", line) and not known_thing(line.partition(":")[0])):
            self._titles = [title for title in self._titles if title[0] < 7]
        titles = [title for _, title in reversed(self._titles)]
        if not re.search("(?i)proficien|training", " ".join([*titles, text.partition(":")[0]])):
            self._read(text, next(filter(self._is_known, titles), "".join(titles[:1])))

    def read_cell(self, cell: str, heading: str) -> None:
        if known_thing(heading):  # such as a tick under “Shield”
            self._read(f"{heading}: {cell}", "Gear")
        else:
            self._read(cell, heading)

    def _read(self, text: str, section: str) -> None:
        """Read phrases. A label holds for those after it, to the end of the sentence."""
        text = re.sub(r"(?<=[:=])\s+", " ", text.replace("’", "'"))
        for sentence in re.split(
            r"[|\t•]|  |(?<=\w\w\w)[.!] (?!\d)|(?<=[\d%)]) (?=[A-Z]\w+:)", text
        ):
            label = section
            for phrase in entries(sentence):
                label = self._read_phrase(phrase.strip(" .!"), label)

    def _heading(self, label: str) -> Heading | None:
        heading = self._vocabulary.read(label)
        keys = ("can_swim", "load", "pounds", "body_weight", "the ")
        return heading if heading and heading.column.key.startswith(keys) else None

    def _is_known(self, label: str) -> bool:
        heading = self._heading(label)
        return label_kind(label) != "other" or bool(heading and heading.column.unit)

    def _read_phrase(self, phrase: str, label: str) -> str:
        """Take in a phrase that may have its own label, and give the label for the next."""
        if len(phrase) > MAX_NAME:  # it is prose, and can only raise a doubt
            return self._take(phrase, "A sentence" if label_kind(label) == "loose" else label)
        if found := _LOAD_LAST.fullmatch(phrase):
            phrase = f"Load: {found[1]}"
        spaced = re.fullmatch(r"([^\d(]+) (\d.*)", phrase)
        if spaced and (self._heading(spaced[1]) or label_kind(spaced[1]) != "other"):
            phrase = f"{spaced[1]}: {spaced[2]}"
        if not (parts := _LABELLED.fullmatch(phrase) or _VERB.fullmatch(phrase)):
            return self._take(phrase, label)
        inner, value, kind = parts[1].strip(), parts[2], label_kind(label)
        if kind == "ignored" and label_kind(inner) == "loose":
            inner = label
        if self._is_known(inner) or self._heading(inner):
            is_of_gear = kind == "gear" and label_kind(inner) == "weight"
            return self._read_phrase(value, "Weight of gear" if is_of_gear else inner)
        if words_of(inner) == "total" and re.fullmatch(_WEIGHT, value):
            return self._take(value, "Total weight")
        if kind != "gear" and not known_thing(inner):
            return self._read_phrase(value, label if kind == "ignored" else inner)
        if re.fullmatch(_WEIGHT, value):  # Chain mail: 40 lb
            return self._take(phrase, label)
        if known_thing(inner) and value.lower() not in NO and inner.lower() not in value.lower():
            label = self._take(inner, label)  # Shield: yes
        return label if value.lower() in YES else self._read_phrase(value, label)

    def _take(self, phrase: str, label: str) -> str:
        kind, heading, modifier = label_kind(label), self._heading(label), self._heading(phrase)
        if _SINKS.fullmatch(label.strip("?") if phrase.lower() in YES else phrase):
            self._take("no", "Can swim")
        elif _MAY_SINK.search(phrase):
            self.swim_doubts.append(phrase)
        elif heading and heading.column.key == "load" and known_thing(phrase):
            return self._take(phrase, "Gear")
        elif heading:
            is_a_speed = heading.column.key == "can_swim" and re.search(r"\d.|.\d|[2-9]", phrase)
            if phrase.lower() not in EMPTY and not is_a_speed:
                self.values.append((heading, re.sub(r"(?<=.) \(.*\)$", "", phrase)))
            return ""
        elif phrase.lower() in NO or _NOTHING.fullmatch(phrase):
            pass
        elif kind == "weight" or (kind == "loose" and re.fullmatch(_WEIGHT, phrase)):
            self.weights.append(f"{phrase} kg" if "kg" in label and phrase.isdigit() else phrase)
            return ""
        elif modifier and modifier.column.key.startswith("the modifier ") and kind != "ignored":
            # “Sage” may be a background, and two of the rule's own words are spells too.
            if kind != "other" and words_of(phrase) not in ("grease", "water breathing"):
                self.values.append((modifier, "yes"))
            else:
                self.notes.append(
                    f"{quoted(phrase)} isn't counted. To count it, type “{phrase}: yes”."
                )
        elif kind == "gear" or (kind == "armour" and not re.match(r"-?\d+( \(.*)?$", phrase)):
            if "carr" in label.lower() and re.fullmatch(r"[\d.]+", phrase):
                phrase += " kg" if "kg" in label else " lb"
            self._take_gear(phrase, kind)
            return "Gear"
        else:
            return self._take_mention(phrase, label)
        return label

    def _take_gear(self, phrase: str, kind: str) -> None:
        for text in _with_and_without_remarks(phrase):
            with suppress(ValueError):
                thing = read_thing(text)
                self._lists[thing.name, "gear"].append(thing)
                return
        if re.fullmatch(r"[\d.,]+ ?%|\d+ ?/ ?\d+.*", phrase):
            self._take(phrase, "Load")
        elif armour := _unknown_armour(phrase, is_labelled=kind == "armour"):
            self._lists[armour.name, "gear"].append(armour)
            self.notes.append(
                f"{quoted(phrase)} is weighed as {armour.name}, {armour.weight:g} lb."
            )
        else:
            self.doubts.append(phrase)

    def _take_mention(self, phrase: str, label: str) -> str:
        """Take a phrase that no label says is gear."""
        kind = label_kind(label)
        thing = next(filter(None, map(known_thing, _with_and_without_remarks(phrase))), None)
        has_figures = re.search(r"\d", phrase)
        if kind == "ignored":
            self.doubts += [phrase] if thing and thing.kind == "body armour" else []
        elif thing and kind == "loose":
            self._lists[thing.name, "loose"].append(thing)
            return label or _IN_A_LIST
        elif kind != "other" and (
            inside := re.fullmatch(r"(?i)(?:ac|armou?r class)?[\W\d]*\((.+)\)", phrase)
        ):
            self._read(inside[1], "AC")
        elif thing or _HEAVY.search(phrase) or (label == _IN_A_LIST and _ITEM.fullmatch(phrase)):
            self.doubts.append(phrase)
        elif kind == "other" and (_HEAVY.search(label) or re.search("(?i)(?<!body )weight", label)):
            self.doubts.append(f"{label}: {phrase}")
        elif not label and not has_figures and 0 < len(phrase.split()) < 4:
            self.unread.append(phrase)
        is_a_sentence = kind == "loose" and len(phrase.split()) > 4 and not has_figures
        return "A sentence" if is_a_sentence else label


def _with_and_without_remarks(phrase: str) -> Iterator[str]:
    yield phrase
    if not re.search(_WEIGHT, phrase):
        yield re.sub(r" *\(.*\)| \d*d\d+.*", "", phrase)


def _unknown_armour(phrase: str, *, is_labelled: bool) -> Thing | None:
    """Weigh body armour that isn't in our table by its last words, or else as leather."""
    words = words_of(phrase.partition("(")[0]).split() or [""]
    others = {"of", "shield", "helm", "ring", "bracers", "robes", "light", "medium", "heavy", "all"}
    if not re.fullmatch("armou?r|.*mail", words[-1]) and (not is_labelled or others & {*words}):
        return None
    endings = (known_thing(" ".join(words[start:])) for start in range(1, len(words)))
    return next(filter(None, endings), THINGS["leather armour"])
