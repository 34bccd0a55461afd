"""What can be done with an adventure's rooms: start a fight, roll on a table, or correct one."""

from htpy import Node

from morale.core.errors import MoraleError
from morale.play.adventure import rooms
from morale.play.adventure.events import Drop, Put, SayDice
from morale.play.adventure.state import Room
from morale.play.adventure.tables import Table, table_of
from morale.play.campaign import rooms as in_play
from morale.play.fight.state import Met
from morale.store.links.address import Address
from morale.web.adventure import Do, view
from morale.web.adventure.listing import RoomList
from morale.web.adventure.prose import shortened
from morale.web.adventure.sheets import FoeSheet, RoomSheet
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import find
from morale.web.widgets.roll_sheet import ask_reaction
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu


def open_at(app: App, address: Address) -> Screen:
    if found := find(app, "adventure", address):
        return AdventureScreen(app, *found)
    from morale.web.adventure.new import NewAdventure  # It starts the readers.

    return NewAdventure(app, address.query)


class AdventureScreen(RoomList):
    def menu(self) -> list[Node]:
        return [action(Do.as_file)["Share as a file"]]

    def _room(self, event: Event) -> Room:
        return self.state.room(int(event.arg.partition(".")[0]))

    def on_dice(self, event: Event) -> None:
        self.do(SayDice(event.arg))

    def _met(self, room: Room, chosen: str = "") -> Room | None:
        """Who is fought: of a table, the chosen entry or a rolled one. None if nobody, or if a question comes first."""
        if not chosen and (table := table_of(room)):
            return self._rolled(room, table, table.roll(self.app.rng))
        entries = rooms.encounters(room.waiting)
        if chosen and int(chosen) not in entries:
            raise MoraleError("That creature is no longer in the room.")
        foes = entries[int(chosen)].foes if chosen else room.waiting.foes
        for at, (foe, each) in enumerate(zip(room.foes, self.worked(room).ready, strict=True)):
            if each.question and foe in foes:
                self.app.sheet = FoeSheet(self, self.empty, room, at)
                return None
        return entries[int(chosen or 0)]

    def _rolled(self, room: Room, table: Table, total: int) -> Room | None:
        row, entry = table.at(total)
        self.memory.rolled[room.id] = total
        who = (
            ""
            if entry is None
            else view.headcount(rooms.encounters(room)[entry]._replace(maybe=(), groups=()))
        )
        self.app.say(f"Rolled {total} on {table.die}: {who or shortened(row.text) or 'no creature'}")
        met = None if entry is None else self._met(room, str(entry))
        if not met:
            self.opened = room.id
        return met

    def on_roll_table(self, event: Event) -> None:
        """With real dice, the value is their total."""
        room, typed = self._room(event), event.value.strip()
        if not (table := table_of(room)):
            raise MoraleError("That room is no longer a wandering table.")
        real = event.arg.endswith(".real")
        if real and not (typed.isdecimal() and len(typed) < 5):
            raise MoraleError(f"Type what your {table.die} came to, as a number.")
        if met := self._rolled(room, table, int(typed) if real else table.roll(self.app.rng)):
            self._leave(room, in_play.start(self.campaign, self._key(room), met, self.app.rng))

    def on_maybe(self, event: Event) -> None:
        key, id = self._key(self._room(event)), int(event.arg.partition(".")[2])
        in_play.settle_maybe(self.campaign, key, id, here=event.value == "yes")

    def _leave(self, room: Room, fight: str) -> None:
        self.app.shelf.choose(self.campaign)
        self.app.go(address_of(fight))
        self.memory.left = self.query, room.id

    def on_start(self, event: Event) -> None:
        """Starts, resumes or shows its fight. From within the open room, it always starts one."""
        room, chosen = self._room(event), event.arg.partition(".")[2]
        state, fight = in_play.state_of(self.campaign, room), in_play.fight_of(self.campaign, room)
        if chosen or state == "waiting" or (state == "done" and room.peopled and event.value):
            if met := self._met(room, chosen):
                self._leave(room, in_play.start(self.campaign, self._key(room), met, self.app.rng))
        elif state == "fighting" and room.peopled and not room.wanders:
            self.on_reinforce(Event(Do.reinforce, event.arg, str(room.id)))
        elif fight and not room.settled:
            self._leave(room, fight)
        else:
            self.on_open(event)

    def on_reinforce(self, event: Event) -> None:
        room, there = self._room(event), self.state.room(int(event.value))
        if in_play.state_of(self.campaign, there) != "fighting":
            raise MoraleError("That fight is over.")
        if met := self._met(room):
            fight = in_play.fight_of(self.campaign, there)
            in_play.join(self.campaign, self._key(room), met, fight, self.app.rng)
            self._leave(there, fight)

    def on_react(self, event: Event) -> None:
        def keep(met: Met) -> None:
            self.do(Put(self._room(event)._replace(reaction=met), f"{met.headline.lower()} ({met.sums})"))

        ask_reaction(self.app, self.empty, self._room(event).name, keep)

    def on_end_meeting(self, event: Event) -> None:
        in_play.end(self.campaign, self._key(self._room(event)))

    def on_reset_room(self, event: Event) -> None:
        in_play.reset(self.campaign, self._key(self._room(event)))
        self.app.sheet = None

    def on_room_menu(self, event: Event) -> None:
        room = self._room(event)
        self.app.sheet = Menu(self.app, room.name, view.room_menu(self._shown(room), self._under_way()))

    def on_add_room(self, event: Event) -> None:
        self.app.sheet = RoomSheet(self, None)

    def on_room(self, event: Event) -> None:
        self.app.sheet = RoomSheet(self, self._room(event))

    def on_drop_room(self, event: Event) -> None:
        self.do(Drop(self._room(event).id))
        self.app.sheet = None

    def on_correct(self, event: Event) -> None:
        room, at = self._room(event), event.arg.partition(".")[2]
        if not at or int(at) < len(room.foes):
            self.app.sheet = FoeSheet(self, self.empty, room, int(at) if at else None)

    def on_drop_foe(self, event: Event) -> None:
        in_play.drop_foe(
            self.campaign, self._key(self._room(event)), int(event.arg.partition(".")[2]), self.app.rng
        )
        self.app.sheet = None

    def on_as_file(self, event: Event) -> None:
        from morale.store.backup.adventure_file import as_file

        name = "-".join("".join(letter if letter.isalnum() else " " for letter in self.title.lower()).split())
        self.app.host.download(f"{name or 'adventure'}.morale.json", as_file(self.state))
        self.app.sheet = None
        self.app.say(
            "Downloaded, with your notes but no book text. It opens under New adventure, Choose files."
        )
