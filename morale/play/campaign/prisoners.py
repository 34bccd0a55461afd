"""The party's prisoners, and what becomes of them.

A prisoner is a foe who has surrendered, and stays in that fight's record. So taking one needs no tap, and a surrender
that is undone, overruled or corrected leaves nothing to put right. Labels say which fights have any.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from morale.core.errors import MoraleError
from morale.creatures.leaders import is_plural
from morale.play.campaign import party, rooms
from morale.play.campaign.deeds import Deed
from morale.play.campaign.places import change_fight, fight_at, party_of
from morale.play.campaign.state import PARTY, Campaign, kind_of
from morale.play.campaign.steps import Change, step, today
from morale.play.fight.aftermath import headcount, held
from morale.play.fight.casualties import Mark
from morale.play.fight.state import Fight, Group, Status
from morale.play.party.followers import HistoryEntry


class Lot(NamedTuple):
    """Some prisoners of one group, by the key of the record that they are in."""

    key: str
    group: int
    members: tuple[int, ...]


def lots(key: str, group: Group, members: list[int]) -> list[Lot]:
    """Each who has a name alone, and the rest together."""
    named = {each.member for each in group.captives if each.name}
    parts = [*((at,) for at in members if at in named), tuple(at for at in members if at not in named)]
    return [Lot(key, group.id, part) for part in parts if part]


def with_the_party(campaign: Campaign) -> dict[Lot, Fight]:
    """Each lot with its fight, the latest first. Only fights that have prisoners are read."""
    campaign.expect(keys := campaign.fights_with("prisoners"))
    found: dict[Lot, Fight] = {}
    for key in keys:
        with suppress(MoraleError):  # A damaged fight must not lock the Party screen.
            fight = campaign.get(key)
            for group in fight.groups if fight else ():
                found |= dict.fromkeys(lots(key, group, held(group)), fight)
    return found


def only_prisoners(fight: Fight) -> Fight:
    """What is kept of a fight that is deleted for good."""
    groups = tuple(group.only(members) for group in fight.groups if (members := held(group)))
    return fight._replace(groups=groups, room=None, name=fight.summary[0])


def group_of(campaign: Campaign, lot: Lot) -> Group:
    """Refuses a lot that has changed since it was shown."""
    group = fight_at(campaign, lot.key).group(lot.group)
    if not lot.members or not set(lot.members) <= set(group.prisoners):
        raise MoraleError("That prisoner is no longer held.")
    return group


@contextmanager
def _befalls(campaign: Campaign, lot: Lot, news: str) -> Iterator[tuple[Change, Group]]:
    """One step, in the logs of both the party and the fight."""
    group = group_of(campaign, lot)
    lines = [f"{headcount(group, lot.members)}: {news}."]
    with step(campaign) as change:
        change.in_passing.add(lot.key)
        change.say(PARTY, today(), lines)
        if kind_of(lot.key) == "fight":
            change.say(lot.key, campaign.get(lot.key).when, lines)
        yield change, group


def _put(change: Change, lot: Lot, group: Group) -> None:
    change.put(lot.key, change.get(lot.key).with_group(group))


def _note(change: Change, kind: Literal["released", "recruited", "escaped"], lot: Lot, group: Group) -> None:
    fight = change.get(lot.key)
    if not group.spec.hidden and not fight.replay:
        for part in lots(lot.key, group, list(lot.members)):
            who = group.captive(part.members[0]).name or fight.known_as(group)
            change.note(Deed(kind, who, len(part.members)))


def _free(change: Change, lot: Lot, group: Group, fate: Literal["released", "recruited"]) -> None:
    """They leave, and their fight goes on counting them as having surrendered."""
    gone = group.with_captives(*(group.captive(at)._replace(fate=fate) for at in lot.members))
    _put(change, lot, gone._replace(sent=(*group.sent, *lot.members)))
    was, many = party_of(change), len(lot.members)
    if fate == "released":
        change.put(PARTY, was._replace(released=was.released + many))
    else:
        change.put(PARTY, was._replace(recruited=was.recruited + many))
    _note(change, fate, lot, group)


def name(campaign: Campaign, lot: Lot, given: str) -> None:
    """Names the first of a lot, or with a blank takes its name away."""
    one = lot._replace(members=lot.members[:1])
    if given != (captive := group_of(campaign, one).captive(one.members[0])).name:
        with _befalls(campaign, one, f"named {given}" if given else "no longer named") as (change, group):
            _put(change, one, group.with_captives(captive._replace(name=given)))


def release(campaign: Campaign, lot: Lot) -> None:
    with _befalls(campaign, lot, "released") as (change, group):
        _free(change, lot, group, "released")


def kill(campaign: Campaign, lot: Lot) -> None:
    """`change_fight` gives the party its name for that, as it does however a prisoner is killed."""
    with _befalls(campaign, lot, "killed while held prisoner") as (change, _):
        change_fight(change, lot.key, Mark(lot.group, lot.members, Status.SLAIN))


def escape(campaign: Campaign, lot: Lot, room: str = "") -> None:
    """To a room, which they warn, or else to be at large."""
    with _befalls(campaign, lot, "escaped") as (change, group):
        fled = group
        for at in lot.members:
            fled = fled.with_status(at, Status.FLED)
        _put(
            change, lot, fled.with_captives(*(fled.captive(at)._replace(was_held=True) for at in lot.members))
        )
        _note(change, "escaped", lot, group)
        if room:
            rooms.reach(change, lot.key, {lot.group: lot.members}, room)


def refuse(campaign: Campaign, lot: Lot, answer: str) -> None:
    """Records an offer of service that was not taken up."""
    with _befalls(campaign, lot, answer):
        pass


def recruit(campaign: Campaign, lot: Lot, bonus: int = 0, answer: str = "") -> str:
    """The first of a lot becomes a follower, wounds and all. `bonus` and `answer` are the hiring roll's."""
    one, member = lot._replace(members=lot.members[:1]), lot.members[0]
    with _befalls(campaign, one, f"recruited ({answer})" if answer else "recruited") as (change, group):
        many = group.members[1:] or is_plural(group.spec.name)
        called = group.captive(member).name or f"{group.spec.name[:70]}{f' #{member + 1}' if many else ''}"
        left, full = group.hit_points(member) or (0, 0)
        follower = party.recruit(campaign, called)._replace(hit_points=full).wounded(full - left)
        if not full:
            follower = follower._replace(body=(follower.body[0]._replace(wound=group.wound_of(member)),))
        if bonus:
            follower = follower.after(HistoryEntry(bonus, "The hiring roll", date=today()))
        change.put(key := campaign.new_key("follower"), follower)
        _free(change, one, group, "recruited")
        return key
