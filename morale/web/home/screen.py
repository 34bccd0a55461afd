"""A campaign's home: Continue, then its adventures, fights and sieges, and the recap."""

from collections.abc import Sequence

from htpy import Node, a, b, div, h2, p, section, small, span

from morale.engine.registry import name_of
from morale.play.campaign.adventures import adventure_of
from morale.play.campaign.state import Label, Settings, id_of, kind_of
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.store.records.shelf import SAMPLE
from morale.web.home import Do
from morale.web.home.backup import BackupPart, last_backup
from morale.web.home.campaigns import Campaigns
from morale.web.home.recap import Recap
from morale.web.home.saves import Listed, Saves, newest, row
from morale.web.widgets.at_large import AtLarge
from morale.web.widgets.icons import icon
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import Ui, action, bar
from morale.web.widgets.screen import App, Screen

# So many of the latest fights are looked at, and so many of those listed. The rest are under Saved.
RECENT, MOST_FIGHTS = 40, 4


def open_at(app: App, address: Address) -> Screen:
    return HomeScreen(app)


class HomeScreen(Screen):
    tab = "play"
    title = "Play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.recap = Recap(app)
        self.at_large = AtLarge(app)
        self.parts = (self.at_large, Campaigns(app), Saves(app), BackupPart(app), self.recap)

    def render(self) -> Node:
        campaign = self.app.shelf.current
        played, settings = newest(campaign, RECENT), campaign.settings
        of_kind = {kind: [each for each in played if kind_of(each[0]) == kind] for kind in NEW}
        homes = {key: adventure_of(label.place) for key, label in of_kind["fight"] if label.place}
        kept = {key for key, _ in of_kind["adventure"]}
        loose = [each for each in of_kind["fight"] if homes.get(each[0]) not in kept]
        adventures = [
            [
                row(campaign.id, key, label),
                _under_way(campaign, [f for f in of_kind["fight"] if homes.get(f[0]) == key]),
            ]
            for key, label in of_kind["adventure"]
        ]
        return div("#home.page.narrow")[
            bar("Play"),
            action(Do.campaigns, style="campaign-name", aria_haspopup="dialog")[
                span[b[settings.name], " ", small[_game(settings)]],
                icon("open"),
            ],
            _safari(),
            _continue(played, homes) if played else _first_steps(),
            campaign.id == SAMPLE and _sample(campaign),
            _section("adventure", adventures),
            _section(
                "fight",
                [row(campaign.id, *each) for each in loose[:MOST_FIGHTS]],
                len(of_kind["fight"]) > MOST_FIGHTS and a(".all", href="#/saved")["All fights"],
            ),
            self.at_large.render(),
            _section("siege", [row(campaign.id, *each) for each in of_kind["siege"]]),
            self.recap.render(),
            campaign.made and campaign.id != SAMPLE and self._backup(campaign),
        ]

    def _backup(self, campaign: StoredCampaign) -> Node:
        return div("#backup.row.card")[
            span[b["Backup"], small[last_backup(self.app, campaign)]],
            action(Do.back_up, campaign.id, "with-icon")[icon("backup"), "Back up"],
        ]


# Each kind's heading, and what it is for.
NEW = {
    "adventure": ("Adventures", "A module’s rooms, each a tap from its fight."),
    "fight": ("Fights", "Morale counts the losses, and says when to check."),
    "siege": ("Sieges", "Two armies’ morale, over weeks."),
}


def _game(settings: Settings) -> str:
    game = name_of(settings.game)
    return "campaign" if settings.name == game else f"{game} campaign"


def _section(kind: str, rows: Sequence[Node], more: Node = None) -> Node:
    heading, purpose = NEW[kind]
    return section(".shelf", id=f"{kind}s")[
        div(".row")[
            h2[heading], more, a(".new", href=f"#/{kind}/new", aria_label=f"New {kind}")[icon("add"), "New"]
        ],
        div(".saves")[rows] if rows else p(".when")[purpose],
    ]


def _under_way(campaign: StoredCampaign, fights: Listed) -> Node:
    rows = [row(campaign.id, key, label) for key, label in fights if not label.state][:MOST_FIGHTS]
    return rows and div(".within")[rows]


def _continue(played: Listed, homes: dict[str, str]) -> Node:
    """After a room's fight is over, play goes on in its adventure."""
    key, label = played[0]
    labels: dict[str, Label] = dict(played)
    if label.state and homes.get(key) in labels:
        key, label = homes[key], labels[homes[key]]
    return a(".continue", href=str(address_of(key)), data_testid="continue", id=f"continue-{id_of(key)}")[
        span[small["Continue"], b[label.title], small[label.line]], icon("onward")
    ]


def _first_steps() -> Node:
    return div(".empty.card")[
        h2["Nothing in play yet"],
        p["Whatever you run is kept here, from one evening to the next."],
        action(Ui.sample, style="primary")["Try a sample dungeon"],
    ]


def _sample(campaign: StoredCampaign) -> Node:
    return div(".row.when")[
        "Anything new goes in your own campaign.",
        action(Ui.delete, campaign.key, "quiet")["Delete the sample"],
    ]


def _safari() -> Node:
    return p(".card.banner.if-safari")[
        b["Safari erases this after a week away. "],
        "To keep it, tap Share and then Add to Home Screen, and restore a backup there. Or back up after each evening.",
    ]
