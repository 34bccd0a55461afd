"""What the Rules page says of a roll. Where the file has no words for it, they come from its numbers."""

from collections.abc import Iterator
from itertools import pairwise

from morale.core.bands import Band
from morale.core.check import Method
from morale.core.fields import Ruling
from morale.core.wording import signed
from morale.engine.game import Table, spans
from morale.engine.game_file.entries import LONGEST_PARAGRAPH, LONGEST_SENTENCE, Entry
from morale.engine.game_file.rolls import Roll
from morale.engine.game_file.scores import HitDiceScore
from morale.engine.procedures import band_table

WHEN = {
    "reaction": "Roll on meeting those whose attitude is in doubt.",
    "hiring": "Roll for each offer of service.",
    "loyalty": "Check a follower in peril, and after each adventure.",
}


def how(roll: Roll) -> str:
    return " ".join(_sentences(roll))


def _the_roll(roll: Roll) -> str:
    bands = roll.bands.rows
    name = roll.score.number.label if roll.score and roll.entry["score"]["name"] else "the score"
    # The table in one phrase, where only its best row holds.
    holding = [band for band in bands if band.held]
    if roll.method is Method.TOTAL:
        rolled = f"Roll {roll.dice}, add {f'{name} and ' if roll.score else ''}the modifiers"
        if holding == [bands[-1]]:
            return f"{rolled}, and hold on {bands[-1].start} or more."
        return f"{rolled}, and read the total off the table."
    plain = holding == [bands[0]] and bands[1].start == 1
    rolled = f"Roll {roll.dice}. At or under {name} holds." if plain else f"Roll {roll.dice} against {name}."
    return f"{rolled} Modifiers go to the {'roll' if roll.method is Method.ADJUST_ROLL else 'score'}."


def _sentences(roll: Roll) -> Iterator[str]:
    yield _the_roll(roll)
    if roll.entry["leader"].value == "lends":
        yield "A group can use its leader's score."
    if isinstance(roll.score, HitDiceScore):
        yield f"The score is {roll.score.base}, and {roll.score.each} for each whole hit die."
    for score, band in roll.score.certain.items() if roll.score else ():
        yield f"A score of {score} {'never checks' if band.held else 'will not fight'}."
    for each in roll.naturals:
        limit = " or ".join(f"“{roll.bands.outcomes[id].headline}”" for id in each.replaces)
        yield f"A natural {each.roll} is “{each.band.headline}”{limit and f' in place of {limit}'}."
    for band in roll.bands.rows:
        if band.then:
            yield f"On “{band.headline}”, roll {band.then.dice} for what they do."
    if roll.cap:
        yield f"Adjustments total {roll.cap} at most."
    if "prisoners_killed" in roll.situation.fields:
        yield "If the party kills prisoners none surrenders: they flee, or if cornered make a last stand."
    if passes := roll.entry["passes_end"].number(0, least=1):
        yield f"Checking ends after {passes} {'pass' if passes == 1 else 'passes'}."


def tables(roll: Roll) -> Iterator[Table]:
    yield _outcomes(roll, "Outcomes", roll.bands.rows, margins=roll.method is not Method.TOTAL)
    for band in roll.bands.rows:
        if band.then:
            yield _outcomes(roll, f"{band.headline}: roll {band.then.dice}", band.then.bands, margins=False)
    if roll.patron:
        yield charisma_table("The patron's Charisma", roll.patron)
    for each in roll.entry["tables"].items():
        each.table("title head rows")
        head = tuple(cell.words("") for cell in each["head"].items(least=1))
        yield Table(
            each["title"].words(), head, [_cells(row, len(head)) for row in each["rows"].items(least=1)]
        )


def charisma_table(title: str, rows: list[tuple[int, int]]) -> Table:
    return Table(title, ("Charisma", "Modifier"), [(span, signed(value)) for span, value in spans(rows)])


def _cells(row: Entry, columns: int) -> tuple[str, ...]:
    if len(cells := row.items()) != columns:
        raise row.error(f"has {len(cells)} cells. It takes {columns}, as the head has.")
    return tuple(cell.words("", LONGEST_SENTENCE) for cell in cells)


def _outcomes(roll: Roll, title: str, bands: tuple[Band, ...], *, margins: bool) -> Table:
    """With a column for each circumstance that changes any of them."""
    head = ["Roll" if margins else "Total", "Outcome"]
    spans = _margins(bands) if margins else [row[0] for row in band_table(title, bands).rows]
    columns = [spans, [band.headline for band in bands]]
    for swap, heading in (("cornered", "If cornered"), ("after_adventure", "After an adventure")):
        column = [roll.bands.under(band, (swap,)).headline for band in bands]
        if column != columns[1]:
            head.append(heading)
            columns.append(column)
    return Table(title, tuple(head), list(zip(*columns, strict=True)))


def _margins(bands: tuple[Band, ...]) -> list[str]:
    def against(margin: int) -> str:
        return f"{abs(margin)} {'over' if margin > 0 else 'under'}" if margin else "the score"

    def between(low: int, high: int) -> str:
        if low == high:
            return against(low)
        return f"{low}–{high} over" if low > 0 else f"{against(low)} to {against(high)}"

    starts = [band.start or 0 for band in bands[1:]]
    first = "at or under the score" if starts[0] == 1 else f"up to {against(starts[0] - 1)}"
    last = "over the score" if starts[-1] == 1 else f"{against(starts[-1])} or higher"
    middle = (between(start, following - 1) for start, following in pairwise(starts))
    return [span.capitalize() for span in (first, *middle, last)]


def rulings(entry: Entry) -> tuple[Ruling, ...]:
    found = (each.table("text reason") for each in entry.items())
    return tuple(
        Ruling(each["text"].words(None, LONGEST_PARAGRAPH), each["reason"].words("", LONGEST_PARAGRAPH))
        for each in found
    )
