"""A fight's or a siege's state in the new format, and the groups that stand for followers in it."""

from collections.abc import Collection, Mapping
from typing import Any

from morale.store.migrations import siege_moves
from morale.store.migrations.campaigns import conditions, words
from morale.store.migrations.campaigns.bodies import own_name
from morale.store.migrations.campaigns.old_records import DAMAGE, VERSIONS, Old, check
from morale.store.migrations.campaigns.shapes import Json, checked, given, without

MOST_GROUPS = 50


def _plain(group: Json) -> Json:
    return group | {"spec": without(group["spec"], "follower")} if "follower" in group["spec"] else group


def _seat(follower: Json, group: Json) -> Json:
    name = own_name(follower, group) or follower["name"]
    spec = {"name": name, "count": 0, "follower": group["spec"]["follower"]}
    return {"id": group["id"], "side": group["side"], "spec": spec, "members": ""}


def _losses(group: Json, id: int) -> list[Json]:
    letters = (group["members"][at] for at in conditions.present(group))
    lost = "".join(letter for letter in letters if letter in conditions.LOSSES)
    spec = {"name": group["spec"]["name"], "count": len(lost)}
    return [checked("group", {"id": id, "side": group["side"], "spec": spec, "members": lost})] * bool(lost)


def seated(
    groups: list[Json], followers: Mapping[str, Old], here: Mapping[str, Collection[int]], top: int = 0
) -> list[Json]:
    """The groups of these `followers` become seats. Those of any other become plain.

    `here` has the ids in the body of each who is in this place. The losses of a company that is elsewhere get
    ids above `top`.
    """
    found, seen, spare = [], set(), MOST_GROUPS - len(groups)
    for group in groups:
        if (key := group["spec"].get("follower")) not in followers:
            found.append(_plain(group))
            continue
        follower = followers[key].now
        # One who joined twice has one seat.
        if group["id"] in here[key] if key in here else key not in seen:
            found.append(_seat(follower, group))
        seen.add(key)
        if key not in here and "company" in follower and spare > 0:
            losses = _losses(group, top + group["id"])
            found += losses
            spare -= len(losses)
    return found


def fight_state(
    state: Json, groups: list[Json], name: str = "", room: Any = None, ruled: bool = False
) -> Json:
    own = given(groups=groups, room=room, name=name, ruled=ruled, told=words.told(state))
    return without(state, "groups", "room", "ruled") | own


def link_state(kind: str, version: int, start: Any) -> Any:
    """What a fight's or a siege's link of version 1 or 2 holds, as version 3. Raises ValueError if damaged."""
    if kind not in ("fight", "siege") or not 1 <= version <= VERSIONS[kind]:
        raise ValueError("version")
    try:
        check(kind, state := checked(kind, start))
        if kind == "siege":
            return checked(kind, siege_moves.adopted(state))
        return fight_state(state, seated(state.get("groups", []), {}, {}))
    except DAMAGE:
        raise ValueError("damaged") from None
