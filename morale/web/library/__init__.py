"""What a referee keeps and looks up: saves, creatures, rules and settings."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "awake back_up campaigns delete_finished duplicate edit empty_bin manage manage_campaign more new_campaign "
    "restore switch",
)
