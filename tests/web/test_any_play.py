"""What holds after any run of taps, typing, reloads and a second tab. MORALE_SEEDS asks for more runs."""

import time
from copy import deepcopy
from itertools import count
from types import SimpleNamespace

import pytest

from morale.store.records.settings import remember
from morale.web.adventure.screen import AdventureScreen
from morale.web.check.screen import CheckScreen
from morale.web.party.screen import PartyScreen
from morale.web.shell.router import ROUTES
from morale.web.widgets.drafts import Drafts
from morale.web.widgets.play_screen import PlayScreen
from tests.effort import runs
from tests.web.fake import Tab
from tests.web.monkey import Monkey
from tests.web.page import attribute

SEEDS = range(runs(len(ROUTES)))
# By class or id: an open pad for real dice or an open row, and what says what was just rolled or undone.
PASSING = {"pad", "keypad", "opened", "latest", "beside-latest"}
# A device keeps one draft of each, so with two tabs at work a reload may show the other's. A search is not kept.
DRAFTS = {"finder", "taken", "setup"}


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Ids and times set the order of lists, so a seed gives the same run only if they are fixed too."""
    ticks = count(1_800_000_000)
    clock = SimpleNamespace(
        time_ns=lambda: next(ticks) * 10**9, strftime=time.strftime, gmtime=lambda: time.gmtime(next(ticks))
    )
    for module in ("envelope", "bin"):
        monkeypatch.setattr(f"morale.store.records.{module}.time", clock)


def shown(tab, skipped):
    """The screen's title, words and entries, but for the parts that a reload need not keep."""
    tab.rest()  # Forecasts come between taps.
    return [tab.app.screen.title, *contents(tab.region("screen").first("body"), skipped)]


def contents(element, skipped):
    for each in element.iter(include_text=True):
        if each.is_text_node:
            yield from each.text_content.split()
        elif {each.id, *attribute(each, "class").split()} & skipped:
            continue
        elif each.tag == "input":
            entry = attribute(each, "value") or attribute(each, "placeholder")
            yield attribute(each, "name"), entry, "checked" in each.attrs
        else:
            yield from contents(each, skipped)


def afresh(tab, *, shared=False):
    """What a reload would show, leaving the tab and its storage as they are."""
    storage = deepcopy(tab.storage)
    if shared:  # Each tab keeps to what it has open, but a device remembers only the latest.
        for name, id in {**tab.app.last_opened, "campaigns": " ".join(tab.app.shelf._recent)}.items():
            remember(storage, name, id)
    again = Tab(storage, tab.host.fragment)
    # How a list of rooms is narrowed is not kept, so it is asked for again.
    if isinstance(screen := tab.app.screen, AdventureScreen):
        again.send("look", "room", screen.query)
        if screen.doubts_only:
            again.rest().send("only_doubts")
    # The page opens again what was open, as a tap would.
    if isinstance(screen, PartyScreen) and screen.shows_gone:
        again.attempt("show_gone", "", "again")
    if isinstance(screen, AdventureScreen | PartyScreen) and screen.opened:
        again.attempt("open", screen.opened, "again")
    return again


def overwritten(tab):
    """A check's creature in doubt is in no address, only in the draft, and the device now holds another."""
    screen = tab.app.screen
    if not isinstance(screen, CheckScreen) or not screen.question:
        return False
    return Drafts(tab.storage, tab.session).get(screen.draft_key).get("form") != screen.draft


def game(tab):
    """A game's key, how far it has got, and its state."""
    if isinstance(tab.app.screen, PlayScreen):
        return tab.key, len(tab.log.done), tab.state
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_raised_a_reload_shows_the_same_and_every_step_can_be_taken_back(seed):
    monkey = Monkey(seed)
    for turn in range(64):
        tab, before = monkey.tab, game(monkey.tab)
        monkey.step()
        after = game(tab)
        taps = [event[1] for event in monkey.trail[-2:]]
        undid = taps[-1:] == ["undo"] or taps == ["undo", "sure"]
        if before and after and before[0] == after[0] and before != after and not undid:
            again = afresh(tab)
            assert game(again) == after and after[1] > before[1], monkey.trail
            for _ in range(after[1] - before[1]):
                again.send("undo")
            assert game(again) == before, monkey.trail
        if turn % 8 == 7:
            for each in monkey.tabs:
                shared = {event[0] for event in monkey.trail} != {
                    monkey.tabs.index(each)
                } or each is not monkey.tab
                if shared and overwritten(each):
                    continue
                skipped = (
                    PASSING | DRAFTS if shared or "searching" in each.host.regions["screen"] else PASSING
                )
                assert shown(afresh(each, shared=shared), skipped) == shown(each, skipped), monkey.trail


@pytest.mark.parametrize("seed", SEEDS)
def test_restoring_twice_equals_restoring_once(seed):
    monkey, backups = Monkey(seed), []
    for _ in range(3):
        for _ in range(16):
            monkey.step()
        backups.append(afresh(monkey.tab).back_up())
    for tab in (afresh(monkey.tab), Tab()):
        for backup in monkey.random.sample(backups, len(backups)):
            tab.restore(backup)
            once = dict(tab.storage.disk)
            tab.restore(backup)
            assert tab.storage.disk == once, monkey.trail
