"""The creature box, what it found, and what was taken from it."""

import re
from collections.abc import Collection, Mapping, Sequence

from htpy import Node, a, b, div, li, p, section, small, textarea, ul

from morale.core.wording import plural, signed
from morale.creatures.books import SUGGESTED
from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.engine.adoption import EDITIONS, Adoption, printed_morale
from morale.engine.game import Procedure
from morale.engine.registry import as_played, game_of, preset
from morale.engine.subject import adopt
from morale.store.links.address import find_link
from morale.web.widgets.finder import Finder
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.screen import Event, Screen

# How each of a creature's other figures is shown.
FIGURES = {
    "wisdom_modifier": "Wisdom {signed}",
    "morale on 2d6": "{} on 2d6",
    "morale on 2d10": "{} on 2d10",
    "morale_modifier": "morale {signed}",
    "wisdom": "Wisdom {signed}",
    "will_save": "Will {signed}",
    "willpower": "WIL {}",
}
MOST_SKIPPED = 5


def box(scope: str, text: str = "", found: Node = None) -> Node:
    return div(".finder", id=f"{scope}-finder")[_entry(scope, text) if text else _empty(scope), found]


def _entry(scope: str, text: str) -> Node:
    return div(".finder-entry", data_edit=Ui.find)[
        # A parser drops the first line break in a textarea.
        textarea(
            id=f"{scope}-find",
            name="find",
            rows="3" if "\n" in text.strip() or len(text) > 60 else "1",
            placeholder="Find a creature, or paste its stats",
            aria_label="Search for a creature, or paste a stat block",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="search",
        )["\n", text],
        text and action(Ui.clear_box, style="close", aria_label="Empty the box")["×"],
    ]


@kept
def _empty(scope: str) -> Node:
    return _entry(scope, "")


def figures(creature: Creature) -> str:
    dice, points = creature.hit_dice or creature.unread_hit_dice, creature.hit_points
    if creature.hit_dice and creature.hit_dice_from == "hit_points":
        dice = creature.hit_dice._replace(bonus=0)
    parts = [
        dice and f"HD {dice}",
        points and f"hp {', '.join(map(str, points[:12]))}{'…' if points[12:] else ''}",
        (morale := printed_morale(creature))
        and (creature.morale or creature.morale_modifier is None)
        and f"morale {morale}{' on 2d10' * (creature.morale_dice == '2d10')}",
        *(
            FIGURES[key].format(value, signed=signed(value))
            for key, value in creature.figures
            if key in FIGURES
        ),
        creature.alignment,
        creature.non_intelligent and "non-intelligent",
    ]
    return " · ".join(str(part) for part in parts if part)


def _title(creature: Creature) -> str:
    count = creature.count or creature.count_dice
    return (creature.name or "No name") + (f" × {count}" if count else "")


@kept
def _hit(at: int, creature: Creature, mark: str, book: str, doubt: str) -> Node:
    below = " · ".join(filter(None, [book, figures(creature)]))
    return li[
        action(Ui.take, at, "hit")[
            b[_title(creature), mark], " ", small[below], doubt and small(".doubt")[doubt]
        ]
    ]


def _editions(editions: Mapping[str, str]) -> Node:
    return editions and div(".answers")[(action(Ui.answer, words)[words] for words in editions)]


def _doubt(found: Adoption) -> str:
    """The edition is asked about once, above the list."""
    question = "" if found.editions else found.question.partition(" Pick one")[0]
    return " ".join([question, *found.doubts]).strip()


def _about_the_text(finder: Finder, rules: Procedure) -> Node:
    more = len(finder.skipped) - MOST_SKIPPED
    return [
        [p(".aside.doubt")[row] for row in finder.skipped[:MOST_SKIPPED]],
        more > 0 and p(".aside.doubt")[f"{plural(more, 'more row')} gave no creature."],
        finder.rooms and a(".link-row", href=f"#/adventure/new?rules={rules.id}")["Read it as an adventure"],
    ]


def hits(finder: Finder, rules: Procedure, joined: Collection[int], ready: int, *, asked: bool) -> Node:
    """`ready` of them can join a fight in one tap. If `asked`, the form below has the question of the edition."""
    listed, found = finder.listed, len(finder.hits) + finder.unlisted
    waiting = {
        at: adopt(rules, hit.creature) for at, hit in enumerate(listed) if finder.pasted and at not in joined
    }
    unsure = not asked and any(each.editions for each in waiting.values())
    rows = [
        _hit(
            at,
            hit.creature,
            " ✓" if at in joined else " (yours)" if hit.source == "own" else " (leader)" if hit.leads else "",
            hit.book,
            _doubt(waiting[at]) if at in waiting else "",
        )
        for at, hit in enumerate(listed)
    ]
    status = f"Read {plural(found, 'creature')}." if finder.pasted else ""
    if found > len(listed):
        status = f"The first {len(listed)} of {found:,}."
    said = p(".aside", role="status", data_testid="error" if finder.problem and not finder.loading else None)[
        finder.problem or status
    ]
    if not finder.pasted:
        return (
            finder.text
            and div(".hits.searching")[rows and ul(".plain")[rows], said, _about_the_text(finder, rules)]
        )
    left = len(listed) - len(joined)
    some = (
        f"the other {ready}"
        if ready == left
        else f"the {ready} that {'is' if ready == 1 else 'are'} complete"
    )
    return div(".hits")[
        div(".row")[
            said,
            not finder.text
            and [_show_text(), action(Ui.clear_box, style="close", aria_label="Close the list")["×"]],
        ],
        _about_the_text(finder, rules),
        unsure
        and div(".asking")[
            p(role="alert")["These scores could be for 2d6 or 2d10. Which game is this text for?"],
            _editions(EDITIONS),
        ],
        ul(".plain")[rows],
        bool(ready and rows[1:])
        and action(Ui.take_all, style="wide")[f"Add all {ready}" if ready == len(listed) else f"Add {some}"],
    ]


def _show_text() -> Node:
    return action(Ui.show_text, style="quiet")["Show text"]


def _source(hit: Hit) -> str:
    if hit.book == SUGGESTED:
        return "These figures are a suggestion, from no book."
    if hit.source == "nearby":
        return "Figures from this adventure."
    return "One of your creatures." if hit.source == "own" else f"Figures from {hit.book or 'the bestiary'}."


def taken(hit: Hit, adoption: Adoption, question: str, draft: Mapping[str, str]) -> Node:
    def choice(words: str, values: Mapping[str, str]) -> Node:
        chosen = all(draft.get(name, "") == text for name, text in values.items())
        return action(Ui.answer, words, aria_pressed=str(chosen).lower())[words]

    creature = hit.creature
    return section(
        "#taken.card.banner" if question else "#taken.card", tabindex="-1", aria_label="What was read"
    )[
        action(
            Ui.dismiss,
            style="close",
            aria_label="Discard this creature" if question else "Hide what was read",
        )["×"],
        p[b[_title(creature)], " ", small[figures(creature)]],
        question and p(role="alert")[question],
        _editions(adoption.editions),
        adoption.choices and div(".answers")[(choice(*each) for each in adoption.choices.items())],
        [p(".aside")[note] for note in adoption.notes],
        div(".row")[
            _show_text() if hit.source == "pasted" else small[_source(hit)],
            hit.source != "own" and action(Ui.keep_creature, style="quiet")["Save as mine"],
        ],
    ]


# More characters than this at once were pasted, not typed.
PASTE = 8


class Finding(Screen):
    # Several creatures were pasted here, and none has been chosen.
    choosing = False
    # The creatures of the adventure that it belongs to.
    nearby: Sequence[Creature] = ()

    def take(self, hit: Hit) -> None:
        raise NotImplementedError

    @property
    def played(self) -> Procedure:
        """The game that creatures are wanted for."""
        id, edition = preset(self.app.shelf.last_game)
        return as_played(id, tuple(edition.items()))

    @property
    def asks_edition(self) -> bool:
        return False

    def progress(self) -> tuple[Collection[int], int]:
        """Which of a pasted list are in the fight, and how many more can join in one tap."""
        return (), 0

    def box(self, scope: str) -> Node:
        finder = self.app.finder
        finder.put_first(self.nearby)
        if not finder.text and not finder.hits:
            return box(scope)
        joined, ready = self.progress() if finder.pasted else ((), 0)
        return box(scope, finder.text, hits(finder, self.played, joined, ready, asked=self.asks_edition))

    def on_find(self, event: Event) -> None:
        finder = self.app.finder
        # A keyboard that inserts several lines at once fires an event for each, after the box has been emptied.
        if not event.value and not finder.text:
            return
        pasted = len(event.value) - len(finder.text) > PASTE or event.arg == "pasted"
        link = find_link(event.value) if pasted else None
        finder.book = game_of(self.played.id).book
        # A link's own `hit_dice=4` is no stat block.
        finder.look(re.sub(r"(?<!\S)\S*(?:#|%23|=)\S*", "", event.value) if link else event.value)
        self.choosing = finder.pasted
        if pasted and finder.pasted:
            finder.put_away()
            if len(finder.hits) == 1:
                self.on_take(Event(Ui.take, "0"))
        elif link:
            finder.clear()
            self.app.follow(link)

    def on_take(self, event: Event) -> None:
        finder, at = self.app.finder, int(event.arg)
        for hit in finder.hits[at : at + 1]:
            self.choosing = False
            if finder.pasted:
                finder.put_away()
            if finder.spent:
                finder.clear()
            self.take(hit)

    def on_answer(self, event: Event) -> None:
        if event.arg in EDITIONS:
            self.app.finder.settle(EDITIONS[event.arg])

    def on_show_text(self, event: Event) -> None:
        self.app.finder.bring_back()

    def on_clear_box(self, event: Event) -> None:
        self.choosing = False
        self.app.finder.clear()
