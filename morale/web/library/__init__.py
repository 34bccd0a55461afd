"""What a referee looks up and sets: creatures, rules and settings."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "awake edit",
)
