"""The simulation: state arrays, orders, and one module for each system. `step.py` runs them in order."""
