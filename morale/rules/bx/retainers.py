"""Retainers and mercenaries in Basic D&D and its editions."""

from typing import Annotated

from morale.core.check import Term
from morale.core.fields import CREATURE, Choice, Number, Option, Switch
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.engine.game import Table, band
from morale.engine.hiring import CHARISMA_BONUS
from morale.engine.tracker import Patronage, Service

FOLLOWER = Term("Follower", 7)
TROOPS = {"militia": Term("Militia", 6), "horde": Term("Horde", 7), "trained": Term("Trained", 8)}
TREATMENT = "Down for bad pay, danger, abandonment"


class Retainer(Inputs):
    charisma_modifier: Annotated[
        int, Number("Patron's Charisma modifier", -5, 5, modifier=1, section=CREATURE)
    ] = 0
    treatment: Annotated[
        int, Number("Pay and treatment", -5, 5, modifier=1, hint=TREATMENT, section=CREATURE)
    ] = 0


class Mercenaries(Inputs):
    troops: Annotated[
        str,
        Choice(
            "Troops",
            *(Option(id, f"{term.label} {term.value}") for id, term in TROOPS.items()),
            section=CREATURE,
        ),
    ] = "trained"
    mounted: Annotated[bool, Switch("Mounted", modifier=+1, section=CREATURE)] = False
    elite: Annotated[bool, Switch("Elite", modifier=+1, section=CREATURE)] = False
    fanatic: Annotated[bool, Switch("Fanatic", modifier=+2, section=CREATURE)] = False


def most(charisma: int) -> int:
    """How many retainers Old-School Essentials allows a patron."""
    return 4 + band(CHARISMA_BONUS, charisma)


def mercenary_table() -> Table:
    rows = [(term.label, str(term.value)) for term in TROOPS.values()]
    extras = Mercenaries(mounted=True, elite=True, fanatic=True).terms()
    return Table(
        "Mercenaries", ("Troops", "Score"), rows + [(each.label, signed(each.value)) for each in extras]
    )


# Added to 7, the Charisma bonus also gives Old-School Essentials' loyalties of 4 to 10.
SERVICE = Service(
    Retainer,
    lambda retainer: (FOLLOWER, *retainer.terms()),
    "score",
    patronage=Patronage("charisma_modifier", lambda charisma: band(CHARISMA_BONUS, charisma)),
    company=Service(Mercenaries, lambda who: (TROOPS[who.troops], *who.terms()), "score", by_morale=True),
)
OLD_SCHOOL_ESSENTIALS = SERVICE._replace(label="Loyalty", replaces_morale=True, most=most)
BASIC_FANTASY = SERVICE._replace(label="Loyalty", steeled={2: +1})
