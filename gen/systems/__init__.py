"""Rule systems, which turn a dungeon's neutral facts into the notes on a sheet."""
