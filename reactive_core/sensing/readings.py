"""One meaning for every spelling of a range (REP 117).

A clean range is a distance in metres, 0 for too close, the profile's `max_range` for clear, or NaN
for unknown.
"""

from typing import Any

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.profile import Sensing

DECIMALS = 5  # hides float32's tail, so that 0.9 on the wire is 0.9 against a threshold


def clean(
    ranges: Floats, declared_min: "Floats | float", declared_max: "Floats | float", sensing: Sensing
) -> Floats:
    """Clean ranges of any shape, given the limits that their messages declare."""
    low: Any = sensing.min_range
    high: Any = sensing.max_range
    if sensing.trust_limits:
        low = np.fmax(low, declared_min)
        high = np.where(np.greater(declared_max, 0), np.minimum(high, declared_max), high)
    # A lidar's own housing shows as beams under its minimum, so those are discarded. A lone
    # ranger has no neighbouring beam to fall back on, and too close is the safe reading.
    under = np.nan if sensing.laser else 0.0
    zero = {"clear": sensing.max_range, "too_close": 0.0, "unknown": np.nan}[sensing.zero_means]
    out = ranges.astype(float)
    out[ranges < np.float32(low)] = under
    out[ranges >= np.float32(high)] = sensing.max_range
    out[ranges == 0] = zero
    out[ranges == -np.inf] = 0.0
    if sensing.nan_means == "clear":
        out[np.isnan(ranges)] = sensing.max_range
    return out
