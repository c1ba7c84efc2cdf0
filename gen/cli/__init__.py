"""The command line: one file for each command."""

from gen.cli.program import main

__all__ = ["main"]
