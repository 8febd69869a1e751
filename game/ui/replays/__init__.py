"""The list of replays, and the viewer."""
