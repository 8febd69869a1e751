"""Plays every preset over many seeds with the stand-in, and says what the results show."""
