"""Followers in a fight or a room.

A follower's group is stored once, as the `body` in the follower's own record. The place stores only a seat for it.
Reading a place fills the seats of those who are still there, and writing it hands each body back.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from morale.core.errors import MoraleError
from morale.play.campaign.memo import by_identity
from morale.play.campaign.steps import Change, today
from morale.play.fight.state import MOST_GROUPS, Fight, Group, Spec
from morale.play.party.followers import Follower, Patron
from morale.play.party.history import befell

Groups = tuple[Group, ...]


class Reader(Protocol):
    """A campaign, or a step that is being made in one."""

    def get(self, key: str) -> Any: ...

    def is_binned(self, key: str) -> bool: ...


@by_identity(256)
def _under(follower: Follower, patron: Patron | None) -> Follower:
    return follower.under(patron)


def _if_it_opens(campaign: Reader, key: str) -> Any:
    """A damaged follower or patron must not lock the fights that they were in. The Party screen names them."""
    try:
        return campaign.get(key)
    except MoraleError:
        return None


def scored(campaign: Reader, follower: Follower) -> Follower:
    """Under its patron, even one who has been deleted, so that no score changes unseen."""
    return _under(follower, _if_it_opens(campaign, follower.patron) if follower.patron else None)


@by_identity(256)
def _rows(follower: Follower) -> dict[str, Groups]:
    """Somewhere to keep a follower's rows for as long as the record stays the same."""
    return {}


def _body(campaign: Reader, key: str, place: str) -> Groups:
    follower: Follower | None = _if_it_opens(campaign, key)
    if not follower or follower.place != place or campaign.is_binned(key):
        return ()
    follower = scored(campaign, follower)
    if key not in (rows := _rows(follower)):
        rows[key] = tuple(follower.dressed(key, group) for group in follower.body)
    return rows[key]


def seated(campaign: Reader, place: str, stored: Groups) -> Groups:
    """A place's groups, with each follower who is there in the place of their seat."""
    groups: list[Group] = []
    for group in stored:
        if key := group.spec.follower:
            groups += [row for row in _body(campaign, key, place) if row.id == group.id]
        else:
            groups.append(group)
    return tuple(groups)


def _of(key: str, groups: Groups) -> list[Group]:
    return [group for group in groups if group.spec.follower == key]


def _seat(group: Group) -> Group:
    return Group(group.id, group.side, Spec(group.spec.name, 0, follower=group.spec.follower), "")


def _hand_back(
    change: Change, key: str, place: str, old: Sequence[Group], new: Sequence[Group], fight: Fight | None
) -> None:
    follower: Follower = change.get(key)
    if not follower.company and sum(len(group.members) for group in new) > 1:
        raise MoraleError(f"{follower.name} is one follower. Add the others as a group of their own.")
    if new:
        entries = befell(follower, old, new, fight) if old and fight else []
        follower = follower.after(*(each._replace(date=today()) for each in entries))
        change.put(key, follower.wearing(new)._replace(place=place))
    else:
        change.put(key, follower.at_home())


def _clear_of_seats(stored: Groups, before: Groups, after: Groups) -> Groups:
    """Numbers newcomers past every seat. An empty one does not show, so they may have been given its id."""
    new = {group.id for group in after} - {group.id for group in before}
    if new.isdisjoint(group.id for group in stored):
        return after
    shift = 1 + max(group.id for group in stored) - min(new)
    return tuple(group._replace(id=group.id + shift) if group.id in new else group for group in after)


def unseated(
    change: Change, place: str, stored: Groups, before: Groups, after: Groups, fight: Fight | None = None
) -> Groups:
    """What a place stores once its groups go from `before` to `after`. `fight` is the place, if it is one."""
    after = _clear_of_seats(stored, before, after)
    here = dict.fromkeys(group.spec.follower for group in before + after if group.spec.follower)
    changed = [key for key in here if _of(key, before) != _of(key, after)]
    for key in changed:
        _hand_back(change, key, place, _of(key, before), _of(key, after), fight)
    seats = {group.id: group for group in stored if group.spec.follower}
    # The seat of one who has moved on is kept, since an Undo or the bin may bring them back.
    groups = {id: seat for id, seat in seats.items() if seat.spec.follower not in here}
    for group in after:
        seat = seats.get(group.id)
        same = seat and seat.spec.follower == group.spec.follower
        groups[group.id] = seat if seat and same else _seat(group) if group.spec.follower else group
    if fight and len(groups) > MOST_GROUPS:
        raise MoraleError(
            f"A fight holds at most {MOST_GROUPS} groups, counting followers who have moved on."
        )
    return tuple(groups[id] for id in sorted(groups))


def unattached(groups: Groups) -> Groups:
    """For a copy or a link: followers are plain allies, and nobody belongs to a room or an earlier fight."""

    def loose(group: Group) -> Group:
        group = group.with_captives(*(each._replace(beaten="") for each in group.captives))
        return group._replace(spec=group.spec._replace(follower="", origin=None))

    return tuple(map(loose, groups))
