"""The two ways to a new game: change another, or bring a file."""

from htpy import Node, a, div, h2, input, label, nav, p, section, textarea

from morale.core.errors import MoraleError
from morale.engine.game_file import builtin, compile_game, parse
from morale.engine.registry import OWN, RULE_SETS
from morale.store.links.address import find_link
from morale.web.games import Do
from morale.web.games.last_step import TO_GAMES, keep_and_open
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.parts import action, bar, error
from morale.web.widgets.screen import App, Event, Screen

MOST_BYTES = 1_000_000


class NewGame(Screen):
    tab = "more"
    title = "A game of your own"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.starts = {id: name for id, name in RULE_SETS.items() if builtin(id)}
        self.text = self.problem = ""
        # The page leaves a box as it was typed, so a chosen file's text needs a new one.
        self.boxes = 0

    @property
    def draft_key(self) -> str:
        return "games.new"

    def snapshot(self) -> Snapshot:
        return {"text": self.text} if self.text.strip() else {}

    def resume(self, left: Snapshot) -> None:
        self.text = str(left["text"])

    def on_game_text(self, event: Event) -> None:
        self.text, self.problem = event.value, ""

    def on_game_file(self, event: Event) -> None:
        self.on_game_text(event)
        self.boxes += 1

    def on_keep_game(self, event: Event) -> None:
        if len(self.text.split()) == 1 and (link := find_link(self.text)):
            self.text = ""
            return self.app.follow(link)
        try:
            if not self.text.strip():
                raise MoraleError("Paste a game file here or choose one, or start from a game above.")
            data = parse(self.text)
            compile_game(data, OWN)
        except MoraleError as mistake:
            self.problem, self.app.focus = str(mistake), "game-file-mistake"
            return None
        return keep_and_open(self, data)

    def render(self) -> Node:
        return div("#new-game.page.narrow")[
            bar(self.title, back=TO_GAMES),
            section(".card")[
                h2["Start from a game"],
                p(".aside")["Pick the nearest to yours, and change it."],
                nav(".game-starts", aria_label="Start from")[
                    (a(".button", href=f"#/games/from/{id}")[name] for id, name in self.starts.items())
                ],
            ],
            section(".card")[
                h2["Or bring a file"],
                textarea(
                    ".game-text",
                    id=f"game-text-{self.boxes}",
                    data_text=Do.game_text,
                    data_testid="paste",
                    rows="4",
                    spellcheck="false",
                    autocapitalize="off",
                    aria_label="A game file's text",
                    placeholder="Paste a game file here",
                )["\n", self.text],  # HTML drops the first line break of a box.
                self.problem and div("#game-file-mistake", tabindex="-1")[error(self.problem)],
                div(".buttons")[
                    label(".button.file")[
                        "Choose a file…",
                        input(type="file", data_file=Do.game_file, data_most=str(MOST_BYTES)),
                    ],
                    action(Do.keep_game, style="primary" if self.text.strip() else "", data_testid="keep")[
                        "Keep it"
                    ],
                ],
            ],
        ]
