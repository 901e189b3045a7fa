"""Each infrared sensor's baseline: what it counts with nothing in view.

Real sensors differ by over a hundred counts, and ambient light adds more. The baseline is the
lowest steady count so far, so one that was first taken beside a wall heals as the robot moves.
"""

from collections import deque

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.robot import Robot
from reactive_core.sensing.infrared import FULL_SCALE, distance_at

WINDOW = 5  # readings, whose median ignores a garbled one
WIDEST_SPREAD = 120.0  # a sensor further above the others than this is seeing something
HIGHEST = 400.0
SATURATED = 1015.0  # a Khepera II tops out at 1020
STUCK_READINGS = 20


class Calibration:
    def __init__(self, robot: Robot, adapt: bool = True) -> None:
        assert robot.sensing.infrared
        self._robot, self._curve, self._adapt = robot, robot.sensing.infrared, adapt
        self._recent: deque[Floats] = deque(maxlen=WINDOW)
        self._lowest = np.full(len(robot.names), np.inf)
        self._saturated = np.zeros(len(robot.names), int)
        self.baselines: Floats = np.full(len(robot.names), float(self._curve.baseline))

    def ranges(self, counts: Floats) -> Floats:
        """Clean ranges for one reading of every sensor."""
        valid = (counts >= 0) & (counts <= FULL_SCALE)
        self._saturated = (self._saturated + 1) * (counts >= SATURATED)
        if self._adapt and valid.all():
            self._recent.append(counts)
            steady = np.median(self._recent, axis=0)
            self._lowest = (
                np.minimum(self._lowest, steady) if len(self._recent) == WINDOW else steady
            )
            ceiling = min(float(np.median(self._lowest)) + WIDEST_SPREAD, HIGHEST)
            self.baselines = np.minimum(self._lowest, ceiling)
        sensing, curve = self._robot.sensing, self._curve
        pairs = zip(counts.tolist(), self.baselines.tolist(), strict=True)
        distances = [distance_at(*pair, curve.half_distance, curve.steepness) for pair in pairs]
        ranges = np.minimum(distances, sensing.max_range)
        ranges[ranges < sensing.min_range] = 0.0
        ranges[~valid] = np.nan
        return ranges

    def stuck(self) -> list[str]:
        """Sensors that have been at full scale for some seconds."""
        return [self._robot.names[i] for i in np.flatnonzero(self._saturated >= STUCK_READINGS)]
