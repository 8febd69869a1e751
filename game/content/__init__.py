"""Frozen models of maps, missions, campaigns, the rules and the launch; finding and loading them."""
