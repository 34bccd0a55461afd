"""Adding what a backup has and this device lacks. Nothing here is replaced, and nothing is doubled."""

import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.engine.registry import OWN, OwnGame
from morale.play.campaign.state import id_of, kind_of
from morale.store.backup.files import records_of
from morale.store.records import games
from morale.store.records.campaign import StoredCampaign
from morale.store.records.creatures import OwnCreature, own_creature, own_creatures
from morale.store.records.database import Database
from morale.store.records.envelope import Record, dump, wrap
from morale.store.records.shapes import to_json
from morale.store.records.shelf import Shelf


class Plan(NamedTuple):
    """What restoring would write, and the same in words."""

    writes: dict[str, str | None]
    added: list[str]
    # Those that differ from the ones here, which stay.
    beside: list[str]
    here: list[str]
    # The ids of the campaigns that it adds, the referee's own first.
    campaigns: list[str]


def _with_ids(text: str, ids: Mapping[str, str]) -> str:
    """A record in which each of these own games goes by its other id."""
    return re.sub(rf"{OWN}\w+", lambda id: ids.get(id[0], id[0]), text)


def _contents(campaign: StoredCampaign, game_ids: Mapping[str, str]) -> dict[str, str]:
    """What makes two copies the same, whatever their ids and names, and whichever version of a game they play."""
    records = records_of(campaign)
    if campaign.opens:
        records[campaign.key] = dump(to_json(campaign.settings._replace(name="")))
    return {
        key.replace(campaign.prefix, "in//").replace(campaign.key, "campaign:"): _with_ids(text, game_ids)
        for key, text in records.items()
    }


def _last_played(campaign: StoredCampaign) -> str:
    kinds = ("fight", "siege", "adventure", "follower")
    return max((label.saved for kind in kinds for label in campaign.labels(kind).values()), default="")


def _plan_campaign(plan: Plan, shelf: Shelf, theirs: StoredCampaign, game_ids: Mapping[str, str]) -> None:
    """`game_ids` has, for each own game in the backup, the id that it has here."""
    contents, ours = _contents(theirs, game_ids), shelf.campaign(theirs.id)
    name = theirs.settings.name if theirs.opens else "A campaign that cannot be opened here"
    differs = ours.made and _contents(ours, game_ids) != contents
    target = ours
    if differs:
        # The same copy always gets the same id, so that restoring twice adds it once. One that has since been
        # played on is a campaign of its own.
        mark = zlib.crc32(dump(sorted(_contents(theirs, {}).items())).encode())
        while (target := shelf.campaign(f"{theirs.id[:40]}{mark:08x}")).made:
            if _contents(target, game_ids) == contents:
                break
            mark = (mark + 1) % 2**32
        age = "newer" if (played := _last_played(theirs)) > _last_played(ours) else "older"
        name = f"{name[:50]} ({age} copy{f', {played[:10]}' if played else ''})"
    if target.made and f"bin/{target.key}" not in shelf.database.under("bin/"):
        plan.here.append(name)
        return
    if not target.made:
        moved = {key.replace(theirs.prefix, target.prefix): text for key, text in records_of(theirs).items()}
        settings = moved.pop(theirs.key)
        if differs and theirs.opens:
            settings = wrap("campaign", Record("", to_json(theirs.settings._replace(name=name))))
        moved[target.key] = settings
        plan.writes.update({key: _with_ids(text, game_ids) for key, text in moved.items()})
    plan.writes[f"bin/{target.key}"] = None
    (plan.beside if differs else plan.added).append(name)
    if theirs.opens and not theirs.settings.guest:
        plan.campaigns.append(target.id)


def _plan_creature(plan: Plan, database: Database, key: str, theirs: OwnCreature) -> None:
    ours = own_creatures(database)
    clash = key in ours or theirs.name.casefold() in {each.name.casefold() for each in ours.values()}
    target = f"{key[:40]}{zlib.crc32(dump(theirs.values).encode()):08x}" if clash else key
    if theirs in ours.values() or target in ours:
        plan.here.append(theirs.name)
        return
    if clash:
        theirs = OwnCreature(
            tuple((dict(theirs.values) | {"name": f"{theirs.name[:68]} (restored)"}).items())
        )
    plan.writes.update({target: wrap("creature", Record("", to_json(theirs))), f"bin/{target}": None})
    (plan.beside if clash else plan.added).append(theirs.name)


def _id_here(database: Database, id: str, theirs: OwnGame) -> str:
    """A game keeps its id, unless another version of it has that here."""
    ours = games.stored_games(database).get(id)
    if ours is None or ours.data == theirs.data:
        return id
    return f"{id[:40]}{zlib.crc32(dump(theirs.data).encode()):08x}"


def _plan_game(plan: Plan, database: Database, id: str, theirs: OwnGame, *, clash: bool) -> None:
    """`id` is the one that it has here."""
    ours, key, name = games.stored_games(database), games.key_of(id), str(theirs.data["name"])
    if not theirs.listed:
        if database.get(key) is None:
            plan.writes[key] = games.written(theirs)
        return
    if clash:
        name = f"{name[:29]} (restored)"
        theirs = ours.get(id) or theirs._replace(data=theirs.data | {"name": name})
    if id in ours and ours[id].listed:
        plan.here.append(name)
        return
    plan.writes.update({key: games.written(theirs._replace(listed=True)), f"bin/{key}": None})
    (plan.beside if clash else plan.added).append(name)


def _plan_unreadable(plan: Plan, database: Database, key: str, text: str) -> None:
    if text not in database.under("unreadable/").values():
        plan.writes[key if database.get(key) is None else f"{key}.{zlib.crc32(text.encode()):x}"] = text
        plan.added.append("A record that cannot be opened here, unchanged")


def plan_restoring(shelf: Shelf, records: Mapping[str, str]) -> Plan:
    backup = Database(lambda writes: None)
    backup.receive({"*": records})
    plan, database = Plan({}, [], [], [], []), shelf.database
    ids = [id_of(key) for key in backup.under("campaign:")]
    database.expect(["unreadable/*", *(f"in/{id}/*" for id in ids if shelf.campaign(id).made)])
    playable = {id: game for id, game in games.stored_games(backup).items() if games.plays(game, id)}
    game_ids = {id: _id_here(database, id, game) for id, game in playable.items()}
    for id in ids:
        _plan_campaign(plan, shelf, StoredCampaign(backup, id), game_ids)
    for id, game in playable.items():
        _plan_game(plan, database, game_ids[id], game, clash=game_ids[id] != id)
    for key, text in records.items():
        if (
            kind_of(key) == "creature"
            and f"bin/{key}" not in records
            and (creature := own_creature(backup, key))
        ):
            _plan_creature(plan, database, key, creature)
        elif key.startswith(games.PREFIX) and id_of(key) not in playable:
            _plan_unreadable(plan, database, f"unreadable/{key}", text)
        elif key.startswith("unreadable/"):
            _plan_unreadable(plan, database, key, text)
    if not (plan.writes or plan.here):
        raise MoraleError("That backup holds nothing to restore.")
    return plan


def restore(shelf: Shelf, records: Mapping[str, str]) -> Plan:
    plan = plan_restoring(shelf, records)
    with shelf.database.transaction():
        for key, text in plan.writes.items():
            shelf.database.put(key, text)
    games.teach_registry(shelf.database)
    return plan
