"""What can be done with prisoners, from their fight or from the Party screen."""

from enum import StrEnum

from htpy import Node, div, input, p, small

from morale.core.bands import Effect
from morale.core.check import Result
from morale.core.wording import arithmetic
from morale.engine.game import Procedure
from morale.engine.registry import as_played, game_of
from morale.play.campaign import party, prisoners
from morale.play.campaign.places import fight_at, party_of
from morale.play.campaign.prisoners import Lot
from morale.play.fight.aftermath import headcount
from morale.play.fight.casualties import WOUND_WORDS
from morale.play.fight.state import MOST_PIPS, Fight, Group
from morale.store.records.campaign import StoredCampaign
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.roll_sheet import RollSheet
from morale.web.widgets.room_choice import RoomChoice, any_adventure
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu, Name

Do = StrEnum("Do", "ask_escape escape execute name_prisoner recruit release which_prisoner")


def wounds(group: Group, members: tuple[int, ...]) -> str:
    points = [found for at in members[:MOST_PIPS] if (found := group.hit_points(at))]
    if len(points) == 1:
        return f"{points[0][0]} of {points[0][1]} hp"
    if points:
        return f"hp {', '.join(str(left) for left, _ in points)}"
    return WOUND_WORDS[group.wound] if group.wound else ""


class EscapeSheet(RoomChoice):
    def __init__(self, app: App, campaign: StoredCampaign, lot: Lot) -> None:
        fight = fight_at(campaign, lot.key)
        super().__init__(app, campaign, fight, any_adventure(campaign, fight))
        self.lot, self.title = lot, "Escaped to…"

    def render(self) -> Node:
        nowhere = action(Do.escape)["Nobody knows where", small["At large, and may be met again"]]
        return [self.rooms(self.listed()), div(".menu")[nowhere]]

    def chosen(self, room: str) -> None:
        prisoners.escape(self.records, self.lot, room)

    def on_escape(self, event: Event) -> None:
        self.chosen("")
        self.app.sheet = None


class PrisonerSheet(Screen):
    def __init__(self, app: App, campaign: StoredCampaign, lot: Lot, below: Node = None) -> None:
        """`below` is for the screen beneath to answer."""
        super().__init__(app)
        self.records, self.everyone, self.lot, self.below = campaign, lot, lot, below
        prisoners.group_of(campaign, lot)
        self.title = "Prisoners" if lot.members[1:] else "Prisoner"

    @property
    def _fight(self) -> Fight:
        return fight_at(self.records, self.lot.key)

    def _hiring(self) -> Procedure | None:
        fight = self._fight
        has_roll = "hiring" in game_of(fight.rules, fight.table).procedures
        return as_played(f"{fight.rules}/hiring", fight.table) if has_roll else None

    def _which(self, group: Group) -> Node:
        members = self.everyone.members
        choices = {
            "": f"All {len(members):,}",
            **{str(at): group.captive(at).name or f"#{at + 1}" for at in members[:MOST_PIPS]},
        }
        on = "" if self.lot == self.everyone else str(self.lot.members[0])
        return div(".which", role="group", aria_label="Which prisoners")[
            [
                action(Do.which_prisoner, at, aria_pressed=str(at == on).lower())[words]
                for at, words in choices.items()
            ]
        ]

    def _for_one(self, group: Group) -> Node:
        member = self.lot.members[0]
        return input(
            id=f"prisoner-name-{member}",
            value=group.captive(member).name,
            placeholder="Give a name",
            aria_label="Name",
            autocomplete="off",
            data_commit=Do.name_prisoner,
        )

    def _recruit(self) -> Node:
        if self.records.settings.guest or not self._fight.tracker.service:
            return None
        if self._hiring():
            return action(Do.recruit)["Recruit…", small["By the hiring roll"]]
        return action(Do.recruit)["Recruit", small["Becomes a follower, wounds and all"]]

    def render(self) -> Node:
        lot, stored = self.lot, self.records.get(self.lot.key)
        group = next((each for each in stored.groups if each.id == lot.group), None) if stored else None
        if not group or not set(self.everyone.members) <= set(group.prisoners):
            return p["No longer held."]
        alone, all_ = not lot.members[1:], " all" if lot.members[1:] else ""
        return [
            p[" · ".join(filter(None, [headcount(group, lot.members), wounds(group, lot.members)]))],
            bool(self.everyone.members[1:]) and self._which(group),
            self._for_one(group) if alone else p(".aside")["Pick one to name or recruit."],
            div(".menu")[
                action(Do.release)[f"Release{all_}"],
                alone and self._recruit(),
                action(Do.ask_escape)["Escaped…"],
                action(Do.execute, style="danger")[f"Kill{all_}", small["The party will be known for it"]],
            ],
            self.below,
        ]

    def on_which_prisoner(self, event: Event) -> None:
        self.lot = self.everyone._replace(members=(int(event.arg),)) if event.arg else self.everyone

    def on_name_prisoner(self, event: Event) -> None:
        prisoners.name(self.records, self.lot, Name.of({"name": event.value}).name)

    def on_release(self, event: Event) -> None:
        prisoners.release(self.records, self.lot)
        self.app.sheet = None

    def on_execute(self, event: Event) -> None:
        prisoners.kill(self.records, self.lot)
        self.app.sheet = None

    def on_ask_escape(self, event: Event) -> None:
        sheet = EscapeSheet(self.app, self.records, self.lot)
        if sheet.adventure:
            self.app.sheet = sheet
        else:
            sheet.on_escape(event)

    def _offer(self, rules: Procedure) -> dict[str, str]:
        """What is known of it: the table's rules, a sole patron's Charisma, and a name for killing prisoners."""
        values = {field: text for field, text in self._fight.table if field in rules.table_fields}
        patrons, rule = list(party.patrons(self.records).values()), rules.patronage
        if rule and len(patrons) == 1 and patrons[0].charisma:
            values[rule.factor] = str(rule.worth(patrons[0].charisma))
        if party_of(self.records).prisoners_killed and "reputation" in rules.situation.fields:
            values["reputation"] = "-1"
        return values

    def _answered(self, result: Result) -> None:
        band, who = result.band, self._who()
        answer = f"{band.headline.lower()}; {arithmetic(result)}"
        if band.effect is Effect.JOINS:
            prisoners.recruit(self.records, self.lot, band.bonus, answer)
        else:
            prisoners.refuse(self.records, self.lot, f"offered service ({answer})")
        now = "Now a follower." if band.effect is Effect.JOINS else "Still a prisoner."
        content = [
            p(".aloud", data_testid="outcome", data_value=result.outcome)[band.sentence],
            p(".aside")[f"{now} Rolled {arithmetic(result)}."],
            div(".buttons")[action(Ui.undo)["Undo"], action(Ui.close, style="primary")["Done"]],
        ]
        self.app.sheet = Menu(self.app, f"{who}: {band.headline.lower()}", content)

    def _who(self) -> str:
        return prisoners.group_of(self.records, self.lot).name(self.lot.members[0])

    def on_recruit(self, event: Event) -> None:
        if rules := self._hiring():
            title = f"Recruit {self._who()}"
            self.app.sheet = RollSheet(self.app, title, rules, self._offer(rules), self._answered)
        else:
            prisoners.recruit(self.records, self.lot)
            self.app.sheet = None
