"""Blind playtests: the kit that goes out, a tester's progress through it, and the return that comes back."""
