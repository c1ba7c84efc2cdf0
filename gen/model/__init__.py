"""The saved dungeon: neutral facts, in no rule system's terms."""
