"""A roll's table, as a file gives it."""

from collections.abc import Collection
from typing import Any

from morale.core.bands import Band, Effect, FollowUp, Natural
from morale.core.dice import Dice
from morale.engine.game_file.entries import LONGEST_SENTENCE, Entry, nearest
from morale.engine.game_file.stock import COLOURS, EFFECTS, OUTCOMES
from morale.engine.outcomes import FLEE, LAST_STAND

# Each names the outcome that takes a band's place in that circumstance.
SWAPS = ("cornered", "after_adventure")
_KEYS = "outcome from name says short effect colour"
_MORE_KEYS = {"morale": "cornered", "loyalty": "cornered after_adventure bonus", "hiring": "bonus"}
# These come from a score or a switch, and never from a table.
_NOT_ROLLED = ("fearless", "will_not_fight", "panic")
_COLOUR_OF = {Effect.HOLDS: "green", Effect.HOLDS_TO_THE_END: "green", Effect.FLEES: "red"}


class Bands:
    """`taken` is the roll's field names so far. That of each second die is added to it."""

    def __init__(self, entry: Entry, roll: str, taken: set[str]) -> None:
        self._roll, self._taken = roll, taken
        # Every outcome that the roll can have. One has the same words wherever it stands.
        self.outcomes: dict[str, Band] = {}
        self._asked: list[tuple[str, Band, Entry]] = []
        self.rows = self._table(entry, second_die=False)
        if roll in ("morale", "loyalty") and not any(band.held for band in self.outcomes.values()):
            raise entry.error('has no band in which they hold. Give one of them effect = "holds".')
        # By circumstance and outcome.
        self.swaps = {(swap, band.outcome): self._named(other) for swap, band, other in self._asked}

    def _table(self, entry: Entry, *, second_die: bool) -> tuple[Band, ...]:
        rows: list[Band] = []
        for row in entry.items(least=2):
            row.table(f"{_KEYS} {_MORE_KEYS.get(self._roll, '')} {'' if second_die else 'then'}")
            band = self._band(row).at(_start(row["from"], rows))
            self._asked += [(swap, band, row[swap]) for swap in SWAPS if row[swap]]
            rows.append(band)
        return tuple(rows)

    def _band(self, row: Entry) -> Band:
        id, effects = row["outcome"].id(), EFFECTS[self._roll]
        if id in _NOT_ROLLED:
            raise row["outcome"].error(f"cannot be {id}, which Morale keeps for itself. Choose another id.")
        known = self.outcomes.get(id) or OUTCOMES[self._roll].get(id)
        if not known:
            self._refuse_misspelling(row)
        effect = Effect[row["effect"].one_of(effects, known.effect.name if known else effects[0]).upper()]
        headline = row["name"].words(known.headline if known else id.replace("_", " ").capitalize())
        usual_colour = known.hue if known else _COLOUR_OF.get(effect, "amber")
        colour: Any = row["colour"].one_of(COLOURS, usual_colour)
        band = Band(
            None,
            known.outcome if known else id,
            headline,
            row["says"].words(known.sentence if known else f"{headline}.", LONGEST_SENTENCE),
            effect,
            colour,
            row["short"].words(known.short if known else "", 20),
            self._second_die(row["then"]) if row["then"] else None,
            row["bonus"].number(known.bonus if known else 0, -99, 99),
        )
        if self.outcomes.setdefault(id, band) != band:
            raise row["outcome"].error(
                f"is {id} again, but differs from the first. Give it an id of its own."
            )
        return band

    def _refuse_misspelling(self, row: Entry) -> None:
        """`surender` would be an outcome of the referee's own, and nobody would surrender."""
        id = row["outcome"].value
        described = row["name"] or row["says"] or row["effect"] or row["then"]
        if not described and (near := nearest(id, OUTCOMES[self._roll], 0.75)):
            raise row["outcome"].error(f"is {id}. Did you mean {near}? If it is your own, give it a name.")

    def _second_die(self, entry: Entry) -> FollowUp:
        entry.table("dice bands id")
        self._taken.add(id := entry["id"].field_id(self._taken, "second_roll"))
        return FollowUp(id, entry["dice"].dice(), self._table(entry["bands"], second_die=True))

    def _named(self, entry: Entry) -> Band:
        """An outcome of the table, or one that comes with words."""
        known = OUTCOMES[self._roll] | self.outcomes
        id = entry.one_of([id for id, band in known.items() if not band.then])
        return self.outcomes.setdefault(id, known[id])

    def naturals(self, entry: Entry, dice: Dice) -> tuple[Natural, ...]:
        found = []
        for each in entry.items():
            each.table("roll outcome replaces")
            roll = each["roll"].number(least=dice.totals[0], most=dice.totals[-1])
            replaces = tuple(other.one_of(self.outcomes) for other in each["replaces"].items())
            found.append(Natural(roll, self._named(each["outcome"]), replaces))
        return tuple(found)

    def has(self, swap: str) -> bool:
        return any(circumstance == swap for circumstance, _ in self.swaps)

    def under(self, band: Band, circumstances: Collection[str]) -> Band:
        """What a band comes to for those who are cornered, expect no mercy, or are at an adventure's end."""
        found = band
        for swap in SWAPS:
            if swap in circumstances:
                found = self.swaps.get((swap, band.outcome), found)
        if "prisoners_killed" in circumstances and found.effect is Effect.SURRENDERS:
            instead = LAST_STAND if "cornered" in circumstances else FLEE
            found = self.outcomes.get(instead.outcome, instead)
        if found is band and band.then:
            rows = tuple(self.under(each, circumstances) for each in band.then.bands)
            found = band._replace(then=band.then._replace(bands=rows))
        return found.at(band.start)


def _start(entry: Entry, before: list[Band]) -> int | None:
    if not before:
        if entry:
            raise entry.error("cannot be given: the first band takes all below the second. Take it out.")
        return None
    start, last = entry.number(), before[-1].start
    if last is not None and start <= last:
        raise entry.error(
            f"is {start}, so it overlaps the band before, which is from {last}. It takes {last + 1} or more."
        )
    return start
