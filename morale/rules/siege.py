"""Sieges: 2d10 against a unit's rating. One set of facts serves both sides."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from morale.core.bands import Band, Effect, Outcome
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Choice, Number, Option, Ruling, Section, Switch
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.creatures.creature import Creature
from morale.engine.adoption import Adoption, by_morale
from morale.engine.game import Game, Procedure, Table, band, own_modifier, spans
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import HOLDS

__all__ = ["Situation", "assess"]

DICE = Dice(2, 10)
_WAVER = "The ranks waver, and fear spreads along the line."
BANDS = (HOLDS, Band(1, Outcome.BREAKS, "Breaking", _WAVER, Effect.WAVERS, "red", "Break"))
RATINGS = {"Militia": 10, "Green": 11, "Regulars": 12, "Elite": 14}
LAST_DAY = 9999
# The first day of each band, and its modifier.
DAYS = {
    "defender": ((0, 0), (31, -1), (81, -2), (101, -3)),
    "attacker": ((0, 0), (21, -1), (61, -2), (81, -3)),
}
THIRST = ((0, 0), (1, -2), (5, -3), (8, -4), (10, -5))
THIRST_CHECKS = (3, 6, 9, 11)
THIRST_COLLAPSE = 12
HUNGER_DAYS = 5
HUNGER = ((0, 0), (6, -2), (18, -3), (27, -4), (33, -5))
Losses = Literal["none", "quarter", "half"]
# A non-player commander yields at this average morale, or this far below the attackers'.
YIELDS_AT, YIELDS_BELOW = 4, 10
OUTMATCHED = Term("Enemy magic, and no casters to answer it", -1)
UNANSWERED = Term("Own casters, and no enemy magic yet", +1)

CANNON = Ruling(
    "The article gives the defenders' cannon both −1 and +1. The −1 row is the attackers' cannon.",
    "The line is identical to one in the attacker's table, and only this reading gives the example's total.",
)
DEFENDERS_DAYS = Ruling(
    "The article's table of days says “attackers” and is the defenders'.",
    "The heading is identical to the attacker's, and only this reading gives the example's total.",
)
ONE_RELIEF = Ruling(
    "Relief is expected or challenging, never both.", "A force that has arrived is no longer awaited."
)
SORTIES_COUNT_ONCE = Ruling(
    "Each sortie row counts once, however many sorties there are.", "The rows ask for at least one sortie."
)
LOSSES_RULING = Ruling(
    "A unit that has lost a quarter has −2, and one that has lost half has −4. They do not stack. Reinforcements "
    "add to the strength that losses are a share of.",
    "The article has no row for losses. The roll is 2nd edition's, so its losses are too.",
)
HUNGER_RULING = Ruling(
    "Hunger brings thirst's penalties at a third of the pace, and forces no check. It counts once you accept it.",
    "The sources say that it acts as thirst does but more slowly. Their table was not found.",
)
OVER_TIME = (
    Ruling(
        "A failed check drops a unit one step: good order, shaken, routed. A rally is an ordinary check that "
        "lifts it one step, and costs nothing when failed.",
        "The sources name the three states but not how a unit moves between them.",
    ),
    Ruling(
        "A side's average counts each of its units once, routed or not, until it leaves the siege or has no one left.",
        "Leaving the routed out would raise the average as the garrison fell apart.",
    ),
    Ruling(
        "A check that is put off is rolled at the odds of the day on which it fell due.",
        "Rolling late should not change the chance.",
    ),
    Ruling("A unit that ignores thirst ignores hunger too.", "Undead and elementals neither drink nor eat."),
    HUNGER_RULING,
    Ruling(
        "Reaching a quarter lost calls one check, and so does reaching half. If reinforcements bring a unit back "
        "under either, reaching it again calls another.",
        "These are 2nd edition's occasions, and fresh troops have not seen the old losses.",
    ),
    Ruling(
        "A unit's checks that are due for one day, for losses or thirst, share one roll.",
        "Two rolls at once could rout a unit that was never seen to waver.",
    ),
    Ruling(
        "The slain, deserters and the sick all count as lost. A day's reinforcements arrive before its losses.",
        "Each leaves a gap on the wall, and the order in which a day was entered should not matter.",
    ),
    Ruling(
        "Losses given as dice take no more than the unit has, or than it sent on a sortie.",
        "Refusing a high roll would only have it rolled again.",
    ),
    Ruling(
        "Units count alike in the average, whatever their size, and odds of 3 to 1 count for nothing.",
        "The article averages units and leaves out the odds, which besiegers nearly always have.",
    ),
)

_SORTIES = Section("Sorties")
_MAGIC = (Option("none", "No casters"), Option("casters", "Casters, unused"), Option("used", "Magic used"))
_MAGIC_HINT = "Own casters and no enemy magic: +1 helps. Enemy magic and no own casters: −1 hurts."


def _sides(defender: int, attacker: int) -> Callable[["Situation"], int]:
    return lambda situation: defender if situation.side == "defender" else attacker


def _day(situation: "Situation") -> int:
    return band(DAYS[situation.side], situation.day)


def _thirst(situation: "Situation") -> int:
    return band(THIRST, situation.days_without_water) if situation.side == "defender" else 0


RATING = Number(
    "Morale rating",
    2,
    20,
    hint=", ".join(f"{name} {rating}" for name, rating in RATINGS.items()).capitalize(),
    section=CREATURE,
)


class Situation(Inputs):
    """One unit, and the facts of the siege."""

    side: Annotated[
        Literal["defender", "attacker"],
        Choice("Side", Option("defender", "Defender"), Option("attacker", "Attacker"), section=CREATURE),
    ] = "defender"
    rating: Annotated[int, RATING] = 12
    day: Annotated[int, Number("Day", 0, LAST_DAY, modifier=_day, rulings=(DEFENDERS_DAYS,))] = 1
    days_without_water: Annotated[int, Number("Days without water", 0, LAST_DAY, modifier=_thirst)] = 0
    losses: Annotated[
        Losses,
        Choice(
            "The unit's losses",
            Option("none", "None"),
            Option("quarter", "25%", -2),
            Option("half", "50%", -4),
            rulings=(LOSSES_RULING,),
        ),
    ] = "none"
    cannon: Annotated[
        Literal["neither", "both", "attackers", "defenders"],
        Choice(
            "Cannon",
            Option("neither", "Neither"),
            Option("both", "Both"),
            Option("attackers", "Attackers only", _sides(-1, +1)),
            Option("defenders", "Defenders only", _sides(+1, -1)),
            rulings=(CANNON,),
        ),
    ] = "neither"
    defender_magic: Annotated[Literal["none", "casters", "used"], Choice("Defenders' magic", *_MAGIC)] = (
        "none"
    )
    attacker_magic: Annotated[
        Literal["none", "casters", "used"], Choice("Attackers' magic", *_MAGIC, hint=_MAGIC_HINT)
    ] = "none"
    relief: Annotated[
        Literal["none", "expected", "challenging"],
        Choice(
            "Relief",
            Option("none", "None"),
            Option("expected", "Due within a day", _sides(+1, -1)),
            Option("challenging", "Challenging attackers", _sides(+2, -2)),
            rulings=(ONE_RELIEF,),
        ),
    ] = "none"
    winter: Annotated[bool, Switch("Winter", modifier=-1)] = False
    flyers: Annotated[bool, Switch("Attackers have flyers", modifier=_sides(-1, 0))] = False
    atrocities: Annotated[bool, Switch("Atrocities on prisoners", modifier=_sides(-3, 0))] = False
    storm: Annotated[bool, Switch("Storm", modifier=_sides(0, -1))] = False
    breach: Annotated[bool, Switch("Wall or gate breached", modifier=_sides(0, +1))] = False
    surrender_offered: Annotated[bool, Switch("Surrender offered", modifier=_sides(0, +2))] = False
    sortie_failed: Annotated[
        bool,
        Switch("Sortie failed to break out", modifier=_sides(-1, 0), section=_SORTIES),
    ] = False
    sortie_mauled: Annotated[
        bool, Switch("Sortie lost half or more", modifier=_sides(-1, 0), section=_SORTIES)
    ] = False
    sortie_succeeded: Annotated[
        bool,
        Switch(
            "Sortie drew blood, lost 10% at most",
            modifier=_sides(+1, 0),
            section=_SORTIES,
            rulings=(SORTIES_COUNT_ONCE,),
        ),
    ] = False
    other: Annotated[int, own_modifier(20)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()


def _magic(situation: Situation) -> tuple[Term, ...]:
    own, enemy = situation.defender_magic, situation.attacker_magic
    if situation.side == "attacker":
        own, enemy = enemy, own
    if own == "none":
        return (OUTMATCHED,) if enemy == "used" else ()
    return () if enemy == "used" else (UNANSWERED,)


def assess(situation: Situation) -> Check:
    return Check(
        DICE,
        Method.ADJUST_SCORE,
        working=(Term("Morale rating", situation.rating),),
        modifiers=situation.terms() + _magic(situation),
        bands=BANDS,
    )


def _adopt(creature: Creature) -> Adoption:
    presets = {f"{name} ({rating})": {"rating": str(rating)} for name, rating in RATINGS.items()}
    return by_morale(creature, Situation.fields["rating"], DICE, presets)._replace(led=None)


def sortie_facts(sent: int, lost: int, drew_blood: bool, failed: bool) -> dict[str, bool]:
    """The three sortie rows, from what happened."""
    return {
        "sortie_failed": failed,
        "sortie_mauled": lost * 2 >= sent,
        "sortie_succeeded": drew_blood and lost * 10 <= sent,
    }


def losses_of(lost: int, strength: int) -> Losses:
    """`strength` includes reinforcements."""
    return "half" if lost * 2 >= strength else "quarter" if lost * 4 >= strength else "none"


def next_mark(lost: int, strength: int) -> int:
    """The least number lost, above this, that is a quarter, half or all of a strength."""
    marks = (-(-strength // share) for share in (4, 2, 1))
    return next((mark for mark in marks if mark > lost), lost + 1)


def _tables() -> Iterator[Table]:
    magic = [(term.label, signed(term.value)) for term in (OUTMATCHED, UNANSWERED)]
    yield Table("Magic, for either side", ("Fact", "Modifier"), magic)
    for side, days in DAYS.items():
        rows = [(span, signed(value)) for span, value in spans(days)]
        yield Table(f"Length of the siege, for the {side}s", ("Day", "Modifier"), rows)
    rows = [(span, signed(value)) for span, value in spans(THIRST)]
    yield Table("Thirst, for the defenders", ("Days without water", "Modifier"), rows)
    rows = [(span, signed(value)) for span, value in spans(HUNGER)]
    yield Table("Hunger, for the defenders: our ruling", ("Days without food", "Modifier"), rows)
    yield Table(
        "Over a campaign",
        ("When", "What happens"),
        [
            (f"Days {', '.join(map(str, THIRST_CHECKS))} of thirst", "Each defending unit checks"),
            (f"Day {THIRST_COLLAPSE} of thirst", "Units in good order become shaken, and none can rally"),
            (f"{HUNGER_DAYS} days without food", "You accept our ruling, or set your own penalty"),
            ("A unit has lost a quarter, or half", "It checks"),
            (
                f"The garrison's average is {YIELDS_AT} or less, or {YIELDS_BELOW} or more below the attackers'",
                "A non-player commander surrenders; a player's never has to",
            ),
        ],
    )
    yield Table("Ratings", ("Troops", "Rating"), [(name, str(rating)) for name, rating in RATINGS.items()])


MORALE = Procedure(
    id="siege",
    title="Siege",
    how="Roll 2d10. At or under the unit's rating plus modifiers holds; otherwise the unit breaks, and drops one step: "
    "good order, shaken, routed.",
    when="Check when you call for it. Thirst forces a check on its days 3, 6, 9 and 11, and so do "
    "losses of a quarter and of half.",
    credit="The article “Morale Issues - Defender” and its companion pages "
    "(worldanvil.com/w/greyhawk-mikedweb), with the roll of AD&D 2nd edition.",
    situation=Situation,
    assess=assess,
    score_field="rating",
    tables=_tables,
    rulings=OVER_TIME,
    columns=(("Defender", {"side": "defender"}), ("Attacker", {"side": "attacker"})),
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    printed="morale",
    carries_on="siege",
)
