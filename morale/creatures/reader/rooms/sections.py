"""The text under one heading: first its blocks are read, and later it becomes a room."""

import re
from collections.abc import Generator, Iterator

from morale.creatures.creature import Creature
from morale.creatures.reader import blocks
from morale.creatures.reader.blocks.labels import WINDOW
from morale.creatures.reader.mentions.names import Names, head, name_of
from morale.creatures.reader.mentions.stocking import stock
from morale.creatures.reader.mentions.words import Span, stems, without_markup
from morale.creatures.reader.rooms import wandering
from morale.creatures.reader.rooms.headings import FIELD, WANDERING, Heading
from morale.creatures.reader.rooms.outline import Start
from morale.creatures.reader.rooms.passages import passages
from morale.creatures.reader.rooms.room import Mention, Room, TableRow

# In a few words that stand alone, one figure makes a creature. A passage must not be taken for those.
_MORE = "\n\n" + "~" * WINDOW
_SLICE = 20_000


def _placed(creature: Creature, text: str, span: Span) -> Mention:
    start, end = (min(max(place, 0), len(text)) for place in span)
    name = re.split(r" ?[(,]", creature.name or "")[0].lower()
    found = text[start:end].lower().replace("\n", " ").find(name)
    first = min(start + max(found, 0), end)
    return Mention(creature, (first, min(first + len(name), end)), (start, end))


class Section:
    def __init__(self, start: Start, lines: list[str]) -> None:
        self.start, self._lines = start, lines
        self.key = start.heading.key.text if start.heading.key else None
        self.text = "\n".join(lines).strip()
        self.blocks: list[Mention] = []
        self.skipped: list[str] = []
        self.is_kept = False

    def read_blocks(self) -> Iterator[None]:
        whole = "\n".join(self._lines) + "\n"
        indent, at = len(whole) - len(whole.lstrip()), 0
        for passage in passages(self._lines):
            if passage:
                # A passage from the middle of a table has the table's head put before it.
                added = 0 if whole.find(passage, at) >= 0 else passage.find("\n") + 1
                at = max(whole.find(passage[added : added + WINDOW if added else None], at), at)
                shift = at - added - indent
                reading = blocks.reading(passage + _MORE)
                for creature, (start, end) in zip(reading.creatures, reading.spans, strict=True):
                    self.blocks.append(_placed(creature, self.text, (start + shift, end + shift)))
                self.skipped += reading.skipped
                at += 1
            yield

    def _prose(self) -> Generator[None, None, str]:
        """The text with its markup and its blocks' figures blanked, so that a "bite 1d6" names nothing."""
        parts, at = [], 0
        for block in self.blocks:
            end = block.sentence[1]
            figures = FIELD.search(self.text, max(at, block.name[1]), end)
            if figures:
                parts += [
                    self.text[at : figures.start()],
                    re.sub(r"[^().\n]", " ", self.text[figures.start() : end]),
                ]
                at = end
            yield
        text = "".join(parts) + self.text[at:]
        parts = []
        for at in range(0, len(text), _SLICE):
            parts.append(without_markup(text[at : at + _SLICE]))
            yield
        return "".join(parts)

    def _table(
        self, rows: list[wandering.Row], names: Names
    ) -> Generator[None, None, tuple[list[Mention], list[TableRow]]]:
        prose = yield from self._prose()
        sure: list[Mention] = []
        unsure: list[Mention] = []
        table = []
        left = self.blocks
        for low, high, start, end in rows:
            own = [block for block in left if start < block.sentence[1] and block.name[0] < end]
            taken = set(map(id, own))
            left = [block for block in left if id(block) not in taken]
            found = yield from stock(prose, (start, end), own, names, None, is_row=True)
            first = len(sure)
            sure += [each for each in found if each.sure]
            unsure += [each for each in found if not each.sure]
            table.append(TableRow(low, high, self.text[start:end], tuple(range(first, len(sure)))))
        # A block under the table is for the row that names it, if one does.
        lent = {each.creature.stat_line or each.creature.name for each in sure if each.figures == "elsewhere"}
        sure += [each for each in left if (each.creature.stat_line or each.creature.name) not in lent]
        return sure + unsure, table

    def _stocked(self, names: Names) -> Generator[None, None, Room]:
        title = self.start.heading.title
        room = Room(self.key, title, text=self.text, appendix=self.start.appendix)
        found = self.blocks
        if table := None if self.key or room.appendix else wandering.table(title, self.text):
            found, rows = yield from self._table(table[1], names)
            room = room._replace(die=table[0], rows=tuple(rows))
        elif self.start.is_room or WANDERING.search(title):
            prose = yield from self._prose()
            found = yield from stock(prose, (0, len(prose)), self.blocks, names, self.key, title)
        return room._replace(
            creatures=tuple(each.creature for each in found if each.sure),
            maybe=tuple(each.creature for each in found if not each.sure),
            mentions=tuple(found),
        )

    def as_room(self, names: Names) -> Iterator[Room | None]:
        """None for each step of the work, and then the room, if this is one or if anything lives here."""
        room = yield from self._stocked(names)
        self.is_kept = bool(self.start.is_room or room.creatures)
        yield room if self.is_kept else None


def with_closing_list_apart(sections: list[Section]) -> Iterator[None]:
    """A short adventure may end on its monsters with no heading. Those blocks become an appendix.

    They are told from the last room's own by having no count, and by being named in earlier rooms and not in it.
    """
    at = max((at for at, section in enumerate(sections) if section.start.is_room), default=0)
    if not at or not sections[at].blocks[1:]:
        return
    last = sections[at]
    cut = last.blocks[0].sentence[0]
    heads = [head(name) for block in last.blocks if (name := name_of(block.creature.name))]
    is_counted = any(block.creature.count or block.creature.count_dice for block in last.blocks)
    if is_counted or not set(heads).isdisjoint(stems(last.text[:cut][:_SLICE])):
        return
    unnamed = set(heads)
    for section in sections[:at]:
        if section.start.is_room and not section.blocks:
            unnamed -= set(stems(section.text[:_SLICE]))
        yield
    if heads and 2 * len(unnamed) < len(set(heads)):
        start = Start(Heading(last.start.heading.line, "Monsters", appendix=True), is_room=False)
        appendix = Section(start, last.text[cut:].split("\n"))
        yield from appendix.read_blocks()
        last.text, last.blocks = last.text[:cut].rstrip(), []
        sections.insert(at + 1, appendix)
