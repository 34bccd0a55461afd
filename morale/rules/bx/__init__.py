"""Basic D&D: 2d6 against a morale score."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Annotated, Any, Literal

from morale.core.bands import Natural
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.errors import FieldError
from morale.core.fields import (
    CREATURE,
    HOUSE_RULES,
    MORE,
    Choice,
    Number,
    Option,
    Ruling,
    Section,
    Switch,
    is_shown,
)
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDiceField, parse_hit_dice
from morale.engine import panic
from morale.engine.adoption import Adoption, by_hit_dice, by_morale
from morale.engine.game import Game, Procedure, Table, own_modifier, spans
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, HOLDS, WILL_NOT_FIGHT, failure
from morale.engine.panic import RULINGS as PANIC_RULINGS
from morale.engine.registry import elsewhere
from morale.engine.tracker import (
    NEWCOMERS,
    Derived,
    Scene,
    Tracker,
    Trigger,
    Wound,
    first_loss,
    half_gone,
    half_hurt,
)
from morale.rules.bx import retainers

__all__ = ["Situation", "assess", "victim"]

DICE = Dice(2, 6)
NEVER_FIGHTS, NEVER_CHECKS = 2, 12
KINDS = {
    "ordinary": Term("Ordinary", 7),
    "cowardly": Term("Cowardly", 6),
    "trained": Term("Trained for battle", 8),
    "follower": retainers.FOLLOWER,
    "mindless": Term("Mindless undead or construct", NEVER_CHECKS),
    "noncombatant": Term("Non-combatant", NEVER_FIGHTS),
}
ELITE = 1
# In Old-School Essentials and Basic Fantasy.
MOST_ADJUSTMENT = 2
CAN_BE_ELITE = ("ordinary", "cowardly", "trained")
FIRST_DEATH, FIRST_WOUND = Trigger("first_death", "First death"), Trigger("hurt", "First wound")

BASE_IS_SPECIAL = Ruling(
    "Only a base score of 2 or 12 is special. 11 with +1 is still rolled and cannot fail; "
    "3 with −1 holds on a 2.",
    "The rule speaks of a monster's own score, not of the adjusted one.",
)
FOLLOWERS_CHECK = Ruling(
    "A follower checks for wounds as a lone creature, and for the party's losses as one of a group.",
    "Followers are scored one by one, yet fight in a group.",
)
RETAINERS_CHECK = Ruling(
    "In Old-School Essentials a retainer checks loyalty in place of morale, when you call for it. Wounds and "
    "losses prompt nothing. A loyalty of 2 or 12 is rolled, adjustments have no limit, two passes end nothing, "
    "and a retainer never panics.",
    "Those are all rules of morale, and this is a loyalty roll.",
)
IN_A_FIGHT = (
    Ruling(
        "“Half are gone” counts the slain, disabled, fled and surrendered. A group of 7 needs 4.",
        "All of them are out of the fight, and 3 of 7 is less than half.",
    ),
    Ruling("Triggers reached before the next roll share that one roll.", "They are one shock, met once."),
    Ruling(
        "Counting by group, a leader's death is a first death for that side's groups, but no part of their half.",
        "The leader fights among them, and is not one of their number.",
    ),
    FOLLOWERS_CHECK,
    Ruling(
        "One who panics counts as standing until they faint, fall or run.", "They are still on the field."
    ),
    Ruling(
        "Basic Fantasy keeps B/X's score of 2, and its two passes.", "Its own text says nothing of either."
    ),
    *NEWCOMERS,
)

_BUILD = Section("No score? Build one", folded=True)
_BUILDERS = ("elite", "charisma_modifier", "treatment")
_FOLLOWER = {"section": _BUILD, "clears": ("score",), "needs": ("kind", ("follower",))}


SCORE = Number(
    "Morale score",
    NEVER_FIGHTS,
    NEVER_CHECKS,
    section=CREATURE,
    hint="From 2 to 12",
    rulings=(BASE_IS_SPECIAL,),
    clears=("kind", *_BUILDERS),
)


class Situation(Inputs):
    """Give `score`, or have it built from `kind`."""

    score: Annotated[int, SCORE] = 7
    kind: Annotated[
        Literal["ordinary", "cowardly", "trained", "follower", "mindless", "noncombatant"] | None,
        Choice(
            "Kind of creature",
            *(Option(kind, f"{term.label} ({term.value})") for kind, term in KINDS.items()),
            section=_BUILD,
            clears=("score",),
        ),
    ] = None
    elite: Annotated[
        bool, Switch("Elite", hint="+1", section=_BUILD, clears=("score",), needs=("kind", CAN_BE_ELITE))
    ] = False
    charisma_modifier: Annotated[int, Number("Patron's Charisma modifier", -5, 5, **_FOLLOWER)] = 0
    treatment: Annotated[int, Number("Pay and treatment", -5, 5, hint=retainers.TREATMENT, **_FOLLOWER)] = 0
    tide: Annotated[
        Literal["even", "winning", "losing"],
        Choice(
            "Tide of battle",
            Option("even", "Evenly matched"),
            Option("winning", "Winning", +1),
            Option("losing", "Losing", -1),
        ),
    ] = "even"
    defending: Annotated[int, Number("Defending", 0, 2, modifier=1, hint="A lair, young or treasure")] = 0
    cornered: Annotated[bool, Switch("Cornered", hint="cannot flee")] = False
    prisoners_killed: Annotated[bool, Switch("Party kills prisoners", hint="no surrender")] = False
    other: Annotated[int, own_modifier(10)] = 0
    hit_dice: Annotated[
        str, HitDiceField("Hit dice", hint="For panic saves and hit points", section=MORE)
    ] = "1"
    edition: Annotated[
        Literal["moldvay", "ose", "bfrpg"],
        Choice(
            "Edition",
            *(Option("moldvay", "Moldvay"), Option("ose", "OSE"), Option("bfrpg", "Basic Fantasy")),
            section=MORE,
            table=True,
        ),
    ] = "moldvay"
    retainer: Annotated[
        bool,
        Switch(
            "Retainer",
            hint="checks loyalty",
            section=MORE,
            needs=("edition", ("ose",)),
            rulings=(RETAINERS_CHECK,),
        ),
    ] = False
    panic: Annotated[
        bool,
        Switch(
            "Panic table",
            hint="on a failed 12",
            section=HOUSE_RULES,
            house=True,
            table=True,
            rulings=PANIC_RULINGS,
        ),
    ] = True
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        if self.kind is None:
            for name in _BUILDERS:
                if getattr(self, name):
                    raise FieldError(
                        name, f"{self.fields[name].titled} builds a score, so it needs a kind as well."
                    )
            return {}
        built = sum(term.value for term in _working(self))
        if "score" in given and self.score != built:
            raise FieldError(
                "score", f"The score is {self.score}, but that kind makes {built}. Give only one."
            )
        return {"score": built}


def _working(situation: Situation) -> tuple[Term, ...]:
    if situation.kind is None:
        return (Term("Morale score", situation.score),)
    terms = [KINDS[situation.kind]]
    if situation.elite and situation.kind in CAN_BE_ELITE:
        terms.append(Term("Elite", ELITE))
    if situation.kind == "follower":
        terms.append(Term("Patron's Charisma", situation.charisma_modifier))
        terms.append(Term("Pay and treatment", situation.treatment))
    total = sum(term.value for term in terms)
    terms.append(Term("Kept within 2 to 12", min(max(total, NEVER_FIGHTS), NEVER_CHECKS) - total))
    idle = (field for name in _BUILDERS if getattr(situation, name) for field in [situation.fields[name]])
    said = (
        Term(f"{each.label}: not for this kind", 0) for each in idle if not is_shown(each.needs, situation)
    )
    return (*(term for term in terms if term.value), *said)


def _modifiers(situation: Situation) -> tuple[Term, ...]:
    terms = situation.terms()
    total = sum(term.value for term in terms)
    if situation.edition != "moldvay" and (over := abs(total) - MOST_ADJUSTMENT) > 0:
        return (*terms, Term(f"Over the limit of ±{MOST_ADJUSTMENT}", over if total < 0 else -over))
    return terms


def assess(situation: Situation) -> Check:
    fails = failure(situation.cornered, situation.prisoners_killed)
    check = Check(DICE, Method.ADJUST_SCORE, _working(situation), (HOLDS, fails))
    if situation.retainer and situation.edition == "ose":
        working = check.working if situation.kind else (Term("Loyalty", situation.score),)
        return check._replace(working=working, modifiers=situation.terms())
    if situation.score in (NEVER_CHECKS, NEVER_FIGHTS):
        return check._replace(fixed=FEARLESS if situation.score == NEVER_CHECKS else WILL_NOT_FIGHT)
    panics = Natural(12, panic.PANIC, replaces=(fails.outcome,))
    return check._replace(modifiers=_modifiers(situation), naturals=(panics,) if situation.panic else ())


def victim(situation: Situation) -> panic.Victim:
    """This creature, for `panic.follow`."""
    ordinary = failure(situation.cornered, situation.prisoners_killed).outcome
    return panic.Victim(parse_hit_dice(situation.hit_dice), situation.cornered, ordinary)


def _for_losses(scene: Scene) -> Iterator[Trigger]:
    yield from first_loss(scene, FIRST_DEATH.label, slain_only=True)
    yield from half_gone(scene)


def _for_wounds(scene: Scene) -> Iterator[Trigger]:
    if scene.lone and scene.wound >= Wound.HURT:
        yield FIRST_WOUND
    yield from half_hurt(scene)


def _old_school_essentials(scene: Scene) -> Iterator[Trigger]:
    """Retainers test loyalty, and casualties do not prompt that."""
    if not scene.follower:
        yield from _for_losses(scene)


def _basic_fantasy(scene: Scene) -> Iterator[Trigger]:
    yield Trigger("opposition", "First meeting opposition")
    yield from (each for each in _TRACKER.triggers(scene) if each not in (FIRST_DEATH, FIRST_WOUND))


def _adopt(creature: Creature) -> Adoption:
    kinds = {kind: f"{term.label.split()[0]} {term.value}" for kind, term in KINDS.items()}
    presets = {words: {"kind": kind} for kind, words in kinds.items() if kind != "follower"}
    return by_morale(creature, Situation.fields["score"], DICE, presets).plus(by_hit_dice(creature))


def _derive(scene: Scene) -> dict[str, Derived]:
    reason = f"the party has killed {'a' if scene.prisoners_killed else 'no'} prisoner"
    tide = Derived(scene.tide, f"this side is {scene.tide}")
    return {"prisoners_killed": Derived(scene.prisoners_killed, reason), "tide": tide}


def _derive_with_retainers(scene: Scene) -> dict[str, Derived]:
    reason = "a follower" if scene.follower else "not a follower"
    return _derive(scene) | {"retainer": Derived(scene.follower, reason)}


def _tables() -> Iterator[Table]:
    yield Table(
        "Building a score",
        ("Creature", "Score"),
        [
            *((term.label, str(term.value)) for term in KINDS.values()),
            ("Elite, if ordinary, cowardly or trained", f"+{ELITE}"),
            ("A follower's patron and treatment", "± Charisma modifier, ± your call"),
        ],
    )
    yield retainers.mercenary_table()
    yield Table(
        "Editions",
        ("Edition", "How it differs"),
        [(edition["title"], edition["when"]) for edition in EDITIONS.values() if edition],
    )
    yield Table(
        "On a failure",
        ("Situation", "Outcome"),
        [("A way out", "Flee"), ("Cornered", "Surrender"), ("Cornered, prisoners killed", "Last stand")],
    )


def _panic_tables() -> Iterator[Table]:
    yield Table(
        "Panic, on a failed natural 12",
        ("d6", "Reaction", "Rule"),
        [(str(face), name, rule) for face, (name, _, rule) in enumerate(panic.REACTIONS.values(), 1)],
    )
    saves = spans([(dice, (str(death), str(spells))) for dice, death, spells in panic.SAVES])
    yield Table(
        "Panic saves: d20 at or over",
        ("Hit dice", "Death", "Spells"),
        [("Under 1, or 1−1" if dice == "0" else dice, *targets) for dice, targets in saves],
    )


_TRACKER = Tracker(
    lambda scene: chain(_for_losses(scene), _for_wounds(scene)),
    _derive,
    passes_end=2,
    led="score",
    count_by="group",
    place=("defending", "cornered"),
    service=retainers.SERVICE,
    rulings=IN_A_FIGHT,
)
_ROLLS = ("reaction", "hiring", "loyalty")
_CAPPED = f"Adjustments total {MOST_ADJUSTMENT} at most."
EDITIONS: dict[str, dict[str, Any]] = {
    "moldvay": {},
    "ose": {
        "title": "Old-School Essentials",
        "when": f"Check a side at its first death and half gone. {_CAPPED}",
        "tracker": _TRACKER._replace(
            triggers=_old_school_essentials,
            derive=_derive_with_retainers,
            rulings=tuple(each for each in IN_A_FIGHT if each != FOLLOWERS_CHECK),
            wounds=(),
            count_by="side",
            service=retainers.OLD_SCHOOL_ESSENTIALS,
        ),
    },
    "bfrpg": {
        "title": "Basic Fantasy",
        "when": f"Check on first meeting opposition, and at half strength: hit points, if alone. {_CAPPED}",
        "tracker": _TRACKER._replace(triggers=_basic_fantasy, service=retainers.BASIC_FANTASY),
        "procedures": {roll: elsewhere("bx.procedures", f"BASIC_FANTASY_{roll.upper()}") for roll in _ROLLS},
    },
}


def _variant(game: Game, situation: Situation) -> Game:
    words = dict(EDITIONS[situation.edition])
    tracker = words.pop("tracker", game.tracker)
    procedures = words.pop("procedures", game.procedures)
    morale = game.morale._replace(**words, tables=game.morale.tables if situation.panic else _tables)
    # A link that does not mention the panic table has it on, in every edition.
    starts_with = {} if situation.edition == "moldvay" else {"panic": "0"}
    return game._replace(morale=morale, tracker=tracker, procedures=procedures, starts_with=starts_with)


MORALE = Procedure(
    id="bx",
    title="Basic D&D",
    how="Roll 2d6. A roll above the adjusted score fails. A score of 2 will not fight, and 12 never checks. "
    "After two passes a creature fights to the end.",
    when="Check a group at its first death and half gone; a loner when first hurt and at half.",
    credit="Basic D&D (Moldvay), as told in the article “Morale: When Monsters Run”. The panic table is from "
    "“A Panic Table for D&D Morale Checks Adds Unpredictable NPC Reactions”. The editions are "
    "Old-School Essentials (Gavin Norman) and Basic Fantasy (Chris Gonnerman). "
    "D&D belongs to Wizards of the Coast. Morale is not affiliated with any of them.",
    situation=Situation,
    assess=assess,
    tables=lambda: chain(_tables(), _panic_tables()),
    bands=(panic.PANIC,),
    victim=victim,
    score_field="score",
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    book="bfrpg",
    tracker=_TRACKER,
    variant=_variant,
    printed="morale",
    procedures={roll: elsewhere("bx.procedures", roll.upper()) for roll in _ROLLS},
)
