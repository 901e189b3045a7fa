"""Between an infrared sensor's raw count and the distance that it stands for."""

from typing import TypeVar

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.jit import array_kernel, kernel

FULL_SCALE = 1023.0

Values = TypeVar("Values", float, Floats)


@kernel
def count_at(distance: Values, half_distance: float, steepness: float) -> Values:
    """The count above the baseline that a wall at this distance gives."""
    return FULL_SCALE / (1.0 + (distance / half_distance) ** steepness)


@array_kernel
def distances_of(
    counts: Floats, baselines: Floats, half_distance: float, steepness: float, max_range: float
) -> Floats:
    """Invert `count_at`, after stretching each sensor's span above its baseline to full scale."""
    share = (counts - baselines) / (FULL_SCALE - baselines)
    odds = np.maximum(1.0 - share, 0.0) / np.maximum(share, 1e-9)
    return np.minimum(half_distance * odds ** (1.0 / steepness), max_range)  # type: ignore[no-any-return]
