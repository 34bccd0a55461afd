"""Each room of an old adventure through that adventure's steps, with its fights as the truth."""

from collections.abc import Mapping
from typing import NamedTuple

from morale.store.migrations.campaigns.old_records import Old, derived
from morale.store.migrations.campaigns.shapes import Json, checked, given, without

SETTLED = "Ended with foes standing"
# A room by the number of each state in which it changed. None while the adventure has no such room.
Track = dict[int, Json | None]


class Rooms(NamedTuple):
    # In the new format, but for followers, who are still whole groups.
    tracks: dict[int, Track]
    # The ids of the fights that are fought here, each with the number of the step that makes it, or 0.
    fights: dict[str, int]
    # The labels of the fights of which only the ending is left, by id.
    endings: dict[str, Json]


def room_key(adventure: str, room: int) -> str:
    return f"room:{adventure}.{room}"


def room_at(track: Track, at: int) -> Json | None:
    return track[max(each for each in track if each <= at)]


def _old_tracks(adventure: Old) -> dict[int, Track]:
    tracks: dict[int, Track] = {}
    before: dict[int, Json] = {}
    for at, state in enumerate(adventure.states):
        rooms = {room["id"]: room for room in state.get("rooms", ())}
        for id in before | rooms:
            if before.get(id) is not rooms.get(id):
                tracks.setdefault(id, {0: None})[at] = rooms.get(id)
        before = rooms
    return tracks


def _extend_back(track: Track, at: int, since: int = 0) -> None:
    """Puts the room in the fight that it names at `at`, for as long before that as it named none."""
    fight = (track[at] or {})["fight"]
    track.setdefault(since, room_at(track, since))
    for earlier in sorted((each for each in track if since <= each < at), reverse=True):
        if not (room := track[earlier]) or "fight" in room:
            return
        track[earlier] = room | {"fight": fight}


def _first_named(track: Track) -> dict[str, int]:
    named = sorted(track.items(), reverse=True)
    return {room["fight"]: at for at, room in named if room and "fight" in room}


def _hook(adventure: Old, tracks: dict[int, Track], records: Mapping[str, Old]) -> dict[str, int]:
    """Finds the fights that point at a room which points back. Their foes are then in no room while they last."""
    fights: dict[str, int] = {}
    live, cursor = set(), adventure.cursor
    for id, track in tracks.items():
        for name, at in sorted(_first_named(track).items(), key=lambda named: named[1]):
            if not (fight := records.get(f"fight:{name}")) or fight.now.get("room") != [adventure.id, id]:
                continue
            if fight.binned:
                now = room_at(track, cursor) or {}
                fights |= {name: 0} if now.get("fight") == name and "ended" in now else {}
                continue
            if at > cursor:
                _extend_back(track, at)
                at = _first_named(track)[name]
            fights[name] = at if at <= cursor else 0
            live.add(name)
    # A room that joined the fight in another gets its foes back only when that fight is unmade.
    for id, track in tracks.items():
        for name, at in _first_named(track).items():
            if name in live and records[f"fight:{name}"].now["room"][1] != id and fights[name] < at:
                _extend_back(track, at, fights[name])
    return fights


def _waiting(group: Json, id: int) -> Json:
    """As they would have entered the room's fight: on their feet, with only their wounds."""
    size, spec = len(group["members"]), without(group["spec"], "flags")
    nerves: list[Json] = [{}] * (size if spec.get("singly") else 1)
    fresh = {"id": id, "side": group["side"], "spec": spec, "members": "u" * size, "nerves": nerves}
    return dict(checked("group", fresh | given(damage=group.get("damage"), wound=group.get("wound"))))


def _new_room(room: Json, fight: str) -> Json:
    taken = bool(fight) and "wanders" not in room
    stock = [(foe, "wanders" not in room) for foe in room.get("former", ())]
    stock += [(foe, taken) for foe in room.get("foes", ())]
    arrivals = () if fight else room.get("arrivals", ())
    return without(room, "foes", "former", "arrivals", "fight", "ended", "earlier") | given(
        foes=[foe | given(id=id, taken=gone) for id, (foe, gone) in enumerate(stock, 1)],
        groups=[_waiting(group, id) for id, group in enumerate(arrivals, 1)],
        fight=fight,
        settled=room.get("ended") == SETTLED,
    )


def rooms_of(adventure: Old, records: Mapping[str, Old]) -> Rooms:
    tracks = _old_tracks(adventure)
    rooms = Rooms({}, _hook(adventure, tracks, records), {})
    for id, track in tracks.items():
        new = rooms.tracks[id] = {}
        for at, room in sorted(track.items()):
            if room is None:
                new[at] = None
                continue
            fight = room.get("fight", "")
            is_live = fight in rooms.fights and not records[f"fight:{fight}"].binned
            if not is_live and "ended" not in room:
                fight = ""
            elif fight and fight not in rooms.fights:
                # Under an id of its own, since the old one may be that of another adventure's fight.
                fight = derived("".join(filter(str.isalnum, fight)), room_key(adventure.id, id))
                if at <= adventure.cursor or fight not in rooms.endings:
                    title = ". ".join(room[key] for key in ("key", "title") if key in room) or "Room"
                    place = room_key(adventure.id, id)
                    rooms.endings[fight] = {"title": title, "state": room["ended"], "place": place}
            new[at] = _new_room(room, fight)
    return rooms
