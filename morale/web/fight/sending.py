"""Sending creatures on: to a room of the fight's adventure, to another fight, or to a new one."""

from htpy import Node, div, p, small

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.adventure.state import Room
from morale.play.campaign import fights, rooms
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import id_of
from morale.play.fight.aftermath import in_flight
from morale.play.fight.movement import movable
from morale.play.fight.state import Fight, Group
from morale.web.fight import Do
from morale.web.fight.view import SIDES
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.room_choice import RoomChoice, own_adventure
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import Menu

MOST_FIGHTS = 12


def leaving(fight: Fight, whom: str) -> tuple[str, dict[int, list[int]]]:
    """A name and, by group, the members: of a side those who fled, or `1.fled`, or `1.all`."""
    for side, heading in SIDES.items():
        if whom == side:
            going = in_flight(fight, side)
            return fight.group(min(going)).name() if len(going) == 1 else heading, going
    id, _, who = whom.partition(".")
    group = fight.group(int(id))
    members = group.fled if who == "fled" else movable(group)
    return group.name(), {group.id: members} if members else {}


def _which(group: Group, who: str) -> Node:
    fled, everyone = len(group.fled), len(movable(group))
    counts = {"fled": f"The {fled} who fled", "all": f"All {everyone}"}
    if not 0 < fled < everyone or group.spec.follower:
        return None
    return div(".buttons")[
        [
            action(Do.ask_send, group.id, value=id, aria_pressed=str(id == who).lower())[words]
            for id, words in counts.items()
        ]
    ]


class SendSheet(RoomChoice):
    way_back = False

    def __init__(self, screen: PlayScreen[Fight], whom: str) -> None:
        fight, campaign = screen.state, screen.campaign
        super().__init__(screen.app, campaign, fight, own_adventure(campaign, fight))
        name, going = leaving(fight, whom)
        self.screen, self.whom = screen, whom
        self.title, self.many = f"Send {name} to…", sum(map(len, going.values()))
        id, _, who = whom.partition(".")
        self.which = _which(fight.group(int(id)), who) if who else None

    def _fights(self, listed: list[Room]) -> list[Node]:
        """The newest of the same game, but for one that a room above already leads to."""
        screen = self.screen
        here = {screen.key, *(f"fight:{room.fight}" for room in listed)}
        labels = sorted(screen.campaign.labels("fight").items(), key=lambda each: each[1].saved)[::-1]
        same_game = f"{screen.state.game},"
        others = [(key, each) for key, each in labels if key not in here and each.line.startswith(same_game)]
        return [
            action(Do.send_to, self.whom, value=id_of(key), data_testid="send-to")[
                label.title, " ", small[label.line]
            ]
            for key, label in others[:MOST_FIGHTS]
        ]

    def render(self) -> Node:
        listed = self.listed()
        return [
            self.which,
            p(".aside")[f"{plural(self.many, 'creature')}, wounds and all."],
            self.rooms(listed),
            div(".menu")[
                action(Do.send_to, self.whom, data_testid="send-to")["A new fight"], self._fights(listed)
            ],
        ]

    def _going(self) -> tuple[str, dict[int, list[int]]]:
        called, going = leaving(self.screen.state, self.whom)
        if not going:
            raise MoraleError(f"{called}: nobody is left to send.")
        return called, going

    def chosen(self, room: str) -> None:
        rooms.send(self.records, self.screen.key, self._going()[1], room)

    def on_send_to(self, event: Event) -> None:
        campaign, key = self.screen.campaign, self.screen.key
        called, going = self._going()
        if event.value:
            fights.send_to_fight(campaign, key, going, there := f"fight:{event.value}")
        else:
            called = self.screen.title if len(going) > 1 else called
            there = fights.send_to_new_fight(campaign, key, going, f"{called[:66]}, regrouped")
        name = fight_at(campaign, there).summary[0]
        self.app.sheet = Menu(self.app, "Sent", action(Do.follow_them, there, "wide")[f"Open {name}"])
