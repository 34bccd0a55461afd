"""Seeded play in two tabs."""

from collections import Counter
from random import Random

from morale.core.errors import MoraleError
from morale.play.campaign.adventures import adventure_at, room_key
from morale.play.campaign.places import fight_at
from morale.play.campaign.prisoners import with_the_party
from morale.play.campaign.runaways import at_large
from morale.play.campaign.state import Settings
from morale.store.backup.files import back_up, read_backup
from morale.store.backup.restoration import restore
from morale.store.records import bin
from morale.store.records.envelope import Unreadable
from tests.campaign.census import census, fled_from, misplaced, parsed, prisoners, records
from tests.campaign.device import Tab, opened
from tests.campaign.moves import ANY, WEIGHTS, Moves

GAMES = ("bx", "adnd1e", "bx?edition=ose", "adnd2e")
OPENING = ("keep_adventure", "hire", "hire_company", "start_room", "bring_follower", "bring_follower")
OF_THE_DEVICE = {"delete": 3, "bring_back": 3, "purge": 1, "back_up": 1, "restore": 1}


def _by_kind(heads, *fates):
    totals = Counter()
    for (kind, fate), count in heads.items():
        totals[kind] += count * (not fates or fate in fates)
    return totals


def _less(after, before):
    return {
        key: after[key] - before[key] for key in after.keys() | before.keys() if after[key] != before[key]
    }


def check_heads(before, after, says):
    totals, gained = _less(_by_kind(after), _by_kind(before)), _less(after, before)
    for kind in {kind for kind, _ in gained} | says.heads.keys():
        # The players are counted and not followed: each fight has them all.
        if kind == "Player" or (said := says.heads.get(kind, 0)) is ANY:
            continue
        if kind.startswith("Pikes") and totals.get(kind, 0) < said:
            # A company that marches from outside a fight strikes its losses off the roll.
            able = _less(_by_kind(after, "standing", "disabled"), _by_kind(before, "standing", "disabled"))
            assert kind in says.fates or said or able.get(kind, 0) >= 0, (kind, gained)
        else:
            assert totals.get(kind, 0) == said, (kind, gained)
        if kind not in says.fates and not said:
            fates = {fate: count for (each, fate), count in gained.items() if each == kind}
            assert all((count > 0) == (fate == "standing") for fate, count in fates.items()), (kind, fates)
            raised = -fates.get("fled", 0) - fates.get("disabled", 0)
            assert fates.get("standing", 0) <= raised, (kind, fates)


def check_places(disk, id):
    """By the census, and then as a new tab shows it: each follower in the one place that their record names."""
    found, campaign = records(disk, id), opened(disk).shelf.campaign(id)
    assert list(misplaced(found)) == []
    places = {key: fight_at(campaign, key) for key in found if key.startswith("fight:")}
    for key in [key for key in found if key.startswith("adventure:")]:
        places |= {room_key(key, room.id): room for room in adventure_at(campaign, key).rooms}
    shown = {(g.spec.follower, key) for key, place in places.items() for g in place.groups if g.spec.follower}
    named = {(key, found[key].get("place")) for key in campaign.labels("follower")}
    assert shown == {(key, place) for key, place in named if place in found}
    held = [(lot.key, lot.group, at) for lot in with_the_party(campaign) for at in lot.members]
    assert sorted(held) == prisoners(found)
    listed = [key for home in ("", *campaign.labels("adventure")) for key in at_large(campaign, home)]
    assert sorted(listed) == sorted(key for key in fled_from(found) if not campaign.is_binned(key))


def _in_effect(disk, id):
    """The steps that have not been undone."""
    steps = ((name, text) for name, text in disk.items() if name.startswith(f"in/{id}/step/"))
    return {name.rpartition("/")[2] for name, text in steps if "after" not in parsed(text)}


class Referee:
    def __init__(self, seed, *, counting=False):
        """With `counting`, the census is taken after every tap."""
        self.counting = counting
        self.seed, self.random, self.disk, self.tabs = seed, Random(seed), {}, []
        self.tabs += [Tab(self.disk, self.tabs), Tab(self.disk, self.tabs)]
        self.turn, self.backups, self.made = 0, [], Counter()
        # By step, what it did to the census.
        self.ledger = {}
        first = self.tabs[0].shelf.unmade(Settings("Tuesdays", GAMES[seed % len(GAMES)]), "first")
        first.put_settings(self.tabs[0].tap(lambda: first.settings))
        self.choose()

    def choose(self):
        """Picks the next move, its tab and its campaign. `attempt` can then make it any number of times."""
        self.turn += 1
        weights = WEIGHTS | OF_THE_DEVICE
        self.move = self.random.choices(list(weights), list(weights.values()))[0]
        self.move = OPENING[self.turn - 1] if self.turn <= len(OPENING) else self.move
        self.tab = self.random.choice(self.tabs)
        ids = [name.partition(":")[2] for name in self.disk if name.startswith("campaign:")]
        self.id = self.random.choice([ids[0], ids[0], ids[-1]])

    @property
    def moves(self):
        return Moves(self.tab.shelf.campaign(self.id), Random(f"{self.seed} {self.turn}"), self.turn)

    def attempt(self):
        return self.tab.tap(lambda: getattr(self if self.move in OF_THE_DEVICE else self.moves, self.move)())

    def delete(self):
        moves = self.moves
        key = moves._key(
            moves.random.choice(("fight", "fight", "follower", "follower", "adventure", "patron"))
        )
        bin.delete(self.tab.shelf, f"in/{self.id}/{key}")

    def _binned(self):
        names = [name[4:] for name in self.disk if name.startswith(f"bin/in/{self.id}/")]
        return bin.Binned(0, self.moves._one(names))

    def bring_back(self):
        bin.bring_back(self.tab.shelf, self._binned().name)

    def purge(self):
        bin.purge(self.tab.shelf, [self._binned()])

    def back_up(self):
        text = back_up(self.tab, [self.tab.shelf.campaign(self.id)])
        self.backups.append((text, records(self.disk, self.id)))

    def restore(self):
        text, held = self.moves._one(self.backups)
        for id in restore(self.tab.shelf, read_backup(text)).campaigns:
            assert records(self.disk, id) == held

    def play(self):
        """Makes the move that was chosen, and chooses the next."""
        before = dict(self.disk)
        try:
            says = self.attempt()
        except MoraleError as refusal:
            assert not isinstance(refusal, Unreadable), refusal
            assert self.disk == before, self.move
        else:
            self.made[self.move] += 1
            try:
                if self.counting:
                    self._check(before, says)
            except Exception as error:
                error.add_note(f"Turn {self.turn}: {self.move}")
                raise
        self.choose()

    def _check(self, before, says):
        changed = {
            name for name in before.keys() | self.disk.keys() if before.get(name) != self.disk.get(name)
        }
        old, new = records(before, self.id), records(self.disk, self.id)
        was, now = _in_effect(before, self.id), _in_effect(self.disk, self.id)
        gained = _less(census(new), census(old))
        if self.move == "restore":
            assert not changed & before.keys()
            return
        assert all(name.removeprefix("bin/").startswith(f"in/{self.id}/") for name in changed)
        if self.move in OF_THE_DEVICE:
            kept = {key: data for key, data in new.items() if key in old or not key.startswith("captives:")}
            assert kept.items() <= old.items() if self.move == "purge" else new == old
            assert len(prisoners(new)) == len(prisoners(old))
        elif self.move in ("undo", "redo"):
            expected = Counter()
            for id in was ^ now:
                (expected.update if id in now else expected.subtract)(self.ledger[id])
            assert gained == _less(expected, Counter())
        else:
            assert len(now - was) <= 1, "a tap is one step"
            self.ledger |= dict.fromkeys(now - was, gained)
            if says.copy:
                assert prisoners(new) == prisoners(old)
                added = str([data for key, data in new.items() if key not in old])
                assert {key: new[key] for key in old} == old
                assert not [key for key in old if ":" in key and key.partition(":")[2] in added]
            else:
                check_heads(census(old), census(new), says)
        check_places(self.disk, self.id)
