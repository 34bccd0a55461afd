"""The steps of a campaign's sieges."""

from collections.abc import Iterable

from morale.play.campaign.state import Campaign
from morale.play.campaign.steps import step
from morale.play.events import Event, Together
from morale.play.siege.events import Followed
from morale.play.siege.state import Siege


def begin(campaign: Campaign, siege: Siege, events: Iterable[Event[Siege]] = ()) -> str:
    """The events are part of its start, so that Undo cannot empty it."""
    siege = Together(tuple(events)).apply(siege)[0]
    with step(campaign, f"{siege.name} begins.") as change:
        change.put(key := campaign.new_key("siege"), siege)
        campaign.put_opening(key, [("At the start", siege.line_up)])
        return key


def play(campaign: Campaign, key: str, event: Event[Siege]) -> None:
    with step(campaign) as change:
        siege, lines = Followed(event).apply(change.get(key))
        change.put(key, siege)
        change.say(key, siege.when, lines)
