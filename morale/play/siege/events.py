"""What can happen in a siege."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.wording import arithmetic, plural
from morale.play.events import Event
from morale.play.siege import checks, news, thirst, troops
from morale.play.siege.facts import Assault, SiegeFact, by_unit, describe, problem, read
from morale.play.siege.state import MOST_ENTRIES, MOST_UNITS, ORDERS, Day, Move, Rolled, Siege, Unit
from morale.play.siege.timeline import timeline, today


class Followed(NamedTuple):
    """An event, and then what it does to the units. It is refused if it takes more from one than it has."""

    event: Event[Siege]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        was_parched, heads = thirst.parched(timeline(siege.entries), siege.day), news.heads(siege)
        after, lines = self.event.apply(siege)
        if (after.entries, after.units) != (siege.entries, siege.units):
            for shortfall in list(troops.shortfalls(after)):
                # One that came in a link must not stand in the way of everything else.
                if shortfall not in troops.shortfalls(siege):
                    raise MoraleError(shortfall)
        after, more = thirst.followed(after)
        if thirst.parched(timeline(after.entries), after.day) and not was_parched:
            more.append("No thirsting unit can rally until there is water.")
        return after, lines + news.of_heads(heads, after) + more


class GoTo(NamedTuple):
    day: Day
    # Where the referee was heading, if a check stopped the jump short, and what forces that check.
    aim: Day | None = None
    why: str = ""

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        line = f"{'On' if self.day > siege.day else 'Back'} to day {self.day}."
        later = siege._replace(day=self.day)
        if self.aim is not None:
            line = f"Stopped at day {self.day}, short of {self.aim}: {self.why} a check."
        return later, [line, *news.since(later, siege.day)]


def go_to(siege: Siege, day: int) -> GoTo:
    stops = [
        (stop, unit)
        for unit in siege.units
        for stop in checks.unanswered(siege, unit)
        if siege.day < stop < day
    ]
    if not stops:
        return GoTo(day)
    stop, unit = min(stops)
    return GoTo(stop, day, "thirst forces" if checks.answer(siege, unit, stop).dry else "losses force")


class Record(NamedTuple):
    """Adds an entry, or corrects the one with its id. A fact has one value a day."""

    entry: SiegeFact
    # The dice that were rolled for it, in words.
    dice: tuple[str, ...] = ()

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        new = self.entry
        new.verify_entered()
        correction = new.id in map(attrgetter("id"), siege.entries)
        kept = [old for old in siege.entries if old.id != new.id] if correction else list(siege.entries)
        first, last = bisect_left(kept, (new.day,)), bisect_left(kept, (new.day + 1,))
        kept[first:last] = sorted(
            [new, *(old for old in kept[first:last] if not new.fact or old.fact != new.fact)]
        )
        if len(kept) > MOST_ENTRIES:
            raise MoraleError(f"A siege holds at most {MOST_ENTRIES:,} events.")
        date = "" if new.day == siege.day else f" (day {new.day})"
        line = f"{'Corrected: ' if correction else ''}{siege.describe(new)}{date}."
        rolled = [f"Rolled: {'; '.join(self.dice)}."] if self.dice else []
        return siege._replace(entries=tuple(kept)), [line, *rolled]


class Erase(NamedTuple):
    entry: int

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        lines = [
            f"Erased: {siege.describe(old)} (day {old.day})." for old in siege.entries if old.id == self.entry
        ]
        kept = tuple(old for old in siege.entries if old.id != self.entry)
        return siege._replace(
            entries=kept, erased=max(siege.erased, self.entry) if lines else siege.erased
        ), lines


def _breaches(entry: SiegeFact) -> bool:
    return not problem(entry) and isinstance(given := read(entry), Assault) and given.breach


def accept_hunger_ruling(siege: Siege) -> Record:
    """It counts from the first day of a famine that is under way, unless the referee had set a penalty."""
    phase = today(siege)
    since = phase.food if phase.hunger_is_open and phase.food is not None else siege.day
    return Record(SiegeFact(min(since, siege.day), new_entry_id(siege), "hunger", (("ruling", "1"),)))


def set_fact(siege: Siege, name: str, value: str) -> Record | Erase | None:
    """From today on. Taking back what was set today leaves no entry behind."""
    entry = SiegeFact(siege.day, new_entry_id(siege), "fact", ((name, value),))
    own = next((old for old in siege.entries if old.day == siege.day and old.fact == name), None)
    otherwise = dict(timeline(siege.entries).on(siege.day - 1).facts_on(siege.day))
    if name == "breach" and any(_breaches(old) for old in siege.entries if old.day == siege.day):
        return Record(entry)  # It has to come after today's assault.
    if otherwise.get(name) != read(entry).written().get(name):
        return Record(entry)
    return own and Erase(own.id)


def correction(siege: Siege, old: SiegeFact, new: SiegeFact) -> Record:
    """Refuses to carry a fact's start onto or past its end, or its end past its start."""
    first, last = sorted((old.day, new.day))
    for other in (each for each in siege.entries if not problem(each)):
        if new.fact and other.fact == new.fact and other.id != new.id and first <= other.day <= last:
            ends = not (read(other).written() and read(new).written())
            if other.values != new.values and (ends or other.day == new.day):
                raise MoraleError(
                    f"“{describe(other)}” on day {other.day} is in the way. Correct or erase that first."
                )
    return Record(new)


def new_entry_id(siege: Siege) -> int:
    return 1 + max([siege.erased, *(entry.id for entry in siege.entries)])


def new_unit_id(siege: Siege) -> int:
    return 1 + max([siege.disbanded, *(unit.id for unit in siege.units)])


def _changes(old: Unit, new: Unit) -> list[str]:
    words = {
        "name": f"now called {new.name}",
        "rating": f"rating {new.rating}",
        "strength": f"{new.strength:,} strong when it came" if new.strength else "heads not counted",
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
                lines.append(f"{unit.name} joins the {unit.side}s: {unit.figures}, {ORDERS[unit.order]}.")
            units[unit.id] = unit
        if len(units) > MOST_UNITS:
            raise MoraleError(f"A siege holds at most {MOST_UNITS} units.")
        return siege._replace(units=tuple(units.values())), lines


class Disband(NamedTuple):
    unit: int

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        gone = siege.unit(self.unit)
        units = tuple(unit for unit in siege.units if unit is not gone)
        entries = (_without(entry, gone) for entry in siege.entries)
        kept = tuple(entry for entry in entries if entry.heads or entry.kind != "strength")
        erased = siege.erased if len(kept) == len(siege.entries) else new_entry_id(siege) - 1
        after = siege._replace(
            units=units, entries=kept, disbanded=max(siege.disbanded, gone.id), erased=erased
        )
        return after, [f"Removed: {gone.name}."]


def _without(entry: SiegeFact, unit: Unit) -> SiegeFact:
    """A sortie keeps its totals, and so its modifiers."""
    changes, drawn = (
        by_unit(each for each in part if each[0] != unit.id) for part in (entry.heads, entry.sent)
    )
    return entry._replace(changes=changes, drawn=drawn)


def rolled(siege: Siege, unit: Unit, result: Result, *, rally: bool) -> Rolled:
    return Rolled(
        unit.id,
        siege.day,
        rally,
        result.band.held,
        arithmetic(result),
        result.faces,
        None if rally else checks.owed(siege, unit),
    )


def verdict(roll: Rolled) -> str:
    return (("breaks", "holds"), ("fails to rally", "rallies"))[roll.rally][roll.held]


class Rolls(NamedTuple):
    rolls: tuple[Rolled, ...]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        lines = []
        for roll in self.rolls:
            unit, why = siege.unit(roll.unit)._replace(last=roll), ""
            if roll.forced is not None:
                move = checks.answer(siege, unit, roll.forced, held=roll.held)
                unit, why = unit.moved(move), f"{' and '.join(move.causes)}; "
            elif roll.rally == roll.held:
                unit = unit.moved(Move(roll.day, "rallied" if roll.rally else "broke"))
            siege = siege.with_unit(unit := unit._replace(order=thirst.order_of(siege, unit)))
            lines.append(f"{unit.name} {verdict(roll)}: {ORDERS[unit.order]} ({why}{roll.sums}).")
        held, verb = sum(roll.held for roll in self.rolls), "rally" if self.rolls[0].rally else "hold"
        return siege, [f"{held} of {len(lines)} {verb}.", *lines] if lines[1:] else lines


class WaveOff(NamedTuple):
    """Settles the checks that are due, unrolled."""

    units: tuple[int, ...]

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        for id in self.units:
            unit = siege.unit(id)
            siege = siege.with_unit(
                unit.moved(*(checks.answer(siege, unit, day) for day in checks.due(siege, unit)))
            )
        return siege, [f"Every check due skipped for {plural(len(self.units), 'unit')}."]


class Command(NamedTuple):
    player: bool

    def apply(self, siege: Siege) -> tuple[Siege, list[str]]:
        who = "A player's character" if self.player else "A non-player character"
        return siege._replace(player_commands=self.player), [f"{who} commands the garrison."]
