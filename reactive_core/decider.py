"""A policy at work on live sweeps: it keeps the memory, and knows when to clear it."""

import math

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.data.dataset import gap_limit
from reactive_core.policy import Decision, Policy, paced_step

DISAGREEMENT = 0.1  # of the top speed or turn rate


class Decider:
    def __init__(self, policy: Policy, period: float) -> None:
        self.policy = policy
        self._gap = gap_limit(period)
        self._memory = np.zeros((2, policy.state_size + 1))
        self._stamp = -math.inf

    def forget(self) -> None:
        self._stamp = -math.inf

    def decide(self, ranges: Floats, stamp: float, v: float, w: float) -> Decision:
        """After a gap, or a jump back in time, it starts with fresh memory."""
        elapsed, self._stamp = stamp - self._stamp, stamp
        ticks = self.policy.ticks(elapsed)
        if not 0.0 <= elapsed <= self._gap:
            self._memory.fill(0.0)
            ticks = 1.0
        v, w, action = paced_step(
            self.policy.step, self.policy.params, ranges, v, w, ticks, self._memory
        )
        return float(v), float(w), int(action)


def disagree(a: Decision, b: Decision, max_speed: float, max_turn: float) -> bool:
    """Whether two policies chose differently: by action if both have them, else by speeds."""
    if min(a[2], b[2]) >= 0:
        return a[2] != b[2]
    return max(abs(a[0] - b[0]) / max_speed, abs(a[1] - b[1]) / max_turn) > DISAGREEMENT
