"""A room's own words, with its creatures marked."""

import re
from collections.abc import Iterable, Iterator

from htpy import Node, details, mark, p, summary

from morale.play.adventure.state import Foe, Room

# As much of a table's row as fits in a notice.
LONGEST_SAID = 70
# Markdown's bold, italics and headings.
_MARKUP = re.compile(r"\*\*|\b_+|_+\b|^#+ ", re.MULTILINE)
# A line that ended only because the book's column did.
_WRAPPED = re.compile(r"\n(?=[a-z(])")


def tidied(words: str) -> str:
    return _MARKUP.sub("", _WRAPPED.sub(" ", words))


def shortened(words: str) -> str:
    line = " ".join(tidied(words).split())
    return line if len(line) <= LONGEST_SAID else f"{line[: LONGEST_SAID - 1]}…"


def _marked(words: str, at: int, end: int, foes: Iterable[Foe]) -> Iterator[Node]:
    words = _WRAPPED.sub(" ", words)
    for start, stop in sorted(foe.name_at for foe in foes):
        if at <= start < stop <= end:
            yield tidied(words[at:start])
            yield mark[tidied(words[start:stop])]
            at = stop
    yield tidied(words[at:end])


def sentence(room: Room, foe: Foe) -> Node:
    return _marked(room.text, *foe.sentence_at, [foe])


def text(room: Room) -> Node:
    """A table's is folded, since its rows have said most of it."""
    if not (end := len(room.text.rstrip())):
        return None
    first, _, rest = room.text.lstrip().partition("\n")
    # A first line that is just the title has been read already.
    body = rest if tidied(first).strip(" .:") == room.title and rest.strip() else room.text
    start = len(room.text) - len(body.lstrip())
    words = p(".room-text")[_marked(room.text, start, end, (*room.foes, *room.maybe))]
    return details[summary["The table's text"], words] if room.rows and room.wanders else words
