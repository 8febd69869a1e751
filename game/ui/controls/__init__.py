"""The keyboard and the mouse, and what each key does."""
