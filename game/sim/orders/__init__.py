"""Orders: the only way into a running match. Each kind is one function, which checks it and returns its effect."""

from game.sim.orders.order import Order, OrderKind

__all__ = ["Order", "OrderKind"]
