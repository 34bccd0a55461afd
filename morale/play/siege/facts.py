"""The dated facts of a siege. Saves keep these field names."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from morale.core.errors import FieldError, quoted
from morale.core.fields import CREATURE, Choice, Number, Option, Switch, Text
from morale.core.inputs import Inputs, Values
from morale.core.wording import plural, signed
from morale.rules import siege
from morale.rules.siege import LAST_DAY

MOST_TROOPS = 1_000_000
# The fields of a check that are neither the unit's own nor worked out from other entries.
FACTS = {
    name: field
    for name, field in siege.Situation.fields.items()
    if name not in ("side", "rating", "day", "days_without_water", "losses", "other") and not field.house
}

# Each fact in a word or two, for the chart. A switch also has words for its start and its end.
WORDS = {
    "cannon": ("Cannon",),
    "defender_magic": ("Magic",),
    "attacker_magic": ("Magic",),
    "relief": ("Relief",),
    "winter": ("Winter", "Winter begins", "Winter ends"),
    "flyers": ("Flyers", "The attackers have flyers", "The attackers lose their flyers"),
    "atrocities": ("Atrocities", "Word spreads of atrocities", "Atrocities are no longer believed"),
    "storm": ("Storm", "A storm begins", "The storm ends"),
    "breach": ("Breach", "A wall or gate is breached", "The breach is closed"),
    "surrender_offered": ("Offer", "The defenders offer to surrender", "The offer to surrender is withdrawn"),
    "sortie_failed": ("Sortie", "A sortie fails to break out", "The failed sortie no longer counts"),
    "sortie_mauled": ("Sortie", "A sortie loses half or more", "The mauled sortie no longer counts"),
    "sortie_succeeded": ("Sortie", "A sortie draws blood cheaply", "The successful sortie no longer counts"),
}

Kind = Literal["fact", "sortie", "water", "food", "hunger", "modifier", "assault", "strength"]
# Units by id, each with a number of troops.
ByUnit = tuple[tuple[int, int], ...]
Cause = Literal["reinforced", "deserted", "sick", "other"]
CAUSES: dict[Cause, str] = {
    "reinforced": "Reinforcements",
    "deserted": "Desertion",
    "sick": "Sickness",
    "other": "Other losses",
}


class Sortie(Inputs):
    sent: Annotated[int, Number("Troops sent", 1, MOST_TROOPS, section=CREATURE)] = 100
    lost: Annotated[int, Number("Troops lost", 0, MOST_TROOPS, section=CREATURE)] = 0
    drew_blood: Annotated[bool, Switch("Drew blood", section=CREATURE)] = False
    failed: Annotated[bool, Switch("Tried to break out, and failed", section=CREATURE)] = False

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        if self.lost > self.sent:
            raise FieldError("lost", f"Troops lost takes 0 to {self.sent}, the number sent; not {self.lost}.")
        return {}


class Assault(Inputs):
    breach: Annotated[bool, Switch("A breach was made", section=CREATURE)] = False


class StrengthChange(Inputs):
    cause: Annotated[
        Cause, Choice("What happened", *(Option(*each) for each in CAUSES.items()), section=CREATURE)
    ] = "reinforced"


class Stock(Inputs):
    days: Annotated[
        int,
        Number("Days' supply", 0, LAST_DAY, hint="0 left makes this the first day without", section=CREATURE),
    ] = 0
    how: Annotated[
        Literal["left", "added"],
        Choice(
            "That is", Option("left", "What is left"), Option("added", "Newly brought in"), section=CREATURE
        ),
    ] = "left"


class Hunger(Inputs):
    """The referee's own penalty lasts until there is food again. Our `ruling` lasts until it is replaced."""

    value: Annotated[int, Number("Hunger penalty", -20, 20, hint="2 or −2 takes 2 off", section=CREATURE)] = 0
    ruling: Annotated[
        bool, Switch("Use our ruling instead", hint="−2 from day 6, down to −5 from day 33", section=CREATURE)
    ] = False

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        return {"value": 0 if self.ruling else -abs(self.value)}


class OwnModifier(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = "Your modifier"
    value: Annotated[int, Number("Modifier", -20, 20, hint="Plus helps", section=CREATURE)] = 0
    side: Annotated[
        Literal["defender", "attacker", "both"],
        Choice(
            "Applies to",
            *(Option("defender", "Defenders"), Option("attacker", "Attackers"), Option("both", "Both")),
            section=CREATURE,
        ),
    ] = "defender"
    until: Annotated[
        int | None, Number("Last day", 0, LAST_DAY, hint="Blank for no end", section=CREATURE)
    ] = None


FORMS: dict[Kind, type[Inputs]] = {
    "fact": siege.Situation,
    "sortie": Sortie,
    "water": Stock,
    "food": Stock,
    "hunger": Hunger,
    "modifier": OwnModifier,
    "assault": Assault,
    "strength": StrengthChange,
}


def by_unit(numbers: Iterable[tuple[int, int]]) -> str:
    """As in `1:-30 2:-150`. A long siege has thousands of these, and text is far quicker to store and to open."""
    return " ".join(f"{id}:{number}" for id, number in numbers)


@lru_cache(maxsize=4096)
def _numbers(text: str) -> ByUnit:
    pairs = [re.fullmatch(r"(-?[0-9]{1,7}):(-?[0-9]{1,7})", each) for each in text.split()]
    numbers = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(numbers) != len(pairs):
        raise ValueError("numbers by unit")
    return tuple(numbers.items())


class SiegeFact(NamedTuple):
    """Sorts by day. A day before 0 is for stores that ran out before the siege began."""

    day: Annotated[int, range(-LAST_DAY, LAST_DAY + 1)]
    id: int
    kind: Kind
    values: Values = ()
    # `heads` and `sent`, as `by_unit` writes them.
    changes: str = ""
    drawn: str = ""

    @property
    def heads(self) -> ByUnit:
        """What it does to the units' heads: a loss is below 0."""
        return _numbers(self.changes)

    @property
    def sent(self) -> ByUnit:
        """The troops that a sortie drew from each unit."""
        return _numbers(self.drawn)

    @property
    def fact(self) -> str:
        """The name of the fact that it sets, if it is one."""
        return self.values[0][0] if self.kind == "fact" and self.values else ""

    def verify(self) -> None:
        """Its shape alone. A value that the rules no longer take is for `problem` to name."""
        if self.kind == "fact" and len(self.values) != 1:
            raise ValueError("not a fact")
        _ = self.heads, self.sent  # Refuses text of another shape.

    def verify_entered(self) -> None:
        """Refuses one that is being entered, if the rules do not take it."""
        self.verify()
        given = read(self)
        if isinstance(given, OwnModifier) and given.until is not None and given.until < self.day:
            raise FieldError(
                "until", f"Last day takes {self.day}, the first day, or later; not {given.until}."
            )


@lru_cache(maxsize=4096)
def read(entry: SiegeFact) -> Inputs:
    if entry.kind == "fact" and entry.fact not in FACTS:
        raise FieldError(entry.fact, f"A siege has no fact {quoted(entry.fact.replace('_', ' '))}.")
    return FORMS[entry.kind].of(dict(entry.values))


def problem(entry: SiegeFact) -> str:
    """Why the rules no longer take a saved entry, if they do not. It then counts for nothing."""
    try:
        read(entry)
    except FieldError as error:
        return str(error)
    return ""


def describe(entry: SiegeFact) -> str:
    if found := problem(entry):
        return f"Not counted until corrected: {found.removesuffix('.')}"
    given = read(entry)
    if isinstance(given, Sortie):
        results = {"drew blood": given.drew_blood, "failed to break out": given.failed}
        how = [words for words, happened in results.items() if happened]
        return ", ".join([f"Sortie: lost {given.lost:,} of {given.sent:,}", *how])
    if isinstance(given, Stock):
        how_much = f"{plural(given.days, 'day')} {'left' if given.how == 'left' else 'brought in'}"
        return f"{entry.kind.capitalize()}: {how_much}"
    if isinstance(given, Hunger):
        return f"Hunger: {'our ruling' if given.ruling else signed(given.value)}"
    if isinstance(given, Assault):
        return "Assault, with a breach" if given.breach else "Assault"
    if isinstance(given, StrengthChange):
        return CAUSES[given.cause]
    if isinstance(given, OwnModifier):
        who = "both sides" if given.side == "both" else f"{given.side}s"
        return f"{given.name}: {signed(given.value)} for {who}" + (
            "" if given.until is None else f", to day {given.until}"
        )
    field = FACTS[entry.fact]
    value = getattr(given, field.name)
    if isinstance(field, Choice):
        return f"{field.label}: {field.options[value].label.lower()}"
    return WORDS[field.name][1 if value else 2]


def in_a_word(entry: SiegeFact) -> str:
    if problem(entry):
        return "Not counted"
    given = read(entry)
    if entry.fact:
        return WORDS[entry.fact][0] if given.written() else f"No {WORDS[entry.fact][0].lower()}"
    if isinstance(given, OwnModifier):
        return given.name if len(given.name) <= 13 else f"{given.name[:12].rstrip()}…"
    if isinstance(given, StrengthChange):
        return "Reinforced" if given.cause == "reinforced" else CAUSES[given.cause]
    return entry.kind.capitalize()
