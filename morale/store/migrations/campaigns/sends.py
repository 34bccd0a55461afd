"""Sending foes to a room was one step in the fight and another in the adventure. This finds each such pair."""

import re
from collections.abc import Iterator, Mapping

from morale.store.migrations.campaigns.old_records import Old

_LEFT = re.compile(r"(.+): (\d+) sent to (.+)\.")


def _arrivals(adventure: Old) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    """The number of each step in effect that brought foes to a room, with each group's name and size."""
    for at in range(1, adventure.cursor + 1):
        if "".join(adventure.lines[at]).endswith(": survivors wait here."):
            before, after = (state.get("rooms", ()) for state in adventure.states[at - 1 : at + 1])
            came = [
                group
                for was, now in zip(before, after, strict=False)
                for group in now.get("arrivals", [])[len(was.get("arrivals", ())) :]
            ]
            if any(group["side"] == "foes" for group in came):
                yield at, [(group["spec"]["name"], len(group["members"])) for group in came]


def _tells_of(lines: list[str], came: list[tuple[str, int]], said: str) -> bool:
    """Whether a fight's lines say that just those groups left, for the room that the adventure's line names."""
    left = [found for line in lines if (found := _LEFT.fullmatch(line))]
    return len(left) == len(came) and all(
        found[1].startswith(name) and found[2] == str(size) and said.startswith(f"{found[3]}: ")
        for found, (name, size) in zip(left, came, strict=True)
    )


def sends(adventure: Old, fights: Mapping[str, int], records: Mapping[str, Old]) -> dict[str, dict[int, int]]:
    """By a fight's key and the number of its step, the adventure's step. Pairs never cross.

    `fights` has the id of each of the adventure's fights, with the number of the step that makes it.
    """
    pairs: dict[str, dict[int, int]] = {}
    for at, came in _arrivals(adventure):
        # The latest fight that had begun by then is the likeliest.
        begun = (f"fight:{id}" for id in sorted(fights, reverse=True) if fights[id] < at)
        found = (
            (key, step)
            for key in begun
            if key in records and not records[key].binned
            for step in range(max(pairs.get(key, ()), default=0) + 1, records[key].cursor + 1)
            if _tells_of(records[key].lines[step], came, adventure.lines[at][0])
        )
        if pair := next(found, None):
            pairs.setdefault(pair[0], {})[pair[1]] = at
    return pairs
