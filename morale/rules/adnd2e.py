"""AD&D 2nd edition: 2d10 against a morale rating (Dungeon Master's Guide, tables 49 and 50)."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Literal

from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.errors import FieldError
from morale.core.fields import CREATURE, MORE, Choice, Number, Option, Ruling, Section, Switch
from morale.core.inputs import Inputs
from morale.core.wording import plural, signed
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDiceField, parse_hit_dice
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_hit_dice, by_morale
from morale.engine.game import Game, Procedure, Table, band, own_modifier, spans
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import HOLDS, failure
from morale.engine.tracker import Derived, Flag, Scene, Service, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE = Dice(2, 10)
KINDS = {
    "mindless": Term("Mindless monster", 18),
    "peaceful_animal": Term("Peaceful animal", 3),
    "predator": Term("Predator", 7),
    "animal_minded": Term("Animal-minded monster", 12),
    "semi_intelligent": Term("Semi-intelligent", 11),
    "low_intelligence": Term("Low intelligence", 10),
    "human": Term("Ordinary human", 7),
    "mob": Term("Mob", 9),
    "militia": Term("Militia", 10),
    "green": Term("Green troops", 11),
    "regulars": Term("Regulars", 12),
    "elite": Term("Elite", 14),
    "hireling": Term("Hireling", 12),
    "henchman": Term("Henchman", 15),
}
BANDS = (
    *((2, "unreliable"), (5, "unsteady"), (8, "average"), (11, "steady")),
    *((13, "elite"), (15, "champion"), (17, "fanatic"), (19, "fearless")),
)
HALF_A_DIE, UNDER_ONE_DIE = -2, -1
WHOLE_DICE = ((1, 0), (4, +1), (9, +2), (15, +3))

PLUSES_IGNORED = Ruling(
    "1−1 and 1d6 hit points lie between half a die and one. Otherwise only whole dice count: 8+3 is 8.",
    "The table's bands are in whole dice.",
)
STILL_ROLLS = Ruling(
    "A “fearless” rating of 19 or 20 still rolls.", "It is a band of the table, not an exemption."
)
IN_A_FIGHT = (
    Ruling(
        "In a fight, losses count the whole side, or a creature's own hit points if that is worse.",
        "The rows name both, as in 1st edition.",
    ),
    Ruling(
        "A side is abandoned by friends once as many of it have fled or surrendered as still stand. Its leader is "
        "its strongest ally.",
        "That is all a fight can see of either. Override them where you know better.",
    ),
    Ruling("Surprise counts in its own round and the next.", "The check for it falls in the next."),
    *tracking.NEWCOMERS,
)

_BUILD = Section("No rating? Pick one", folded=True)
_KIND_OPTIONS = {kind: Option(kind, f"{term.label} ({term.value})") for kind, term in KINDS.items()}


def _hit_dice(situation: "Situation") -> int:
    dice, bonus, ceiling = parse_hit_dice(situation.hit_dice or "1")
    if not dice:
        return HALF_A_DIE if ceiling <= 4 else UNDER_ONE_DIE
    return UNDER_ONE_DIE if dice == 1 and bonus < 0 else band(WHOLE_DICE, dice)


RATING = Number(
    "Morale rating", 2, 20, hint="From 2 to 20", section=CREATURE, rulings=(STILL_ROLLS,), clears=("kind",)
)


class Situation(Inputs):
    """Give `rating`, or have it looked up from `kind`."""

    rating: Annotated[int, RATING] = 12
    hit_dice: Annotated[
        str | None,
        HitDiceField(
            "Hit dice", hint="Optional", modifier=_hit_dice, section=CREATURE, rulings=(PLUSES_IGNORED,)
        ),
    ] = None
    kind: Annotated[
        str | None, Choice("Kind of creature", *_KIND_OPTIONS.values(), section=_BUILD, clears=("rating",))
    ] = None
    losses: Annotated[
        Literal["none", "quarter", "half"],
        Choice(
            "Losses or wounds",
            Option("none", "None"),
            Option("quarter", "25%", -2),
            Option("half", "50%", -4),
        ),
    ] = "none"
    numbers: Annotated[
        Literal["even", "outnumbered", "outnumbering"],
        Choice(
            "Numbers",
            Option("even", "Near even"),
            Option("outnumbered", "Outnumbered 3 to 1", -4),
            Option("outnumbering", "Outnumber 3 to 1", +2),
        ),
    ] = "even"
    alignment: Annotated[
        Literal["neutral", "lawful", "chaotic"],
        Choice(
            "Alignment",
            Option("neutral", "Neutral"),
            Option("lawful", "Lawful", +1),
            Option("chaotic", "Chaotic", -1),
        ),
    ] = "neutral"
    cannot_harm: Annotated[bool, Switch("Cannot harm the foe", modifier=-8)] = False
    abandoned: Annotated[bool, Switch("Abandoned by friends", modifier=-6)] = False
    strongest_killed: Annotated[bool, Switch("Strongest ally killed", modifier=-4)] = False
    surprised: Annotated[bool, Switch("Surprised", modifier=-2)] = False
    foe_uses_magic: Annotated[bool, Switch("Foe uses magic", modifier=-2)] = False
    no_enemy_slain: Annotated[bool, Switch("No enemy slain", modifier=-2)] = False
    defensive_terrain: Annotated[bool, Switch("Defensive terrain", modifier=+1)] = False
    own_spellcaster: Annotated[bool, Switch("Own spellcaster", modifier=+2)] = False
    defending_home: Annotated[bool, Switch("Defending home", modifier=+3)] = False
    hated_foe: Annotated[bool, Switch("Hated enemy", modifier=+4)] = False
    cornered: Annotated[bool, Switch("Cornered", hint="cannot flee")] = False
    no_quarter: Annotated[
        bool, Switch("Will not yield", hint="expects no mercy, or too dull", needs=("cornered", (True,)))
    ] = False
    poorly_treated: Annotated[bool, Switch("Poorly treated", modifier=-4, section=MORE)] = False
    favoured: Annotated[bool, Switch("Favoured", modifier=+2, section=MORE)] = False
    leader_differs: Annotated[bool, Switch("Leader of another alignment", modifier=-1, section=MORE)] = False
    earlier_checks: Annotated[
        int, Number("Earlier checks this round", 0, 5000, modifier=-1, hint="Each −1", section=MORE)
    ] = 0
    other: Annotated[int, own_modifier(20)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        if self.kind is None:
            return {}
        rating = KINDS[self.kind].value
        if "rating" in given and self.rating != rating:
            raise FieldError(
                "rating", f"The rating is {self.rating}, but that kind has {rating}. Give only one."
            )
        return {"rating": rating}


def assess(situation: Situation) -> Check:
    label = KINDS[situation.kind].label if situation.kind else "Morale rating"
    return Check(
        DICE,
        Method.ADJUST_SCORE,
        working=(Term(f"{label} ({band(BANDS, situation.rating)})", situation.rating),),
        modifiers=situation.terms(),
        bands=(HOLDS, failure(situation.cornered, situation.no_quarter)),
    )


def _adopt(creature: Creature) -> Adoption:
    usual = ("mindless", "animal_minded", "low_intelligence", "human", "militia", "regulars")
    presets = {_KIND_OPTIONS[kind].label: {"kind": kind} for kind in usual}
    leaning = (creature.alignment or "").partition(" ")[0]
    aligned = Adoption({"alignment": leaning})
    return (
        by_morale(creature, Situation.fields["rating"], DICE, presets)
        .plus(by_hit_dice(creature))
        .plus(aligned)
    )


_FLAGS = {
    "surprised": Flag("Surprised this round"),
    "stronger_foe": Flag("A clearly stronger foe"),
    "killed_by_magic": Flag("An ally killed by magic this round", passing=True),
    "cannot_harm": Flag("Cannot harm the foe"),
    "surrounded": Flag("Surrounded"),
    "heroic_order": Flag("Given a heroic order this round", passing=True),
    "tempted": Flag("Tempted this round", passing=True),
    "rear_guard": Flag("Made rear guard this round", passing=True),
    "spend_item": Flag("Told to spend its own magic this round", passing=True),
    "offered_surrender": Flag("Offered surrender this round", passing=True),
}


def _triggers(scene: Scene) -> Iterator[Trigger]:
    yield from _shocks(scene)
    if since := scene.flags.get("offered_surrender"):
        lasting = {
            id: at
            for id, at in scene.flags.items()
            if id in _FLAGS and (not _FLAGS[id].passing or at >= since)
        }
        if any(_shocks(scene._replace(flags=lasting, answered=()))):
            yield Trigger(f"offered_surrender:{since}", "Offered surrender")


def _shocks(scene: Scene) -> Iterator[Trigger]:
    for flag, since in scene.flags.items():
        if flag in _FLAGS.keys() - {"offered_surrender"} and (
            flag != "surprised" or scene.rounds_after(flag)
        ):
            # Set again in a later round, it is a new shock.
            yield Trigger(f"{flag}:{since}", _FLAGS[flag].label.removesuffix(" this round"))
    lost = tracking.losses(scene).value
    if lost != "none":
        yield Trigger("quarter", "25% lost")
    if scene.wound >= Wound.HALF:
        yield Trigger("half_hurt", "50% lost")
    if scene.side.lost_one_in(2):
        counts = [int(id[7:]) for id in scene.answered if id[:7] == "deaths:" and id[7:].isdecimal()]
        if scene.side.slain > max(counts, default=-1):
            yield Trigger(f"deaths:{scene.side.slain}", "Another death" if counts else "50% lost")
    if scene.leader == "lost":
        yield Trigger("leader", "Leader dead or fled")


def _derive(scene: Scene) -> dict[str, Derived]:
    surprised = scene.round <= scene.flags.get("surprised", -1) + 1
    harmless = "cannot_harm" in scene.flags
    gone, standing = scene.side.deserted, scene.side.standing
    return {
        "losses": tracking.losses(scene),
        "numbers": tracking.numbers(scene),
        "cannot_harm": Derived(harmless, "you marked it" if harmless else "not marked"),
        "abandoned": Derived(gone >= standing > 0, f"{gone} fled or surrendered, {standing} standing"),
        "strongest_killed": Derived(
            scene.leader_slain, "the leader is slain" if scene.leader_slain else "no leader slain"
        ),
        "surprised": Derived(surprised, "this round or the last" if surprised else "not lately surprised"),
        "no_enemy_slain": Derived(not scene.enemy.slain, f"{scene.enemy.slain} slain on the other side"),
        "earlier_checks": Derived(
            scene.checks_this_round, f"{plural(scene.checks_this_round, 'check')} so far"
        ),
    }


class _Follower(Inputs):
    kind: Annotated[
        str, Choice("Service", _KIND_OPTIONS["hireling"], _KIND_OPTIONS["henchman"], section=CREATURE)
    ] = "hireling"


def _tables() -> Iterator[Table]:
    small = [("Half or less", signed(HALF_A_DIE)), ("Between half and 1", signed(UNDER_ONE_DIE))]
    whole = [(span, signed(value)) for span, value in spans(WHOLE_DICE)]
    yield Table("Hit dice, if given", ("Hit dice", "Modifier"), small + whole)
    yield Table("Ratings", ("Creature", "Rating"), [(term.label, str(term.value)) for term in KINDS.values()])
    yield Table("Bands", ("Rating", "Band"), spans(BANDS))
    yield Table(
        "When to check",
        ("Cause", "Check"),
        [
            ("Surprise", "In the round after"),
            ("Losses", "At a quarter down, at half down, and at each death after that"),
            ("The leader", "When dead or fled"),
            ("The foe", "When clearly stronger, immune, or all around; when its magic kills an ally"),
            ("An order", "To do something heroic, to cover the rear, or to spend its own magic item"),
            ("An offer", "A bribe or other temptation; a chance to surrender, if another cause holds"),
        ],
    )


MORALE = Procedure(
    id="adnd2e",
    title="AD&D 2nd edition",
    how="Roll 2d10. At or under the rating plus modifiers holds. Otherwise it flees. Cornered, it surrenders, "
    "unless it expects no mercy or is too dull to yield.",
    when="Check after surprise, at 25% and 50% lost and each death after, when the leader goes, and against "
    "hopeless odds.",
    credit="Dungeon Master's Guide (2nd edition), tables 49 and 50. "
    "D&D belongs to Wizards of the Coast. Morale is not affiliated with them.",
    situation=Situation,
    assess=assess,
    score_field="rating",
    tables=_tables,
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    printed="morale",
    tracker=Tracker(
        _triggers,
        _derive,
        flags=_FLAGS,
        wounds=(Wound.HURT, Wound.QUARTER, Wound.HALF),
        led="rating",
        mourns=True,
        service=Service(
            _Follower, lambda who: (KINDS[who.kind],), "rating", lambda score: band(BANDS, score)
        ),
        place=("defensive_terrain", "defending_home", "cornered"),
        rulings=IN_A_FIGHT,
    ),
)
