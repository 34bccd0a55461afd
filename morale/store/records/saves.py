"""A fight or a siege, saved after every action and carried in a link."""

from contextlib import suppress
from typing import Any, Generic

from morale.core.errors import MoraleError
from morale.play.history import MOST_EVENTS, Event, History, S, State, Step
from morale.store.links.address import LONGEST, Address
from morale.store.migrations import migrated, version_of
from morale.store.records.effects import read_step, write_step
from morale.store.records.envelope import Label, dump, read_item, stamp, unwrap, wrap
from morale.store.records.kinds import KINDS
from morale.store.records.packing import pack, reading, unpack
from morale.store.records.shapes import to_json, within
from morale.store.records.shelf import Shelf, kind_of, new_id, recall, remember

FROM_A_LINK = " (from a link)"
MOST_FOREIGN = 1000


class Unreadable(MoraleError):
    def __init__(self, record: str, message: str) -> None:
        super().__init__(message)
        self.record = record


def state_of(kind: str) -> Any:
    return KINDS[kind].shape


def read_game(kind: str, data: Any) -> History[Any]:
    """Asks no rule: each step holds its effects and its words."""
    if not isinstance(data, dict) or type(written := data.get("steps", [])) is not list:
        raise ValueError("not a game")
    within(len(written), range(MOST_EVENTS + 1), "events")
    if type(cursor := data.get("cursor", 0)) is not int or not 0 <= cursor <= len(written):
        raise ValueError("cursor")
    steps = [Step(read_item(state_of(kind), data.get("start")), [])]
    for step in written:
        steps.append(read_step(steps[-1].state, step))
    history = History(steps[0].state, steps[1:], cursor)
    history.state.verify()
    return history


def game_link(kind: str, state: State, name: str = "") -> Address:
    packed = pack(version_of(kind), to_json(state))
    if len(packed) > LONGEST - 1000:
        raise MoraleError(f"This {kind} is too large for a link. Move it with a backup instead.")
    named = {"name": name.removesuffix(FROM_A_LINK)} if name else {}
    return Address((kind, "open"), {"state": packed} | named)


def from_link(address: Address) -> Any:
    """A link holds a game with no steps, under the version of its record."""
    with reading("This link"):
        kind, (version, start) = address.path[0], unpack(address.query.get("state", ""))
        return read_game(kind, migrated(kind, version, {"start": start})).start


def is_foreign(shelf: Shelf, key: str) -> bool:
    """Whether a game came by a link or a backup. Only this device knows, so it is no part of the record."""
    return key in recall(shelf.storage, "foreign").split()


def mark_foreign(shelf: Shelf, keys: list[str]) -> None:
    if keys:
        known = recall(shelf.storage, "foreign").split()
        remember(shelf.storage, "foreign", " ".join([*dict.fromkeys(known + keys)][-MOST_FOREIGN:]))


def copy_key(shelf: Shelf, key: str) -> str:
    """A new key for a copy of a record."""
    copy = f"{kind_of(key)}:{new_id()}"
    if is_foreign(shelf, key):
        mark_foreign(shelf, [copy])
    return copy


def same_rules(shelf: Shelf, rules: str, most: int = 12) -> list[tuple[str, Label]]:
    """The ids and labels of the newest fights under a rule set."""
    found = []
    for key in reversed(shelf.keys_of("fight")):
        with suppress(ValueError, TypeError, LookupError):
            if (record := unwrap(key, shelf.get(key) or "")).stored["start"]["rules"] == rules:
                found.append((key.partition(":")[2], record.label))
        if len(found) == most:
            break
    return found


def _data(start: str, cursor: int, steps: list[str]) -> str:
    return f'{{"start":{start},"cursor":{cursor},"steps":[{",".join(steps)}]}}'


class Save(Generic[S]):
    """An open game and its record."""

    def __init__(self, shelf: Shelf, kind: str, id: str, history: History[S], name: str = "") -> None:
        self.shelf, self.kind, self.id, self.history, self.name = shelf, kind, id, history, name
        # Each part is turned into JSON once, so that saving costs the same however long the game has run.
        self._start = dump(to_json(history.start))
        self._steps: list[str] = []
        self._seen = shelf.get(self.key)

    @classmethod
    def new(cls, shelf: Shelf, kind: str, start: S, *events: Event[S], name: str = "") -> "Save[S]":
        # Set-up is part of the start, so that undo cannot empty the game.
        for event in events:
            start = event.apply(start)[0]
        save = cls(shelf, kind, new_id(), History(start), name)
        save.write()
        return save

    @classmethod
    def from_link(cls, shelf: Shelf, address: Address) -> "Save[S]":
        """A link opened again finds its copy, unless that has been played on."""
        kind, state = address.path[0], from_link(address)
        name = (" ".join(address.query.get("name", "").split()) or state.summary[0])[:66] + FROM_A_LINK
        untouched = f'"name":{dump(name)}}},"data":{_data(dump(to_json(state)), 0, [])}}}'
        for key in shelf.keys_of(kind):
            if (shelf.get(key) or "").endswith(untouched):
                return cls.open(shelf, kind, key.partition(":")[2])
        save = cls.new(shelf, kind, state, name=name)
        mark_foreign(shelf, [save.key])
        return save

    @classmethod
    def open(cls, shelf: Shelf, kind: str, id: str) -> "Save[S]":
        if (text := shelf.get(key := f"{kind}:{id}")) is None:
            from morale.store.records.bin import latest

            if latest(shelf, key):
                raise MoraleError(f"That {kind} was deleted. Bring it back from the bin, under More, Saved.")
            raise MoraleError(
                f"That {kind} is not saved on this device. To move one here, use its Copy link button."
            )
        try:
            with reading(f"This {kind}"):
                record = unwrap(key, text)
                history = read_game(kind, data := record.data())
        except MoraleError as error:
            raise Unreadable(key, f"{error} It is kept as it is.") from None
        if record.version < version_of(kind):
            shelf.put(key, wrap(kind, record.label, dump(data)))
        save = cls(shelf, kind, id, history, record.label.name)
        save._steps = [dump(step) for step in data.get("steps", ())]
        return save

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def address(self) -> Address:
        return Address((self.kind, self.id), {})

    def refreshed(self) -> "Save[S]":
        """With what has been done elsewhere. Where both versions cannot be kept as one, ours gets a new id."""
        if self.shelf.contested(self.key):
            self.shelf.release(self.key)
        elif self.shelf.get(self.key) in (None, self._seen):
            return self
        else:
            with suppress(MoraleError):
                return Save.open(self.shelf, self.kind, self.id)
        self.id = copy_key(self.shelf, self.key).partition(":")[2]
        self.write()
        return self

    def push(self, event: Event[S], state: S | None = None) -> None:
        history, before = self.history, self.history.state
        history.push(event, state)
        self._steps[history.cursor - 1 :] = [dump(write_step(before, history.steps[-1]))]
        self.write()

    def text(self) -> str:
        data = _data(self._start, self.history.cursor, self._steps)
        return wrap(self.kind, Label(stamp(), *self.history.state.summary, self.name), data)

    def write(self) -> None:
        self._seen = self.text()
        self.shelf.put(self.key, self._seen)
