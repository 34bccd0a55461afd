"""Puts every old record into its campaign."""

from collections.abc import Mapping

from morale.core.wording import plural
from morale.store.migrations.campaigns import conditions, settings, words
from morale.store.migrations.campaigns.bodies import body
from morale.store.migrations.campaigns.fights import fight_state, seated
from morale.store.migrations.campaigns.ledger import Ledger, campaign_id, dump
from morale.store.migrations.campaigns.old_records import Device, Old, read_device
from morale.store.migrations.campaigns.placing import Placing, default_game, place, whereabouts
from morale.store.migrations.campaigns.rooms import Rooms, room_key, rooms_of
from morale.store.migrations.campaigns.sends import sends
from morale.store.migrations.campaigns.shapes import Json, checked, given, without


def _follower_data(follower: Json, history: list[Json], place: str, groups: list[Json]) -> Json:
    return without(follower, "history", "company") | given(
        history=[without(entry, "state", "source", "step") for entry in history],
        company="company" in follower,
        place=place,
        body=body(follower, history, groups),
    )


def _state_of(members: str) -> str:
    states = {"serving": "up", "disabled": "d", "left": "fs"}
    return next((state for state, letters in states.items() if set(letters) & set(members)), "dead")


class _Campaign:
    """Fills one ledger. Followers go first, since a fight or a room keeps a seat for each group of a body."""

    def __init__(self, game: str, device: Device, rooms: Mapping[str, Rooms], placing: Placing) -> None:
        self.ledger, self.rooms, self.holders, self.foreign = (
            Ledger(game),
            rooms,
            placing.holders,
            device.foreign,
        )
        self.records = {
            key: old for key, old in sorted(device.records.items()) if placing.games.get(key) == game
        }
        self.followers = {old.key: old for old in self._of_kind("follower") if not old.binned}
        for follower in self._of_kind("follower"):
            if (patron := device.records.get(follower.now.get("patron", ""))) and patron.kind == "patron":
                self.records[patron.key] = patron
        # By a fight and the number of a state: the followers who are in it, each with the ids in their body.
        self.here: dict[tuple[str, int], dict[str, list[int]]] = {}
        # By the key of each fight in a room, the step that makes it, if any does.
        self.makers: dict[str, str] = {}

    def _of_kind(self, *kinds: str) -> list[Old]:
        return [old for old in self.records.values() if old.kind in kinds]

    def fill(self) -> None:
        shared: dict[str, dict[int, str]] = {}
        for old in self._of_kind("adventure"):
            self.ledger.add_screen(old, {})
            for fight, pairs in sends(old, self.rooms[old.id].fights, self.records).items():
                shared[fight] = {own: self.ledger.step(old.key, at) for own, at in pairs.items()}
            made = self.rooms[old.id].fights.items()
            self.makers |= {f"fight:{id}": self.ledger.step(old.key, at) for id, at in made}
        for old in self._of_kind("fight", "siege"):
            self.ledger.add_screen(old, shared.get(old.key, {}))
        adders = {
            "follower": self._add_follower,
            "patron": self._add_patron,
            "adventure": self._add_adventure,
            "fight": self._add_fight,
            "siege": self._add_siege,
        }
        for kind, add in adders.items():
            for old in self._of_kind(kind):
                add(old)

    def _seats(self, old: Old) -> Mapping[str, Old]:
        return {} if old.key in self.foreign else self.followers

    def _follow(self, old: Old, holder: Old) -> Json:
        """Takes a follower through the steps of their fight or adventure, and gives what they are now."""
        follower, history = old.now, old.now.get("history", [])
        histories = (
            conditions.histories(old, holder) if holder.kind == "fight" else [history] * len(holder.states)
        )
        groups = whereabouts(old.key, holder, holder.cursor, self.rooms)[1]
        if groups and not conditions.keeps_wounds(follower) and "hit_points" in groups[0]["spec"]:
            follower = {"hit_points": groups[0]["spec"]["hit_points"][0]} | follower
        if maker := self.makers.get(holder.key, ""):
            self.ledger.put(old.key, _follower_data(follower, histories[0], "", []))
        values = []
        for at, history in enumerate(histories):
            data = _follower_data(follower, history, *whereabouts(old.key, holder, at, self.rooms))
            self.ledger.put(old.key, data, self.ledger.step(holder.key, at) or maker)
            if "place" in data:
                self.here.setdefault((data["place"], at), {})[old.key] = [each["id"] for each in data["body"]]
            values.append(data)
        return values[holder.cursor]

    def _add_follower(self, old: Old) -> None:
        if old.key in self.holders:
            now = self._follow(old, self.records[self.holders[old.key]])
        else:
            self.ledger.put(old.key, now := _follower_data(old.now, old.now.get("history", []), "", []))
        members = "".join(group["members"] for group in now["body"])
        figures = {"state": _state_of(members), "place": now.get("place"), "heads": words.standing(members)}
        self.ledger.label(old.key, old.label["saved"], title=now["name"], **figures)

    def _add_patron(self, old: Old) -> None:
        self.ledger.put(old.key, old.now)
        self.ledger.label(old.key, old.label["saved"], title=old.now["name"])

    def _add_adventure(self, old: Old) -> None:
        ledger, rooms, named = self.ledger, self.rooms[old.id], given(name=old.label.get("name"))
        touched = set()
        for id, track in rooms.tracks.items():
            key, before = room_key(old.id, id), None
            for at, room in track.items():
                if room and "groups" in room:
                    groups = seated(room["groups"], self._seats(old), self.here.get((key, at), {}))
                    room = room | {"groups": groups}
                if room != before:
                    ledger.put(key, before := room, ledger.step(old.key, at))
                    touched.add(at)
        for at, state in enumerate(old.states):
            data = (
                without(state, "rooms") | named | given(rooms=[room["id"] for room in state.get("rooms", ())])
            )
            ledger.put(old.key, data, ledger.step(old.key, at), always=at not in touched)
        line = f"{words.GAMES[old.now['entry']]} adventure, {plural(len(old.now.get('rooms', ())), 'room')}"
        ledger.label(old.key, old.label["saved"], title=(old.now | named)["name"], line=line)
        for fight, label in rooms.endings.items():
            ledger.label(f"fight:{fight}", "", **label)  # With no date, it is in no list.

    def _add_fight(self, old: Old) -> None:
        name, room = old.label.get("name", ""), old.now["room"] if old.key in self.makers else None
        top = max((group["id"] for state in old.states for group in state.get("groups", ())), default=0)
        ruled = False
        for at, state in enumerate(old.states):
            ruled = ruled or state.get("table") != old.states[0].get("table")
            groups = seated(state.get("groups", []), self._seats(old), self.here.get((old.key, at), {}), top)
            step = self.ledger.step(old.key, at) or self.makers.get(old.key, "")
            self.ledger.put(old.key, fight_state(state, groups, name, room, ruled), step, always=True)
        foes = "".join(group["members"] for group in old.now.get("groups", ()) if group["side"] == "foes")
        self.ledger.label(
            old.key,
            old.label["saved"],
            title=name or old.label.get("title"),
            line=old.label.get("line"),
            state=words.ending(foes),
            place=room and room_key(*room),
            heads=words.standing(foes),
        )

    def _add_siege(self, old: Old) -> None:
        name = old.label.get("name")
        for at, state in enumerate(old.states):
            data = without(state, "name") | checked("siege", {"name": name}) if name else state
            self.ledger.put(old.key, data, self.ledger.step(old.key, at), always=True)
        title = name or old.now.get("name", "Siege")
        self.ledger.label(old.key, old.label["saved"], title=title, line=old.label.get("line"))


def _games(device: Device, placing: Placing, houses: list[Json], party: Json) -> list[str]:
    """Those that have anything, if only house rules or the note on prisoners."""
    games = set(placing.games.values())
    for rules in sorted(
        {words.rules_of(house["rules"]) for house in houses if "values" in house} - {"siege"}
    ):
        if rules not in map(words.rules_of, games):
            games.add(default_game(device, placing.games, rules))
    if not games and ("prisoners_killed" in party or any("values" in house for house in houses)):
        games.add(default_game(device, placing.games))
    return sorted(games)


def assemble(device: Device, fixed: Placing) -> tuple[dict[str, str], Placing]:
    """The database's keys and texts, and where everything went."""
    rooms = {old.id: rooms_of(old, device.records) for old in device.of_kind("adventure")}
    placing, houses, party = place(device, rooms, fixed), settings.house_rules(device), settings.party(device)
    texts: dict[str, str] = {}
    binned: dict[str, str] = {}
    for game in _games(device, placing, houses, party):
        (campaign := _Campaign(game, device, rooms, placing)).fill()
        if party or device.of_kind("party"):
            campaign.ledger.put("party", party)
        texts[f"campaign:{campaign_id(game)}"] = dump({"version": 1, "data": settings.campaign(game, houses)})
        texts |= campaign.ledger.written()
        binned |= {campaign.ledger.prefix + key: old.binned for key, old in campaign.records.items()}
    for old in device.of_kind("creature"):
        texts[old.key], binned[old.key] = dump({"version": 1, "data": old.now}), old.binned
    for key, unreadable in device.unreadable.items():
        texts[f"unreadable/{key}"], binned[f"unreadable/{key}"] = unreadable
    return texts | {f"bin/{key}": when for key, when in binned.items() if when}, placing


def migrate(stored: Mapping[str, str]) -> dict[str, str]:
    """From localStorage's names and texts to the database's. What cannot be migrated goes under `unreadable/`."""
    return assemble(read_device(stored), Placing({}, {}))[0]
