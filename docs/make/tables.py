"""Writes the parts of the docs that come from the rule declarations. Run it with `make docs`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from morale.core.fields import Field
from morale.engine import panic, reference
from morale.engine.game import Table
from morale.engine.registry import RULE_SETS, game_of, rule_set

DOCS = Path(__file__).parents[1]
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(table: Table) -> str:
    rows = [table.head, ("---",) * len(table.head), *table.rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _fields(fields: Iterable[Field]) -> str:
    rows = [(f"`{f.name}`", f.label, f.takes, f.write(f.default)) for f in fields]
    return _table(Table("", ("Field", "Meaning", "Takes", "Default"), rows))


def _every_roll() -> Iterator[str]:
    for game in RULE_SETS:
        yield from (game, *(f"{game}/{roll}" for roll in game_of(game).procedures))


def fields() -> Iterator[str]:
    for id in _every_roll():
        yield f"### `{id}`" if "/" not in id else f"#### `#/{rule_set(id).route}/{rule_set(id).game_id}`"
        yield _fields(rule_set(id).situation.fields.values())
        if "/" in id:
            ids = dict.fromkeys([*rule_set(id).usual.odds(), *(band.outcome for band in rule_set(id).bands)])
            yield f"Outcomes: {', '.join(f'`{each}`' for each in ids)}."
        if (tracker := game_of(id).tracker) and tracker.flags:
            flags = (f"`{name}` ({flag.label.lower()})" for name, flag in tracker.flags.items())
            yield f"Switches of a new fight: {', '.join(flags)}."
    yield "### Panic dice, in `bx`"
    yield _fields(panic.Rolls.fields.values())


def rules() -> Iterator[str]:
    yield "\n".join(f"- {line}" for line in reference.COMMON)
    for id in _every_roll():
        found = rule_set(id)
        yield f"## {found.title} (`{id}`)" if "/" not in id else f"### {found.roll_name.capitalize()}"
        yield f"{found.how} {found.when} {reference.followers(found)}".strip()
        for table in reference.tables(found):
            yield f"**{table.title}**"
            yield _table(table)
        if rulings := reference.rulings(found):
            yield _table(Table("", ("Ruling", "Reason"), rulings))
        yield f"Source: {found.credit}"


def refreshed(page: str) -> str:
    parts = {"fields": fields, "rules": rules}
    return GENERATED.sub(lambda found: found[1] + "\n\n".join(parts[found[2]]()) + "\n" + found[3], page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
