"""Adding or editing a group."""

from collections.abc import Callable, Collection, Mapping

from htpy import Node, details, div, p, small, summary

from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CIRCUMSTANCES, CREATURE, MORE, Field
from morale.creatures.hit_dice import parse_hit_dice
from morale.creatures.search import Hit
from morale.engine.adoption import Adoption
from morale.engine.game import Procedure
from morale.engine.registry import as_played, rule_set
from morale.engine.tracker import Derived
from morale.play.campaign.adventures import bestiary_of
from morale.play.fight.entrants import at_once, for_fight
from morale.play.fight.forms import GroupFields, all_fields, derived_names, draft_of, read_specs, rolled
from morale.play.fight.problems import problem
from morale.play.fight.prompts import scene, with_derived
from morale.play.fight.state import Fight, Group, Side, Spec
from morale.web.fight import Do, pasted
from morale.web.widgets.creature_sheet import CreatureSheet
from morale.web.widgets.form import chip, control, controls, house_chips, lone
from morale.web.widgets.parts import action
from morale.web.widgets.screen import App, Event


class GroupSheet(CreatureSheet):
    def __init__(
        self,
        app: App,
        fight: Fight,
        side: Side,
        group: Group | None,
        then: Callable[[tuple[Spec, ...]], None],
        *,
        adjusting: bool = False,
        now: Callable[[], Fight] | None = None,
        list_for: str = pasted.NEW_FIGHT,
    ) -> None:
        super().__init__(
            app, all_fields(fight), draft_of(fight, group.spec) if group else {}, new=group is None
        )
        self.fight, self.side, self.group, self.then = fight, side, group, then
        self.now = now or (lambda: fight)
        self.rules, self.adjusting = rule_set(fight.rules), adjusting
        # The fight that a list pasted here belongs to.
        self.list_for = list_for
        if fight.adventure and (campaign := app.screen.campaign):
            self.nearby = bestiary_of(campaign, f"adventure:{fight.adventure}")
        self.title = group.spec.name if group else "Add foes" if side == "foes" else "Add to the party"
        self.button = "Done" if group else "Add"

    @property
    def changed(self) -> bool:
        """Saving is what clears a value that the rules no longer take."""
        return super().changed or bool(self.group and problem(self.fight, self.group))

    def save(self) -> None:
        if not self.group:
            self.insist()
            if self.taken and (at := self.app.finder.position(self.taken[0])) is not None:
                return self._join({at: self.draft})
            return self.then(read_specs(self.fight, rolled(self.draft, self.app.rng)))
        fight = self.now()
        spec = fight.group(self.group.id).spec
        return self.then(
            read_specs(fight, rolled(self.merged(draft_of(fight, spec)), self.app.rng, spec), spec)
        )

    def on_find(self, event: Event) -> None:
        super().on_find(event)
        pasted.claim(self.app, self.list_for)

    def on_follow(self, event: Event) -> None:
        self.draft.pop(event.arg, None)

    def on_points_from_dice(self, event: Event) -> None:
        """They are rolled for each creature when the form is saved."""
        dice = self.fields["hit_dice"].read(self.draft.get("hit_dice"))
        if not dice:
            raise MoraleError("Give their hit dice first.")
        self.fill({"hit_points": parse_hit_dice(dice).points})

    def on_set(self, event: Event) -> None:
        self.choosing = False
        super().on_set(event)

    @property
    def played(self) -> Procedure:
        return as_played(self.fight.rules, self.fight.table)

    def adoption(self, hit: Hit) -> Adoption:
        found = for_fight(self.fight, self.side, hit, has_leader=bool(self.fight.leader(self.side)))
        typed = self.draft.get("count", "")
        if found.values["count"] or (self.taken and self.taken[1].values["count"] == typed):
            return found
        return found.plus(Adoption({"count": typed}))

    def progress(self) -> tuple[Collection[int], int]:
        return self._joined(), len(self._at_once())

    def _joined(self) -> set[int]:
        return self.app.finder.joined({group.spec.name for group in self.fight.groups})

    def _at_once(self) -> dict[int, dict[str, str]]:
        """The creature in the form joins with its corrections."""
        finder = self.app.finder
        drafts = at_once(self.fight, self.side, finder.listed, self._joined())
        if self.taken and not self.question and (at := finder.position(self.taken[0])) is not None:
            drafts[at] = self.draft
        return dict(sorted(drafts.items()))

    def on_take_all(self, event: Event) -> None:
        if drafts := self._at_once():
            self._join(drafts)
            self.finish()
            self.app.sheet = None

    def _join(self, drafts: Mapping[int, Mapping[str, str]]) -> None:
        specs = {at: read_specs(self.fight, rolled(draft, self.app.rng)) for at, draft in drafts.items()}
        self.then(tuple(spec for each in specs.values() for spec in each))
        self.app.finder.use({at: each[0].name for at, each in specs.items()})

    def _follow_modifiers(self) -> None:
        for form in (self.draft, self.opened_with):
            if form.get("house"):
                form["house"] = self.table.current(self.rules.id, form["house"])

    def body(self) -> Node:
        self._follow_modifiers()
        fight, group, draft, rules = self.fight, self.group, self.draft, self.rules
        derived = fight.tracker.derive(scene(fight, group, 0 if group.spec.singly else None)) if group else {}
        try:
            own, bad_own = GroupFields.sift(rolled(draft, None, group and group.spec))
        except FieldError:
            own, bad_own = GroupFields.sift(draft)
        situation, bad_situation = rules.situation.sift(with_derived(draft, derived) | dict(fight.table))
        bad, method = {error.field for error in bad_own + bad_situation}, rules.assess(situation).method

        def show(*names: str) -> list[Node]:
            holders = (own if name in own.fields else situation for name in names)
            pairs = zip(names, holders, strict=True)
            return [control(self.fields[n], values, draft, method, "group", n in bad) for n, values in pairs]

        stats = [
            name
            for name, field in situation.fields.items()
            if field.section == CREATURE or name == "hit_dice"
        ]
        elsewhere = (*stats, *derived_names(fight), "house")
        rest = [
            field for name, field in situation.fields.items() if name not in elsewhere and not field.table
        ]
        named = house_chips(
            rules.house,
            self.table.offered(rules, fight.table)
            + getattr(rules.situation.sift(self.opened_with)[0], "house", ()),
            getattr(situation, "house", ()),
            method,
        )
        flags = [
            chip(f"flag_{id}", flag.label, draft.get(f"flag_{id}") == "1")
            for id, flag in fight.tracker.flags.items()
            if own.count == 1 or not flag.lone_only or draft.get(f"flag_{id}")
        ]
        derived = {name: found for name, found in derived.items() if name not in fight.tracker.flags}
        circumstances = [
            derived and self._derived(derived, show),
            controls(
                situation,
                draft,
                method,
                scope="group",
                bad=bad,
                fields=_folded_last(rest),
                extra={CIRCUMSTANCES: named},
            ),
        ]
        if self.adjusting:
            return [flags and div(".card")[div(".chips")[flags]], circumstances]
        leader = fight.leader(self.side)
        may_lead = (
            own.count == 1 and not own.with_leader and (not leader or leader is group or not leader.standing)
        )
        switches = div(".chips")[flags, show(*(["is_leader"] if may_lead else []), "singly", "hidden")]
        options: Node = [div(".card")[switches, show("line")], circumstances]
        if self.new:
            options = [
                details("#group-options.card.fold.nested", open=bool(bad - {"name", "count", *stats}))[
                    summary["Circumstances and options"], options
                ]
            ]
        return [
            self.new and [self.box("group"), self.report()],
            div(".card")[show("name", "count", *stats), self._leading(own, show)],
            options,
            group and action(Do.remove, group.id, "wide danger")["Remove from the fight"],
        ]

    def _leading(self, own: GroupFields, show: Callable[..., Node]) -> Node:
        leader = self.fight.leader(self.side)
        offered, has_dice = self.new and not (leader and leader.standing), "hit_dice" in self.fields
        figures = ["leader_name", *(["leader_hit_dice"] if has_dice else []), "leader_hit_points"]
        # A leader who lends a score has it on their own row.
        has_one = leader and leader is not self.group and not self.fight.tracker.lends
        led = "led" in self.fields and (own.with_leader or has_one or self.draft.get("led"))
        score = lone(self.fields["led"], self.draft.get("led", "")) if led else None
        # One that came with the creature stands beside its other score.
        read = self.taken and self.taken[1].led
        return [
            score if read else None,
            show("chief") if self.draft.get("led") and not leader and not own.with_leader else None,
            show("hit_points"),
            has_dice and action(Do.points_from_dice, style="quiet from-dice")["Roll them from hit dice"],
            offered and show("with_leader", *figures * own.with_leader),
            None if read else score,
        ]

    def _derived(self, derived: Mapping[str, Derived], show: Callable[[str], Node]) -> Node:
        overridden = [name for name in derived if self.draft.get(name)]
        return details("#derived.card.fold", open=self.adjusting and len(derived) > 1)[
            summary[
                "Worked out from the fight", overridden and small(".count")[f"{len(overridden)} overridden"]
            ],
            (
                div(".derived")[
                    show(name),
                    action(Do.follow, name, "quiet")[f"Set by you. Follow the fight: {reason}"]
                    if name in overridden
                    else p(".aside")[f"Now: {reason}."],
                ]
                for name, (_, reason) in derived.items()
            ),
        ]


def _folded_last(fields: list[Field]) -> list[Field]:
    return sorted(fields, key=lambda field: (field.section.folded, field.section == MORE))
