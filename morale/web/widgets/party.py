"""The party of the last fight, which the next one begins with."""

from morale.core.wording import plural
from morale.play.fight.state import Fight, Group, Spec
from morale.play.history import Event
from morale.play.party.history import Muster, as_group
from morale.store.records.followers import followers
from morale.store.records.shelf import recall, remember
from morale.web.widgets.screen import App

PLAYERS = "Player characters"


def written(fight: Fight) -> str:
    """The number of player characters, and then each follower's key. Blank until they have been counted."""
    counts = [str(len(group.members)) for group in fight.groups if group.spec.role == "players"]
    return (
        " ".join([*counts[:1], *(group.spec.follower for group in fight.groups if group.spec.follower)])
        if counts
        else ""
    )


def keep_party(app: App, before: Fight, after: Fight) -> None:
    if (party := written(after)) and party != written(before):
        remember(app.host.storage, "last-party", party)


def _musters(app: App, fight: Fight) -> list[Muster]:
    count, *keys = recall(app.host.storage, "last-party").split() or [""]
    if not count.isdecimal():
        return []
    roster = followers(app.shelf, fight.rules) if keys else {}
    here = {group.spec.follower for group in fight.groups}
    serving = (
        key for key in dict.fromkeys(keys) if key in roster and roster[key].serving and key not in here
    )
    players = Group(0, "party", Spec(PLAYERS, int(count), "players"), "")
    return [Muster((players, *(as_group(key, roster[key]) for key in serving)))]


def last_party(app: App, fight: Fight) -> list[Event[Fight]]:
    """Nothing, or the event that brings in those of it who still serve, and are not in this fight."""
    return [*_musters(app, fight)]


def in_words(app: App, fight: Fight) -> str:
    return ", ".join(
        plural(group.spec.count_, "player") if group.spec.role == "players" else group.spec.name
        for muster in _musters(app, fight)
        for group in muster.groups
    )
