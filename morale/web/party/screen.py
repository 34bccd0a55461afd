"""The Party screen: the player characters, and their followers by patron."""

from collections.abc import Mapping

from htpy import Node, div, p, small

from morale.core.bands import Effect
from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.fields import Number
from morale.core.inputs import Values
from morale.engine import panic
from morale.engine.registry import entry_of, game_of, name_of, preset, rule_set
from morale.play.campaign import party
from morale.play.campaign.places import party_of
from morale.play.campaign.prisoners import with_the_party
from morale.play.campaign.state import PARTY
from morale.play.party.followers import Follower, HistoryEntry, Patron
from morale.play.party.loyalty_rolls import AFTER_ADVENTURE, PERIL, Trial, trial
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.party import Do, view
from morale.web.party.card import party_card
from morale.web.party.pay import PaySheet
from morale.web.party.prisoners import held, lot_of
from morale.web.party.sheets import FollowerSheet, PatronSheet
from morale.web.widgets.parts import Ui, action, bar, icon_button
from morale.web.widgets.prisoner_sheet import PrisonerSheet
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu
from morale.web.widgets.undoing import LoggedScreen
from morale.web.widgets.unreadable import unreadable

PLAYERS = Number("Player characters", 0, 50).named("players", 0)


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
    title = "Party"
    key = PARTY

    def __init__(self, app: App, address: Address, campaign: StoredCampaign | None) -> None:
        """With no `campaign`, it shows the current one."""
        super().__init__(app)
        self.address, self._campaign, self.opened = address, campaign, ""
        self.shows_gone = False
        game_of(self.rules)  # An own game that cannot be opened says so now, and not while it is drawn.

    @property
    def campaign(self) -> StoredCampaign:
        return self._campaign or self.app.shelf.current

    def refresh(self) -> None:
        """Another tab may have begun this game's campaign."""
        if self._campaign and not self._campaign.made:
            self._campaign = self.app.shelf.for_game(self._campaign.settings.game)

    @property
    def rules(self) -> str:
        return preset(self.campaign.settings.game)[0]

    @property
    def played_under(self) -> Values:
        """The edition and house rules."""
        fields = self.table.opening(self.campaign.settings.game)[1]
        return rule_set(self.rules).situation.of(fields).table_values()

    @property
    def _keeps_followers(self) -> bool:
        tracker = game_of(self.rules).tracker
        return bool(tracker and tracker.service)

    def _trials(self, followers: Mapping[str, Follower], occasion: str) -> dict[str, Trial]:
        serving, table = ((key, each) for key, each in followers.items() if each.serving), self.played_under
        return {key: found for key, each in serving if (found := trial(each, table, occasion))}

    def _followers(self, patrons: Mapping[str, Patron], followers: Mapping[str, Follower]) -> Node:
        if not self._keeps_followers:
            return p(".when")[
                "This game has no rules for followers. Add them to the party’s side in a fight."
            ]
        if not patrons and not followers:
            return view.nobody()
        return [
            view.households(
                patrons, followers, self.played_under, self.opened, party.sieges_of(self.campaign, followers)
            ),
            view.gone(followers, self.played_under, self.opened, shown=self.shows_gone),
        ]

    def render(self) -> Node:
        campaign = self.campaign
        patrons, followers = party.patrons(campaign), party.followers(campaign)
        damaged = campaign.damaged("patron") | campaign.damaged("follower")
        serves = any(each.serving for each in followers.values())
        adds = bool(patrons or followers) and self._keeps_followers
        game, name = name_of(campaign.settings.game), campaign.settings.name
        return div("#followers.split.game")[
            div(".page")[
                bar(
                    self.title,
                    name if game in name else f"{name} · {game}",
                    end=serves and icon_button(Ui.menu, "menu", "Menu"),
                ),
                view.player_characters(party_of(campaign)),
                [unreadable(key, label.title) for key, label in damaged.items()],
                held(with_the_party(campaign)),
                self._followers(patrons, followers),
            ],
            self.dock(onward=adds and action(Do.ask_add, style="primary")["+ Add"]),
        ]

    def on_menu(self, event: Event) -> None:
        items = [
            action(Do.pay)["Pay", small["Record a payment to all who serve"]],
            bool(self._trials(party.followers(self.campaign), AFTER_ADVENTURE))
            and action(Do.end_adventure)["End of the adventure", small["Roll for each, to see who stays"]],
        ]
        self.app.sheet = Menu(self.app, "Followers", div(".menu")[items])

    def _count(self, players: int) -> None:
        party.count_players(self.campaign, players)
        self.app.shelf.choose(self.campaign)

    def on_count_players(self, event: Event) -> None:
        if event.value.strip():
            self._count(PLAYERS.read(event.value))

    def on_more_players(self, event: Event) -> None:
        players = (party_of(self.campaign).players or 0) + int(event.arg)
        self._count(min(max(players, PLAYERS.low), PLAYERS.high))

    def on_reputation(self, event: Event) -> None:
        party.set_reputation(self.campaign, prisoners_killed=event.value == "1")
        self.app.shelf.choose(self.campaign)

    def on_prisoners(self, event: Event) -> None:
        self.app.sheet = PrisonerSheet(self.app, self.campaign, lot_of(event.arg))

    def on_ask_add(self, event: Event) -> None:
        self.app.sheet = Menu(self.app, "Add to the party", view.additions())

    def on_show_gone(self, event: Event) -> None:
        self.shows_gone = not self.shows_gone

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

    def _trial(self, key: str, occasion: str) -> Trial:
        chosen = {each: who for each, who in party.followers(self.campaign).items() if each == key}
        if not (found := self._trials(chosen, occasion)):
            raise MoraleError("That follower no longer serves.")
        return found[key]

    def _record(self, title: str, rolled: Mapping[str, tuple[Trial, Result]]) -> None:
        entries = {key: test.entry(result) for key, (test, result) in rolled.items()}
        party.note(self.campaign, entries)
        shown = [
            view.Tested(test.follower.name, result, entries[key].kind == "quit", self._panic(test, result))
            for key, (test, result) in rolled.items()
        ]
        self.app.sheet = Menu(self.app, title, view.results(shown))

    def _panic(self, test: Trial, result: Result) -> Node:
        if result.band.effect is not Effect.PANICS or not test.rules.victim:
            return None
        who = test.rules.victim(test.rules.situation.of(test.values))
        return view.one_panics(who, panic.roll_next(who, panic.Rolls(), self.app.rng))

    def on_test(self, event: Event) -> None:
        test = self._trial(event.arg, PERIL)
        self._record("In peril", {event.arg: (test, test.check.roll(self.app.rng))})

    def _ask(self, key: str, occasion: str) -> None:
        from morale.web.widgets.roll_sheet import RollSheet

        test = self._trial(key, occasion)
        title = f"{test.cause.label}: {test.follower.name}" if test.cause else f"Check {test.follower.name}"

        def record(result: Result) -> None:
            self._record(title, {key: (test._replace(values=sheet.draft), result)})

        self.app.sheet = sheet = RollSheet(self.app, title, test.rules, test.values, record)

    def on_ask_test(self, event: Event) -> None:
        self._ask(event.arg, PERIL)

    def on_occasion(self, event: Event) -> None:
        occasion, _, key = event.arg.partition(" ")
        self._ask(key, occasion)

    def on_end_adventure(self, event: Event) -> None:
        if not (trials := self._trials(party.followers(self.campaign), AFTER_ADVENTURE)):
            raise MoraleError("Nobody is left to check.")
        rolled = {key: (test, test.check.roll(self.app.rng)) for key, test in trials.items()}
        self._record("End of the adventure", rolled)

    def on_show_players(self, event: Event) -> None:
        from morale.web.widgets.share import PlayerLink

        card = party_card(party.patrons(self.campaign), party.followers(self.campaign))
        self.app.sheet = PlayerLink(self.app, lambda _: card, lambda _: None)
