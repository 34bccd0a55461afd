"""A fight from another device tells of another party."""

import pytest

from morale.store.records.party import kills_prisoners, set_kills_prisoners
from tests.web.referee import Referee, fight


def murder(table):
    return table.mark(1, "Surrendered").mark(1, "Prisoner killed")


def known(table):
    return kills_prisoners(table.app.shelf)


@pytest.fixture(params=["link", "backup"])
def visitor(request):
    """A fight in which a prisoner was killed elsewhere."""
    far, table = murder(fight("bx", count=6)), Referee()
    if request.param == "link":
        return table.go(far.link())
    address = far.host.fragment
    far.send("delete", *far.storage.records("party"))
    table.restore(far.back_up())
    return table.go(address)


@pytest.mark.parametrize("ours", [False, True])
def test_clearing_undoing_and_redoing_leave_this_devices_record_alone(visitor, ours):
    set_kills_prisoners(visitor.app.shelf, ours)
    assert known(visitor.send("forgive")) == ours
    for step in ("undo", "redo"):
        while visitor.offers(step):
            assert known(visitor.send(step)) == ours


def test_a_prisoner_killed_in_it_here_counts_and_can_be_taken_back(visitor):
    assert known(murder(visitor))
    assert not known(visitor.reload().tap("Undo"))
    assert known(visitor.tap("Redo"))
    assert not known(visitor.send("forgive"))
    assert known(visitor.tap("Undo"))


def test_a_fight_begun_here_sets_and_clears_the_record_and_an_older_backup_does_not():
    table = murder(fight("bx", count=6))
    backup = table.back_up()
    assert known(table)
    assert not known(table.start("bx").send("forgive"))
    table.restore(backup)
    assert not known(table)
