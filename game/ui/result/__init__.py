"""The screen after a battle."""
