"""A referee's own named modifiers."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from morale.core.check import Term
from morale.core.fields import HOUSE_RULES, Field, Number, Text

MOST_MODIFIERS = 40
NAME = Text("Name", longest=40)


def by_name(terms: Iterable[Term]) -> dict[str, Term]:
    """Where modifiers share a name, only the last is kept."""
    return {term.label.casefold(): term for term in terms}


class HouseModifiers(Field):
    """Each is written out in full, so that a link gives the same result on a device that never saved it."""

    def __init__(self, most: int) -> None:
        super().__init__("Named modifiers", section=HOUSE_RULES, house=True)
        self.value = Number("Modifier", -most, most)

    @property
    def takes(self) -> str:
        span = f"{self.value.low} to {self.value.high}"
        return f"up to {MOST_MODIFIERS} named modifiers from {span}, as in Blessed:+1;Hungry:-2"

    def parse(self, text: str) -> tuple[Term, ...]:
        parts = [part.rpartition(":") for part in re.split(r"(?<!\\);", text) if part.strip()]
        if len(parts) > MOST_MODIFIERS:
            raise ValueError(text)
        terms = [
            Term(NAME.parse(name.replace("\\;", ";")), self.value.parse(value), house=True)
            for name, _, value in parts
        ]
        if not all(term.label and term.value for term in terms):
            raise ValueError(text)
        return tuple(dict.fromkeys(terms))

    def write(self, value: Any) -> str:
        """From text, from terms, or from a mapping of names to values."""
        if not isinstance(value, Mapping | tuple | list):
            return super().write(value)
        pairs = value.items() if isinstance(value, Mapping) else value
        return ";".join(name.replace(";", "\\;") + f":{number:+}" for name, number, *_ in pairs)

    def terms(self, value: Any, situation: object) -> tuple[Term, ...]:
        return tuple(value)

    def toggled(self, text: str, one: str, *, on: bool) -> str:
        """Turning one on replaces any other of its name."""
        terms, chosen = self.read(text), self.read(one)
        if on:
            return self.write(tuple(by_name(terms + chosen).values()))
        return self.write(tuple(term for term in terms if term not in chosen))

    def followed(self, text: str, before: Iterable[Term], now: tuple[Term, ...]) -> str:
        """Those of `text` that were saved `before` are as they are saved `now`, or gone. Others stay."""
        ticked, saved, known = self.read(text), by_name(now), {*before, *now}
        own = [saved[name] for name in by_name(term for term in ticked if term in known) if name in saved]
        terms = tuple(by_name([*(term for term in ticked if term not in known), *own]).values())
        return text if set(terms) == set(ticked) else self.write(terms)
