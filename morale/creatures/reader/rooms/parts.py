"""What a heading's words say that it heads: a part of the book, a detail of a room, or an appendix."""

import re
from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from morale.creatures.reader.rooms.headings import HAS_PLACE, WANDERING, Heading
from morale.creatures.reader.vocabulary.rooms import CAST, CAST_LISTS, DETAILS, GENERAL

# These stand outside any room, wherever they come.
PART = re.compile(
    r"(?:dungeon |the )?(?:(?:level|part|chapter) (?:\d+|[IVX]+|one|two|three|four|five)\b"
    r"|appendi|new monsters?\b|bestiary|pre-?gen|conclusion|aftermath)|\w+ level\Z"
    r"|(?:ground|first|second|third|top|upper|lower|\d\w\w) floor\Z",
    re.I,
)
# These stand inside one.
DETAIL = re.compile(rf"(?:(?:legendary|bonus|lair) )?(?:{'|'.join(DETAILS)})s?\Z", re.I)
OPENING = re.compile(r"introduction|background|overview|features", re.I)
FRONT = re.compile(rf"(?:{'|'.join(GENERAL)})s?\b|.*licen[cs]e", re.I)
# "Appendix B", "New Monsters", "Monsters and NPCs", "Creature Statistics", "Bestiary"
_CAST = rf"(?:{'|'.join(CAST)})s?"
APPENDIX = re.compile(
    rf"appendi|(?:the |\w+ )?(?:{'|'.join(CAST_LISTS)})s?\Z"
    rf"|(?:new )?{_CAST}(?: (?:and|&) \w+)?(?: (?:stats|statistics|list|roster|reference|descriptions))?\Z",
    re.I,
)


class Start(NamedTuple):
    heading: Heading
    # Whether it is a room even if nothing lives there.
    is_room: bool

    @property
    def appendix(self) -> bool:
        return self.heading.appendix


def is_apart(title: str) -> bool:
    return bool(WANDERING.search(title) or FRONT.match(title) or PART.match(title) or APPENDIX.match(title))


def is_closing_list(each: Heading) -> bool:
    """In plain text, "MONSTERS" after the last key heads the book's list, and "Monsters" may be that room's."""
    is_plain_detail = DETAIL.match(each.title) and not each.title.isupper()
    return bool(APPENDIX.match(each.title)) and not each.depth and not is_plain_detail


def with_appendices(found: list[Start]) -> Generator[None, None, list[Start]]:
    """An appendix takes in the lesser headings after it. A text without rooms has none."""
    if not any(start.is_room for start in found):
        return found
    titles = Counter(start.heading.title for start in found)
    kept: list[Start] = []
    for each, is_room in found:
        yield
        over = kept[-1].heading if kept and kept[-1].appendix else None
        if each.key or WANDERING.search(each.title):
            kept.append(Start(each, is_room))
        elif APPENDIX.match(each.title) and (titles[each.title] == 1 or PART.match(each.title)):
            kept.append(Start(each._replace(appendix=True), is_room=False))
        elif not over or 0 < each.depth <= (over.depth or each.depth) or _is_place(each, is_room, over):
            kept.append(Start(each, is_room))
    return kept


def _is_place(each: Heading, is_room: bool, over: Heading) -> bool:
    """Plain text has no ranks, so there it is a place that ends a list of monsters."""
    return not over.depth and is_room and bool(HAS_PLACE.search(each.title))
