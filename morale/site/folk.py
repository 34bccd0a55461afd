"""The common folk whom modules name and old bestiaries leave out, with scores from the B/X score builder."""

from collections.abc import Iterator

from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDice
from morale.rules.bx import ELITE, KINDS

# By the builder's kind, and whether they are elite.
FOLK = {
    ("cowardly", False): "Commoner, Merchant, Peasant, Servant, Thief, Trader, Villager",
    ("ordinary", False): "Acolyte, Bandit, Cultist, Halfling, Hunter, Nomad, Pirate, Sailor, Smuggler, Thug",
    ("ordinary", True): "Brigand, Buccaneer, Noble, Priest",
    ("trained", False): "Archer, Dwarf, Elf, Guard, Man-at-Arms, Mercenary, Soldier",
    ("trained", True): "Berserker, Knight, Veteran",
}


def folk() -> Iterator[Creature]:
    """The line that a fight shows in place of printed figures says that these are only suggested."""
    for (kind, elite), names in FOLK.items():
        score, why = KINDS[kind].value, KINDS[kind].label.lower()
        if elite:
            score, why = score + ELITE, f"{why}, elite"
        for name in names.split(", "):
            yield Creature(
                name,
                hit_dice=HitDice(1),
                hit_dice_from="hit_dice",
                morale=score,
                morale_dice="2d6",
                stat_line=f"Suggested: HD 1, morale {score} ({why})",
            )
