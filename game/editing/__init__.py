"""Map and mission documents and their edits, with no pygame."""
