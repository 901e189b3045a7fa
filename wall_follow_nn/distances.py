"""The simplified distances: the nearest reading in each sector of the ring."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.robot import Robot


class Sectors(NamedTuple):
    members: Ints  # sector k has members[bounds[k] : bounds[k + 1]]
    bounds: Ints
    max_range: float


def sectors_of(groups: Iterable[Sequence[str]], robot: Robot) -> Sectors:
    members = [robot.indices(group) for group in groups]
    if not members or not all(map(len, members)):
        raise InputError("sectors: each needs at least one sensor")
    bounds = np.cumsum([0, *map(len, members)])
    return Sectors(np.concatenate(members), bounds, float(robot.sensing.max_range))


@kernel
def nearest(sectors: Sectors, sector: int, ranges: Floats) -> float:
    """Blind sensors, which read NaN, are passed over."""
    distance = sectors.max_range
    for member in range(sectors.bounds[sector], sectors.bounds[sector + 1]):
        if ranges[sectors.members[member]] < distance:
            distance = ranges[sectors.members[member]]
    return distance


def simplified(sectors: Sectors, ranges: Floats) -> Floats:
    """`nearest` for every sector of many rows at once; NaN where a whole sector is blind."""
    return np.fmin.reduceat(ranges[:, sectors.members], sectors.bounds[:-1], axis=1)
