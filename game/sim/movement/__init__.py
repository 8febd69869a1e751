"""Routes, formations and walking."""
