"""A tab that runs sieges. Units are numbered from 1 as they join."""

from morale.store.links.address import Address
from tests.web.fake import Tab
from tests.web.page import words

HOLD, FAIL = 2, 20


class SiegeTab(Tab):
    def start(self, **fields):
        """From the set-up form: by default a unit of regulars a side, on day 1."""
        return self.go("#/siege/new").submit(**fields)

    def follow(self, **fields):
        return self.go(str(Address(("siege", "new"), {k: str(v) for k, v in fields.items()})))

    def day(self, day):
        return self.send("day", value=day)

    def wait(self, day):
        """Goes to a day, skipping the thirst checks before it."""
        while self.day(day).state.day < day:
            self.tap("Skip check")
        return self

    def facts(self, **facts):
        for name, value in facts.items():
            assert name in self.inputs(), f"no {name} among {self.inputs()}"
            self.send("fact", name, value)
        return self

    def record(self, kind, **fields):
        return self.send("record", kind).submit(**fields)

    def assault(self, breach=False, day=None, **losses):
        """`u1=30` is what unit 1 lost."""
        return self.record("assault", breach=breach, **losses, **({} if day is None else {"day": day}))

    def hooks(self, name):
        return [int(value) if value else None for value in self.page.values(name)]

    @property
    def heads(self):
        return self.hooks("strength")

    @property
    def scores(self):
        return self.hooks("unit-score")

    def entry(self, words):
        """Opens the past event that is described in those words."""
        return self.send("entries").tap(f"Edit {words}")

    def add(self, side, **fields):
        return self.send("add_unit", side).submit(**fields)

    def edit(self, unit, **fields):
        return self.send("unit", unit).submit(**fields)

    def roll(self, unit, total, **more):
        return self.send("my_dice", unit).submit(**more, **{f"u{unit}": total})

    def rally(self, unit, total):
        return self.roll(unit, total, rally=True)

    def card(self, side):
        """The link for players who are with that side."""
        self.tap("Show players").send("choose", "side", side).tap("Copy").send("close")
        return self.host.clipboard

    def log(self):
        self.menu("Log").tap("Copy as text").send("close")
        return self.host.clipboard

    def table(self):
        """The chart's table: a list of cells for each row."""
        rows = self.tap("As a table").page.all("tr")[1:]
        self.send("close")
        return [[words(cell) for cell in row.iter()] for row in rows]

    def itemised(self, side):
        return [words(row) for row in self.page.all(f"#{side}s li:not(.units li)")]

    @property
    def modifiers(self):
        """The defenders' and the attackers'."""
        return tuple(self.hooks("modifier"))

    @property
    def orders(self):
        return [unit.order for unit in self.state.units]

    @property
    def due(self):
        return self.shown("due") is not None

    @property
    def warned(self):
        return "The commander would surrender" in self.text()


def keep(**fields):
    """Unit 1 is a garrison of 120, and 2 and 3 are 300 orcs and 40 wolf riders. All have rating 12."""
    return siege(defender_troops="120", attacker_troops="300 orcs, 40 wolf riders", **fields)


def siege(**fields):
    return SiegeTab().start(**fields)
