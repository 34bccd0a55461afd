"""Runaways who were sent nowhere: an adventure's on its screen, and any others on the campaign's home."""

from enum import StrEnum

from htpy import Node, a, div, p, small

from morale.core.errors import MoraleError
from morale.play.campaign.runaways import at_large, meet, place, write_off
from morale.play.campaign.state import kind_of
from morale.store.records.campaign import StoredCampaign
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import action
from morale.web.widgets.room_choice import RoomChoice, any_adventure
from morale.web.widgets.screen import Answers, App, Event
from morale.web.widgets.sheets import Menu

Do = StrEnum("Do", "at_large meet_again runaways write_off")
MOST_NAMED, MOST_LISTED = 3, 50


class RunawaySheet(RoomChoice):
    def __init__(self, app: App, campaign: StoredCampaign, key: str) -> None:
        if not (label := campaign.label(key)) or not label.at_large:
            raise MoraleError("They are no longer at large.")
        fight = campaign.get(key)
        super().__init__(app, campaign, fight, any_adventure(campaign, fight))
        self.key, self.title = key, label.at_large

    def render(self) -> Node:
        listed = self.listed()
        return [
            action(Do.meet_again, style="primary wide")["Meet them again"],
            bool(listed or self.query) and p(".aside")["Or put them in a room, wounds and all:"],
            self.rooms(listed),
            div(".menu")[action(Do.write_off)["Gone for good", small["Take them off the list"]]],
            kind_of(self.key) == "fight"
            and a(".button.link-row", href=str(address_of(self.key)))["The fight that they fled"],
        ]

    def chosen(self, room: str) -> None:
        place(self.records, self.key, room)

    def on_meet_again(self, event: Event) -> None:
        self.app.go(address_of(meet(self.records, self.key)))

    def on_write_off(self, event: Event) -> None:
        write_off(self.records, self.key)
        self.app.sheet = None


class AtLarge(Answers):
    def __init__(self, app: App, adventure: str = "") -> None:
        self.app, self.adventure = app, adventure

    @property
    def _campaign(self) -> StoredCampaign:
        return self.app.screen.campaign or self.app.shelf.current

    def render(self) -> Node:
        """One line, however many there are."""
        names = [label.at_large for label in at_large(self._campaign, self.adventure).values()]
        if not names:
            return None
        words = "; ".join(names[:MOST_NAMED]) + ("; and more" if names[MOST_NAMED:] else "")
        return div("#at-large.menu")[action(Do.at_large)["At large", small[words]]]

    def on_at_large(self, event: Event) -> None:
        found = at_large(self._campaign, self.adventure)
        if len(found) == 1:
            self.app.sheet = RunawaySheet(self.app, self._campaign, *found)
        elif found:
            items = [
                action(Do.runaways, key)[label.at_large, small[f"Fled from {label.title}"]]
                for key, label in list(found.items())[:MOST_LISTED]
            ]
            more = len(found) > MOST_LISTED and p(".aside")["Earlier ones are in the fights that they fled."]
            self.app.sheet = Menu(self.app, "At large", [div(".menu")[items], more])

    def on_runaways(self, event: Event) -> None:
        self.app.sheet = RunawaySheet(self.app, self._campaign, event.arg)
