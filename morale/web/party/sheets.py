"""Entering a patron, a follower or a company."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from htpy import Node, details, div, h3, li, p, small, span, summary, ul

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Choice, Number, Option, Text
from morale.core.inputs import Inputs, Values
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.play.campaign import party
from morale.play.campaign.steps import today
from morale.play.fight.state import Status
from morale.play.party.followers import (
    HIGHEST_CHARISMA,
    LOWEST_CHARISMA,
    Follower,
    HistoryEntry,
    Kind,
    Patron,
    State,
    body_of,
    service,
)
from morale.play.party.words import told
from morale.store.records.campaign import StoredCampaign
from morale.web.party import Do
from morale.web.widgets.form import controls
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App, Event
from morale.web.widgets.sheets import FormSheet, Name

BECOMING: dict[State, Kind] = {"serving": "returned", "disabled": "disabled", "left": "left", "dead": "died"}


def _choice(label: str, *ids: str) -> Choice:
    return Choice(label, *(Option(id, id.capitalize()) for id in ids), section=CREATURE)


class Details(Name):
    heads: Annotated[int, Number("Head count", 0, MOST_CREATURES, section=CREATURE)] = 0
    hit_points: Annotated[
        int | None, Number("Hit points", 1, MOST_HIT_POINTS, start=4, hint="Optional", section=CREATURE)
    ] = None
    lost: Annotated[int, Number("Hit points lost", 0, 2 * MOST_HIT_POINTS, section=CREATURE)] = 0
    state: Annotated[State, _choice("State", *BECOMING)] = "serving"


class NewEntry(Inputs):
    what: Annotated[
        Literal["adjusted", "paid", "wronged"], _choice("What happened", "adjusted", "paid", "wronged")
    ] = "adjusted"
    change: Annotated[int, Number("Change", -100, 100, hint="To the score", section=CREATURE)] = 0
    note: Annotated[str, Text("Note", section=CREATURE)] = ""

    @property
    def entries(self) -> tuple[HistoryEntry, ...]:
        """None, until it says that something happened."""
        said = self.change or self.what != "adjusted"
        return (HistoryEntry(self.change, self.note, self.what, today()),) if said else ()


class PatronSheet(FormSheet):
    def __init__(self, app: App, campaign: StoredCampaign, key: str, patron: Patron) -> None:
        self.rule = rule = service(patron.rules).patronage
        ability = rule.ability if rule else "Charisma"
        score = Number(
            ability, LOWEST_CHARISMA, HIGHEST_CHARISMA, start=10, hint="The score, 3 to 18", section=CREATURE
        )

        class Scored(Name):
            charisma: Annotated[int | None, score] = None

        self.inputs, self.records = Scored, campaign
        super().__init__(app, Scored.fields, self._draft(patron), new=not patron.name)
        self.key, self.patron, self.title = key, patron, patron.name or "New patron"

    def _draft(self, patron: Patron) -> dict[str, str]:
        return self.inputs(name=patron.name, charisma=patron.charisma).written()

    def body(self) -> Node:
        form = self.controls(self.inputs if self.rule else Name, "patron")
        if self.new:
            return form
        # Removing a patron would change scores that the referee is not looking at.
        if any(each.patron == self.key and each.serving for each in party.followers(self.records).values()):
            return [form, p(".aside")["A patron can be removed once nobody serves them."]]
        return [form, action(Ui.delete, self.records.prefix + self.key, "wide danger")["Remove this patron"]]

    def save(self) -> None:
        current = party.patrons(self.records).get(self.key, self.patron)
        given = self.inputs.pick(self.merged(self._draft(current)))
        if not given.name:
            raise MoraleError("Give the patron a name.")
        party.put(self.records, self.key, current._replace(name=given.name, charisma=given.charisma))


def _details(patrons: Mapping[str, Patron]) -> type[Details]:
    choice = Choice("Patron", *(Option(key, each.name) for key, each in patrons.items()), section=CREATURE)

    class Serving(Details):
        patron: Annotated[str | None, choice] = None

    return Serving if patrons else Details


class FollowerSheet(FormSheet):
    def __init__(
        self, app: App, campaign: StoredCampaign, key: str, follower: Follower, table: Values
    ) -> None:
        self.records, self.patrons = campaign, party.patrons(campaign)
        self.details, self.factors = _details(self.patrons), follower.service().factors
        new = not follower.name
        fields = self.details.fields | self.factors.fields | NewEntry.fields
        super().__init__(app, fields, self._draft(follower) | ({"heads": ""} if new else {}), new=new)
        self.key, self.played_under, self.before, self.follower = key, table, follower, follower
        self.title = follower.name or ("New company" if follower.company else "New follower")

    def _draft(self, follower: Follower) -> dict[str, str]:
        now = follower.now
        return dict(follower.factors) | {
            "name": follower.name,
            "patron": follower.patron if follower.patron in self.patrons else "",
            "heads": str(min(now.heads, MOST_CREATURES)),
            "hit_points": str(follower.hit_points or ""),
            "lost": str(min(now.lost, 2 * MOST_HIT_POINTS)),
            "state": now.state,
        }

    @property
    def changed(self) -> bool:
        return super().changed or self.follower != self.before

    def _edited(self, name: str) -> bool:
        return not self.new and self.draft.get(name) != self.opened_with.get(name)

    def _corrected(self, follower: Follower, given: Details) -> Follower:
        """With a wound, a head count or a state that was typed over. Each is one more line of the history."""
        now, date = follower.now, today()
        if self.new:
            return (
                follower._replace(body=(body_of(Status.UP * (given.heads or 1), company=True),))
                if follower.company
                else follower
            )
        if self._edited("lost") and (hurt := given.lost - now.lost):
            entry = HistoryEntry(kind="wounded" if hurt > 0 else "healed", date=date, hurt=hurt)
            follower = follower.wounded(given.lost).after(entry)
        if self._edited("heads") and given.heads != now.heads:
            entry = HistoryEntry(kind="recounted", date=date, heads=given.heads - now.heads)
            follower = follower.recounted(given.heads).after(entry)
        if self._edited("state") and given.state != now.state:
            follower = follower.becoming(given.state).after(
                HistoryEntry(kind=BECOMING[given.state], date=date)
            )
        return follower

    def _answered(self, patron: str) -> str:
        """The factor that this patron's score answers, if any."""
        rule = self.follower.service().patronage
        return rule.factor if rule and patron in self.patrons and self.patrons[patron].charisma else ""

    def _drafted(self) -> Follower:
        """What Save would store: the edits here, with an entry typed but not added, over another tab's."""
        current = self.before if self.new else party.follower_at(self.records, self.key)
        draft = self.merged(self._draft(current))
        given, patron = (
            self.details.sift(draft)[0],
            draft["patron"] or current.patron * (not self._edited("patron")),
        )
        was, here = Counter(self.before.history), Counter(self.follower.history)
        history = list(current.history)
        for dropped in (was - here).elements():
            if dropped in history:
                history.remove(dropped)
        factors = self.factors.sift(draft)[0].written()
        factors.pop(self._answered(patron), None)
        follower = current._replace(
            name=given.name,
            factors=tuple(factors.items()),
            history=tuple(history),
            patron=patron,
            hit_points=given.hit_points or 0,
        )
        follower = self._corrected(follower.after(*(here - was).elements()), given)
        return follower.after(*NewEntry.sift(self.draft)[0].entries)

    def _part(self, inputs: type[Inputs], scope: str, *without: str) -> Node:
        values, errors = inputs.sift(self.draft)
        fields = (field for name, field in inputs.fields.items() if name not in without)
        return controls(values, self.draft, scope=scope, bad={error.field for error in errors}, fields=fields)

    def _button(self) -> str:
        try:
            self.factors.pick(self.draft), NewEntry.pick(self.draft)
            follower = self._drafted()
        except MoraleError:
            return "Save"
        return f"Save: {follower.under(self.patrons.get(follower.patron)).standing(self.played_under)}"

    def body(self) -> Node:
        self.button, follower = self._button(), self.follower
        unasked = {
            "heads": not follower.company,
            "lost": self.new or follower.company or not self.draft["hit_points"],
            "state": self.new,
        }
        lines = [
            li(".row")[
                span[told(each), " ", small[each.date]],
                action(Do.drop, at, "quiet", aria_label=f"Remove {each.note or told(each)}")["Remove"],
            ]
            for at, each in enumerate(follower.history)
        ]
        history = [
            self.controls(NewEntry, "adjust"),
            action(Do.adjust, style="wide")["Add to the history"],
            lines and ul(".plain")[lines[::-1]],
        ]
        return [
            self._part(self.details, "follower", *(name for name, hidden in unasked.items() if hidden)),
            self._part(self.factors, "factor", self._answered(self.draft["patron"])),
            details("#past.card.fold.nested")[summary["History"], history]
            if self.new
            else div(".card.nested")[h3["History"], history],
            not self.new
            and action(Ui.delete, self.records.prefix + self.key, "wide danger")["Remove from the roster"],
        ]

    def on_adjust(self, event: Event) -> None:
        if not (entries := NewEntry.pick(self.draft).entries):
            raise MoraleError("Give the change first: plus for better, minus for worse.")
        self.follower = self.follower.after(*entries)
        self.draft = {name: text for name, text in self.draft.items() if name not in NewEntry.fields}

    def on_drop(self, event: Event) -> None:
        history = tuple(each for at, each in enumerate(self.follower.history) if at != int(event.arg))
        self.follower = self.follower._replace(history=history)

    def save(self) -> None:
        given = self.details.pick(self.draft)
        if not given.name:
            raise MoraleError(f"Give the {'company' if self.follower.company else 'follower'} a name.")
        if self.follower.company and not given.heads and (self.new or self._edited("heads")):
            advice = "" if self.new else " If none is left, set its state."
            raise MoraleError(f"Give the company’s head count.{advice}")
        self.factors.pick(self.draft)
        if (typed := NewEntry.pick(self.draft)).note and not typed.entries:
            raise MoraleError("That note has no change. Give one, or clear the note.")
        party.put(self.records, self.key, self._drafted())
        self.app.shelf.choose(self.records)
