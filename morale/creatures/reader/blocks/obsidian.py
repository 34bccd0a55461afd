"""The statblocks of Obsidian notes: YAML in a fence, or in a note's front matter."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.creatures.reader.blocks.tidy import tidy
from morale.creatures.reader.vocabulary.labels import YAML_KEYS

_YAML = re.compile(
    r"^[> \t]{0,12}(?:`{3,6}|~{3,6}) ?statblock[ \t]{0,9}\n(?P<fenced>(?:(?![> \t]{0,12}(?:```|~~~)).*+\n)*+)"
    r"(?:[> \t]{0,12}[`~]{3,6}[ \t]{0,9}$)?"
    r"|^---[ \t]{0,9}\n(?P<front>\n?[\w-]{1,40}:.*+\n(?:(?:[\w\"-][\w\" -]{0,40}:|[ \t#]|- |$).*+\n)*+)---[ \t]{0,9}$",
    re.MULTILINE,
)
_ENTRY = re.compile(r"^\"?(\w[\w -]{0,40})\"?:(.*+(?:\n(?:[ \t]|- ).*+)*+)", re.MULTILINE)


class Part(NamedTuple):
    """A stretch of the text: a statblock as labelled lines, or what stands between them."""

    text: str
    is_statblock: bool = False
    name: str | None = None
    wisdom: int | None = None
    # The rest of a monster's own note, which tells about that monster.
    is_description: bool = False
    # A statblock's own YAML.
    source: str = ""


def _scalar(value: str) -> str:
    value = " ".join(value[:400].split()).removeprefix("!!int ")
    if found := re.match(r"\"((?:[^\"\\]|\\.)*)\"|'((?:[^']|'')*)'", value):
        value = re.sub(
            r"\\u([0-9a-fA-F]{4})", lambda code: html.unescape(f"&#x{code[1]};"), found[1] or found[2] or ""
        )
    else:
        value = re.sub(r" #.*|\A\[(?!\[)|(?<=\d)\]\Z(?<!\[\d\])(?<!\[\d\d\])|\A(?:null|~)\Z", "", value)
    return re.sub(r" ?\(?`dice:[^`]*`\)?", "", value).replace("''", "'").strip()


def _wisdom(entries: dict[str, str], fifth: bool) -> int | None:
    if saved := re.search(
        r"\bwis(?:dom)?\W{1,4}?(?:desc\W{1,3}?)?([-+]?\d{1,2})\b",
        " ".join(entries.get("saves", "").split()),
        re.I,
    ):
        return int(saved[1])
    modifiers = re.findall(r"[-+]?\d{1,2}", entries.get("attributes", ""))
    scores = re.findall(r"\d{1,2}", entries.get("stats", ""))
    if len(modifiers) == 6:
        return int(modifiers[4])
    return int(scores[4]) // 2 - 5 if fifth and len(scores) == 6 else None


def _statblock(entries: dict[str, str]) -> Part:
    values = {
        label: value
        for label, keys in YAML_KEYS.items()
        for key in keys
        if (value := _scalar(entries.get(key, "")))
    }
    # 5e's dice only say how the hit points are rolled.
    fifth = "Morale" not in values and ("cr" in entries or "5e" in entries.get("layout", "").lower())
    fifth = fifth or (
        "Morale" not in values and "stats" in entries and bool(re.match(r"\d+d\d", values.get("HD", "")))
    )
    if fifth and "HD" in values:
        dice = values.pop("HD")
        values["hp"] = f"{values['hp']} ({dice})" if "hp" in values else dice
    if "Morale" in values and (roll := _scalar(entries.get("rollmoral", ""))) in ("2d6", "2d10"):
        values[f"Morale ({roll})"] = values.pop("Morale")
    name = next(filter(None, (_scalar(entries.get(key, "")) for key in ("name", "monster", "creature"))), "")
    text = "\n".join(f"{label}{' ' if label == 'LV' else ': '}{value}" for label, value in values.items())
    return Part(f"Name: ?\n{text}", True, " ".join(tidy(name).split())[:80] or None, _wisdom(entries, fifth))


def parts(text: str) -> Iterator[Part]:
    if "statblock" not in text and "---" not in text:
        yield Part(text)
        return
    text = "\n".join(text.replace("\xa0", " ").replace("\ufeff", "").splitlines()) + "\n"
    at, described = 0, False
    for found in _YAML.finditer(text):
        source = found["front"] or found["fenced"] or ""
        margin = re.match(r"[> \t]*", source)
        assert margin
        source = "\n".join(line.removeprefix(margin[0]) for line in source.split("\n"))
        entries = {re.sub(r"[-_ ]", "", key.lower()): value for key, value in _ENTRY.findall(source)}
        figures = any(key in entries for label in ("HD", "hp", "Morale") for key in YAML_KEYS[label])
        if (
            found["front"]
            and "statblock" not in entries
            and not ((figures and source.islower()) or "moral" in entries)
        ):
            continue  # Rules above and below an ordinary block.
        yield Part(text[at : found.start()], is_description=described)
        at, described = found.end(), described or bool(found["front"])
        # Front matter that is `inline` only points to the fence below it.
        if not found["front"] or (figures and "inline" not in entries.get("statblock", "")):
            yield _statblock(entries)._replace(source=found[0])
    yield Part(text[at:], is_description=described)
