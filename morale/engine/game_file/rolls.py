"""One roll of a game file: its fields, and the check that they make."""

from collections.abc import Iterator
from typing import Any

from morale.core.check import Check, Method, Term
from morale.core.fields import Choice, Field, Option, Switch
from morale.engine.game import own_modifier
from morale.engine.game_file.bands import Bands
from morale.engine.game_file.entries import Entry
from morale.engine.game_file.modifiers import RESERVED, inputs, read_charisma, read_modifiers
from morale.engine.game_file.scores import read_score
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS
from morale.engine.procedures import charisma

_KEYS = "dice bands roll modifiers charisma cap other naturals how when rulings tables"
_OF_FIGHTS = "triggers flags mindless no_mercy passes_end leader count_by stands_at_zero"
_MORE_KEYS = {
    "morale": f"score modifiers_to {_OF_FIGHTS}",
    "reaction": "",
    "hiring": "patron",
    "loyalty": "score modifiers_to",
}
ROLLS = tuple(_MORE_KEYS)
_WHEN = Choice("When", Option("peril", "In peril"), Option("after_adventure", "After the adventure"))


class Roll:
    """`name` is one of `ROLLS`, and `entry` is the part of the file under that name."""

    def __init__(self, entry: Entry, name: str) -> None:
        self.entry = entry.table(f"{_KEYS} {_MORE_KEYS[name]}")
        self.name = name
        self.dice = entry["dice"].dice()
        scored = name in ("morale", "loyalty")
        self.method = _method(entry, scored)
        taken = set(RESERVED) | ({"charisma_modifier"} if entry["charisma"] else set())
        self.score = read_score(entry["score"], name, self.dice, taken) if scored else None
        taken.update(field.name for field in (self.score.fields if self.score else ()))
        self.modifiers = read_modifiers(entry["modifiers"], taken, in_fights=name == "morale")
        self.bands = Bands(entry["bands"], name, taken)
        self.naturals = self.bands.naturals(entry["naturals"], self.dice)
        self.cap = entry["cap"].number(0, least=1)
        self.situation = inputs(self._fields())
        self.patron = read_charisma(entry["patron"], *self._charisma_limits())
        if self.patron and not entry["charisma"]:
            raise entry["patron"].error("needs charisma beside it, as in { least = -5, most = 5 }.")

    def _charisma_limits(self) -> tuple[int, int]:
        if not (entry := self.entry["charisma"]):
            return -99, 99
        entry.table("least most")
        return entry["least"].number(most=0), entry["most"].number(least=1)

    def _fields(self) -> Iterator[Field]:
        entry, no_mercy = self.entry, self.entry["no_mercy"].switch()
        yield from self.score.fields if self.score else ()
        if entry["charisma"]:
            whose = "" if self.name == "reaction" else "The employer's"
            yield charisma(*self._charisma_limits(), whose).named("charisma_modifier", 0)
        if self.bands.has("after_adventure"):
            yield _WHEN.named("when", "peril")
        yield from (modifier.field for modifier in self.modifiers)
        if self.bands.has("cornered") or no_mercy:
            yield Switch("Cornered", hint="cannot flee").named("cornered", False)
        if no_mercy:
            yield Switch("Party kills prisoners", hint="no surrender").named("prisoners_killed", False)
        labelled = isinstance(entry["mindless"].value, str)
        if labelled or entry["mindless"].switch():
            label = entry["mindless"].words() if labelled else "Mindless"
            yield Switch(label, hint="never checks").named("mindless", False)
        reach = self.dice.totals[-1] if self.dice.totals[-1] > 12 else 10
        yield own_modifier(entry["other"].number(reach, least=1)).named("other", 0)
        yield HouseModifiers(reach).named("house", ())

    def assess(self, situation: Any) -> Check:
        circumstances = {name for name in ("cornered", "prisoners_killed") if getattr(situation, name, False)}
        circumstances.add(getattr(situation, "when", ""))
        bands = tuple(self.bands.under(band, circumstances) for band in self.bands.rows)
        check = Check(self.dice, self.method, self.score.working(situation) if self.score else (), bands)
        if getattr(situation, "mindless", False):
            return check._replace(fixed=FEARLESS)
        if self.score and check.score in self.score.certain:
            return check._replace(fixed=self.score.certain[check.score])

        def in_place_of(outcome: str) -> str:
            return self.bands.under(self.bands.outcomes[outcome], circumstances).outcome

        naturals = tuple(
            each._replace(
                band=self.bands.under(each.band, circumstances),
                replaces=tuple(map(in_place_of, each.replaces)),
            )
            for each in self.naturals
        )
        return check._replace(modifiers=self._capped(situation.terms()), naturals=naturals)

    def _capped(self, terms: tuple[Term, ...]) -> tuple[Term, ...]:
        total = sum(term.value for term in terms)
        if self.cap and (over := abs(total) - self.cap) > 0:
            return (*terms, Term(f"Over the limit of ±{self.cap}", over if total < 0 else -over))
        return terms


def _method(entry: Entry, scored: bool) -> Method:
    ways = ("under", "over") if scored else ("over",)
    if entry["roll"].one_of(ways, ways[0]) == "over":
        entry.refuse("modifiers_to", "in a roll over")
        return Method.TOTAL
    to_roll = entry["modifiers_to"].one_of(("score", "roll"), "score") == "roll"
    return Method.ADJUST_ROLL if to_roll else Method.ADJUST_SCORE
