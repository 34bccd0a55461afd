"""The names of the games, and what the old releases worked out in words. Frozen, so that no rule is asked."""

from morale.core.wording import plural, signed
from morale.store.migrations.campaigns.shapes import Json

GAMES = {
    "bx": "B/X",
    "adnd1e": "AD&D 1e",
    "bx?edition=ose": "OSE",
    "bx?edition=bfrpg": "Basic Fantasy",
    "adnd2e": "AD&D 2e",
    "dnd5e": "D&D 5e",
    "shadowdark": "Shadowdark",
    "cairn": "Cairn",
    "morkborg": "Mörk Borg",
    "dcc": "DCC",
    "wwn": "Worlds Without Number",
    "acks": "ACKS",
}
RULE_SETS = [game for game in GAMES if "?" not in game]

# Each outcome's headline, sentence, effect and hue.
_OUTCOMES = {
    "holds": ("Standing firm", "They hold their ground and fight on.", 1, "green"),
    "fearless": ("Fearless", "Nothing shakes them. They fight on.", 2, "green"),
    "will_not_fight": ("Will not fight", "They want no part of any fight.", 12, "amber"),
    "flee": ("Running away", "Their nerve fails. They turn and run.", 5, "red"),
    "surrender": ("Surrendering", "They give up the fight and beg for mercy.", 6, "dusk"),
    "last_stand": (
        "A last stand",
        "With no way out and no mercy to hope for, they fight to the end.",
        7,
        "dusk",
    ),
}
_OWN_OUTCOMES = {
    ("bx", "panic"): ("Panic!", "Terror takes hold.", 8, "violet"),
    ("adnd1e", "fall_back"): ("Falling back", "They give ground step by step, still fighting.", 4, "amber"),
    ("adnd1e", "retreat"): ("Retreating", "They break off the fight and pull away.", 4, "orange"),
    ("acks", "fall_back"): ("Faltering", "They give ground, still fighting.", 4, "amber"),
    ("acks", "advances"): ("Advancing", "They press forward, and will pursue.", 1, "blue"),
    ("acks", "victory_or_death"): ("Victory or death", "They will win or die.", 3, "violet"),
}

_ORDERS = {"good": "in good order", "shaken": "shaken", "routed": "routed"}
_MAGIC = {"none": "no casters", "casters": "casters, unused", "used": "magic used"}
_CANNON = {"neither": "neither", "both": "both", "attackers": "attackers only", "defenders": "defenders only"}
_RELIEF = {"none": "none", "expected": "due within a day", "challenging": "challenging attackers"}
_CHOICES = {
    "cannon": ("Cannon", _CANNON),
    "defender_magic": ("Defenders' magic", _MAGIC),
    "attacker_magic": ("Attackers' magic", _MAGIC),
    "relief": ("Relief", _RELIEF),
}
# The words for turning each on, and off.
_SWITCHES = {
    "winter": ("Winter begins", "Winter ends"),
    "flyers": ("The attackers have flyers", "The attackers lose their flyers"),
    "atrocities": ("Word spreads of atrocities", "Atrocities are no longer believed"),
    "storm": ("A storm begins", "The storm ends"),
    "breach": ("A wall or gate is breached", "The breach is closed"),
    "surrender_offered": ("The defenders offer to surrender", "The offer to surrender is withdrawn"),
    "sortie_failed": ("A sortie fails to break out", "The failed sortie no longer counts"),
    "sortie_mauled": ("A sortie loses half or more", "The mauled sortie no longer counts"),
    "sortie_succeeded": ("A sortie draws blood cheaply", "The successful sortie no longer counts"),
}


def rules_of(game: str) -> str:
    """The rule set of a game such as `bx?edition=ose`, or of a roll such as `bx/reaction`."""
    return game.partition("?")[0].partition("/")[0]


def game_of(fight: Json) -> str:
    editions = (f"{fight['rules']}?{name}={value}" for name, value in fight.get("table", ()))
    return next((game for game in editions if game in GAMES), str(fight["rules"]))


def told(fight: Json) -> list[Json]:
    """The words of every outcome that a verdict in the fight names."""
    nerves = (nerve for group in fight.get("groups", ()) for nerve in group.get("nerves", ()))
    named = {nerve["last"].get(key) for nerve in nerves if "last" in nerve for key in ("outcome", "rest")}
    found = []
    for outcome in sorted(named - {None}):
        if not (words := _OUTCOMES.get(outcome) or _OWN_OUTCOMES.get((fight["rules"], outcome))):
            raise ValueError("outcome")
        keys = ("outcome", "headline", "sentence", "effect", "hue")
        found.append(dict(zip(keys, (outcome, *words), strict=True)))
    return found


def standing(members: str) -> int:
    return members.count("u") + members.count("p")


def ending(foes: str) -> str:
    """How the foes with these letters ended, or nothing while any stands."""
    if standing(foes):
        return ""
    fates = {"k": "slain", "d": "disabled", "f": "fled"}
    parts = [f"{foes.count(letter):,} {word}" for letter, word in fates.items() if letter in foes]
    return ", ".join(parts + [plural(foes.count("s"), "prisoner")] * ("s" in foes)) or "They moved on"


def _is_on(text: str) -> bool:
    return text not in ("", "0")


def _fact(entry: Json) -> str:
    values: dict[str, str] = dict(entry.get("values", ()))
    match entry["kind"]:
        case "sortie":
            lost = f"Sortie: lost {int(values.get('lost', 0)):,} of {int(values.get('sent', 100)):,}"
            deeds = {"drew_blood": "drew blood", "failed": "failed to break out"}
            return ", ".join([lost, *(said for name, said in deeds.items() if _is_on(values.get(name, "")))])
        case "water" | "food" as kind:
            how = "brought in" if values.get("how") == "added" else "left"
            return f"{kind.capitalize()}: {plural(int(values.get('days', 0)), 'day')} {how}"
        case "hunger":
            return f"Hunger: {signed(-abs(int(values.get('value', 0))))}"
        case "modifier":
            side = values.get("side", "defender")
            who = "both sides" if side == "both" else f"{side}s"
            until = f", to day {values['until']}" if values.get("until") else ""
            return f"{values.get('name', 'Your modifier')}: {signed(int(values.get('value', 0)))} for {who}{until}"
    ((name, text),) = values.items()
    if name in _CHOICES:
        label, options = _CHOICES[name]
        return f"{label}: {options[text or next(iter(options))]}"
    return _SWITCHES[name][not _is_on(text)]


def _group_line(group: Json) -> str:
    name = f"{group['spec']['name']} {group['tag']}" if "tag" in group else group["spec"]["name"]
    return f"{name}: {standing(group['members'])} of {len(group['members'])} standing."


def _unit_line(unit: Json) -> str:
    return f"{unit['name']}: {unit['side']}, rating {unit['rating']}, {_ORDERS[unit.get('order', 'good')]}."


def line_up(kind: str, state: Json) -> list[str]:
    """Who is here, for the top of the log."""
    if kind == "fight":
        return [_group_line(group) for group in state.get("groups", ())]
    if kind == "siege":
        facts = [f"{_fact(entry)} (day {entry['day']})." for entry in state.get("entries", ())]
        return [_unit_line(unit) for unit in state.get("units", ())] + facts
    return [f"{plural(len(state.get('rooms', ())), 'room')}."]


def heading(kind: str, state: Json) -> str:
    """Under which the log lists the step that led to this state."""
    if kind == "fight":
        return f"Round {state.get('round', 1)}"
    return f"Day {state.get('day', 1)}" if kind == "siege" else "Since then"
