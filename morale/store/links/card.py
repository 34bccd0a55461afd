"""The player card: ready-made words, which static/js/drawing.js shows without Python."""

import json
from typing import NamedTuple

from morale.store.records.packing import pack

VERSION = 2
PAGE = "card.html"


class CardLine(NamedTuple):
    name: str
    text: str
    # A letter for each creature: u is up, p panicking, d down, f fled and s surrendered.
    pips: str = ""


class CardSection(NamedTuple):
    heading: str
    entries: tuple[CardLine, ...]
    # It tells what has just happened, and not how things stand.
    news: bool = False


class Card(NamedTuple):
    """Only what is here reaches the players, so a secret is kept by leaving it out."""

    title: str
    note: str
    parts: tuple[CardSection, ...] = ()

    @property
    def text(self) -> str:
        """The card as plain text, for a chat."""
        parts = (
            "\n".join([part.heading, *(f"• {line.name}: {line.text}" for line in part.entries)])
            for part in self.parts
        )
        return "\n\n".join([f"{self.title}\n{self.note}", *parts])

    @property
    def data(self) -> dict[str, object]:
        parts = [
            {"heading": part.heading, "entries": [_line_data(line) for line in part.entries]}
            | ({"news": True} if part.news else {})
            for part in self.parts
        ]
        return {"title": self.title, "note": self.note, "parts": parts}

    @property
    def link(self) -> str:
        """The card's address, relative to the site."""
        return f"{PAGE}#{pack(VERSION, self.data)}"


def _line_data(line: CardLine) -> dict[str, str]:
    return {"name": line.name, "text": line.text} | ({"pips": line.pips} if line.pips else {})


def window_message(card: Card | None) -> str:
    """All that the players' window is told. With no card, it is blank."""
    return json.dumps({"version": VERSION, "card": card and card.data}, ensure_ascii=False)
