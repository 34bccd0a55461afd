"""What a referee can do to a campaign. Each move picks at random, makes one call, and says what that should do."""

from collections import Counter
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import parse_hit_dice
from morale.play.adventure.events import Drop, Put
from morale.play.adventure.rooms import encounters
from morale.play.adventure.state import Adventure, Foe, Room
from morale.play.campaign import adventures, copies, fights, party, prisoners, rooms, runaways, undo
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import PARTY
from morale.play.fight.casualties import HitPoints, Mark
from morale.play.fight.checks import Checks, Overrule, verdict
from morale.play.fight.forms import read_specs
from morale.play.fight.movement import Promote, Rally, movable
from morale.play.fight.panics import NextRound
from morale.play.fight.prompts import prompts
from morale.play.fight.roster import Join, Reinforce
from morale.play.fight.state import STANDING, Spec, Status
from morale.play.party.followers import HistoryEntry, Patron, body_of
from tests.campaign.census import kind

# In place of a number: the step says that this kind is counted afresh.
ANY = None


class Says(NamedTuple):
    # By kind, the heads that it adds or takes away.
    heads: dict = {}  # noqa: RUF012
    # The kinds that may fall, run or get up. Others only stand again by being moved.
    fates: tuple = ()
    copy: bool = False


def foe(name, count, id=0, dice="2d6"):
    given = (("name", name), ("count", str(count)))
    creature = Creature(name, hit_dice=parse_hit_dice("1"), hit_points=(4,), morale=7, morale_dice=dice)
    return Foe(creature, given, id=id)


def stock(room):
    return {} if room.wanders else {each.name: int(dict(each.corrections)["count"]) for each in room.foes}


class Moves:
    def __init__(self, campaign, random, turn):
        self.campaign, self.random, self.turn = campaign, random, turn

    def _one(self, among):
        if not (among := list(among)):
            raise MoraleError("There is none to pick.")
        return self.random.choice(among)

    def _key(self, of):
        """Often one of the latest, so that steps come to rest on each other."""
        return self._one(list(self.campaign.labels(of))[-self.random.choice((2, 3, 99)) :])

    def _fight(self):
        return (key := self._key("fight")), fight_at(self.campaign, key)

    def _group(self, wanted=lambda group: True):
        key, fight = self._fight()
        groups = [group for group in fight.groups if group.spec.role != "players" and wanted(group)]
        return key, fight, self._one(groups)

    def _room(self, *states):
        adventure = self._key("adventure")
        found = adventures.adventure_at(self.campaign, adventure).rooms
        room = self._one(r for r in found if not states or rooms.state_of(self.campaign, r) in states)
        return adventures.room_key(adventure, room.id), room

    def _foe(self, name, count, id=0):
        return foe(name, count, id, "2d10" if self.campaign.settings.game == "adnd2e" else "2d6")

    def _new_room(self, id):
        foes = [self._foe(f"Orc{self.turn}0{id}0{n}", self.random.randint(1, 5), n) for n in (1, 2)]
        return Room(id, str(id), foes=tuple(foes[: self.random.randint(0, 2)]), wanders=id == 4)

    def _new_foes(self, fight):
        name, count = f"Wolf{self.turn}", self.random.randint(1, 6)
        draft = {"name": name, "count": str(count), "hit_points": self.random.choice(("", "5"))}
        return read_specs(fight, draft | {"singly": self.random.choice(("", "", "1"))}), Says({name: count})

    def _play(self, key, event, group, heads=0):
        fights.play(self.campaign, key, event)
        return Says({kind(group.spec.name): heads}, (kind(group.spec.name),))

    def keep_adventure(self):
        made = tuple(map(self._new_room, range(1, 5)))
        adventures.begin(self.campaign, Adventure("Caves", self.campaign.settings.game, made))
        return Says({name: count for room in made for name, count in stock(room).items()})

    def add_room(self):
        key = self._key("adventure")
        ids = [room.id for room in adventures.adventure_at(self.campaign, key).rooms]
        adventures.play(self.campaign, key, Put(room := self._new_room(max(ids, default=0) + 1), "added"))
        return Says(stock(room))

    def drop_room(self):
        key, room = self._room()
        adventures.play(self.campaign, adventures.adventure_of(key), Drop(room.id))
        own = [kind(group.spec.name) for group in room.groups if not group.spec.follower]
        return Says(dict.fromkeys([*stock(room), *own], ANY))

    def _met(self, room):
        met = self._one(encounters(room.waiting).values())
        return met, Says(stock(met) if room.wanders else {})

    def start_room(self):
        key, room = self._room("waiting")
        met, says = self._met(room)
        rooms.start(self.campaign, key, met, self.random)
        return says

    def join_room(self):
        (key, room), (_, other) = self._room("waiting"), self._room("fighting")
        met, says = self._met(room)
        rooms.join(self.campaign, key, met, rooms.fight_of(self.campaign, other), self.random)
        return says

    def end_room(self):
        rooms.end(self.campaign, self._room("fighting")[0])
        return Says()

    def reset_room(self):
        key, room = self._room()
        there = rooms.fight_of(self.campaign, room)
        groups = room.groups + (fight_at(self.campaign, there).groups if there else ())
        rooms.reset(self.campaign, key)
        own = [kind(group.spec.name) for group in groups if (group.spec.origin or [""])[0] == key]
        return Says(dict.fromkeys([*stock(room), *own], ANY))

    def add_foe(self):
        key, room = self._room()
        rooms.put_foe(self.campaign, key, self._foe(name := f"Rat{self.turn}", 3), {}, self.random)
        return Says({name: 0 if room.wanders else 3})

    def correct_foe(self):
        key, room = self._room()
        old, count = self._one(room.foes), self.random.randint(1, 7)
        new = self._foe(old.name, count, old.id)._replace(taken=old.taken)
        rooms.put_foe(self.campaign, key, new, {"count": str(count)}, self.random)
        return Says({old.name: ANY})

    def drop_foe(self):
        key, room = self._room()
        rooms.drop_foe(self.campaign, key, (gone := self._one(room.foes)).id, self.random)
        return Says({gone.name: ANY})

    def begin_fight(self):
        specs, says = self._new_foes(
            empty := fights.under_house_rules(self.campaign, self.campaign.settings.game)
        )
        fights.begin(self.campaign, empty, specs, party=self.random.random() < 0.7)
        return says

    def add_foes(self):
        key, fight = self._fight()
        specs, says = self._new_foes(fight)
        fights.play(self.campaign, key, Join("foes", specs))
        return says

    def count_players(self):
        spec = Spec(fights.PLAYERS, self.random.randint(2, 4), "players")
        fights.play(self.campaign, self._key("fight"), Join("party", (spec,)))
        return Says()

    def bring_party(self):
        fights.bring_party(self.campaign, self._key("fight"))
        return Says()

    def bring_follower(self):
        fights.bring_followers(self.campaign, self._key("fight"), [self._key("follower")])
        return Says()

    def mark(self):
        key, _, group = self._group()
        members = self.random.sample(range(len(group.members)), self.random.randint(1, len(group.members)))
        return self._play(key, Mark(group.id, tuple(members), Status(self.random.choice("kkffdsu"))), group)

    def wound(self):
        key, _, group = self._group(lambda group: group.spec.hit_points)
        member = self.random.randrange(len(group.members))
        return self._play(key, HitPoints(group.id, member, self.random.randint(-1, 4)), group)

    def check(self):
        key, fight, group = self._group(lambda group: Status.UP in group.members)
        owed = self._one(prompts(fight, group))
        found = verdict(fight, owed, owed.check.roll(self.random), self.random)
        return self._play(key, Checks((found,)), group)

    def overrule(self):
        key, fight, group = self._group(lambda group: any(nerve.last for nerve in group.nerves))
        last = self._one(nerve.last for nerve in group.nerves if nerve.last)
        outcome = self._one(told.outcome for told in fight.told)
        return self._play(key, Overrule(group.id, last.member, outcome), group)

    def next_round(self):
        key, fight = self._fight()
        fights.play(self.campaign, key, NextRound())
        return Says(fates=tuple(kind(group.spec.name) for group in fight.groups if group.panics))

    def rally(self):
        key, _, group = self._group(lambda group: group.fled)
        return self._play(key, Rally(group.id, True, "5"), group)

    def promote(self):
        key, _, group = self._group(lambda group: group.spec.role in ("troops", "replaced"))
        fights.play(self.campaign, key, Promote(group.id, ""))
        return Says()

    def reinforce(self):
        key, _, group = self._group()
        return self._play(key, Reinforce(group.id, 2), group, 2)

    def remove(self):
        key, _, group = self._group()
        name, unharmed = kind(group.spec.name), self.random.random() < 0.5
        fights.remove(self.campaign, key, group.id, unharmed=unharmed)
        if group.spec.follower:
            return Says(fates=(name,) * unharmed)
        return Says({name: len(group.sent) - len(group.members)})

    def _going(self):
        key, fight, group = self._group(movable)
        groups = [g for g in fight.groups if g.side == group.side and g.spec.role != "players" and movable(g)]
        return key, {
            each.id: sorted(self.random.sample(able := movable(each), self.random.randint(1, len(able))))
            for each in self.random.choice(([group], groups))
        }

    def send_to_room(self):
        rooms.send(self.campaign, *self._going(), self._room()[0])
        return Says()

    def send_to_fight(self):
        fights.send_to_fight(self.campaign, *self._going(), self._key("fight"))
        return Says()

    def send_to_new_fight(self):
        fights.send_to_new_fight(self.campaign, *self._going(), "Regrouped")
        return Says()

    def _lot(self):
        lot, fight = self._one(prisoners.with_the_party(self.campaign).items())
        some = lot.members[: self.random.randint(1, len(lot.members))]
        return lot._replace(members=some), kind(fight.group(lot.group).spec.name)

    def surrender(self):
        key, _, group = self._group(lambda group: group.side == "foes" and group.standing)
        standing = tuple(at for at, status in enumerate(group.members) if status in STANDING)
        return self._play(key, Mark(group.id, standing[:3], Status.SURRENDERED), group)

    def name_prisoner(self):
        lot, name = self._lot()
        prisoners.name(self.campaign, lot, f"{name} the {self.turn}th")
        return Says()

    def release(self):
        lot, name = self._lot()
        prisoners.release(self.campaign, lot)
        return Says({name: -len(lot.members)})

    def recruit(self):
        lot, name = self._lot()
        prisoners.recruit(self.campaign, lot)
        return Says(fates=(name,))

    def kill_prisoner(self):
        lot, name = self._lot()
        prisoners.kill(self.campaign, lot)
        return Says(fates=(name,))

    def escape(self):
        lot, name = self._lot()
        prisoners.escape(self.campaign, lot, self.random.choice(("", self._room()[0])))
        return Says(fates=(name,))

    def _at_large(self):
        homes = ("", *self.campaign.labels("adventure"))
        return self._one(key for home in homes for key in runaways.at_large(self.campaign, home))

    def meet_again(self):
        runaways.meet(self.campaign, self._at_large())
        return Says()

    def place_runaways(self):
        runaways.place(self.campaign, self._at_large(), self._room()[0])
        return Says()

    def write_off(self):
        gone = Counter()
        for group in fight_at(self.campaign, key := self._at_large()).groups:
            gone[kind(group.spec.name)] -= len(group.fled) * (group.side == "foes")
        runaways.write_off(self.campaign, key)
        return Says(gone)

    def hire(self):
        party.hire(self.campaign, name := f"Wat{self.turn}", self.random.randint(0, 1), "", ())
        return Says({name: 1})

    def hire_company(self):
        company = party.recruit(self.campaign, name := f"Pikes{self.turn}")._replace(
            company=True, hit_points=self.random.choice((0, 4)), body=(body_of("u" * 5, company=True),)
        )
        party.put(self.campaign, "", company)
        return Says({name: 5})

    def add_patron(self):
        party.put(self.campaign, "", Patron("Ilse", self.campaign.settings.game.partition("?")[0], 16))
        return Says()

    def note(self):
        follower = self.campaign.get(key := self._key("follower"))
        entry = HistoryEntry(1, kind=self.random.choice(("paid", "quit", "returned", "healed")))
        party.note(self.campaign, {key: entry})
        return Says(fates=(kind(follower.name),) * (entry.kind != "paid"))

    def correct_follower(self):
        follower = self.campaign.get(key := self._key("follower"))
        if follower.company and self.random.random() < 0.5:
            party.put(self.campaign, key, follower.recounted(self.random.randint(1, 6)))
            return Says({follower.name: ANY})
        state = self.random.choice(("serving", "disabled", "left", "dead"))
        party.put(self.campaign, key, follower.becoming(state))
        return Says(fates=(kind(follower.name),))

    def duplicate(self):
        copies.duplicate(self.campaign, self._key(self.random.choice(("fight", "adventure"))), "Copy")
        return Says(copy=True)

    def screen(self):
        of = self.random.choice(("fight", "fight", "fight", "adventure", PARTY))
        return PARTY if of == PARTY else self._key(of)

    def undo(self):
        undo.undo(self.campaign, self.screen())

    def redo(self):
        screens = [PARTY, *self.campaign.labels("fight"), *self.campaign.labels("adventure")]
        undo.redo(self.campaign, self._one(each for each in screens if self.campaign.log(each).undone))


WEIGHTS = {
    **{name: 2 for name in vars(Moves) if not name.startswith("_") and name != "screen"},
    **dict.fromkeys(("keep_adventure", "add_room", "drop_room", "add_patron", "count_players", "hire"), 1),
    **dict.fromkeys(("start_room", "check", "send_to_room", "send_to_fight", "bring_follower", "redo"), 5),
    **dict.fromkeys(("join_room", "end_room", "rally", "overrule", "promote", "surrender"), 5),
    **dict.fromkeys(("mark", "undo"), 10),
}
