"""Adventurer Conqueror King, 2nd edition: 2d6 plus morale, read off five bands."""

from collections.abc import Iterator
from typing import Annotated, Literal

from morale.core.bands import Band, Effect, Natural, Outcome
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.errors import quoted
from morale.core.fields import CREATURE, Choice, Number, Option, Ruling, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import procedures
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_figure, morale_aside
from morale.engine.game import Game, Procedure, band, own_modifier
from morale.engine.hiring import CHARISMA_BONUS, HIRINGS
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS, WILL_NOT_FIGHT
from morale.engine.tracker import Derived, Patronage, Scene, Service, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

TITLE, DICE = "Adventurer Conqueror King", Dice(2, 6)
NEVER_FIGHTS, NEVER_CHECKS = -6, +4
BANDS = (
    FLEE.at(None),
    Band(
        3, Outcome.FALL_BACK, "Faltering", "They give ground, still fighting.", Effect.WAVERS, short="Falter"
    ),
    HOLDS.at(6),
    Band(9, "advances", "Advancing", "They press forward, and will pursue.", Effect.HOLDS, "blue", "Advance"),
    Band(
        12,
        "victory_or_death",
        "Victory or death",
        "They will win or die.",
        Effect.HOLDS_TO_THE_END,
        "violet",
        "To death",
    ),
)
REACTIONS = (
    procedures.HOSTILE._replace(hue="red"),
    Band(3, "unfriendly", "Unfriendly", "They are cold, and may turn on you.", hue="orange"),
    procedures.NEUTRAL.at(6),
    procedures.INDIFFERENT.at(9),
    procedures.FRIENDLY.at(12),
)
QUITS, LOYAL = (
    procedures.QUITS.at(3)._replace(hue="orange"),
    Band(9, "loyal", "Loyal", "They serve on willingly.", Effect.HOLDS, "green"),
)
LOYALTIES = (
    Band(None, "hostile", "Hostile", "They leave, and are now an enemy.", Effect.QUITS, "red"),
    QUITS,
    Band(6, "grudging", "Grudging", "They stay on, but sullenly.", Effect.HOLDS, bonus=-1),
    LOYAL,
    Band(12, "fanatic", "Fanatic", "They would follow anywhere.", Effect.HOLDS, "violet", bonus=+1),
)
NATURALS = (
    Natural(2, QUITS, ("grudging", "loyal", "fanatic")),
    Natural(12, LOYAL, ("hostile", "quits", "grudging")),
)
OBEDIENCES = (
    Band(None, "refuses", "Refusing", "They will not do it.", Effect.WAVERS, "red", "Refuse"),
    Band(3, "begrudges", "Begrudging", "They do it, and resent it.", Effect.HOLDS, short="Begrudge"),
    Band(6, "complies", "Complying", "They do as they are told.", Effect.HOLDS, "green", "Comply"),
)
LASTING = {"calamity": Term("Calamity", -1), "level": Term("Level gained", +1)}
CREDIT = "Adventurer Conqueror King (ACKS II) belongs to Autarch LLC. Morale is not affiliated with them."
CHANGE_FIRST = Ruling(
    "A calamity or a level changes loyalty first, and so counts in the roll that it calls for.",
    "The roll tests how they feel now.",
)
IN_A_FIGHT = (
    Ruling(
        "A lone creature's wounds count as its losses, and numbers are those of the whole side.",
        "The rows speak of a group.",
    ),
    Ruling(
        "A follower fights and obeys on morale. Charisma, pay and wrongs change the loyalty.",
        "The game keeps the two apart.",
    ),
    *tracking.NEWCOMERS,
)


class Situation(Inputs):
    morale: Annotated[
        int, Number("Morale modifier", NEVER_FIGHTS, NEVER_CHECKS, hint="From −6 to +4", section=CREATURE)
    ] = 0
    losses: Annotated[
        Literal["none", "half", "two_thirds"],
        Choice(
            "Losses or wounds",
            Option("none", "Under half"),
            Option("half", "Half", -2),
            Option("two_thirds", "Two thirds", -5),
        ),
    ] = "none"
    numbers: Annotated[
        Literal["even", "outnumbering", "two_to_one"],
        Choice(
            "Numbers",
            Option("even", "Even or fewer"),
            Option("outnumbering", "More", +2),
            Option("two_to_one", "Two to one", +5),
        ),
    ] = "even"
    cornered: Annotated[bool, Switch("Cornered, with no quarter", modifier=+5)] = False
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class _Loyalty(Inputs):
    loyalty: Annotated[int, Number("Loyalty", -4, 4, section=CREATURE)] = 0
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class _Hiring(Inputs):
    charisma_modifier: Annotated[int, procedures.charisma(-5, 5, "The employer's")] = 0
    offer: Annotated[
        int,
        Number("Offer", 0, 3, modifier=1, hint="1, 2, 3: a week's, month's, year's pay", section=CREATURE),
    ] = 0
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class _Obedience(Inputs):
    morale: Annotated[int, Number("Morale modifier", NEVER_FIGHTS, NEVER_CHECKS, section=CREATURE)] = 0
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class _Troops(Inputs):
    morale: Annotated[
        int, Number("Morale modifier", NEVER_FIGHTS, NEVER_CHECKS, hint="For fights", section=CREATURE)
    ] = 0


class _Henchman(_Troops):
    loyalty: Annotated[int, Number("Loyalty", -4, 4, hint="Apart from Charisma", section=CREATURE)] = 0
    charisma_modifier: Annotated[
        int, Number("Patron's Charisma modifier", -5, 5, modifier=1, section=CREATURE)
    ] = 0


PATRONAGE = Patronage("charisma_modifier", lambda charisma: band(CHARISMA_BONUS, charisma))
SERVICE = Service(
    _Henchman,
    lambda who: (Term("Loyalty", who.loyalty), *who.terms()),
    "morale",
    company=Service(
        _Troops, lambda who: (Term("Morale modifier", who.morale),), "morale", label="Morale", by_morale=True
    ),
    patronage=PATRONAGE,
    morale=lambda who: who.morale,
)


def assess(situation: Situation) -> Check:
    check = Check(DICE, Method.TOTAL, (Term("Morale modifier", situation.morale),), BANDS)
    fixed = {NEVER_FIGHTS: WILL_NOT_FIGHT, NEVER_CHECKS: FEARLESS}.get(situation.morale)
    return check._replace(fixed=fixed) if fixed else check._replace(modifiers=situation.terms())


def _loyalty() -> Procedure:
    return procedures.totalled(
        "acks/loyalty",
        TITLE,
        _Loyalty,
        LOYALTIES,
        assess=lambda facts: Check(
            DICE, Method.TOTAL, (Term("Loyalty", facts.loyalty),), LOYALTIES, facts.terms(), NATURALS
        ),
        how="Roll 2d6 and add loyalty. A natural 2 at best quits, and a natural 12 is at worst "
        "loyal. Loyalty starts at the employer's Charisma modifier. Grudging takes 1 off it for good, "
        "and fanatic adds 1.",
        when="Roll only on a calamity (−1 for good: unpaid, unfed, cursed, at 0 hit points) or a level gained "
        "(+1 for good).",
        rulings=(CHANGE_FIRST,),
        credit=CREDIT,
        score_field="loyalty",
        occasions={occasion: {} for occasion in LASTING},
        lasting=LASTING,
    )


def _hiring() -> Procedure:
    when = "Roll for each offer of service. A glad acceptance adds 1 to loyalty."
    return procedures.totalled(
        "acks/hiring", TITLE, _Hiring, HIRINGS, when=when, credit=CREDIT, patronage=PATRONAGE
    )


def _obedience() -> Procedure:
    return procedures.totalled(
        "acks/obedience",
        TITLE,
        _Obedience,
        OBEDIENCES,
        assess=lambda facts: Check(
            DICE, Method.TOTAL, (Term("Morale modifier", facts.morale),), OBEDIENCES, facts.terms()
        ),
        how="Roll 2d6 and add morale. On 2 or less they refuse.",
        when="Roll when a follower is given a dangerous order.",
        credit=CREDIT,
        score_field="morale",
    )


def _adopt(creature: Creature) -> Adoption:
    found = by_figure(creature, "morale_modifier", Situation.fields["morale"], range(-2, 4))
    if not found.question and (aside := morale_aside(creature)):
        return found.doubting(f"{quoted(aside)} is not counted. Where it applies, change the modifier.")
    return found


def _triggers(scene: Scene) -> Iterator[Trigger]:
    if scene.one_of_many and scene.band.lost_one_in(3):
        yield Trigger(f"losses:{scene.lost_in}", "A third or more lost")
    if scene.lone and scene.wound >= Wound.THIRD:
        yield Trigger(f"wounds:{scene.hurt_in}", "A third or more of its hit points lost")


def _derive(scene: Scene) -> dict[str, Derived]:
    tally, wound = scene.band, scene.wound if scene.lone else Wound.NONE
    worst = tally.lost * 3 >= tally.total * 2 > 0 or wound >= Wound.TWO_THIRDS
    losses = "two_thirds" if worst else "half" if tally.lost_one_in(2) or wound >= Wound.HALF else "none"
    own, enemy = scene.side.standing, scene.enemy.standing
    numbers = (
        "even" if not scene.counted or own <= enemy else "two_to_one" if own >= 2 * enemy else "outnumbering"
    )
    return {
        "losses": Derived(
            losses, f"{tally.lost} of {tally.total} are out" if scene.one_of_many else "by its wounds"
        ),
        "numbers": Derived(numbers, tracking.numbers(scene).reason),
    }


MORALE = Procedure(
    id="acks",
    title=TITLE,
    how="Roll 2d6, and add morale and the modifiers: 6 or more holds. A morale of −6 will not fight, "
    "and +4 never checks.",
    when="Check at a third lost, or a third of a loner's hit points, and in each later round with a loss.",
    credit=CREDIT,
    situation=Situation,
    assess=assess,
    score_field="morale",
    bands=BANDS,
    tables=lambda: [procedures.band_table("Outcomes", BANDS)],
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    figures={"morale_modifier": "morale"},
    printed="morale",
    tracker=Tracker(
        _triggers,
        _derive,
        wounds=(Wound.THIRD, Wound.HALF, Wound.TWO_THIRDS),
        counts_rounds=True,
        count_by="group",
        service=SERVICE,
        place=("cornered",),
        rulings=IN_A_FIGHT,
    ),
    procedures={
        "reaction": lambda: procedures.totalled(
            "acks/reaction", TITLE, procedures.CharmedReaction, REACTIONS, credit=CREDIT
        ),
        "hiring": _hiring,
        "loyalty": _loyalty,
        "obedience": _obedience,
    },
)
