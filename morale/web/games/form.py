"""The screen on which a game is changed."""

from copy import deepcopy

from htpy import Node, div, p

from morale.core.bands import Band
from morale.core.check import Check
from morale.core.errors import MoraleError, quoted
from morale.engine.game_file import builtin, compile_game
from morale.engine.game_file.entries import LONGEST_NAME
from morale.engine.registry import OWN, fault_in, name_of, own_data
from morale.web.games import Do, draft
from morale.web.games.draft import Data
from morale.web.games.form_view import Form
from morale.web.games.last_step import TO_GAMES, keep_and_open
from morale.web.games.mistakes import Mistake, explain
from morale.web.widgets.confirmation import Sure
from morale.web.widgets.drafts import Snapshot, texts
from morale.web.widgets.odds import odds
from morale.web.widgets.parts import Ui, action, bar, error
from morale.web.widgets.screen import App, Event, Screen


def _opening(id: str, editing: bool) -> Data:
    if fault := fault_in(id):
        raise MoraleError(f"{fault} Save it as a file from Your games, and mend that.")
    own = deepcopy(own_data(id))
    if not (data := own or (None if editing else builtin(id))):
        raise MoraleError(f"There is no game {quoted(id)} to change on this device.")
    if not editing:
        data["name"] = f"{'Copy of' if own else 'My'} {name_of(id)}"[:LONGEST_NAME].strip()
    return data


class GameForm(Screen):
    """It edits the game `id`, or else makes a new one that starts from it."""

    tab = "more"

    def __init__(self, app: App, id: str, *, editing: bool) -> None:
        super().__init__(app)
        self.id, self.editing = id, editing
        self.title = "Edit your game" if editing else "A game of your own"
        # Of each roll, as the game last compiled: its usual check, and its outcomes.
        self.checks: dict[str, Check] = {}
        self.words: dict[str, dict[str, Band]] = {}
        self._start()

    def _start(self) -> None:
        self.opened_with = _opening(self.id, self.editing)
        self.data = deepcopy(self.opened_with)
        # The very text of each field that was typed in, by path.
        self.typed: dict[str, str] = {}
        self._compile()

    def _compile(self) -> None:
        self.mistake: Mistake | None = None
        try:
            game = compile_game(draft.finished(self.data), OWN)
        except MoraleError as problem:
            self.mistake = explain(problem, self.data)
            return
        rolls = {"morale": game.morale} | {name: made() for name, made in game.procedures.items()}
        for name in rolls.keys() & draft.OUTCOMES.keys():
            self.checks[name] = rolls[name].assess(rolls[name].situation.sift({})[0])
            self.words[name] = {band.outcome: band for band in rolls[name].bands}

    @property
    def draft_key(self) -> str:
        return f"games.{'edit' if self.editing else 'from'}.{self.id}"

    def snapshot(self) -> Snapshot:
        return {} if self.data == self.opened_with else deepcopy({"data": self.data, "typed": self.typed})

    def resume(self, left: Snapshot) -> None:
        data, typed = deepcopy(left["data"]), texts(left["typed"])
        # A damaged draft fails here, before any of it is taken up.
        Form(draft.finished(data), typed, {}, None).render(None)
        self.data, self.typed = data, typed
        self._compile()

    def refresh(self) -> None:
        """A form with no edits follows those of another tab."""
        if self.editing and self.data == self.opened_with and own_data(self.id) not in (None, self.data):
            self._start()

    def _forget_typing(self, under: str) -> None:
        self.typed = {path: text for path, text in self.typed.items() if not path.startswith(under)}

    def on_set(self, event: Event) -> None:
        path = event.arg
        draft.put(self.data, path, event.value)
        if path == "morale.roll":
            self._forget_typing("morale.")
        elif path.endswith(".outcome"):
            self._forget_typing(path.removesuffix("outcome"))
        else:
            self.typed[path] = event.value
        self._compile()

    def on_add_row(self, event: Event) -> None:
        self.app.focus = f"game-{draft.add(self.data, event.arg)}"
        self._compile()

    def on_remove_row(self, event: Event) -> None:
        draft.remove(self.data, event.arg)
        self._forget_typing(event.arg.rpartition(".")[0] or event.arg)
        self._compile()

    def on_start_over(self, event: Event) -> None:
        body = p["The form goes back to how it began."]
        self.app.sheet = Sure(self.app, "Discard your changes?", body, "Discard them", "danger", self._start)

    def on_keep_game(self, event: Event) -> None:
        if self.mistake:
            self.app.focus = f"game-{self.mistake.path}"
            raise MoraleError("Not kept yet: there is a mistake to mend first.")
        keep_and_open(self, draft.finished(self.data), self.id if self.editing else "")

    def _in_place_of_odds(self, mistake: Mistake, form: Form) -> Node:
        if unseen := mistake.unseen_rule():
            return div(".problems")[
                error(f"This game has {unseen[1]}, which no longer fits its dice or its results."),
                action(Do.remove_row, unseen[0])["Drop it"],
            ]
        if form.mistake_under:
            return p(".odds.idle")[f"The odds return once “{form.mistake_under}” is mended."]
        return div(".problems")[error(mistake.words)]

    def render(self) -> Node:
        form = Form(self.data, self.typed, self.words, self.mistake)
        reaction = None if self.mistake else self.checks.get("reaction")
        waiting = p(".odds.idle")["No odds until the mistake is mended."]
        fields = form.render(odds(reaction, hooks=False) if reaction else waiting)
        line = name_of(self.id) if self.editing else f"Starting from {name_of(self.id)}"
        return div("#game-form.split")[
            div(".page", data_edit=Ui.set)[
                bar(self.title, line, TO_GAMES),
                fields,
                self.data != self.opened_with
                and action(Do.start_over, style="quiet wide")["Discard changes"],
            ],
            div(".dock", role="region", aria_label="Odds of the morale check")[
                self._in_place_of_odds(self.mistake, form) if self.mistake else odds(self.checks["morale"]),
                div(".buttons")[action(Do.keep_game, style="primary", data_testid="keep")["Keep this game"]],
            ],
        ]
