"""The checks that a unit owes for its losses, worked out from the facts and its own moves."""

from functools import lru_cache

from morale.play.siege import thirst
from morale.play.siege.state import Move, Siege, Unit
from morale.play.siege.troops import Ledger, Shock, Tally, ledger


@lru_cache(maxsize=256)
def _unanswered(book: Ledger, tally: Tally, moves: tuple[Move, ...]) -> tuple[Shock, ...]:
    """A move answers what its entry brought about, whichever day that has since been corrected to.

    If an earlier loss has since turned out to reach the mark first, it answers that instead.
    """
    shocks, unmatched = list(tally.shocks), []
    for move in moves:
        for mark in move.marks:
            if (own := Shock(book.days.get(move.entry, move.day), mark)) in shocks:
                shocks.remove(own)
            else:
                unmatched.append(own)
    for day, mark in unmatched:
        if earlier := [shock for shock in shocks if shock.mark == mark and shock.day <= day]:
            shocks.remove(earlier[-1])
    return tuple(shocks)


def unanswered(siege: Siege, unit: Unit) -> list[Shock]:
    """The checks for losses that a unit has yet to make, on days past and to come."""
    book = ledger(siege)
    if unit.order == "routed" or not (tally := book.of(unit)) or not tally.shocks:
        return []
    shocks = _unanswered(book, tally, unit.moves)
    return [
        shock for shock in shocks if shock.day >= thirst.owing_from(siege, unit) and unit.present(shock.day)
    ]


def answering(siege: Siege, unit: Unit, move: Move) -> Move:
    """The move, as an answer to any check of losses that the unit owes for its day."""
    if not (marks := tuple(shock.mark for shock in unanswered(siege, unit) if shock.day == move.day)):
        return move
    losses = [
        (dict(each.heads).get(unit.id, 0), each.id) for each in ledger(siege).entries if each.day == move.day
    ]
    return move._replace(marks=marks, entry=min(losses)[1])
