"""The party's followers."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add add_company adjust ask_test drop edit end_adventure heal open patron pay take_on test",
)
