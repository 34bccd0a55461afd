"""What any game is made of: its rolls, its triggers, and how a creature fills its fields."""
