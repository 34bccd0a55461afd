"""Duplicates. In a copy, followers are plain allies and rooms have fights of their own, so it shares nothing."""

from morale.play.adventure.state import Adventure, Room
from morale.play.campaign.adventures import adventure_at, put_adventure, room_key
from morale.play.campaign.places import fight_at
from morale.play.campaign.rooms import fight_of
from morale.play.campaign.seats import Groups, unattached
from morale.play.campaign.state import Campaign, id_of, kind_of
from morale.play.campaign.steps import Change, read_log, step
from morale.play.fight.state import Fight


def alone(fight: Fight) -> Fight:
    """A fight with nothing that points into its campaign."""
    return fight._replace(groups=unattached(fight.groups), room=None, replay=False)


def as_a_copy(fight: Fight) -> Fight:
    """The party holds the original's prisoners, and must not hold them twice."""
    groups = (
        group.with_captives(*(group.captive(at)._replace(fate="copied") for at in group.prisoners))
        for group in fight.groups
    )
    return fight._replace(groups=tuple(groups))


def _duplicate_fight(fight: Fight) -> Fight:
    """Until someone has fallen, it is another encounter of the same kind."""
    begun = any(group.standing < len(group.members) for group in fight.groups)
    return as_a_copy(alone(fight))._replace(replay=begun or fight.replay)


def _rehomed(groups: Groups, original: str, copy: str) -> Groups:
    """Those who were rolled from the original's rooms now come from the copy's."""
    prefix, moved = room_key(original, 0)[:-1], []
    for old, new in zip(groups, unattached(groups), strict=True):
        if (origin := old.spec.origin) and origin[0].startswith(prefix):
            room = room_key(copy, int(origin[0].removeprefix(prefix)))
            new = new._replace(spec=new.spec._replace(origin=(room, origin[1])))
        moved.append(new)
    return tuple(moved)


def _copy_adventure(change: Change, key: str, copy: str, name: str) -> None:
    campaign, fights = change.campaign, {"": ""}
    adventure = adventure_at(campaign, key)

    def copied(room: Room) -> Room:
        if (there := fight_of(campaign, room)) not in fights:
            fight = as_a_copy(fight_at(campaign, there))
            fights[there] = campaign.new_key("fight")
            home = (id_of(copy), fight.room[1] if fight.room else room.id)
            change.put(fights[there], fight._replace(groups=_rehomed(fight.groups, key, copy), room=home))
            campaign.put_opening(fights[there], read_log(campaign, there))
        return room._replace(groups=_rehomed(room.groups, key, copy), fight=id_of(fights[there]))

    campaign.expect(there for room in adventure.rooms if (there := fight_of(campaign, room)))
    put_adventure(change, copy, None, Adventure(name, adventure.entry, tuple(map(copied, adventure.rooms))))


def duplicate(campaign: Campaign, key: str, name: str) -> str:
    """The copy has the log so far, and nothing to undo."""
    with step(campaign, f"{name} is made as a copy.") as change:
        campaign.put_opening(copy := campaign.new_key(kind_of(key)), read_log(campaign, key))
        if kind_of(key) == "adventure":
            _copy_adventure(change, key, copy, name)
        else:
            original = (
                _duplicate_fight(fight_at(campaign, key))
                if kind_of(key) == "fight"
                else campaign.get(key).alone()
            )
            change.put(copy, original._replace(name=name))
        return copy
