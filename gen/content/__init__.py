"""Reads, checks and deals the tables: the built-in ones and a GM's own."""
