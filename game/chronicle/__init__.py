"""What happened in a match, and what it turned on. No rule reads it, and it is no part of the digest."""
