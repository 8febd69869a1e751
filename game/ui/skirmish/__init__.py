"""The skirmish roster."""
