"""Sweeps from separate sensors: Range messages, or an array of infrared counts."""

import math

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.robot import Robot
from reactive_core.sensing import wire
from reactive_core.sensing.calibration import Calibration
from reactive_core.sensing.readings import clean
from reactive_core.sensing.source import SHARED, Source
from reactive_core.sensing.wire import FRAME_AT, header_of

SAME_BURST = 0.002  # seconds between stamps


class RangeSource(Source):
    """Range messages, on a topic each or on one that they share. A sweep is one from each."""

    message_type = wire.RANGE

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._needed = frozenset(np.flatnonzero(~robot.blind).tolist())
        if robot.sensing.source == "range_topics":
            pattern = robot.sensing.topic
            self.topics = {
                pattern.replace("{name}", robot.names[i]): i for i in sorted(self._needed)
            }
        self._frames = [(s.frame or s.name).lstrip("/") for s in robot.sensors]
        self._sensor_of: dict[bytes, int] = {}
        self._latest = [np.full(3, np.nan, "<f4").tobytes()] * len(robot.names)
        self._waiting = set(self._needed)
        self._stamp = -math.inf
        self.strangers: set[str] = set()
        """Frames on a shared topic that the profile does not list."""

    def hear(self, sensor: int, data: bytes, now: float) -> bool:
        seconds, nanoseconds, size = header_of(data)
        if sensor == SHARED and (sensor := self._identify(data, size)) == SHARED:
            return False
        at = (size + FRAME_AT + 8) & ~3  # past the frame, the radiation type and the field of view
        limits_and_range = data[at : at + 12]
        if len(limits_and_range) < 12:
            return False
        self._latest[sensor] = limits_and_range
        self.arrived[sensor] = now
        stamp = seconds + nanoseconds * 1e-9
        # The rest of a burst does not count towards the next sweep. Otherwise one lost message
        # would leave every later sweep straddling two bursts.
        if stamp and 0.0 <= stamp - self._stamp < SAME_BURST:
            return False
        self._waiting.discard(sensor)
        if self._waiting:
            return False
        self._waiting, self._stamp = set(self._needed), stamp
        return self._gather(now, stamp, b"".join(self._latest))

    def _identify(self, data: bytes, size: int) -> int:
        key = data[FRAME_AT : FRAME_AT + size]
        if key not in self._sensor_of:
            frame = wire.frame_of(data)
            found = [i for i, ours in enumerate(self._frames) if f"/{frame}".endswith(f"/{ours}")]
            if not found:
                if len(self.strangers) < 100:
                    self.strangers.add(frame)
                return SHARED
            self._sensor_of[key] = found[0]
        return self._sensor_of[key]

    def _ranges(self, sweeps: list[bytes]) -> Floats:
        table = np.frombuffer(b"".join(sweeps), "<f4").reshape(len(sweeps), -1, 3)
        self._see_as_far_as(float(np.fmin.reduce(table[-1, :, 1])))
        return clean(table[..., 2], table[..., 0], table[..., 1], self.robot.sensing)


class CountSource(Source):
    """An array of raw infrared counts, in the order of the profile's sensors."""

    message_type = wire.COUNTS

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.calibration = Calibration(robot)

    def hear(self, sensor: int, data: bytes, now: float) -> bool:
        size = 4 * len(self.arrived)
        if len(counts := wire.counts_of(data)) < size:
            return False
        self.arrived = [now] * len(self.arrived)
        return self._gather(now, now, counts[:size])

    def _ranges(self, sweeps: list[bytes]) -> Floats:
        counts = np.frombuffer(b"".join(sweeps), "<f4").reshape(len(sweeps), -1)
        return np.array([self.calibration.ranges(row) for row in counts.astype(float)])
