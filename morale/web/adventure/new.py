"""Pasting an adventure."""

import json
import re
from collections.abc import Iterator, Mapping

from htpy import Node, b, div, h2, li, p, progress, small, textarea, ul

from morale.core.errors import MoraleError
from morale.core.inputs import unknown_field
from morale.core.wording import plural
from morale.creatures.creature import Creature
from morale.creatures.reader.rooms.headings import WANDERING
from morale.creatures.reader.rooms.reading import read_slowly, without_ligatures
from morale.engine.adoption import EDITIONS
from morale.engine.registry import (
    FIRST,
    as_played,
    entry_of,
    fight_entries,
    is_known,
    name_of,
    preset,
    rule_set,
)
from morale.play.adventure import stocking
from morale.play.adventure.events import SayDice
from morale.play.adventure.rooms import is_written_for
from morale.play.adventure.state import Adventure, Room, without_tables
from morale.play.campaign import adventures
from morale.play.fight.forms import empty_fight
from morale.store.links.address import Address
from morale.store.records.creatures import own_creatures
from morale.store.records.shapes import from_json, to_json
from morale.web.adventure import Do
from morale.web.adventure.files import ChosenFiles, as_one_text, chooser, is_morale_file
from morale.web.adventure.view import headcount
from morale.web.widgets import play_screen
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.new_play import keep_adventure_file, open_new
from morale.web.widgets.parts import Ui, action, error, picker
from morale.web.widgets.screen import App, Event, Screen

MOST_SHOWN = 12


def _entry(app: App, query: Mapping[str, str]) -> str:
    if not query:
        game = app.shelf.current.settings.game
        return game if is_known(game) else FIRST
    rules = rule_set(query.get("rules") or FIRST)
    for name in query.keys() - {"rules", *rules.table_fields}:
        raise unknown_field(name, rules.table_fields)
    return entry_of(rules.id, dict(empty_fight(rules.id, query).table))


def _tally(read: list[Room]) -> str:
    rooms = without_tables(read)
    words = f"{plural(len(rooms), 'room')}, {sum(bool(room.foes) for room in rooms):,} with creatures"
    tables = len(read) - len(rooms)
    return f"{words}, and {plural(tables, 'wandering table')}." if tables else f"{words}."


def _title(text: str) -> str:
    """Its first line, unless that is prose, as where pages were copied from the middle of a sentence."""
    top = text[:500].strip().partition("\n")[0].strip("#*_ \r\ufeff")
    lower = [word for word in top.split() if word[3:] and word.islower()]
    fits = re.fullmatch(r"[^\W\d][^:;|=]{2,58}[^.,-]", top) and not top[0].islower() and not lower[2:]
    return top if fits else "Adventure"


class NewAdventure(Screen):
    tab = "play"
    title = "New adventure"
    awaited = True
    rooms: list[Room]
    appendix: tuple[Creature, ...]
    skipped: list[str]
    # What is being read, or was.
    text: str
    _draft: Snapshot

    def __init__(self, app: App, query: Mapping[str, str]) -> None:
        super().__init__(app)
        self._choose(_entry(app, query))
        self._forget()
        # The page never overwrites what is in the box, so an empty one has to be a new one.
        self.boxes = 0
        # A creature that is only named takes its figures from these, or else from the bestiary.
        self.own = [each.creature() for each in own_creatures(app.database).values()]
        self.awaits_bestiary = not app.finder.bestiary
        if self.awaits_bestiary:
            app.host.load("bestiary")
        self.files = ChosenFiles()

    @property
    def draft_key(self) -> str:
        return "adventure"

    def snapshot(self) -> Snapshot:
        """The rooms that were read."""
        if self.rooms and not self.work and not self._draft:
            self._draft = {"read": to_json(self._adventure()), "skipped": self.skipped}
        return self._draft

    def resume(self, left: Snapshot) -> None:
        try:
            adventure = from_json(Adventure, left["read"])
            adventure.verify()
            if any(not foe.id for room in adventure.rooms for foe in room.foes):
                raise ValueError("from an earlier release")
        except MoraleError as error:
            raise ValueError(error) from None
        self.skipped = [str(line) for line in left["skipped"]]
        self.name, self.rooms, self._draft = adventure.name, list(adventure.rooms), left
        self.appendix = adventure.bestiary

    def _choose(self, entry: str) -> None:
        rules, fields = preset(entry)
        self.entry, self.address = entry, Address(("adventure", "new"), {"rules": rules} | fields)

    def _forget(self) -> None:
        self.rooms, self.skipped, self._draft = [], [], {}
        self.appendix, self.text = (), ""
        self.share, self.name, self.problem, self.keeping, self.work = 0.0, "", "", False, None

    def on_rules(self, event: Event) -> None:
        self._choose(event.arg)
        self.app.shelf.last_game = event.arg

    def on_read(self, event: Event) -> None:
        self.files = ChosenFiles()
        self._forget()
        self.work = self._read(event.value) if event.value.strip() else None

    def on_discard(self, event: Event) -> None:
        self.files = ChosenFiles()
        self._forget()
        self.boxes += 1

    def on_file_progress(self, event: Event) -> None:
        if not self.files.reading:
            self._forget()
            self.boxes += 1
        self.problem = self.files.take_report(event.value)

    def on_several_files(self, event: Event) -> None:
        self.files.reading = False
        self.on_file(Event(Do.file, value=as_one_text(json.loads(event.value))))

    def on_file(self, event: Event) -> None:
        self.files.reading, keeping = False, self.keeping
        if is_morale_file(event.value):
            keep_adventure_file(self.app, event.value)
            return
        self._forget()
        self.boxes += 1
        self.keeping, self.work = keeping, self._read(event.value)

    def _read(self, text: str) -> Iterator[None]:
        self.name, self.text = self.name or without_ligatures(_title(text)), text
        self.rooms, self.skipped, self.appendix, self._draft, self.problem = [], [], (), {}, ""
        books = self.app.finder.bestiary
        known = [*(each.name for each in self.own if each.name), *(books.spoken_names if books else ())]
        try:
            for self.share, room, skipped in read_slowly(text, known):
                self.skipped += skipped
                if room and room.appendix:
                    self.appendix = stocking.with_appendix(self.appendix, room)
                elif room:
                    wanders = not room.key and bool(WANDERING.search(room.title))
                    self.rooms.append(stocking.stored(room, len(self.rooms) + 1, wanders=wanders))
                yield
            if self.appendix and not self.rooms:
                raise MoraleError(
                    "That text lists creatures, and no rooms. Add it to the adventure's own pages."
                )
            if not self.rooms:
                raise MoraleError("Found no room keys, headings or stat blocks in that text.")
        except MoraleError as refusal:
            self.rooms, self.problem = [], str(refusal)

    def on_bestiary(self, event: Event) -> None:
        """A text that was read before it came is read again, for the names that it adds."""
        self.app.finder.load(event.value)
        self.awaits_bestiary = False
        if event.value and self.text:
            self.work = self._read(self.text)
        self.on_idle(event)

    def on_idle(self, event: Event) -> None:
        """Keep may have been tapped while the text was being read."""
        if self.keeping and self.rooms and not self.work:
            self._keep()

    def on_keep(self, event: Event) -> None:
        """With no text, it begins an adventure with no rooms."""
        self.keeping = True
        if self.problem:
            self.app.focus = "read-so-far"
        elif not self.work and not self.files.reading:
            self._keep()

    def _dice(self) -> str:
        """The dice that its scores are taken to be for, if that can be settled without asking."""
        dice = str(rule_set(preset(self.entry)[0]).usual.dice)
        return dice if dice in EDITIONS.values() and is_written_for(self.rooms, dice) else ""

    def _adventure(self) -> Adventure:
        return Adventure(self.name or "Adventure", self.entry, tuple(self.rooms), self.appendix)

    def _keep(self) -> None:
        if self.awaits_bestiary and stocking.lacks_figures(self.rooms):
            return
        adventure, campaign = self._adventure(), self.app.shelf.for_game(self.entry)
        if dice := self._dice():
            adventure = SayDice(dice).apply(adventure)[0]
        rules, edition = preset(self.entry)
        game = as_played(rules, tuple(edition.items()))
        adventure = stocking.matched(adventure, game, self.own, self.app.finder.bestiary)
        open_new(self.app, campaign, adventures.begin(campaign, adventure))
        self.app.drafts.put(self.draft_key, {})
        self._forget()

    def _found(self) -> Node:
        rooms, peopled = self.rooms, [room for room in self.rooms if room.foes]
        if self.work or (self.keeping and self.rooms and self.awaits_bestiary):
            return div(".card")[
                p(role="status")["Reading…"], progress(value=f"{self.share:.2f}", aria_label="Reading")
            ]
        return error(self.problem) or (
            bool(rooms)
            and div(".card")[
                div(".row")[h2[self.name], action(Do.discard, style="quiet")["Discard"]],
                p(role="status")[
                    b[_tally(rooms)],
                    self._dice()
                    and f" Its scores are read as {name_of(self.entry)} scores, on {self._dice()}.",
                    bool(self.appendix) and f" Its appendix has {plural(len(self.appendix), 'creature')}.",
                    " You can correct them once they are kept.",
                ],
                ul(".plain.read-rooms")[
                    (li[room.name, small[headcount(room)]] for room in peopled[:MOST_SHOWN])
                ],
                not (self.awaits_bestiary or self.app.finder.bestiary)
                and stocking.lacks_figures(rooms)
                and p(".error")["The bestiary could not be fetched, so you will be asked for some figures."],
                bool(peopled[MOST_SHOWN:]) and p(".aside")[f"And {len(peopled) - MOST_SHOWN:,} more."],
                [p(".error")[line] for line in self.skipped[:MOST_SHOWN]],
                bool(more := self.skipped[MOST_SHOWN:])
                and p(".error")[f"{plural(len(more), 'more row')} gave no creature."],
            ]
        )

    def render(self) -> Node:
        begun = bool(self.rooms or self.work or self.problem or self.files.reading)
        return play_screen.setup(
            "adventure",
            "Pick the game that it is written for, and paste its pages, or choose or drop its PDF or text files. "
            "Its text stays on this device and in your backups.",
            picker("check", self.entry, Ui.rules, self.app.shelf.recent_games, fight_entries()),
            textarea(
                ".adventure-text",
                id=f"adventure-text-{self.boxes}",
                data_text=Do.read,
                data_testid="paste",
                rows="6",
                spellcheck="false",
                aria_label="The adventure's text",
                placeholder="1. Guard room\nGoblins (2d4): AC 6, HD 1-1, ML 7",
            ),
            chooser(primary=not begun),
            self.files.page_choice(),
            (found := self.files.progress() if self.files.reading else self._found())
            and div("#read-so-far", tabindex="-1")[found],
            div(".submit")[
                action(Do.keep, style="primary wide" if begun else "quiet wide", data_testid="keep")[
                    "Keep these rooms" if begun else "Begin with no rooms"
                ]
            ],
        )
