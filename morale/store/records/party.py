"""What the party carries from one fight to the next."""

from typing import NamedTuple

from morale.play.fight.state import Fight, Status
from morale.store.records.envelope import put_item, read_items
from morale.store.records.saves import Save, is_foreign
from morale.store.records.shelf import Shelf, new_id


class Party(NamedTuple):
    prisoners_killed: bool
    # If it was in a fight from another device: that fight's key, and the step that did it.
    fight: str = ""
    step: int = 0

    def verify(self) -> None:
        """Its shape is all there is to check."""


def _party(shelf: Shelf) -> Party:
    return max(read_items(shelf, "party", Party).values(), default=Party(False))


def _keep(shelf: Shelf, party: Party) -> None:
    """A cleared record is kept too, so that an older backup does not bring the deed back."""
    key, *others = list(read_items(shelf, "party", Party)) or [f"party:{new_id()}"]
    put_item(shelf, key, party)
    for other in others:
        shelf.remove(other)


def kills_prisoners(shelf: Shelf) -> bool:
    return _party(shelf).prisoners_killed


def set_kills_prisoners(shelf: Shelf, killed: bool) -> None:
    _keep(shelf, Party(killed))


def _prisoner_killed(before: Fight, after: Fight) -> bool:
    was = {group.id: group.members for group in before.groups}
    return any(
        (Status.SURRENDERED, Status.SLAIN) in zip(was.get(group.id, ""), group.members, strict=False)
        for group in after.groups
        if group.side == "foes"
    )


def follow_fight(save: Save[Fight], before: Fight, *, played: bool) -> None:
    """After each step, or each undo and redo, which are not `played`.

    A fight from another device tells of another party, so only a prisoner killed in it here counts.
    """
    shelf, now, step = save.shelf, save.history.state, save.history.cursor
    turned = before.prisoners_killed != now.prisoners_killed
    done, undone = _prisoner_killed(before, now), _prisoner_killed(now, before)
    if not (turned or done or undone):
        return
    party = _party(shelf)
    ours = party.fight == save.key
    if not is_foreign(shelf, save.key):
        if turned:
            set_kills_prisoners(shelf, now.prisoners_killed)
    elif done and not party.prisoners_killed and (played or (ours and step == party.step)):
        _keep(shelf, Party(True, save.key, step))
    elif ours and undone and not played and step == party.step - 1:
        _keep(shelf, party._replace(prisoners_killed=False))
    elif ours and turned and step >= party.step:
        _keep(shelf, party._replace(prisoners_killed=now.prisoners_killed))
