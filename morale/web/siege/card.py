"""A siege as one side knows it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from htpy import Node

from morale.core.fields import CREATURE, Choice, Option
from morale.core.inputs import Inputs
from morale.play.siege import timeline, troops
from morale.play.siege.state import ORDERS, SIDES, Side, Siege, Unit
from morale.store.links.card import Card, CardLine, CardSection
from morale.web.siege.view import store
from morale.web.widgets.form import controls

# What anyone in sight of the walls knows.
IN_THE_OPEN = {
    ("winter", "1"): "It is winter.",
    ("storm", "1"): "A storm rages.",
    ("flyers", "1"): "The attackers have flying troops.",
    ("cannon", "attackers"): "The attackers have cannon.",
    ("cannon", "defenders"): "The defenders have cannon.",
    ("cannon", "both"): "Both sides have cannon.",
    ("breach", "1"): "The defences are breached.",
    ("relief", "challenging"): "A relief force is challenging the attackers.",
    ("surrender_offered", "1"): "The defenders have offered to surrender.",
}
# How a host looks from outside, by the most heads that it may have.
ROUGHLY = (
    (0, "none left"),
    (14, "a handful"),
    (69, "a few dozen"),
    (149, "a hundred or so"),
    (249, "a couple of hundred"),
    (699, "several hundred"),
    (1499, "a thousand or so"),
    (9999, "thousands"),
)
# By whether the roll was a rally, and whether it passed.
RESULTS = {
    (False, True): "They stand firm.",
    (False, False): "Their nerve fails.",
    (True, True): "They take heart again.",
    (True, False): "They will not be rallied.",
}


class Audience(Inputs):
    side: Annotated[
        Literal["neither", "defender", "attacker"],
        Choice(
            "The players are with",
            *(Option("neither", "Neither"), Option("defender", "Defenders"), Option("attacker", "Attackers")),
            section=CREATURE,
        ),
    ] = "neither"


def side_choice(chosen: Mapping[str, str]) -> Node:
    """It goes once a side is chosen, or the players could tap their way to the enemy's."""
    return Audience.of(chosen).side == "neither" and controls(Audience.of(chosen), chosen, scope="audience")


def _own(siege: Siege, unit: Unit) -> CardLine:
    if not (count := troops.count(siege, unit)):
        return CardLine(unit.name, ORDERS[unit.order])
    heads = (
        f"{count.heads:,} strong"
        if count.heads == count.strength
        else f"{count.heads:,} of {count.strength:,}"
    )
    return CardLine(unit.name, f"{heads}, {ORDERS[unit.order]}" if count.heads else "no one left")


def _roughly(siege: Siege, side: Side) -> str:
    """Blank unless every unit of that side is counted, since a part would pass for the whole."""
    counts = [
        troops.count(siege, unit) for unit in siege.units if unit.side == side and unit.present(siege.day)
    ]
    if not counts or not all(counts):
        return ""
    heads = sum(count.heads for count in counts if count)
    return next((words for most, words in ROUGHLY if heads <= most), "a vast host")


def _checked_today(siege: Siege, units: list[Unit]) -> CardSection:
    who: dict[str, list[str]] = {}
    for unit in units:
        if unit.last and unit.last.day == siege.day:
            who.setdefault(RESULTS[unit.last.rally, unit.last.held], []).append(unit.name)
    return CardSection(
        "Today", tuple(CardLine(", ".join(names), said) for said, names in who.items()), news=True
    )


def siege_card(title: str, siege: Siege, chosen: Mapping[str, str], *, results: bool = False) -> Card:
    """With `results`, it tells how the players' own units took today's checks."""
    side, phase = Audience.of(chosen).side, timeline.today(siege)
    facts = phase.facts_on(siege.day)
    note = " ".join([f"{siege.when}.", *(line for fact, line in IN_THE_OPEN.items() if fact in facts)])
    units = [unit for unit in siege.units if unit.side == side and unit.present(siege.day)]
    stores = {"Water": phase.water, "Food": phase.food} if side == "defender" else {}
    others = {f"The {other}s": _roughly(siege, other) for other in SIDES if other != side}
    parts = (
        CardSection("Your side", tuple(_own(siege, unit) for unit in units)),
        CardSection(
            "By the look of them", tuple(CardLine(name, words) for name, words in others.items() if words)
        ),
        CardSection(
            "Your stores",
            tuple(CardLine(name, store(out, siege.day)) for name, out in stores.items() if out is not None),
        ),
        _checked_today(siege, units if results else []),
    )
    return Card(title, note, tuple(part for part in parts if part.entries))
