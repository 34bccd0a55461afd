"""Which campaign each record goes to, and which one fight or adventure holds each follower."""

from collections.abc import Mapping
from typing import NamedTuple

from morale.store.migrations.campaigns import conditions, words
from morale.store.migrations.campaigns.old_records import Device, Old
from morale.store.migrations.campaigns.rooms import Rooms, room_at, room_key
from morale.store.migrations.campaigns.shapes import Json


class Placing(NamedTuple):
    # By a record's key, its game. A patron is also copied to the game of each of their followers.
    games: dict[str, str]
    # By a follower's key, the fight or the adventure whose steps move them.
    holders: dict[str, str]


def whereabouts(key: str, holder: Old, at: int, rooms: Mapping[str, Rooms]) -> tuple[str, list[Json]]:
    """A follower's place and groups in this state of a fight or an adventure. Both are empty if they are absent."""
    if holder.kind == "fight":
        places = {holder.key: holder.states[at]}
    else:
        tracks = rooms[holder.id].tracks.items()
        places = {room_key(holder.id, id): room_at(track, at) or {} for id, track in tracks}
    for place, state in places.items():
        if groups := [*filter(conditions.present, conditions.groups_of(key, state.get("groups", [])))]:
            return place, groups
    return "", []


def _listed(old: Old, rooms: Mapping[str, Rooms]) -> set[str]:
    """The followers who are in any state of a fight, or who wait in an adventure now."""
    states = old.states
    if old.kind == "adventure":
        states = [room_at(track, old.cursor) or {} for track in rooms[old.id].tracks.values()]
    return {group["spec"].get("follower", "") for state in states for group in state.get("groups", ())}


def _holder(key: str, own: list[Old], rooms: Mapping[str, Rooms]) -> Old | None:
    """Of this device's fights and adventures that list a follower, latest first."""
    fights = [old for old in own if old.kind == "fight"]
    waiting = next((old for old in own if old.kind == "adventure"), None)
    for fight in fights:
        if whereabouts(key, fight, fight.cursor, rooms)[0]:
            return fight
        if waiting and any(whereabouts(key, fight, at, rooms)[0] for at in range(fight.cursor)):
            return waiting
    return waiting or next(iter(fights), None)


def default_game(device: Device, games: Mapping[str, str], rules: str = "") -> str:
    """The device's last game, or else the one most recently played. If `rules` is given, one of that rule set."""
    played = sorted(device.of_kind("fight", "adventure"), key=lambda old: (not old.binned, old.recency))
    choices = [device.settings.get("rules", ""), *(games[old.key] for old in reversed(played))]
    fitting = (game for game in choices if game in words.GAMES and rules in ("", words.rules_of(game)))
    return next(fitting, rules or "bx")


def _games_played(device: Device, rooms: Mapping[str, Rooms], fixed: Placing) -> dict[str, str]:
    """The game of each fight and adventure. A room's fight goes with its adventure."""
    games = {}
    for old in device.of_kind("fight"):
        games[old.key] = fixed.games.get(old.key) or words.game_of(old.now)
    for old in device.of_kind("adventure"):
        games[old.key] = fixed.games.get(old.key) or old.now["entry"]
        games |= {f"fight:{id}": games[old.key] for id in rooms[old.id].fights}
    return games


def _listings(device: Device, rooms: Mapping[str, Rooms]) -> dict[str, list[Old]]:
    """By follower, the fights and adventures that have them, the latest first."""
    listings: dict[str, list[Old]] = {}
    for old in sorted(device.of_kind("fight", "adventure"), key=lambda old: old.recency, reverse=True):
        for key in _listed(old, rooms):
            listings.setdefault(key, []).append(old)
    return listings


def _holding(
    device: Device, key: str, seen: list[Old], rooms: Mapping[str, Rooms], fixed: Placing
) -> Old | None:
    """Which of the records that list a follower has them now."""
    own = [old for old in seen if not (old.binned or old.key in device.foreign)]
    return next((old for old in own if old.key == fixed.holders.get(key)), None) or _holder(key, own, rooms)


def place(device: Device, rooms: Mapping[str, Rooms], fixed: Placing) -> Placing:
    """Gives each record a game, and so a campaign. What `fixed` says stands, wherever it can."""
    games, listings, holders = _games_played(device, rooms, fixed), _listings(device, rooms), {}
    usual = {rules: default_game(device, games, rules) for rules in ("", *words.RULE_SETS)}
    for old in device.of_kind("siege"):
        games[old.key] = fixed.games.get(old.key) or usual[""]
    employers: dict[str, str] = {}
    for follower in device.of_kind("follower"):
        key, rules, game = follower.key, follower.now["rules"], fixed.games.get(follower.key)
        seen = [old for old in listings.get(key, ()) if words.rules_of(games[old.key]) == rules]
        seen = [old for old in seen if game in (None, games[old.key])]
        holder = _holding(device, key, seen, rooms, fixed)
        latest = holder or next(iter(seen), None)
        games[key] = game or (games[latest.key] if latest else usual[rules])
        employers.setdefault(follower.now.get("patron", ""), games[key])
        if holder and not follower.binned:
            holders[key] = holder.key
    for old in device.of_kind("patron"):
        games[old.key] = fixed.games.get(old.key) or employers.get(old.key) or usual[old.now["rules"]]
    return Placing(games, holders)
