"""Seeded random games, played with version 1 records, each with what every step showed then."""

import json
import lzma

import pytest

from tests.store.devices import every_state, upgraded
from tests.store.rich import FIXTURES
from tests.store.shown import shown
from tests.web.fake import Tab

GAMES = json.loads(lzma.decompress((FIXTURES / "played-v1.json.xz").read_bytes()))
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['kind']} {game['seed']}")


def opened(game):
    return upgraded(f"{game['kind']}:old", game["record"], Tab)


def as_json(value):
    return json.loads(json.dumps(value))


def every_step(tab):
    return as_json([shown(state) for state in every_state(tab)])


@each_game
def test_every_step_is_as_it_was_shown(game):
    tab = opened(game)
    assert every_step(tab) == game["shown"]
    cursor = json.loads(game["record"])["data"]["cursor"]
    assert len(tab.reload().log.done) == cursor
    assert as_json(shown(tab.state)) == game["shown"][cursor]


@each_game
def test_its_link_opens_as_it_was_shown(game):
    cursor = json.loads(game["record"])["data"]["cursor"]
    assert as_json(shown(Tab().go(game["link"]).state)) == game["shown"][cursor]


@each_game
def test_it_is_migrated_once_and_keeps_its_date(game):
    tab = opened(game)
    disk = tab.storage.disk
    assert tab.campaign.label(tab.key).saved == json.loads(game["record"])["label"]["saved"]
    assert tab.reload().storage.disk == disk
