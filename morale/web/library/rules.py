"""The Rules screen."""

from htpy import Node, a, div, h2, li, nav, p, section, small, table, tbody, td, th, thead, tr, ul

from morale.core.check import Term
from morale.core.inputs import Values
from morale.engine import reference
from morale.engine.game import Procedure, Table
from morale.engine.registry import as_played, entry_of, game_of, preset, rule_set
from morale.store.links.address import Address, read_address
from morale.web.widgets.parts import TO_MORE, Back, Ui, bar, edit_game, picker
from morale.web.widgets.screen import App, Event, Screen


def open_at(app: App, address: Address) -> Screen:
    if address.path[1:] == ("compare",):
        from morale.web.library.compare import CompareScreen  # It loads every game.

        return CompareScreen(app)
    id, fields = (
        ("/".join(address.path[1:]), address.query) if address.path[1:] else preset(app.shelf.last_game)
    )
    return RulesScreen(app, rule_set(id), dict(fields))


class RulesScreen(Screen):
    tab = "more"

    def __init__(self, app: App, rules: Procedure, asked: dict[str, str]) -> None:
        super().__init__(app)
        self.rules, self.asked = rules, asked
        self.address = Address(("rules", *rules.id.split("/")), asked)
        # The arrow leads to the check that these rules were opened from, or else to More.
        before = app.screen
        self.back: Back = before.back if isinstance(before, RulesScreen) else TO_MORE
        if before.tab == "check":
            self.back = ("Check", str(before.address))
        self.title = f"{as_played(rules.id, self._table()).title} rules"

    def _table(self) -> Values:
        """This device's house rules, under whatever the address says."""
        entry = entry_of(self.rules.id, self.asked)
        return self.rules.situation.of(self.table.opening(entry)[1] | self.asked).table_values()

    def render(self) -> Node:
        played = self._table()
        return _page(
            as_played(self.rules.id, played),
            played,
            self.table.offered(self.rules, played),
            self.back,
            self.app.shelf.recent_games,
        )

    def on_rules(self, event: Event) -> None:
        """Another game's page for the same roll, if it has that roll."""
        game, fields = preset(event.arg)
        roll = [self.rules.route] if self.rules.route in game_of(game).procedures else []
        self.app.go(Address(("rules", game, *roll), fields), push=False)

    def on_choose(self, event: Event) -> None:
        self.app.go(read_address(event.arg), push=False)


def _cell(text: str) -> Node:
    way = text.rpartition(" ")[2]
    return td(class_=way in ("helps", "hurts") and f"effect {way}")[text]


def _table(found: Table) -> Node:
    return section(".card")[
        h2[found.title],
        table[
            thead[tr[(th(scope="col")[cell] for cell in found.head)]],
            tbody[(tr[th(scope="row")[first], map(_cell, rest)] for first, *rest in found.rows)],
        ],
    ]


def _page(
    rules: Procedure, played: Values, named: tuple[Term, ...], back: Back, recent: tuple[str, ...]
) -> Node:
    rulings, house = reference.rulings(rules, played), reference.in_force(rules, played, named)
    entry = entry_of(rules.game_id, dict(played))
    pages: dict[tuple[str, ...], str] = {(): "Morale"}
    pages |= {(name,): name.capitalize() for name in game_of(rules.game_id).procedures}
    links = {
        name: str(Address(("rules", rules.game_id, *page), preset(entry)[1])) for page, name in pages.items()
    }
    tabs = (
        a(
            href=link,
            aria_current=name.lower() == rules.roll_name and "true",
            data_do=Ui.choose,
            data_arg=link,
        )[name]
        for name, link in links.items()
    )
    common = reference.COMMON if rules.route == "check" else ()
    prose = (p[line] for line in (rules.how, rules.when, reference.followers(rules, played)) if line)
    return div(".page.reference", id=f"rules-{rules.id}")[
        bar("Rules", back=back, end=picker("rules", entry, Ui.rules, recent)),
        len(pages) > 1 and nav(".procedures", aria_label="Which roll")[tabs],
        div(".row")[h2[rules.title], edit_game(rules.game_id, "link-row edit-game")],
        rules.route == "check" and a(".link-row", href="#/rules/compare")["Compare the games' odds"],
        div(".columns")[
            section(".card")[prose, bool(common) and ul[(li[line] for line in common)]],
            _table(house) if house.rows else None,
            map(_table, reference.tables(rules, played)),
            rulings
            and section(".card")[
                h2["Rulings"],
                p(".aside")["Where the sources leave a gap, this is how Morale reads them."],
                ul[(li[ruling.text, " ", small[ruling.reason]] for ruling in rulings)],
            ],
            rules.credit and section(".card")[h2["Credits"], p[rules.credit]],
        ],
    ]
