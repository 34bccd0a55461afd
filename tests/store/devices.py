"""Devices with something stored on them, and ways to walk a screen's log."""

import json
import lzma

from morale.web.widgets.screen import Event
from tests.store.rich import FIXTURES
from tests.web.host import FakeStorage
from tests.web.referee import Referee


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def packed_fixture(name):
    return json.loads(lzma.decompress((FIXTURES / f"{name}.json.xz").read_bytes()))


def address(name):
    """Of a record, from its key or its name in the database."""
    return "#/" + name.rpartition("/")[2].replace(":", "/")


def upgraded(key, text, tab=Referee):
    """A device on which a release before campaigns stored one record, opened at that record."""
    (storage := FakeStorage()).plant(key, text)
    return tab(storage, address(key))


def restored(text, tab=Referee):
    table = tab()
    assert table.restore(text).startswith("Restored")
    return table


def undo(table):
    """With whatever rests on the step."""
    table.send("undo")
    return table.send("sure") if table.app.sheet else table


def rewind(table, steps):
    """Takes back steps on which nothing else rests. The taps arrive together, so the screen is drawn only once."""
    expected = table.campaign.log(table.key).done[: -steps or None]
    table.handle(*[Event("undo")] * steps)
    assert (table.app.error, table.campaign.log(table.key).done) == ("", expected)


def every_state(table):
    """From the start to the last step that can be redone. It leaves the screen where it was."""
    done, undone = map(len, table.campaign.log(table.key))
    rewind(table, done)
    states = [table.state, *(table.send("redo").state for _ in range(done + undone))]
    rewind(table, undone)
    return states


def unnamed(state):
    return state._replace(name="")
