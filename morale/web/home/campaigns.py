"""Making, switching and renaming campaigns."""

from typing import Annotated

from htpy import Node, b, div, li, small, ul

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Choice, Option, Text
from morale.core.inputs import Inputs
from morale.engine.registry import FIRST, fight_entries, has_fights, name_of, preset
from morale.play.campaign.state import Settings
from morale.store.records.campaign import StoredCampaign
from morale.web.home import Do
from morale.web.widgets.parts import Ui, action, icon_button
from morale.web.widgets.screen import Answers, App, Event
from morale.web.widgets.sheets import Ask, Menu


def _id(entry: str) -> str:
    """A game's entry in the picker, as an id that a form's option can have."""
    rules, edition = preset(entry)
    return "_".join((rules, *edition.values()))


def _games(playing: str) -> dict[str, str]:
    """By their ids in the form. The game that is being played stays on offer, though it has been deleted."""
    return {_id(entry): entry for entry in (*fight_entries(), playing) if has_fights(entry)}


class Details(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = ""
    game: Annotated[str, Text("Game")] = FIRST


def _form(games: dict[str, str]) -> type[Details]:
    """The form for a campaign, with a choice of those games."""
    choice = Choice("Game", *(Option(id, name_of(entry)) for id, entry in games.items()), section=CREATURE)

    class WithGames(Details):
        game: Annotated[str, choice] = FIRST

    return WithGames


def _draft(name: str, game: str) -> dict[str, str]:
    return {"name": name, "game": _id(game) if has_fights(game) else FIRST}


def _bound(campaign: StoredCampaign) -> bool:
    """Whether it has anything that only its own game can play, though it be undone or in the bin."""
    kinds = ("follower", "patron", "adventure")
    return any(campaign.database.under(f"{campaign.prefix}{kind}:") for kind in kinds)


class Campaigns(Answers):
    def __init__(self, app: App) -> None:
        self.app = app

    def _row(self, campaign: StoredCampaign) -> Node:
        settings, current = campaign.settings, campaign is self.app.shelf.current
        return li(".row")[
            action(Do.switch, campaign.id, "hit", aria_current=current and "true")[
                b[settings.name],
                " ",
                small[name_of(settings.game), current and " · open now"],
            ],
            icon_button(Do.manage_campaign, "menu", f"Manage {settings.name}", campaign.id),
        ]

    def on_campaigns(self, event: Event) -> None:
        rows = [self._row(each) for each in self.app.shelf.campaigns()]
        new = action(Do.new_campaign, style="wide")["New campaign"]
        self.app.sheet = Menu(self.app, "Campaigns", [rows and ul(".card.plain.padded.campaigns")[rows], new])

    def on_switch(self, event: Event) -> None:
        self.app.shelf.choose(self.app.shelf.campaign(event.arg))
        self.app.sheet = None

    def on_new_campaign(self, event: Event) -> None:
        shelf = self.app.shelf
        games = _games(shelf.current.settings.game)

        def make(given: Details) -> None:
            entry = games[given.game]
            campaign = shelf.unmade(Settings(given.name or name_of(entry), entry))
            campaign.put_settings(campaign.settings)
            shelf.choose(campaign)

        self.app.sheet = sheet = Ask(
            self.app, "New campaign", _form(games), make, _draft("", shelf.current.settings.game)
        )
        sheet.button = "Begin the campaign"

    def on_manage_campaign(self, event: Event) -> None:
        campaign = self.app.shelf.campaign(event.arg)
        settings = campaign.settings
        games = _games(settings.game)

        def change(given: Details) -> None:
            entry = games[given.game]
            if preset(entry)[0] != preset(settings.game)[0] and _bound(campaign):
                raise MoraleError(
                    "Its followers and adventures are for its game. For another game, begin a new campaign."
                )
            campaign.put_settings(campaign.settings._replace(name=given.name or name_of(entry), game=entry))
            if campaign is self.app.shelf.current:
                self.app.shelf.last_game = entry

        below = div(".choices")[
            action(Do.back_up, campaign.id)["Back it up"], action(Ui.delete, campaign.key, "danger")["Delete"]
        ]
        draft = _draft(settings.name, settings.game)
        self.app.sheet = Ask(self.app, settings.name, _form(games), change, draft, new=False, below=below)
