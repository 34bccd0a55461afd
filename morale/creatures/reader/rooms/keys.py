"""Tells rooms' keys from the other numbers that start a line, by how they follow one another."""

import re
from collections.abc import Generator
from itertools import takewhile
from typing import NamedTuple

from morale.creatures.reader.rooms.headings import (
    FIELD,
    GLANCE,
    OPENS_BLOCK,
    PLACE,
    SURE,
    WANDERING,
    Heading,
    Key,
)
from morale.creatures.reader.vocabulary.rooms import CAST, LISTS, ROMAN

# How many keys a book may leave out, or a column put out of order.
_GAP = 4
_AHEAD = 40
_NEAR = 14
_ROW = re.compile(r"^\W{0,4}\d{1,2}[-.|\t ]", re.MULTILINE)
_LIST = re.compile(rf"\b(?:{'|'.join((*LISTS, *CAST))})s\Z", re.I)
_ROLL = re.compile(r"\b1?d(?:4|6|8|10|12|20|100)\b|\b2d6\b|\b(?:rumou?rs?|contents|table\W*\Z)", re.I)


class _Number(NamedTuple):
    heading: Heading
    key: Key
    # The unkeyed heading between the last number and this one, if there is one.
    under: Heading | None


def _follows(key: Key, last: Key, gap: int = 1) -> bool:
    if key.text.lower() in ROMAN and last.text.lower() in ROMAN:
        return 0 < ROMAN.index(key.text.lower()) - ROMAN.index(last.text.lower()) <= gap
    if key.series != last.series:
        return False
    return 0 < key.number - last.number <= gap or (key.number == last.number and key.part > last.part)


def _is_within(key: Key, room: Key) -> bool:
    """As 2.1 is within 2."""
    return key.series == f"{room.text}." and key.weight > 1


def _is_next_hex(key: Key, room: Key) -> bool:
    """Most hexes of a map are left out of its key."""
    is_hex = len(key.text) == len(room.text) == 4 and key.text.isdigit() and room.text.isdigit()
    return is_hex and key.style == room.style and key.number > room.number


def _runs_on(number: _Number, last: _Number) -> bool:
    return _follows(number.key, last.key, 3) and number.key.style == last.key.style


class _Sifter:
    def __init__(self, lines: list[str], numbers: list[_Number]) -> None:
        self.lines, self.numbers = lines, numbers
        self.room: Key | None = None
        # The last item of the list or table that is being passed over.
        self.item: _Number | None = None
        self.seen: set[str] = set()

    def ahead(self, at: int) -> list[_Number]:
        return self.numbers[at + 1 : at + _AHEAD]

    def after_run(self, at: int) -> _Number | None:
        """The first number that does not count on from this one."""
        last = self.numbers[at]
        for number in self.ahead(at):
            if not _runs_on(number, last):
                return number
            last = number
        return None

    def is_introduced(self, number: _Number) -> bool:
        """Whether the words above announce a list or a table, which has not yet come."""
        line, under = number.heading.line, number.under
        above = [text[-GLANCE:].strip(" *_") for text in self.lines[max(line - _NEAR, 0) : line]]
        if (
            under
            and line - under.line <= _NEAR
            and (WANDERING.search(under.title) or _ROLL.search(under.title))
        ):
            between = "\n".join(above[len(above) - (line - under.line) + 1 :]).strip()
            over = FIELD.search(between) or _ROW.search(between)
            return not over and (not between.endswith(".") or bool(_ROLL.search(between)))
        last = next((text for text in reversed(above[-2:]) if text), "")
        return bool(_ROLL.search(last) and not FIELD.search(last) and (last[-1] in ":)" or len(last) < 40))

    def is_tight(self, at: int) -> bool:
        """A list hangs from a colon, or has an item on every line."""
        line = self.numbers[at].heading.line
        hangs = line > 0 and self.lines[line - 1][-GLANCE:].rstrip(" *_").endswith(":")
        return hangs or any(other.heading.line == line + 1 for other in self.numbers[at + 1 : at + 2])

    def opens_list(self, at: int) -> bool:
        """The first number right under a heading such as "Hooks" or "Magic Items"."""
        heading, key, under = self.numbers[at]
        if key.number != 1 or key.series or not under or not _LIST.search(under.title):
            return False
        is_right_under = not "".join(self.lines[under.line + 1 : heading.line][:_NEAR]).strip()
        is_lesser = 0 < under.depth < heading.depth if heading.depth else key.weight < SURE
        return is_right_under and is_lesser and bool(self.room or under.depth)

    def is_row(self, number: _Number) -> bool:
        """A room opens with a title or with prose, and a table's row with the creature itself."""
        line = self.lines[number.heading.line][number.heading.skip : GLANCE]
        field = FIELD.search(line)
        return bool(field and not re.search(r"[.:].*[a-z]{3}.*[a-z]{3}", line[: field.start()])) or bool(
            re.match(r"[*_]*\d+(?:d\d|-\d)", line)
        )

    def goes_on_listing(self, at: int) -> bool:
        number, item, room = self.numbers[at], self.item, self.room
        if not item or not _runs_on(number, item):
            return False
        if not room or not _follows(number.key, room) or number.key.style != room.style:
            return True
        # It could be either. It is an item if that room is still to come.
        after = self.after_run(at)
        if after and after.key.text == number.key.text:
            return True
        return number.key.weight < room.weight and not after and number.heading.line == item.heading.line + 1

    def starts(self, at: int) -> bool:
        """Whether this is the first key of the text, or of a part that is numbered afresh."""
        number, room = self.numbers[at], self.room
        key = number.key
        if key.number <= 2 and not key.series and self.is_introduced(number):
            # They are rooms all the same if they have titles, and nothing as good starts after them.
            rival = (after := self.after_run(at)) and after.key.weight >= key.weight
            return key.weight >= 2 and not (room or rival or self.is_row(number) or self.is_tight(at))
        if key.weight == 0:
            is_new_level = room and room.weight == 0 and key.number == 1 and number.under
            return bool(not room or is_new_level) and self.counts_rooms(at)
        return self.starts_afresh(at, room) if room else self.is_first_key(at)

    def is_first_key(self, at: int) -> bool:
        heading, key, _ = self.numbers[at]
        ahead, after = self.ahead(at), self.after_run(at)
        if after and after.key.weight > key.weight and (after.key.number <= key.number or key.weight == 1):
            return False  # Better keys follow.
        if after and after.heading.title == heading.title and after.key.text == key.text:
            return False  # It is in a list of contents.
        # A module's code, such as `B7`, is followed by no other of its series.
        is_code = key.series and ahead and all(other.key.series != key.series for other in ahead)
        return not (is_code and ahead[0].key.number == 1)

    def starts_afresh(self, at: int, room: Key) -> bool:
        """Whether a number that does not follow the last room's is a key all the same."""
        number, after = self.numbers[at], self.after_run(at)
        key = number.key
        resumes = bool(after and _follows(after.key, room) and after.key.style == room.style)
        if resumes and key.series == "letter":
            return False  # The letters mark things in the room.
        is_new_series = key.series != room.series and key.weight >= min(room.weight, 2)
        if is_new_series and (key.style == room.style or (key.series and room.series)):
            return True
        if key.number > 1 or key.part:
            return self.is_out_of_order(at, room, resumes=resumes)
        alike = key.style == room.style and key.weight >= room.weight - bool(number.under)
        listed = resumes or self.is_row(number) or (not number.under and self.is_tight(at))
        return not listed and (alike or key.weight > room.weight)

    def is_out_of_order(self, at: int, room: Key, *, resumes: bool) -> bool:
        """Pages may be left out of a paste, and columns swapped. `resumes` says that the old numbers go on later."""
        _, key, under = self.numbers[at]
        if key.style != room.style:
            return key.weight > room.weight or (key.weight >= 3 and room.weight < SURE and not resumes)
        leads = any(_follows(other.key, key) and other.key.style == key.style for other in self.ahead(at)[:3])
        fresh = key.text not in self.seen or bool(under)
        return fresh and (key.weight >= 2 or (leads and not resumes and room.weight < 2))

    def counts_rooms(self, at: int) -> bool:
        """A bare number is a count, as in `4 Goblins`, unless the text has no other keys and these count up."""
        number, ahead = self.numbers[at], self.ahead(at)
        # A few better numbers are only a list. A Markdown heading outranks any number of them.
        better = [other.key for other in ahead if other.key.weight > 1]
        if better and (not number.key.style[0] or better[0].style[0]) and 3 * len(better) > len(ahead):
            return False
        is_run = any(_runs_on(other, number) and _follows(other.key, number.key) for other in ahead[:3])
        return is_run and not self.names_block(number)

    def names_block(self, number: _Number, reach: int = 1) -> bool:
        line = number.heading.line
        below = [text for text in self.lines[line + 1 : line + 4] if text[:GLANCE].strip()]
        return any(map(OPENS_BLOCK.match, below[:reach])) and not PLACE.search(number.heading.title)

    def is_count(self, at: int, room: Key) -> bool:
        """A bare number counts creatures if their figures follow, or if the next room is still to come."""
        number = self.numbers[at]
        looks_it = self.is_row(number) or self.names_block(number, 2) or number.heading.title.endswith("s")
        return self.names_block(number) or any(
            other.key.style == room.style
            and _follows(other.key, room)
            and (other.key.number < number.key.number or (looks_it and other.key.text == number.key.text))
            for other in takewhile(lambda other: other.key.number > 1, self.ahead(at)[:3])
        )

    def continues(self, at: int) -> bool:
        number, room = self.numbers[at], self.room
        key = number.key
        if room and _is_next_hex(key, room):
            return True
        if not room or not _follows(key, room, _GAP):
            return False
        if key.weight == 0:
            is_alike = key.style == room.style and _follows(key, room, 1 if room.weight else 2)
            return is_alike and not self.is_count(at, room)
        unlike = (
            key.style != room.style and key.weight < min(room.weight, 3) and not (key.part and key.weight > 1)
        )
        if unlike and (room.weight == SURE or not _follows(key, room)):
            return False
        # A sentence may break before `area 5.`, and then the real one is still to come.
        return not any(
            _follows(other.key, room)
            and other.key.number <= key.number
            and other.key.part <= key.part
            and other.key.weight > key.weight
            for other in self.ahead(at)[:4]
        )

    def is_key(self, at: int) -> bool:
        number = self.numbers[at]
        key = number.key
        if self.room and _is_within(key, self.room):
            return True
        if self.opens_list(at):
            found = False
        elif key.weight == SURE and self.item and self.item.key.weight == SURE and not self.numbers[at].under:
            found = not _runs_on(self.numbers[at], self.item)
        elif key.weight == SURE:
            found = key.text not in self.seen or not re.search(
                r"\bcont(?:inued|'?d|\.)", self.lines[number.heading.line][:GLANCE], re.I
            )
        elif self.goes_on_listing(at):
            found = False
        else:
            found = self.continues(at) or self.starts(at)
        if found:
            self.room, self.item = key, None
            self.seen.add(key.text)
        elif key.number <= 2 or (self.item and _runs_on(number, self.item)):
            self.item = number
        return found


def sifted(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """The headings, less those whose number is no key. It yields between steps."""
    numbers: list[_Number] = []
    under = None
    for heading in headings:
        if heading.key:
            numbers.append(_Number(heading, heading.key, under))
            under = None
        elif not under or not WANDERING.search(under.title) or heading.line - under.line > 3:
            under = heading
        yield
    sifter, kept, at = _Sifter(lines, numbers), [], 0
    for heading in headings:
        if not heading.key or sifter.is_key(at):
            kept.append(heading)
        at += bool(heading.key)
        yield
    return kept
