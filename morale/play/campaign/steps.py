"""A step: everything that one tap changes, in however many records."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from morale.play.campaign.accounts import deeds_between
from morale.play.campaign.deeds import Deed, this_evening
from morale.play.campaign.state import Campaign, Log, Sections, Step, id_of


def today() -> str:
    return time.strftime("%Y-%m-%d")


class Change:
    """A step while it is being made. It reads its own changes, and nobody else sees them yet."""

    def __init__(self, campaign: Campaign, says: str) -> None:
        self.campaign, self.says = campaign, says
        self.values: dict[str, Any] = {}
        self.lines: dict[str, tuple[str, list[str]]] = {}
        self.deeds: list[Deed] = []
        # Screens whose log tells of this step, though they are not being played. Continue does not turn to them.
        self.in_passing: set[str] = set()

    def get(self, key: str) -> Any:
        return self.values[key] if key in self.values else self.campaign.get(key)

    def is_binned(self, key: str) -> bool:
        return self.campaign.is_binned(key)

    def put(self, key: str, value: Any) -> None:
        self.values[key] = value

    def say(self, screen: str, when: str, lines: list[str]) -> None:
        """Puts the step in a screen's log, and so under its Undo."""
        self.lines[screen] = when, self.lines.get(screen, (when, []))[1] + lines
        self.says = self.says or "".join(lines[:1])

    def note(self, deed: Deed) -> None:
        """Puts a deed in the evening's recap, for as long as this step is in effect."""
        self.deeds.append(deed)


@contextmanager
def step(campaign: Campaign, says: str = "") -> Iterator[Change]:
    """`says` names a step that is in no screen's log. One that is refused, by raising, changes nothing."""
    with campaign.transaction():
        change = Change(campaign, says)
        yield change
        _record(change)


def _deeds(change: Change) -> tuple[Deed, ...]:
    """Those that were noted, and those that its changes show. A prisoner who is recruited is not hired as well."""
    campaign = change.campaign
    shown = (
        each for key, value in change.values.items() for each in deeds_between(key, campaign.get(key), value)
    )
    recruits = any(each.kind == "recruited" for each in change.deeds)
    return (*change.deeds, *(each for each in shown if not (recruits and each.kind == "hired")))


def _record(change: Change) -> None:
    campaign = change.campaign
    id, changes = id_of(campaign.new_key("step")), {}
    deeds = _deeds(change)
    evening = this_evening() if deeds else ""
    for key, value in change.values.items():
        if value != campaign.get(key):
            before = campaign.last(key)
            changes[key] = campaign.write(key, value, id), before
    for screen in change.lines:
        for undone in campaign.log(screen).undone:
            _discard(campaign, undone)
        campaign.put_log(screen, Log((*campaign.log(screen).done, id)))
        if screen not in change.in_passing:
            campaign.touch(screen)
    if changes or change.lines:
        campaign.put_step(id, Step(change.says, change.lines, changes, evening=evening))
        campaign.put_deeds(evening, id, deeds)


def _discard(campaign: Campaign, id: str) -> None:
    """Play has gone another way, so an undone step can no longer be redone, on any screen."""
    if found := campaign.step(id):
        for screen in found.lines:
            done, undone = campaign.log(screen)
            campaign.put_log(screen, Log(done, tuple(each for each in undone if each != id)))
        campaign.put_step(id, None)


def latest(campaign: Campaign, screen: str) -> list[str]:
    """The lines of a screen's last step."""
    found = next((campaign.step(id) for id in campaign.log(screen).done[-1:]), None)
    return found.lines[screen][1] if found and screen in found.lines else []


def read_log(campaign: Campaign, screen: str) -> Sections:
    done = campaign.log(screen).done
    campaign.expect(f"step:{id}" for id in done)
    said = (found.lines[screen] for id in done if (found := campaign.step(id)) and screen in found.lines)
    return campaign.opening(screen) + [
        (when, [line for _, lines in steps for line in lines])
        for when, steps in groupby(said, lambda each: each[0])
    ]
