import json

import pytest

from morale.core.errors import MoraleError
from morale.web.adventure.files import as_one_text

MODULE = ("mill.pdf", "# The Mill\n## 1. Loft\nThree reed men.")


@pytest.mark.parametrize(("name", "top"), [("folk.md", "Folk"), ("Monsters.pdf", "1. Folk")])
def test_a_monster_book_follows_its_module_as_an_appendix(name, top):
    book = (name, f"# {top}\nReed man: AC 7, HD 1, ML 8")
    assert as_one_text([book, MODULE]) == f"{MODULE[1]}\n\n# Appendix: Monsters\n\n#{book[1]}"


def test_a_saved_adventure_is_not_read_as_prose():
    with pytest.raises(MoraleError, match="by itself"):
        as_one_text([MODULE, ("cave.json", json.dumps({"format": "morale-adventure"}))])
