"""The party's followers, by patron."""

from collections.abc import Mapping

from htpy import Node, a, details, div, h1, p, summary

from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.engine.registry import PICKER, RULE_SETS, WITH_FOLLOWERS, entry_of, preset, rule_set
from morale.engine.tracker import Wound
from morale.play.party.followers import Follower, HistoryEntry, Patron
from morale.play.party.loyalty_rolls import Occasion, Trial, trial
from morale.store.links.address import Address
from morale.store.records import followers as retinue
from morale.store.records.shelf import new_id
from morale.web.party import Do, view
from morale.web.party.card import retinue_card
from morale.web.party.pay import PaySheet
from morale.web.party.sheets import FollowerSheet, PatronSheet
from morale.web.widgets.parts import Ui, action, picker
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu

ENDING = "ending:"


def open_at(app: App, address: Address) -> Screen:
    if address.path[1:]:
        app.table.last_entry = entry_of(rule_set(address.path[1]).id, address.query)
    return RetinueScreen(app, address.path[0])


class RetinueScreen(Screen):
    tab = "fight"
    title = "Followers"

    def __init__(self, app: App, route: str) -> None:
        super().__init__(app)
        self.address, self.entry, self.opened = Address((route,), {}), app.table.last_entry, ""

    @property
    def rules(self) -> str:
        return preset(self.entry)[0]

    def _table(self, rules: str) -> Values:
        """The edition and house rules that a game's followers are tested under."""
        fields = self.app.table.opening(self.entry if rules == self.rules else rules)[1]
        return rule_set(rules).situation.of(fields).table_values()

    def _trials(self, followers: Mapping[str, Follower], occasion: Occasion) -> dict[str, Trial]:
        serving = ((key, each) for key, each in followers.items() if each.serving)
        return {
            key: found for key, each in serving if (found := trial(each, self._table(each.rules), occasion))
        }

    def _own(self, followers: Mapping[str, Follower]) -> Node:
        if self.rules not in WITH_FOLLOWERS:
            return p(".when")[
                f"{PICKER[self.entry]} has no retinue here. Add allies in the fight, or pick another game."
            ]
        patrons = retinue.patrons(self.app.shelf, self.rules)
        sources = (each.source for who in followers.values() for each in who.history)
        ended = max((source for source in sources if source.startswith(ENDING)), default="")
        return [
            view.households(patrons, followers, self._table(self.rules), self.opened)
            or p(".when")["Followers are kept here between fights, and join one in a tap."],
            div(".buttons.hiring")[
                action(Do.add, self.rules)["+ Follower"],
                action(Do.add_company, self.rules)["+ Company"],
                action(Do.patron)["+ Patron"],
            ],
            bool(followers)
            and div(".buttons")[
                any(each.serving for each in followers.values()) and action(Do.pay)["Pay"],
                action(Ui.show_players, data_testid="share-players")["Show players"],
            ],
            bool(self._trials(followers, "after_adventure"))
            and action(Do.end_adventure, style="wide")["End of the adventure"],
            ended and view.ending(ended, followers.values()),
        ]

    def _elsewhere(self, rules: str, followers: Mapping[str, Follower]) -> Node:
        """Folded away, so that a change of game never looks like a loss."""
        patrons = retinue.patrons(self.app.shelf, rules)
        return details(".card.fold.elsewhere", id=f"followers-{rules}")[
            summary[f"{len(followers):,} in {RULE_SETS[rules]}"],
            view.households(patrons, followers, self._table(rules), self.opened),
        ]

    def render(self) -> Node:
        games: dict[str, dict[str, Follower]] = {}
        for key, each in retinue.followers(self.app.shelf).items():
            games.setdefault(each.rules, {})[key] = each
        among = tuple(entry for entry in PICKER if preset(entry)[0] in WITH_FOLLOWERS)
        return div("#followers.page.narrow")[
            div(".row.heading")[h1["Followers"], div(".links")[a(href="#/fight")["To the fight"]]],
            picker("followers", self.entry, Ui.rules, among),
            self._own(games.pop(self.rules, {})),
            (self._elsewhere(rules, followers) for rules, followers in games.items()),
        ]

    def on_rules(self, event: Event) -> None:
        self.entry = self.app.table.last_entry = event.arg

    def on_storage(self, event: Event) -> None:
        """Another tab may have picked another game. The app has its own answer to give too."""
        self.entry = self.app.table.last_entry
        if answer := self.app.handler(event.action):
            answer(event)

    def on_open(self, event: Event) -> None:
        self.opened = "" if self.opened == event.arg else event.arg

    def _edit(self, key: str, follower: Follower) -> None:
        self.app.sheet = FollowerSheet(self.app, key, follower, self._table(follower.rules))

    def on_add(self, event: Event) -> None:
        self._edit(f"follower:{new_id()}", retinue.recruit(self.app.shelf, event.arg))

    def on_add_company(self, event: Event) -> None:
        self._edit(f"follower:{new_id()}", retinue.recruit(self.app.shelf, event.arg)._replace(company=1))

    def on_edit(self, event: Event) -> None:
        if follower := retinue.stored(self.app.shelf, event.arg):
            self._edit(event.arg, follower)

    def on_patron(self, event: Event) -> None:
        patron = retinue.patrons(self.app.shelf).get(event.arg, Patron("", self.rules))
        self.app.sheet = PatronSheet(self.app, event.arg or f"patron:{new_id()}", patron)

    def on_heal(self, event: Event) -> None:
        if follower := retinue.stored(self.app.shelf, event.arg):
            healed = HistoryEntry(kind="healed", hurt=-follower.now.lost, wound=Wound.NONE)
            retinue.note(self.app.shelf, {event.arg: healed})

    def on_take_on(self, event: Event) -> None:
        if (follower := retinue.stored(self.app.shelf, event.arg)) and follower.now.state == "left":
            retinue.note(self.app.shelf, {event.arg: HistoryEntry(kind="returned", state="serving")})

    def on_pay(self, event: Event) -> None:
        everyone = retinue.followers(self.app.shelf, self.rules)
        self.app.sheet = PaySheet(self.app, {key: each for key, each in everyone.items() if each.serving})

    def _in_peril(self, key: str) -> Trial:
        chosen = {each: who for each, who in retinue.followers(self.app.shelf).items() if each == key}
        if not (found := self._trials(chosen, "peril")):
            raise MoraleError("That follower no longer serves.")
        return found[key]

    def _record(self, title: str, source: str, rolled: Mapping[str, tuple[Trial, Result]]) -> None:
        entries = {key: test.entry(result) for key, (test, result) in rolled.items()}
        retinue.note(self.app.shelf, entries, source)
        shown = [
            (test.follower.name, result, entries[key].state == "left")
            for key, (test, result) in rolled.items()
        ]
        self.app.sheet = Menu(self.app, title, view.results(source, shown))

    def on_test(self, event: Event) -> None:
        test = self._in_peril(event.arg)
        self._record("In peril", f"test:{new_id()}", {event.arg: (test, test.check.roll(self.app.rng))})

    def on_ask_test(self, event: Event) -> None:
        from morale.web.widgets.roll_sheet import RollSheet

        test = self._in_peril(event.arg)
        title = f"Test {test.follower.name}"

        def record(result: Result) -> None:
            self._record(title, f"test:{new_id()}", {event.arg: (test, result)})

        self.app.sheet = RollSheet(self.app, title, test.rules, test.values, record)

    def on_end_adventure(self, event: Event) -> None:
        if not (trials := self._trials(retinue.followers(self.app.shelf, self.rules), "after_adventure")):
            raise MoraleError("Nobody is left to test.")
        rolled = {key: (test, test.check.roll(self.app.rng)) for key, test in trials.items()}
        self._record("End of the adventure", ENDING + new_id(), rolled)

    def on_take_back(self, event: Event) -> None:
        retinue.take_back(self.app.shelf, event.arg)
        self.app.sheet = None
        self.app.say("Undone.")

    def on_show_players(self, event: Event) -> None:
        from morale.web.widgets.share import PlayerLink

        shelf = self.app.shelf
        card = retinue_card(retinue.patrons(shelf, self.rules), retinue.followers(shelf, self.rules))
        self.app.sheet = PlayerLink(self.app, lambda _: card, lambda _: None)
