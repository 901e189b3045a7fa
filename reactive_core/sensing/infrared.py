"""Between an infrared sensor's raw count and the distance that it stands for."""

from reactive_core.jit import kernel

FULL_SCALE = 1023.0


@kernel
def count_at(distance: float, half_distance: float, steepness: float) -> float:
    """The count above the baseline that a wall at this distance gives."""
    odds: float = (distance / half_distance) ** steepness
    return FULL_SCALE / (1.0 + odds)


@kernel
def distance_at(count: float, baseline: float, half_distance: float, steepness: float) -> float:
    """Invert `count_at`, after stretching the span above the sensor's baseline to full scale."""
    share = (count - baseline) / (FULL_SCALE - baseline)
    distance: float = half_distance * (max(1.0 - share, 0.0) / max(share, 1e-9)) ** (
        1.0 / steepness
    )
    return distance
