"""Sending a group to another room of the fight's adventure."""

from collections.abc import Callable, Mapping, Sequence

from htpy import Node, div, input, p

from morale.core.errors import MoraleError
from morale.play.adventure.rooms import matching
from morale.play.campaign.adventures import adventure_at, room_key
from morale.play.campaign.rooms import send
from morale.play.fight.state import Fight
from morale.web.fight import Do
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event, Screen

MOST_ROOMS = 8


class RoomsSheet(Screen):
    def __init__(self, screen: PlayScreen[Fight], going: Callable[[], Mapping[int, Sequence[int]]]) -> None:
        super().__init__(screen.app)
        room = screen.state.room or (screen.state.adventure, 0)
        self.screen, self.going, self.adventure = screen, going, f"adventure:{room[0]}"
        if not screen.campaign.get(self.adventure) or screen.campaign.is_binned(self.adventure):
            raise MoraleError("This fight's adventure has been deleted.")
        self.title, self.here, self.query = "To which room?", room[1], ""

    def render(self) -> Node:
        """Until something is typed, the rooms nearest in the book."""
        rooms = matching(adventure_at(self.screen.campaign, self.adventure), self.query)
        at = next((at for at, room in enumerate(rooms) if room.id == self.here and not self.query), 0)
        onward = rooms[max(at - MOST_ROOMS // 2, 0) :]
        near = [room for room in onward if room.id != self.here and not room.wanders][:MOST_ROOMS]
        return [
            div(data_edit=Do.look)[
                input(
                    "#room-search",
                    type="search",
                    name="room",
                    value=self.query,
                    placeholder="Find a room by key or name",
                    aria_label="Find a room",
                    autocomplete="off",
                )
            ],
            [action(Do.send_to_room, room.id, "wide")[room.name] for room in near]
            or p["No other room has that."],
        ]

    def on_look(self, event: Event) -> None:
        self.query = event.value

    def on_send_to_room(self, event: Event) -> None:
        if not (going := self.going()):
            raise MoraleError("Nobody is left to send.")
        send(self.screen.campaign, self.screen.key, going, room_key(self.adventure, int(event.arg)))
        self.app.sheet = None
