"""The words that the readers know. Each is listed once, so a spelling added here is seen by all of them."""
