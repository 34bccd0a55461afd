"""Taking a screen's last step back, and doing it again.

Each record knows the last step that changed it, and each step the one before it. So a step can be undone only
together with the later steps that changed the same records.
"""

from morale.core.errors import MoraleError
from morale.play.campaign.state import Campaign, Log, Step, kind_of

GONE = "That can no longer be taken back: something that it changed is damaged, or deleted for good."


def _changes_a_purged_patron(campaign: Campaign, found: Step) -> bool:
    """One who is deleted for good loses only the label, since their Charisma still counts for their followers."""
    patrons = (key for key in found.changes if kind_of(key) == "patron")
    return any(campaign.get(key) and not campaign.label(key) for key in patrons)


def _read(campaign: Campaign, id: str) -> Step:
    if not id or not (found := campaign.step(id)):
        raise MoraleError(GONE)
    campaign.expect(found.changes)
    if _changes_a_purged_patron(campaign, found):
        raise MoraleError(GONE)
    return found


def _read_later(campaign: Campaign, id: str, since: str) -> Step:
    """A step of another screen. Its neighbours there will be wanted too."""
    found = _read(campaign, id)
    campaign.expect(
        f"step:{each}" for screen in found.lines for each in campaign.log(screen).done if each > since
    )
    return found


def to_undo(campaign: Campaign, screen: str) -> dict[str, Step]:
    """By id, the later steps that rest on a screen's last step, the latest first, and then that step itself."""
    waiting = {id: _read(campaign, id) for id in campaign.log(screen).done[-1:]}
    ordered: dict[str, Step] = {}
    # The last step of each record, once those in `ordered` have been undone.
    lasts: dict[str, str] = {}
    while waiting:
        id, found = next(reversed(waiting.items()))
        later = (last for key in found.changes if (last := lasts.get(key, campaign.last(key))) != id)
        if (above := next(later, None)) is None:
            ordered[id] = waiting.pop(id)
            lasts |= {key: before for key, (_, before) in found.changes.items()}
        elif above in waiting or above in ordered:
            raise MoraleError(GONE)
        else:
            waiting[above] = _read_later(campaign, above, next(iter(waiting)))
    return ordered


def _swapped(campaign: Campaign, found: Step) -> Step:
    """Undoes a step that is in effect, or redoes one that is not."""
    changes = {}
    for key, (patch, last) in found.changes.items():
        now = campaign.last(key)
        changes[key] = campaign.swap(key, patch, last), now
    return Step(found.says, found.lines, changes, evening=found.evening)


def undo(campaign: Campaign, screen: str) -> None:
    """Takes back all of `to_undo`."""
    steps = to_undo(campaign, screen)
    campaign.expect(f"deeds/{found.evening}/{id}" for id, found in steps.items() if found.evening)
    with campaign.transaction():
        for at, (id, found) in enumerate(steps.items(), 1):
            after = {key: before for key, (_, before) in found.changes.items()}
            along = tuple(reversed(steps))[1:] if at == len(steps) else ()
            deeds = campaign.deeds_of(found.evening, id)
            campaign.put_step(id, _swapped(campaign, found)._replace(after=after, along=along, deeds=deeds))
            campaign.put_deeds(found.evening, id, ())
            for each in found.lines:
                done, undone = campaign.log(each)
                campaign.put_log(each, Log(tuple(other for other in done if other != id), (*undone, id)))


def _redoable(campaign: Campaign, id: str) -> Step | None:
    """An undone step, if its records are still as its undoing left them."""
    if not (found := campaign.step(id)) or found.after.keys() != found.changes.keys():
        return None
    campaign.expect(found.changes)
    if _changes_a_purged_patron(campaign, found):
        return None
    return found if all(campaign.last(key) == last for key, last in found.after.items()) else None


def can_redo(campaign: Campaign, screen: str) -> bool:
    return any(_redoable(campaign, id) for id in campaign.log(screen).undone[-1:])


def redo(campaign: Campaign, screen: str) -> list[str]:
    """Does the screen's last undone step again, and with it those that were taken back because of it.

    Returns the words of any of those that no longer fit, since their records have changed meanwhile.
    """
    left_out = []
    for id in campaign.log(screen).undone[-1:]:
        if not (first := _redoable(campaign, id)):
            raise MoraleError("That can no longer be redone: something that it changed has changed since.")
        campaign.expect(f"step:{each}" for each in first.along)
        with campaign.transaction():
            for each in (id, *first.along):
                if found := _redoable(campaign, each):
                    _redo_one(campaign, each, found)
                elif found := campaign.step(each):
                    left_out.append(found.says)
    return left_out


def _redo_one(campaign: Campaign, id: str, found: Step) -> None:
    campaign.put_step(id, _swapped(campaign, found))
    campaign.put_deeds(found.evening, id, found.deeds)
    for screen in found.lines:
        done, undone = campaign.log(screen)
        # Ids sort by time, so the step goes back to its own place.
        campaign.put_log(
            screen, Log(tuple(sorted({*done, id})), tuple(each for each in undone if each != id))
        )
