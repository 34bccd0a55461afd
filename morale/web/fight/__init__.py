"""Fights."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add aim ask_dice ask_followers ask_overrule ask_promote ask_rally ask_send ask_tide call chief "
    "copy_summary creature damage edit fall_in follow follow_them forgive group_menu hide_report join kill_prisoner "
    "many mark more_panic next_round open overrule own_dice players points_from_dice prisoners promote rally "
    "rally_total react reinforce remove roll same_party send_to several show_results slay tide "
    "to_the_death total wave_off wound",
)
