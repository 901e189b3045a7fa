"""Joining ROS in such a way that one frozen process cannot hold up the others."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import distributions

import rclpy
from rclpy.signals import SignalHandlerOptions

from reactive_core.files import config_folder

OLD_VARIABLE, NEW_VARIABLE = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"
KILTED = 9  # the rclpy from which the old variable draws a warning


@contextmanager
def ros(arguments: Sequence[str] = ()) -> Iterator[None]:
    _avoid_shared_memory()
    # rclpy's own handlers shut the context down before a last zero command could be sent.
    rclpy.init(args=["reactive-nav", *arguments], signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield
    finally:
        rclpy.try_shutdown()


def _avoid_shared_memory() -> None:
    """Through Fast DDS's shared memory, a publisher takes a lock in each subscriber's queue. If a
    subscriber is frozen while it holds that, `publish` blocks for seconds. UDP never waits.

    The user's own settings stand, and the range of discovery is never touched.
    """
    transport = os.environ.setdefault("FASTDDS_BUILTIN_TRANSPORTS", "UDPv4")
    if transport != "UDPv4" or os.environ.get(OLD_VARIABLE) or os.environ.get(NEW_VARIABLE):
        return
    # When it is kept to localhost, ROS adds shared memory whatever that variable says.
    new = any(int(found.version.split(".")[0]) >= KILTED for found in distributions(name="rclpy"))
    os.environ[NEW_VARIABLE if new else OLD_VARIABLE] = str(config_folder() / "fastdds.xml")
