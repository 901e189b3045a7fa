"""A node's subscriptions to the robot's range sensors."""

import math
import struct
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.sensing import wire
from reactive_core.sensing.freshness import TIMEOUT, Freshness
from reactive_core.sensing.scans import ScanSource
from reactive_core.sensing.source import SHARED
from reactive_core.sensing.sources import source_for
from reactive_nav.nodes.backlog import NewestOnly
from reactive_nav.nodes.node import LATCHED, listening


def message_class(name: str) -> Any:
    """The class of a type like `std_msgs/msg/Bool`, or None where its package is not installed."""
    package, *_, kind = name.split("/")
    try:
        return getattr(import_module(f"{package}.msg"), kind, None)
    except ImportError:
        return None


class Senses:
    def __init__(self, node: Any, on_sweep: Callable[[float, float, Floats], None]) -> None:
        """`node` has a `robot` and a `now`.

        `on_sweep` gets the time of arrival, the stamp and the clean ranges of each whole sweep.
        """
        self.source = source_for(node.robot)
        self._node = node
        self._on_sweep = on_sweep
        self._sweep_is_whole = NewestOnly(node, self._pass_on)
        self._freshness = Freshness(len(node.robot.names))
        self._due = -math.inf
        kind = message_class(self.source.message_type)
        self.topics = {}
        for topic, sensor in self.source.topics.items():
            burst = node.robot.sensing.source == "shared_topic"
            qos = listening(2 * len(node.robot.names) if burst else 1)
            callback = partial(self._hear, sensor)
            self.topics[sensor] = node.create_subscription(kind, topic, callback, qos, raw=True)
        if isinstance(self.source, ScanSource) and (kind := message_class(wire.TRANSFORMS)):
            for topic in {"/tf_static", node.resolve_topic_name("tf_static")}:
                node.create_subscription(
                    kind, topic, self.source.hear_transforms, LATCHED, raw=True
                )

    def _hear(self, sensor: int, data: bytes) -> None:
        try:
            if not self.source.hear(sensor, data, self._node.now()):
                return
        except struct.error:
            return  # a malformed message counts as silence
        self._sweep_is_whole()

    def _pass_on(self) -> None:
        times, stamps, ranges = self.source.take()
        if self._freshness.fill(times, ranges, self.source.robot.blind)[-1]:
            self._on_sweep(float(times[-1]), float(stamps[-1]), ranges[-1])

    def due(self) -> float:
        """When a sensor will be stale, unless it is heard again."""
        self._due = self._freshness.expiry(self.source.arrived, self.source.robot.blind)
        return self._due

    def trouble(self, now: float) -> str:
        """Which sensors are silent or unreadable. Empty if none is."""
        if self._due - TIMEOUT <= now < self._due:  # all were fresh when `due` last looked
            return ""
        robot = self.source.robot
        silent, unreadable = self._freshness.stale(now, self.source.arrived, robot.blind)
        if silent.any():
            sensors = np.flatnonzero(silent).tolist()
            if SHARED not in self.topics:
                return "nothing heard on " + ", ".join(self.topics[i].topic_name for i in sensors)
            some = (silent | robot.blind).all()
            names = "" if some else " from " + ", ".join(robot.names[i] for i in sensors)
            return f"nothing heard{names} on {self.topics[SHARED].topic_name}"
        if unreadable.any():
            in_part = robot.sensing.laser and not (unreadable | robot.blind).all()
            hint = "; if that is open space, set sensing.nan_means to clear" if in_part else ""
            return f"no valid reading from {', '.join(np.array(robot.names)[unreadable])}{hint}"
        return ""
