"""Keep a node that is slower than its messages from falling ever further behind.

The events executor queues a turn for each message. If each turn takes longer than the next message
does to come, a bumper or an operator's stop waits behind a queue that never stops growing.
"""

import math
import time
from collections.abc import Callable
from typing import Any

HEAVY = 0.2  # of the time between two calls


class NewestOnly:
    """Calls `work` at once while that is light. Heavy work waits for the turns that are queued,
    and is then done once, for the newest of them."""

    def __init__(self, node: Any, work: Callable[..., None]) -> None:
        self._node, self._work = node, work
        self._arguments: tuple[Any, ...] = ()
        self._waiting = False
        self._error: Exception | None = None
        self._began, self._took = -math.inf, 0.0

    def __call__(self, *arguments: Any) -> None:
        if self._error:
            raise self._error
        self._arguments = arguments
        if self._waiting:
            return
        if self._took > HEAVY * (time.monotonic() - self._began):
            self._waiting = True
            self._node.executor.create_task(self._run_as_task)
        else:
            self._run()

    def _run_as_task(self) -> None:
        self._waiting = False
        try:
            self._run()
        except Exception as error:  # out of a task, it would crash the process before its last zero
            self._error = error

    def _run(self) -> None:
        self._began = time.monotonic()
        self._work(*self._arguments)
        self._took = time.monotonic() - self._began
