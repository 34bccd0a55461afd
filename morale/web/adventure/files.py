"""The files of a new adventure. The page reads them (static/js/chosen.js), and says here how far it is."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from htpy import Node, button, div, form, input, label, p, progress

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.store.backup.files import MOST_BYTES
from morale.web.adventure import Do
from morale.web.widgets.parts import action

# "## 12. Crypt", "**A3** Well" or "Room 4"
_KEYED_LINE = re.compile(r"^[#* ]*(?:(?i:room|area) \d|[A-Z]?\d{1,3}[a-z]?[.:)*]+ )", re.MULTILINE)
_MONSTER_BOOK = re.compile(r"monster|bestiary|creature|appendix", re.IGNORECASE)


class ChosenFile(NamedTuple):
    name: str
    # 0 for all but a PDF.
    page_count: int
    # The pages to read, as they were typed.
    choice: str


def is_morale_file(text: str) -> bool:
    return '"morale-' in text[:100]


def as_one_text(files: Sequence[tuple[str, str]]) -> str:
    """Files by name and text. A monster book, known by its name or its lack of room keys, becomes an appendix."""
    for name, text in files:
        if is_morale_file(text):
            raise MoraleError(f"“{name}” was saved by Morale. Choose it by itself.")
    keyed = [(name, text) for name, text in files if _KEYED_LINE.search(text)] or files
    modules = [(name, text) for name, text in keyed if not _MONSTER_BOOK.search(name)] or keyed
    books = [text for name, text in files if (name, text) not in modules]
    appendices = ("# Appendix: Monsters\n\n" + re.sub(r"(?m)^(?=#{1,5} )", "#", text) for text in books)
    return "\n\n".join([*(text for _, text in modules), *appendices])


def chooser(*, primary: bool) -> Node:
    """It has no `accept`, with which iOS greys out .md files."""
    return label(class_=["button file", primary and "primary"])[
        "Choose files…", input(type="file", multiple=True, data_file=Do.file, data_most=str(MOST_BYTES))
    ]


class ChosenFiles:
    def __init__(self) -> None:
        self.files: list[ChosenFile] = []
        self.share, self.reading = 0.0, False

    def take_report(self, report: str) -> str:
        """Returns why the files were refused, if they were."""
        said = json.loads(report)
        self.files = [ChosenFile(*each) for each in said["files"]]
        self.share, self.reading = said["share"], not said["problem"]
        return str(said["problem"])

    def progress(self) -> Node:
        return div(".card")[
            div(".row")[
                p(role="status")[f"Opening {plural(len(self.files), 'file')}…"],
                action(Do.discard, style="quiet")["Cancel"],
            ],
            progress(value=f"{self.share:.2f}", aria_label="Opening"),
        ]

    def page_choice(self) -> Node:
        fields = [
            div(".field.stacked")[
                label(for_=f"pages-{index}")[f"Pages of {file.name}"],
                input(
                    id=f"pages-{index}",
                    type="text",
                    value=file.choice,
                    placeholder=f"1-{file.page_count}",
                    autocomplete="off",
                    data_pages=str(index),
                ),
            ]
            for index, file in enumerate(self.files)
            if file.page_count > 1 or file.choice
        ]
        return (
            bool(fields)
            and form("#page-choice.card.page-choice")[fields, button(type="submit")["Read these pages"]]
        )
