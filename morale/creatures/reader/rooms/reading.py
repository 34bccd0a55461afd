"""An adventure's text as rooms, a little at a time."""

import re
from collections.abc import Generator, Iterator
from time import perf_counter

from morale.core.errors import MoraleError
from morale.creatures.creature import Creature
from morale.creatures.reader import blocks
from morale.creatures.reader.blocks.labels import WINDOW
from morale.creatures.reader.rooms.headings import Heading, unfolded
from morale.creatures.reader.rooms.outline import Start, starts
from morale.creatures.reader.rooms.passages import passages
from morale.creatures.reader.rooms.room import LONGEST_ADVENTURE, MOST_ROOMS, Room

# The share done, a finished room or None, and a sentence for each skipped row of that room's tables.
Step = tuple[float, Room | None, tuple[str, ...]]

_BREATH = 0.002
# About this share of the work is finding the headings.
_OUTLINE = 0.25
_SLICE = 20_000
_FOLDED = 400
# In a few words that stand alone, one figure makes a creature. A passage must not be taken for those.
_MORE = "\n\n" + "~" * WINDOW
_BREAK = re.compile(r"\r\n?|\n")


def _lines(text: str) -> Generator[None, None, list[str]]:
    lines: list[str] = []
    at = 0
    while at < len(text):
        found = _BREAK.search(text, at + _SLICE)
        end = found.end() if found else len(text)
        for line in text[at:end].splitlines():
            if len(line) <= _FOLDED:
                lines.append(line)
                continue
            for part in unfolded(line):
                lines += [part] if part else []
                yield
        at = end
        yield
    return lines


def _outline(text: str) -> Generator[None, None, tuple[list[str], list[Start]]]:
    lines = yield from _lines(text)
    found = yield from starts(lines)
    _refuse_beyond(sum(start.is_room for start in found))
    return lines, [Start(Heading(-1, ""), is_room=False), *found]


def _refuse_beyond(rooms: int) -> None:
    if rooms > MOST_ROOMS:
        raise MoraleError(f"That text has more than {MOST_ROOMS:,} rooms. Paste a part of it.")


def _steps(text: str) -> Iterator[Step]:
    outline, ticks, expected = _outline(text), 0, text.count("\n") + 1
    try:
        while True:
            next(outline)
            ticks += 1
            yield _OUTLINE * ticks / (ticks + expected / 2), None, ()
    except StopIteration as done:
        lines, found = done.value
    rooms = 0
    for (heading, is_room), end in zip(
        found, [*(start.heading.line for start in found[1:]), len(lines)], strict=True
    ):
        own = lines[max(heading.line, 0) : end]
        if heading.key:
            own[0] = own[0][heading.skip :]
        creatures: list[Creature] = []
        skipped: list[str] = []
        for step, passage in enumerate(passages(own)):
            if passage:
                reading = blocks.reading(passage + _MORE)
                creatures += reading.creatures
                skipped += reading.skipped
            yield _share(min(max(heading.line, 0) + step, end), len(lines)), None, ()
        room = Room(heading.key.text if heading.key else None, heading.title, tuple(creatures))
        rooms += bool(is_room or creatures)
        _refuse_beyond(rooms)
        yield _share(end, len(lines)), room if is_room or creatures else None, tuple(skipped)


def _share(line: int, lines: int) -> float:
    return _OUTLINE + (1 - _OUTLINE) * line / max(lines, 1)


def _paced(steps: Iterator[Step]) -> Iterator[Step]:
    due = perf_counter() + _BREATH
    for step in steps:
        if step[1] or step[2] or perf_counter() > due:
            yield step
            due = perf_counter() + _BREATH
    yield 1.0, None, ()


def read_slowly(text: str) -> Iterator[Step]:
    """Yields every few milliseconds. Too long a text is refused by the call, and too many rooms by an early step."""
    if len(text) > LONGEST_ADVENTURE:
        raise MoraleError(
            f"That text is too long: the limit is {LONGEST_ADVENTURE:,} characters. Paste a part of it."
        )
    return _paced(_steps(text))


def read(text: str) -> list[Room]:
    return [room for _, room, _ in read_slowly(text) if room]
