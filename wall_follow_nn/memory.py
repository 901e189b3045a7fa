"""A classifier's input: scaled sector distances on a tapped delay line, newest first."""

from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Flags, Floats
from reactive_core.jit import kernel
from wall_follow_nn.distances import Sectors, nearest


class Inputs(NamedTuple):
    sectors: Sectors
    offsets: Floats
    scales: Floats
    size: int  # sectors x (lags + 1)


@kernel
def feed(inputs: Inputs, ranges: Floats, state: Floats) -> None:
    """Push a sweep onto the line at the start of `state`, whose last number marks it as running.

    The first sweep of an episode fills the whole line.
    """
    width = len(inputs.offsets)
    for tap in range(inputs.size - 1, width - 1, -1):
        state[tap] = state[tap - width]
    for sector in range(width):
        distance = nearest(inputs.sectors, sector, ranges)
        state[sector] = (distance - inputs.offsets[sector]) / inputs.scales[sector]
    if state[-1] == 0.0:
        state[-1] = 1.0
        for tap in range(width, inputs.size):
            state[tap] = state[tap - width]


def delay_line(values: Floats, starts: Flags, lags: int) -> Floats:
    """What `feed` would hold after each of many rows."""
    rows = np.arange(len(values))
    first = np.maximum.accumulate(np.where(starts, rows, 0))
    return np.hstack([values[np.maximum(rows - lag, first)] for lag in range(lags + 1)])
