"""The player card: ready-made words, which static/js/card.js shows without Python."""

from typing import NamedTuple

from morale.store.records.packing import pack

VERSION = 1
PAGE = "card.html"


class CardLine(NamedTuple):
    name: str
    text: str


class CardSection(NamedTuple):
    heading: str
    entries: tuple[CardLine, ...]


class Card(NamedTuple):
    """Only what is here goes into the link, so a secret is kept by leaving it out."""

    title: str
    note: str
    parts: tuple[CardSection, ...] = ()

    @property
    def text(self) -> str:
        """For a chat."""
        parts = (
            "\n".join([heading, *(f"• {name}: {text}" for name, text in entries)])
            for heading, entries in self.parts
        )
        return "\n\n".join([f"{self.title}\n{self.note}", *parts])

    @property
    def link(self) -> str:
        """Relative to the site."""
        parts = [{"heading": name, "entries": [e._asdict() for e in entries]} for name, entries in self.parts]
        return f"{PAGE}#{pack(VERSION, {'title': self.title, 'note': self.note, 'parts': parts})}"
