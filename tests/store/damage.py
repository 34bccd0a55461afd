"""Records in the first format, and ways to damage them at random."""

import copy
import json

from tests.store.devices import restored

ODD = [
    None,
    True,
    -3,
    0,
    1,
    2,
    7,
    41,
    10**30,
    1.5,
    "",
    "x",
    "p",
    "BX",
    "adnd1e",
    "panic",
    "leader",
    "players",
]


def record(data):
    return {"version": 1, "label": {"saved": "2026-01-01T00:00:00Z"}, "data": data}


def game(start, events=()):
    return record({"start": start, "cursor": len(events), "events": list(events)})


def file(saved, kind="fight"):
    return json.dumps(
        {"format": "morale-backup", "version": 1, "records": [{"key": f"{kind}:a", "record": saved}]}
    )


def refused_file(saved, kind="fight"):
    """An old record that does not open is restored, so that nothing is lost, and says so at its address."""
    return "cannot be opened" in restored(file(saved, kind)).go(f"#/{kind}/a").problem


def places(data):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(item, dict | list):
            yield from places(item)


def mutated(data, random):
    """One part is dropped, or replaced: more often than not by one of its own type, which gets further."""
    data = copy.deepcopy(data)
    found = list(places(data))
    holder, key = random.choice(found)
    values = ODD + [other[at] for other, at in random.sample(found, 5)]
    alike = [value for value in values if type(value) is type(holder[key])]
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(random.choice(alike if random.random() < 0.8 else values))
    return data


def try_out(table, random):
    """A fight that opened must take taps, and then open again."""
    for control in random.sample(controls := table.controls(), min(4, len(controls))):
        table.attempt(control.action, control.arg, control.value or "3")
        table.attempt("close")
    for action in ("roll", "next_round", "show_players", "close", "undo"):
        table.attempt(action)
    assert table.reload().problem == ""
