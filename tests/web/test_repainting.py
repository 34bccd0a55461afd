"""The page is repainted after another tab's save, and after any wait for the database."""

import pytest

from morale.web.widgets.screen import Event
from tests.web.referee import fight
from tests.web.sieges import siege

PLACES = {
    "a fight": lambda: fight("bx", count=4).players(3).kill(1).roll(1, 2),
    "a siege": lambda: siege().day(30),
    "the saves": lambda: fight("bx").go("#/saved"),
}


@pytest.mark.parametrize("place", PLACES)
def test_every_sheet_is_the_same_after_a_repaint(place):
    opened = 0
    for control in PLACES[place]().controls():
        tab = PLACES[place]()
        tab.attempt(*next(each for each in tab.controls() if each.label == control.label)[:3])
        if sheet := tab.host.regions["sheet"]:
            opened += 1
            tab.attempt("storage")
            assert tab.host.regions["sheet"] == sheet
    assert opened


@pytest.mark.parametrize("address", ["#/saved", "#/campaign", "#/followers"])
@pytest.mark.parametrize("answers_before", range(3))
def test_a_screen_is_shown_though_the_timer_fires_while_it_waits_for_the_database(address, answers_before):
    tab = fight("bx").kill(1).go("#/more").reload()
    expected = type(tab)(tab.storage).go(address).host.title
    tab.app.handle(Event("address", value=address))
    for _ in range(answers_before):
        if tab.host.told:
            tab.app.handle(tab.host.told.pop(0))
    tab.handle(Event("idle"))
    assert tab.host.title == expected != "More · Morale"
