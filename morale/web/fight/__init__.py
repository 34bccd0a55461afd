"""Fights."""

from enum import StrEnum

Do = StrEnum(
    "Do",
    "add aim ask_overrule ask_promote ask_rally ask_room ask_send ask_tide call chief copy_summary "
    "creature damage edit follow follow_them forgive hide_report join kill_prisoner look many mark more_panic "
    "next_round open overrule players points_from_dice promote rally rally_total react reinforce remove "
    "roll same_party send_to send_to_room several show_results slay tide to_the_death total wave_off "
    "wound",
)
