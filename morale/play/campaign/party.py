"""The steps of the Party screen: counting the player characters, and hiring, paying and checking followers."""

from collections.abc import Mapping
from itertools import count

from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import plural
from morale.engine.registry import preset
from morale.play.campaign.places import call, party_of
from morale.play.campaign.seats import scored
from morale.play.campaign.state import PARTY, Campaign, kind_of
from morale.play.campaign.steps import Change, step, today
from morale.play.party.followers import Follower, HistoryEntry, Patron, service
from morale.play.party.words import told


def count_players(campaign: Campaign, players: int) -> None:
    """For the fights to come. One that is under way keeps its own count."""
    if players != party_of(campaign).players:
        with step(campaign) as change:
            change.say(PARTY, today(), [f"{plural(players, 'player character')}."])
            change.put(PARTY, party_of(change)._replace(players=players))


def set_reputation(campaign: Campaign, *, prisoners_killed: bool) -> None:
    if prisoners_killed != party_of(campaign).prisoners_killed:
        known = "now" if prisoners_killed else "no longer"
        with step(campaign) as change:
            change.say(PARTY, today(), [f"The party is {known} known to kill prisoners."])
            change.put(PARTY, party_of(change).known_to_kill(prisoners_killed))


def patrons(campaign: Campaign) -> dict[str, Patron]:
    campaign.expect(["patron:*"])
    return {key: campaign.get(key) for key in campaign.labels("patron")}


def followers(campaign: Campaign) -> dict[str, Follower]:
    """Each as it is scored, under its patron. That form is not for storing."""
    campaign.expect(["follower:*", "patron:*"])
    return {key: scored(campaign, campaign.get(key)) for key in campaign.labels("follower")}


def follower_at(campaign: Campaign, key: str) -> Follower:
    follower: Follower | None = campaign.get(key)
    if not follower or campaign.is_binned(key):
        raise MoraleError("That follower is no longer in the campaign.")
    return follower


def recruit(campaign: Campaign, name: str = "") -> Follower:
    """One who is hired today, and not yet stored. Where there is only one patron, it is theirs."""
    rules, over = preset(campaign.settings.game)[0], list(campaign.labels("patron"))
    service(rules)
    return Follower(
        name, rules, (), (HistoryEntry(kind="hired", date=today()),), over[0] if len(over) == 1 else ""
    )


def _tell_its_siege(change: Change, key: str) -> None:
    if kind_of(key) == "follower" and kind_of(change.get(key).place) == "siege":
        from morale.play.campaign.companies import follow_company

        follow_company(change, key)


def sieges_of(campaign: Campaign, followers: Mapping[str, Follower]) -> dict[str, str]:
    """By company, the name of the siege that it is in."""
    places = {key: each.place for key, each in followers.items() if kind_of(each.place) == "siege"}
    sieges = campaign.labels("siege") if places else {}
    return {key: sieges[place].title for key, place in places.items() if place in sieges}


def put(campaign: Campaign, key: str, who: Follower | Patron) -> str:
    """Corrects a follower or a patron, or with no key adds one."""
    with step(campaign) as change:
        change.say(PARTY, today(), [f"{who.name}: {'changed' if key else 'added'}."])
        change.put(key := key or campaign.new_key("patron" if isinstance(who, Patron) else "follower"), who)
        _tell_its_siege(change, key)
        return key


def hire(campaign: Campaign, name: str, bonus: int, patron: str, factors: Values) -> str:
    """Takes on one who accepted an offer: a patron's, or one that was made with these `factors`."""
    taken = {each.title for each in campaign.labels("follower").values()}
    unnamed = ("Retainer" if number == 1 else f"Retainer {number}" for number in count(1))
    follower = recruit(campaign, name.strip() or next(each for each in unnamed if each not in taken))
    if patron in campaign.labels("patron"):
        follower = follower._replace(patron=patron)
    elif known := tuple(each for each in factors if each[0] in follower.service().factors.fields):
        follower = follower._replace(patron="", factors=known)
    if bonus:
        follower = follower.after(HistoryEntry(bonus, "The hiring roll", date=today()))
    return put(campaign, "", follower)


def _note(change: Change, key: str, entry: HistoryEntry) -> None:
    follower = follower_at(change.campaign, key)
    if entry.kind == "quit":
        if follower.now.state in ("left", "dead"):
            raise MoraleError(f"{follower.name} no longer serves.")
        call(change, key)
        follower = change.get(key).becoming("left")
    elif entry.kind == "returned":
        follower = follower.becoming("serving")
    elif entry.kind == "healed":
        follower = follower.healed()
    change.put(key, follower.after(entry._replace(date=today())))
    change.say(PARTY, today(), [f"{follower.name}: {told(entry)}."])
    _tell_its_siege(change, key)


def note(campaign: Campaign, entries: Mapping[str, HistoryEntry]) -> None:
    """Adds an entry of today to each of these histories. One that tells of quitting, returning or healing does it."""
    with step(campaign) as change:
        for key, entry in entries.items():
            _note(change, key, entry)
