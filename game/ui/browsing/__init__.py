"""What the screens for maps, missions and campaigns share."""
