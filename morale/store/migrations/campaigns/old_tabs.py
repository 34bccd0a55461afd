"""Takes in what a tab of an old release wrote to localStorage after the rest had been migrated.

The archive is migrated twice: as it was (`base`), and with what was found (`theirs`). Their difference falls
into knots of records that share a step. A knot is written whole if the database still has it as in `base`.
Otherwise ours stays, and each record that the old tab changed is added beside it, tied to nothing.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from morale.store.migrations.campaigns import words
from morale.store.migrations.campaigns.assembly import assemble
from morale.store.migrations.campaigns.ledger import campaign_id, dump
from morale.store.migrations.campaigns.old_records import (
    DAMAGE,
    PREFIX,
    SCREENS,
    Device,
    Old,
    derived,
    key_of,
    read_device,
)
from morale.store.migrations.campaigns.placing import Placing

Texts = Mapping[str, str | None]
Read = Callable[[list[str]], Texts]
MARK = " (from an old tab)"
LONGEST_NAME = 80


def _parsed(text: str | None) -> Any:
    try:
        return text and json.loads(text)
    except ValueError:
        return text


def _data(text: str | None) -> dict[str, Any]:
    record = _parsed(text)
    return record["data"] if isinstance(record, dict) and isinstance(record.get("data"), dict) else {}


def _split(key: str) -> tuple[str, str]:
    """A campaign's prefix, if the key has one, and the rest."""
    rest = key.split("/", 2)[2] if key.startswith("in/") else key
    return key.removesuffix(rest), rest


def _is_label(key: str) -> bool:
    return _split(key)[1].startswith("label/")


def _agree(keys: Iterable[str], one: Texts, other: Texts) -> bool:
    """Labels do not count, since they change with every save."""
    return all(_is_label(key) or _parsed(one.get(key)) == _parsed(other.get(key)) for key in keys)


def _screen_of(place: str) -> str:
    return (
        "adventure:" + place.removeprefix("room:").partition(".")[0] if place.startswith("room:") else place
    )


def _as_placed(keys: list[str], read: Read) -> Placing:
    """Where the database has these records, which a change of the device's last game must not move."""
    asked = {f"in/{campaign_id(game)}/{key}": (key, game) for key in keys for game in words.GAMES}
    placing, texts = Placing({}, {}), read([*asked]) if asked else {}
    for name, (key, game) in asked.items():
        if texts.get(name) is not None and key not in placing.games:
            placing.games[key] = game
            if key.startswith("follower:"):
                placing.holders[key] = _screen_of(str(_data(texts[name]).get("place", "")))
    return placing


def _records_behind(key: str, texts: Iterable[str | None]) -> set[str]:
    """The full keys of the records that must change together if this key does."""
    prefix, rest = _split(key.removeprefix("bin/"))
    if not prefix:
        return {rest}
    if rest.startswith("step/"):
        steps = [json.loads(text) for text in texts if text]
        return {prefix + record for step in steps for record in (*step["changes"], *step["lines"])}
    places = [_data(text).get("place") for text in texts] if rest.startswith("follower:") else []
    return {prefix + record for record in (rest.rpartition("/")[2], *places) if record}


def _knots(base: Texts, theirs: Texts) -> list[tuple[set[str], set[str]]]:
    """Each knot's records, and those of its keys that differ."""
    knots: dict[str, tuple[set[str], set[str]]] = {}
    for key in sorted({*base, *theirs}):
        if base.get(key) != theirs.get(key):
            records = _records_behind(key, (base.get(key), theirs.get(key)))
            joined = {id(knots[each]): knots[each] for each in records if each in knots}.values()
            knot, *others = sorted(joined, key=lambda each: -len(each[1])) or [(set(), set())]
            for more, keys in (*others, (records, {key})):
                knot[0].update(more)
                knot[1].update(keys)
                knots |= dict.fromkeys(more, knot)
    return [*{id(knot): knot for knot in knots.values()}.values()]


def _watched(records: set[str], keys: set[str]) -> set[str]:
    """The keys in which the database shows whether we have touched a knot."""
    logs = {f"{prefix}log/{rest}" for prefix, rest in map(_split, records) if prefix}
    return keys | records | logs | {f"bin/{record}" for record in records}


def _marked(old: Old, copy: int) -> Old:
    """Copy 0 is the record itself."""
    if not copy:
        return old

    def marked(name: str) -> str:
        return name[: LONGEST_NAME - len(MARK)] + MARK

    old = old._replace(id=derived(old.id, f"old tab {copy}"))
    if old.kind in SCREENS:
        name = old.label.get("name") or old.label.get("title") or old.kind.capitalize()
        return old._replace(label=old.label | {"name": marked(name)})
    if old.kind == "creature":
        values = [[name, marked(text) if name == "name" else text] for name, text in old.now["values"]]
        return old._replace(states=[{"values": values}])
    return old._replace(states=[old.now | {"name": marked(old.now["name"])}])


def _alone(old: Old | None, game: str, copy: int) -> dict[str, str]:
    if not old:
        return {}
    old = _marked(old, copy)
    texts = assemble(Device({old.key: old}, {}, {}), Placing({old.key: game}, {}))[0]
    return {key: text for key, text in texts.items() if not key.startswith("campaign:")}


def _beside(
    records: list[Old], before: Device, games: Mapping[str, str], read: Read
) -> dict[str, str | None]:
    """Each takes the first id that is free, or that holds an earlier copy which we have not touched."""
    writes: dict[str, str | None] = {}
    for copy in count():
        if not records:
            break
        tried = []
        for old in records:
            was, now = (
                _alone(each, games.get(old.key, ""), copy) for each in (before.records.get(old.key), old)
            )
            keys = {*was, *now}
            tried.append((old, was, now, keys | {f"bin/{key}" for key in keys if "/step/" not in key}))
        ours, records = read(sorted({key for *_, keys in tried for key in keys})), []
        for old, was, now, keys in tried:
            if _agree(keys, ours, was) or _agree(keys, ours, {}):
                writes |= {key: now.get(key) for key in (*was, *now) if ours.get(key) != now.get(key)}
            elif not _agree(keys, ours, now):
                records.append(old)
    return writes


def _with_their_house_rules(base: str | None, theirs: str, ours: str) -> str:
    """For each rule set and roll whose house rules we have left alone."""
    with suppress(*DAMAGE):
        was, now, kept = (
            {house["rules"]: house for house in _data(text).get("house", ())} for text in (base, theirs, ours)
        )
        merged = kept | {rules: house for rules, house in now.items() if kept.get(rules) == was.get(rules)}
        if merged != kept:
            return dump(json.loads(ours) | {"data": _data(ours) | {"house": [*merged.values()]}})
    return ours


def _campaigns(writes: Texts, base: Texts, theirs: Texts, ours: Texts) -> dict[str, str | None]:
    """A campaign that has been removed comes back only to hold a record."""
    found: dict[str, str | None] = {}
    for key, text in theirs.items():
        if text and key.startswith("campaign:"):
            prefix = f"in/{key.removeprefix('campaign:')}/"
            party, kept = f"{prefix}party", ours.get(key)
            if kept or key not in base or any(each.startswith(prefix) for each in writes):
                found[key] = _with_their_house_rules(base.get(key), text, kept) if kept else text
                if party in theirs and (not kept or _agree([party], ours, base)):
                    found[party] = theirs[party]
    return {key: text for key, text in found.items() if text != ours.get(key)}


def _is_setting(key: str) -> bool:
    return key.startswith("campaign:") or _split(key)[1] == "party"


def _devices(archived: Mapping[str, str], news: Mapping[str, str]) -> tuple[Device, Device]:
    """Before and after. An emptied localStorage had forgotten which games are foreign, and damage removes nothing."""
    before, after = read_device(archived), read_device({**archived, **news})
    after.settings["foreign"] = " ".join(sorted(before.foreign | after.foreign))
    after.records.update({key: before.records[key] for key in after.unreadable if key in before.records})
    return before, after


def taken_in(archived: Mapping[str, str], found: Mapping[str, str], read: Read) -> dict[str, str | None]:
    """What to write to the database, where None removes a key. `read` gives its present texts."""
    archive = read([f"old/{name}" for name in found]) if found else {}
    kept = {f"old/{name}": text for name, text in found.items() if archive.get(f"old/{name}") != text}
    news = {
        name: text for name, text in found.items() if f"old/{name}" in kept and archived.get(name) != text
    }
    if not any(name.startswith(PREFIX) for name in news):
        return dict(kept)
    before, after = _devices(archived, news)
    rewritten = [old for name in sorted(news) if (old := after.records.get(key_of(name)))]

    movable = {old.key for old in (*before.of_kind("siege", "follower", "patron"), *rewritten)}
    base, placed = assemble(before, _as_placed(sorted(movable & before.records.keys()), read))
    staying = {key: holder for key, holder in placed.holders.items() if PREFIX + key not in news}
    theirs, placing = assemble(after, Placing(placed.games, staying))

    knots = _knots(
        *({key: text for key, text in each.items() if not _is_setting(key)} for each in (base, theirs))
    )
    ours = read(sorted({*filter(_is_setting, theirs), *(key for knot in knots for key in _watched(*knot))}))
    writes: dict[str, str | None] = {}
    contested: set[str] = set()
    for records, keys in knots:
        if _agree(watched := _watched(records, keys), ours, base):
            writes |= {key: theirs.get(key) for key in sorted(keys)}
        elif not _agree(watched, ours, theirs) and not all(map(_is_label, keys)):
            contested |= {_screen_of(_split(record)[1]) for record in records}
    writes |= _beside([old for old in rewritten if old.key in contested], before, placing.games, read)
    return writes | _campaigns(writes, base, theirs, ours) | kept
