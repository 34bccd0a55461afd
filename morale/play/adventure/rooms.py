"""A room's creatures as they would join a fight."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.core.fields import plain
from morale.creatures.leaders import is_plural, leader_among
from morale.creatures.search import as_pasted, singulars
from morale.engine.adoption import Adoption
from morale.play.adventure.state import Adventure, Foe, Room
from morale.play.events import Together
from morale.play.fight import forecast
from morale.play.fight.entrants import for_fight
from morale.play.fight.forms import read_specs, rolled
from morale.play.fight.movement import Arrive
from morale.play.fight.roster import Join
from morale.play.fight.state import Fight, Spec


class Ready(NamedTuple):
    """What was read, the form with the referee's corrections, and what is still in doubt.

    A `question` must be answered before the fight. The other `doubts` leave the printed score in use.
    """

    read: Adoption
    draft: dict[str, str]
    question: str
    doubts: tuple[str, ...]

    @property
    def heads(self) -> int:
        """With any chief who comes with them. A count that is still in dice, or not given, adds nothing."""
        count = self.draft["count"].strip()
        band = int(count) if count.isdecimal() else int(not count and not is_plural(self.draft["name"]))
        return band + (self.draft.get("chief") == "1")


def _leads(foe: Foe, band: Foe) -> bool:
    """As a bare "Chief" or a "Goblin chief" leads the goblins above it, and a "Bandit chief" does not."""
    name = foe.name.lower()
    titled = leader_among([band.creature, foe.creature]) is foe.creature and not foe.creature.count_dice
    return titled and (" " not in name or name[:3] in band.name.lower())


def encounters(room: Room) -> dict[int, Room]:
    """What is met together, by the place of its first creature: the room, or each entry of a table."""
    if not room.wanders:
        return {0: room}
    entries: dict[int, tuple[Foe, ...]] = {}
    first, rows = 0, dict[int, int]()
    for at, foe in enumerate(room.foes):
        if foe.row:
            first = rows.setdefault(foe.row, at)
        elif not at or room.foes[first].row or not _leads(foe, room.foes[first]):
            first = at
        entries[first] = (*entries.get(first, ()), foe)
    return {at: room._replace(foes=foes, wanders=False) for at, foes in entries.items()} or {
        0: room._replace(wanders=False)
    }


def readied(fight: Fight, room: Room) -> list[Ready]:
    if room.wanders:
        by_id = {
            foe.id: each
            for entry in encounters(room).values()
            for foe, each in zip(entry.foes, readied(fight, entry), strict=True)
        }
        return [by_id[foe.id] for foe in room.foes]
    found, leader = [], fight.leader("foes")
    has_leader = bool(leader and leader.standing)
    for foe, hit in zip(room.foes, as_pasted([foe.creature for foe in room.foes]), strict=True):
        read, corrected = for_fight(fight, "foes", hit, has_leader=has_leader), dict(foe.corrections)
        draft = {**read.values, **corrected} | ({"is_leader": ""} if has_leader else {})
        has_leader = has_leader or draft["is_leader"] == "1"
        doubt = "" if any(corrected.get(name) for name in read.answers) else read.question
        if doubt and foe.source == "none" and not read.editions:
            doubt = "What are its figures? One answer serves the whole adventure."
        if not draft["count"] and is_plural(draft["name"]):
            doubt = doubt or "The text gives no number. How many are there?"
        found.append(Ready(read, draft, doubt, () if foe.seen else read.doubts))
    return found


def stocked(fight: Fight, room: Room, key: str, rng: Random | None) -> tuple[Spec, ...]:
    """The foes of the room with that key, with dice counts rolled; without `rng`, at their average."""
    ready = readied(fight, room)
    for each in ready:
        if each.question:
            raise MoraleError(f"{each.draft['name'] or 'A creature'}: {each.question}")
    return tuple(
        spec._replace(origin=(key, foe.id))
        for foe, each in zip(room.foes, ready, strict=True)
        for spec in read_specs(fight, rolled(each.draft, rng))
    )


def chances(fight: Fight, room: Room, found: list[tuple[str, Fraction]]) -> Iterator[None]:
    """Adds to `found` each group's chance to break, a step at a time. A lone creature's is as it is worn down."""
    fight = Together((Join("foes", stocked(fight, room, "", None)), *map(Arrive, room.groups))).apply(fight)[
        0
    ]
    for group in [group for group in fight.groups if group.side == "foes" and group.spec.role != "leader"]:
        chance = Fraction(0)
        for stop in (forecast.by_losses if group.members[1:] else forecast.by_wounds)(fight, group):
            chance += stop.chance
            yield
        found.append((group.name(), chance))


@lru_cache(maxsize=1024)
def _singulars(name: str) -> list[str]:
    return singulars(name).split()


def matching(adventure: Adventure, query: str) -> list[Room]:
    """The room with that key, and then those with every word in their name, creatures or note."""
    if not (words := plain(query).removeprefix("room ").removeprefix("area ").rstrip(".").split()):
        return list(adventure.rooms)

    def holds(room: Room) -> bool:
        names = [*(foe.name for foe in (*room.foes, *room.maybe)), *(group.name() for group in room.groups)]
        text = plain(" ".join([room.name, room.note, *names]))
        wholes = {form for name in names for form in _singulars(name)}
        return all(word in text or not wholes.isdisjoint(_singulars(word)) for word in words)

    return sorted(filter(holds, adventure.rooms), key=lambda room: room.key.lower() != " ".join(words))


def is_written_for(rooms: Iterable[Room], dice: str) -> bool:
    """Whether nothing in the text speaks against the referee's word that its scores are for these dice.

    A 12 never checks on 2d6, and is commonplace on 2d10. So it takes a low score to believe a text that has one.
    """
    scored = [foe.creature for room in rooms for foe in room.foes if foe.creature.morale]
    scores = {each.morale or 0 for each in scored}
    if any(each.morale_dice not in (None, dice) for each in scored):
        return False
    return dice != "2d6" or 12 not in scores or min(scores) < 10 or any(each.morale_dice for each in scored)
