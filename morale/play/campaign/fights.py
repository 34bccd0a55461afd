"""The steps of a campaign's fights."""

from collections.abc import Iterable, Mapping, Sequence

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.campaign import house
from morale.play.campaign.places import bring, call, change_fight, fight_at, party_of, take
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
    change.put(
        key, empty._replace(prisoners_killed=empty.prisoners_killed or party_of(change).prisoners_killed)
    )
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


def waiting(campaign: Campaign, fight: Fight) -> dict[str, Label]:
    """The followers who could join a fight."""
    present = {group.spec.follower for group in fight.groups}
    same_game = campaign.settings.game.partition("?")[0] == fight.rules
    labels = campaign.labels("follower") if same_game else {}
    return {key: each for key, each in labels.items() if each.state == "serving" and key not in present}


def absent(campaign: Campaign, fight: Fight) -> list[str]:
    """The names of those who ran, surrendered or were disabled in another of today's fights."""
    present = {group.spec.follower for group in fight.groups}
    labels = campaign.labels("follower").items()
    out = {
        k: each
        for k, each in labels
        if each.place and each.state in ("left", "disabled") and k not in present
    }
    return [each.title for each in out.values() if each.line == today()]


def _companions(campaign: Campaign, fight: Fight) -> dict[str, Label]:
    """Those who were in the party's last fight come along to its next."""
    return {key: each for key, each in waiting(campaign, fight).items() if kind_of(each.place) == "fight"}


def party_in_words(campaign: Campaign, fight: Fight) -> str:
    """Who `bring_party` would bring. Blank until the player characters have been counted."""
    if (players := party_of(campaign).players) is None:
        return ""
    return ", ".join(
        [plural(players, "player"), *(each.title for each in _companions(campaign, fight).values())]
    )


def _call_followers(change: Change, key: str, followers: Iterable[str]) -> list[str]:
    change.campaign.expect(followers := list(followers))
    return bring(change, key, [call(change, follower) for follower in followers])


def _bring_party(change: Change, key: str) -> list[str]:
    fight, players, lines = fight_at(change, key), party_of(change).players, []
    if players is not None and not any(group.spec.role == "players" for group in fight.groups):
        lines = change_fight(change, key, Join("party", (Spec(PLAYERS, players, "players"),)))
    return lines + _call_followers(change, key, _companions(change.campaign, fight))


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
