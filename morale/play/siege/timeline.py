"""What holds on each day of a siege, worked out from its entries."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from morale.core.check import Check, Term
from morale.core.inputs import Values
from morale.engine.game import band
from morale.play.siege.facts import (
    Assault,
    Hunger,
    OwnModifier,
    SiegeFact,
    Sortie,
    Stock,
    StrengthChange,
    problem,
    read,
)
from morale.play.siege.state import Side, Siege
from morale.rules import siege as rules


class Phase(NamedTuple):
    """Everything entered up to some day."""

    facts: Values = ()
    # The sortie rows that recorded sorties have earned.
    sorties: tuple[str, ...] = ()
    relief_lapses: int | None = None
    # The first day without, where stores are counted.
    water: int | None = None
    food: int | None = None
    # The referee's own penalty for this famine, and whether our ruling stands in its place.
    hunger: int | None = None
    hunger_ruled: bool = False
    own: tuple[tuple[str, int | None, Term], ...] = ()

    def without(self, store: str, day: int) -> int:
        """Days without water or food, this one included."""
        out = self.water if store == "water" else self.food
        return 0 if out is None else max(day - out + 1, 0)

    @property
    def hunger_is_open(self) -> bool:
        """The food runs out some day, and nothing says what follows."""
        return self.food is not None and self.hunger is None and not self.hunger_ruled

    def facts_on(self, day: int) -> Values:
        lapsed = self.relief_lapses is not None and day >= self.relief_lapses
        facts = {name: value for name, value in self.facts if not (lapsed and name == "relief")}
        return tuple((facts | dict.fromkeys(self.sorties, "1")).items())

    def extras(self, side: Side, day: int, thirsts: bool) -> tuple[Term, ...]:
        """The modifiers that the referee set."""
        terms = [
            term for to, until, term in self.own if to in (side, "both") and (until is None or day <= until)
        ]
        if thirsts and self.hunger and self.without("food", day):
            terms.append(Term("Hunger", self.hunger, house=True))
        if thirsts and self.hunger_ruled:
            days = self.without("food", day)
            terms.append(Term(f"Days without food, by our ruling: {days}", band(rules.HUNGER, days)))
        return tuple(terms)


def _restocked(out: int | None, day: int, stock: Stock) -> int:
    if not stock.days and out is not None and (out <= day or stock.how == "added"):
        return out  # Finding the well still dry does not restart the thirst.
    return (max(out or day, day) if stock.how == "added" else day) + stock.days


def _after(phase: Phase, entry: SiegeFact) -> Phase:
    if problem(entry):
        return phase
    given = read(entry)
    if isinstance(given, StrengthChange):
        return phase
    if isinstance(given, Assault):
        return _with_fact(phase, "breach", given.written()) if given.breach else phase
    if isinstance(given, Sortie):
        earned = rules.sortie_facts(given.sent, given.lost, given.drew_blood, given.failed)
        return phase._replace(sorties=tuple(name for name in earned if earned[name] or name in phase.sorties))
    if isinstance(given, Stock) and entry.kind == "water":
        return phase._replace(water=_restocked(phase.water, entry.day, given))
    if isinstance(given, Stock):
        food = _restocked(phase.food, entry.day, given)
        return phase._replace(food=food, hunger=phase.hunger if food == phase.food else None)
    if isinstance(given, Hunger):
        return phase._replace(hunger=None if given.ruling else given.value, hunger_ruled=given.ruling)
    if isinstance(given, OwnModifier):
        running = tuple(own for own in phase.own if own[1] is None or own[1] >= entry.day)
        return phase._replace(own=(*running, (given.side, given.until, Term(given.name, given.value, True))))
    name = entry.fact
    if name == "relief":
        phase = phase._replace(relief_lapses=entry.day + 1 if getattr(given, name) == "expected" else None)
    return _with_fact(phase, name, given.written())


def _with_fact(phase: Phase, name: str, written: dict[str, str]) -> Phase:
    facts = {other: value for other, value in phase.facts if other != name} | written
    return phase._replace(facts=tuple(sorted(facts.items())))


class Timeline:
    def __init__(self, entries: tuple[SiegeFact, ...] = (), earlier: "Timeline | None" = None) -> None:
        """It shares the phases of the entries that an `earlier` one began with too."""
        self.entries = entries
        old, shared = (earlier.entries, len(earlier.entries)) if earlier else ((), 0)
        if entries[:shared] != old:
            shared = next(
                (at for at, pair in enumerate(zip(old, entries, strict=False)) if pair[0] != pair[1]),
                len(entries),
            )
        # After each number of entries.
        self._phases: list[Phase] = earlier._phases[: shared + 1] if earlier else [Phase()]
        self._waters: list[int] = [at for at in earlier._waters if at < shared] if earlier else []
        for at, entry in enumerate(entries[shared:], shared):
            self._phases.append(_after(self._phases[-1], entry))
            if entry.kind == "water" and not problem(entry):
                self._waters.append(at)

    def _count(self, day: int) -> int:
        return bisect_right(self.entries, day, key=lambda entry: entry.day)

    def on(self, day: int) -> Phase:
        return self._phases[self._count(day)]

    @cached_property
    def droughts(self) -> list[range]:
        """The days of each stretch without water."""
        starts, found = [self.entries[at].day for at in self._waters], {}
        for at, start, end in zip(self._waters, starts, [*starts[1:], rules.LAST_DAY + 1], strict=False):
            if max(out := self._phases[at + 1].water or 0, start) < end:
                found[out] = range(out, end)
        return list(found.values())

    def dry_days(self, *counts: int) -> list[int]:
        """The days that are the so-manyth without water."""
        return [days[count - 1] for days in self.droughts for count in counts if count <= len(days)]

    @cached_property
    def checks(self) -> list[int]:
        return self.dry_days(*rules.THIRST_CHECKS)

    @cached_property
    def collapses(self) -> list[int]:
        return self.dry_days(rules.THIRST_COLLAPSE)

    def changes(self, after: int, until: int = rules.LAST_DAY) -> list[int]:
        """The days in between on which anything changes."""
        days = {start for table in rules.DAYS.values() for start, _ in table[1:]}
        days.update(self.checks, self.collapses, self.dry_days(*(dry for dry, _ in rules.THIRST[1:])))
        starts = [after, *dict.fromkeys(e.day for e in self.entries[self._count(after) : self._count(until)])]
        for start, end in pairwise([*starts, until + 1]):
            phase = self.on(start)
            coming = [start, phase.relief_lapses, *(last + 1 for _, last, _ in phase.own if last is not None)]
            if phase.food is not None:
                hungry = [days for days, _ in rules.HUNGER[1:]] if phase.hunger_ruled else [rules.HUNGER_DAYS]
                coming += [phase.food - 1 + days for days in (1, *hungry)]
            days.update(day for day in coming if day is not None and start <= day < end)
        return sorted(day for day in days if after < day <= until)


_latest = [Timeline()]


def timeline(entries: tuple[SiegeFact, ...]) -> Timeline:
    """Most events add one entry or none, so the last timeline is kept. Hashing the entries would cost as much again."""
    if _latest[0].entries is not entries:
        _latest[0] = Timeline(entries, _latest[0])
    return _latest[0]


def today(siege: Siege) -> Phase:
    return timeline(siege.entries).on(siege.day)


@lru_cache(maxsize=1024)
def situation(facts: Values, side: Side, day: int, dry: int) -> rules.Situation:
    return rules.Situation.of(
        dict(facts) | {"side": side, "day": day, "days_without_water": min(dry, rules.LAST_DAY)}
    )


@lru_cache(maxsize=256)
def side_check(phase: Phase, day: int, side: Side, thirsts: bool) -> Check:
    """The check of any unit of that side, but for its rating."""
    check = rules.assess(
        situation(phase.facts_on(day), side, day, phase.without("water", day) if thirsts else 0)
    )
    extras = tuple(term for term in phase.extras(side, day, thirsts) if term.value)
    return check._replace(modifiers=check.modifiers + extras)


def hunger_unanswered(siege: Siege) -> bool:
    phase = today(siege)
    return phase.without("food", siege.day) >= rules.HUNGER_DAYS and phase.hunger_is_open


def hunger_ahead(siege: Siege) -> int | None:
    """The first day without food of a famine, now or to come, that has no penalty yet."""
    line = timeline(siege.entries)
    if not any(unit.thirsts for unit in siege.units):
        return None
    starts = [siege.day, *(entry.day for entry in siege.entries if entry.day > siege.day)]
    for start, end in pairwise([*starts, rules.LAST_DAY + 1]):
        if (phase := line.on(start)).hunger_is_open and phase.without("food", end - 1) >= rules.HUNGER_DAYS:
            return phase.food
    return None


def next_change(siege: Siege) -> int | None:
    comings = (
        day for unit in siege.units for day in (unit.since, 0 if unit.until is None else unit.until + 1)
    )
    later = [*timeline(siege.entries).changes(siege.day)[:1], *(day for day in comings if day > siege.day)]
    return min((day for day in later if day <= rules.LAST_DAY), default=None)
