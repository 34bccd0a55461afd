"""Reads stat blocks and rooms out of a book's text."""
