"""Side by side: one seed on several presets at once, with one camera and one clock."""
