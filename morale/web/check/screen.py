"""The Check screen: how an address opens it, and what each tap on it does."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from htpy import Node

from morale.core.bands import Effect
from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.engine import panic
from morale.engine.head_counts import KILLED, counted_exchange, counts_heads
from morale.engine.registry import OWN, game_of, preset, rule_set
from morale.engine.subject import Subject
from morale.store.links import carried_game
from morale.store.links.address import ROLLS, Address, read_address
from morale.store.links.quick_check import read_total, written_dice
from morale.store.records.campaign import StoredCampaign
from morale.store.records.games import list_game
from morale.store.records.settings import recall, remember
from morale.web.check import rolls, view
from morale.web.check.form import CheckForm
from morale.web.widgets.box import figures
from morale.web.widgets.parts import AGAIN, own_rules
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.table import Table

if TYPE_CHECKING:
    from morale.store.links.card import Card
    from morale.web.check.hiring import Offers

# The rolls that are made for a creature from the box.
OF_CREATURES = ("check", "reaction")
# The draft that says which roll the Check tab was left on.
LAST_ROLL = "check-tab"


def _blank(app: App, entry: str, route: str) -> "CheckScreen":
    """Under this table's house rules. A game that lacks that roll shows its morale check."""
    id, fields = Table(app.shelf).opening(entry)
    if route in game_of(id).procedures:
        return CheckScreen(app, rule_set(f"{id}/{route}"), preset(entry)[1])
    return CheckScreen(app, rule_set(id), fields)


def _as_left(app: App, entry: str, route: str) -> "CheckScreen":
    screen = _blank(app, entry, route)
    app.drafts.resume(screen)
    screen.choose(entry)
    return screen


def open_at(app: App, address: Address) -> Screen:
    route, entry = "".join(address.path[:1]) or "check", app.shelf.last_game
    roll = "" if route == "check" else f"/{route}"
    if len(address.path) > 2 or "/" in "".join(address.path):
        raise MoraleError(f"Its link looks like #/{route}/bx?other=1.")
    if len(address.path) == 2:
        id, query = address.path[1], dict(address.query)
        if id.startswith(OWN) and (game := query.pop(carried_game.FIELD, "")):
            id = carried_game.receive_packed(game, id)
        screen = CheckScreen(app, rule_set(id + roll), query)
        if app.drafts.get(screen.draft_key).get("address") == str(screen.address):
            app.drafts.resume(screen)
        screen.last_kept = screen.snapshot()  # A link replaces no draft, until it is worked on.
        return screen
    if address.query:
        id, edition = preset(entry)
        return CheckScreen(app, rule_set(id + roll), edition | dict(address.query))
    # A new visit has already shown a blank form, and a tap may be waiting on it.
    if app.starting:
        return _blank(app, entry, route)
    left_on = app.drafts.get(LAST_ROLL).get("route")
    return _as_left(app, entry, str(left_on) if route == "check" and left_on in ROLLS else route)


class CheckScreen(CheckForm):
    tab = "check"

    @property
    def _missing(self) -> dict[str, str]:
        return self.table.missing(self.rules.id, self.quick.situation.table_values())

    def on_own_rules(self, event: Event) -> None:
        self.fill(self._missing)

    def render(self) -> Node:
        self.refresh()
        self._follow_employer()
        still = [
            self.fields[name].label for name, text in self.inherited.items() if self.draft.get(name) == text
        ]
        notes = [f"Still set from before: {', '.join(still)}."] if still else []
        waiting = (
            "Tap a creature in the list." if self.choosing else self.question and "Answer the question above."
        )
        above = (
            [self._missing and own_rules(), self.box("check"), self.report(*notes)]
            if self.rules.route in OF_CREATURES
            else self._employers()
        )
        return view.screen(
            self.quick,
            self.draft,
            [view.other_game(self.rules.game_id), above],
            self.table.offered(self.rules, self.quick.situation.table_values()) + self.visiting,
            pad=self.pad,
            waiting=waiting or None,
            typed=self.typed,
            hired=self._hired,
            sample=not recall(self.app.host.storage, "sample"),
            rolls=rolls.earlier(self.app.drafts, self.rolled),
            recent=self.app.shelf.recent_games,
        )

    def on_list_game(self, event: Event) -> None:
        list_game(self.app.database, self.rules.game_id)
        self.app.shelf.last_game = self.rules.game_id
        self._read(self.draft)
        self.app.say(f"“{self.rules.title}” is now among your games.")

    def on_set(self, event: Event) -> None:
        self.choosing = False
        entry = self.quick.entry
        if self.rules.patronage and event.arg == self.rules.patronage.factor:
            self.employer = ""
        self.fill({event.arg: event.value})
        if event.arg in KILLED and counts_heads(self.rules):
            self.fill({"exchange": counted_exchange(self.quick.situation)})
        if self.quick.entry != entry:
            self.app.shelf.last_game = self.quick.entry
        elif self.fields[event.arg].table:
            self.table.change(self.rules.id, {event.arg: event.value})

    def on_rules(self, event: Event) -> None:
        self.app.shelf.last_game = event.arg
        if preset(event.arg)[0] == self.rules.game_id:
            self.choose(event.arg)
            self.app.finder.prefer(game_of(self.played.id).book)
        else:
            self.app.screen = other = _as_left(self.app, event.arg, self.rules.route)
            self._pass_on(other)
            self.app.finder.prefer(game_of(other.played.id).book)

    def on_procedure(self, event: Event) -> None:
        self.app.screen = other = _as_left(self.app, self.quick.entry, event.arg)
        if self.rules.route in OF_CREATURES and other.rules.route in OF_CREATURES:
            self._pass_on(other)
        other.mark_tab()
        self.app.host.set_address(str(other.address), push=True)

    def mark_tab(self) -> None:
        """The Check tab will come back to this roll."""
        self.app.drafts.put(LAST_ROLL, {"route": self.rules.route})

    def _pass_on(self, other: "CheckScreen") -> None:
        """Who it is stays the same in another game, or for another roll."""
        same = other.quick.subject == self.quick.subject and other.rules.game_id == self.rules.game_id
        if self.taken and same and other.taken and other.taken[0].creature == self.taken[0].creature:
            return
        self.hand_over(other)
        if not self.taken and self.quick.subject.name not in ("", other.quick.subject.name):
            other.taken = None
            other.fill({name: self.draft.get(name, "") for name in Subject.fields})

    def on_read_rules(self, event: Event) -> None:
        self.mark_tab()
        self.app.go(read_address(event.arg))

    def on_no_sample(self, event: Event) -> None:
        remember(self.app.host.storage, "sample", "seen")

    @property
    def _hirers(self) -> StoredCampaign:
        """The campaign that one who accepts an offer joins."""
        return self.app.shelf.for_game(self.quick.entry)

    def _offers(self) -> "Offers":
        from morale.web.check.hiring import offers

        return offers(self._hirers, self.quick.rules)

    def _employers(self) -> Node:
        if not self.rules.patronage:
            return None
        from morale.web.check.hiring import employers

        return employers(self._offers(), self.employer)

    def _follow_employer(self) -> None:
        """The next roll uses the patron's Charisma as it is now. One that has been made stands."""
        if self.employer and not self.quick.result:
            if not (offer := self._offers().get(self.employer)):
                self.employer = ""
            elif any(self.draft.get(name) != text for name, text in offer[1].items()):
                self.fill(offer[1])

    def on_employer(self, event: Event) -> None:
        if offer := self._offers().get(event.arg):
            self.employer = event.arg
            self.fill(offer[1])

    @property
    def _hired(self) -> bool:
        """Whether the offer on show has been taken up."""
        key = rolls.offer(self.app.drafts, self.rolled).follower
        return bool(key and self._hirers.label(key))

    def on_hire(self, event: Event) -> None:
        from morale.play.campaign.party import hire

        if (band := self.quick.band) and band.effect is Effect.JOINS and not self._hired:
            campaign, rule = self._hirers, self.rules.patronage
            factors = tuple(
                each for each in self.quick.situation.written().items() if rule and each[0] == rule.factor
            )
            key = hire(campaign, self.quick.subject.name, band.bonus, self.employer, factors)
            self.app.shelf.choose(campaign)
            rolls.note_offer(self.app.drafts, self.rolled, rolls.Offer(self.employer, key))
            # The next offer begins with a clean form.
            self._read({name: text for name, text in self._form.items() if name != "name"})
            self.app.drafts.keep(self)
            self.app.host.set_address(str(self.address), push=False)
            self.app.go(Address(("followers",), {}))

    def on_bring_back(self, event: Event) -> None:
        self.app.go(read_address(event.arg))

    def on_reset(self, event: Event) -> None:
        self.taken, self.choosing, self.employer = None, False, ""
        self._read(_blank(self.app, self.quick.entry, self.rules.route).draft)
        self.app.host.set_address(str(self.address), push=True)  # Back undoes it.

    def on_drop_errors(self, event: Event) -> None:
        bad = {error.field for error in self.quick.errors}
        self._read({name: text for name, text in self._form.items() if name not in bad})

    def on_clear(self, event: Event) -> None:
        self._read(self._form)
        self.app.focus = "roll"

    def on_pad(self, event: Event) -> None:
        self.pad = not self.pad
        self.app.focus = "total-entry" if self.pad and event.value != AGAIN else ""

    def on_roll(self, event: Event) -> None:
        if self._ready():
            self._show(self.quick.check.roll(self.app.rng))
            if self.quick.course:
                self.on_panic_roll(event)

    def on_total(self, event: Event) -> None:
        first, rolled = self.quick.result, self.rolled
        if self._ready():
            self.rolled = rolled if event.arg else ""
            self._show(read_total(self.quick.check, event.value, first if event.arg else None))

    def _ready(self) -> bool:
        """Clears the dice. A misspelt field stays, since a roll without it would be against the wrong score."""
        self.insist()
        dice = ("roll", "faces", *panic.Rolls.fields, *(then.field for then in self.quick.check.follow_ups))
        self._read({name: text for name, text in self.draft.items() if name not in dice})
        self._follow_employer()
        return not self.quick.errors and not self.quick.check.certain

    def _show(self, result: Result) -> None:
        self._read(self._form | written_dice(result), thrown=True)
        if result.band.effect is Effect.JOINS:
            rolls.note_offer(self.app.drafts, self.rolled, rolls.Offer(self.employer))
        # What follows brings its own dice.
        self.pad = self.pad and not result.band.then and result.band.effect is not Effect.PANICS

    def _set_rolls(self, dice: panic.Rolls) -> None:
        rest = {name: text for name, text in self.draft.items() if name not in panic.Rolls.fields}
        self._read(rest | dice.written(), thrown=True)

    def on_panic_roll(self, event: Event) -> None:
        if self.quick.course and self.quick.victim:
            self._set_rolls(panic.roll_next(self.quick.victim, self.quick.rolls, self.app.rng))

    def on_panic_die(self, event: Event) -> None:
        if self.quick.course and self.quick.victim:
            self._set_rolls(panic.with_die(self.quick.victim, self.quick.rolls, event.value))

    def on_panic_undo(self, event: Event) -> None:
        self._set_rolls(panic.without_last(self.quick.rolls))

    def on_save_target(self, event: Event) -> None:
        self._set_rolls(panic.with_target(self.quick.rolls, event.value))

    def on_carry_on(self, event: Event) -> None:
        self.insist()
        if not self.quick.errors:
            if self.taken and (at := self.app.finder.position(self.taken[0])) is not None:
                self.app.finder.use({at: self.quick.subject.name})
            address, left_behind = self.quick.carried_on()
            if self.taken and address.path[0] == "fight":
                from morale.play.fight.entrants import printed_line

                address = address._replace(
                    query={**address.query, "line": printed_line(self.taken[0].creature)}
                )
            self.app.go(address)
            if left_behind:
                self.app.say("Losses and numbers now follow the fight: mark the fallen on the rows.")

    def on_fight(self, event: Event) -> None:
        """After a hostile reaction. The game's morale form reads the creature, unseen, and starts the fight."""
        from morale.web.check.score_sheet import ScoreSheet

        morale = _as_left(self.app, self.quick.entry, "check")
        # The Morale tab may hold this very creature, with a score that was typed or corrected.
        name = self.quick.subject.name
        known = bool(name) and morale.quick.subject.name == name and not morale.quick.errors
        if known and self.taken:
            known = bool(morale.taken and morale.taken[0].creature == self.taken[0].creature)
        elif known:
            known = bool(morale.taken or morale.draft.get(morale.rules.score_field))
        if not known:
            morale = _blank(self.app, self.quick.entry, "check")
            self.hand_over(morale)
        morale.fill({name: self.draft.get(name, "") for name in Subject.fields})

        def start(score: Mapping[str, str]) -> None:
            morale.fill(score)
            morale.on_carry_on(event)

        if (known or self.taken) and not morale.question:
            start({})
        else:
            printed = figures(self.taken[0].creature) if self.taken else ""
            self.app.sheet = ScoreSheet(
                self.app, name, morale.fields[morale.rules.score_field], printed, start
            )

    def on_copy_link(self, event: Event) -> None:
        from morale.web.widgets.share import RefereeLink

        self.insist()
        holds = "The whole check, with its score and dice: for a co-referee, or a follower's player."
        self.app.sheet = RefereeLink(self.app, str(self._with_game(self.quick.address)), holds)

    def live_card(self) -> "Card | None":
        """A check that needs no roll waits for Show players, or the window would tell of its score as it was typed."""
        from morale.web.check.card import check_card
        from morale.web.widgets.share import PlayerLink

        if isinstance(self.app.sheet, PlayerLink):
            return self.app.sheet.card
        band = self.quick.band
        return check_card(self.quick, band, reveal=False) if band and self.quick.result else None

    def on_show_players(self, event: Event) -> None:
        from morale.web.check.card import check_card
        from morale.web.widgets.share import PlayerLink, reveal

        if band := self.quick.band:
            self.app.sheet = PlayerLink(
                self.app,
                lambda chosen: check_card(self.quick, band, reveal=chosen.get("reveal") == "1"),
                lambda chosen: reveal(chosen.get("reveal") == "1"),
            )
