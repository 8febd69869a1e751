"""The command line: arguments and printing."""

from game.cli.program import main

__all__ = ["main"]
