"""Each adds one kind of thing, as the viewer knows it, to a frame."""
