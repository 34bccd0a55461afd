"""Small pieces that many views use."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, ParamSpec

from htpy import Element, Node, a, button, details, div, fragment, h1, nav, p, small, span, summary
from markupsafe import Markup

from morale.core.check import Method
from morale.core.errors import MoraleError
from morale.core.fields import slug
from morale.core.wording import weighed
from morale.engine.registry import FAMILIES, OTHERS, entries, name_of, own_ids, until_a_game_changes
from morale.web.widgets.icons import icon

P = ParamSpec("P")
# The actions of shared parts and of the page's scripts. Each feature declares its own, as `Do`.
Ui = StrEnum(
    "Ui",
    "kept_screen news_read "
    "address answer bestiary choose clear_box close copied copy copy_link copy_text delete dismiss "
    "download find forget house house_rules idle keep_creature log own_rules panic_die panic_roll "
    "panic_undo paste redo refuse rename rules save_target send set show_players show_text storage submit "
    "menu sample conflict rows stale stored sure table take take_all throw thrown undelete undo "
    "copy_changes open_window players_window switch_window "
    "enter_room keys wide",
)


def kept(view: Callable[P, Node]) -> Callable[P, Markup]:
    """Remembers a view's HTML by its arguments. Most of a screen is the same from one tap to the next."""

    def rendered(*args: P.args, **kwargs: P.kwargs) -> Markup:
        return Markup(fragment[view(*args, **kwargs)])

    cached: Any = until_a_game_changes(lru_cache(maxsize=512)(rendered))
    return cached  # type: ignore[no-any-return]


# The value of a tap that a later start repeats, to bring back an open row or a control marked `data-again`.
AGAIN = "again"


def action(do: StrEnum, arg: object = None, style: str = "", **attributes: Any) -> Element:
    """A button for a declared action."""
    arg = None if arg is None else str(arg)
    return button(type="button", class_=style or None, data_do=do, data_arg=arg, **attributes)


@kept
def effect(value: int, method: Method, each: bool = False) -> Node:
    """A modifier with the book's sign, and which way it works."""
    if not value:
        return None
    text = weighed(value, method)
    return span(class_=f"effect {text.split()[-1]}")[f"Each {text}" if each else text]


HOUSE = Markup(span(".house")["† house rule"])


# Where the arrow at the top of a screen leads: the words for it, and the address.
Back = tuple[str, str]
TO_PLAY, TO_MORE = ("Campaign", "#/campaign"), ("More", "#/more")


def bar(title: Node, line: Node = None, back: Back | None = None, end: Node = None) -> Node:
    """The top of every screen. A notice lies over its title, so only `back` and `end` may be controls."""
    start = a(".icon-button", href=back[1], aria_label=f"Back to {back[0]}")[icon("back")] if back else None
    return div(".top-bar")[start, div(".titles")[h1[title], line and p[line]], end]


def icon_button(do: StrEnum, name: str, label: str, arg: object = None, **attributes: Any) -> Element:
    return action(do, arg, "icon-button", aria_label=label, title=label, **attributes)[icon(name)]


def labelled(problem: MoraleError) -> str:
    """In a form the label is enough. The field's name is for links."""
    return str(problem).replace(f" ({getattr(problem, 'field', '')}) takes", " takes")


def error(message: str) -> Node:
    return message and p(".error", role="alert", data_testid="error")[message]


def _grouped(among: Sequence[str], recent: Sequence[str]) -> dict[str, list[str]]:
    """By heading. Each game stands once, under the first that has it."""
    left, groups = list(among), {}
    for heading, games in {"Yours": own_ids(), "Recent": recent, **FAMILIES, OTHERS: among}.items():
        groups[heading] = [entry for entry in games if entry in left]
        left = [entry for entry in left if entry not in games]
    return {heading: games for heading, games in groups.items() if games}


@kept
def picker(
    route: str,
    current: str,
    do: StrEnum | None = None,
    recent: tuple[str, ...] = (),
    among: tuple[str, ...] = (),
) -> Node:
    """The game, which opens a list of the others. With `do`, the app handles the tap itself once it is running."""

    def link(entry: str) -> Node:
        chosen = entry == current and "true"
        return a(href=f"#/{route}/{entry}", aria_current=chosen, data_do=do, data_arg=entry)[name_of(entry)]

    groups = [
        div(role="group", aria_label=heading)[small(aria_hidden="true")[heading], map(link, games)]
        for heading, games in _grouped(among or entries(), recent).items()
    ]
    return nav(".picker", aria_label="Game")[
        # The id changes with the choice, so that making one closes the list.
        details(id=f"picker-{slug(current)}")[
            summary[small["Game"], " ", span[name_of(current) or "Choose one"]],
            div[groups, a(".make", href="#/games")[icon("add"), "Make or edit your own game"]],
        ]
    ]


def edit_game(id: str, style: str = "") -> Node:
    """The way to the form, for a game on the referee's list."""
    return a(class_=style, href=f"#/games/edit/{id}")["Edit this game"] if id in own_ids() else None


@kept
def own_rules() -> Node:
    return div("#own-rules.row.when")[
        "Your house rules are off here.", action(Ui.own_rules, style="quiet")["Use them"]
    ]
