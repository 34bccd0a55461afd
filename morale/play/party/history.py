"""What a step of a fight adds to a follower's history."""

from collections.abc import Iterator, Sequence

from morale.core.bands import Effect
from morale.engine.tracker import Wound
from morale.play.fight.state import LEAVES, Fight, Group, Status
from morale.play.party.followers import Follower, HistoryEntry, Kind

LOSSES: dict[Status, Kind] = {Status.SLAIN: "died", Status.FLED: "ran", Status.SURRENDERED: "surrendered"}


def _checks(fight: Fight, follower: Follower, old: Group, new: Group) -> Iterator[HistoryEntry]:
    """A check that takes them off the field is told by that loss."""
    for before, nerve in zip(old.nerves, new.nerves, strict=False):
        rolled = (nerve.round, nerve.checks) != (before.round, before.checks)
        if (last := nerve.last) and (rolled or (last.overruled and last != before.last)):
            band = fight.band(last.outcome)
            gain = follower.service(fight.table).steeled.get(last.roll, 0) if rolled else 0
            if band.held:
                yield HistoryEntry(gain, f"A natural {last.roll}" if gain else "", "held")
            elif band.effect is Effect.PANICS or band.effect not in LEAVES:
                yield HistoryEntry(gain, band.headline, "tested")


def _of_a_company(old: Sequence[Group], new: Sequence[Group]) -> Iterator[HistoryEntry]:
    before, after = ("".join(group.members for group in groups) for groups in (old, new))
    if len(after) != len(before):
        yield HistoryEntry(kind="recounted", heads=len(after) - len(before))
    changes = ((before.count(status) - after.count(status), kind) for status, kind in LOSSES.items())
    for heads, kind in sorted(changes, reverse=True):
        if heads:
            yield HistoryEntry(kind=kind if heads < 0 else "returned", heads=heads)


def _of_one(old: Group, new: Group) -> Iterator[HistoryEntry]:
    if hurt := dict(new.damage).get(0, 0) - dict(old.damage).get(0, 0):
        yield HistoryEntry(kind="wounded" if hurt > 0 else "healed", hurt=hurt)
    elif old.wound != new.wound:
        yield HistoryEntry(kind="wounded" if new.wound > old.wound else "healed", wound=Wound(new.wound))
    fates: dict[Status, Kind] = {**LOSSES, Status.DISABLED: "disabled"}
    if (fate := fates.get(new.status(0))) != fates.get(old.status(0)):
        yield HistoryEntry(kind=fate or "returned")


def befell(
    follower: Follower, old: Sequence[Group], new: Sequence[Group], fight: Fight
) -> list[HistoryEntry]:
    """From the follower's groups before a step, and after it in `fight`."""
    checks = [each for a in old for b in new if a.id == b.id for each in _checks(fight, follower, a, b)]
    return [
        *dict.fromkeys(checks),
        *(_of_a_company(old, new) if follower.company else _of_one(old[0], new[0])),
    ]
