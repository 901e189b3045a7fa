"""A node's process: a steady tick between callbacks, and a last word at exit."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor, TimeoutObject
from rclpy.signals import SignalHandlerOptions

from reactive_nav.nodes.graph import PARENT_VARIABLE
from reactive_nav.nodes.node import ReactiveNode
from reactive_nav.nodes.transport import udp_only


@contextmanager
def ros(arguments: Sequence[str] = ()) -> Iterator[None]:
    # rclpy's own handlers shut the context down before a last zero command could be sent.
    rclpy.init(args=["reactive-nav", *arguments], signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield
    finally:
        rclpy.try_shutdown()


def new_executor() -> Any:
    """The events executor takes a third of the CPU. Humble does not have it."""
    if find_spec("rclpy.experimental"):
        from rclpy.experimental import EventsExecutor

        return EventsExecutor()
    return SingleThreadedExecutor()


def _waiter(executor: Any) -> Callable[[float], None]:
    """Gives `wait(seconds)`, which runs one callback or times out."""
    if not isinstance(executor, SingleThreadedExecutor):
        # Its other ways to spin are cheaper, but ignore their timeout while messages keep coming.
        return lambda seconds: executor.spin_once(timeout_sec=seconds)
    # Given a new timeout, this one starts again from its first subscription, and a busy sensor
    # then keeps the bumper and the services from ever being heard.
    timeout = TimeoutObject(0.0)

    def wait(seconds: float) -> None:
        timeout.timeout = seconds
        executor.spin_once(timeout_sec=timeout)

    return wait


def serve(make_node: Callable[[], ReactiveNode], arguments: list[str]) -> None:
    """Run a node until a signal comes, or until the launch that started it is gone."""
    signals: set[int] = set()
    # Ctrl-Z would freeze both nodes at once, and leave the base at its last speed.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, lambda number, _: signals.add(number))
    parent = os.environ.get(PARENT_VARIABLE)
    with udp_only(), ros(arguments):
        node = make_node()
        if node.sim_time:  # a simulation is better frozen whole, and then goes on where it was
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        executor = new_executor()
        executor.add_node(node)
        wait = _waiter(executor)
        try:
            while signals <= {signal.SIGTSTP} and parent in (None, str(os.getppid())):
                if signal.SIGTSTP in signals:
                    signals.remove(signal.SIGTSTP)
                    node.pause()
                deadline = node.tick() + time.monotonic()
                while (left := deadline - time.monotonic()) > 0 and not signals:
                    wait(left)
        finally:
            node.close()
            executor.shutdown()
            node.destroy_node()
