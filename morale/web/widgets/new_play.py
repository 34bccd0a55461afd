"""Which campaign something new belongs to."""

from morale.engine.registry import name_of, preset
from morale.play.campaign.state import id_of, kind_of
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.store.records.games import list_game
from morale.store.records.settings import recall
from morale.web.widgets.screen import App


def address_of(key: str) -> Address:
    return Address((kind_of(key), id_of(key)), {})


def campaign_for_link(app: App, entry: str) -> StoredCampaign:
    """For a link that asks for something new in a game. It switches no campaign, and makes none but the first."""
    from morale.store.links.play import guest

    shelf = app.shelf
    if found := shelf.existing(entry) or shelf.of_rules(preset(entry)[0]):
        return found
    picked = recall(shelf.storage, "rules")
    if not shelf.own() and preset(picked or entry)[0] == preset(entry)[0]:
        return shelf.for_game(entry)
    return guest(shelf, f"{name_of(entry)} (from a link)", entry)


def open_new(app: App, campaign: StoredCampaign, key: str, *, push: bool = False) -> None:
    """Goes to what the referee has just made, in the campaign that it was made in."""
    switches = campaign is not app.shelf.current and bool(app.shelf.campaigns()[1:])
    app.shelf.choose(campaign)
    app.go(address_of(key), push=push)
    if switches:
        app.say(f"This is in the campaign “{campaign.settings.name}”.")


def keep_adventure_file(app: App, text: str) -> None:
    from morale.play.campaign import adventures
    from morale.store.backup.adventure_file import from_file

    adventure = from_file(text)
    list_game(app.database, adventure.entry)
    campaign = app.shelf.for_game(adventure.entry)
    open_new(app, campaign, adventures.begin(campaign, adventure))
