"""Every way that ranges arrive, turned into sweeps. Nodes and the bag import both use these.

`hear` does the least that it can for each message. `take` cleans all the sweeps that have
gathered: one at a time on a robot, thousands at a time from a bag.
"""

import math
import struct
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import groupby
from typing import Any

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.robot import Robot, wrapped
from reactive_core.sensing import wire
from reactive_core.sensing.calibration import Calibration
from reactive_core.sensing.mounting import Frames
from reactive_core.sensing.readings import DECIMALS, clean
from reactive_core.sensing.wire import FRAME_AT, header_of

SHARED = -1  # in place of a sensor's index: the message says which sensor it is from
SAME_BURST = 0.002  # seconds between stamps
BEAM_LIMIT = 100_000
ANGLE_LIMIT = 100.0  # radians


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


class ScanSource(Source):
    """A laser scan cut into sectors, each of which stands in for a sonar."""

    message_type = wire.SCAN

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        assert robot.sensing.laser
        self._profiled = robot
        self.laser = robot.sensing.laser
        self.frame = ""
        self.mounted_by_tf = False
        self._frames = Frames()
        self._layout: tuple[Any, ...] = ()
        self._fit: tuple[Any, ...] = (self.laser, ())
        self._seen = np.zeros(len(robot.names), bool)
        self._plan: tuple[Ints, Ints, Ints]

    def hear(self, sensor: int, data: bytes, now: float) -> bool:
        stamp, layout, beams = wire.scan_of(data)
        if not (0 < len(beams) <= 4 * BEAM_LIMIT and abs(layout[0]) + abs(layout[1]) < ANGLE_LIMIT):
            return False
        if not self.frame:
            self.frame = wire.frame_of(data)
            self._mount()
        self.arrived = [now] * len(self.arrived)
        return self._gather(now, stamp, ((*layout, len(beams) // 4), beams))

    def hear_transforms(self, data: bytes) -> None:
        with suppress(struct.error):
            self._frames.add(wire.transforms_of(data))
        self._mount()

    def _mount(self) -> None:
        if laser := self._frames.mounted(self.laser, self.frame, self.robot.profile.base_frame):
            self._seen &= laser == self.laser
            self.laser, self.mounted_by_tf, self._layout = laser, True, ()

    def _ranges(self, sweeps: list[tuple[tuple[Any, ...], bytes]]) -> Floats:
        sensing = self.robot.sensing
        no_beam = sensing.max_range if sensing.nan_means == "clear" else np.nan
        out = np.full((len(sweeps), len(self.arrived)), no_beam)
        row = 0
        for layout, group in groupby(sweeps, key=lambda sweep: sweep[0]):
            first, increment, low, high, count = layout
            if layout != self._layout:
                self._layout, self._plan = layout, self._cut(first, increment, count)
                self._see_as_far_as(high)
            order, bounds, sectors = self._plan
            beams = np.frombuffer(b"".join(beams for _, beams in group), "<f4").reshape(-1, count)
            ranges = clean(beams.take(order, axis=1), low, high, sensing)
            rows = out[row : row + len(beams)]
            rows[:, sectors] = np.fmin.reduceat(ranges, bounds, axis=1)
            # No return anywhere, spelt as 0 or NaN, is a dead lidar and not an empty world.
            rows[~(np.abs(beams) > 0).any(axis=1) | ~self._seen.any()] = np.nan
            row += len(beams)
        return out

    def _cut(self, first: float, increment: float, count: int) -> tuple[Ints, Ints, Ints]:
        """The beams in order of sector, where each sector's begin, and which sectors have any."""
        robot, sign = self._profiled, -1 if self.laser.upside_down else 1
        angles = first + increment * np.arange(count)
        bearings = math.radians(self.laser.yaw_deg) + sign * angles
        owners = np.floor((bearings - robot.bearings[0]) / robot.cone + 0.5001).astype(int)
        owners %= len(robot.names)
        covered = (np.bincount(owners, minlength=len(robot.names)) + 1) * abs(increment)
        (low, high), degrees = self.laser.crop_deg, np.degrees(wrapped(angles))
        usable = np.flatnonzero((degrees >= low) & (degrees <= high))
        sizes = np.bincount(owners[usable], minlength=len(robot.names))
        # A sector is blind until beams have covered most of it. Some drivers trim each scan to its
        # first and last return, so after that it is only unknown when they are missing.
        self._seen |= (sizes > 0) & (covered >= 0.6 * robot.cone) & ~robot.blind
        fit = (
            self.laser,
            tuple(robot.names[i] for i in np.flatnonzero(~self._seen & ~robot.blind)),
        )
        if fit != self._fit and self._seen.any():
            self._fit, self.robot = fit, robot.refitted(*fit)
        sectors = np.flatnonzero(sizes)
        order = usable[np.argsort(owners[usable], kind="stable")]
        return order, (np.cumsum(sizes) - sizes)[sectors], sectors


def source_for(robot: Robot) -> Source:
    kinds: dict[str, Any] = {"scan": ScanSource, "counts": CountSource}
    source: Source = kinds.get(robot.sensing.source, RangeSource)(robot)
    return source
