"""How the labels of a stat block are written, as patterns."""

# Each kind of field, and how its label is written. A space also stands for none, or for a line break.
LABELS = {
    "dice": r"hit dice(?: \(hd\))?|hit die|h\.?d\.?",
    "hp": r"hit points?|hit protection|h\.?p\.?|hps|htk",
    "morale": r"morale(?: rating| score| \(2d(?:6|10)\))?|moral(?=:)|m\.?l\.?|mrl|mor|(?<=[,;]\s)(?-i:MI)(?= \d)",
    "xp": r"(?:level / )?(?:xp|x\.p\.|exp|experience)(?: value| points)?",
    "level": r"level|lvl?",
    "ac": r"armou?r class|a\.?c\.?|aac",
    "move": r"movement|move|speed|mv|mov",
    "thac0": r"thac[0o]",
    "attacks": r"(?:(?:no\.?|number|#) (?:of )?)?(?:attacks?|atk|att)|# at|at(?=:)",
    "damage": r"damage(?: / attack)?|dam|dmg",
    "save": r"saving throws?|save as|saves?|sv",
    "alignment": r"alignment|align|al",
    "number": (
        r"(?:no\.?|number|#) (?:appearing|enc(?:\.|ountered)?|app\.?)|na|"
        r"(?:number|quantity|qty|count)(?=:)|(?<=\d\s)(?-i:Enc(?:ounters)?)(?= \d)"
    ),
    "willpower": r"wil|willpower",
    "treasure": r"treasure(?: type)?|hoard(?: class)?|tt",
    "intelligence": r"intelligence|[il]nt\.?",
    "lair": r"% in lair|in lair",
    "second_edition": r"climate / terrain|activity cycle|organi[sz]ation|diet|sz",
    "name": r"(?:monster |creature )?name|(?:wandering )?monster|creature",
    "other": (
        r"frequency|size|special (?:attacks|defen[cs]es)|magic resistance|"
        r"str|dex|dx|con|wis|cha|init(?:iative)?|act(?= \dd)|(?-i:ARMOU?R)(?= \d;)"
    ),
}
VITAL = ("dice", "hp", "morale", "level")

# These tell at a glance that a line holds figures. In another letter case they might be words.
SHORT_LABELS = r"AC|HD|HP|hp|ML|Ml|MV|AL|THAC0|Init|Atk?|Att|#AT|LV|STR|No\. (?:Enc|App)\w*"
LONG_LABELS = r"armou?r class|hit dice|hit points|morale|frequency|climate/terrain|alignment"
# Cheap to count, in lower case, in a very long text.
COMMON_LABELS = ("hd", "hp", "ml", "ac ", "hit dice", "hit points", "morale")
# The heads of a table's columns that are no labels of a field.
COUNT_COLUMNS = ("#", "no", "no.", "qty", "quantity", "count", "number")
REMARK_COLUMNS = r"notes?|special|comments?|remarks|description|gear|abilities"
# The label that the reader knows, and the keys that layouts give it, less their `_` and `-`.
YAML_KEYS = {
    "AC": ("ac", "armorclass", "armourclass"),
    "HD": ("hitdice", "hd"),
    "LV": ("level", "lv"),
    "hp": ("hp", "hitpoints"),
    "Move": ("speed", "move", "movement", "mv"),
    "No. Appearing": ("nbr", "na", "numberappearing", "noappearing", "appearing", "number"),
    "Alignment": ("alignment", "al"),
    "Morale": ("morale", "moral", "ml"),
    "Attacks": ("attack", "att", "atk"),
    "Damage": ("damage", "dmg"),
}
# A block's first label is most often one of these.
FIRST_LABELS = r"AC|HD|HP|hp|ML|(?i:armou?r class|hit dice|name(?=:))"
# With a number after them, as in `AC5`, these look like a room's key.
LABELS_LIKE_KEYS = ("AC", "HD", "HP", "ML", "MV", "XP", "CR", "DC", "LV")
