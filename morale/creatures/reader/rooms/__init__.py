"""Reads the rooms of an adventure. `room` is light; `reading` brings in the stat-block reader."""
