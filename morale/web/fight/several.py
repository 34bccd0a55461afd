"""One blow for several creatures, across groups."""

from htpy import Node, button, div, form, h3, input, label, p, section, small, span

from morale.core.amounts import roll_damage
from morale.core.errors import MoraleError
from morale.core.fields import Number
from morale.play.events import Together
from morale.play.fight.casualties import STATUS_WORDS, Blast, Targets, marking, pick
from morale.play.fight.state import MOST_PIPS, STANDING, Fight, Group, Side, Status
from morale.web.fight import Do
from morale.web.widgets.form import lone
from morale.web.widgets.parts import action, kept
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event, Screen

OUT = (Status.SLAIN, Status.DISABLED, Status.FLED, Status.SURRENDERED)
WHOLE, HALF = 1, 2


@kept
def damage_entry() -> Node:
    """With the whole keyboard, since a number pad has neither d nor plus."""
    return form(".keypad", data_do=Do.damage)[
        label(for_="damage-entry")["Damage", small["− heals"]],
        input(id="damage-entry", autocomplete="off", autocapitalize="off", placeholder="3+4, 2d6, −3"),
        button(type="submit")["Deal"],
    ]


def _many(group: Group) -> Number:
    return Number("How many", 0, group.standing).named(f"many-{group.id}", 0)


class SeveralSheet(Screen):
    title = "Hit several"

    def __init__(self, screen: PlayScreen[Fight], side: Side) -> None:
        super().__init__(screen.app)
        self.screen, self.side = screen, side
        self.aimed: dict[tuple[int, int], int] = {}
        # For groups with too many for pips.
        self.typed: dict[str, str] = {}

    @property
    def groups(self) -> list[Group]:
        return sorted(
            (group for group in self.screen.state.groups if group.standing), key=lambda g: g.side != self.side
        )

    def _group(self, group: Group) -> Node:
        def pip(at: int) -> Node:
            share, points = self.aimed.get((group.id, at)), group.hit_points(at)
            name = f"{group.name(at)}{', half damage' * (share == HALF)}"
            return action(
                Do.aim,
                f"{group.id}.{at}",
                "pip target",
                aria_pressed=str(bool(share)).lower(),
                aria_label=name,
                data_repeat=True,
            )["half" if share == HALF else str(points[0]) if points else ""]

        field, standing = _many(group), [at for at, status in enumerate(group.members) if status in STANDING]
        hit = sum((group.id, at) in self.aimed for at in standing)
        return section(".card.targets")[
            div(".row")[
                h3[group.name()],
                hit > 0 and span(".standing")[f"{hit} of {group.standing}"],
                group.standing > 1
                and action(Do.aim, group.id, "quiet", aria_label=f"All {group.name()}")["All"],
            ],
            div(".pips")[map(pip, standing)]
            if len(group.members) <= MOST_PIPS
            else div(data_edit=Do.many)[lone(field, self.typed.get(field.name, ""))],
        ]

    def render(self) -> Node:
        return [
            p(".aside")[
                "Tap who is hit; again for half damage. Damage slays any whose hit points are not counted."
            ],
            map(self._group, self.groups),
            div(".submit")[
                damage_entry(),
                div(".buttons.states")[
                    (action(Do.mark, each.value)[STATUS_WORDS[each].capitalize()] for each in OUT)
                ],
            ],
        ]

    def on_many(self, event: Event) -> None:
        self.typed[event.arg] = event.value

    def on_aim(self, event: Event) -> None:
        id, _, member = event.arg.partition(".")
        group = self.screen.state.group(int(id))
        if member:
            share = self.aimed.pop(who := (group.id, int(member)), 0)
            self.aimed |= {who: share + 1} if share < (HALF if group.spec.hit_points else WHOLE) else {}
        elif len(group.members) > MOST_PIPS:
            self.typed[_many(group).name] = str(group.standing)
        else:
            everyone = {(group.id, at): WHOLE for at in pick(group, STANDING, group.standing)}
            others = {who: share for who, share in self.aimed.items() if who not in everyone}
            self.aimed = others if everyone.keys() <= self.aimed.keys() else everyone | self.aimed

    def _targets(self) -> Targets:
        # Another tab may have felled some since they were tapped.
        standing = {(group.id, at) for group in self.groups for at in pick(group, STANDING, group.standing)}
        targets = {who: share for who, share in self.aimed.items() if who in standing}
        for group in self.groups:
            many = _many(group).read(self.typed.get(_many(group).name))
            targets |= {(group.id, at): WHOLE for at in pick(group, STANDING, many)}
        if not targets:
            raise MoraleError("Tap those who are hit first.")
        return targets

    def on_damage(self, event: Event) -> None:
        self.screen.do(Blast(self._targets(), roll_damage(event.value, self.app.rng)))
        self.app.sheet = None

    def on_mark(self, event: Event) -> None:
        self.screen.do(Together(tuple(marking(self._targets(), Status(event.arg)))))
        self.app.sheet = None
