"""Foes who fled and were sent nowhere. They are at large, and stay in their fight's record until they are moved."""

from morale.core.errors import MoraleError
from morale.play.campaign import rooms
from morale.play.campaign.adventures import WHEN
from morale.play.campaign.fights import Members, assemble
from morale.play.campaign.places import fight_at, take
from morale.play.campaign.state import Campaign, Label, id_of
from morale.play.campaign.steps import Change, step
from morale.play.fight.aftermath import in_flight


def at_large(campaign: Campaign, adventure: str = "") -> dict[str, Label]:
    """By fight, the latest first: an adventure's runaways, or with none given, those of no adventure."""
    found = campaign.fights_with("at_large").items()
    listed = {key: label for key, label in found if not campaign.is_binned(key)}
    if adventure:
        return {key: label for key, label in listed.items() if label.adventure == id_of(adventure)}
    kept = set(map(id_of, campaign.labels("adventure")))
    return {key: label for key, label in listed.items() if label.adventure not in kept}


def _runaways(campaign: Campaign, key: str) -> Members:
    if campaign.is_binned(key) or not (who := in_flight(fight_at(campaign, key), "foes")):
        raise MoraleError("They are no longer at large.")
    return who


def _tell_adventure(change: Change, key: str, news: str) -> None:
    change.in_passing.add(key)
    label = change.campaign.label(key)
    if label and label.adventure and change.get(adventure := f"adventure:{label.adventure}"):
        change.say(adventure, WHEN, [f"{label.at_large}: {news}."])


def meet(campaign: Campaign, key: str) -> str:
    """Begins a fight between the party and a fight's runaways."""
    who, old = _runaways(campaign, key), fight_at(campaign, key)
    name = f"{old.group(min(who)).spec.name[:66]}, met again"
    empty = old._replace(round=1, groups=(), winning=None, room=None, name=name, prisoners_killed=False)
    with step(campaign) as change:
        _tell_adventure(change, key, "met again")
        return assemble(change, empty, groups=take(change, key, who, "a new fight"), party=True)


def place(campaign: Campaign, key: str, room: str) -> None:
    with step(campaign) as change:
        change.in_passing.add(key)
        rooms.reach(change, key, _runaways(campaign, key), room)


def write_off(campaign: Campaign, key: str) -> None:
    """Takes runaways off the list of those at large."""
    who = _runaways(campaign, key)
    with step(campaign) as change:
        _tell_adventure(change, key, "gone for good")
        take(change, key, who, "parts unknown")
