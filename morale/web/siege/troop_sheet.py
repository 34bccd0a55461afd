"""Recording or correcting an assault, a sortie, reinforcements or other losses: a number for each unit."""

from functools import lru_cache

from htpy import Node, div, h2, input, label, li, p, section, small, span, ul

from morale.core.amounts import has_dice, read_amount
from morale.core.errors import FieldError, MoraleError
from morale.core.fields import Field
from morale.core.inputs import Inputs
from morale.play.siege import events, troops
from morale.play.siege.facts import FORMS, ByUnit, SiegeFact, Sortie, by_unit
from morale.play.siege.forces import Troops
from morale.play.siege.state import SIDES, Side, Siege, Unit
from morale.web.siege import Do
from morale.web.siege.forms import Dated, UnitsSeen, sortie_rows, verify_unchanged
from morale.web.widgets.form import controls
from morale.web.widgets.parts import action, kept
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import FormSheet

TITLES = {"assault": "Assault", "sortie": "Sortie", "strength": "Reinforcements or losses"}
HINTS = {
    "assault": "What each unit lost: a number, or dice such as 3d10.",
    "sortie": "Who went out, and who was lost: a number, or dice such as 2d6.",
    "strength": "How many, for each unit: a number, or dice such as 2d6.",
}
HEADS = Troops("Troops", 0)


def changes_heads(siege: Siege, entry: SiegeFact, *, new: bool) -> bool:
    """Whether an entry is for this sheet. A sortie is, if it draws on units."""
    if entry.kind != "sortie":
        return entry.kind in TITLES
    return siege.counts_heads if new else bool(entry.sent or entry.heads)


def _least(text: str) -> int:
    amount = read_amount(text)
    return amount.fixed + sum(number * min(worth, worth * sides) for number, sides, worth in amount.dice)


@lru_cache(maxsize=1)
def _read_day(text: str) -> int | None:
    return Dated.sift({"day": text})[0].day


@kept
def _row(unit: str, heads: int | None, cells: tuple[tuple[str, str, str], ...], takes: bool) -> Node:
    """Each cell is an input's name, its heading and its text."""
    inputs = (
        input(
            id=f"troops-{name}",
            name=name,
            value=text,
            placeholder="0",
            autocomplete="off",
            autocapitalize="off",
            aria_label=f"{unit}: {heading}",
            data_testid=heading == "lost" and "losses",
            disabled=not takes,
        )
        for name, heading, text in cells
    )
    has = small["no strength given" if heads is None else f"of {heads:,}"]
    return li(".row")[label(for_=f"troops-{cells[0][0]}")[unit, has], inputs]


class TroopSheet(FormSheet):
    """Its inputs are `uID` for a unit's change of heads, and `sID` for those it sent on a sortie."""

    submit_hook = "keep"

    def __init__(self, screen: PlayScreen[Siege], entry: SiegeFact, *, new: bool) -> None:
        self.screen, self.entry, self.seen = screen, entry, UnitsSeen(screen)
        self.units, self.inputs = screen.state.units, FORMS[entry.kind]
        # A sortie's totals follow from its units.
        self.own = {name: field for name, field in self.inputs.fields.items() if name not in ("sent", "lost")}
        names = (f"{letter}{unit.id}" for unit in self.units for letter in "us")
        fields: dict[str, Field] = self.own | Dated.fields | {name: HEADS.named(name, 0) for name in names}
        draft = {name: text for name, text in entry.values if name in self.own} | {"day": str(entry.day)}
        draft |= {f"u{id}": str(abs(change)) for id, change in entry.heads}
        super().__init__(
            screen.app, fields, draft | {f"s{id}": str(sent) for id, sent in entry.sent}, new=new
        )
        self.title, self.button = TITLES[entry.kind], "Record" if new else "Done"

    @property
    def _day(self) -> int:
        day = _read_day(self.draft.get("day", ""))
        return self.entry.day if day is None else day

    def _typed(self, letter: str, unit: Unit) -> str:
        return self.draft.get(f"{letter}{unit.id}", "").strip()

    def _sallies(self, side: Side) -> bool:
        return self.entry.kind == "sortie" and side == "defender"

    def _had(self, unit: Unit) -> int | None:
        """Its heads on the chosen day, were it not for this entry."""
        if not (count := troops.count(self.screen.state, unit, self._day)):
            return None
        return count.heads - (dict(self.entry.heads).get(unit.id, 0) if self.entry.day <= self._day else 0)

    def _side(self, side: Side, what: str) -> Node:
        columns = {"s": "sent", "u": what} if self._sallies(side) else {"u": what}
        rows = []
        for unit in (unit for unit in self.units if unit.side == side):
            cells = tuple(
                (f"{letter}{unit.id}", words, self.draft.get(f"{letter}{unit.id}", ""))
                for letter, words in columns.items()
            )
            takes = bool(unit.strength) or self._sallies(side) or cells[0][0] in self.draft
            if unit.present(self._day) or any(text for _, _, text in cells):
                rows.append(_row(unit.name, self._had(unit), cells, takes))
        heading = div(".row")[
            h2[f"{side.capitalize()}s"], (span[words.capitalize()] for words in columns.values())
        ]
        return rows and section(".card.troops")[heading, ul(".plain.totals")[rows]]

    def _earned(self) -> Node:
        """What a sortie will count for, once its numbers are known."""
        if self.entry.kind != "sortie" or any(has_dice(text) for text in self.draft.values()):
            return None
        try:
            return p[sortie_rows(Sortie.of(dict(self._drafted()[0].values)))]
        except MoraleError:
            return None

    def _joining(self, given: Inputs) -> bool:
        return getattr(given, "cause", "") == "reinforced"

    def body(self) -> Node:
        given = self.inputs.sift(self.draft)[0]
        own = controls(given, self.draft, scope="entry", fields=self.own.values())
        sides = [self._side(side, "joined" if self._joining(given) else "lost") for side in SIDES]
        return [
            self.entry.kind == "strength" and div(".causes")[own],
            p(".aside")[HINTS[self.entry.kind]],
            sides,
            self.entry.kind != "strength" and own,
            self.controls(Dated, "dated"),
            self._earned(),
            not self.new and p(".aside")["Rolls already made stand: tap a unit to change its order."],
            not self.new and action(Do.erase, self.entry.id, "wide danger")["Erase this"],
        ]

    def _number(self, letter: str, unit: Unit, dice: list[str], most: int | None = None) -> int:
        """Dice are rolled, and told in `dice`. They come to no more than `most`, unless even their least would."""
        text = self._typed(letter, unit)
        if not has_dice(text):
            try:
                return int(HEADS.named("", 0).read(text))
            except FieldError:
                raise MoraleError(f"{unit.name}: type a number such as 12, or dice such as 3d10.") from None
        try:
            rolled = read_amount(text).roll(self.app.rng, least=0)
        except MoraleError as error:
            raise MoraleError(f"{unit.name}: {error}") from None
        taken = min(rolled, most) if most is not None and _least(text) <= most else rolled
        dice.append(
            f"{unit.name} {text} = {rolled:,}{f', but there were only {taken:,}' if taken < rolled else ''}"
        )
        return taken

    def _most(self, unit: Unit, sent: int) -> int | None:
        """What a unit has to lose on the chosen day. Its later losses must not bend the dice."""
        return sent if self._sallies(unit.side) else self._had(unit)

    def _totals(self, heads: ByUnit, sent: ByUnit) -> dict[str, object]:
        """A sortie's. Those who went from a unit that has since been removed still count."""
        defenders = {unit.id for unit in self.units if unit.side == "defender"}

        def lost(changes: ByUnit) -> int:
            return -sum(change for id, change in changes if id in defenders)

        went, fell = sum(dict(sent).values()), lost(heads)
        if not self.new:
            old = Sortie.sift(dict(self.entry.values))[0]
            went += old.sent - sum(dict(self.entry.sent).values())
            fell += old.lost - lost(self.entry.heads)
        if not went:
            raise MoraleError("Type how many were sent first.")
        blood = {"drew_blood": True} if any(id not in defenders for id, _ in heads) else {}
        return {"sent": went, "lost": fell, **blood}

    def _drafted(self) -> tuple[SiegeFact, list[str]]:
        """The entry, and words for the dice that were rolled for it."""
        given, dice = self.inputs.pick(self.draft), list[str]()
        heads, sent = [], []
        for seen in (unit for unit in self.units if self._typed("u", unit) or self._typed("s", unit)):
            unit = self.seen.now(seen)
            went = self._number("s", unit, dice)
            change = self._number("u", unit, dice, None if self._joining(given) else self._most(unit, went))
            if (went or change) and not unit.present(self._day) and not self._stood(unit):
                raise MoraleError(f"{unit.name} is not here on day {self._day}.")
            if self._sallies(unit.side) and change > went:
                raise MoraleError(f"{unit.name} sent {went:,}, and cannot lose {change:,}.")
            if went:
                sent.append((unit.id, went))
            if change:
                heads.append((unit.id, change if self._joining(given) else -change))
        if self.entry.kind == "sortie":
            given = Sortie.of(given.changed() | self._totals(tuple(heads), tuple(sent)))
        values = tuple(given.written().items())
        return self.entry._replace(
            day=self._day, values=values, changes=by_unit(heads), drawn=by_unit(sent)
        ), dice

    def _stood(self, unit: Unit) -> bool:
        """It was in this entry, on this day, before it was marked as gone."""
        return self._day == self.entry.day and unit.id in dict(self.entry.heads + self.entry.sent)

    def save(self) -> None:
        Dated.pick(self.draft)
        if not self.new:
            verify_unchanged(self.screen.state, self.entry)
        entry, dice = self._drafted()
        typed = any(self._typed("u", unit) for unit in self.units)
        if dice and not entry.heads and entry.kind == "strength":
            raise MoraleError(f"Rolled: {'; '.join(dice)}. That changes no one's heads.")
        if not entry.heads and (entry.kind == "strength" or not (typed or entry.values or entry.sent)):
            raise MoraleError("Type a number for at least one unit first.")
        id = events.new_entry_id(self.screen.state) if self.new else entry.id
        self.screen.do(events.Record(entry._replace(id=id), tuple(dice)))

    def on_erase(self, event: Event) -> None:
        verify_unchanged(self.screen.state, self.entry)
        self.screen.do(events.Erase(self.entry.id))
        self.app.sheet = None
