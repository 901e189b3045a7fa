"""A differential drive with speed and acceleration limits.

The simulator moves by these functions, and the guard predicts by them.
"""

import math
from typing import NamedTuple

from reactive_core.jit import inlined, kernel

STILL = 0.02  # of the top speed and turn rate


class Drive(NamedTuple):
    max_speed: float
    max_reverse: float
    max_turn: float
    acceleration: float
    braking: float
    turn_acceleration: float
    turn_braking: float


@kernel
def approach(value: float, target: float, gain: float, loss: float) -> float:
    """Move `value` towards `target`, growing in size by at most `gain` or shrinking by `loss`."""
    if value * (target - value) >= 0.0:
        return value + min(max(target - value, -gain), gain)
    if value * target < 0.0 and abs(value) < loss:  # it stops, and has time left to reverse
        return math.copysign(min(abs(target), gain * (1.0 - abs(value) / loss)), target)
    return value + min(max(target - value, -loss), loss)


@inlined
def accelerate(
    drive: Drive, v: float, w: float, target_v: float, target_w: float, dt: float
) -> tuple[float, float]:
    """The speed and turn rate after `dt` seconds of aiming for the target."""
    target_v = min(max(target_v, -drive.max_reverse), drive.max_speed)
    target_w = min(max(target_w, -drive.max_turn), drive.max_turn)
    return (
        approach(v, target_v, drive.acceleration * dt, drive.braking * dt),
        approach(w, target_w, drive.turn_acceleration * dt, drive.turn_braking * dt),
    )


@kernel
def is_still(drive: Drive, v: float, w: float) -> bool:
    return abs(v) < STILL * drive.max_speed and abs(w) < STILL * drive.max_turn


@kernel
def direction(angle: float) -> complex:
    return complex(math.cos(angle), math.sin(angle))


@kernel
def move(position: complex, yaw: float, v: float, w: float, dt: float) -> tuple[complex, float]:
    """The pose after `dt` seconds on an arc."""
    half = 0.5 * w * dt
    chord = v * dt * (1.0 - half * half / 6.0)
    return position + chord * direction(yaw + half), yaw + w * dt
