"""The party's prisoners, and its name for how it treats them."""

from collections.abc import Mapping

from htpy import Node, div, h2, p, section, small

from morale.play.campaign.prisoners import Lot
from morale.play.campaign.state import Party
from morale.play.fight.aftermath import headcount
from morale.play.fight.state import Fight
from morale.web.party import Do
from morale.web.widgets.parts import action
from morale.web.widgets.prisoner_sheet import wounds


def reputation(party: Party) -> Node:
    counts = {"released": party.released, "recruited": party.recruited, "killed": party.killed}
    deeds = ", ".join(f"{count:,} {deed}" for deed, count in counts.items() if count)
    if party.prisoners_killed:
        known = "Known for murder"
    else:
        known = "Known for mercy" if deeds and not party.killed else "Prisoners so far"
    return deeds and p("#reputation.aside")[f"{known}: {deeds}."]


def lot_of(arg: str) -> Lot:
    key, group, *members = arg.split()
    return Lot(key, int(group), tuple(map(int, members)))


def _row(lot: Lot, fight: Fight) -> Node:
    group = fight.group(lot.group)
    named = group.captive(lot.members[0]).name
    facts = [named and group.spec.name, wounds(group, lot.members), f"taken in {fight.summary[0]}"]
    return action(Do.prisoners, " ".join(map(str, (lot.key, lot.group, *lot.members))))[
        headcount(group, lot.members), small[" · ".join(filter(None, facts))]
    ]


def held(lots: Mapping[Lot, Fight]) -> Node:
    return (
        bool(lots)
        and section("#party-prisoners.household")[
            div(".row")[h2["Prisoners"]], div(".menu")[(_row(*each) for each in lots.items())]
        ]
    )
