"""`Match`: start, step, snapshot, restore, digest and report."""

from game.match.match import Match

__all__ = ["Match"]
