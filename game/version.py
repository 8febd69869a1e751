__version__ = "1.0.0"

SIMULATION_VERSION = 3
"""Raised whenever the same launch and orders may give another match. The golden digests hold it to that."""
