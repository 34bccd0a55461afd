"""Sieges."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add_unit chart check command correct day depart disband enlist entries erase fact hunger_ruling my_dice "
    "preset rally record show side_menu step unit wave_off",
)
