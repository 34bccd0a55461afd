"""A campaign's home, and all that is saved: campaigns, the backup and the bin."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "back_up campaigns copy_recap delete_finished duplicate empty_bin manage manage_campaign more new_campaign "
    "restore show_evening switch",
)
