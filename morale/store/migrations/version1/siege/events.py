"""The events of a version 1 siege, which changed a unit's order as things happened."""

from typing import Annotated, NamedTuple

from morale.core.wording import plural
from morale.store.migrations.version1.shapes import within
from morale.store.migrations.version1.siege import news
from morale.store.migrations.version1.siege.facts import Entry
from morale.store.migrations.version1.siege.state import (
    MOST_ENTRIES,
    MOST_UNITS,
    ORDERS,
    Day,
    Rolled,
    Siege,
    Unit,
)
from morale.store.migrations.version1.siege.timeline import timeline, without


def _collapse(siege: Siege, lines: list[str], *, time_passed: bool = False) -> tuple[Siege, list[str]]:
    """Shakes the garrison, once, for each twelfth day of thirst that has come.

    Redating a thirst that is over shakes nobody, since that would undo the rallies made after it.
    """
    line = timeline(siege.entries)
    dry = without(line.on(siege.day).water, siege.day)
    for day in line.collapses:
        if day > siege.day or day in siege.collapsed:
            continue
        siege = siege._replace(collapsed=(*siege.collapsed, day))
        if time_passed or day > siege.day - dry:
            for unit in siege.units:
                if unit.thirsts and unit.order == "good" and unit.present(max(day, 0)):
                    siege = siege.with_unit(unit._replace(order="shaken", parched=day))
            lines = [*lines, f"From day {day}, thirst leaves every unit shaken or worse, and none can rally."]
    return siege, lines


def _corrected(siege: Siege, lines: list[str]) -> tuple[Siege, list[str]]:
    """Also takes back the shaking by a thirst that, as it turns out, never reached its twelfth day."""
    if not any(day <= siege.day for day in timeline(siege.entries).collapses):
        for unit in siege.units:
            if unit.parched is not None:
                siege = siege.with_unit(unit._replace(order="good", parched=None))
                lines = [*lines, f"{unit.name} is in good order: that thirst never came."]
        siege = siege._replace(collapsed=())
    return _collapse(siege, lines)


class GoTo(NamedTuple):
    day: Day
    # Where the referee was heading, if a thirst check stopped the jump short.
    aim: Day | None = None

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        line = f"{'On' if self.day > siege.day else 'Back'} to day {self.day}."
        if self.aim is not None:
            line = f"Stopped at day {self.day}, short of {self.aim}: thirst forces a check."
        later = siege._replace(day=self.day)
        return _collapse(later, [line, *news.since(later, siege.day)], time_passed=True)


class Record(NamedTuple):
    """Adds an entry, or corrects the one with its id. A fact has one value a day."""

    entry: Entry

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        new = self.entry
        others = [old for old in siege.entries if old.id != new.id]
        correction = len(others) < len(siege.entries)
        kept = [old for old in others if not (old.day == new.day and new.fact and old.fact == new.fact)]
        within(len(kept) + 1, range(MOST_ENTRIES + 1), "entries")
        date = "" if new.day == siege.day else f" (day {new.day})"
        line = f"{'Corrected: ' if correction else ''}{new.describe()}{date}."
        late = new.kind == "water" and (new.day < siege.day or correction)
        return (_corrected if late else _collapse)(
            siege._replace(entries=tuple(sorted([*kept, new]))), [line]
        )


class Erase(NamedTuple):
    entry: int

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        gone = [old for old in siege.entries if old.id == self.entry]
        after = siege._replace(entries=tuple(old for old in siege.entries if old.id != self.entry))
        lines = [f"Erased: {old.describe()} (day {old.day})." for old in gone]
        return (_corrected if any(old.kind == "water" for old in gone) else _collapse)(after, lines)


def _changes(old: Unit, new: Unit) -> list[str]:
    words = {
        "name": f"now called {new.name}",
        "rating": f"rating {new.rating}",
        "order": ORDERS[new.order],
        "immune": "ignores thirst" if new.immune else "feels thirst",
        "since": f"here from day {new.since}",
        "until": "stays on" if new.until is None else f"gone after day {new.until}",
    }
    return [said for field, said in words.items() if getattr(old, field) != getattr(new, field)]


class Muster(NamedTuple):
    """Adds units, or changes those with their ids."""

    units: tuple[Unit, ...]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        units, lines = {unit.id: unit for unit in siege.units}, []
        for unit in self.units:
            if old := units.get(unit.id):
                lines.append(f"{old.name}: {', '.join(_changes(old, unit)) or 'unchanged'}.")
            else:
                lines.append(
                    f"{unit.name} joins the {unit.side}s: rating {unit.rating}, {ORDERS[unit.order]}."
                )
            units[unit.id] = unit
        within(len(units), range(MOST_UNITS + 1), "units")
        return siege._replace(units=tuple(units.values())), lines


class Disband(NamedTuple):
    unit: int

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        gone = siege.unit(self.unit)
        units = tuple(unit for unit in siege.units if unit is not gone)
        return siege._replace(units=units), [f"Removed: {gone.name}."]


def _after_roll(unit: Unit, roll: Rolled) -> Unit:
    """A failed check is one step down, and a rally one step up."""
    orders = list(ORDERS)
    step = -roll.held if roll.rally else not roll.held
    order = orders[min(max(orders.index(unit.order) + step, 0), len(orders) - 1)]
    return unit._replace(
        order=order,
        answered=unit.answered if roll.forced is None else roll.forced,
        last=roll,
        parched=unit.parched if order == unit.order else None,
    )


class Rolls(NamedTuple):
    rolls: Annotated[tuple[Rolled, ...], range(1, MOST_UNITS + 1)]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        for roll in self.rolls:
            siege = siege.with_unit(_after_roll(siege.unit(roll.unit), roll))
        lines = []
        if len(self.rolls) > 1:
            held = sum(roll.held for roll in self.rolls)
            lines.append(f"{held} of {len(self.rolls)} {'rally' if self.rolls[0].rally else 'hold'}.")
        for roll in self.rolls:
            failed, passed = ("fails to rally", "rallies") if roll.rally else ("breaks", "holds")
            unit, why = siege.unit(roll.unit), "" if roll.forced is None else "thirst; "
            lines.append(
                f"{unit.name} {passed if roll.held else failed}: {ORDERS[unit.order]} ({why}{roll.sums})."
            )
        return siege, lines


class WaveOff(NamedTuple):
    units: tuple[int, ...]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        for id in self.units:
            siege = siege.with_unit(siege.unit(id)._replace(answered=siege.day))
        return siege, [f"Every thirst check due waved off for {plural(len(self.units), 'unit')}."]


class Command(NamedTuple):
    player: bool

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        who = "A player's character" if self.player else "A non-player character"
        return siege._replace(player_commands=self.player), [f"{who} commands the garrison."]


STATE = Siege
EVENTS = {
    "go_to": GoTo,
    "record": Record,
    "erase": Erase,
    "muster": Muster,
    "disband": Disband,
    "rolls": Rolls,
    "wave_off": WaveOff,
    "command": Command,
}
