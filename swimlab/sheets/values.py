"""What a character's text says about their swim. It is used, or it is kept as a doubt."""

import re
from collections import defaultdict
from typing import NamedTuple

from swimlab.core.load import THINGS, Load, Thing, entries, known_thing, read_thing
from swimlab.sheets.headings import Heading, Vocabulary, words_of
from swimlab.sheets.tables import Fault, Line
from swimlab.words.measures import WEIGHTS
from swimlab.words.text import MAX_NAME, quoted

EMPTY = ("", "-", "–", "—", "none", "n/a")
YES = ("yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔", "✔️", "✅", "☑", "[x]")
NO = ("no", "n", "false", "f", "0", "0.0", "✗", "❌", "☐", "[ ]", *EMPTY)

# What a label makes of the things after it. Under any other label, they may or may not be carried.
_KINDS = {
    "ignored": r".*\b(spell(s|casting| list| slots)|cantrips?|prepared|memori[sz]ed|proficien\w+"
    r"|training$|skills?|feats?|features?|languages?|saves?|saving|capacity|allowance|limit|lift"
    r"|drag|email|max(imum)? (load|enc\w*|weight))\b.*",
    "weight": r"weight|wt|weighs",  # of the character, or of their load
    "armour": r"(body )?armou?r( worn| type)?",
    "gear": r"((other|magic(al)?|starting|personal|total|and|per|&) )*+((armou?r|gear|equip\w*"
    r"|inventory|kit|items?|possessions|belongings|weapons?|arms|worn|wear(s|ing)|wield(s|ing)"
    r"|carr(y|ied|ies|ying)|and|per|&)( |$))+",
    # Here only the things that we know are carried.
    "loose": r"|.*\b(ac|armou?r class|actions|attacks?|melee|ranged|combat|defen[cs]es?|notes?"
    r"|remarks|special|stats|scores|details)\b.*",
}
_PROSE = re.compile(r"(?i)background|personality|history|description|appearance|traits")
_CONTAINER = re.compile(r"(?i).*\b(\w*pack|\w*sack|bag|pouch|belt|pockets?)")
_MOUNT = re.compile(r"(?i)(\w+ ){0,2}(mount|steed|\w*horse|pony|mule|donkey|cart|wagon)s?\b")
_NO_MOUNT = re.compile(r"(?i): *(none|no|n/a|[-–—])$")
_WEIGHT = r"\d[\d.,]* ?(?:lbs?|pounds|kgs?|kilos|stone)\b"
_SHORT = re.compile(r"(\d+ )?(?=...)[^\W\d][^\d: ]*( [^\d: ]+){0,2}")  # as a thing's name is
_LABELLED = re.compile(r"([^:=()]{1,40}(?:\([^:()]*\))?)(?:[:=]+| [-–—] ) *(.*)")
_VERB = re.compile(r"(?i)(?:(?:s?he|they|is) )*(carries|carrying|wears|wearing|wields|weighs) (.+)")
_LOAD_LAST = re.compile(rf"(?i)^({_WEIGHT}|[\d.,]+ ?%) (?:of )?(?:encumb\w+|load|carried|gear)$")
_NOTHING = re.compile(
    r"(?i)((no|without|natural|mage) armou?r|unarmou?red|nothing)\b.*|ac -?\d+|\d*d\d+.*|[-+]\d+"
)
# The only remarks beside a thing that leave it carried. Any other, such as “lost”, is asked about.
_FIGURES = (
    r"(?=ac|worn|equipped|[-+]\d|\d*d\d)"
    r"(?:ac|worn|equipped|to hit|dmg|damage|slashing|piercing|bludgeoning|[\dd+/ ,:-])+"
)
_GRADE = r"(light|medium|moderate|heav|\w*encumb|max|total|approx|\d)"  # likewise beside a load
_HEAVY = re.compile(
    rf"(?i){_WEIGHT}|encumb|\b(load (level|status)|laden|\w*burden\w*|carries|carrying|wear(s|ing)"
    r"|(?<!mage )(?<!natural )armou?r(ed)?(?! class)"
    r"|(chain|ring|scale|plate|splint|banded)[ -]?mail|(full|half|field|breast)[ -]?plate|hauberk"
    r"|cuirass|chain shirt|studded leather|in (plate|mail|chain|leathers?))\b"
)
_SINKS = re.compile(
    r"(?i)((s?he|they|is|a|but) )*(non-? ?swimmer"
    r"|(can ?not|can'?t|does ?n[o']?t( know how to)?|(unable|never learn(ed|t)) to) swim)"
)
_MAY_SINK = re.compile(r"(?i)(n't|\b(not|cannot|cant|no|non|never|unable))\b.{0,25}\bswim")
_MOUNTS, _LABELS = 7, 8  # how deep their paragraphs lie, under Markdown's six depths of title


class Value(NamedTuple):
    heading: Heading
    text: str
    place: str

    @property
    def key(self) -> str:
        return self.heading.column.key.replace("pounds", "load")


def label_kind(label: str) -> str:
    words = words_of(label.partition("(")[0])
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, words)), "other")


class Said:
    """What has been read so far of one character's text. Each phrase is kept with its place."""

    def __init__(self, vocabulary: Vocabulary, place: str = "") -> None:
        self.values: list[Value] = []
        self.doubts: dict[str, str] = {}  # what they may be carrying
        self.swim_doubts: dict[str, str] = {}
        self.weights: dict[str, str] = {}
        self.unread: dict[str, str] = {}  # a word or two with no label, such as “halberd”
        self.notes: list[str] = []
        self._vocabulary, self._place, self._follows_a_title = vocabulary, place, False
        self._lists: dict[tuple[str, str], list[Thing]] = defaultdict(list)  # by name and kind
        self._titles: dict[int, str] = {}  # those whose sections are open, by depth
        self._carried: tuple[Thing, ...] = ()

    @property
    def things(self) -> tuple[Thing, ...]:
        """A thing under two labels counts once. “Carried: 85 lb” includes the list, if it can."""
        most: dict[str, list[Thing]] = {}
        for (name, _), things in self._lists.items():
            most[name] = max(most.get(name, []), things, key=lambda ts: sum(t.pounds for t in ts))
        listed = tuple(thing for things in most.values() for thing in things)
        is_a_total = self._carried and self._carried[0].pounds >= (Load(listed).pounds or 0)
        return self._carried if is_a_total else listed + self._carried

    @property
    def bears(self) -> bool:
        """Whether what has been read would change someone's swim."""
        is_heavy = any(map(_HEAVY.search, self.doubts))
        return bool(self.values or self.swim_doubts or self.things or is_heavy)

    def read_line(self, line: Line) -> None:
        """A title, or a label alone on its line, labels the section or the paragraph under it."""
        marks = len(line.text) - len(line.text.lstrip("#="))
        text = re.sub(r"^[#=>•\s]*([-+] |\d+[.)] )?(\[.\] )?", "", line.text).rstrip("= ")
        is_an_item = line.text[:1] in "-+•" and "gear" in map(label_kind, self._titles.values())
        opening, is_bare = text.partition(":")[0], not (is_an_item or re.search(r"[:,;\d]", text))
        is_a_label = is_bare and text and (self._is_known(text) or _PROSE.fullmatch(text))
        is_title = bool(marks or text.endswith(":") or is_a_label)
        if not text and not self._follows_a_title:
            self._close(_MOUNTS)
        elif re.match(r"[\w ]+:", line.text) and not known_thing(opening):
            self._close(_LABELS)
        self._place, self._follows_a_title = line.place, is_title
        is_a_mount = (
            _MOUNT.match(opening) and (is_bare or ":" in text) and not _NO_MOUNT.search(text)
        )
        if is_title or is_a_mount:
            self._close(depth := marks or (_MOUNTS if is_a_mount else _LABELS))
            self._titles[depth] = "Gear" if _CONTAINER.fullmatch(opening) else text.rstrip(":")
        titles = [*reversed(self._titles.values())]
        if re.search("(?i)proficien|training( |$)", " ".join([*titles, opening * (":" in text)])):
            return
        section = next(filter(self._is_known, titles), "".join(titles[:1]))
        if mount := next(filter(_MOUNT.match, titles), None):
            theirs = Said(self._vocabulary)
            theirs._read(text, section)
            if theirs.bears or (theirs.doubts and not is_a_mount):
                raise Fault(
                    f"{line.place}: is {quoted(text)} about the character, or their "
                    f"{_MOUNT.findall(mount)[0][1].lower()}? Move it up beside the character's "
                    "scores, or delete it."
                )
        elif not is_title or re.search(r"[(,]|: ", text) or _CONTAINER.fullmatch(opening):
            self._read(text, section)

    def read_cell(self, cell: str, heading: str) -> None:
        if known_thing(heading):  # such as a tick under “Shield”
            self._read(f"{heading}: {cell}", "Gear")
        elif not _MOUNT.match(heading):
            self._read(cell, heading)

    def _close(self, depth: int) -> None:
        self._titles = {each: title for each, title in self._titles.items() if each < depth}

    def _read(self, text: str, section: str) -> None:
        """Read phrases. A label holds for those after it, to the end of the sentence."""
        text = re.sub(r"(?<=[:=])\s+", " ", text.replace("’", "'"))
        ends = r"[|\t•]|  |(?<=\w\w\w)[.!] (?!\d)|(?<=[\d%)]) (?=[A-Z]\w+:)"
        for sentence in re.split(ends, text):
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
        phrase = _LOAD_LAST.sub(r"Load: \1", phrase)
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
        if re.fullmatch(_WEIGHT, value) and words_of(inner) == "total":
            return self._take(value, "Total weight")
        if _CONTAINER.fullmatch(inner) and not re.fullmatch(_WEIGHT, value):
            if known_thing(inner) and (not value or value.lower() not in NO):
                self._take(inner, "Gear")
            return "Gear" if value.lower() in YES else self._read_phrase(value, "Gear")
        if kind != "gear" and not known_thing(inner):
            return self._read_phrase(value, label if kind == "ignored" else inner)
        if value.lower() in NO or inner.lower() in value.lower():  # Shield: large shield
            return self._take(value, label)
        return self._take(inner if value.lower() in YES else phrase, label)

    def _take(self, phrase: str, label: str) -> str:
        kind, heading, modifier = label_kind(label), self._heading(label), self._heading(phrase)
        if kind != "other" and re.fullmatch(r"[\d.,]+", phrase) and phrase not in NO:
            usual = "lb" if "carr" in label.lower() else ""
            phrase = f"{phrase} {WEIGHTS.named_in(label.lower()) or usual}".strip()
        if _SINKS.fullmatch(label.strip("?") if phrase.lower() in YES else phrase):
            self._take("no", "Can swim")
        elif _MAY_SINK.search(phrase):
            self.swim_doubts[phrase] = self._place
        elif heading and heading.column.key == "load" and known_thing(phrase):
            return self._take(phrase, "Gear")
        elif heading:
            is_a_speed = heading.column.key == "can_swim" and re.search(r"\d.|.\d|[2-9]", phrase)
            text = re.sub(rf"(?i) \({_GRADE if heading.column.unit else ''}.*\)$", "", phrase)
            if heading.column.unit and re.match(r"[\d./%]+ ?\w* \(", text):
                self.doubts[phrase] = self._place
            elif phrase.lower() not in EMPTY and not is_a_speed:
                self.values.append(Value(heading, text, self._place))
            return ""
        elif phrase.lower() in NO or _NOTHING.fullmatch(phrase):
            pass
        elif kind == "weight" or (kind == "loose" and re.fullmatch(_WEIGHT, phrase)):
            self.weights[phrase] = self._place
            return ""
        elif modifier and modifier.column.key.startswith("the modifier ") and kind != "ignored":
            # “Sage” may be a background, and two of the rule's own words are spells too.
            if kind != "other" and words_of(phrase) not in ("grease", "water breathing"):
                self.values.append(Value(modifier, "yes", self._place))
            else:
                self.notes.append(f"to count {quoted(phrase)}, type “{phrase}: yes”.")
        elif kind == "gear" or (kind == "armour" and not re.match(r"-?\d+( \(.*)?$", phrase)):
            self._take_gear(phrase, label)
            return "Gear"
        else:
            return self._take_mention(phrase, label)
        return label

    def _take_gear(self, phrase: str, label: str) -> None:
        try:
            thing = read_thing(_without_figures(phrase))
        except ValueError:
            if re.fullmatch(r"[\d.,]+ ?%|\d+ ?/ ?\d+.*", phrase):
                self._take(phrase, "Load")
                return
            if not (armour := _unknown_armour(phrase, label)):
                self.doubts[phrase] = self._place
                return
            thing = armour
            self.notes.append(f"{quoted(phrase)} is weighed as {thing.name}, {thing.weight:g} lb.")
        if "carried" in label.lower() and not thing.name and not self._carried:
            self._carried = (thing,)
        else:
            self._lists[thing.name, "gear"].append(thing)

    def _take_mention(self, phrase: str, label: str) -> str:
        """Take a phrase that no label says is gear."""
        kind, thing = label_kind(label), known_thing(_without_figures(phrase))
        name = _without_figures(phrase) if label else phrase  # “Athletics +4” is no weapon
        named = thing or known_thing(re.split(r" *[(:]| [-–—] ", phrase)[0])
        has_figures, words = re.search(r"\d", phrase), len(phrase.split())
        inside = re.fullmatch(r"(?i)(?:ac|armou?r class)?[\W\d]*\((.+)\)", phrase)
        if kind == "ignored" and (not named or named.name == "shield"):  # which is a spell too
            pass
        elif thing and kind == "loose":
            self._lists[thing.name, "loose"].append(thing)
        elif inside and kind != "other":
            self._read(inside[1], "AC")
        elif named or _HEAVY.search(phrase):
            self.doubts[phrase] = self._place
        elif kind == "other" and (_HEAVY.search(label) or re.search("(?i)(?<!body )weight", label)):
            self.doubts[f"{label}: {phrase}"] = self._place
        elif re.fullmatch("(?i)|attacks|melee|ranged", label) and _SHORT.fullmatch(name):
            self.unread[phrase] = self._place
        return "A sentence" if kind == "loose" and words > 4 and not has_figures else label


def _without_figures(phrase: str) -> str:
    return re.sub(rf"(?i)(:? {_FIGURES})?( *\({_FIGURES}\))?$", "", phrase)


def _unknown_armour(phrase: str, label: str) -> Thing | None:
    """Weigh body armour that isn't in our table by its last words, or else as leather."""
    words = words_of(_without_figures(phrase)).split() or [""]
    endings = (known_thing(" ".join(words[start:])) for start in range(1, len(words)))
    ending = next(filter(None, endings), None)
    is_vague = words[0] in ("light", "medium", "heavy", "all", "yes", "bracers")
    is_labelled = label_kind(label) == "armour" and (ending or not (words[1:] or is_vague))
    if re.search(r"[(:]| [-–—] ", _without_figures(phrase)) or words[0] in ("no", "not"):
        return None
    is_armour = is_labelled or re.fullmatch("armou?r|.*mail", words[-1])
    return ending or THINGS["leather armour"] if is_armour else None
