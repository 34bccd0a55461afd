"""Forms that the creature box fills."""

from collections.abc import Collection, Mapping

from htpy import Node

from morale.core.errors import MoraleError
from morale.core.fields import Field
from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.engine.adoption import EDITIONS, Adoption, lacks_dice, on_dice
from morale.engine.game import Procedure
from morale.engine.subject import Subject, adopt
from morale.web.widgets import box as view
from morale.web.widgets.box import Finding
from morale.web.widgets.drafts import Snapshot, texts
from morale.web.widgets.finder import read_hit, written
from morale.web.widgets.screen import Event


class Adopting(Finding):
    rules: Procedure
    fields: Mapping[str, Field]
    draft: dict[str, str]
    taken: "tuple[Hit, Adoption] | None" = None
    # The form as it was left under each other rule set, for this creature.
    earlier: Mapping[str, Mapping[str, str]] = {}
    # The fields that mean the same under every rule set.
    shared: Collection[str] = ("hit_dice", "with_leader")

    def fill(self, values: Mapping[str, str]) -> None:
        raise NotImplementedError

    def adoption(self, hit: Hit) -> Adoption:
        return adopt(self.rules, hit.creature)

    @property
    def question(self) -> str:
        """What the creature lacks, until the referee has given it."""
        if not self.taken or any(self.draft.get(name) for name in self.taken[1].answers):
            return ""
        return self.taken[1].question

    @property
    def asks_edition(self) -> bool:
        return bool(self.taken and self.taken[1].editions and not self.choosing)

    def adopted(self) -> Snapshot:
        """What a draft holds besides its fields."""
        if not self.taken:
            return {"choosing": True} if self.choosing else {}
        hit = self.taken[0]
        at = self.app.finder.position(hit)
        return {"choosing": self.choosing, "taken": written(hit), "at": at, "earlier": self.earlier}

    def readopt(self, left: Snapshot) -> None:
        finder = self.app.finder
        self.choosing = bool(left.get("choosing")) and finder.pasted
        if "taken" in left:
            hit, at = read_hit(left["taken"]), left["at"]
            for listed in finder.hits[at : at + 1] if at is not None else ():
                if listed.creature == hit.creature:
                    hit = hit._replace(creature=listed.creature)
            self.earlier = {rules: texts(form) for rules, form in left["earlier"].items()}
            self.taken = hit, self.adoption(hit)

    def insist(self) -> None:
        if self.choosing:
            raise MoraleError("Choose from the pasted list first, or close it.")
        if self.question:
            self.app.focus = "taken"
            raise MoraleError("Answer the question about this creature first.")

    def report(self, *notes: str) -> Node:
        if not self.taken or self.choosing:
            return None
        hit, adoption = self.taken
        hit = hit._replace(creature=self._in_use(hit.creature, adoption))
        return view.taken(hit, adoption.plus(Adoption({}, notes)), self.question, self.draft)

    def _in_use(self, printed: Creature, adoption: Adoption) -> Creature:
        """The figures in use: those printed, with the referee's corrections."""
        given, creature = Subject.sift(self.draft)[0], printed
        figures = {*adoption.values, *adoption.answers} - {"name", "count", "with_leader"}
        if not self.question and any(
            self.draft.get(name, "") != adoption.values.get(name, "") for name in figures
        ):
            from morale.store.records.creatures import OwnCreature  # It loads every game.

            creature = OwnCreature(tuple(self._corrected(printed, adoption).items())).creature()
        count = given.count if self.draft.get("count", "").isdigit() else printed.count
        return creature._replace(name=given.name or printed.name, count=count, count_dice=printed.count_dice)

    def _corrected(self, printed: Creature, adoption: Adoption) -> dict[str, str]:
        """The fields of one of the referee's own creatures."""
        from morale.store.records.creatures import corrected, draft_of

        situation = self.rules.situation.sift(self.draft)[0]
        # A score that was built from a kind is in the situation, and not in the draft.
        built = [name for name, text in adoption.values.items() if text and name not in self.draft]
        built += () if self.question else adoption.answers
        form = self.draft | {
            name: field.write(getattr(situation, name))
            for name, field in situation.fields.items()
            if name in built and not self.draft.get(name)
        }
        return corrected(draft_of(printed, str(self.rules.usual.dice)), adoption, form)

    def take(self, hit: Hit) -> None:
        self.taken, self.earlier = (hit, self.adoption(hit)), {}
        self.fill(self.taken[1].values)
        self.app.focus = "taken"

    def hand_over(self, other: "Adopting") -> None:
        """To the form of another rule set, which reads the creature for itself. Corrections are kept."""
        other.choosing = self.choosing
        if self.taken:
            own = dict.fromkeys(self.taken[1].values, "") | self.draft
            own = {name: text for name, text in own.items() if name in self.fields}
            own = {name: text for name, text in own.items() if not self.fields[name].table}
            other.take(self.taken[0])
            other.earlier = {**self.earlier, self.rules.id: own}
            corrected = (
                name for name in self.shared if own.get(name, "") != self.taken[1].values.get(name, "")
            )
            carried = {
                name: own.get(name, "") for name in (*Subject.fields, *corrected) if name in other.fields
            }
            other.fill({**other.earlier.get(other.rules.id, {}), **carried})

    def on_answer(self, event: Event) -> None:
        if self.taken and event.arg in self.taken[1].choices:
            self.fill(self.taken[1].choices[event.arg])
        elif event.arg in EDITIONS:
            self._settle(EDITIONS[event.arg])

    def _settle(self, dice: str) -> None:
        """Only what the answer changes is filled in again, so corrections stay."""
        finder = self.app.finder
        at = finder.position(self.taken[0]) if self.taken else None
        finder.settle(dice)
        if self.taken and (at is not None or not self.choosing):
            hit, before = self.taken
            hit = hit._replace(creature=on_dice(hit.creature, dice)) if at is None else finder.hits[at]
            after = self.adoption(hit)
            self.taken = hit, after
            changed = {
                name: text for name, text in after.values.items() if text != before.values.get(name, "")
            }
            self.fill({name: text for name, text in changed.items() if name not in Subject.fields})

    def on_house(self, event: Event) -> None:
        field = self.rules.house
        active = field.write(getattr(self.rules.situation.sift(self.draft)[0], field.name))
        self.fill({field.name: field.toggled(active, event.arg, on=event.value == "1")})

    def on_dismiss(self, event: Event) -> None:
        # Without its score the creature cannot stay, or it would check at the default one.
        gone = dict.fromkeys(self.taken[1].values, "") if self.taken and self.question else {}
        self.taken = None
        self.fill(gone)

    def on_keep_creature(self, event: Event) -> None:
        from morale.store.records.creatures import keep

        if self.taken:
            hit, adoption = self.taken
            # A score typed in answer is for this rule set's dice. Nothing else says what the printed one is for.
            if lacks_dice(hit.creature) and (self.question or not adoption.editions):
                self.taken = hit, adoption._replace(editions=EDITIONS)
                raise MoraleError(
                    "Say first which game this text is for: its morale could be for 2d6 or 2d10."
                )
            self.app.say(keep(self.app.database, self._corrected(hit.creature, adoption)))
            self.taken = hit._replace(source="own"), adoption
