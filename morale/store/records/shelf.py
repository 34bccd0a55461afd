"""The campaigns on this device, and which of them is being played."""

from morale.core.errors import MoraleError
from morale.engine.registry import FIRST, NO_FIGHTS, entries, is_known, name_of, preset
from morale.play.campaign.state import Settings, id_of, kind_of
from morale.store.records.campaign import StoredCampaign
from morale.store.records.database import Database
from morale.store.records.envelope import Unreadable, new_id
from morale.store.records.settings import Storage, recall, remember

# What every screen may read at any time. The page fetches these while Python starts.
ALWAYS = ("campaign:*", "creature:*", "game:*", "bin/*")


# The id of the sample dungeon's campaign. It can be thrown away, so nothing new is ever put in it.
SAMPLE = "sample"
MOST_RECENT = 3


class Shelf:
    def __init__(self, database: Database, storage: Storage) -> None:
        self.database, self.storage = database, storage
        self._campaigns: dict[str, StoredCampaign] = {}
        self._unmade: dict[str, StoredCampaign] = {}
        # The ids of the campaigns, the last played first. Each tab goes its own way from its start.
        self._recent = recall(storage, "campaigns").split()

    def campaign(self, id: str) -> StoredCampaign:
        if id not in self._campaigns:
            self._campaigns[id] = StoredCampaign(self.database, id)
        return self._campaigns[id]

    def every_campaign(self) -> list[StoredCampaign]:
        """All that open and are not in the bin, the last played first. Guests are among them."""
        binned, keys = self.database.under("bin/"), sorted(self.database.under("campaign:"), reverse=True)
        found = [
            each for key in keys if f"bin/{key}" not in binned and (each := self.campaign(id_of(key))).opens
        ]
        order = {id: at for at, id in enumerate(self._recent)}
        # A restored copy has its original's id and eight more digits, and comes after it until it is played.
        return sorted(found, key=lambda each: (order.get(each.id, len(order)), each.key[:-8] in keys))

    def campaigns(self) -> list[StoredCampaign]:
        """Those that the referee can switch to."""
        return [each for each in self.every_campaign() if not each.settings.guest]

    def own(self) -> list[StoredCampaign]:
        return [each for each in self.campaigns() if each.id != SAMPLE]

    def unmade(self, settings: Settings, id: str = "") -> StoredCampaign:
        """A campaign that is stored once something is put in it."""
        campaign = StoredCampaign(self.database, id or new_id(), settings)
        self._campaigns[campaign.id] = campaign
        return campaign

    @property
    def last_game(self) -> str:
        """The game of the quick check: the last that was picked by hand, or else the campaign's."""
        if (picked := recall(self.storage, "rules")) in entries():
            return picked
        return next((each.settings.game for each in self.campaigns() if is_known(each.settings.game)), FIRST)

    @last_game.setter
    def last_game(self, entry: str) -> None:
        remember(self.storage, "rules", entry)
        remember(
            self.storage, "recent", " ".join([*dict.fromkeys([entry, *self.recent_games])][:MOST_RECENT])
        )

    @property
    def recent_games(self) -> tuple[str, ...]:
        """Those that were last picked or played, the latest first."""
        return tuple(recall(self.storage, "recent").split())

    @property
    def current(self) -> StoredCampaign:
        own = self.campaigns()
        if own and own[0].id in self._recent:
            return own[0]
        picked = recall(self.storage, "rules")
        return self.existing(picked) or (
            own[0] if own else self.for_game(picked if picked in entries() else FIRST)
        )

    def existing(self, entry: str) -> StoredCampaign | None:
        """The campaign of that very game that was played last."""
        return next((each for each in self.own() if each.settings.game == entry), None)

    def of_rules(self, rules: str) -> StoredCampaign | None:
        """The same, in any edition of a rule set."""
        return next((each for each in self.own() if preset(each.settings.game)[0] == rules), None)

    def for_game(self, entry: str) -> StoredCampaign:
        """Where play of a game belongs. Nobody has to set a campaign up, so one is made if need be."""
        if preset(entry)[0] in NO_FIGHTS:
            return next(iter(self.own()), None) or self.for_game(
                picked if (picked := self.last_game) != entry else FIRST
            )
        if found := self.existing(entry):
            return found
        if entry not in self._unmade or self._unmade[entry].made:
            self._unmade[entry] = self.unmade(Settings(name_of(entry), entry))
        return self._unmade[entry]

    def choose(self, campaign: StoredCampaign) -> None:
        """Makes it the current one, unless it is a guest."""
        if self._recent[:1] != [campaign.id] and not campaign.settings.guest:
            self._recent = [campaign.id, *(id for id in self._recent if id != campaign.id)]
            remember(self.storage, "campaigns", " ".join(self._recent))
            if campaign.id != SAMPLE:
                self.last_game = campaign.settings.game

    def has_twin(self, campaign: StoredCampaign) -> bool:
        """Whether it is a restored copy or has one, so that a key alone does not say which is meant."""
        others = (each.id for each in self.campaigns() if each is not campaign)
        return any(
            id.startswith(campaign.id)
            or campaign.id.startswith(id)
            or (id[:-8] and id[:-8] == campaign.id[:-8])
            for id in others
        )

    def holder(self, key: str, named: str = "") -> StoredCampaign:
        """The campaign that has a record. A restored copy has the same keys, so the `named` one comes first."""
        kind, current = (
            kind_of(key),
            next((each for each in self.campaigns() if each.id == named), self.current),
        )
        campaign: StoredCampaign | None = current
        if not current.get(key):
            others = [self.campaign(id_of(each)) for each in self.database.under("campaign:")]
            self.database.expect(each.prefix + key for each in others)
            campaign = next((each for each in [*self.every_campaign(), *others] if each.get(key)), None)
        if not campaign:
            self.database.expect([name := f"unreadable/{key}"])
            if self.database.get(name) is not None:
                raise Unreadable(
                    name, f"This {kind} cannot be opened: it is damaged, or from a newer Morale."
                )
            raise MoraleError(
                f"That {kind} is not saved on this device. To move one here, use its link or a backup."
            )
        if campaign.is_binned(key) or f"bin/{campaign.key}" in self.database.under("bin/"):
            raise MoraleError(f"That {kind} was deleted. Bring it back from the bin, under More.")
        return campaign
