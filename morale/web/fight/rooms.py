"""Sending a group to another room of the fight's adventure."""

from collections.abc import Callable, Mapping, Sequence

from htpy import Node, div, input, p

from morale.core.errors import MoraleError
from morale.play.adventure.rooms import matching
from morale.play.fight import movement
from morale.play.fight.state import Fight
from morale.play.history import Together
from morale.store.records.adventures import adventure_of, send_to_room
from morale.web.fight import Do
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event, Screen

MOST_ROOMS = 8


class RoomsSheet(Screen):
    def __init__(self, screen: PlayScreen[Fight], going: Callable[[], Mapping[int, Sequence[int]]]) -> None:
        super().__init__(screen.app)
        if not (adventure := adventure_of(screen.save)) or not screen.state.room:
            raise MoraleError("This fight's adventure is not on this device.")
        self.screen, self.going, self.adventure = screen, going, adventure
        self.title, self.here, self.query = "To which room?", screen.state.room[1], ""

    def render(self) -> Node:
        """Until something is typed, the rooms nearest in the book."""
        rooms = matching(self.adventure.history.state, self.query)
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
        fight, adventure = self.screen.state, self.adventure.refreshed()
        if not (going := self.going()):
            raise MoraleError("Nobody is left to send.")
        room = adventure.history.state.room(int(event.arg))
        send_to_room(
            adventure, room, [movement.only(fight.group(id), members) for id, members in going.items()]
        )
        self.screen.do(
            Together(tuple(movement.Leave(id, tuple(members), room.name) for id, members in going.items()))
        )
        self.app.sheet = None
