"""What the players may know of the followers: names, and who serves whom."""

from collections.abc import Mapping

from morale.play.party.followers import Follower, Patron
from morale.store.links.card import Card, CardLine, CardSection


def party_card(patrons: Mapping[str, Patron], followers: Mapping[str, Follower]) -> Card:
    served: dict[str, list[CardLine]] = {key: [] for key in (*patrons, "")}
    for each in followers.values():
        if each.serving:
            entry = CardLine(each.name, f"a company of {each.now.heads:,}" if each.company else "follower")
            served[each.patron if each.patron in patrons else ""].append(entry)
    parts = tuple(
        CardSection(f"Serving {patrons[key].name if key else 'the party'}", tuple(entries))
        for key, entries in served.items()
        if entries
    )
    return Card("Followers", "Who serves whom." if parts else "Nobody serves the party.", parts)
