"""Records as version 1 wrote them. A fight or a siege was a list of events, so each is carried out once more.

This package is frozen. It has its own states, rules and words, so that no change to the app can alter an old save.
"""

from importlib import import_module
from typing import Annotated, Any, NamedTuple

from morale.store.migrations.version1.shapes import Values, Writer, read, within

MOST_EVENTS = 5000


def replay(kind: str, data: Any) -> tuple[list[tuple[Any, list[str]]], int]:
    """The version 2 state and the log lines of the start and of every step, and the cursor.

    States share the parts that a step left alone, so copy a part before changing it.
    Raises ValueError for damaged data. Whether a game's fields take their values is left to whoever opens it.
    """
    if kind not in ("fight", "siege"):
        raise ValueError("not a fight or a siege")
    start, events, cursor = _parts(data)
    # Loaded by kind, so that opening a fight does not pay for a siege.
    module = import_module(f"{__name__}.{kind}.events")
    state, writer = read(module.STATE, start), Writer()
    state.verify()
    steps: list[tuple[Any, list[str]]] = [(writer.write(state), [])]
    for event in events:
        match event:
            case [str(name), fields] if name in module.EVENTS:
                state, lines = read(module.EVENTS[name], fields).apply(state)
                steps.append((writer.write(state), lines))
            case _:
                raise ValueError("not an event")
    return steps, cursor


def _parts(data: Any) -> tuple[Any, list[Any], int]:
    match data:
        case {"start": start, "events": list(events), "cursor": cursor}:
            within(len(events), range(MOST_EVENTS + 1), "events")
            if type(cursor) is not int or not 0 <= cursor <= len(events):
                raise ValueError("cursor")
            return start, events, cursor
        case {"start": start} if len(data) == 1:
            return start, [], 0
    raise ValueError("not a game")


class Adjustment(NamedTuple):
    value: int
    note: str


class Follower(NamedTuple):
    name: str
    rules: str
    factors: Values = ()
    adjustments: Annotated[tuple[Adjustment, ...], range(201)] = ()


def follower(data: Any) -> Any:
    """A follower at version 2. Its adjustments begin its history, undated.

    Defaults are left out, as they are in saving, so that a restore knows the same follower again.
    """
    adjustments = read(Follower, data).adjustments
    history = [{key: item for key, item in each._asdict().items() if item} for each in adjustments]
    rest = {key: item for key, item in data.items() if key != "adjustments"}
    return rest | ({"history": history} if history else {})
