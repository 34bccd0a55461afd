"""Reaction, hiring and loyalty in the `bx` family."""

from collections.abc import Iterator
from typing import Annotated, Literal

from morale.core.bands import Band, Effect
from morale.core.check import Check, Method, Term
from morale.core.fields import CREATURE, Choice, Number, Option, Ruling
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.engine.game import Procedure, Table, band, own_modifier, spans
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FLEE, HOLDS
from morale.engine.procedures import (
    ATTACKS,
    FRIENDLY,
    HOSTILE,
    INDIFFERENT,
    QUITS,
    TWO_DICE,
    CharmedReaction,
    charisma,
    totalled,
)
from morale.engine.tracker import Patronage
from morale.rules import bx

REACTIONS = (
    ATTACKS,
    HOSTILE.at(3),
    Band(6, "uncertain", "Uncertain", "They hesitate, unsure what to make of you."),
    INDIFFERENT.at(9),
    FRIENDLY.at(12),
)
HIRINGS = (
    Band(
        None,
        "ill_will",
        "Offended",
        "They refuse, and speak ill of you in town. Further offers here are at −1.",
        hue="red",
        short="Offend",
    ),
    Band(3, "refuses", "Refusing", "They turn the offer down.", hue="orange", short="Refuse"),
    Band(6, "undecided", "Undecided", "They want to think it over. Roll again.", short="Unsure"),
    Band(9, "accepts", "Accepting", "They take the offer.", Effect.JOINS, "blue", "Accept"),
    Band(
        12,
        "accepts_gladly",
        "Accepting gladly",
        "They jump at the offer.",
        Effect.JOINS,
        "green",
        "Gladly",
        bonus=1,
    ),
)
# From each Charisma on: the reaction modifier, and a retainer's loyalty.
CHARISMA = (
    (3, (-2, 4)),
    (4, (-1, 5)),
    (6, (-1, 6)),
    (9, (0, 7)),
    (13, (+1, 8)),
    (16, (+1, 9)),
    (18, (+2, 10)),
)
STAYS = HOLDS._replace(headline="Loyal", sentence="They stand by their patron.", short="Stay")
CREDIT = "Old-School Essentials (Gavin Norman)."
NO_SPECIAL_SCORE = Ruling(
    "A loyalty of 2 or 12 is rolled like any other.", "Those two are special only as morale."
)


def _charisma() -> Iterator[Table]:
    rows = [
        (span.removesuffix(" or more"), signed(reaction), str(loyalty))
        for span, (reaction, loyalty) in spans(CHARISMA)
    ]
    yield Table("Charisma", ("Charisma", "Reaction", "Retainer's loyalty"), rows)


class _Reaction(CharmedReaction):
    edition: Annotated[str, bx.Situation.fields["edition"]] = "moldvay"


class _Hiring(Inputs):
    charisma_modifier: Annotated[int, charisma(-5, 5, "The employer's")] = 0
    offer: Annotated[int, Number("Offer", -2, 2, modifier=1, hint="Mean to generous", section=CREATURE)] = 0
    reputation: Annotated[
        int, Number("Reputation", -2, 0, modifier=1, hint="Down for ill will", section=CREATURE)
    ] = 0
    other: Annotated[int, own_modifier(10)] = 0
    edition: Annotated[str, bx.Situation.fields["edition"]] = "moldvay"
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class _Loyalty(Inputs):
    score: Annotated[
        int, Number("Loyalty", 2, 12, hint="From 2 to 12", section=CREATURE, rulings=(NO_SPECIAL_SCORE,))
    ] = 7
    when: Annotated[
        Literal["peril", "after_adventure"],
        Choice("When", Option("peril", "In peril"), Option("after_adventure", "After the adventure")),
    ] = "peril"
    other: Annotated[int, own_modifier(10)] = 0
    edition: Annotated[str, bx.Situation.fields["edition"]] = "moldvay"
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


def _loyalty(facts: _Loyalty) -> Check:
    bands = (STAYS, FLEE if facts.when == "peril" else QUITS)
    return Check(TWO_DICE, Method.ADJUST_SCORE, (Term("Loyalty", facts.score),), bands, facts.terms())


REACTION = totalled(
    "bx/reaction",
    "Basic D&D",
    _Reaction,
    REACTIONS,
    credit=CREDIT,
    tables=_charisma,
    when="Roll on meeting. This is Old-School Essentials' table: Basic Fantasy prints other bands.",
)
HIRING = totalled(
    "bx/hiring",
    "Basic D&D",
    _Hiring,
    HIRINGS,
    credit=CREDIT,
    tables=_charisma,
    when="Roll for each offer of service. A glad acceptance adds 1 to loyalty.",
    patronage=Patronage("charisma_modifier", lambda score: band(CHARISMA, score)[0]),
)
LOYALTY = Procedure(
    id="bx/loyalty",
    title="Basic D&D",
    how="Roll 2d6. Above the adjusted loyalty, a retainer flees from peril, or quits after an adventure.",
    when="Check a follower in peril, and after each adventure. Mercenaries check morale instead.",
    credit=CREDIT,
    situation=_Loyalty,
    assess=_loyalty,
    bands=(FLEE, QUITS),
    tables=_charisma,
    score_field="score",
    occasions={when: {"when": when} for when in ("peril", "after_adventure")},
)
