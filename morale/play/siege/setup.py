"""How a siege begins."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from morale.core.fields import CREATURE, Choice, Number, Option, Section, Text
from morale.core.inputs import Inputs, Values, unknown_field
from morale.play.events import Event
from morale.play.siege import events
from morale.play.siege.facts import FACTS, Kind, SiegeFact
from morale.play.siege.state import MOST_UNITS, Side, Siege, Unit
from morale.rules import siege as rules

UNIT_NAMES: dict[Side, str] = {"defender": "Garrison", "attacker": "Besiegers"}
Beginning = tuple[Siege, list[Event[Siege]]]

_DEFENDERS, _ATTACKERS, _STORES = Section("Defenders"), Section("Attackers"), Section("The garrison's stores")
_QUALITIES = [Option(name.lower(), f"{name}\n{rating}") for name, rating in rules.RATINGS.items()]
Quality = Literal["militia", "green", "regulars", "elite"]


class Setup(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = "Siege"
    day: Annotated[int, Number("Day", 0, rules.LAST_DAY, section=CREATURE)] = 1
    defenders: Annotated[int, Number("Defending units", 1, MOST_UNITS // 2, section=_DEFENDERS)] = 1
    defender_quality: Annotated[Quality, Choice("Their quality", *_QUALITIES, section=_DEFENDERS)] = (
        "regulars"
    )
    attackers: Annotated[int, Number("Attacking units", 0, MOST_UNITS // 2, section=_ATTACKERS)] = 1
    attacker_quality: Annotated[Quality, Choice("Their quality", *_QUALITIES, section=_ATTACKERS)] = (
        "regulars"
    )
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


def from_setup(setup: Setup) -> Beginning:
    units: list[Unit] = []
    sides: list[tuple[Side, int, str]] = [
        ("defender", setup.defenders, setup.defender_quality),
        ("attacker", setup.attackers, setup.attacker_quality),
    ]
    for side, count, quality in sides:
        like = Unit(0, side, UNIT_NAMES[side], rules.RATINGS[quality.capitalize()])
        units += new_units(len(units) + 1, like, count)
    stores: dict[Kind, int | None] = {"water": setup.water, "food": setup.food}
    entries = [(setup.day, kind, (("days", str(days)),)) for kind, days in stores.items() if days is not None]
    return Siege(setup.name, setup.day, tuple(units), began=setup.day), _records(list(entries))


def from_query(query: Mapping[str, str]) -> Beginning:
    """From the fields of a quick check: one unit, and the facts dated that day."""
    known = {"name": Setup.fields["name"]} | rules.Situation.fields
    for name in query.keys() - known.keys():
        raise unknown_field(name, known)
    given = rules.Situation.pick(query)
    name = known["name"].read(query["name"]) if query.get("name") else ""
    unit = Unit(1, given.side, name or UNIT_NAMES[given.side], given.rating)
    entries: list[tuple[int, Kind, Values]] = [
        (given.day, "fact", (fact,)) for fact in given.written().items() if fact[0] in FACTS
    ]
    if given.days_without_water:
        entries.append((given.day - given.days_without_water + 1, "water", ()))
    if given.other:
        entries.append((given.day, "modifier", (("value", str(given.other)), ("side", given.side))))
    for label, value, _ in given.house:
        entries.append(
            (given.day, "modifier", (("name", label), ("value", str(value)), ("side", given.side)))
        )
    return Siege(f"Siege: {name}"[:80] if name else "Siege", given.day, (unit,), began=given.day), _records(
        entries
    )


def setting_up(siege: Siege) -> bool:
    """Until time has passed, units have always been as they are entered."""
    past = any(0 <= entry.day < siege.day and entry.kind != "water" for entry in siege.entries)
    return siege.day <= (siege.began or 0) and not past
