"""AD&D 1st edition: d100 plus modifiers against a base score."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal

from morale.core.bands import Band, Effect, Outcome
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, HOUSE_RULES, MORE, Choice, Number, Option, Ruling, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDiceField, parse_hit_dice
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_hit_dice, printed_morale
from morale.engine.game import Game, Procedure, Table, own_modifier, spans
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS, SURRENDER
from morale.engine.registry import elsewhere
from morale.engine.tracker import Derived, Flag, Scene, Tracker, Trigger, Wound
from morale.rules.adnd1e import loyalty

__all__ = ["Situation", "assess"]

DICE = Dice(1, 100)
BASE, PER_DIE, PER_POINT = 50, 5, 1
# By how much the roll fails.
BANDS = (
    HOLDS,
    Band(
        1, Outcome.FALL_BACK, "Falling back", "They give ground step by step, still fighting.", Effect.WAVERS
    ),
    Band(
        16, Outcome.RETREAT, "Retreating", "They break off the fight and pull away.", Effect.WAVERS, "orange"
    ),
    FLEE.at(31),
    SURRENDER.at(51),
)
QUARTER = +5
MOST_HEADS = 50_000

NO_DEDUCTION = Ruling(
    "Less than one die, or a minus on the dice, takes nothing off: 1−1 and 1/2 are 50, and 2−1 is 55.",
    "The rule only ever adds to 50.",
)
LOSSES_COUNT_ONCE = Ruling(
    "The 25% and 50% rows do not stack. Party losses and own wounds count once, whichever is worse.",
    "Each row names both kinds of loss, and the second is the first grown worse.",
)
WITH_MEANS_WITHOUT = Ruling(
    "The article's row about taking casualties “with” inflicting any means “without”.",
    "It mirrors the row for inflicting casualties without taking any.",
)
IN_A_FIGHT = (
    Ruling(
        "In a fight, losses and the per-head rows count the whole side. Everyone out of the fight is lost. The "
        "slain are killed, the fled and surrendered have deserted, and the disabled are neither.",
        "The rows speak of the party, not of one group in it.",
    ),
    Ruling(
        "A leader counts toward losses and in the leader row, not in that side's own per-head rows.",
        "The leader row already prices that loss.",
    ),
    Ruling(
        "Casualties, taken or inflicted, are the slain and the disabled.",
        "Those who run were not struck down.",
    ),
    *tracking.NEWCOMERS,
    Ruling(
        "Those who fall back or retreat stay in the fight until you mark them as fled.",
        "The table has them still fighting, or only starting to disengage.",
    ),
)


_NOT_BOOK_ONLY = ("book_only", (False,))
_ADDED: dict[str, Any] = {"house": True, "needs": _NOT_BOOK_ONLY}


class Situation(Inputs):
    """Modifiers are added to the roll, so plus hurts."""

    hit_dice: Annotated[
        str, HitDiceField("Hit dice", hint="Such as 4+1, 1-1 or ½", section=CREATURE, rulings=(NO_DEDUCTION,))
    ] = "1"
    loyalty: Annotated[
        int | None,
        Number("Loyalty", -100, 300, start=BASE, hint="For followers: replaces hit dice", section=CREATURE),
    ] = None
    losses: Annotated[
        Literal["none", "quarter", "half"],
        Choice(
            "Losses or wounds",
            Option("none", "None"),
            Option("quarter", "25%", QUARTER),
            Option("half", "50%", +15),
            rulings=(LOSSES_COUNT_ONCE,),
        ),
    ] = "none"
    leader: Annotated[
        Literal["present", "unconscious", "lost"],
        Choice(
            "Leader",
            Option("present", "Fine or none"),
            Option("unconscious", "Unconscious", +10),
            Option("lost", "Slain or gone", +30),
        ),
    ] = "present"
    allies_killed: Annotated[int, Number("Allies killed", 0, MOST_HEADS, modifier=+10)] = 0
    allies_deserted: Annotated[int, Number("Allies deserted", 0, MOST_HEADS, modifier=+15)] = 0
    enemies_killed: Annotated[int, Number("Enemies killed", 0, MOST_HEADS, modifier=-10)] = 0
    enemies_deserted: Annotated[int, Number("Enemies deserted", 0, MOST_HEADS, modifier=-5)] = 0
    exchange: Annotated[
        Literal["even", "taking", "inflicting"],
        Choice(
            "Casualties",
            Option("even", "Both or neither"),
            Option("taking", "Only taking", +10),
            Option("inflicting", "Only inflicting", -20),
            rulings=(WITH_MEANS_WITHOUT,),
        ),
    ] = "even"
    numbers: Annotated[
        Literal["even", "outnumbered", "outnumbering"],
        Choice(
            "Numbers",
            Option("even", "About equal"),
            Option("outnumbered", "Outnumbered 3 to 1", +20),
            Option("outnumbering", "Outnumber 3 to 1", -20, house=True, needs=_NOT_BOOK_ONLY),
        ),
    ] = "even"
    chaotic: Annotated[bool, Switch("Chaotic", modifier=+5, **_ADDED)] = False
    hated_foe: Annotated[bool, Switch("Hated foe", modifier=-15, **_ADDED)] = False
    defending_home: Annotated[bool, Switch("Defending home or young", modifier=-20, **_ADDED)] = False
    mindless: Annotated[bool, Switch("Mindless", hint="never checks", section=MORE)] = False
    other: Annotated[int, own_modifier(200)] = 0
    book_only: Annotated[
        bool, Switch("The book only", hint="no house rules", section=HOUSE_RULES, table=True)
    ] = False
    stack_losses: Annotated[
        bool,
        Switch(
            "25% and 50% stack", hint="+20 at half", section=HOUSE_RULES, table=True, needs=_NOT_BOOK_ONLY
        ),
    ] = False
    recent_only: Annotated[
        bool,
        Switch(
            "Only recent losses count per head",
            hint="in a fight: since the last check",
            section=HOUSE_RULES,
            table=True,
            needs=_NOT_BOOK_ONLY,
        ),
    ] = False
    house: Annotated[tuple[Term, ...], HouseModifiers(200)] = ()

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        if not self.book_only:
            return {}
        numbers = "even" if self.numbers == "outnumbering" else self.numbers
        switches = ("chaotic", "hated_foe", "defending_home", "stack_losses", "recent_only")
        return {"numbers": numbers, "house": ()} | dict.fromkeys(switches, False)


def _working(situation: Situation) -> tuple[Term, ...]:
    if situation.loyalty is not None:
        return (Term("Loyalty", situation.loyalty),)
    dice, bonus, _ = parse_hit_dice(situation.hit_dice)
    terms = (
        Term("Base morale", BASE),
        Term(f"Hit dice above the first × {dice - 1}", PER_DIE * (dice - 1)),
        Term(f"Bonus hit points × {bonus}", PER_POINT * bonus),
    )
    return tuple(term for term in terms if term.value > 0)


def assess(situation: Situation) -> Check:
    check = Check(DICE, Method.ADJUST_ROLL, _working(situation), BANDS)
    if situation.mindless:
        return check._replace(fixed=FEARLESS)
    stacks = situation.stack_losses and situation.losses == "half"
    modifiers = situation.terms()
    if stacks:
        modifiers += (Term("The 25% row stacks with it", QUARTER, house=True),)
    in_force = {
        "The book only, with no additions": situation.book_only,
        "The 25% and 50% rows stack": situation.stack_losses and not stacks,
        "Per head, only losses since the last check": situation.recent_only,
    }
    return check._replace(modifiers=modifiers, house_rules=tuple(rule for rule, on in in_force.items() if on))


def _adopt(creature: Creature) -> Adoption:
    chaotic, printed = (creature.alignment or "").startswith("chaotic"), printed_morale(creature)
    notes = [f"Its printed morale, {printed}, is not used: these rules go by hit dice."] if printed else []
    if creature.non_intelligent:
        notes.append("It is non-intelligent, so it never checks.")
    traits = Adoption(
        {
            "loyalty": "",
            "chaotic": "1" if chaotic else "",
            "mindless": "1" if creature.non_intelligent else "",
        },
        tuple(notes),
    )
    if creature.morale == 12 and creature.morale_dice == "2d6" and not creature.non_intelligent:
        traits = traits._replace(
            question="With morale 12 it may be mindless, and so never check. Is it?",
            answers=("mindless",),
            choices={"Has a mind": {"mindless": "0"}, "Mindless": {"mindless": "1"}},
        )
    if not creature.hit_dice and not creature.non_intelligent:
        traits = traits._replace(
            question="Type its hit dice below.", answers=("hit_dice", "loyalty", "mindless"), choices={}
        )
    return traits.plus(by_hit_dice(creature))


def _triggers(scene: Scene) -> Iterator[Trigger]:
    if scene.rounds_after("surprised"):
        yield Trigger("surprised", "Surprised (house rule)")
    lost = tracking.losses(scene).value
    if lost != "none":
        yield Trigger(
            "quarter", "25% of the side lost" if scene.side.lost_one_in(4) else "25% of its hit points lost"
        )
    if lost == "half":
        yield Trigger(
            "half", "50% of the side lost" if scene.side.lost_one_in(2) else "50% of its hit points lost"
        )
    if scene.leader_down:
        yield Trigger("leader", "Leader down")
    if "overpowered" in scene.flags:
        yield Trigger(f"overpowered:{scene.round}", "An overpowering foe")


def _derive(scene: Scene) -> dict[str, Derived]:
    taken, inflicted = scene.side.casualties, scene.enemy.casualties
    exchange = "even" if bool(taken) == bool(inflicted) else "taking" if taken else "inflicting"
    leader = {"none": "this side has no leader", "present": "the leader stands"}
    return {
        "losses": tracking.losses(scene),
        "leader": Derived(
            scene.leader if scene.leader_down else "present",
            leader.get(scene.leader, f"the leader is {scene.leader}"),
        ),
        "allies_killed": Derived(scene.ranks.slain, f"{scene.ranks.slain} slain on this side"),
        "allies_deserted": Derived(scene.ranks.deserted, f"{scene.ranks.deserted} fled or surrendered"),
        "enemies_killed": Derived(scene.enemy.slain, f"{scene.enemy.slain} slain on the other side"),
        "enemies_deserted": Derived(
            scene.enemy.deserted, f"{scene.enemy.deserted} of them fled or surrendered"
        ),
        "exchange": Derived(exchange, f"{taken} taken, {inflicted} inflicted"),
        "numbers": tracking.numbers(scene),
    }


def _derive_recent(scene: Scene) -> dict[str, Derived]:
    """In a band of forty, the book's per-head rows pass +100."""
    rows = ("allies_killed", "allies_deserted", "enemies_killed", "enemies_deserted")
    since = (max(now - before, 0) for now, before in zip(scene.heads, scene.heads_before, strict=False))
    return _derive(scene) | {
        row: Derived(count, f"{count} since the last check") for row, count in zip(rows, since, strict=False)
    }


def _tables() -> Iterator[Table]:
    yield Table(
        "Base score",
        ("Part", "Score"),
        [
            ("Any creature with a mind", str(BASE)),
            ("Each hit die above the first", f"+{PER_DIE}"),
            ("Each bonus hit point", f"+{PER_POINT}"),
            ("A henchman, hireling or ally", "Loyalty instead"),
        ],
    )
    yield Table(
        "On a failure",
        ("Failed by", "Outcome"),
        spans([(band.start, band.label) for band in BANDS if band.start]),
    )
    yield from loyalty.tables()


def _variant(game: Game, situation: Situation) -> Game:
    if situation.recent_only and game.tracker:
        return game._replace(tracker=game.tracker._replace(derive=_derive_recent))
    if not situation.book_only or not game.tracker:
        return game
    book = game.tracker._replace(
        triggers=lambda scene: (each for each in _triggers(scene) if each.id != "surprised"),
        flags={id: label for id, label in game.tracker.flags.items() if id != "surprised"},
        passes_offer=None,
    )
    when = game.morale.when.replace(" after surprise (a house rule),", "")
    return game._replace(
        morale=game.morale._replace(how=game.morale.how.partition(" After two")[0], when=when), tracker=book
    )


MORALE = Procedure(
    id="adnd1e",
    title="AD&D 1st edition",
    how="Roll d100 and add the modifiers to the roll, so plus hurts. At or under the base score holds. "
    "After two or three passes you may declare a fight to the death †.",
    when="Check at 25% and 50% lost, when the leader falls, after surprise (a house rule), and each round against an "
    "overpowering foe.",
    credit="Dungeon Masters Guide, pp. 36–37 and 67, as told in the article “Morale Checks”, whose own "
    "additions are marked as house rules. "
    "D&D belongs to Wizards of the Coast. Morale is not affiliated with them.",
    situation=Situation,
    assess=assess,
    score_field="hit_dice",
    usual_scores=range(1, 12),
    bands=BANDS,
    tables=_tables,
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    variant=_variant,
    procedures={roll: elsewhere("adnd1e.procedures", roll.upper()) for roll in ("reaction", "loyalty")},
    tracker=Tracker(
        _triggers,
        _derive,
        flags={"surprised": Flag("Surprised this round"), "overpowered": Flag("Facing an overpowering foe")},
        wounds=(Wound.HURT, Wound.QUARTER, Wound.HALF),
        passes_offer=2,
        mourns=True,
        counts_heads=True,
        place=("defending_home",),
        service=loyalty.SERVICE,
        rulings=IN_A_FIGHT,
    ),
)
