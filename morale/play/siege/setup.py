"""How a siege begins."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CREATURE, Choice, Number, Option, Section, Text
from morale.core.inputs import Inputs, Values, unknown_field
from morale.engine.registry import rule_set
from morale.play.events import Event
from morale.play.siege import events
from morale.play.siege.facts import FACTS, Kind, SiegeFact, by_unit
from morale.play.siege.forces import Force, Troops, read_forces
from morale.play.siege.state import MOST_UNITS, SIDES, Side, Siege, Unit
from morale.play.siege.troops import LOSS_TERMS
from morale.rules import siege as rules

UNIT_NAMES: dict[Side, str] = {"defender": "Garrison", "attacker": "Besiegers"}
Beginning = tuple[Siege, list[Event[Siege]]]

_DEFENDERS, _ATTACKERS, _STORES = Section("Defenders"), Section("Attackers"), Section("The garrison's stores")
_QUALITIES = [Option(name.lower(), f"{name}\n{rating}") for name, rating in rules.RATINGS.items()]
STRENGTH = Troops("Strength", 1, start=100, hint="Optional: its heads when it came", section=CREATURE).named(
    "strength"
)
_SCALES = Option("2d6", "2d6\nBasic: convert it"), Option("2d10", "2d10\nKeep it")
Quality = Literal["militia", "green", "regulars", "elite"]


class Setup(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = "Siege"
    day: Annotated[int, Number("Day", 0, rules.LAST_DAY, section=CREATURE)] = 1
    defender_troops: Annotated[
        str, Text("Who defends", 1000, hint="120 spearmen, 30 archers", section=_DEFENDERS)
    ] = ""
    defenders: Annotated[
        int, Number("Defending units", 1, MOST_UNITS // 2, hint="If you count no heads", section=_DEFENDERS)
    ] = 1
    defender_quality: Annotated[Quality, Choice("Their quality", *_QUALITIES, section=_DEFENDERS)] = (
        "regulars"
    )
    attacker_troops: Annotated[
        str, Text("Who attacks", 1000, hint="300 orcs morale 8, 40 wolves", section=_ATTACKERS)
    ] = ""
    attackers: Annotated[
        int, Number("Attacking units", 0, MOST_UNITS // 2, hint="If you count no heads", section=_ATTACKERS)
    ] = 1
    attacker_quality: Annotated[Quality, Choice("Their quality", *_QUALITIES, section=_ATTACKERS)] = (
        "regulars"
    )
    dice: Annotated[
        str,
        Choice("That morale is for", *_SCALES, section=CREATURE),
    ] = ""
    water: Annotated[
        int | None,
        Number("Days of water", 0, rules.LAST_DAY, start=30, hint="Blank for plenty", section=_STORES),
    ] = None
    food: Annotated[
        int | None,
        Number("Days of food", 0, rules.LAST_DAY, start=30, hint="Blank for plenty", section=_STORES),
    ] = None


def new_units(first_id: int, like: Unit, count: int) -> Iterator[Unit]:
    for number in range(count):
        yield like._replace(
            id=first_id + number, name=f"{like.name[:76]} {number + 1}" if count > 1 else like.name
        )


def _records(entries: list[tuple[int, Kind, Values]]) -> list[Event[Siege]]:
    dated = (SiegeFact(day, id, kind, values) for id, (day, kind, values) in enumerate(entries, 1))
    return [events.Followed(events.Record(entry)) for entry in dated]


def _rated(unit: Unit, morale: int, dice: str) -> Unit:
    """With a score for the siege's own dice as it is, and one for 2d6 converted to the nearest chance to hold."""
    from morale.engine.comparison import chance, every_score, nearest_score

    if not dice:
        raise FieldError("dice", f"Say which game the morale of {unit.name} is for: 2d6 or 2d10.")
    theirs = rules.MORALE if dice == str(rules.DICE) else rule_set("bx")
    if morale not in (scores := every_score(theirs)):
        raise MoraleError(f"{unit.name}: morale on {dice} is {scores[0]} to {scores[-1]}, not {morale}.")
    if theirs is rules.MORALE:
        return unit._replace(rating=morale)
    return unit._replace(
        rating=nearest_score(rules.MORALE, chance(theirs, morale)), converted=f"{morale} on {dice}"
    )


def forces_of(setup: Setup, side: Side) -> list[Force]:
    return read_forces(setup.defender_troops if side == "defender" else setup.attacker_troops)


def units_of(setup: Setup, side: Side, first_id: int = 1) -> list[Unit]:
    """Those that were written out, or else so many units whose heads are not counted."""
    count, quality = (
        (setup.defenders, setup.defender_quality)
        if side == "defender"
        else (setup.attackers, setup.attacker_quality)
    )
    like, units = Unit(0, side, UNIT_NAMES[side], rules.RATINGS[quality.capitalize()]), []
    for id, (name, strength, morale) in enumerate(forces_of(setup, side), first_id):
        unit = like._replace(id=id, name=name or like.name, strength=strength)
        units.append(unit if morale is None else _rated(unit, morale, setup.dice))
    if len(units) > MOST_UNITS // 2:
        raise MoraleError(f"A side begins with at most {MOST_UNITS // 2} units.")
    return units or list(new_units(first_id, like, count))


def from_setup(setup: Setup) -> Beginning:
    units: list[Unit] = []
    for side in SIDES:
        units += units_of(setup, side, len(units) + 1)
    stores: dict[Kind, int | None] = {"water": setup.water, "food": setup.food}
    entries = [(setup.day, kind, (("days", str(days)),)) for kind, days in stores.items() if days is not None]
    return Siege(setup.name, setup.day, tuple(units), began=setup.day), _records(list(entries))


def _already_lost(siege: Siege, strength: int, losses: rules.Losses, id: int) -> list[Event[Siege]]:
    """The fewest that make those losses for its one unit, which has had its check for them."""
    unit = siege.units[0]
    lost = -(-strength // (2 if losses == "half" else 4))
    if lost == strength or rules.losses_of(lost, strength) != losses:
        raise FieldError("losses", f"A unit of {strength} is too small for losses={losses}.")
    entry = SiegeFact(siege.day, id, "strength", (("cause", "other"),), by_unit([(unit.id, -lost)]))
    return [events.Record(entry), events.WaveOff((unit.id,))]


def from_query(query: Mapping[str, str]) -> Beginning:
    """From the fields of a quick check: one unit, and the facts dated that day."""
    known = {"name": Setup.fields["name"], "strength": STRENGTH} | rules.Situation.fields
    for name in query.keys() - known.keys():
        raise unknown_field(name, known)
    given = rules.Situation.pick(query)
    name = known["name"].read(query["name"]) if query.get("name") else ""
    unit = Unit(
        1,
        given.side,
        name or UNIT_NAMES[given.side],
        given.rating,
        strength=STRENGTH.read(query.get("strength")),
    )
    entries: list[tuple[int, Kind, Values]] = [
        (given.day, "fact", (fact,)) for fact in given.written().items() if fact[0] in FACTS
    ]
    if given.days_without_water:
        entries.append((given.day - given.days_without_water + 1, "water", ()))
    if given.other:
        entries.append((given.day, "modifier", (("value", str(given.other)), ("side", given.side))))
    # With no heads to take them from, losses are a modifier like the referee's own.
    uncounted = [LOSS_TERMS[given.losses]] if given.losses != "none" and not unit.strength else []
    for label, value, _ in (*uncounted, *given.house):
        entries.append(
            (given.day, "modifier", (("name", label), ("value", str(value)), ("side", given.side)))
        )
    siege = Siege(f"Siege: {name}"[:80] if name else "Siege", given.day, (unit,), began=given.day)
    if given.losses == "none" or not unit.strength:
        return siege, _records(entries)
    return siege, _already_lost(siege, unit.strength, given.losses, len(entries) + 1) + _records(entries)


def setting_up(siege: Siege) -> bool:
    """Until time has passed, units have always been as they are entered."""
    past = any(0 <= entry.day < siege.day and entry.kind != "water" for entry in siege.entries)
    return siege.day <= (siege.began or 0) and not past
