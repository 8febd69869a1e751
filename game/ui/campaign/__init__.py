"""The war table."""
