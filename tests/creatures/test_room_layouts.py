"""The ways in which books key their rooms. Every text is invented."""

import pytest

from morale import read_adventure

PROSE = "Water drips from the beams, and the floor is soft with old meal. Something has gnawed at the sacks."
TITLES = ["Porch", "Wheel Room", "Loft"]


def rooms(text):
    return [(room.key, room.title) for room in read_adventure(text)]


def book(form, keys):
    parts = [form.format(key=key, title=title) + PROSE for key, title in zip(keys, TITLES, strict=True)]
    return "The Sunken Mill\n\n" + "\n\n".join(parts)


@pytest.mark.parametrize(
    ("form", "keys"),
    [
        ("### {key} - {title}\n", "1 2 3"),
        ("### {key} – {title}\n\\columnbreak\n", "A1 A2 A3"),
        ("#### ({key}) {title}\n", "1 2 3"),
        ("## {key}. {title} {{#anchor}}\n", "1 2-3 4"),
        ("## {key}. [[Mill/{title}|{title}]]\n", "1 2 3"),
        ("# Room {key}: {title}\n### More\n", "01 02 03"),
        ("{key}. {title}\n=====\n", "1 2 3"),
        ("#{key} {title}\n", "1 2 3"),
        ("{key}.) {title}: ", "1 2 3"),
        ("({key}) {title}. ", "1 2 3"),
        ("Hex {key}: {title}\n", "0101 0304 1210"),
        ("> **{key}. {title}**\n> ", "1 2 3"),
        ("***{key}. {title}.*** ", "1 2 3"),
    ],
)
def test_keys_with_titles(form, keys):
    assert rooms(book(form, keys.split())) == list(zip(keys.split(), TITLES, strict=True))
