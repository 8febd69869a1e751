"""Signs on a map for what a player should know before the battle: camps, entry points and zones."""
