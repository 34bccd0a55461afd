"""The form of a quick check. The address holds the whole check, and a draft holds the rest."""

from collections.abc import Mapping
from contextlib import suppress

from morale.core.amounts import has_dice, read_amount
from morale.core.errors import MoraleError
from morale.core.inputs import edited
from morale.creatures.search import Hit
from morale.engine.adoption import Adoption
from morale.engine.game import Procedure
from morale.engine.head_counts import KILLED, contradictions, counts_heads
from morale.engine.registry import as_played, game_of, own_ids, preset, rule_set
from morale.engine.subject import Subject, leader_fields
from morale.store.links import carried_game
from morale.store.links.address import Address
from morale.store.links.quick_check import sift
from morale.web.check import rolls
from morale.web.widgets.creature_form import Adopting
from morale.web.widgets.drafts import Snapshot, texts
from morale.web.widgets.screen import App


class CheckForm(Adopting):
    def __init__(self, app: App, rules: Procedure, query: Mapping[str, str]) -> None:
        super().__init__(app)
        self._play_by(rules)
        self.pad = False
        # The key of the patron who makes an offer of service.
        self.employer = ""
        # The circumstances that were set when the creature in the form arrived.
        self.inherited: dict[str, str] = {}
        self.typed: set[str] = set()
        # The link of the roll on show, and this device's house rules when the check last looked.
        self.rolled, self.house = "", self.table.house(rules.id)
        self._read(query)
        self.employer = rolls.offer(app.drafts, self.rolled).employer
        # A link's named modifiers stay on offer when they are unticked.
        self.visiting = getattr(self.quick.situation, rules.house.name)

    def _play_by(self, rules: Procedure) -> None:
        self.rules = rules
        self.fields = Subject.fields | leader_fields(rules) | rules.situation.fields
        # A referee's own game, as it now is.
        self.game = carried_game.packed(rules.game_id)

    def _with_game(self, address: Address) -> Address:
        return (
            address._replace(query={**address.query, carried_game.FIELD: self.game}) if self.game else address
        )

    def _after_an_edit(self, form: Mapping[str, str]) -> dict[str, str]:
        """Less the dice, which were thrown in the game as it was, and less the fields that are gone."""
        return {name: text for name, text in form.items() if name in self.fields}

    def _follow_game(self) -> None:
        """Another tab may have edited it. The roll on show stays under Earlier rolls."""
        id, route = self.rules.game_id, self.rules.route
        if carried_game.packed(id) in ("", self.game):
            return
        self._play_by(rule_set(f"{id}/{route}" if route in game_of(id).procedures else id))
        self.inherited, self.taken, self.choosing = {}, None, False
        self.house, self.visiting = self.table.house(self.rules.id), ()
        self._read(self._after_an_edit(self.draft))

    def _read(self, draft: Mapping[str, str], *, thrown: bool = False) -> None:
        self.draft = dict(draft)
        quick = sift(self.rules, draft)
        # A link keeps its meaning. Only what was typed here is held to the head counts.
        if counts_heads(self.rules) and self.typed & {"count", "exchange", "allies_deserted", *KILLED}:
            quick = quick._replace(
                errors=(*quick.errors, *contradictions(quick.situation, quick.subject.count))
            )
        self.quick = quick
        self.title = f"{quick.rules.title} {quick.rules.route}"
        self.address = quick.address
        # Without its score, the creature's address would open as a check at the default one.
        if self.question:
            self.address = self.address._replace(query=preset(quick.entry)[1])
        elif quick.errors:
            self.address = self.address._replace(query=draft)
        # No later edit may change a roll, and a game that came by link is nowhere else.
        if quick.result or self.rules.game_id not in own_ids():
            self.address = self._with_game(self.address)
        before, self.rolled = self.rolled, str(self.address) if quick.result and quick.band else ""
        if self.rolled not in ("", before):
            rolls.note(self.app.drafts, quick, self.rolled, before, thrown=thrown)

    @property
    def draft_key(self) -> str:
        return f"check.{self.rules.id}"

    def snapshot(self) -> Snapshot:
        left = {"address": str(self.address), "form": self.draft, "typed": sorted(self.typed)}
        return (
            left
            | {"house": self.house, "inherited": self.inherited, "employer": self.employer}
            | ({"game": self.game} if self.game else {})
            | self.adopted()
        )

    def resume(self, left: Snapshot) -> None:
        form, house, inherited = (texts(left[name]) for name in ("form", "house", "inherited"))
        self.rules.house.read(house.get("house"))
        if left.get("game", "") == self.game:
            self.readopt(left)
        else:
            form = self._after_an_edit(form)
        self.employer = str(left.get("employer", ""))
        self.house, self.typed = house, set(map(str, left["typed"]))
        self.inherited = {name: text for name, text in inherited.items() if name in self.fields}
        self._read(form)
        self.visiting = getattr(self.quick.situation, self.rules.house.name)

    def refresh(self) -> None:
        """Follows each change to this device's house rules, if the check had the rule as it was."""
        self._follow_game()
        if (now := self.table.house(self.rules.id)) == self.house:
            return
        before, self.house, field = self.house, now, self.rules.house
        saved, given = field.read(before.get(field.name)), self.quick.situation.written()
        wanted = {
            name: now.get(name, "") for name in self.rules.table_fields if before.get(name) == given.get(name)
        }
        wanted[field.name] = field.followed(given.get(field.name, ""), saved, field.read(now.get(field.name)))
        self.visiting = tuple(term for term in self.visiting if term not in saved)
        if changes := {name: text for name, text in wanted.items() if text != given.get(name, "")}:
            self.fill(changes)

    def choose(self, entry: str) -> None:
        """Turns to an edition of the same rule set."""
        if entry != self.quick.entry:
            self.fill(dict.fromkeys(preset(self.quick.entry)[1], "") | preset(entry)[1])

    @property
    def _form(self) -> dict[str, str]:
        """The draft without dice, and without anything else that has no control."""
        return {name: text for name, text in self.draft.items() if name in self.fields}

    def fill(self, values: Mapping[str, str]) -> None:
        """Any change puts the dice away, since they were thrown for the form as it was."""
        keep_dice = all(self.draft.get(name, "") == text for name, text in values.items())
        self.typed |= values.keys()
        self._read(edited(self.draft if keep_dice else self._form, self.fields, values))

    @property
    def played(self) -> Procedure:
        return as_played(self.rules.game_id, self.quick.situation.table_values())

    def adoption(self, hit: Hit) -> Adoption:
        found = super().adoption(hit)
        note = f"How many was rolled on {found.values['count']}."
        return found.plus(Adoption({}, (note,))) if has_dice(found.values["count"]) else found

    def take(self, hit: Hit) -> None:
        super().take(hit)
        # A check's link holds a number. Dice that cannot be read stay, and the field says so.
        if has_dice(dice := self.draft.get("count", "")):
            with suppress(MoraleError):
                self.fill({"count": str(read_amount(dice).roll(self.app.rng))})
        own = {*(self.taken[1].values if self.taken else ()), *self.rules.table_fields}
        self.inherited = {
            name: text
            for name, text in self.draft.items()
            if name in self.quick.situation.written().keys() - own
        }
