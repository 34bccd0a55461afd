"""Declared inputs. The form, the link, validation and the reference tables all come from these."""

import re
import unicodedata
from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple, Self

from morale.core.check import Term
from morale.core.errors import FieldError, MoraleError, quoted

# A fixed number, or one that depends on the rest of the situation.
Modifier = int | Callable[[Any], int]

DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# The names of what chats and mailers add to a link. They are dropped from it, so no field can have one.
TRACKING_TAG = r"utm_\w*|\w*clid|[gw]braid|igsh(?:id)?|mc_[ce]id|mkt_tok|_hs\w+|_g[al]|ref_src|si"


def plain(text: str) -> str:
    """Text as typed or pasted, reduced to one letter case, one dash and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(DASHES | INVISIBLE).lower().split())


def slug(text: str) -> str:
    """An id as a person might write it: `Hit Dice` and `hit-dice` are `hit_dice`."""
    return plain(text).replace(" ", "_").replace("-", "_")


class Ruling(NamedTuple):
    """Our reading of a gap in the rules."""

    text: str
    reason: str


class Section(NamedTuple):
    """A part of a form. A folded one opens on a tap."""

    title: str = ""
    folded: bool = False


CREATURE = Section()
CIRCUMSTANCES = Section("Circumstances")
MORE = Section("More", folded=True)
HOUSE_RULES = Section("House rules", folded=True)

# Shown only while the named field has one of these values.
Needs = tuple[str, tuple[object, ...]] | None


def is_shown(needs: Needs, situation: object) -> bool:
    return not needs or getattr(situation, needs[0]) in needs[1]


class Field:
    """One input. `name` and `default` come from the attribute that it annotates."""

    name = ""
    default: Any = None

    def __init__(
        self,
        label: str,
        *,
        modifier: Modifier = 0,
        section: Section = CIRCUMSTANCES,
        hint: str = "",
        house: bool = False,
        rulings: tuple[Ruling, ...] = (),
        clears: tuple[str, ...] = (),
        needs: Needs = None,
        table: bool = False,
    ) -> None:
        self.label = label
        self.modifier = modifier
        self.section = section
        self.hint = hint
        self.house = house
        self.rulings = rulings
        # Fields that a form resets when this one is edited, because they would contradict it.
        self.clears = clears
        self.needs = needs
        # It holds for the whole table: a device remembers it, and a fight has one value for all its groups.
        self.table = table

    def named(self, name: str, default: object = None) -> Self:
        """A copy under that name, so that one declaration can serve several forms."""
        field = copy(self)
        field.name, field.default = name, default
        return field

    @property
    def takes(self) -> str:
        """What a right value is, in words."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The value of non-blank text. Raises ValueError if it has none."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)

    def read(self, value: object) -> Any:
        """The value of typed text or of a Python value. Blank means the default."""
        try:
            text = self.write(value)
            return self.parse(text) if text.strip() else self.default
        except ValueError as error:
            cause = f" {error}" if isinstance(error, MoraleError) else ""
            who = self.label if slug(self.label) == self.name == self.label.lower() else self.titled
            raise FieldError(self.name, f"{who} takes {self.takes}, not {quoted(value)}.{cause}") from None

    @property
    def titled(self) -> str:
        return f"{self.label} ({self.name})"

    def term(self, value: Any, situation: object) -> Term:
        """What this value adds to a check."""
        return Term(self.label, worth(self.modifier, situation) if value else 0, self.house)

    def terms(self, value: Any, situation: object) -> tuple[Term, ...]:
        return (self.term(value, situation),)


def worth(modifier: Modifier, situation: object) -> int:
    return modifier if isinstance(modifier, int) else modifier(situation)


class Switch(Field):
    takes = "1 (on) or 0 (off)"

    def parse(self, text: str) -> bool:
        return ("0", "1", "false", "true", "no", "yes", "off", "on").index(plain(text)) % 2 == 1

    def write(self, value: Any) -> str:
        return super().write(int(value) if isinstance(value, bool) else value)


class Number(Field):
    """A whole number. A fixed `modifier` counts once for each."""

    def __init__(self, label: str, low: int, high: int, *, start: int | None = None, **more: Any) -> None:
        super().__init__(label, **more)
        self.low = low
        self.high = high
        # Where a stepper begins when the field is blank.
        self.start = start

    @property
    def takes(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def parse(self, text: str) -> int:
        found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain(text))
        if not found or not self.low <= (number := int(found[1] + found[2])) <= self.high:
            raise ValueError(text)
        return number

    def term(self, value: Any, situation: object) -> Term:
        if callable(self.modifier):
            return Term(f"{self.label}: {value}", self.modifier(situation), self.house)
        label = self.label if abs(self.modifier) == 1 else f"{self.label} × {value}"
        return Term(label, self.modifier * (value or 0), self.house)


class Count(Number):
    """A number that its form may roll first, if it is given as dice."""


class Roll(Number):
    """The total of real dice. Percentile dice show 100 as `00`, and may be written with a per cent sign."""

    def parse(self, text: str) -> int:
        if self.high == 100:
            text = plain(text).removesuffix("%").strip()
            text = "100" if text in ("00", "000") else text
        return super().parse(text)


class Numbers(Number):
    """Whole numbers with commas between them."""

    def __init__(self, label: str, low: int, high: int, most: int, **more: Any) -> None:
        super().__init__(label, low, high, **more)
        self.most = most

    @property
    def takes(self) -> str:
        return f"up to {self.most} whole numbers from {self.low} to {self.high}, with commas between"

    def parse(self, text: str) -> tuple[int, ...]:  # type: ignore[override]
        parts = text.replace(",", " ").replace(";", " ").split()
        if len(parts) > self.most:
            raise ValueError(text)
        return tuple(map(super().parse, parts))

    def write(self, value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple | list) else super().write(value)


class Option(NamedTuple):
    id: str
    label: str
    modifier: Modifier = 0
    house: bool = False
    needs: Needs = None


class Choice(Field):
    def __init__(self, label: str, *options: Option, **more: Any) -> None:
        super().__init__(label, **more)
        self.options = {option.id: option for option in options}

    @property
    def takes(self) -> str:
        *first, last = self.options
        return f"{', '.join(first)} or {last}"

    def parse(self, text: str) -> str:
        if (found := slug(text)) not in self.options:
            raise ValueError(text)
        return found

    def term(self, value: Any, situation: object) -> Term:
        if value is None:
            return Term(self.label, 0)
        option = self.options[value]
        label = f"{self.label}: {option.label}"
        return Term(label, worth(option.modifier, situation), self.house or option.house)


class Text(Field):
    """One line of a user's own words."""

    def __init__(self, label: str, longest: int = 80, **more: Any) -> None:
        super().__init__(label, **more)
        self.longest = longest

    @property
    def takes(self) -> str:
        return f"up to {self.longest} characters"

    def parse(self, text: str) -> str:
        line = " ".join(re.sub("[\x00-\x1f\x7f\ud800-\udfff]", " ", text).split())
        if len(line) > self.longest:
            raise ValueError(text)
        return line
