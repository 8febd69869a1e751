"""The map and mission editor's screens. The edits themselves are in `game/editing/`."""
