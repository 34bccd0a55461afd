"""A tab that runs fights. Groups are numbered from 1 as they join, and `"1.0"` is a group's first member."""

from morale.play.fight.prompts import due, prompt
from morale.store.links.address import Address
from tests.web.fake import Tab


class Referee(Tab):
    """Unless `folded`, it sees every row as if it had opened it."""

    folded = False

    def attempt(self, action, arg="", value=""):
        refusal = super().attempt(action, arg, value)
        if not self.folded and isinstance(getattr(self.app.screen, "opened", None), tuple):
            self.app.screen.opened = range(10_000)
            self.handle()
        return refusal

    def start(self, rules, **fields):
        self.go(str(Address(("fight", "new"), {"rules": rules} | {k: str(v) for k, v in fields.items()})))
        assert self.problem == ""
        return self

    def add(self, side, **fields):
        return self.send("add", side).submit(**fields)

    def edit(self, group, **fields):
        return self.send("edit", group).submit(**fields)

    def more(self, group):
        """Opens the sheet behind an open row's More."""
        return self.send("group_menu", group)

    def with_own_dice(self):
        """Chooses real dice, so that every open row has its pads."""
        return self.send("ask_dice", 1).send("own_dice", "dice", 1).send("close")

    def rest_of_list(self):
        return self.tap("Add the rest of the pasted list…")

    def players(self, count):
        return self.send("players", value=count)

    def kill(self, who, many=1):
        for _ in range(many):
            self.send("slay", who)
        return self

    def mark(self, who, label, many=1):
        """Taps a button of the creature sheet."""
        self.send("creature", who, "correct")
        if many > 1:
            self.send("many", "many", many)
        return self.tap(label)

    def hit(self, who, damage):
        return self.send("creature", who, "correct").send("damage", value=damage)

    def heal(self, who, points):
        return self.send("creature", who).send("damage", value=f"-{points}")

    def roll(self, group, total):
        """Enters real dice for a check that is due."""
        assert any(each.group == group for each in due(self.state)), "no check is due"
        return self.send("total", group, total)

    def call(self, group, total):
        return self.send("call", group).roll(group, total)

    def overrule(self, who, outcome):
        self.send("ask_overrule", who)
        assert outcome in [control.value for control in self.controls()]
        return self.send("overrule", value=outcome)

    def next_round(self, rounds=1):
        for _ in range(rounds):
            self.tap("Next round")
        return self

    def enlist(self, rules, **fields):
        """Adds a follower to the roster, and comes back."""
        here = self.host.fragment
        return self.go(f"#/followers/{rules}").send("add", rules).submit(**fields).go(here)

    @property
    def due(self):
        """The triggers of each check that is due, by group or by (group, member)."""
        return {
            each.group if each.member is None else (each.group, each.member): {t.id for t in each.triggers}
            for each in due(self.state)
        }

    def prompt(self, group, member=None):
        return prompt(self.state, self.state.group(group), member)

    def modifiers(self, group):
        return sorted(term.value for term in self.prompt(group).check.modifiers)

    def members(self, group):
        """A letter each: up, panicking, killed, disabled, fled or surrendered."""
        return self.state.group(group).members


def fight(rules, **fields):
    return Referee().start(rules, **fields)
