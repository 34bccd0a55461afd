"""The patrons who may make an offer of service, so that a Charisma is entered once."""

from collections.abc import Mapping

from htpy import Node, div

from morale.core.wording import signed
from morale.engine.game import Procedure
from morale.play.campaign.party import patrons
from morale.play.campaign.state import Campaign
from morale.web.check import Do
from morale.web.widgets.parts import action

# By the patron's key: the words of a button, and the fields that it sets.
Offers = Mapping[str, tuple[str, Mapping[str, str]]]


def offers(campaign: Campaign, rules: Procedure) -> Offers:
    rule, found = rules.patronage, {}
    for key, each in patrons(campaign).items():
        if rule and each.charisma:
            worth = rule.worth(each.charisma)
            found[key] = f"{each.name} hires ({signed(worth)})", {rule.factor: str(worth)}
    return found


def employers(found: Offers, chosen: str) -> Node:
    return (
        bool(found)
        and div("#employers.employers")[
            (
                action(Do.employer, key, aria_pressed=str(key == chosen).lower())[words]
                for key, (words, _) in found.items()
            )
        ]
    )
