"""A tester's way through a kit: the welcome, the battles, the questions after each, and the reveal."""
