"""A follower's groups in a fight or a room, brought into line with the follower's own record."""

from morale.store.migrations.campaigns import conditions
from morale.store.migrations.campaigns.conditions import Condition
from morale.store.migrations.campaigns.shapes import Json, checked, given, without

MOST_SINGLY = 40
# The letters of those whom the old record counted as still serving.
SERVING = "upd"


def _resized(group: Json, kept: list[int], more: int = 0) -> Json:
    """Just these members, each with its wounds and its checks, and then `more` who stand."""
    places = {member: at for at, member in enumerate(kept)}
    members = "".join(group["members"][member] for member in kept) + "u" * more

    def moved(nerve: Json, at: int | None) -> Json:
        before = "".join(nerve.get("before", "")[member : member + 1] for member in kept)
        last = {"last": nerve["last"] | {"member": at}} if "last" in nerve else {}
        return nerve | last | {"before": before, "wave": sum(each < nerve.get("wave", 0) for each in kept)}

    nerves = group.get("nerves", [{}])
    singly = group["spec"].get("singly", False) and len(members) <= MOST_SINGLY
    return group | {
        "spec": group["spec"] | {"count": len(members), "singly": singly},
        "members": members,
        "nerves": [moved(nerves[member], at) for member, at in places.items()] + [{}] * more
        if singly
        else [moved(nerves[0], None)],
        "damage": [[places[at], lost] for at, lost in group.get("damage", ()) if at in places],
        "panics": [
            each | {"member": places[each["member"]]}
            for each in group.get("panics", ())
            if each["member"] in places
        ],
    }


def _lettered(group: Json, members: str) -> Json:
    """A verdict or a panic that the record has overtaken is dropped."""
    if members == group["members"]:
        return group
    nerves = [without(nerve, "last") for nerve in group.get("nerves", [{}])]
    return without(group, "panics") | {"members": members, "nerves": nerves}


def _one(follower: Json, now: Condition, group: Json) -> Json:
    if len(group["members"]) > 1:
        group = _resized(group, conditions.present(group)[:1])
    letter, lost, wound = group["members"], now.lost, now.wound
    if conditions.keeps_state(follower) and letter not in {"": SERVING, "k": "k"}.get(now.fate, "fs"):
        letter = now.fate or "u"
    if not conditions.keeps_wounds(follower):
        lost, wound = conditions.damage_of(group), conditions.wound_of(group)
    group = without(_lettered(group, letter), "damage", "wound", "sent")
    if not (full := follower.get("hit_points")):
        return group | {"wound": wound}
    # One who stands has a hit point left.
    lost = min(lost, full - 1) if letter in "up" else lost
    return group | {"damage": [[0, lost]] * (lost > 0)}


def _company(follower: Json, now: Condition, groups: list[Json]) -> list[Json]:
    """Heads that were lost elsewhere are taken off the end, and those gained elsewhere are added."""
    found, room = [], now.heads
    for group in groups:
        kept = []
        for at in conditions.present(group):
            serves = group["members"][at] in SERVING
            if not serves or room or not now.heads:
                kept.append(at)
                room = max(room - serves, 0)
        if kept:
            group = group if len(kept) == len(group["members"]) else _resized(group, kept)
            found.append(without(group, "sent", *["damage"] * ("hit_points" not in follower)))
    if room:
        at = next((at for at, group in enumerate(found) if group["spec"].get("role") != "leader"), 0)
        troops = found[at] | {"spec": without(found[at]["spec"], "role")}
        found[at] = _resized(troops, list(range(len(troops["members"]))), room)
    if now.fate:
        gone = str.maketrans(SERVING, now.fate * len(SERVING))
        found = [_lettered(group, group["members"].translate(gone)) for group in found]
    return found


def own_name(follower: Json, group: Json) -> str:
    """Only one who was promoted out of a company has one."""
    promoted = "company" in follower and "role" in group["spec"]
    return str(group["spec"]["name"]) if promoted else ""


def body(follower: Json, history: list[Json], groups: list[Json]) -> list[Json]:
    """From the follower's groups where they are, each with somebody present. With none, they are with the party."""
    now = conditions.condition(follower, history)
    if not groups:
        size = max(now.heads, 1) if "company" in follower else 1
        spec = {"name": "", "count": size} | given(role="" if "company" in follower else "follower")
        groups = [{"id": 0, "side": "party", "spec": spec, "members": "u" * size}]
    groups = _company(follower, now, groups) if "company" in follower else [_one(follower, now, groups[0])]
    specs = (
        without(group["spec"], "hit_points", "follower") | {"name": own_name(follower, group)}
        for group in groups
    )
    return [checked("group", group | {"spec": spec}) for group, spec in zip(groups, specs, strict=True)]
