"""The list of an adventure's rooms: what each row shows, and what is worked out between taps."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from htpy import Node, div, fragment, input, p, section
from markupsafe import Markup

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.engine.adoption import EDITIONS
from morale.engine.registry import game_of, name_of, until_a_game_changes
from morale.play import events
from morale.play.adventure import rooms
from morale.play.adventure.state import Adventure, Room, without_tables
from morale.play.campaign import adventures
from morale.play.campaign import rooms as in_play
from morale.play.campaign.fights import under_house_rules
from morale.play.campaign.state import Label, id_of
from morale.play.fight.forms import all_fields
from morale.play.fight.state import Fight
from morale.store.records.campaign import StoredCampaign
from morale.web.adventure import Do, view
from morale.web.widgets.at_large import AtLarge
from morale.web.widgets.parts import AGAIN, action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import App, Event

# So many rooms are drawn with the tap, and the rest after it.
AT_ONCE = 60
# Forecasts come first for those on the screen. The others come in large batches, since each batch is a repaint.
IN_SIGHT, BATCH = 12, 250


class Worked(NamedTuple):
    """What has been worked out of a room. It stands until the room changes."""

    room: Room
    ready: list[rooms.Ready]
    chances: tuple[tuple[str, Fraction], ...] | None = None

    @property
    def waiting(self) -> list[rooms.Ready]:
        return [each for foe, each in zip(self.room.foes, self.ready, strict=True) if not foe.taken]

    @property
    def heads(self) -> int:
        """Those who wait here. The entries of a table are nowhere until they are met."""
        stock = 0 if self.room.wanders else sum(each.heads for each in self.waiting)
        return stock + sum(group.standing for group in self.room.groups)

    @property
    def in_doubt(self) -> bool:
        return any(each.question or each.doubts for each in self.waiting)


class Memory:
    """What outlasts a visit to a fight, so that the referee comes back to the same place at once."""

    def __init__(self) -> None:
        self.worked: dict[int, Worked] = {}
        self.rows: dict[int, tuple[object, Markup]] = {}
        # The search and the room that led to the fight.
        self.left = ("", 0)
        # By room, the last roll on each wandering table.
        self.rolled: dict[int, int] = {}


@until_a_game_changes
@lru_cache(maxsize=1)
def _memory(app: App, adventure: str, rules: Fight) -> Memory:
    return Memory()


class RoomList(PlayScreen[Adventure]):
    def __init__(self, app: App, campaign: StoredCampaign, key: str) -> None:
        super().__init__(app, campaign, key)
        self.doubts_only, self.opened, self.foremost = False, 0, 0
        self.at_large = AtLarge(app, key)
        self.parts = (self.at_large,)
        self.empty = under_house_rules(campaign, self.state.entry)
        self.memory = memory = _memory(app, campaign.prefix + key, self.empty)
        self._worked, self._rows = memory.worked, memory.rows
        (self.query, self.came_from), memory.left = memory.left, ("", 0)
        if self.came_from and not self.query:
            app.focus = f"room-{self.came_from}"

    @property
    def state(self) -> Adventure:
        return adventures.adventure_at(self.campaign, self.key)

    def play(self, event: events.Event[Adventure]) -> None:
        adventures.play(self.campaign, self.key, event)

    def _key(self, room: Room) -> str:
        return adventures.room_key(self.key, room.id)

    def _known(self, room: Room) -> Worked | None:
        found = self._worked.get(room.id)
        return found if found and found.room == room else None

    def worked(self, room: Room) -> Worked:
        self._worked[room.id] = found = self._known(room) or Worked(room, rooms.readied(self.empty, room))
        return found

    def _state(self, room: Room) -> str:
        if (state := in_play.state_of(self.campaign, room)) != "waiting":
            return state
        found = self.worked(room)
        if any(each.question for each in found.waiting):
            return "question"
        return "doubt" if found.in_doubt else "waiting"

    def _shown(self, room: Room) -> view.Shown:
        found, state = self.worked(room), self._state(room)
        heads, progress = found.heads, ""
        if state == "fighting" and (label := self._fight_label(room)):
            hosts = self._hosts(room)
            heads += label.heads if hosts else 0
            progress = f"{label.heads:,} standing" if hosts else f"in {label.title}"
        ending, chances = in_play.ending(self.campaign, room), found.chances or ()
        return view.Shown(room, state, ending, chances, heads, progress, room.id == self.foremost)

    def _under_way(self) -> list[Room]:
        """The latest first, as ids are in order of time. A room that has joined another's fight is left out."""
        fighting = (room for room in self.state.rooms if in_play.state_of(self.campaign, room) == "fighting")
        return sorted(filter(self._hosts, fighting), key=lambda room: room.fight, reverse=True)

    def _foremost(self, listed: list[Room]) -> int:
        """The room that is likeliest to be played next: the open one, the latest fight, or the first that waits."""

        def waits(room: Room) -> bool:
            return room.peopled and in_play.state_of(self.campaign, room) == "waiting"

        ids = {room.id for room in listed}
        likely = chain(
            (room for room in listed if room.id == self.opened and waits(room)),
            (room for room in self._under_way() if room.id in ids),
            (room for room in listed if not room.wanders and waits(room)),
        )
        return next((room.id for room in likely), 0)

    def _row(self, room: Room) -> Markup:
        shown = self._shown(room)
        if room.id == self.opened:
            ready, fields = self.worked(room).ready, all_fields(self.empty)
            reacts = "reaction" in game_of(self.empty.rules).procedures
            rolled = self.memory.rolled.get(room.id)
            return Markup(
                view.row(shown, view.opened(shown, ready, fields, self._under_way(), rolled, reacts=reacts))
            )
        if room.id not in self._rows or self._rows[room.id][0] != shown:
            self._rows[room.id] = shown, Markup(fragment[view.row(shown, None)])
        return self._rows[room.id][1]

    def _fight_label(self, room: Room) -> Label | None:
        return self.campaign.label(f"fight:{room.fight}")

    def _hosts(self, room: Room) -> bool:
        label = self._fight_label(room)
        return bool(label and label.place == self._key(room))

    def _draw(self) -> Iterator[None]:
        for room in self.state.rooms:
            self._row(room)
            yield

    def _foresee(self, shown: list[Room]) -> Iterator[None]:
        for room in shown:
            chances: list[tuple[str, Fraction]] = []
            for entry in rooms.encounters(room.waiting).values():
                with suppress(MoraleError):  # A room in doubt has no forecast.
                    yield from rooms.chances(self.empty, entry, chances)
            self._worked[room.id] = self.worked(room)._replace(chances=tuple(chances))
            self._row(room)

    def _next_work(self, shown: list[Room], *, all_drawn: bool) -> Iterator[None] | None:
        at = next((at for at, room in enumerate(shown) if room.id == (self.opened or self.came_from)), 0)
        near = shown[max(at - IN_SIGHT, 0) : at + IN_SIGHT]
        if unforeseen := [room for room in near if self.worked(room).chances is None]:
            return self._foresee(unforeseen)
        if not all_drawn:
            return self._draw()
        unforeseen = [room for room in shown if self.worked(room).chances is None]
        return self._foresee(unforeseen[:BATCH]) if unforeseen else None

    def _doubts(self) -> Node:
        doubtful = [
            found
            for room in self.state.rooms
            if (found := self._known(room)) and found.in_doubt and self._state(room) in view.DOUBTFUL
        ]
        unsaid = any(each.question and each.read.editions for found in doubtful for each in found.ready)
        self.doubts_only = self.doubts_only and bool(doubtful)
        return (
            bool(doubtful)
            and section("#doubts.card.banner")[
                div(".row")[
                    p[f"{plural(len(doubtful), 'room')} in doubt."],
                    action(Do.only_doubts, style="quiet", data_again=self.doubts_only)[
                        "Show all" if self.doubts_only else "Show only those"
                    ],
                ],
                unsaid
                and [
                    p["The text does not show which dice its scores are for. It is:"],
                    div(".answers")[(action(Do.dice, dice)[words] for words, dice in EDITIONS.items())],
                ],
            ]
        )

    def render(self) -> Node:
        adventure = self.state
        found = rooms.matching(adventure, self.query)
        self.foremost = self._foremost(found)
        drawn = [room for at, room in enumerate(found) if at < AT_ONCE or self._known(room)]
        rows, doubts = {room.id: self._row(room) for room in drawn}, self._doubts()
        shown = [room for room in drawn if not self.doubts_only or self._state(room) in view.DOUBTFUL]
        self.work = self._next_work(shown, all_drawn=len(drawn) == len(found))
        counted = without_tables(adventure.rooms)
        done = sum(in_play.state_of(self.campaign, room) == "done" for room in counted)
        return div(".split.game.fight", id=f"adventure-{id_of(self.key)}")[
            div(".page")[
                self.bar(
                    f"{name_of(adventure.entry)} · {plural(len(counted), 'room')}, {done} done",
                ),
                bool(adventure.rooms)
                and div(data_edit=Do.look)[
                    input(
                        "#room-search",
                        type="search",
                        name="room",
                        value=self.query,
                        data_again=bool(self.query),
                        placeholder="Find a room by key or name",
                        aria_label="Find a room",
                        autocomplete="off",
                    )
                ],
                doubts,
                self.at_large.render(),
                div(".groups.rooms")[Markup("").join(rows[room.id] for room in shown)]
                if shown
                else p(".when")["No room has that."]
                if adventure.rooms
                else view.no_rooms(),
                len(drawn) < len(found) and p(".when")["Listing the rest…"],
            ],
            self.dock(onward=bool(adventure.rooms) and action(Do.add_room)["+ Room"]),
        ]

    def on_look(self, event: Event) -> None:
        self.query = event.value

    def on_only_doubts(self, event: Event) -> None:
        self.doubts_only = not self.doubts_only

    def on_open(self, event: Event) -> None:
        self.opened = 0 if self.opened == int(event.arg) else int(event.arg)
        self.app.focus = f"room-{self.opened}" if self.opened and event.value != AGAIN else ""
