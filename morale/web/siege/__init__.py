"""Sieges."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add_unit check command correct day depart disband entries erase fact my_dice preset rally record "
    "show side_menu step unit wave_off",
)
