"""What held on each day of a siege, worked out from its entries."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from morale.store.migrations.version1.shapes import is_on
from morale.store.migrations.version1.siege.facts import MODIFIERS, SWITCHES, Entry, OwnModifier
from morale.store.migrations.version1.siege.state import Side
from morale.store.migrations.version1.siege.stores import (
    THIRST_CHECKS,
    THIRST_COLLAPSE,
    Count,
    dry_days,
    restocked,
)

# The first day of each band, and its modifier.
DAYS = {"defender": {31: -1, 81: -2, 101: -3}, "attacker": {21: -1, 61: -2, 81: -3}}
THIRST = {1: -2, 5: -3, 8: -4, 10: -5}
# After so many days without food, the referee was asked for a penalty.
HUNGER_DAYS = 5


def without(out: int | None, day: int) -> int:
    """The days without a store that runs out on `out`, this one included."""
    return 0 if out is None else max(day - out + 1, 0)


def _band(table: dict[int, int], number: int) -> int:
    return table.get(max((start for start in table if start <= number), default=0), 0)


class Phase(NamedTuple):
    """Everything entered up to some day."""

    facts: Mapping[str, str] = {}
    # The facts that recorded sorties have earned.
    sorties: frozenset[str] = frozenset()
    relief_lapses: int | None = None
    # The first day without, where stores are counted.
    water: int | None = None
    food: int | None = None
    hunger: int = 0
    own: tuple[OwnModifier, ...] = ()

    def after(self, entry: Entry) -> "Phase":
        match entry.kind:
            case "sortie":
                return self._replace(sorties=self.sorties | entry.sortie_facts())
            case "water":
                return self._replace(water=restocked(self.water, (entry.day, entry.values)))
            case "food":
                food = restocked(self.food, (entry.day, entry.values))
                return self._replace(food=food, hunger=self.hunger if food == self.food else 0)
            case "hunger":
                return self._replace(hunger=entry.hunger())
            case "modifier":
                running = (each for each in self.own if each.until is None or each.until >= entry.day)
                return self._replace(own=(*running, entry.modifier()))
        value, lapses = entry.text(entry.fact), self.relief_lapses
        if entry.fact in SWITCHES:
            value = "1" if is_on(value) else ""
        elif entry.fact == "relief":
            lapses = entry.day + 1 if value == "expected" else None
        return self._replace(facts={**self.facts, entry.fact: value}, relief_lapses=lapses)

    def modifiers(self, day: int, side: Side, *, thirsts: bool) -> list[tuple[str, int]]:
        """The name and worth of each that applies to a unit of that side."""
        facts = {**self.facts, **dict.fromkeys(self.sorties, "1")}
        if self.relief_lapses is not None and day >= self.relief_lapses:
            del facts["relief"]
        dry = without(self.water, day) if thirsts else 0
        found = [(f"Day: {day}", _band(DAYS[side], day)), (f"Days without water: {dry}", _band(THIRST, dry))]
        for (fact, value), (name, defenders, attackers) in MODIFIERS.items():
            if facts.get(fact) == value:
                found.append((name, defenders if side == "defender" else attackers))
        has_casters = facts.get(f"{side}_magic") in ("casters", "used")
        enemy_cast = facts.get("attacker_magic" if side == "defender" else "defender_magic") == "used"
        if enemy_cast and not has_casters:
            found.append(("Enemy magic, and no casters to answer it", -1))
        elif has_casters and not enemy_cast:
            found.append(("Own casters, and no enemy magic yet", +1))
        for own in self.own:
            if own.side in (side, "both") and (own.until is None or day <= own.until):
                found.append((own.name, own.value))
        if thirsts and without(self.food, day):
            found.append(("Hunger", self.hunger))
        return [(name, value) for name, value in found if value]


class Timeline:
    def __init__(self, entries: tuple[Entry, ...] = (), earlier: "Timeline | None" = None) -> None:
        """It takes from an `earlier` timeline the phases of the entries that both begin with."""
        self.entries = entries
        self._waters: tuple[Count, ...] = tuple(
            (each.day, each.values) for each in entries if each.kind == "water"
        )
        self.collapses = [day for day, _ in dry_days(self._waters, THIRST_COLLAPSE)]
        # After each number of entries.
        self._phases: list[Phase] = [Phase()]
        if earlier:
            pairs = zip(earlier.entries, entries, strict=False)
            shared = next((at for at, (old, new) in enumerate(pairs) if old is not new), len(entries))
            self._phases = earlier._phases[: shared + 1]
        for entry in entries[len(self._phases) - 1 :]:
            self._phases.append(self._phases[-1].after(entry))

    def _count(self, day: int) -> int:
        return bisect_right(self.entries, day, key=lambda entry: entry.day)

    def on(self, day: int) -> Phase:
        return self._phases[self._count(day)]

    def changes(self, after: int, until: int) -> set[int]:
        """The days in between on which anything changes."""
        days = {*DAYS["defender"], *DAYS["attacker"]}
        days.update(day for day, _ in dry_days(self._waters, *THIRST, *THIRST_CHECKS, THIRST_COLLAPSE))
        entered = (each.day for each in self.entries[self._count(after) : self._count(until)])
        for start, end in pairwise([after, *dict.fromkeys(entered), until + 1]):
            phase = self.on(start)
            coming = [
                start,
                phase.relief_lapses,
                *(own.until + 1 for own in phase.own if own.until is not None),
            ]
            if phase.food is not None:
                coming += [phase.food, phase.food - 1 + HUNGER_DAYS]
            days.update(day for day in coming if day is not None and start <= day < end)
        return {day for day in days if after < day <= until}


_latest = [Timeline()]


def timeline(entries: tuple[Entry, ...]) -> Timeline:
    """Most events add one entry or none, so the last timeline is kept to build on."""
    if _latest[0].entries is not entries:
        _latest[0] = Timeline(entries, _latest[0])
    return _latest[0]
