"""A reading stands in for unreadable ones after it, until it is too old to drive on."""

from collections.abc import Sequence

import numpy as np

from reactive_core.arrays import Flags, Floats

TIMEOUT = 0.5


class Freshness:
    def __init__(self, sensors: int) -> None:
        self._ranges = np.full(sensors, np.nan)
        self._times = np.full(sensors, -np.inf)

    def fill(self, times: Floats, ranges: Floats, blind: Flags) -> Flags:
        """Fill the gaps in a run of sweeps, in place, and say which of them are then whole."""
        whole = np.ones(len(times), bool)
        gaps = np.isnan(ranges) & ~blind
        for row in np.flatnonzero(gaps.any(axis=1)):
            if row:
                self._note(times[row - 1], ranges[row - 1], gaps[row - 1])
            ranges[row, gaps[row]] = self._ranges[gaps[row]]
            ages = times[row] - self._times[gaps[row]]
            whole[row] = ((ages >= 0) & (ages <= TIMEOUT)).all()
        self._note(times[-1], ranges[-1], gaps[-1])
        return whole

    def stale(self, now: float, arrived: Sequence[float], blind: Flags) -> tuple[Flags, Flags]:
        """Which sensors have been silent for too long, and which others unreadable."""
        ages = now - np.array([arrived, self._times])
        silent, unreadable = ((ages > TIMEOUT) | (ages < -TIMEOUT)) & ~blind
        return silent, unreadable & ~silent

    def expiry(self, arrived: Sequence[float], blind: Flags) -> float:
        return float(np.minimum(arrived, self._times)[~blind].min()) + TIMEOUT

    def _note(self, time: float, ranges: Floats, gaps: Flags) -> None:
        self._ranges = ranges.copy()
        self._times[~gaps] = time
