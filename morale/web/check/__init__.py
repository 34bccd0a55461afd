"""The quick check."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "bring_back carry_on clear drop_errors employer fight hire list_game no_sample "
    "pad procedure read_rules reset roll total",
)
