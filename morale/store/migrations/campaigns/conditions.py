"""A follower's state, heads and wounds as the old history summed them, and what a step added to that history."""

from typing import NamedTuple

from morale.store.migrations.campaigns.old_records import MOST_HEADS, Old
from morale.store.migrations.campaigns.shapes import Json, given

# By its letter, the kind of entry that tells of a loss, and the state that it leaves one follower in.
LOSSES = {"k": ("died", "dead"), "f": ("ran", "left"), "s": ("surrendered", "left")}
# The stored numbers of the wounds, lightest first, each with the twelfths of the hit points that it takes.
WOUNDS = {0: 0, 1: 0, 2: 3, 4: 4, 3: 6, 5: 8, 6: 12}


class Condition(NamedTuple):
    # The letter of those who no longer serve, or nothing.
    fate: str
    heads: int
    lost: int
    wound: int


def condition(follower: Json, history: list[Json]) -> Condition:
    fate, last_loss = "", "f"
    heads, lost, wound = follower.get("company", 1), 0, 0
    for entry in history:
        letter = {"died": "k", "surrendered": "s"}.get(entry.get("kind", ""), "f")
        if "state" in entry:
            fate = {"serving": "", "dead": "k"}.get(entry["state"], "s" if letter == "s" else "f")
        lost, wound = max(lost + entry.get("hurt", 0), 0), entry.get("wound", wound)
        heads = min(max(heads + entry.get("heads", 0), 0), MOST_HEADS)
        if entry.get("heads", 0) < 0:
            last_loss = letter
    return Condition(fate or ("" if heads else last_loss), heads, lost, wound)


def keeps_wounds(follower: Json) -> bool:
    """A record from the first release did not, until a later one wrote of a wound in it."""
    return any(entry.get("kind") in ("hired", "wounded", "healed") for entry in follower.get("history", ()))


def keeps_state(follower: Json) -> bool:
    return keeps_wounds(follower) or any("state" in entry for entry in follower.get("history", ()))


def groups_of(key: str, groups: list[Json]) -> list[Json]:
    return [group for group in groups if group["spec"].get("follower") == key]


def present(group: Json) -> list[int]:
    """The members who have not been sent on."""
    return [at for at in range(len(group["members"])) if at not in group.get("sent", ())]


def damage_of(group: Json) -> int:
    return int(dict(group.get("damage", ())).get(0, 0))


def wound_of(group: Json) -> int:
    if "hit_points" not in group["spec"]:
        return int(group.get("wound", 0))
    lost, full = damage_of(group), group["spec"]["hit_points"][0]
    return (
        [wound for wound, twelfths in WOUNDS.items() if lost * 12 >= twelfths * full][-1] if lost > 0 else 0
    )


def _gone(groups: list[Json], letter: str) -> int:
    return sum(group["members"][at] == letter for group in groups for at in present(group))


def _of_a_company(old: list[Json], new: list[Json]) -> list[Json]:
    changes = ((_gone(old, letter) - _gone(new, letter), kind) for letter, (kind, _) in LOSSES.items())
    return [
        {"kind": kind if heads < 0 else "returned", "heads": heads}
        for heads, kind in sorted(changes, reverse=True)
        if heads
    ]


def _of_one(follower: Json, now: Condition, old: Json, new: Json) -> list[Json]:
    entries: list[Json] = []
    if "hit_points" in follower and "hit_points" in new["spec"]:
        if damage_of(old) != damage_of(new) and (hurt := damage_of(new) - now.lost):
            entries.append({"kind": "wounded" if hurt > 0 else "healed", "hurt": hurt})
    elif wound_of(old) != (wound := wound_of(new)) != now.wound:
        worse = (WOUNDS.get(wound, 0), wound) > (WOUNDS.get(now.wound, 0), now.wound)
        entries.append({"kind": "wounded" if worse else "healed", "wound": wound})
    was, fate = ([letter for letter in LOSSES if _gone([group], letter)] for group in (old, new))
    if fate != was and (now.fate != "k" or "k" in was):
        kind, state = LOSSES[fate[0]] if fate else ("returned", "serving")
        entries.append({"kind": kind, "state": state})
    return entries


def histories(follower: Old, fight: Old) -> list[list[Json]]:
    """The follower's history at each state of a fight.

    Undo removed a step's entries, so the wounds and losses of the undone steps are told again.
    """
    history: list[Json] = follower.now.get("history", [])
    found = [
        [entry for entry in history if entry.get("source") != fight.key or entry.get("step", 0) <= at]
        for at in range(fight.cursor)
    ]
    found.append(history)
    for before, after in zip(fight.states[fight.cursor :], fight.states[fight.cursor + 1 :], strict=False):
        old, new = (groups_of(follower.key, state.get("groups", [])) for state in (before, after))
        if old and new and old != new:
            if "company" in follower.now:
                entries = _of_a_company(old, new)
            else:
                entries = _of_one(follower.now, condition(follower.now, history), old[0], new[0])
            history = history + [entry | given(date=fight.label["saved"][:10]) for entry in entries]
        found.append(history)
    return found
