"""Backup files, and restoring them."""
