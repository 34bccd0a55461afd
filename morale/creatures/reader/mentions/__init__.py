"""Finds the creatures that a room's prose names, and decides whether they are there."""
