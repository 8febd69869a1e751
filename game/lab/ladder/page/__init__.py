"""Lays out a ladder's page. The templates under `game/lab/pages/templates/ladder/` draw it."""
