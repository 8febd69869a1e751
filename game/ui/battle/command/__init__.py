"""From the pointer and the keys to orders."""
