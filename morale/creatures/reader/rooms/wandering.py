"""The die and the rows of a wandering table."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from morale.creatures.reader.rooms.headings import WANDERING
from morale.creatures.reader.tokens import Token, tokens

# The lowest and highest roll of a row, and where its words start and end in the text.
Row = tuple[int, int, int, int]

# No more of a text is looked at, so that a table is always quick to read.
_LONGEST = 30_000
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_DASHES = ("-", "–", "—", "−")
_STOPS = (".", ")", ":", "|", "]", "+", "=", "\\", *_DASHES)
_LEADS = ("|", "-", "*", "+", "•", ">", "#", "(", "[")
_CLAUSE_ENDS = (",", ";", ":", ".")
_BULLET = re.compile(r"^[-*+•▶] +(?=\S)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class _Roll(NamedTuple):
    """A number or a range that may open a row."""

    low: int
    high: int
    # The mark after it. A table sets all of its rows alike.
    stop: str
    start: int
    words: int


def _face(token: Token) -> int:
    return 100 if token.word == "00" else int(token.word[:4])


def _roll(found: list[Token], at: int, start: int) -> _Roll:
    low = high = found[at]
    match found[at + 1 : at + 3]:
        # In "1-2 rats" the dash makes a range. In "1 - 2 rats" it ends the roll.
        case [dash, last] if dash.word in _DASHES and last.kind == "number" and _face(last) > _face(low):
            is_spaced = last.start - low.end > 1
            if not is_spaced or any(each.word in _STOPS for each in found[at + 3 : at + 4]):
                high, at = last, at + 2
    after: list[Token] = []
    for each in found[at + 1 : at + 4]:
        if each.word not in _STOPS and not (each.kind == "bold" and each.start == (after or [high])[-1].end):
            break
        after.append(each)
    stop = next((each.word for each in after if each.word != "+"), "")
    return _Roll(_face(low), _face(high), stop, start, (after or [high])[-1].end)


def _is_chance(after: list[Token]) -> bool:
    """As in "1 in 6" and "1-in-6"."""
    words = [each for each in after if each.word not in _DASHES]
    return len(words) > 1 and words[0].word == "in" and words[1].kind == "number"


def _rolls(found: list[Token], *, in_prose: bool) -> Iterator[_Roll]:
    """The numbers that open a line or, in prose, a clause."""
    start: int | None = 0
    for at, token in enumerate(found):
        if token.kind == "number" and start is not None and not _is_chance(found[at + 1 : at + 4]):
            yield _roll(found, at, start)
        if token.kind == "break" or (in_prose and token.word in _CLAUSE_ENDS):
            start = token.end
        elif token.kind != "bold" and token.word not in _LEADS:
            start = None


def _longest_run(rolls: Iterator[_Roll]) -> list[_Roll]:
    """Of rolls that count on from the lowest that some dice can give."""
    runs: list[list[_Roll]] = []
    awaiting: dict[tuple[int, str], list[_Roll]] = {}
    for roll in rolls:
        run = awaiting.pop((roll.low, roll.stop), None)
        if run is None and 1 <= roll.low <= 3:
            run = []
            runs.append(run)
        if run is not None:
            run.append(roll)
            awaiting.setdefault((roll.high + 1, roll.stop), run)
    return max((run for run in runs if run[1:] and _dice(run)), key=len, default=[])


def _dice(run: list[_Roll]) -> str:
    """The rows tell the dice. Those that the text names are as often for the check, or for a count."""
    dice = run[0].low
    sides, over = divmod(run[-1].high, dice)
    return f"{dice}d{sides}" if sides <= 100 and (dice == 1 or (not over and sides in _SIDES)) else ""


def _bullets(text: str) -> list[_Roll]:
    """A list without numbers has a row for each face of a die."""
    found = list(_BULLET.finditer(text))
    rolls = [_Roll(face, face, "", *each.span()) for face, each in enumerate(found, 1)]
    return rolls if 3 <= len(rolls) <= 20 else []


def _row(text: str, roll: _Roll, end: int) -> Row:
    words = text[roll.words : end].rstrip(" \t\r\n|,;")
    start = roll.words + len(words) - len(words.lstrip())
    return roll.low, roll.high, start, roll.words + len(words)


def table(title: str, text: str) -> tuple[str, list[Row]] | None:
    """The table's own dice, such as "1d8", and every row. None if this is no wandering table."""
    if not WANDERING.search(title) and title.lower() != "encounters":
        return None
    text = text[:_LONGEST]
    found = tokens(text)
    run = (
        _longest_run(_rolls(found, in_prose=False))
        or _bullets(text)
        or _longest_run(_rolls(found, in_prose=True))
    )
    if not run:
        return None
    rows = [_row(text, roll, following.start) for roll, following in pairwise(run)]
    # The last row is taken to have no more paragraphs than the longest of the others.
    most = max(len(_BLANK_LINE.findall(text, start, end)) for _, _, start, end in rows)
    ends = [each.start() for each in _BLANK_LINE.finditer(text, _row(text, run[-1], len(text))[2])]
    return _dice(run), [*rows, _row(text, run[-1], ends[most] if most < len(ends) else len(text))]
