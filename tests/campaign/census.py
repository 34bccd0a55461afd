"""Who is where, counted from the stored JSON as docs/formats.md describes it. It uses none of Morale's code.

Each stat block and each follower has a name of its own, such as `Orc12`, which stays in the name of whatever comes
of it. That is its kind.
"""

import json
import re
from collections import Counter
from functools import lru_cache

FATES = {"u": "standing", "p": "standing", "k": "slain", "d": "disabled", "f": "fled", "s": "surrendered"}
parsed = lru_cache(maxsize=4096)(json.loads)


def kind(name):
    return re.match(r"[A-Z][a-z]+\d*", name)[0]


def records(disk, id):
    """A campaign's records by key, with those in the bin."""
    prefix = f"in/{id}/"
    texts = {name.removeprefix(prefix): text for name, text in disk.items() if name.startswith(prefix)}
    return {key: data for key, text in texts.items() if "/" not in key and (data := parsed(text)["data"])}


def _of(found, *kinds):
    return {key: data for key, data in found.items() if key.partition(":")[0] in kinds}


def _body(follower):
    return follower.get("body", [{"id": 0, "members": "u"}])


def _count(heads, name, group):
    here = (each for at, each in enumerate(group["members"]) if at not in group.get("sent", ()))
    heads.update((kind(name), FATES[letter]) for letter in here)


def census(found):
    """Heads by kind and fate. A table of wanderers is nobody until it is rolled on."""
    heads = Counter()
    for place in _of(found, "fight", "captives", "room").values():
        for group in place.get("groups", ()):
            _count(heads, group["spec"]["name"], group)
        for foe in () if place.get("wanders") else place.get("foes", ()):
            if not foe.get("taken"):
                given = dict(foe["corrections"])
                heads[kind(given["name"]), "standing"] += int(given["count"])
    for follower in _of(found, "follower").values():
        for group in _body(follower):
            _count(heads, follower["name"], group)
    return +heads


def _foes(found, letter):
    """For each foe in that state who is still there: its record's key, its group, and its place in that."""
    for key, fight in _of(found, "fight", "captives").items():
        for group in fight.get("groups", ()):
            for at, each in enumerate(group["members"]):
                if group["side"] == "foes" and each == letter and at not in group.get("sent", ()):
                    yield key, group, at


def prisoners(found):
    """Those whom the party holds. A duplicate's are not among them."""
    return sorted(
        (key, group["id"], at)
        for key, group, at in _foes(found, "s")
        if not any((each["member"], each.get("fate")) == (at, "copied") for each in group.get("captives", ()))
    )


def fled_from(found):
    return {key for key, _, _ in _foes(found, "f")}


def misplaced(found):
    """Whatever is in no place, or in two."""
    for key, place in _of(found, "fight", "room").items():
        groups = place.get("groups", ())
        if len({group["id"] for group in groups}) != len(groups):
            yield f"{key} has two groups of one id"
        if any(group["spec"].get("follower") and group["members"] for group in groups):
            yield f"{key} holds a copy of a follower"
    for key, follower in _of(found, "follower").items():
        body, place = _body(follower), follower.get("place", "")
        if not follower.get("company") and sum(len(group["members"]) for group in body) != 1:
            yield f"{follower['name']} is not one creature"
        # One whose place has been deleted for good is with the party.
        if place in found:
            seats = {g["id"] for g in found[place].get("groups", ()) if g["spec"].get("follower") == key}
            if not {group["id"] for group in body} <= seats:
                yield f"{follower['name']} is in {place}, which has no seat for them"
    listed = {
        f"room:{key.partition(':')[2]}.{room}"
        for key, adventure in _of(found, "adventure").items()
        for room in adventure.get("rooms", ())
    }
    for key in listed ^ _of(found, "room").keys():
        yield f"{key} is only half in its adventure"
