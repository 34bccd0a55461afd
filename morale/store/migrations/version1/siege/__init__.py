"""A version 1 siege."""
