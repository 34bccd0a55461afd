"""The steps of a campaign's sieges."""

from collections.abc import Iterable

from morale.core.errors import MoraleError
from morale.engine.registry import rule_set
from morale.play.campaign.state import Campaign, Label
from morale.play.campaign.steps import step
from morale.play.events import Event, Together
from morale.play.siege.events import Followed, Muster, new_unit_id
from morale.play.siege.setup import setting_up
from morale.play.siege.state import Side, Siege, Unit
from morale.rules import siege as rules


def begin(campaign: Campaign, siege: Siege, events: Iterable[Event[Siege]] = ()) -> str:
    """The events are part of its start, so that Undo cannot empty it."""
    siege = Together(tuple(events)).apply(siege)[0]
    with step(campaign, f"{siege.name} begins.") as change:
        change.put(key := campaign.new_key("siege"), siege)
        campaign.put_opening(key, [("At the start", siege.line_up)])
        return key


def play(campaign: Campaign, key: str, event: Event[Siege]) -> None:
    with step(campaign) as change:
        siege, lines = Followed(event).apply(before := change.get(key))
        change.put(key, siege)
        change.say(key, siege.when, lines)
        if any(unit.company for unit in before.units):
            from morale.play.campaign.companies import follow_siege  # It loads the fight's modules.

            follow_siege(change, key, before, siege)


def companies_for(campaign: Campaign, key: str) -> dict[str, Label]:
    """The party's companies that could join a siege."""
    labels = campaign.labels("follower").items()
    able = {each: label for each, label in labels if label.state == "serving" and label.place != key}
    campaign.expect(able)
    return {each: label for each, label in able.items() if campaign.get(each).company}


def enlist(campaign: Campaign, key: str, company: str, side: Side) -> None:
    """Calls a company from wherever it is. Its rating has the nearest chance to hold to that of its own game."""
    from morale.engine.comparison import nearest_score, shown
    from morale.play.campaign.places import call
    from morale.play.campaign.seats import scored

    if company not in companies_for(campaign, key):
        raise MoraleError("That company is here already, or no longer serves.")
    with step(campaign) as change:
        call(change, company)
        change.put(company, change.get(company)._replace(place=key))
        who, siege = scored(change, change.get(company)), change.get(key)
        own = rule_set(who.rules)
        check = own.assess(own.situation.of(dict(who.values)))
        rating = nearest_score(rules.MORALE, check.hold_chance)
        unit = Unit(new_unit_id(siege), side, who.name, rating, since=0 if setting_up(siege) else siege.day)
        converted = "" if check.dice == rules.DICE else f"{shown(own, who.morale)} on {check.dice}"
        unit = unit._replace(strength=who.fit, converted=converted, company=company)
        siege, lines = Followed(Muster((unit,))).apply(siege)
        change.put(key, siege)
        change.say(key, siege.when, lines)
