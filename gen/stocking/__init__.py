"""The story, and then each room stocked from it."""
