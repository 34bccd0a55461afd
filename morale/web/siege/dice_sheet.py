"""Real dice for a siege's checks."""

from htpy import Node, div, input, label, li, p, small, ul

from morale.core.errors import MoraleError
from morale.core.fields import Field, Switch
from morale.core.wording import goal, percent
from morale.play.siege import events
from morale.play.siege.checks import able, unit_check
from morale.play.siege.state import Siege
from morale.store.links.quick_check import read_total, roll_field
from morale.web.siege.forms import UnitsSeen
from morale.web.widgets import odds
from morale.web.widgets.form import chip
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.sheets import FormSheet


class DiceSheet(FormSheet):
    """Real dice, for one unit or many."""

    title = "My dice"
    button = "Use these"

    def __init__(self, screen: PlayScreen[Siege], who: str) -> None:
        self.screen, self.who, self.seen = screen, who, UnitsSeen(screen)
        self.choices = {rally: able(screen.state, who, rally=rally) for rally in (False, True)}
        fields: dict[str, Field] = {"rally": Switch("Rally").named("rally")}
        for unit in self.choices[False] + self.choices[True]:
            fields[f"u{unit.id}"] = roll_field(unit_check(screen.state, unit)).named(f"u{unit.id}")
        super().__init__(screen.app, fields, {"rally": "0" if self.choices[False] else "1"}, new=True)
        screen.app.focus = "".join(f"dice-{name}" for name in list(fields)[1:2])

    @property
    def rally(self) -> bool:
        return self.draft["rally"] == "1"

    def body(self) -> Node:
        units = self.choices[self.rally]
        checks = [unit_check(self.screen.state, unit, rally=self.rally) for unit in units]
        rows = (
            li(".row")[
                label(for_=f"dice-u{unit.id}")[
                    unit.name, small[f"{goal(check)} ({percent(check.hold_chance)})"]
                ],
                input(
                    id=f"dice-u{unit.id}",
                    name=f"u{unit.id}",
                    value=self.draft.get(f"u{unit.id}", ""),
                    inputmode="numeric",
                    autocomplete="off",
                    placeholder=str(check.dice),
                ),
            ]
            for unit, check in zip(units, checks, strict=True)
        )
        return [
            self.choices[True] and chip("rally", "This is a rally", self.rally, "a failure costs nothing"),
            ul(".card.plain.padded.totals")[rows] if units else p["No unit can do that now."],
            div(".card")[odds.working(checks[0])]
            if len(checks) == 1
            else p(".aside")["A unit left blank does not roll."],
        ]

    def save(self) -> None:
        siege, rolls = self.screen.state, []
        for unit in self.choices[self.rally]:
            if self.draft.get(f"u{unit.id}", "").strip():
                self.seen.now(unit)
        for unit in able(siege, self.who, rally=self.rally):
            if text := self.draft.get(f"u{unit.id}", "").strip():
                try:
                    result = read_total(unit_check(siege, unit, rally=self.rally), text)
                except MoraleError as error:
                    raise MoraleError(f"{unit.name}: {error}") from None
                rolls.append(events.rolled(siege, unit, result, rally=self.rally))
        if not rolls:
            raise MoraleError("Type at least one total first.")
        self.screen.do(events.Rolls(tuple(rolls)))
