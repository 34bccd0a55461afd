"""What holds of a campaign after any play. MORALE_SEEDS asks for more runs."""

from contextlib import suppress

import pytest

from morale.core.errors import MoraleError
from morale.core.inputs import Inputs
from morale.engine import registry
from morale.play.campaign import rooms, undo
from morale.play.campaign.adventures import adventure_at
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import PARTY
from morale.play.campaign.steps import read_log
from tests.campaign.census import parsed, records
from tests.campaign.device import WriteFailed, opened
from tests.campaign.moves import WEIGHTS
from tests.campaign.referee import OF_THE_DEVICE, Referee
from tests.changed_game import changed_game, with_morale, with_tracker
from tests.effort import runs

TURNS = 100


def test_the_play_makes_every_move():
    missing = {*WEIGHTS, *OF_THE_DEVICE}
    for seed in range(20):
        if missing:
            missing -= played(seed).made.keys()
    assert not missing


def played(seed, turns=TURNS, **options):
    referee = Referee(seed, **options)
    for _ in range(turns):
        referee.play()
    return referee


@pytest.mark.parametrize("seed", range(runs(4)))
def test_every_creature_is_in_one_place_and_heads_change_only_by_a_step_that_says_so(seed):
    assert played(seed, counting=True).made.total() > TURNS / 4


def but_for_dates(disk):
    """An Undo dates the labels that it touches."""
    return {
        name: parsed(text) | {"saved": ""} if "/label/" in name else text if "/log/" in name else parsed(text)
        for name, text in disk.items()
    }


def screens(campaign):
    return [PARTY, *campaign.labels("fight"), *campaign.labels("adventure")]


@pytest.mark.parametrize("seed", range(runs(4)))
def test_undo_then_redo_changes_nothing_on_any_screen(seed):
    referee, undone = Referee(seed), 0
    for turn in range(TURNS):
        referee.play()
        if turn % 25 != 24:
            continue
        before = but_for_dates(referee.disk)
        for screen in screens(opened(referee.disk).shelf.campaign(referee.id)):
            disk = dict(referee.disk)
            campaign = opened(disk).shelf.campaign(referee.id)
            taken_back = 0
            try:
                while taken_back < 3 and campaign.log(screen).done:
                    undo.undo(campaign, screen)
                    taken_back += 1
            except MoraleError as refusal:
                assert str(refusal) == undo.GONE and referee.made["purge"]
            for _ in range(taken_back):
                undo.redo(opened(disk).shelf.campaign(referee.id), screen)
            assert but_for_dates(disk) == before, (turn, screen)
            undone += taken_back
    assert undone


@pytest.mark.parametrize("seed", range(runs(4)))
def test_a_refused_step_changes_nothing_wherever_the_write_fails(seed):
    referee = Referee(seed)
    for turn in range(TURNS // 2):
        tab, before = referee.tab, dict(referee.disk)
        for tab.fails_at in range(1, writes_of(referee) + 1) if turn % 3 == seed % 3 else ():
            with pytest.raises(WriteFailed):
                referee.attempt()
            assert referee.disk == before, referee.move
            for key in list(tab.written):
                assert tab.tap(lambda tab=tab, key=key: tab.get(key)) == before.get(key), referee.move
        tab.fails_at = None
        referee.play()


def writes_of(referee):
    """How many writes the next move makes, found by making it on a copy of the device."""
    tab, disk = referee.tab, referee.disk
    referee.tab = opened(copy := dict(disk))
    referee.disk = copy
    with suppress(MoraleError):
        referee.attempt()
    written, referee.tab, referee.disk = referee.tab.written, tab, disk
    return len(written)


def reading(disk, id):
    """All that a campaign says of its past."""
    campaign = opened(disk).shelf.campaign(id)
    found = [campaign.settings, {key: campaign.get(key) for key in records(disk, id)}]
    found += [read_log(campaign, screen) for screen in screens(campaign)]
    found += [campaign.labels(kind) for kind in ("fight", "adventure", "follower", "patron")]
    for key in campaign.labels("fight"):
        fight = fight_at(campaign, key)
        checks = [nerve.last for group in fight.groups for nerve in group.nerves if nerve.last]
        found += [fight.line_up, checks, [fight.band(each.outcome) for each in checks]]
    for key in campaign.labels("adventure"):
        for room in adventure_at(campaign, key).rooms:
            found += [rooms.state_of(campaign, room), rooms.ending(campaign, room)]
            found += [(group.name(), group.members) for group in room.groups]
    return found


def reworded(game):
    bands = (band._replace(headline="New", sentence="New.") for band in game.morale.bands)
    return with_morale(game, bands=tuple(bands))


CHANGES = {
    "outcomes reworded": reworded,
    "outcomes removed": lambda game: with_morale(game, bands=()),
    "fields removed": lambda game: with_morale(game, situation=Inputs)._replace(variant=None),
    "followers removed": lambda game: with_tracker(game, service=None)._replace(variant=None),
    "other rolls removed": lambda game: game._replace(procedures={}),
}


@pytest.mark.parametrize("seed", range(runs(4)))
def test_with_the_rules_changed_or_removed_a_save_opens_and_reads_the_same(seed):
    referee = played(seed, TURNS // 2)
    before = reading(referee.disk, "first")
    game = before[0].game.partition("?")[0]
    for name, change in CHANGES.items():
        with changed_game(game, change):
            assert reading(referee.disk, "first") == before, name
    with changed_game(game, lambda same: same), pytest.MonkeyPatch.context() as patch:
        patch.delitem(registry.RULE_SETS, game)
        with pytest.raises(MoraleError, match="no game"):
            registry.game_of(game)
        assert reading(referee.disk, "first") == before, "game removed"
