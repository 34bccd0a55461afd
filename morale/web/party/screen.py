"""The party's followers, by patron."""

from collections.abc import Mapping

from htpy import Node, a, div, h1, p

from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.engine.registry import PICKER, WITH_FOLLOWERS, entry_of, preset, rule_set
from morale.play.campaign import party
from morale.play.campaign.state import PARTY
from morale.play.party.followers import Follower, HistoryEntry, Patron
from morale.play.party.loyalty_rolls import Occasion, Trial, trial
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.party import Do, view
from morale.web.party.card import party_card
from morale.web.party.pay import PaySheet
from morale.web.party.sheets import FollowerSheet, PatronSheet
from morale.web.widgets.parts import Ui, action, picker
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu
from morale.web.widgets.undoing import LoggedScreen


def open_at(app: App, address: Address) -> Screen:
    """A link may name a game or a campaign. It shows that party, and switches nothing."""
    shelf, query = app.shelf, dict(address.query)
    named = next((each for each in shelf.campaigns() if each.id == query.get("campaign")), None)
    if address.path[1:]:
        rules = rule_set(address.path[1]).id
        entry = entry_of(rules, query)
        named = shelf.existing(entry) or (None if query else shelf.of_rules(rules)) or shelf.for_game(entry)
    elsewhere = named if named is not shelf.current else None
    if not elsewhere and shelf.campaigns()[1:]:  # Another tab may switch, and a reload must show this party.
        return PartyScreen(app, Address(address.path[:1], {"campaign": shelf.current.id}), shelf.current)
    return PartyScreen(app, address if elsewhere else Address(address.path[:1], {}), elsewhere)


class PartyScreen(LoggedScreen):
    tab = "party"
    title = "Followers"
    key = PARTY

    def __init__(self, app: App, address: Address, campaign: StoredCampaign | None) -> None:
        """With no `campaign`, it shows the current one."""
        super().__init__(app)
        self.address, self._campaign, self.opened = address, campaign, ""

    @property
    def campaign(self) -> StoredCampaign:
        return self._campaign or self.app.shelf.current

    @property
    def rules(self) -> str:
        return preset(self.campaign.settings.game)[0]

    @property
    def played_under(self) -> Values:
        """The edition and house rules."""
        fields = self.table.opening(self.campaign.settings.game)[1]
        return rule_set(self.rules).situation.of(fields).table_values()

    def _trials(self, followers: Mapping[str, Follower], occasion: Occasion) -> dict[str, Trial]:
        serving, table = ((key, each) for key, each in followers.items() if each.serving), self.played_under
        return {key: found for key, each in serving if (found := trial(each, table, occasion))}

    def _own(self) -> Node:
        if self.rules not in WITH_FOLLOWERS:
            game = PICKER[self.campaign.settings.game]
            return p(".when")[
                f"{game} keeps no followers here. Add allies in the fight, or pick another game."
            ]
        followers = party.followers(self.campaign)
        return [
            view.households(party.patrons(self.campaign), followers, self.played_under, self.opened)
            or p(".when")["Followers are kept here between fights, and join one in a tap."],
            div(".buttons.hiring")[
                action(Do.add)["+ Follower"],
                action(Do.add_company)["+ Company"],
                action(Do.patron)["+ Patron"],
            ],
            bool(followers)
            and div(".buttons")[
                any(each.serving for each in followers.values()) and action(Do.pay)["Pay"],
                action(Ui.show_players, data_testid="share-players")["Show players"],
            ],
            bool(self._trials(followers, "after_adventure"))
            and action(Do.end_adventure, style="wide")["End of the adventure"],
        ]

    def render(self) -> Node:
        among = tuple(entry for entry in PICKER if preset(entry)[0] in WITH_FOLLOWERS)
        return div("#followers.split.game")[
            div(".page")[
                div(".row.heading")[h1["Followers"], div(".links")[a(href="#/fight")["To the fight"]]],
                picker("followers", self.campaign.settings.game, Ui.rules, among),
                self._own(),
            ],
            self.dock(),
        ]

    def on_rules(self, event: Event) -> None:
        self._campaign = self.app.shelf.for_game(event.arg)
        rules, edition = preset(event.arg)
        self.address, self.app.shelf.last_game = Address(("followers", rules), edition), event.arg
        if self._campaign.made:
            self.app.shelf.choose(self._campaign)

    def on_open(self, event: Event) -> None:
        self.opened = "" if self.opened == event.arg else event.arg

    def _edit(self, key: str, follower: Follower) -> None:
        self.app.sheet = FollowerSheet(self.app, self.campaign, key, follower, self.played_under)

    def on_add(self, event: Event) -> None:
        self._edit("", party.recruit(self.campaign))

    def on_add_company(self, event: Event) -> None:
        self._edit("", party.recruit(self.campaign)._replace(company=True))

    def on_edit(self, event: Event) -> None:
        self._edit(event.arg, party.follower_at(self.campaign, event.arg))

    def on_patron(self, event: Event) -> None:
        patron = party.patrons(self.campaign).get(event.arg)
        self.app.sheet = PatronSheet(
            self.app, self.campaign, event.arg if patron else "", patron or Patron("", self.rules)
        )

    def on_heal(self, event: Event) -> None:
        lost = party.follower_at(self.campaign, event.arg).now.lost
        party.note(self.campaign, {event.arg: HistoryEntry(kind="healed", hurt=-lost)})

    def on_take_on(self, event: Event) -> None:
        if party.follower_at(self.campaign, event.arg).now.state in ("left", "disabled"):
            party.note(self.campaign, {event.arg: HistoryEntry(kind="returned")})

    def on_pay(self, event: Event) -> None:
        serving = {key: each for key, each in party.followers(self.campaign).items() if each.serving}
        self.app.sheet = PaySheet(self.app, self.campaign, serving)

    def _in_peril(self, key: str) -> Trial:
        chosen = {each: who for each, who in party.followers(self.campaign).items() if each == key}
        if not (found := self._trials(chosen, "peril")):
            raise MoraleError("That follower no longer serves.")
        return found[key]

    def _record(self, title: str, rolled: Mapping[str, tuple[Trial, Result]]) -> None:
        entries = {key: test.entry(result) for key, (test, result) in rolled.items()}
        party.note(self.campaign, entries)
        shown = [
            (test.follower.name, result, entries[key].kind == "quit")
            for key, (test, result) in rolled.items()
        ]
        self.app.sheet = Menu(self.app, title, view.results(shown))

    def on_test(self, event: Event) -> None:
        test = self._in_peril(event.arg)
        self._record("In peril", {event.arg: (test, test.check.roll(self.app.rng))})

    def on_ask_test(self, event: Event) -> None:
        from morale.web.widgets.roll_sheet import RollSheet

        test = self._in_peril(event.arg)
        title = f"Test {test.follower.name}"

        def record(result: Result) -> None:
            self._record(title, {event.arg: (test, result)})

        self.app.sheet = RollSheet(self.app, title, test.rules, test.values, record)

    def on_end_adventure(self, event: Event) -> None:
        if not (trials := self._trials(party.followers(self.campaign), "after_adventure")):
            raise MoraleError("Nobody is left to test.")
        rolled = {key: (test, test.check.roll(self.app.rng)) for key, test in trials.items()}
        self._record("End of the adventure", rolled)

    def on_show_players(self, event: Event) -> None:
        from morale.web.widgets.share import PlayerLink

        card = party_card(party.patrons(self.campaign), party.followers(self.campaign))
        self.app.sheet = PlayerLink(self.app, lambda _: card, lambda _: None)
