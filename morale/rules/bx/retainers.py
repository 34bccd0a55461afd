"""Retainers and mercenaries in Basic D&D and its editions."""

from typing import Annotated

from morale.core.check import Term
from morale.core.fields import CREATURE, Choice, Number, Option, Switch
from morale.core.inputs import Inputs
from morale.engine.game import band
from morale.engine.tracker import Patronage, Service

FOLLOWER = Term("Follower", 7)
# Added to 7, these are also Old-School Essentials' loyalties of 4 to 10.
CHARISMA = ((3, -3), (4, -2), (6, -1), (9, 0), (13, +1), (16, +2), (18, +3))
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


SERVICE = Service(
    Retainer,
    lambda retainer: (FOLLOWER, *retainer.terms()),
    "score",
    patronage=Patronage("charisma_modifier", lambda charisma: band(CHARISMA, charisma)),
    company=Service(Mercenaries, lambda who: (TROOPS[who.troops], *who.terms()), "score", by_morale=True),
)
OLD_SCHOOL_ESSENTIALS = SERVICE._replace(label="Loyalty")
BASIC_FANTASY = SERVICE._replace(label="Loyalty", steeled={2: +1})
