"""The card that stands in for a record that cannot be opened."""

from htpy import Node, div, p, section

from morale.play.campaign.state import kind_of
from morale.web.widgets.parts import Ui, action


def unreadable(name: str, title: str = "") -> Node:
    """`name` is its key in the database, and `title` what it was called, if that is known."""
    what = title or f"A saved {kind_of(name.rpartition('/')[2])[:20]}"
    return section(".card")[
        p[f"{what} cannot be opened: it is damaged, or from a newer Morale. It is kept as it is."],
        div(".choices")[
            action(Ui.download, name)["Download it"], action(Ui.delete, name, "danger")["Delete"]
        ],
    ]
