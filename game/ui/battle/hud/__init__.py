"""The panels round the field."""
