"""Reaction, hiring and loyalty in the `bx` family."""

from collections.abc import Iterator
from typing import Annotated, Literal

from morale.core.bands import Band, Effect
from morale.core.check import Check, Method, Term
from morale.core.fields import CREATURE, Choice, Number, Option, Ruling
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.engine.game import Procedure, Table, band, own_modifier, spans
from morale.engine.hiring import CHARISMA_BONUS, HIRINGS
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
    band_table,
    charisma,
    totalled,
)
from morale.engine.tracker import Patronage
from morale.rules import bx
from morale.rules.bx import retainers

REACTIONS = (
    ATTACKS,
    HOSTILE.at(3),
    Band(6, "uncertain", "Uncertain", "They hesitate, unsure what to make of you."),
    INDIFFERENT.at(9),
    FRIENDLY.at(12),
)
BASIC_FANTASY_REACTIONS = (
    ATTACKS,
    Band(
        3,
        "unfavourable",
        "Unfavourable",
        "They dislike you, and will attack if they expect to win.",
        Effect.ATTACKS,
        "orange",
    ),
    Band(8, "favourable", "Favourable", "They would sooner talk than fight.", hue="blue"),
    Band(12, "very_favourable", "Very favourable", "They take to you at once.", hue="green"),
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
CREDIT = "Old-School Essentials is by Gavin Norman (Necrotic Gnome). Morale is not affiliated with them."
BASIC_FANTASY_CREDIT = "Basic Fantasy is by Chris Gonnerman. Morale is not affiliated with him."
NO_SPECIAL_SCORE = Ruling(
    "In a loyalty roll, a score of 2 or 12 is rolled like any other.", "Those two are special only as morale."
)


def _charisma() -> Iterator[Table]:
    rows = [
        (span.removesuffix(" or more"), signed(reaction), str(loyalty), str(retainers.most(start)))
        for (start, _), (span, (reaction, loyalty)) in zip(CHARISMA, spans(CHARISMA), strict=True)
    ]
    yield Table("Charisma", ("Charisma", "Reaction", "Retainer's loyalty", "Most retainers (OSE)"), rows)


def _basic_fantasy_charisma() -> Iterator[Table]:
    rows = [
        (span.removesuffix(" or more"), signed(bonus), str(retainers.FOLLOWER.value + bonus))
        for span, bonus in spans(CHARISMA_BONUS)
    ]
    yield Table("Charisma", ("Charisma", "Reaction and hiring", "Retainer's loyalty"), rows)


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


def _reaction(facts: _Reaction) -> Check:
    bands = BASIC_FANTASY_REACTIONS if facts.edition == "bfrpg" else REACTIONS
    return Check(TWO_DICE, Method.TOTAL, (), bands, facts.terms())


def _loyalty(facts: _Loyalty) -> Check:
    bands = (STAYS, FLEE if facts.when == "peril" else QUITS)
    return Check(TWO_DICE, Method.ADJUST_SCORE, (Term("Loyalty", facts.score),), bands, facts.terms())


REACTION = totalled(
    "bx/reaction",
    "Basic D&D",
    _Reaction,
    REACTIONS,
    credit=CREDIT,
    tables=lambda: (*_charisma(), band_table("Outcomes in Basic Fantasy", BASIC_FANTASY_REACTIONS)),
    assess=_reaction,
)._replace(bands=REACTIONS + BASIC_FANTASY_REACTIONS[1:])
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

BASIC_FANTASY_REACTION = REACTION._replace(
    credit=BASIC_FANTASY_CREDIT,
    bands=BASIC_FANTASY_REACTIONS,
    tables=lambda: (band_table("Outcomes", BASIC_FANTASY_REACTIONS), *_basic_fantasy_charisma()),
)
BASIC_FANTASY_HIRING = HIRING._replace(
    credit=BASIC_FANTASY_CREDIT,
    tables=lambda: (band_table("Outcomes", HIRINGS), *_basic_fantasy_charisma()),
    patronage=retainers.SERVICE.patronage,
)
BASIC_FANTASY_LOYALTY = LOYALTY._replace(tables=_basic_fantasy_charisma)
