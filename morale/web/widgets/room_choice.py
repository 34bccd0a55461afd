"""A sheet in which a room is chosen for creatures to go to."""

from enum import StrEnum

from htpy import Node, div, input, p, small

from morale.engine.registry import preset
from morale.play.adventure.rooms import matching
from morale.play.adventure.state import Room
from morale.play.campaign.adventures import adventure_at, room_key
from morale.play.campaign.state import Campaign
from morale.play.fight.state import Fight
from morale.web.widgets.parts import action
from morale.web.widgets.screen import App, Event, Screen

Do = StrEnum("Do", "look send_to_room")
MOST_ROOMS = 8


def own_adventure(campaign: Campaign, fight: Fight) -> str:
    key = f"adventure:{fight.adventure}"
    return key if fight.adventure and campaign.get(key) and not campaign.is_binned(key) else ""


def any_adventure(campaign: Campaign, fight: Fight) -> str:
    """The fight's own, or else the one last played, if that is of the same game."""
    if own := own_adventure(campaign, fight):
        return own
    latest = campaign.labels("adventure", 1)
    return next((key for key in latest if preset(campaign.get(key).entry)[0] == fight.rules), "")


def _who(room: Room) -> str:
    names = [*(foe.name for foe in room.waiting.foes), *(group.name() for group in room.groups)]
    names += (f"maybe {foe.name}" for foe in room.maybe)
    return ", ".join(names[:3]) or ("Already fought in" if room.fight else "Empty")


class RoomChoice(Screen):
    # Whether the room that they came from is offered too.
    way_back = True

    def __init__(self, app: App, campaign: Campaign, fight: Fight, adventure: str) -> None:
        super().__init__(app)
        self.records, self.adventure, self.query = campaign, adventure, ""
        self.here = fight.room[1] if fight.room and adventure == f"adventure:{fight.room[0]}" else 0

    def chosen(self, room: str) -> None:
        raise NotImplementedError

    def listed(self) -> list[Room]:
        """Until something is typed, those nearest in the book."""
        if not self.adventure:
            return []
        found = matching(adventure_at(self.records, self.adventure), self.query)
        at = next((at for at, room in enumerate(found) if room.id == self.here and not self.query), 0)
        others = [
            (index, room)
            for index, room in enumerate(found)
            if not room.wanders and (self.way_back or room.id != self.here)
        ]
        nearest = sorted(others, key=lambda each: abs(each[0] - at))[:MOST_ROOMS]
        return [room for _, room in sorted(nearest, key=lambda each: each[0])]

    def rooms(self, listed: list[Room]) -> Node:
        search = input(
            "#room-choice",
            type="search",
            name="room",
            value=self.query,
            placeholder="Find a room by key or name",
            aria_label="Find a room",
            autocomplete="off",
        )
        return [
            bool(self.query or len(listed) == MOST_ROOMS) and div(data_edit=Do.look)[search],
            listed
            and div(".menu")[
                (
                    action(Do.send_to_room, room.id, data_testid="send-to", aria_label=room.name)[
                        room.name, small[_who(room)]
                    ]
                    for room in listed
                )
            ],
            self.query and not listed and p["No other room has that."],
        ]

    def on_look(self, event: Event) -> None:
        self.query = event.value

    def on_send_to_room(self, event: Event) -> None:
        self.chosen(room_key(self.adventure, int(event.arg)))
        self.app.sheet = None
