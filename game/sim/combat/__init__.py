"""Choosing targets, striking, falling and capturing."""
