"""The party: its player characters and their followers."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add add_company adjust ask_add ask_test count_players drop edit end_adventure heal more_players "
    "occasion open patron pay prisoners reputation show_gone take_on test",
)
