"""The playtest bench: compare presets, lint content, run the ladder. It returns data and prints nothing."""
