"""Making, switching and renaming campaigns."""

from typing import Annotated

from htpy import Node, b, div, li, small, ul

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Choice, Option, Text
from morale.core.inputs import Inputs
from morale.engine.registry import PICKER, fight_rules, preset
from morale.play.campaign.state import Settings
from morale.store.records.campaign import StoredCampaign
from morale.web.home import Do
from morale.web.widgets.parts import Ui, action, icon_button
from morale.web.widgets.screen import Answers, App, Event
from morale.web.widgets.sheets import Ask, Menu

# By an id that a form can hold.
GAMES = {
    "_".join(filter(None, (id, *edition.values()))): e
    for e in PICKER
    for id, edition in [preset(e)]
    if id in fight_rules()
}


class Details(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = ""
    game: Annotated[
        str, Choice("Game", *(Option(id, PICKER[e]) for id, e in GAMES.items()), section=CREATURE)
    ] = "bx"


def _draft(name: str, game: str) -> dict[str, str]:
    return {"name": name, "game": next((id for id, entry in GAMES.items() if entry == game), "bx")}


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
                small[PICKER.get(settings.game, settings.game), current and " · open now"],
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

        def make(given: Details) -> None:
            entry = GAMES[given.game]
            campaign = shelf.unmade(Settings(given.name or PICKER[entry], entry))
            campaign.put_settings(campaign.settings)
            shelf.choose(campaign)

        self.app.sheet = sheet = Ask(
            self.app, "New campaign", Details, make, _draft("", shelf.current.settings.game)
        )
        sheet.button = "Begin the campaign"

    def on_manage_campaign(self, event: Event) -> None:
        campaign = self.app.shelf.campaign(event.arg)
        settings = campaign.settings

        def change(given: Details) -> None:
            entry = GAMES[given.game]
            if preset(entry)[0] != preset(settings.game)[0] and _bound(campaign):
                raise MoraleError(
                    "Its followers and adventures are for its game. For another game, begin a new campaign."
                )
            campaign.put_settings(campaign.settings._replace(name=given.name or PICKER[entry], game=entry))
            if campaign is self.app.shelf.current:
                self.app.shelf.last_game = entry

        below = div(".choices")[
            action(Do.back_up, campaign.id)["Back it up"], action(Ui.delete, campaign.key, "danger")["Delete"]
        ]
        draft = _draft(settings.name, settings.game)
        self.app.sheet = Ask(self.app, settings.name, Details, change, draft, new=False, below=below)
