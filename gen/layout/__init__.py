"""Floor plans: rooms, corridors, bare doorways and stairs."""
