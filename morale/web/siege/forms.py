"""What the Siege screen's sheets share."""

from typing import Annotated

from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CREATURE, Number
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.play.siege.facts import SiegeFact, Sortie
from morale.play.siege.state import Siege, Unit
from morale.rules import siege as rules
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.sheets import FormSheet


class Dated(Inputs):
    day: Annotated[int | None, Number("On day", 0, rules.LAST_DAY, section=CREATURE)] = None


def refuse_cleared(sheet: FormSheet, given: Inputs) -> None:
    """A number that was rubbed out must not be saved as its default, unless a blank has a meaning of its own."""
    for name, field in given.fields.items():
        cleared = sheet.opened_with.get(name) and not sheet.draft.get(name, "").strip()
        if cleared and isinstance(field, Number) and getattr(given, name) is not None:
            raise FieldError(name, f"{field.label} is blank. Type a number.")


class UnitsSeen:
    """Finds again the units that a sheet opened with. After an Undo, a new unit may have the id of one."""

    def __init__(self, screen: PlayScreen[Siege]) -> None:
        self.screen, self.last_step = screen, screen.records.log(screen.key).done[-1:]

    def now(self, seen: Unit) -> Unit:
        unit, done = self.screen.state.unit(seen.id), self.screen.records.log(self.screen.key).done
        if unit != seen and any(step not in done for step in self.last_step):
            raise MoraleError("Another tab has taken back or replaced this unit. Close this, and look again.")
        return unit


def verify_unchanged(siege: Siege, entry: SiegeFact) -> None:
    """Its id is not enough to go by: after an Undo, the next fact gets the same one."""
    if entry not in siege.entries:
        raise MoraleError("Another tab has changed or erased this event. Close this, and look again.")


def sortie_rows(sortie: Sortie) -> str:
    facts = rules.sortie_facts(sortie.sent, sortie.lost, sortie.drew_blood, sortie.failed)
    terms = rules.Situation.of(facts).terms()
    return (
        "; ".join(f"{term.label}: {signed(term.value)}" for term in terms) or "This sortie earns no modifier."
    )
