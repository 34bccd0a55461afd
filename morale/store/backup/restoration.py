"""Adding what a backup has and this device lacks. Nothing here is replaced, and nothing is doubled."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from morale.engine.house import MOST_MODIFIERS
from morale.engine.registry import rule_set
from morale.store.backup.files import Backup
from morale.store.records import bin
from morale.store.records.envelope import dump, read_item, read_items, unwrap, wrap
from morale.store.records.house import House, change_house, read_house
from morale.store.records.inspection import beside, contents, look, which_copy
from morale.store.records.kinds import KINDS, is_game
from morale.store.records.party import Party
from morale.store.records.saves import mark_foreign
from morale.store.records.shelf import PREFIX, Shelf, kind_of, new_id


class Fate(Enum):
    ADDED = auto()
    # Added as it is, though it does not open.
    UNREADABLE = auto()
    # A game that differs from the one here is added beside it, marked.
    BESIDE = auto()
    # Anything else that differs goes in the bin, from where it can be swapped in.
    BINNED = auto()
    # House rules of which only the named modifiers with new names are added.
    MODIFIERS = auto()
    # What this table plays by today stands.
    OVERRULED = auto()
    HERE = auto()


class Outcome(NamedTuple):
    fate: Fate
    kind: str
    name: str = ""


class Restored(NamedTuple):
    outcomes: list[Outcome]
    refused: list[str]

    def of(self, *fates: Fate) -> list[Outcome]:
        return [each for each in self.outcomes if each.fate in fates]

    @property
    def added(self) -> list[Outcome]:
        return self.of(Fate.ADDED, Fate.UNREADABLE, Fate.BESIDE, Fate.MODIFIERS)

    @property
    def new_by_kind(self) -> list[str]:
        counts = Counter(each.kind for each in self.of(Fate.ADDED))
        return [kind.counted(counts[name]) for name, kind in KINDS.items() if counts[name]]


def _identity(key: str, text: str) -> tuple[str, str, str] | None:
    """What makes a follower, a patron or a creature the same one, though it was typed in on two devices."""
    if is_game(key) or not (name := look(key, text).name):
        return None
    return kind_of(key), name.casefold(), str(unwrap(key, text).data().get("rules"))


class _Restoring:
    def __init__(self, shelf: Shelf, backup: Backup) -> None:
        self.shelf = shelf
        self.games: list[str] = []
        # The key that each of the backup's patrons has here.
        self.patrons: dict[str, str] = {}
        here = {key: shelf.get(key) or "" for key in shelf.keys_of()}
        same = {key: contents(key, text) for key, text in here.items()}
        # A backup may rightly hold two alike, so a record stands for another only if the backup lacks it.
        others = sorted(here.keys() - {key for key, _ in backup.records})
        self.known, self.known_elsewhere = set(same.values()), {same[key] for key in others}
        self.twins = {same[key]: key for key in others}
        self.namesakes = {identity: key for key in others if (identity := _identity(key, here[key]))}

    def _add(self, key: str, text: str) -> None:
        new = key if self.shelf.get(key) is None else f"{kind_of(key)}:{new_id()}"
        self.shelf.put(new, text)
        self.games += [new] * is_game(new)
        if kind_of(key) == "patron":
            self.patrons[key] = new

    def _linked(self, key: str, text: str) -> str:
        """A follower serves the same patron here, though that patron was typed in on both devices."""
        if kind_of(key) == "patron" and self.shelf.get(key) is None:
            namesake = self.namesakes.get(identity) if (identity := _identity(key, text)) else None
            self.patrons[key] = self.twins.get(contents(key, text)) or namesake or key
        if kind_of(key) != "follower" or look(key, text).problem:
            return text
        record = unwrap(key, text)
        data = record.data()
        if data.get("patron") not in self.patrons:
            return text
        return wrap(record.kind, record.label, dump(data | {"patron": self.patrons[data["patron"]]}))

    def take(self, key: str, text: str) -> Outcome:
        text = self._linked(key, text)
        kind, theirs, ours = kind_of(key), look(key, text), self.shelf.get(key)
        if contents(key, text) in (self.known_elsewhere if ours is None else self.known):
            return Outcome(Fate.HERE, kind)
        if theirs.problem:
            self._add(key, text)
            return Outcome(Fate.UNREADABLE, kind)
        if kind == "house" and (outcome := self._house(key, text)):
            return outcome
        if kind == "party" and read_items(self.shelf, kind, Party):
            return Outcome(Fate.OVERRULED, kind)
        if ours is None and (identity := _identity(key, text)) and identity in self.namesakes:
            ours = self.shelf.get(key := self.namesakes[identity])
        if ours is None or look(key, ours).problem:
            self._add(key, text)
            return Outcome(Fate.ADDED, kind, theirs.name)
        name = f"{theirs.name} ({which_copy(theirs, look(key, ours))})"
        if is_game(key):
            self._add(key, beside(key, text, ours))
            return Outcome(Fate.BESIDE, kind, name)
        if bin.copy_of(self.shelf, key, text):
            return Outcome(Fate.HERE, kind)
        bin.put_in(self.shelf, key, text)
        return Outcome(Fate.BINNED, kind, name)

    def _house(self, key: str, text: str) -> Outcome | None:
        """None if this device has no house rules of its own for that rule set."""
        house, here = read_item(House, unwrap(key, text).data()), read_items(self.shelf, "house", House)
        if all(each.rules != house.rules for each in here.values()):
            return None
        field = rule_set(house.rules).house
        ours = field.read(read_house(self.shelf, house.rules).get("house"))
        # What an older copy of this very record has besides was removed on purpose.
        stale = (
            key in here and look(key, text).label.saved <= look(key, self.shelf.get(key) or "").label.saved
        )
        theirs = () if stale else field.read(dict(house.values).get("house"))
        names = {term.label.casefold() for term in ours}
        fresh = {term.label.casefold(): term for term in theirs if term.label.casefold() not in names}
        if not (new := list(fresh.values())[: MOST_MODIFIERS - len(ours)]):
            return Outcome(Fate.OVERRULED, "house")
        change_house(self.shelf, house.rules, {"house": field.write([*ours, *new])})
        return Outcome(Fate.MODIFIERS, "house", ", ".join(term.label for term in new))


def restore(shelf: Shelf, backup: Backup) -> Restored:
    restoring = _Restoring(shelf, backup)
    patrons_first = sorted(backup.records, key=lambda record: kind_of(record[0]) != "patron")
    outcomes = [restoring.take(key, text) for key, text in patrons_first]
    mark_foreign(shelf, restoring.games)
    return Restored(outcomes, backup.refused)


class _Scratch:
    def __init__(self, data: dict[str, str]) -> None:
        self.data = data

    def get(self, key: str) -> str | None:
        return self.data.get(key)

    def set(self, key: str, value: str) -> None:
        self.data[key] = value

    def remove(self, key: str) -> None:
        self.data.pop(key, None)

    def names(self) -> list[str]:
        return list(self.data)


def foresee(shelf: Shelf, backup: Backup) -> Restored:
    """What restoring would do, found by doing it to a copy."""
    data = {PREFIX + key: shelf.get(key) or "" for key in shelf.keys_of()}
    data |= {entry.name: bin.text_of(shelf, entry) for entry in bin.binned(shelf)}
    return restore(Shelf(_Scratch(data)), backup)
