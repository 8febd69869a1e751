"""Draws the living: soldiers in ranks from close by, blocks from afar, and the banners and signs over both."""
