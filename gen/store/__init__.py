"""Loads saved dungeons, edits and all, and writes folders that never lose work."""
