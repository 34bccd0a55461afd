"""A referee's own games: the list, the ways to begin one, and the form."""

from enum import StrEnum

Do = StrEnum(
    "Do", "add_row game_file game_menu game_text keep_game remove_row save_game_file share_game start_over"
)
