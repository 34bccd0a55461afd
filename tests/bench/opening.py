"""How long a save takes to open, under CPython. Eight times the facts should take about eight times as long."""

import json
import time

from tests.web.fake import Tab
from tests.web.host import FakeStorage

FACTS = (163, 1335)


def first_version(facts):
    """A siege with a new fact on each day, as version 1 stored it."""
    units = [
        {"id": id, "side": ("defender", "attacker")[id % 2], "name": "Unit", "rating": 12} for id in range(40)
    ]
    events = []
    for day in range(1, facts + 1):
        entry = {"day": day, "id": day, "kind": "fact", "values": [["winter", str(day % 2)]]}
        events += [["go_to", {"day": day}], ["record", {"entry": entry}]]
    data = {"start": {"day": 0, "units": units}, "cursor": len(events), "events": events}
    return json.dumps({"version": 1, "label": {"saved": ""}, "data": data}, separators=(",", ":"))


def seconds(storage):
    start = time.process_time()
    assert not Tab(storage, "#/siege/a").problem
    return time.process_time() - start


def report():
    for facts in (1, *FACTS):
        storage = FakeStorage()
        storage.plant("siege:a", old := first_version(facts))
        migrating, opening = seconds(storage), seconds(storage)
        growth = sum(len(text) for key, text in storage.disk.items() if key.startswith("in/")) / len(old)
        if facts in FACTS:  # The first only imports the code.
            print(
                f"A siege of {facts:,} dated facts opens in {opening:.3f} s; from version 1, once, {migrating:.3f} s"
            )
            print(f"With its steps, it is {growth:.2f} times the size of version 1's")
