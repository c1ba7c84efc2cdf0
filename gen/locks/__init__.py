"""Errant's locks: the d12 table, the lock book, picking and its odds."""
