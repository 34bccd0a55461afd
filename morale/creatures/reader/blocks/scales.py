"""What kind of number a block's morale is: a score on 2d6 or 2d10, or a modifier. Only the block's style tells."""

import re

from morale.creatures.creature import Creature
from morale.creatures.reader.blocks.labels import Block

MOST_ON_2D6 = 12
MODIFIERS = range(-6, 5)

_MODIFIER = re.compile(r"([-+]?) ?(\d)(?![\d%]|d\d|[-.,/]\d| %(?! in)| to \d)", re.IGNORECASE | re.ASCII)
_DASH = re.compile(r"[a-z]+:? {0,2}-(?! ?\d{1,2}\b)", re.IGNORECASE)


def _is_mork_borg(block: Block) -> bool:
    """`HP 9 Morale 8`, with no hit dice and no armour class."""
    labels = block.labels
    if "hp" not in labels or not labels.keys().isdisjoint(("dice", "level", "ac", "thac0")):
        return False
    return (
        0 < labels["morale"].start - labels["hp"].end < 16 and block.label("morale").lower()[:6] == "morale"
    )


def _modifier(block: Block) -> int | None:
    """ACKS prints one, at times with no sign, or with a space after it."""
    if not (found := _MODIFIER.match(block.value("morale"))):
        return None
    dashes = [kind for kind in block.labels if "-" in block.label(kind)]
    sign, number = found[1] or ("-" if dashes == ["morale"] else ""), int(found[2])
    # A dash before 5 or 6 may only lead to a score.
    if not found[1] and number > 4:
        return None
    shown = sign or number < 2 or block.among_modifiers or {"lair", "save"} <= block.labels.keys()
    return int(f"{sign}{number}") if shown and int(f"{sign}{number}") in MODIFIERS else None


def _dice(creature: Creature, block: Block) -> str | None:
    kinds, alignment = block.labels.keys(), creature.alignment or ""
    highest = max(creature.morale or 0, creature.morale_high or 0)
    if creature.morale_dice or highest > MOST_ON_2D6:
        return "2d10"
    if dice := re.search(r"\((2d(?:6|10))\)", block.label("morale") + block.value("morale")[:12]):
        return dice[1]
    if re.match(r"-?\d+ ?\[", block.value("ac")) or _is_mork_borg(block):
        return "2d6"
    # The Basic games print saves, have three alignments and move in feet. 2nd edition has nine, and THAC0.
    if "save" in kinds:
        return None if {"second_edition", "thac0"} <= kinds else "2d6"
    if "second_edition" in kinds or ("thac0" in kinds and ("intelligence" in kinds or " " in alignment)):
        return "2d10"
    if alignment in ("lawful", "chaotic") or re.match(r"\d{1,2}0 ?'", block.value("move")):
        return "2d6"
    return "2d10" if creature.morale_condition and (creature.second_morale or 0) > MOST_ON_2D6 else None


def with_scale(creature: Creature, block: Block) -> Creature:
    if _is_mork_borg(block) and _DASH.match(block.text, block.labels["morale"].start):
        return creature._replace(non_intelligent=True)
    modifier = _modifier(block)
    if creature.morale is None or modifier is not None:
        unread = f"{modifier:+}" if modifier and "-" in block.label("morale") else block.printed("morale")
        return creature._replace(
            morale=None,
            morale_high=None,
            morale_dice=None,
            second_morale=None,
            morale_condition=None,
            unread_morale=unread or None,
        ).with_figures({"morale_modifier": modifier})
    creature = creature._replace(morale_dice=_dice(creature, block))
    if creature.morale_dice != "2d10" and (creature.second_morale or 0) > MOST_ON_2D6:
        words = f"{creature.second_morale} {creature.morale_condition or ''}".strip()
        return creature._replace(second_morale=None, morale_condition=None, unread_morale=words)
    return creature
