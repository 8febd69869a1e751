"""A match on show, in a battle, a replay or behind the menu."""
