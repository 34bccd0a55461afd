"""Games, from version 1 to 2. Version 1 listed what was done, so each event is carried out once more.

The events hold their dice and outcomes, so today's rules decide only what is still owed.
tests/store/test_played_v1.py holds every step to what version 1 showed.
"""

from typing import Any

from morale.play.history import MOST_EVENTS, Step
from morale.store.migrations import fight_events, siege_events
from morale.store.records.effects import write_step
from morale.store.records.envelope import read_item
from morale.store.records.saves import state_of
from morale.store.records.shapes import from_json, within

EVENTS = {"fight": fight_events.EVENTS, "siege": siege_events.EVENTS}


def migrate(kind: str, data: Any) -> Any:
    match data:
        case {"start": start, "events": list(done), "cursor": cursor}:
            within(len(done), range(MOST_EVENTS + 1), "events")
        case {"start": _} if len(data) == 1:
            return data
        case _:
            raise ValueError("not a game")
    state, steps = read_item(state_of(kind), start), []
    for event in done:
        match event:
            case [str(name), fields] if name in EVENTS[kind]:
                step = Step(*from_json(EVENTS[kind][name], fields).apply(state))
                steps.append(write_step(state, step))
                state = step.state
            case _:
                raise ValueError("not an event")
    return {"start": start, "cursor": cursor, "steps": steps}
