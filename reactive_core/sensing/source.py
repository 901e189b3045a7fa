"""What every way that ranges arrive has in common. Nodes and the bag import both use it.

`hear` does the least that it can for each message. `take` cleans all the sweeps that have
gathered: one at a time on a robot, thousands at a time from a bag.
"""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.robot import Robot
from reactive_core.sensing.readings import DECIMALS

SHARED = -1  # in place of a sensor's index: the message says which sensor it is from


class Source(ABC):
    message_type: str

    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        """As the messages have shown it to be, which may differ from the profile."""
        self.sight = robot.sensing.max_range
        self.arrived = [-math.inf] * len(robot.names)
        self.topics = {robot.sensing.topic: SHARED}
        self._gathered: list[tuple[float, float, Any]] = []

    @abstractmethod
    def hear(self, sensor: int, data: bytes, now: float) -> bool:
        """Take in a serialised message. True if it completes a sweep."""

    @abstractmethod
    def _ranges(self, sweeps: list[Any]) -> Floats: ...

    def take(self) -> tuple[Floats, Floats, Floats]:
        """Arrival times, stamps and clean ranges of the sweeps since the last call."""
        times, stamps, sweeps = zip(*self._gathered, strict=True)
        self._gathered = []
        ranges = self._ranges(list(sweeps)).round(DECIMALS)
        ranges[:, self.robot.blind] = np.nan
        return np.array(times), np.array(stamps), ranges

    def _gather(self, now: float, stamp: float, sweep: Any) -> bool:
        self._gathered.append((now, stamp or now, sweep))
        return True

    def _see_as_far_as(self, declared: float) -> None:
        sensing = self.robot.sensing
        trusted = sensing.trust_limits and declared > 0
        self.sight = round(min(sensing.max_range, declared if trusted else math.inf), DECIMALS)
