"""Adventures."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add_room as_file correct dice discard drop_foe drop_room end_meeting file file_progress keep look maybe "
    "only_doubts open react read reinforce reset_room roll_table room room_menu several_files start",
)
