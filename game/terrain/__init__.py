"""The ground, the walkability grid, regions, routes and the ring search."""
