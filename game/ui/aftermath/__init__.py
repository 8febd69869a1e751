"""The parts of the screens that look back on a match: the result, the saves and the replays."""
