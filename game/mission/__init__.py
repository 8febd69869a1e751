"""The script of a match: waves, risings, objectives, messages and the lesson. It runs in skirmishes too."""
