"""A fight from another device tells of another party."""

import pytest

from tests.web.referee import Referee, fight


def murder(table):
    return table.mark(1, "Surrendered").mark(1, "Prisoner killed")


def known(table):
    """Whether the party's next fight begins with the name of killing prisoners."""
    return Referee(table.storage).start("bx").state.prisoners_killed


@pytest.mark.parametrize("ours", [False, True])
def test_nothing_done_in_a_fight_from_a_link_reaches_our_party(ours):
    table = murder(fight("bx", count=6)) if ours else fight("bx")
    table.go(murder(fight("bx", count=6)).link())
    assert known(table) == ours
    assert known(table.send("forgive")) == ours
    assert known(murder(table)) == ours
    for step in ("undo", "redo"):
        while table.offers(step):
            assert known(table.send(step)) == ours


def test_a_fight_begun_here_sets_and_clears_the_record_and_an_older_backup_does_not():
    table = murder(fight("bx", count=6))
    backup = table.back_up()
    assert known(table)
    assert not known(table.start("bx").send("forgive"))
    table.restore(backup)
    assert not known(table)
