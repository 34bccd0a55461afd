"""Where creatures are: a fight, a room, a siege, or with the party. And the one way to move them."""

from collections.abc import Iterable, Mapping, Sequence

from morale.core.errors import MoraleError
from morale.play.adventure.state import Room
from morale.play.campaign import house
from morale.play.campaign.accounts import marked_as_beaten
from morale.play.campaign.memo import by_identity
from morale.play.campaign.seats import Reader, scored, seated, unattached, unseated
from morale.play.campaign.state import PARTY, Campaign, Party, Settings, kind_of
from morale.play.campaign.steps import Change, today
from morale.play.events import Event, Together
from morale.play.fight.movement import Arrive, Leave
from morale.play.fight.roster import Join, told_apart
from morale.play.fight.state import MOST_GROUPS, Fight, Group, Status
from morale.play.party.followers import Follower, HistoryEntry


def party_of(campaign: Reader) -> Party:
    return campaign.get(PARTY) or Party()


def shares_reputation(campaign: Campaign) -> bool:
    """Whether its fights go by the party's reputation. Those from links have no party in common."""
    return not campaign.settings.guest and party_of(campaign).judged


def _with_house_rules(settings: Settings, rules: str, group: Group) -> Group:
    values = dict(group.spec.values)
    if not (ticked := values.get("house")) or not settings.house:
        return group
    if (now := house.current(settings.house_of(rules), ticked)) == ticked:
        return group
    written = tuple(pair for pair in (values | {"house": now}).items() if pair[1])
    return group._replace(spec=group.spec._replace(values=written))


@by_identity(8)
def _assembled(stored: Fight, settings: Settings, prisoners_killed: bool, *groups: Group) -> Fight:
    played = tuple(_with_house_rules(settings, stored.rules, group) for group in groups)
    return told_apart(stored._replace(groups=played, prisoners_killed=prisoners_killed))


def fight_at(source: Campaign | Change, key: str) -> Fight:
    """A fight as it is played: with its followers, and with the reputation and named modifiers of today."""
    campaign = source.campaign if isinstance(source, Change) else source
    if not (stored := source.get(key)):
        raise MoraleError("That fight is no longer in the campaign.")
    campaign.expect(group.spec.follower for group in stored.groups if group.spec.follower)
    killed = (party_of(source) if shares_reputation(campaign) else stored).prisoners_killed
    return _assembled(stored, campaign.settings, killed, *seated(source, key, stored.groups))


def _players(fight: Fight) -> int | None:
    return next((len(group.members) for group in fight.groups if group.spec.role == "players"), None)


def _murdered(group: Group) -> int:
    return sum(each.was_held and group.members[each.member] == Status.SLAIN for each in group.captives)


def _prisoners_slain(before: Fight, after: Fight) -> int:
    """How many more prisoners are dead than before. It is negative if a death was corrected."""
    was = {group.id: _murdered(group) for group in before.groups}
    return sum(_murdered(group) - was[group.id] for group in after.groups if group.id in was)


def change_fight(change: Change, key: str, event: Event[Fight]) -> list[str]:
    """Every change to a fight goes through here. Returns its lines, for the caller to put in a log."""
    before = fight_at(change, key)
    after, lines = event.apply(before)
    groups = unseated(change, key, change.get(key).groups, before.groups, after.groups, after)
    changed = after.prisoners_killed != before.prisoners_killed
    own = (after if changed else change.get(key)).prisoners_killed
    change.put(key, after._replace(groups=groups, prisoners_killed=own))
    if changed:
        change.put(PARTY, party_of(change).known_to_kill(after.prisoners_killed))
    if killed := _prisoners_slain(before, after):
        party = party_of(change).known_to_kill(True) if killed > 0 else party_of(change)
        change.put(PARTY, party._replace(killed=max(party.killed + killed, 0)))
    if _players(after) not in (None, _players(before), party_of(change).players):
        change.put(PARTY, party_of(change)._replace(players=_players(after)))
    return lines


def room_at(source: Reader, key: str) -> Room:
    if not (room := source.get(key)):
        raise MoraleError("That room is no longer in the adventure.")
    stored: Room = room
    if any(group.spec.follower for group in stored.groups):
        return stored._replace(groups=seated(source, key, stored.groups))
    return stored


def put_room(change: Change, key: str, room: Room | None) -> None:
    """Every change to a room goes through here. None deletes it, and any followers in it return to the party."""
    stored = change.get(key)
    before = room_at(change, key).groups if stored else ()
    groups = unseated(change, key, stored.groups if stored else (), before, room.groups if room else ())
    change.put(key, room and room._replace(groups=groups))


def take(change: Change, key: str, who: Mapping[int, Sequence[int]], to: str) -> list[Group]:
    """Takes members of groups out of a fight, for `bring`. A follower goes whole, with any who had fled."""
    fight, going = fight_at(change, key), []
    followers: dict[str, None] = {}
    for id, members in who.items():
        group = fight.group(id)
        if group.spec.follower:
            followers[group.spec.follower] = None
        else:
            ran = group.side == "foes" and (group.ran or not set(members).isdisjoint(group.fled))
            going.append(marked_as_beaten(key, group.only(members))._replace(ran=ran))
            change.say(key, fight.when, change_fight(change, key, Leave(id, tuple(members), to)))
    for follower in followers:
        going.append(call(change, follower, with_the_fled=True))
        change.say(key, fight.when, [f"{going[-1].name()}: sent to {to}."])
    return going


def _yielding(fight: Fight, group: Group) -> Group:
    """A side has one leader, and may have found another while this one's company was away or in the bin."""
    if group.spec.role == "leader" and fight.leader(group.side):
        return group._replace(spec=group.spec._replace(role="replaced"))
    return group


def call(change: Change, key: str, *, with_the_fled: bool = False) -> Group:
    """Takes a follower out of wherever they are, for `bring`. A company leaves its losses where they fell."""
    follower: Follower = change.get(key)
    if with_the_fled and follower.now.state == "left":
        follower = follower.after(HistoryEntry(kind="returned", date=today()))
    if kind_of(follower.place) == "siege":
        from morale.play.campaign.companies import withdraw  # A fight does not pay for loading sieges.

        withdraw(change, key)
    marching, losses = follower.parted(with_the_fled=with_the_fled)
    if losses and kind_of(follower.place) == "fight" and (stored := change.get(follower.place)):
        dressed = unattached(tuple(follower.dressed(key, group) for group in losses))
        left = {group.id: _yielding(stored, group) for group in dressed}
        groups = (left.get(g.id, g) if g.spec.follower == key else g for g in stored.groups)
        change.put(follower.place, stored._replace(groups=tuple(groups)))
    change.put(key, follower := follower._replace(place="", body=(marching,)))
    return scored(change, follower).dressed(key, marching)


def _arrival(group: Group) -> Event[Fight]:
    fresh = group.spec.follower and not group.damage and not group.wound
    return Join("party", (group.spec,)) if fresh else Arrive(group)


def bring(change: Change, place: str, groups: Iterable[Group]) -> list[str]:
    """Puts creatures who were taken or called into a fight or a room. Returns the lines for a fight's log."""
    if kind_of(place) == "fight":
        return change_fight(change, place, Together(tuple(map(_arrival, groups))))
    room = room_at(change, place)
    first = 1 + max((group.id for group in change.get(place).groups), default=0)
    room = room._replace(groups=(*room.groups, *(g.waiting_as(id) for id, g in enumerate(groups, first))))
    if len(room.waiting.foes) + len(room.groups) > MOST_GROUPS:
        raise MoraleError(f"A fight holds at most {MOST_GROUPS} groups.")
    put_room(change, place, room._replace(settled=False))
    return []
