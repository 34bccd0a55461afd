"""Checks the data of a game file, and makes its `Game`."""

from collections.abc import Callable, Mapping
from typing import Any

from morale.creatures.creature import Creature
from morale.engine.adoption import Adoption, unless_mindless
from morale.engine.game import Game, Procedure, Table
from morale.engine.game_file import followers, pages
from morale.engine.game_file.entries import LONGEST_PARAGRAPH, Entry
from morale.engine.game_file.fights import Triggers, read_tracker
from morale.engine.game_file.modifiers import patronage, read_charisma
from morale.engine.game_file.rolls import ROLLS, Roll
from morale.engine.game_file.text import refuse_if_long, write

FORMAT = 1


def compile_game(data: Mapping[str, Any], id: str) -> Game:
    """Raises MoraleError for any mistake, with its key and what would be right."""
    file = Entry(data)
    if not data:
        raise file.error('is empty. It starts with the lines format = 1 and name = "My game".')
    if type(version := file["format"].value) is int and version > FORMAT:
        raise file["format"].error(f"is newer than this version of Morale, which reads format {FORMAT}.")
    file.table(f"format name credit {' '.join(ROLLS)} followers")
    if type(version) is not int or version != FORMAT:
        raise file["format"].wrong(f"the number {FORMAT}")
    file["name"].words()
    if file["followers"]:
        file["followers"].table(followers.KEYS)

    morale = Roll(file["morale"], "morale")
    others = {name: Roll(file[name], name) for name in ROLLS[1:] if file[name]}
    score = morale.score
    assert score
    loyalty = others["loyalty"].score if "loyalty" in others else None
    triggers = Triggers(file["morale"], file["followers"])
    charisma = read_charisma(file["followers"]["charisma"])
    more = [pages.charisma_table("A follower's patron", charisma)] if charisma else []

    def adopt(creature: Creature) -> Adoption:
        found = score.adopt(creature)
        return unless_mindless(creature, found) if "mindless" in morale.situation.fields else found

    game = Game(
        _procedure(file, morale, id, triggers.in_words(), more),
        procedures={
            name: _ready(_procedure(file, roll, f"{id}/{name}", pages.WHEN[name], []))
            for name, roll in others.items()
        },
        tracker=read_tracker(morale, triggers, followers.read_service(file["followers"], score, loyalty)),
        adopt=adopt,
        figures={} if score.figure == "morale" else {score.figure: score.number.name},
        printed=score.printed,
    )
    # A game that is made on the form must also open as a file.
    refuse_if_long(write(data))
    return game


def _ready(procedure: Procedure) -> Callable[[], Procedure]:
    return lambda: procedure


def _procedure(file: Entry, roll: Roll, id: str, when: str, more: list[Table]) -> Procedure:
    tables = [*pages.tables(roll), *more]
    occasions = ("peril", "after_adventure") if roll.name == "loyalty" else ()
    return Procedure(
        id,
        file["name"].words(),
        how=roll.entry["how"].words(pages.how(roll), LONGEST_PARAGRAPH),
        when=roll.entry["when"].words(when, LONGEST_PARAGRAPH),
        credit=file["credit"].words("", LONGEST_PARAGRAPH),
        situation=roll.situation,
        assess=roll.assess,
        bands=tuple(roll.bands.outcomes.values()),
        tables=lambda: tables,
        rulings=pages.rulings(roll.entry["rulings"]),
        score_field=roll.score.fields[0].name if roll.score else "",
        usual_scores=roll.score.charted if roll.score else (),
        occasions={each: {"when": each} if "when" in roll.situation.fields else {} for each in occasions},
        patronage=patronage(roll.patron),
    )
