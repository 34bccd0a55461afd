"""The records of patrons and followers."""

import time
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from morale.core.errors import MoraleError
from morale.engine.registry import rule_set
from morale.play.fight.state import Fight
from morale.play.party.followers import Follower, HistoryEntry, Patron, service
from morale.play.party.history import befell
from morale.store.records.envelope import put_item, read_item, read_items, unwrap
from morale.store.records.packing import reading
from morale.store.records.saves import Save, is_foreign
from morale.store.records.shelf import Shelf, new_id


def today() -> str:
    return time.strftime("%Y-%m-%d")


def patrons(shelf: Shelf, rules: str = "") -> dict[str, Patron]:
    return {
        key: each for key, each in read_items(shelf, "patron", Patron).items() if rules in ("", each.rules)
    }


def followers(shelf: Shelf, rules: str = "") -> dict[str, Follower]:
    """Each as it is scored, under its patron. `change` is the way to store one."""
    found, over = read_items(shelf, "follower", Follower), patrons(shelf)
    return {
        key: each.under(over.get(each.patron)) for key, each in found.items() if rules in ("", each.rules)
    }


def stored(shelf: Shelf, key: str) -> Follower | None:
    """None if it is gone, or does not open."""
    try:
        with reading(key):
            return read_item(Follower, unwrap(key, shelf.get(key) or "").data())
    except MoraleError:
        return None


def change(shelf: Shelf, keys: Iterable[str], how: Callable[[str, Follower], Follower]) -> bool:
    """Changes records as they are now: all of them, or if one is refused, none. Says whether any differs."""
    found = {key: old for key in keys if (old := stored(shelf, key))}
    changed = {key: new for key, old in found.items() if (new := how(key, old)) != old}
    for key, follower in changed.items():
        put_item(shelf, key, follower)
    return bool(changed)


def note(shelf: Shelf, entries: Mapping[str, HistoryEntry], source: str = "") -> None:
    """Adds an entry of today to each of these histories."""
    change(shelf, entries, lambda key, old: old.after(entries[key]._replace(date=today(), source=source)))


def take_back(shelf: Shelf, source: str) -> None:
    change(
        shelf,
        shelf.keys_of("follower"),
        lambda _, old: old._replace(history=tuple(each for each in old.history if each.source != source)),
    )


def recruit(shelf: Shelf, rules: str, name: str = "") -> Follower:
    """One who is hired today, and not yet stored. Where there is only one patron, it is theirs."""
    service(rules)
    over = list(patrons(shelf, rules))
    return Follower(
        name, rules, (), (HistoryEntry(kind="hired", date=today()),), over[0] if len(over) == 1 else ""
    )


def hire(shelf: Shelf, rules_id: str, name: str, bonus: int, patron: str = "") -> str:
    """Stores a new follower, and returns its key."""
    rules = rule_set(rules_id.partition("/")[0]).id
    taken = {each.name for each in followers(shelf, rules).values()}
    unnamed = ("Retainer" if number == 1 else f"Retainer {number}" for number in count(1))
    follower = recruit(shelf, rules, name.strip() or next(each for each in unnamed if each not in taken))
    if patron in patrons(shelf, rules):
        follower = follower._replace(patron=patron)
    if bonus:
        follower = follower.after(HistoryEntry(bonus, "The hiring roll", date=today()))
    put_item(shelf, key := f"follower:{new_id()}", follower)
    return key


def follow_step(save: Save[Fight], before: Fight, *, undone: bool = False) -> bool:
    """After a step of a fight is played, redone or undone. Says whether any follower has changed.

    A fight from another device tells of another party, though its followers may have the same keys.
    """
    after, step = save.history.state, save.history.cursor + undone
    now = {group.id: group for group in after.groups}
    # A step that also recorded a healing may have left its group as it was stored before.
    touched = (group for group in before.groups if undone or group != now.get(group.id))
    keys = {group.spec.follower for group in touched if group.spec.follower}
    if not keys or is_foreign(save.shelf, save.key):
        return False

    def follow(key: str, follower: Follower) -> Follower:
        history = tuple(each for each in follower.history if each.source != save.key or each.step < step)
        follower = follower._replace(history=history)
        entries = [] if undone else befell(key, follower, before, after)
        return follower.after(*(each._replace(date=today(), source=save.key, step=step) for each in entries))

    return change(save.shelf, sorted(keys), follow)
