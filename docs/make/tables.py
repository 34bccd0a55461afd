"""Writes the parts of the docs that come from the rule declarations. Run it with `make docs`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from morale.core.fields import Field, Ruling, Switch
from morale.engine import panic, reference
from morale.engine.game import Procedure, Table
from morale.engine.registry import RULE_SETS, game_of, rule_set

DOCS = Path(__file__).parents[1]
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
# Every roll has these fields. links.md explains them once, and gives a roll's limit only where it is not the usual one.
OWN_MODIFIERS, USUAL_LIMIT = ("other", "house"), "-10 to 10"


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ("---",) * len(head), *rows])


def _rolls(game: str) -> list[Procedure]:
    """Morale, and then the game's others."""
    return [rule_set(id) for id in (game, *(f"{game}/{roll}" for roll in game_of(game).procedures))]


def _named(name: str, label: str) -> str:
    """A name, with its label unless that says the same."""
    return f"`{name}`" if name.replace("_", " ") == label.lower() else f"`{name}` ({label})"


def _takes(field: Field) -> str:
    return "hit dice" if field.name == "hit_dice" else field.takes.removeprefix("a whole number from ")


def _field(field: Field) -> str:
    default = field.write(field.default)
    return f"- {_named(field.name, field.label)}: {_takes(field)}" + (f" [{default}]" if default else "")


def _fields(all_fields: dict[str, Field]) -> str:
    lines, switches = [], []
    for field in all_fields.values():
        if isinstance(field, Switch):
            switches.append(_named(field.name, field.label) + " [1]" * bool(field.default))
        elif field.name not in OWN_MODIFIERS:
            lines.append(_field(field))
    if switches:
        lines.append(f"- Switches: {', '.join(switches)}")
    limits: dict[str, list[str]] = {}
    for name in filter(all_fields.__contains__, OWN_MODIFIERS):
        limits.setdefault(re.search(r"-\d+ to \d+", all_fields[name].takes)[0], []).append(f"`{name}`")
    lines += [f"- {', '.join(names)}: {limit}" for limit, names in limits.items() if limit != USUAL_LIMIT]
    return "\n".join(lines)


def fields() -> Iterator[str]:
    for game in RULE_SETS:
        morale, *others = _rolls(game)
        yield f"### `{game}`"
        lines = [_fields(morale.situation.fields)]
        if (tracker := game_of(game).tracker) and tracker.flags:
            flags = (_named(name, flag.label) for name, flag in tracker.flags.items())
            lines.append(f"- Switches of a new fight: {', '.join(flags)}")
        yield "\n".join(lines)
        for roll in others:
            ids = dict.fromkeys([*roll.usual.odds(), *(band.outcome for band in roll.bands)])
            yield f"`#/{roll.route}/{roll.game_id}`"
            yield f"{_fields(roll.situation.fields)}\n- Outcomes: {', '.join(f'`{id}`' for id in ids)}".strip()
    yield "### Panic dice, in `bx`"
    yield _fields(panic.Rolls.fields)


def _shared_rulings() -> dict[Ruling, list[str]]:
    """Each ruling that several games have, with those games."""
    games: dict[Ruling, list[str]] = {}
    for game in RULE_SETS:
        for ruling in reference.rulings(rule_set(game)):
            games.setdefault(ruling, []).append(game)
    return {ruling: ids for ruling, ids in games.items() if len(ids) > 1}


def _which(games: list[str]) -> str:
    if len(games) <= len(RULE_SETS) / 2:
        return ", ".join(f"`{game}`" for game in games)
    rest = ", ".join(f"`{game}`" for game in RULE_SETS if game not in games)
    return f"All but {rest}" if rest else "All"


def _rule_table(table: Table) -> Iterator[str]:
    rows = [row for row in table.rows if row[0] != "Your own modifier"]
    if len(rows) == 1 and len(table.head) == 2:
        yield f"{rows[0][0]}: {rows[0][1]}."
    elif rows:
        yield f"**{table.title}**"
        yield _table(table.head, rows)


def _game(game: str, shared: Iterable[Ruling]) -> Iterator[str]:
    """A table or a source that the game has given already is not given again."""
    tables: list[Table] = []
    sources = []
    for roll in _rolls(game):
        yield f"## {roll.title} (`{game}`)" if roll.id == game else f"### {roll.roll_name.capitalize()}"
        yield f"{roll.how} {roll.when} {reference.followers(roll)}".strip()
        for table in reference.tables(roll):
            if table in tables and len(table.rows) > 2:
                yield f"**{table.title}**: as above."
            else:
                yield from _rule_table(table)
            tables.append(table)
        if rulings := [ruling for ruling in reference.rulings(roll) if ruling not in shared]:
            yield _table(("Ruling", "Reason"), rulings)
        if roll.credit not in sources:
            yield f"Source: {roll.credit}"
        sources.append(roll.credit)


def rules() -> Iterator[str]:
    yield "\n".join(f"- {line}" for line in reference.COMMON)
    shared = _shared_rulings()
    yield "## Rulings that games share"
    yield _table(("Ruling", "Reason", "Games"), ((*ruling, _which(ids)) for ruling, ids in shared.items()))
    for game in RULE_SETS:
        yield from _game(game, shared)


def refreshed(page: str) -> str:
    parts = {"fields": fields, "rules": rules}
    return GENERATED.sub(lambda found: found[1] + "\n\n".join(parts[found[2]]()) + "\n" + found[3], page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
