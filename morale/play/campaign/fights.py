"""The steps of a campaign's fights."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.campaign import house
from morale.play.campaign.places import bring, call, change_fight, fight_at, party_of, shares_reputation, take
from morale.play.campaign.state import Campaign, Label, kind_of
from morale.play.campaign.steps import Change, step, today
from morale.play.events import Event
from morale.play.fight.forms import empty_fight
from morale.play.fight.roster import Join, Remove
from morale.play.fight.state import Fight, Group, Spec

PLAYERS = "Player characters"
# By group, which of its members.
Members = Mapping[int, Sequence[int]]


def under_house_rules(campaign: Campaign, entry: str) -> Fight:
    """A fight of that game with nobody in it."""
    return empty_fight(*house.opening(campaign.settings, entry))


def play(campaign: Campaign, key: str, event: Event[Fight]) -> None:
    with step(campaign) as change:
        lines = change_fight(change, key, event)
        change.say(key, change.get(key).when, lines)


def assemble(
    change: Change, empty: Fight, specs: Sequence[Spec] = (), groups: Sequence[Group] = (), *, party: bool
) -> str:
    """The one way to make a fight: of new foes, of `groups` who come from elsewhere, and perhaps the party.

    None of it is in the fight's log, so that Undo there cannot empty it.
    """
    key = change.campaign.new_key("fight")
    killed = empty.prisoners_killed or party_of(change).prisoners_killed
    # A shared reputation is not copied, so that an Undo of the murder reaches this fight too.
    change.put(key, empty._replace(prisoners_killed=killed and not shares_reputation(change.campaign)))
    change_fight(change, key, Join("foes", tuple(specs)))
    bring(change, key, groups)
    if party:
        _bring_party(change, key)
    fight = fight_at(change, key)
    change.campaign.put_opening(key, [("At the start", fight.line_up)])
    change.says = change.says or f"{fight.summary[0]}: the fight begins."
    return key


def begin(campaign: Campaign, empty: Fight, specs: Sequence[Spec], *, party: bool = True) -> str:
    with step(campaign) as change:
        return assemble(change, empty, specs, party=party)


class Elsewhere(NamedTuple):
    """The followers who have no row in a fight."""

    # Those who could join it.
    waiting: dict[str, Label]
    # The names of those who ran, surrendered or were disabled in another of today's fights.
    absent: tuple[str, ...]
    # The names of those who were in it, and are now in a later one.
    moved_on: tuple[str, ...]


def _others(campaign: Campaign, fight: Fight) -> dict[str, Label]:
    present = {group.spec.follower for group in fight.groups}
    return {key: each for key, each in campaign.labels("follower").items() if key not in present}


def _able(campaign: Campaign, fight: Fight, others: Mapping[str, Label]) -> dict[str, Label]:
    same_game = campaign.settings.game.partition("?")[0] == fight.rules
    return {key: each for key, each in others.items() if same_game and each.state == "serving"}


def waiting(campaign: Campaign, fight: Fight) -> dict[str, Label]:
    """The followers who could join a fight."""
    return _able(campaign, fight, _others(campaign, fight))


def elsewhere(campaign: Campaign, key: str) -> Elsewhere:
    others, date = _others(campaign, fight := fight_at(campaign, key)), today()
    seats = dict.fromkeys(group.spec.follower for group in campaign.get(key).groups)
    moved = [each for each in seats if each in others and kind_of(others[each].place) == "fight"]
    absent = (
        each.title
        for follower, each in others.items()
        if each.state in ("left", "disabled") and each.place and each.line == date and follower not in moved
    )
    return Elsewhere(
        _able(campaign, fight, others), tuple(absent), tuple(others[each].title for each in moved)
    )


def _companions(able: Mapping[str, Label]) -> dict[str, Label]:
    """Those who were in the party's last fight come along to its next."""
    return {key: each for key, each in able.items() if kind_of(each.place) == "fight"}


def party_in_words(campaign: Campaign, able: Mapping[str, Label]) -> str:
    """Who `bring_party` would bring, of those `waiting`. Blank until the player characters have been counted."""
    if (players := party_of(campaign).players) is None:
        return ""
    names = [each.title for each in _companions(able).values()]
    return ", ".join([plural(players, "player"), *([plural(len(names), "follower")] if names[3:] else names)])


def _call_followers(change: Change, key: str, followers: Iterable[str]) -> list[str]:
    change.campaign.expect(followers := list(followers))
    return bring(change, key, [call(change, follower) for follower in followers])


def _bring_party(change: Change, key: str) -> list[str]:
    fight, players, lines = fight_at(change, key), party_of(change).players, []
    if players is not None and not any(group.spec.role == "players" for group in fight.groups):
        lines = change_fight(change, key, Join("party", (Spec(PLAYERS, players, "players"),)))
    return lines + _call_followers(change, key, _companions(waiting(change.campaign, fight)))


def bring_party(campaign: Campaign, key: str) -> None:
    with step(campaign) as change:
        if lines := _bring_party(change, key):
            change.say(key, change.get(key).when, lines)


def bring_followers(campaign: Campaign, key: str, followers: Iterable[str]) -> None:
    able = waiting(campaign, fight := fight_at(campaign, key))
    with step(campaign) as change:
        if lines := _call_followers(change, key, (each for each in followers if each in able)):
            change.say(key, fight.when, lines)


def remove(campaign: Campaign, key: str, group: int, *, unharmed: bool = False) -> None:
    """Takes out a group that was entered by mistake. An `unharmed` follower's losses here were a mistake too."""
    fight = fight_at(campaign, key)
    follower = fight.group(group).spec.follower
    rows = [
        each.id for each in fight.groups if each.id == group or (follower and each.spec.follower == follower)
    ]
    with step(campaign) as change:
        if follower and unharmed:
            change.put(follower, change.get(follower).restored(today()))
        if follower:
            change.say(key, fight.when, [f"Removed: {fight.group(group).name()}."])
            change.put(follower, change.get(follower).at_home())
            stored = change.get(key)
            change.put(key, stored._replace(groups=tuple(g for g in stored.groups if g.id not in rows)))
        else:
            change.say(key, fight.when, change_fight(change, key, Remove(group)))


def send_to_fight(campaign: Campaign, key: str, who: Members, there: str) -> None:
    if (
        there == key
        or campaign.is_binned(there)
        or fight_at(campaign, there).rules != fight_at(campaign, key).rules
    ):
        raise MoraleError("They cannot be sent to that fight.")
    with step(campaign) as change:
        fight = fight_at(change, there)
        change.say(there, fight.when, bring(change, there, take(change, key, who, fight.summary[0])))


def send_to_new_fight(campaign: Campaign, key: str, who: Members, name: str) -> str:
    """The party stays where it is until it follows them."""
    empty = fight_at(campaign, key)._replace(round=1, groups=(), winning=None, room=None, name=name)
    with step(campaign) as change:
        return assemble(change, empty, groups=take(change, key, who, name), party=False)
