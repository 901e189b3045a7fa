"""Small neural controllers for range-sensing robots. This is the Python API, which needs no ROS."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from reactive_nav.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """Load the API on first use, so that nodes and `--help` do not wait for it."""
    if name.startswith("_") and name != "__all__":
        raise AttributeError(name)
    return getattr(import_module("reactive_nav.api"), name)
