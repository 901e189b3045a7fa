"""How a long job tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[float, float, str], None]
"""How much is done, of how much, and what is being done."""
