"""The dated entries of a siege, their words, and what each fact was worth."""

from typing import Annotated, Literal, NamedTuple

from morale.core.wording import plural, signed
from morale.store.migrations.version1.shapes import Values, is_on
from morale.store.migrations.version1.siege.stores import LAST_DAY

_MAGIC = {"none": "no casters", "casters": "casters, unused", "used": "magic used"}
# Each fact's label, and the words for its options. The first option holds until another is entered.
CHOICES = {
    "cannon": (
        "Cannon",
        {"neither": "neither", "both": "both", "attackers": "attackers only", "defenders": "defenders only"},
    ),
    "defender_magic": ("Defenders' magic", _MAGIC),
    "attacker_magic": ("Attackers' magic", _MAGIC),
    "relief": (
        "Relief",
        {"none": "none", "expected": "due within a day", "challenging": "challenging attackers"},
    ),
}
# Each fact's words for its start and its end.
SWITCHES = {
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
# By fact and value: the modifier's name, and its worth to the defenders and to the attackers.
MODIFIERS = {
    ("cannon", "attackers"): ("Cannon: Attackers only", -1, +1),
    ("cannon", "defenders"): ("Cannon: Defenders only", +1, -1),
    ("relief", "expected"): ("Relief: Due within a day", +1, -1),
    ("relief", "challenging"): ("Relief: Challenging attackers", +2, -2),
    ("winter", "1"): ("Winter", -1, -1),
    ("flyers", "1"): ("Attackers have flyers", -1, 0),
    ("atrocities", "1"): ("Atrocities on prisoners", -3, 0),
    ("storm", "1"): ("Storm", 0, -1),
    ("breach", "1"): ("Wall or gate breached", 0, +1),
    ("surrender_offered", "1"): ("Surrender offered", 0, +2),
    ("sortie_failed", "1"): ("Sortie failed to break out", -1, 0),
    ("sortie_mauled", "1"): ("Sortie lost half or more", -1, 0),
    ("sortie_succeeded", "1"): ("Sortie drew blood, lost 10% at most", +1, 0),
}


class OwnModifier(NamedTuple):
    name: str
    value: int
    side: str
    until: int | None


class Entry(NamedTuple):
    """Sorts by day. A day before 0 is for stores that ran out before the siege began."""

    day: Annotated[int, range(-LAST_DAY, LAST_DAY + 1)]
    id: int
    kind: Literal["fact", "sortie", "water", "food", "hunger", "modifier"]
    values: Values = ()

    @property
    def fact(self) -> str:
        """The name of the fact that it sets, if it is one."""
        return self.values[0][0] if self.kind == "fact" and self.values else ""

    def text(self, name: str, blank: str = "") -> str:
        return dict(self.values).get(name) or blank

    def number(self, name: str, blank: int = 0) -> int:
        return int(self.text(name) or blank)

    def hunger(self) -> int:
        return -abs(self.number("value"))

    def modifier(self) -> OwnModifier:
        until = self.number("until") if self.text("until") else None
        return OwnModifier(
            self.text("name", "Your modifier"), self.number("value"), self.text("side", "defender"), until
        )

    def sortie_facts(self) -> set[str]:
        sent, lost = self.number("sent", 100), self.number("lost")
        earned = {
            "sortie_failed": is_on(self.text("failed")),
            "sortie_mauled": lost * 2 >= sent,
            "sortie_succeeded": is_on(self.text("drew_blood")) and lost * 10 <= sent,
        }
        return {name for name in earned if earned[name]}

    def describe(self) -> str:
        match self.kind:
            case "sortie":
                deeds = {"drew_blood": ", drew blood", "failed": ", failed to break out"}
                how = "".join(said for name, said in deeds.items() if is_on(self.text(name)))
                return f"Sortie: lost {self.number('lost'):,} of {self.number('sent', 100):,}{how}"
            case "water" | "food":
                how = "brought in" if self.text("how") == "added" else "left"
                return f"{self.kind.capitalize()}: {plural(self.number('days'), 'day')} {how}"
            case "hunger":
                return f"Hunger: {signed(self.hunger())}"
            case "modifier":
                name, value, side, until = self.modifier()
                who = "both sides" if side == "both" else f"{side}s"
                return f"{name}: {signed(value)} for {who}{'' if until is None else f', to day {until}'}"
        if len(self.values) == 1 and self.fact in SWITCHES:
            starts, ends = SWITCHES[self.fact]
            return starts if is_on(self.text(self.fact)) else ends
        if len(self.values) == 1 and self.fact in CHOICES:
            label, options = CHOICES[self.fact]
            if chosen := options.get(self.text(self.fact, next(iter(options)))):
                return f"{label}: {chosen}"
        raise ValueError("not a fact")
