__version__ = "2.0.0"

SIMULATION_VERSION = 5
"""Raised whenever the same launch and orders may give another match. The golden digests hold it to that."""
