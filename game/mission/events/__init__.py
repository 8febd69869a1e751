"""A mission's events: what they wait for, what they do, and when."""
