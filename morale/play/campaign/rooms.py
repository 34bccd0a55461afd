"""What passes between a room and its fights. What a room is doing is read off its fight, and never stored."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

from morale.core.errors import MoraleError
from morale.play.adventure.events import Answer
from morale.play.adventure.rooms import stocked
from morale.play.adventure.state import Foe, Room
from morale.play.campaign.accounts import entering
from morale.play.campaign.adventures import WHEN, adventure_at, adventure_of, put_adventure, room_key
from morale.play.campaign.fights import Members, assemble, under_house_rules
from morale.play.campaign.places import bring, call, change_fight, fight_at, put_room, room_at, take
from morale.play.campaign.state import Campaign, id_of
from morale.play.campaign.steps import Change, step
from morale.play.events import Event, Together
from morale.play.fight.aftermath import headcount, in_flight
from morale.play.fight.forms import draft_of, read_specs, rolled
from morale.play.fight.roster import Edit, Join, Remove
from morale.play.fight.state import MOST_GROUPS, STANDING, Fight, Group, Spec

State = Literal["waiting", "fighting", "done"]


def fight_of(campaign: Campaign, room: Room) -> str:
    """The key of the room's latest fight, unless that has been deleted."""
    key = f"fight:{room.fight}"
    label = campaign.label(key) if room.fight else None
    return key if label and label.saved and not campaign.is_binned(key) else ""


def _ended(campaign: Campaign, room: Room) -> str:
    label = campaign.label(f"fight:{room.fight}") if room.fight else None
    return label.state if label else ""


def state_of(campaign: Campaign, room: Room) -> State:
    if room.settled:
        return "done"
    if not room.fight:
        return "waiting"
    if fight_of(campaign, room) and not _ended(campaign, room):
        return "fighting"
    return "waiting" if room.peopled else "done"


def ending(campaign: Campaign, room: Room) -> str:
    """How its latest fight ended, if it has."""
    if room.settled:
        return "Ended with foes standing"
    if not room.fight or state_of(campaign, room) == "fighting":
        return ""
    return _ended(campaign, room) or "Its fight was deleted"


def _say(change: Change, key: str, room: Room, news: str) -> None:
    change.say(adventure_of(key), WHEN, [f"{room.name}: {news}."])


def _empty(change: Change, key: str) -> Fight:
    return under_house_rules(change.campaign, change.get(adventure_of(key)).entry)


def _turn_out(
    change: Change, key: str, met: Room, fight: Fight, rng: Random
) -> tuple[tuple[Spec, ...], tuple[Group, ...]]:
    """Takes those who are `met` out of a room: its stock, rolled for that fight, and those who waited there."""
    room = room_at(change, key)
    specs = stocked(fight, met, key, rng)
    if not room.wanders:  # A table is never used up.
        room = room._replace(foes=tuple(foe._replace(taken=True) for foe in room.foes))
    put_room(change, key, room._replace(groups=(), settled=False))
    # A follower may have died or quit while waiting. Such a one is now with the party, and stays out of the fight.
    followers = dict.fromkeys(group.spec.follower for group in room.groups if group.spec.follower)
    called = (call(change, each) for each in followers if change.get(each).serving)
    return specs, (*(group for group in room.groups if not group.spec.follower), *called)


def _point(change: Change, key: str, fight: str) -> None:
    put_room(change, key, room_at(change, key)._replace(fight=id_of(fight)))


def _fight_name(room: Room, met: Room) -> str:
    """A table leads to many fights, so each is named for what was met."""
    who = met.foes[0].name if room.wanders and met.foes else ""
    return f"{who[0].upper()}{who[1:]} (wandering)" if who else room.name


def start(campaign: Campaign, key: str, met: Room, rng: Random) -> str:
    """Begins a fight between the party and `met`, which is all who wait in the room or one entry of its table."""
    with step(campaign) as change:
        room = room_at(change, key)
        name = _fight_name(room, met)[:80]
        empty = _empty(change, key)._replace(room=(id_of(adventure_of(key)), room.id), name=name)
        _say(change, key, room, "the fight begins")
        if not room.wanders:
            change.note(entering(key, room))
        _point(
            change,
            key,
            fight := assemble(change, empty, *_turn_out(change, key, met, empty, rng), party=True),
        )
        return fight


def _enter(change: Change, key: str, met: Room, there: str, rng: Random) -> None:
    fight = fight_at(change, there)
    specs, groups = _turn_out(change, key, met, fight, rng)
    lines = change_fight(change, there, Join("foes", specs)) if specs else []
    if lines := lines + bring(change, there, groups):
        change.say(there, fight.when, lines)


def join(campaign: Campaign, key: str, met: Room, there: str, rng: Random) -> None:
    """Brings a room's creatures into a fight that is under way. Undo on either screen sends them home."""
    with step(campaign) as change:
        room = room_at(change, key)
        _say(change, key, room, f"joined the fight in {fight_at(change, there).summary[0]}")
        _enter(change, key, met, there, rng)
        if not room.wanders:
            _point(change, key, there)


def send(campaign: Campaign, source: str, who: Members, key: str) -> None:
    """From a fight into a room's fight, if that is under way, and otherwise to wait in the room."""
    with step(campaign) as change:
        reach(change, source, who, key)


def reach(change: Change, source: str, who: Members, key: str) -> None:
    """Moves them as `send` does. Any who fled warn the room."""
    campaign, room, fight = change.campaign, room_at(change, key), fight_at(change, source)
    there = fight_of(campaign, room) if not _ended(campaign, room) else ""
    runaways = [
        headcount(fight.group(id), fled)[:200]
        for id, members in in_flight(fight, "foes").items()
        if (fled := [at for at in members if at in who.get(id, ())])
    ]
    groups = take(change, source, who, room.name)
    if there and there != source:
        change.say(there, fight_at(change, there).when, bring(change, there, groups))
    else:
        bring(change, key, groups)
        if not runaways:
            _say(change, key, room, "survivors wait here")
    if runaways:
        _say(change, key, room, f"warned by {', '.join(runaways)}")
    warned_by = (*room.warned_by, *runaways)[-MOST_GROUPS:]
    put_room(change, key, room_at(change, key)._replace(settled=False, warned_by=warned_by))


def _standing_foes(fight: Fight) -> Members:
    foes = (group for group in fight.groups if group.side == "foes" and group.standing)
    return {group.id: [at for at, each in enumerate(group.members) if each in STANDING] for group in foes}


def end(campaign: Campaign, key: str) -> None:
    """After a parley or the party's retreat. Those who stand stay in the room, and wanderers wander off."""
    room = room_at(campaign, key)
    if state_of(campaign, room) != "fighting":
        raise MoraleError("That room's fight is over.")
    source = fight_of(campaign, room)
    with step(campaign) as change:
        _say(change, key, room, "ended with foes standing")
        if room.wanders:
            return put_room(change, key, room._replace(fight=""))
        fight = fight_at(change, source)
        host = fight.room_key if fight.room_key and change.get(fight.room_key) else key
        homes = {key: None, host: None}
        for group in take(change, source, _standing_foes(fight), room_at(change, host).name):
            # Those who joined from another room go back there.
            origin = group.spec.origin[0] if group.spec.origin else host
            joined = (there := change.get(origin)) and there.fight == room.fight and not there.wanders
            bring(change, home := origin if joined else host, [group])
            homes[home] = None
        for home in homes:
            if not (there := room_at(change, home)).wanders:
                put_room(change, home, there._replace(settled=True))
        return None


def _of_room(groups: tuple[Group, ...], key: str, foe: int | None = None) -> list[Group]:
    """The groups that were rolled from a room's stock, or from one foe of it."""
    return [g for g in groups if (origin := g.spec.origin) and origin[0] == key and foe in (None, origin[1])]


def reset(campaign: Campaign, key: str) -> None:
    """Stocks a room as the book has it. What was left of its own creatures goes, and any others stay."""
    room = room_at(campaign, key)
    with step(campaign) as change:
        _say(change, key, room, "stocked again")
        if state_of(campaign, room) == "fighting":
            fight = fight_at(change, there := fight_of(campaign, room))
            gone = tuple(Remove(group.id) for group in _of_room(fight.groups, key) if group.standing)
            change.say(there, fight.when, change_fight(change, there, Together(gone)))
        own = _of_room(room.groups, key)
        put_room(change, key, room.unplayed()._replace(groups=tuple(g for g in room.groups if g not in own)))


def _correction(fight: Fight, group: Group, changes: Mapping[str, str] | None, rng: Random) -> Event[Fight]:
    if changes is None:
        return Remove(group.id)
    draft = draft_of(fight, group.spec) | {"hit_points": ""} | dict(changes)
    spec = read_specs(fight, rolled(draft, rng), group.spec)[0]
    if "hit_points" not in changes:
        spec = spec._replace(hit_points=group.spec.hit_points)
    return Edit(group.id, spec, correction=True)


def _corrections(
    fight: Fight, key: str, foe: int, changes: Mapping[str, str] | None, rng: Random, *, first: bool
) -> Together | None:
    groups = _of_room(fight.groups, key, foe)
    if changes is not None:
        groups = groups[:1]
        changes = {
            name: text for name, text in changes.items() if first or name not in ("count", "hit_points")
        }
    events = tuple(_correction(fight, group, changes, rng) for group in groups if changes != {})
    return Together(events) if events else None


def _correct_in_play(
    change: Change, key: str, foe: int, changes: Mapping[str, str] | None, rng: Random
) -> None:
    """Corrects the groups that were rolled from a foe, wherever in the adventure they now wait or fight.

    A new count is only for those who are still at home. With no `changes`, they are removed.
    """
    campaign, adventure = change.campaign, adventure_of(key)
    seen: set[str] = set()
    rooms = sorted(
        adventure_at(campaign, adventure).rooms, key=lambda each: room_key(adventure, each.id) != key
    )
    for room in rooms:
        here = room_key(adventure, room.id)
        if room.groups:
            home = _empty(change, key)._replace(groups=room_at(change, here).groups)
            if events := _corrections(home, key, foe, changes, rng, first=not seen):
                put_room(change, here, room_at(change, here)._replace(groups=events.apply(home)[0].groups))
                seen.add(here)
        there = fight_of(campaign, room) if here == key or state_of(campaign, room) == "fighting" else ""
        if there and there not in seen:
            fight = fight_at(change, there)
            if events := _corrections(fight, key, foe, changes, rng, first=not seen):
                change.say(there, fight.when, change_fight(change, there, events))
                seen.add(there)


def add_foes(campaign: Campaign, key: str, foes: Sequence[Foe], rng: Random) -> None:
    """If the room is fighting, they join its fight."""
    room = stocked_room = room_at(campaign, key)
    for foe in foes:
        stocked_room = stocked_room.with_foe(foe)
    with step(campaign) as change:
        _say(change, key, room, f"{', '.join(foe.name or 'a creature' for foe in foes)} added")
        put_room(change, key, stocked_room._replace(settled=False))
        if not room.wanders and state_of(campaign, room) == "fighting":
            _enter(change, key, room_at(change, key).waiting, fight_of(campaign, room), rng)


def settle_maybe(campaign: Campaign, key: str, id: int, *, here: bool) -> None:
    """The referee's yes or no. One who is here waits in the room, since it may still have a question to answer."""
    room = room_at(campaign, key)
    if not (foe := next((each for each in room.maybe if each.id == id), None)):
        raise MoraleError("That has been answered already.")
    room = room._replace(maybe=tuple(each for each in room.maybe if each is not foe))
    with step(campaign) as change:
        _say(change, key, room, f"{foe.name or 'a creature'} {'added' if here else 'left out'}")
        put_room(change, key, room.with_foe(foe._replace(id=0))._replace(settled=False) if here else room)


def put_foe(
    campaign: Campaign,
    key: str,
    foe: Foe,
    changes: Mapping[str, str],
    rng: Random,
    answer: Answer | None = None,
) -> None:
    """Adds a foe, if its id is 0, or corrects one. `changes` are the fields of its form that differ."""
    if not foe.id:
        return add_foes(campaign, key, [foe], rng)
    room = room_at(campaign, key)
    with step(campaign) as change:
        _say(change, key, room, f"{foe.name or 'a creature'} corrected")
        put_room(change, key, room.with_foe(foe))
        if foe.taken and changes:
            _correct_in_play(change, key, foe.id, changes, rng)
        if answer:
            before = adventure_at(campaign, adventure := adventure_of(key))
            rooms = tuple(room_at(change, room_key(adventure, each.id)) for each in before.rooms)
            after, lines = answer.apply(before := before._replace(rooms=rooms))
            put_adventure(change, adventure, before, after)
            change.say(adventure, WHEN, lines)
    return None


def drop_foe(campaign: Campaign, key: str, id: int, rng: Random) -> None:
    room = room_at(campaign, key)
    foe = room.foe(id)
    with step(campaign) as change:
        _say(change, key, room, f"{foe.name or 'a creature'} removed")
        put_room(change, key, room._replace(foes=tuple(each for each in room.foes if each is not foe)))
        if foe.taken:
            _correct_in_play(change, key, id, None, rng)
