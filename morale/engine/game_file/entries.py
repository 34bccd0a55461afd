"""Reads the values of a game file, and words what is wrong with one."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from morale.core.dice import Dice
from morale.core.errors import MoraleError, quoted
from morale.core.fields import TRACKING_TAG, Text, plain

LARGEST = 999
MOST_ITEMS = 40
MOST_DICE, MOST_SIDES, MOST_THROWS = 6, 100, 50_000
LONGEST_NAME, LONGEST_SENTENCE, LONGEST_PARAGRAPH = 60, 200, 600


def nearest(word: object, known: Collection[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # Only a mistake pays for this import.

    return next(iter(get_close_matches(str(word)[:40].lower(), list(known), 1, likeness)), None)


def advice(word: object, known: Collection[str]) -> str:
    near = nearest(word, known)
    return f"Did you mean {near}?" if near else f"It can be {', '.join(known)}."


class Entry:
    """One value of the file, with the key that leads to it, as in `morale.bands[2].from`.

    One that the file leaves out is false. Reading it gives the default, or with no default an error.
    """

    def __init__(self, value: Any, key: str = "") -> None:
        self.value = value
        self.key = key

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Entry":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Entry(value, f"{self.key}.{key}".removeprefix("."))

    def error(self, complaint: str) -> MoraleError:
        return MoraleError(f"{self.key or 'The file'} {complaint}")

    def wrong(self, takes: str) -> MoraleError:
        if not self:
            return self.error(f"is missing. It takes {takes}.")
        kinds: dict[type, str] = {dict: "a table", list: "a list", bool: "true or false"}
        given = kinds.get(type(self.value)) or quoted(self.value)
        if isinstance(self.value, str) and re.fullmatch(r"[+-]?[0-9]+|true|false", self.value):
            given += " in quotes"
        return self.error(f"takes {takes}, not {given}.")

    def table(self, keys: str) -> "Entry":
        """Itself, if it is a table with no keys but these, which are given with spaces between."""
        known = keys.split()
        if not isinstance(self.value, dict):
            raise self.wrong(f"a table, with keys such as {' and '.join(known[:2])}")
        for key in self.value:
            if key not in known:
                raise self.error(f"has no key {quoted(key)}. {advice(key, known)}")
            if self.value[key] is None:
                raise self[key].error("has no value. Give it one, or take it out.")
        return self

    def items(self, least: int = 0) -> list["Entry"]:
        """The items of a list. Their keys count from 1, as a referee would."""
        values = self.value if self else []
        if not isinstance(values, list) or (least and not self):
            raise self.wrong("a list in square brackets")
        if None in values:
            raise self.error("has an item with no value. Give it one, or take it out.")
        if not least <= len(values) <= MOST_ITEMS:
            raise self.error(f"takes from {least} to {MOST_ITEMS} items, not {len(values)}.")
        return [Entry(value, f"{self.key}[{at}]") for at, value in enumerate(values, 1)]

    def number(self, default: int | None = None, least: int = -LARGEST, most: int = LARGEST) -> int:
        if not self and default is not None:
            return default
        if type(self.value) is not int or not least <= self.value <= most:
            raise self.wrong(f"a whole number from {least} to {most}")
        return self.value

    def switch(self) -> bool:
        if self and not isinstance(self.value, bool):
            raise self.wrong("true or false")
        return bool(self.value)

    def words(self, default: str | None = None, longest: int = LONGEST_NAME) -> str:
        """As one line. Blank words are as good as none."""
        if self and not isinstance(self.value, str):
            raise self.wrong("words in quotes")
        try:
            line = Text("", longest).parse(self.value or "") or default
        except ValueError:
            raise self.wrong(f"up to {longest} characters") from None
        if line is None:
            raise self.wrong("words in quotes")
        return line

    def id(self, default: str | None = None) -> str:
        if not self and default is not None:
            return default
        if not isinstance(self.value, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", self.value):
            raise self.wrong('an id of up to 40 lower-case letters, digits and _, as in "in_lair"')
        return self.value

    def new_id(self, taken: Iterable[str], default: str | None = None) -> str:
        if (id := self.id(default)) in taken:
            raise self.error(f"is {quoted(id)}, which is already in use. Choose another.")
        return id

    def field_id(self, taken: Iterable[str], default: str | None = None) -> str:
        """A new id that links will carry."""
        if re.fullmatch(TRACKING_TAG, id := self.new_id(taken, default)):
            raise self.error(
                f"is {quoted(id)}, which in a link would pass for a tracking tag. Choose another."
            )
        return id

    def one_of(self, known: Collection[str], default: str | None = None) -> str:
        if not self and default is not None:
            return default
        if not isinstance(self.value, str):
            raise self.wrong(f"one of {', '.join(known)}")
        if self.value not in known:
            raise self.error(f"cannot be {quoted(self.value)}. {advice(self.value, known)}")
        return self.value

    def limits(self) -> tuple[int, int]:
        """The `least` and `most` of a table."""
        least = self["least"].number(most=LARGEST - 1)
        return least, self["most"].number(least=least + 1)

    def dice(self) -> Dice:
        text = plain(self.value).replace("d%", "d100") if isinstance(self.value, str) else ""
        found = re.fullmatch(r"([1-9][0-9]{0,8})?d([1-9][0-9]{0,8})", text)
        if not found or found[2] == "1":
            raise self.wrong('dice of one kind with nothing added, such as "2d6" or "d20"')
        dice = Dice(int(found[1] or 1), int(found[2]))
        if dice.number > MOST_DICE or dice.sides > MOST_SIDES or dice.throws > MOST_THROWS:
            raise self.error(
                f"is {dice}, too many to work out at once. It takes up to {MOST_DICE} dice of up to "
                f"{MOST_SIDES} sides, with {MOST_THROWS:,} ways to fall, such as 6d6 or 2d100."
            )
        return dice

    def refuse(self, keys: str, reason: str) -> None:
        """For keys that would have no effect here."""
        for key in keys.split():
            if self[key]:
                raise self[key].error(f"does nothing {reason}. Take it out.")
