"""What travels in an address: quick checks, fights, sieges and player cards."""
