"""What stands in the party's way: collapses, doors, locks, and the keys that undo them."""
