"""A worksheet for each player and a key for the teacher, as self-contained HTML."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

from swimlab.answers.card import printable
from swimlab.answers.report import CREDIT, sentences
from swimlab.answers.sentences import table_note
from swimlab.core.rules import Rules
from swimlab.learn.chapter import Dealer, Exercise, Fact
from swimlab.learn.chapters import CHAPTERS
from swimlab.words.numbers import rounded

MAX_PLAYERS = 30
PILE = 2 * MAX_PLAYERS
# A sheet fills the shorter paper, Letter. What a house rule doesn't take is room for working.
STYLE = """
@page { margin: 10mm }
body { font: 9pt/1.15 Arial, Helvetica, sans-serif; color: #111; background: #fff;
       max-width: 190mm; margin: auto }
article { display: flex; flex-direction: column; min-height: 250mm; overflow-wrap: anywhere }
article + article { break-before: page } section, table { break-inside: avoid }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 12pt }
h1 { font-size: 14pt; margin: 0 0 4pt } h2 { font-size: 10.5pt; margin: 0 } p { margin: 2pt 0 }
section { flex: auto; display: grid; grid-template-columns: 7fr 4fr; gap: 12pt; padding: 3pt 0;
          border-top: 0.5pt solid #888 }
.rule p, .whose, table { font-size: 8.5pt } .rule p { margin: 1pt 0 }
.question { display: grid }
.blank { align-self: end; margin-top: 4pt; text-align: right }
table { width: 100%; border-collapse: collapse; margin-bottom: 10pt }
th, td { text-align: left; vertical-align: top; padding: 1pt 5pt; border: 0.5pt solid #888 }
td:first-child { width: 16mm } td:nth-child(2) { width: 23mm; font-weight: bold }
td:last-child { width: 56mm }
footer { font-size: 7pt; margin-top: 4pt } @media screen { article { margin: 10mm 0 } }
"""


def deal(rules: Rules, set_number: int, players: int) -> list[tuple[Exercise, ...]]:
    """Give each player an exercise of every chapter. A sheet is the same in a class of any size."""
    piles = [_pile(rules, set_number, chapter) for chapter in range(len(CHAPTERS))]
    return list(islice(zip(*piles, strict=True), players))


def on_sheet(rules: Rules, set_number: int, chapter: int, sheet: int) -> Exercise:
    """Give one exercise of a set, as the screen shows it. Both places count from 0."""
    if sheet >= PILE:
        return _dealt(rules, set_number, chapter, sheet)
    return next(islice(_pile(rules, set_number, chapter), sheet, None))


def _dealt(rules: Rules, set_number: int, chapter: int, turn: int) -> Exercise:
    return CHAPTERS[chapter].exercise(rules, Dealer(f"{chapter} {turn}", set_number))


def _pile(rules: Rules, set_number: int, chapter: int) -> Iterator[Exercise]:
    """Put off repeating a question, and then an answer. Set 0 keeps the order of old links."""
    seen: Counter[str] = Counter()
    repeats = []
    for turn in range(PILE):
        exercise = _dealt(rules, set_number, chapter, turn)
        if set_number and seen[exercise.solution]:
            repeats.append(((seen[exercise.question], seen[exercise.solution]), exercise))
        else:
            yield exercise
        seen.update((exercise.question, exercise.solution))
    yield from (exercise for _, exercise in sorted(repeats, key=lambda pair: pair[0]))


def worksheets(rules: Rules, set_number: int, players: int) -> str:
    """Write a page for each player, with each part of the rule beside its exercise."""
    facts = [each.facts(rules) for each in CHAPTERS]
    small_print = escape(sentences(CREDIT, table_note(rules)))
    whose = f'<p class="whose">Rules: {escape(_whose(rules))}</p>' if _whose(rules) else ""
    pages = []
    for sheet, exercises in enumerate(deal(rules, set_number, players), start=1):
        sections = "".join(map(_section, range(len(CHAPTERS)), facts, exercises))
        pages.append(
            f"<article><header><h1>Swimming worksheet</h1><p>Name&nbsp;{'_' * 20}</p>"
            f"<b>Code&nbsp;{set_number}, sheet&nbsp;{sheet}</b></header>{whose}"
            f"{sections}<footer>{small_print}</footer></article>"
        )
    return printable("Swimming worksheet", STYLE, "\n".join(pages))


def _section(place: int, facts: Sequence[Fact], exercise: Exercise) -> str:
    """Of an author's modifiers there is room only for those that the exercise needs."""
    rule = "".join(
        f"<p><b>{escape(fact.lead)}</b> {escape(fact.text)}</p>"
        for fact in facts
        if fact.text and fact.modifier in ("", *exercise.modifiers)
    )
    return (
        f'<section><div class="rule"><h2>{place + 1}. {escape(CHAPTERS[place].title)}</h2>{rule}'
        f"</div><div class='question'><p>{escape(exercise.question)}</p>"
        f'<p class="blank">{"_" * 14} {exercise.unit}</p></div></section>'
    )


def answer_key(rules: Rules, set_number: int, players: int) -> str:
    """Write every sheet's answers, with the working and the likeliest mistake."""
    title = f"Answer key to worksheet code {set_number} ({_whose(rules) or 'the 2015 rule'})"
    tables = [
        f"<table><tr><th>Sheet {sheet}<th>Answer<th>Working<th>A likely mistake</tr>"
        + "".join(map(_key_row, enumerate(exercises)))
        + "</table>"
        for sheet, exercises in enumerate(deal(rules, set_number, players), start=1)
    ]
    advice = (
        "<p><b>These answers fit the exercises on screen too.</b> Players who open your link "
        "start on sheet 1, and “New numbers” gives them the next sheet's exercise. The screen "
        "says which sheet they are on.</p><p>If the answer has a fraction, accept it rounded up "
        "or down, except in exercise 1, where rounding up would sink the swimmer.</p>"
    )
    return printable(title, STYLE, "\n".join([f"<h1>{escape(title)}</h1>", advice, *tables]))


def _key_row(placed: tuple[int, Exercise]) -> str:
    place, exercise = placed
    slips = (
        f"If they say {rounded(wrong)}: {hint}"
        for hint, wrong in exercise.mistakes.items()
        if rounded(wrong) != rounded(exercise.answer)
    )
    cells = f"{place + 1} {CHAPTERS[place].tab}", exercise.solution, exercise.worked
    return "<tr>" + "".join(f"<td>{escape(cell)}" for cell in (*cells, next(slips, ""))) + "</tr>"


def _whose(rules: Rules) -> str:
    return rules.name or ("house rules" if rules.yours else "")
