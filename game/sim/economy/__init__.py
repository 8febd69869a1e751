"""Stock, gathering, building and recruiting."""
