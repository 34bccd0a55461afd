"""Icons. The build takes each from Lucide, and writes them into the page once."""

from htpy import Element, Node, svg

use = Element("use")

# Ours, and Lucide's name for it.
ICONS = {
    "check": "dices",
    "play": "swords",
    "party": "users",
    "more": "menu",
    "back": "chevron-left",
    "onward": "chevron-right",
    "open": "chevron-down",
    "menu": "ellipsis",
    "add": "plus",
    "close": "x",
    "undo": "undo-2",
    "redo": "redo-2",
    "players": "eye",
    "hold": "pause",
    "blank": "eye-off",
    "adventure": "map",
    "siege": "castle",
    "backup": "download",
    "search": "search",
    "edit": "pencil",
}


def icon(name: str) -> Node:
    """Beside its word, or in a control that has an `aria-label`."""
    assert name in ICONS, name
    return svg(".icon", aria_hidden="true")[use(href=f"#icon-{name}")]
