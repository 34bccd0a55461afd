"""What surrounds every screen."""

from htpy import Node, a, div, fragment, h2, p

from morale.web.widgets.icons import icon
from morale.web.widgets.parts import Ui, action, bar, error, kept, picker

# Each tab's word, and the routes that stand under it. The first is where it leads.
TABS = {
    "check": ("Check", "check reaction hiring loyalty obedience"),
    "play": ("Play", "campaign fight siege adventure"),
    "party": ("Party", "followers retinue"),
    "more": ("More", "more saved rules creatures house games"),
}


@kept
def tabs(current: str) -> Node:
    return [
        a(href=f"#/{routes.split()[0]}", data_routes=routes, aria_current=tab == current and "page")[
            icon(tab), word
        ]
        for tab, (word, routes) in TABS.items()
    ]


def notice(problem: str, news: str, can_undo: bool) -> Node:
    undo = can_undo and action(Ui.undelete)["Undo"]
    return error(problem) or (news and div(".toast")[p[news], undo])


@kept
def warning(problem: str) -> Node:
    return (
        problem
        and p[f"{problem} Play goes on, but it is not being saved. ", a(href="#/saved")["Back it up"], "."]
    )


def sheet(title: str, body: Node, problem: str) -> Node:
    return fragment[
        div(".sheet-top")[
            div(".row")[
                h2("#sheet-title")[title], action(Ui.close, style="close", aria_label="Close")[icon("close")]
            ],
            error(problem),
        ],
        div(".stack")[body],
    ]


def lost(message: str, record: str | None) -> Node:
    return div("#lost.page")[
        bar("That link did not open"),
        error(message),
        record and action(Ui.download, record, "wide")["Download it as it is"],
        record
        and a(".link-row", href=f"#/{record.rpartition('/')[2].partition(':')[0]}/new")["Start a new one"],
        picker("check", ""),
    ]


def broken(can_undo: bool) -> Node:
    return div("#broken.page")[
        bar("This screen cannot be shown"),
        can_undo and action(Ui.undo, style="wide")["Undo the last step"],
        a(".link-row", href="#/saved")["Backup and bin"],
    ]
