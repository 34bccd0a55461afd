"""An adventure. Each room is a record of its own, so that a step rests only on the rooms that it touches."""

from morale.core.errors import MoraleError
from morale.creatures.creature import Creature
from morale.play.adventure.state import Adventure, Contents, Room
from morale.play.campaign.memo import by_identity
from morale.play.campaign.places import put_room, room_at
from morale.play.campaign.state import Campaign, id_of
from morale.play.campaign.steps import Change, step
from morale.play.events import Event

WHEN = "Since then"


def room_key(adventure: str, room: int) -> str:
    return f"room:{id_of(adventure)}.{room}"


def adventure_of(room: str) -> str:
    return f"adventure:{id_of(room).partition('.')[0]}"


@by_identity(2)
def _assembled(contents: Contents, *rooms: Room) -> Adventure:
    return Adventure(contents.name, contents.entry, rooms, contents.bestiary)


def adventure_at(campaign: Campaign, key: str) -> Adventure:
    campaign.expect([key, f"room:{id_of(key)}.*"])
    if not (contents := campaign.get(key)):
        raise MoraleError("That adventure is no longer in the campaign.")
    adventure = _assembled(contents, *(room_at(campaign, room_key(key, id)) for id in contents.rooms))
    campaign.expect(f"label/fight:{room.fight}" for room in adventure.rooms if room.fight)
    return adventure


def bestiary_of(campaign: Campaign, key: str) -> tuple[Creature, ...]:
    """The creatures of its appendix. None once the adventure has gone."""
    contents: Contents | None = campaign.get(key)
    return contents.bestiary if contents else ()


def put_adventure(change: Change, key: str, before: Adventure | None, after: Adventure) -> None:
    old = {room.id: room for room in before.rooms} if before else {}
    ids, tables = tuple(room.id for room in after.rooms), sum(room.wanders for room in after.rooms)
    change.put(key, Contents(after.name, after.entry, ids, after.bestiary, tables))
    for room in after.rooms:
        if old.pop(room.id, None) != room:
            put_room(change, room_key(key, room.id), room)
    for id in old:
        put_room(change, room_key(key, id), None)


def begin(campaign: Campaign, adventure: Adventure) -> str:
    with step(campaign, f"{adventure.name} is kept.") as change:
        put_adventure(change, key := campaign.new_key("adventure"), None, adventure)
        campaign.put_opening(key, [("At the start", adventure.line_up)])
        return key


def play(campaign: Campaign, key: str, event: Event[Adventure]) -> None:
    before = adventure_at(campaign, key)
    with step(campaign) as change:
        after, lines = event.apply(before)
        put_adventure(change, key, before, after)
        change.say(key, WHEN, lines)
