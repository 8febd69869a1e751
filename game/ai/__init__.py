"""The computer opponents, and the stand-in that plays the human's seat. None of it reads a preset."""
