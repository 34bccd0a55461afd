"""The words of a fight's log."""

import re
from collections.abc import Iterator

from morale.core.wording import signed
from morale.store.migrations.version1.fight.state import Fight
from morale.store.migrations.version1.shapes import Values, is_on

STATUSES = {"u": "back up", "p": "panicking", "k": "slain", "d": "disabled", "f": "fled", "s": "surrendered"}
WOUNDS = ("unhurt", "hurt", "25% lost", "at half hit points")
OUTCOMES = {
    "holds": "standing firm",
    "fearless": "fearless",
    "will_not_fight": "will not fight",
    "fall_back": "falling back",
    "retreat": "retreating",
    "flee": "running away",
    "surrender": "surrendering",
    "last_stand": "a last stand",
    "panic": "panic",
}

# By game, the facts that a referee could mark on a group.
FLAGS = {
    "bx": {},
    "adnd1e": {"surprised": "Surprised this round", "overpowered": "Facing an overpowering foe"},
    "adnd2e": {
        "surprised": "Surprised this round",
        "stronger_foe": "A clearly stronger foe",
        "killed_by_magic": "An ally killed by magic this round",
        "cannot_harm": "Cannot harm the foe",
        "surrounded": "Surrounded",
        "heroic_order": "Given a heroic order this round",
        "tempted": "Tempted this round",
        "rear_guard": "Made rear guard this round",
        "spend_item": "Told to spend its own magic this round",
        "offered_surrender": "Offered surrender this round",
    },
    "dnd5e": {"surprised": "Surprised", "cannot_harm": "Cannot harm the enemy"},
}
# The flags that tell of one round, and so can be set again in a later one.
PASSING = ("killed_by_magic", "heroic_order", "tempted", "rear_guard", "spend_item", "offered_surrender")

# By game, each field's label and its value when blank. That is a bool for a switch.
FIELDS: dict[str, dict[str, tuple[str, str | bool]]] = {
    "bx": {
        "score": ("morale score", "7"),
        "kind": ("kind of creature", ""),
        "elite": ("elite", False),
        "charisma_modifier": ("patron's charisma modifier", "0"),
        "treatment": ("pay and treatment", "0"),
        "tide": ("tide of battle", "even"),
        "defending": ("defending", "0"),
        "cornered": ("cornered", False),
        "prisoners_killed": ("party kills prisoners", False),
        "other": ("your own modifier", "0"),
        "hit_dice": ("hit dice", "1"),
        "edition": ("edition", "moldvay"),
        "panic": ("panic table", True),
        "house": ("named modifiers", ""),
    },
    "adnd1e": {
        "hit_dice": ("hit dice", "1"),
        "loyalty": ("loyalty", ""),
        "losses": ("losses or wounds", "none"),
        "leader": ("leader", "present"),
        "allies_killed": ("allies killed", "0"),
        "allies_deserted": ("allies deserted", "0"),
        "enemies_killed": ("enemies killed", "0"),
        "enemies_deserted": ("enemies deserted", "0"),
        "exchange": ("casualties", "even"),
        "numbers": ("numbers", "even"),
        "chaotic": ("chaotic", False),
        "hated_foe": ("hated foe", False),
        "defending_home": ("defending home or young", False),
        "mindless": ("mindless", False),
        "other": ("your own modifier", "0"),
        "book_only": ("the book only", False),
        "stack_losses": ("25% and 50% stack", False),
        "house": ("named modifiers", ""),
    },
    "adnd2e": {
        "rating": ("morale rating", "12"),
        "hit_dice": ("hit dice", ""),
        "kind": ("kind of creature", ""),
        "losses": ("losses or wounds", "none"),
        "numbers": ("numbers", "even"),
        "alignment": ("alignment", "neutral"),
        "cannot_harm": ("cannot harm the foe", False),
        "abandoned": ("abandoned by friends", False),
        "strongest_killed": ("strongest ally killed", False),
        "surprised": ("surprised", False),
        "foe_uses_magic": ("foe uses magic", False),
        "no_enemy_slain": ("no enemy slain", False),
        "defensive_terrain": ("defensive terrain", False),
        "own_spellcaster": ("own spellcaster", False),
        "defending_home": ("defending home", False),
        "hated_foe": ("hated enemy", False),
        "cornered": ("cornered", False),
        "no_quarter": ("will not yield", False),
        "poorly_treated": ("poorly treated", False),
        "favoured": ("favoured", False),
        "leader_differs": ("leader of another alignment", False),
        "earlier_checks": ("earlier checks this round", "0"),
        "other": ("your own modifier", "0"),
        "house": ("named modifiers", ""),
    },
    "dnd5e": {
        "wisdom_save": ("wisdom save", "0"),
        "overwhelmed": ("overwhelmed", False),
        "cornered": ("cornered", False),
        "other": ("your own modifier", "0"),
        "house": ("named modifiers", ""),
    },
}
# By field, the words for each option.
OPTIONS = {
    "tide": {"even": "Even", "winning": "Winning", "losing": "Losing"},
    "edition": {"moldvay": "Moldvay", "ose": "OSE", "bfrpg": "Basic Fantasy"},
    "losses": {"none": "None", "quarter": "25%", "half": "50%"},
    "leader": {"present": "Fine or none", "unconscious": "Unconscious", "lost": "Slain or gone"},
    "exchange": {"even": "Both or neither", "taking": "Only taking", "inflicting": "Only inflicting"},
    "numbers": {"even": "Near even", "outnumbered": "Outnumbered 3 to 1", "outnumbering": "Outnumber 3 to 1"},
    "alignment": {"neutral": "Neutral", "lawful": "Lawful", "chaotic": "Chaotic"},
}
# The options of the field `kind`, which differ by game.
KINDS = {
    "bx": {
        "ordinary": "Ordinary (7)",
        "cowardly": "Cowardly (6)",
        "trained": "Trained for battle (8)",
        "follower": "Follower (7)",
        "mindless": "Mindless undead or construct (12)",
        "noncombatant": "Non-combatant (2)",
    },
    "adnd2e": {
        "mindless": "Mindless monster (18)",
        "peaceful_animal": "Peaceful animal (3)",
        "predator": "Predator (7)",
        "animal_minded": "Animal-minded monster (12)",
        "semi_intelligent": "Semi-intelligent (11)",
        "low_intelligence": "Low intelligence (10)",
        "human": "Ordinary human (7)",
        "mob": "Mob (9)",
        "militia": "Militia (10)",
        "green": "Green troops (11)",
        "regulars": "Regulars (12)",
        "elite": "Elite (14)",
        "hireling": "Hireling (12)",
        "henchman": "Henchman (15)",
    },
}
# By game, the fields that follow the fight unless the referee sets them.
DERIVED = {
    "bx": ("prisoners_killed", "tide"),
    "adnd1e": (
        "losses",
        "leader",
        "allies_killed",
        "allies_deserted",
        "enemies_killed",
        "enemies_deserted",
        "exchange",
        "numbers",
    ),
    "adnd2e": (
        "losses",
        "numbers",
        "cannot_harm",
        "abandoned",
        "strongest_killed",
        "surprised",
        "no_enemy_slain",
        "earlier_checks",
    ),
    "dnd5e": (),
}


def flags(fight: Fight) -> dict[str, str]:
    """Those that this fight's rules have."""
    by_the_book = fight.rules == "adnd1e" and is_on(dict(fight.table).get("book_only"))
    return {id: label for id, label in FLAGS[fight.rules].items() if not (by_the_book and id == "surprised")}


def _named_modifiers(text: str) -> str:
    parts = (part.replace("\\;", ";").rpartition(":") for part in re.split(r"(?<!\\);", text) if part.strip())
    return ", ".join(f"{name} {signed(int(value))}" for name, _, value in parts) or "none"


def _value(rules: str, name: str, text: str, blank: str | bool) -> str:
    if isinstance(blank, bool):
        return "on" if (is_on(text) if text else blank) else "off"
    if name == "house":
        return _named_modifiers(text)
    options = KINDS[rules] if name == "kind" else OPTIONS.get(name, {})
    return options.get(text or blank, text or blank) or "none"


def changes(fight: Fight, old: Values, new: Values) -> Iterator[str]:
    before, after = dict(old), dict(new)
    for name, (label, blank) in FIELDS[fight.rules].items():
        if before.get(name) == after.get(name):
            continue
        if name not in after and name in DERIVED[fight.rules]:
            yield f"{label} follows the fight"
        else:
            yield f"{label} now {_value(fight.rules, name, after.get(name, ''), blank)}"
