"""Rolling on a wandering table."""

from random import Random
from typing import NamedTuple

from morale.core.amounts import read_amount
from morale.core.errors import MoraleError
from morale.play.adventure.rooms import encounters
from morale.play.adventure.state import Room, Row


class Table(NamedTuple):
    die: str
    # Each with the key in `encounters` of those whom it brings, or None.
    rows: tuple[tuple[Row, int | None], ...]

    @property
    def totals(self) -> range:
        return range(min(row.low for row, _ in self.rows), max(row.high for row, _ in self.rows) + 1)

    def roll(self, rng: Random) -> int:
        if self.die.removeprefix("1") == "d66":  # One d6 for the tens, and one for the units.
            return 10 * rng.randint(1, 6) + rng.randint(1, 6)
        return read_amount(self.die.replace("%", "100")).roll(rng)

    def at(self, total: int) -> tuple[Row, int | None]:
        for row, entry in self.rows:
            if row.low <= total <= row.high:
                return row, entry
        raise MoraleError(f"The table has no row for {total}.")


def table_of(room: Room) -> Table | None:
    """A table that was printed with no numbers has each entry as likely as the next."""
    if not room.wanders:
        return None
    entries = {at: met.foes[0].row for at, met in encounters(room).items() if met.foes}
    if room.rows:
        by_row = {row: at for at, row in entries.items()}
        rows = tuple((row, by_row.get(number)) for number, row in enumerate(room.rows, 1))
        return Table(room.die or f"d{max(row.high for row in room.rows)}", rows)
    rows = tuple((Row(face, face), at) for face, at in enumerate(entries, 1))
    return Table(f"d{len(rows)}", rows) if rows[1:] else None
