"""The fields of the form for a game."""

from collections.abc import Mapping

from htpy import (
    Node,
    button,
    details,
    div,
    fieldset,
    input,
    label,
    legend,
    option,
    p,
    section,
    select,
    small,
    span,
    summary,
    textarea,
)

from morale.core.bands import Band
from morale.web.games import Do
from morale.web.games.draft import OUTCOMES, TRIGGERS, Data, at, trigger_of, unused
from morale.web.games.mistakes import Mistake
from morale.web.widgets.form import chip
from morale.web.widgets.parts import action, error, icon_button

# What an outcome of the referee's own can do. The first is what it does unless they say.
EFFECTS = {
    "morale": {
        "wavers": "They fail, and stay",
        "holds": "They fight on",
        "holds_to_the_end": "They fight on, and check no more",
        "flees": "They leave the fight",
        "surrenders": "They give up",
        "last_stand": "They fight to the end",
    },
    "reaction": {"none": "No fight starts", "attacks": "A fight starts"},
}
STEP_LIMIT = 1000


class Form:
    """Draws a draft. `words` has each roll's outcomes as they last compiled."""

    def __init__(
        self,
        data: Data,
        typed: Mapping[str, str],
        words: Mapping[str, Mapping[str, Band]],
        mistake: Mistake | None,
    ) -> None:
        self.data, self.typed, self.words, self.mistake = data, typed, words, mistake
        # Once it is drawn, the title of the fold or the field that has the mistake.
        self.mistake_under = ""

    def _at_fault(self, path: str) -> bool:
        return self.mistake is not None and self.mistake.path == path

    def _complaint(self, path: str, name: str) -> Node:
        if not (self.mistake and self._at_fault(path)):
            return None
        self.mistake_under = name
        return error(self.mistake.words)

    def _entry(self, path: str, blank: str) -> dict[str, str | bool]:
        value = at(self.data, path)
        return {
            "id": f"game-{path}",
            "name": path,
            "value": self.typed.get(path, "" if value is None else str(value)),
            "placeholder": blank,
            "autocomplete": "off",
            "aria-invalid": self._at_fault(path) and "true",
        }

    def _row(self, path: str, name: str, entry: Node, hint: str = "") -> Node:
        title = div[label(for_=f"game-{path}")[name], hint and small[hint]]
        return div(".field")[div(".row")[title, entry], self._complaint(path, name)]

    def _line(self, path: str, name: str, blank: str = "") -> Node:
        return self._row(path, name, input(".line.words", self._entry(path, blank)))

    def _sentence(self, path: str, name: str, blank: str) -> Node:
        entry = self._entry(path, blank)
        text = str(entry.pop("value"))
        # HTML drops the first line break of a box.
        return self._row(path, name, textarea(".sentence", entry, rows="2")["\n", text])

    def _number(self, path: str, name: str, hint: str = "", blank: str = "", start: object = 1) -> Node:
        """From blank, a step goes to `start`."""
        stepper = div(".stepper")[
            button(type="button", data_step="-1", aria_label=f"Lower {name}", tabindex="-1")["−"],
            input(
                self._entry(path, blank), data_low=-STEP_LIMIT, data_high=STEP_LIMIT, data_start=str(start)
            ),
            button(type="button", data_step="1", aria_label=f"Raise {name}", tabindex="-1")["+"],
        ]
        return self._row(path, name, stepper, hint)

    def _menu(self, path: str, name: str, options: Mapping[str, str]) -> Node:
        chosen = at(self.data, path)
        menu = select(".line.words", id=f"game-{path}", name=path)[
            (option(value=id, selected=id == chosen)[text] for id, text in options.items())
        ]
        return self._row(path, name, menu)

    def _part(self, path: str, title: str, body: Node, removable: bool = True) -> Node:
        """One band or modifier."""
        remove = removable and icon_button(Do.remove_row, "close", f"Remove {title.lower()}", path)
        return fieldset(".game-part", aria_label=title)[div(".row")[span[title], remove], body]

    def _dice(self, roll: str) -> Node:
        # Sentences from a file would go stale unseen. Left blank, they are written from the rest.
        sentences = [
            self._sentence(path, name, "Written for you")
            for key, name in (("how", "How"), ("when", "When"))
            if at(self.data, path := f"{roll}.{key}") or path in self.typed
        ]
        return [self._line(f"{roll}.dice", "Dice", "2d6"), sentences]

    def _way(self, over: bool) -> Node:
        ways = {"under": "At or under\nthe score", "over": "Add the score,\nand roll high"}
        return fieldset(".segments", aria_label="Over or under")[
            (
                label[
                    input(type="radio", name="morale.roll", value=way, checked=(way == "over") == over),
                    span[text],
                ]
                for way, text in ways.items()
            )
        ]

    def _score(self) -> Node:
        if "base" in self.data["morale"]["score"]:
            names = {"base": "Base score", "per_hit_die": "For each hit die"}
            return [self._number(f"morale.score.{key}", name) for key, name in names.items()]
        names = {"usual": "Usual score", "least": "Lowest score", "most": "Highest score"}
        least, most = at(self.data, "morale.score.least"), at(self.data, "morale.score.most")
        return [
            [self._number(f"morale.score.{key}", name) for key, name in names.items()],
            self._number("morale.score.never_checks", "Never checks at", "May be blank", start=most or 1),
            self._number("morale.score.never_fights", "Never fights at", "May be blank", start=least or 0),
        ]

    def _triggers(self) -> Node:
        on = [trigger_of(each) for each in at(self.data, "morale.triggers") or ()]
        return [
            fieldset[
                legend[heading],
                div(".chips")[[chip(f"morale.triggers.{id}", name, id in on) for id, name in names.items()]],
                [self._complaint(f"morale.triggers.{id}", name) for id, name in names.items()],
            ]
            for heading, names in TRIGGERS.items()
        ]

    def _modifier(self, path: str, number: int) -> Node:
        modifier = at(self.data, path)
        if "options" in modifier:
            worth = [
                self._number(f"{path}.options.{place}.value", each["name"], blank="0")
                for place, each in enumerate(modifier["options"])
            ]
        elif "least" in modifier:
            worth = [self._number(f"{path}.value", "Each one adds", blank="1")]
        else:
            worth = [self._number(f"{path}.value", "Adds")]
        return self._part(path, f"Modifier {number}", [self._line(f"{path}.name", "Name"), worth])

    def _modifiers(self, roll: str) -> Node:
        path = f"{roll}.modifiers"
        to_roll = at(self.data, f"{roll}.modifiers_to") == "roll"
        plus = "A plus goes on the roll, and counts against them." if to_roll else "A plus helps them hold."
        return [
            roll == "morale" and p(".aside")[plus],
            [self._modifier(f"{path}.{place}", place + 1) for place in range(self._count(path))],
            self._complaint(path, "Modifiers"),
            action(Do.add_row, path, "wide", aria_label=f"Add a {roll} modifier")["+ Modifier"],
        ]

    def _band(self, roll: str, place: int, start: str) -> Node:
        path, bands = f"{roll}.bands.{place}", self.data[roll]["bands"]
        outcome = bands[place].get("outcome", "")
        is_own = outcome not in OUTCOMES[roll]
        own = outcome if is_own else unused("result", [band.get("outcome") for band in bands])
        usual = self.words.get(roll, {}).get(outcome)
        body = [
            self._number(f"{path}.from", start) if place else None,
            self._menu(f"{path}.outcome", "Result", OUTCOMES[roll] | {own: "Something else"}),
            is_own and "then" not in bands[place] and self._menu(f"{path}.effect", "Effect", EFFECTS[roll]),
            self._line(f"{path}.name", "Headline", usual.headline if usual else ""),
            self._sentence(f"{path}.says", "Read aloud", usual.sentence if usual else ""),
        ]
        return self._part(path, f"Band {place + 1}", body, removable=len(bands) > 2)

    def _bands(self, roll: str, start: str) -> Node:
        return [
            p(".aside")["Each band runs up to the next. The first takes all below the second."],
            [self._band(roll, place, start) for place in range(len(self.data[roll]["bands"]))],
            self._complaint(f"{roll}.bands", "Bands"),
            action(Do.add_row, f"{roll}.bands", "wide", aria_label=f"Add a {roll} band")["+ Band"],
        ]

    def _reaction(self, odds: Node) -> Node:
        if "reaction" not in self.data:
            return action(Do.add_row, "reaction", "wide")["Add a reaction table"]
        return [
            div(".game-odds")[odds],
            self._dice("reaction"),
            self._bands("reaction", "From a total of"),
            self._modifiers("reaction"),
            action(Do.remove_row, "reaction", "wide danger")["Remove the reaction table"],
        ]

    def _fold(self, path: str, title: str, gist: object, body: Node) -> Node:
        """`gist` stands beside its title, unless it holds the mistake."""
        badge = span(".count")[str(gist)] if gist else None
        if self.mistake_under and self.mistake and self.mistake.path.startswith(path):
            self.mistake_under, badge = title, span(".count.to-mend")["To mend"]
        return details(".card.fold", id=f"game-fold-{path}")[summary[title, badge], body]

    def _count(self, path: str) -> int:
        return len(at(self.data, path) or ())

    def render(self, reaction_odds: Node) -> Node:
        over = at(self.data, "morale.roll") == "over"
        start, count = "From a total of" if over else "Failed by at least", self._count
        return [
            section(".card")[self._line("name", "Name"), self._dice("morale"), self._way(over)],
            self._fold("morale.score", "The score", at(self.data, "morale.score.usual"), self._score()),
            self._fold("morale.triggers", "When to check", count("morale.triggers"), self._triggers()),
            self._fold("morale.modifiers", "Modifiers", count("morale.modifiers"), self._modifiers("morale")),
            self._fold(
                "morale.bands", "Bands of results", count("morale.bands"), self._bands("morale", start)
            ),
            self._fold("reaction", "Reaction table", count("reaction.bands"), self._reaction(reaction_odds)),
        ]
