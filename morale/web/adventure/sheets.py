"""Correcting a room, and a creature in it."""

from typing import Annotated

from htpy import Node, b, div, p, small

from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CREATURE, Number, Switch, Text
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.engine.adoption import EDITIONS, on_dice
from morale.engine.registry import rule_set
from morale.play.adventure.events import Answer, Move, Put, SayDice
from morale.play.adventure.rooms import Ready, readied
from morale.play.adventure.state import MOST_ROOMS, Adventure, Foe, Room, source_of
from morale.play.campaign.adventures import bestiary_of, room_key
from morale.play.campaign.rooms import add_foes, put_foe
from morale.play.events import Together
from morale.play.fight.forms import GroupFields, all_fields, read_specs, rolled
from morale.play.fight.state import Fight
from morale.web.adventure import Do
from morale.web.widgets.box import Finding, figures
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.form import control, lone
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import FormSheet

# Fields that are about one band, and so are no part of an answer for its whole kind.
OF_ONE_BAND = ("name", "count", "is_leader", "chief", "hidden")


class RoomFields(Inputs):
    key: Annotated[str, Text("Key", longest=12, hint="Such as 14a", section=CREATURE)] = ""
    title: Annotated[str, Text("Title", section=CREATURE)] = ""
    note: Annotated[str, Text("Note", longest=1000, section=CREATURE)] = ""
    place: Annotated[int, Number("Place in the list", 1, MOST_ROOMS, section=CREATURE)] = 1
    wanders: Annotated[bool, Switch("Wandering: one entry at a time", section=CREATURE)] = False


def _room_draft(adventure: Adventure, room: Room) -> dict[str, str]:
    place = next((at for at, each in enumerate(adventure.rooms) if each.id == room.id), len(adventure.rooms))
    draft = {"key": room.key, "title": room.title, "note": room.note, "place": str(place + 1)}
    return draft | ({"wanders": "1"} if room.wanders else {})


class RoomSheet(FormSheet):
    def __init__(self, screen: PlayScreen[Adventure], room: Room | None) -> None:
        super().__init__(
            screen.app, RoomFields.fields, _room_draft(screen.state, room or Room(0)), new=not room
        )
        self.screen, self.room = screen, room
        self.title, self.button = (room.name, "Done") if room else ("New room", "Add")

    def body(self) -> Node:
        return [
            self.controls(RoomFields, "room"),
            self.room and action(Do.drop_room, self.room.id, "wide danger")["Delete the room"],
        ]

    def save(self) -> None:
        adventure = self.screen.state
        old = (
            adventure.room(self.room.id)
            if self.room
            else Room(1 + max((room.id for room in adventure.rooms), default=0))
        )
        now = _room_draft(adventure, old)
        given = RoomFields.of(self.merged(now))
        if not (given.key or given.title):
            raise MoraleError("Give the room a key or a title.")
        room = old._replace(key=given.key, title=given.title, note=given.note, wanders=given.wanders)
        place = min(given.place, len(adventure.rooms) + self.new)
        changes = [Put(room, "added" if self.new else "changed")] if room != old else []
        moves = [Move(room.id, place - 1)] if str(place) != now["place"] else []
        self.screen.do(Together((*changes, *moves)))


class FoeSheet(FormSheet, Finding):
    def __init__(self, screen: PlayScreen[Adventure], fight: Fight, room: Room, at: int | None) -> None:
        self.screen, self.fight, self.room, self.at = screen, fight, room, at
        self.foe = Foe(Creature()) if at is None else room.foes[at]
        # The foe as the sheet opened, and a creature from the box that now gives it figures.
        self.asked = self.foe
        self.picked: Hit | None = None
        self.nearby = bestiary_of(screen.campaign, screen.key)
        super().__init__(screen.app, all_fields(fight), self._ready(self.foe).draft, new=at is None)
        self.title = f"Add to {room.name}" if self.new else self.draft["name"] or "Creature"

    @property
    def _pasted(self) -> list[Foe]:
        """The creatures of a pasted list. All are added, unless one of them is chosen."""
        finder = self.app.finder
        whole = self.new and finder.pasted and (self.choosing or not self.changed)
        return [Foe(hit.creature) for hit in finder.listed] if whole else []

    @property
    def _has_box(self) -> bool:
        return self.new or self.asked.source == "none"

    def finish(self) -> None:
        if self._has_box:  # The box is shared, and this list is not for the next fight.
            self.app.finder.clear()
        super().finish()

    @property
    def changed(self) -> bool:
        return super().changed or bool(self.picked) or bool(not self.new and self._ready(self.foe).doubts)

    def on_submit(self, event: Event) -> None:
        """Done must not look like an answer when none was given."""
        question = self._ready(self.foe).question
        if question and event.action == Ui.submit and not self.new and not self.changed:
            raise MoraleError(f"{question} Or use × to leave it for later.")
        super().on_submit(event)

    def on_dice(self, event: Event) -> None:
        if self.new:
            return self.take(Hit(on_dice(self.foe.creature, event.arg), "pasted"))
        if self.picked:
            return self.take(self.picked._replace(creature=on_dice(self.picked.creature, event.arg)))
        self.screen.do(SayDice(event.arg))
        self.app.sheet = None
        return None

    def snapshot(self) -> Snapshot:
        """A creature from the box is picked again more easily than it is kept."""
        return {} if self.foe.creature != Creature() else super().snapshot()

    def _with(self, room: Room, foe: Foe) -> Room:
        at = len(room.foes) if self.at is None else self.at
        return room._replace(foes=(*room.foes[:at], foe, *room.foes[at + 1 :]))

    def _ready(self, foe: Foe) -> Ready:
        return readied(self.fight, self._with(self.room, foe))[-1 if self.at is None else self.at]

    @property
    def _corrected(self) -> Foe:
        read = self._ready(self.foe).read
        names = (name for name in self.fields if name in read.values or name in self.draft)
        answered = [name for name in read.answers if self.draft.get(name)]
        differs = (
            name
            for name in names
            if name in answered or self.draft.get(name, "") != read.values.get(name, "")
        )
        return self.foe._replace(
            seen=True, corrections=tuple((name, self.draft.get(name, "")) for name in differs)
        )

    def take(self, hit: Hit) -> None:
        if self.new:
            self.foe = Foe(hit.creature, source=source_of(hit), book=hit.book)
        else:
            self.foe, self.picked = self.asked.figured(hit), hit
        self.draft = self._ready(self.foe).draft

    def on_answer(self, event: Event) -> None:
        if event.arg in EDITIONS:
            super().on_answer(event)
        self.fill(
            {
                name: text
                for name, text in self._ready(self.foe).read.choices.get(event.arg, {}).items()
                if name in self.fields
            }
        )

    def body(self) -> Node:
        self.button = "Add" if self.new else "Done"
        if pasted := self._pasted:
            self.button = f"Add all {len(pasted)}" if pasted[1:] else "Add"
            return self.box("foe")
        ready, rules, draft = self._ready(self._corrected), rule_set(self.fight.rules), self.draft
        try:
            own, bad_own = GroupFields.sift(rolled(draft, None))
        except FieldError:
            own, bad_own = GroupFields.sift(draft)
        situation, bad_situation = rules.situation.sift(draft)
        bad, method = {error.field for error in bad_own + bad_situation}, rules.usual.method
        stats = [
            name
            for name, field in situation.fields.items()
            if field.section == CREATURE or name == "hit_dice"
        ]

        def show(*names: str) -> Node:
            return [
                control(self.fields[n], own if n in own.fields else situation, draft, method, "foe", n in bad)
                for n in names
            ]

        def choice(words: str) -> Node:
            chosen = all(draft.get(name, "") == text for name, text in ready.read.choices[words].items())
            return action(Ui.answer, words, aria_pressed=str(chosen).lower())[words]

        printed = figures(self.foe.creature)
        return [
            self._has_box and self.box("foe"),
            bool(printed or not self.new)
            and div(".card.banner" if ready.question else ".card")[
                p[
                    b[f"From {self.foe.book}: " if self.foe.book else "As printed: "],
                    small[printed or "no figures"],
                ],
                ready.question and p(role="alert")[ready.question],
                [p(".aside")[doubt] for doubt in ready.read.doubts],
                div(".answers")[
                    (action(Do.dice, dice)[words] for words, dice in ready.read.editions.items())
                ],
                div(".answers")[map(choice, ready.read.choices)],
            ],
            div(".card")[
                show("name", "count", *stats, "hit_points"),
                bool(draft.get("led")) and lone(self.fields["led"], draft["led"]),
                div(".chips")[
                    show(
                        *(["chief"] if draft.get("led") else []),
                        *(["is_leader"] if own.count == 1 else []),
                        "hidden",
                    )
                ],
            ],
            not self.new
            and action(Do.drop_foe, f"{self.room.id}.{self.foe.id}", "wide danger")["Remove from the room"],
        ]

    def save(self) -> None:
        room = self.screen.state.room(self.room.id)
        if room.foes != self.room.foes:
            raise MoraleError("This room was changed in another tab. Close this, and look again.")
        key = room_key(self.screen.key, room.id)
        if pasted := self._pasted:
            add_foes(self.screen.campaign, key, pasted, self.app.rng)
            return
        if self.new and self.foe.creature == Creature() and not self.draft.get("name", "").strip():
            raise MoraleError("Choose a creature, paste a stat block, or type a name first.")
        for spec in read_specs(self.fight, rolled(self.draft, None)):
            self.fight.verify_spec("foes", spec)
        changes = {name: self.draft.get(name, "") for name in self.fields}
        changes = {name: text for name, text in changes.items() if text != self.opened_with.get(name, "")}
        put_foe(self.screen.campaign, key, self._corrected, changes, self.app.rng, self._answer())

    def _answer(self) -> Answer | None:
        """What was asked of a creature that the text only names is asked once."""
        before = self._ready(self.asked)
        if self.asked.source in ("", "here") or not (
            self.picked or (before.question and before.read.question)
        ):
            return None
        figures = tuple(pair for pair in self._corrected.corrections if pair[0] not in OF_ONE_BAND)
        return Answer(self.asked, self.picked, figures)
