"""Sweeps from a laser."""

import math
import struct
from contextlib import suppress
from itertools import groupby
from typing import Any

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.robot import Robot, wrapped
from reactive_core.sensing import wire
from reactive_core.sensing.mounting import Frames
from reactive_core.sensing.readings import clean
from reactive_core.sensing.source import Source

BEAM_LIMIT = 100_000
ANGLE_LIMIT = 100.0  # radians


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
