"""A footprint as a few discs, which makes the distance to a point one subtraction."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Flags, Floats, Points
from reactive_core.jit import compiled_as
from reactive_core.robot import Robot

OVERHANG = 0.08  # of the body radius: how far the discs may stick out beyond the outline
GRID = 33


class Discs(NamedTuple):
    centres: Points
    radii: Floats
    scales: Floats  # a disc that needs a wider margin than the others has its gaps scaled down


def _lower_loop(discs: Discs, points: Points, floors: Floats) -> None:
    for disc in range(len(discs.radii)):
        centre, radius, scale = discs.centres[disc], discs.radii[disc], discs.scales[disc]
        for index in range(len(points)):
            off = points[index] - centre
            gap = (math.sqrt(off.real * off.real + off.imag * off.imag) - radius) * scale
            floors[index] = min(floors[index], gap)


@compiled_as(_lower_loop)
def lower_to_gaps(discs: Discs, points: Points, floors: Floats) -> None:
    """Lower each floor to its point's gap from the footprint, if that is less."""
    gaps = (np.abs(points[:, None] - discs.centres) - discs.radii) * discs.scales
    np.minimum(floors, gaps.min(axis=1), out=floors)


def _slack_loop(
    discs: Discs, position: complex, heading: complex, points: Points, floors: Floats
) -> float:
    least = math.inf
    for disc in range(len(discs.radii)):
        centre = position + heading * discs.centres[disc]
        radius, scale = discs.radii[disc], discs.scales[disc]
        for index in range(len(points)):
            off = points[index] - centre
            gap = (math.sqrt(off.real * off.real + off.imag * off.imag) - radius) * scale
            least = min(least, gap - floors[index])
    return least


@compiled_as(_slack_loop)
def least_slack(
    discs: Discs, position: complex, heading: complex, points: Points, floors: Floats
) -> float:
    """With the footprint at a pose, the least by which any point's gap exceeds its floor."""
    distances = np.abs(points[:, None] - (position + heading * discs.centres))
    return float(((distances - discs.radii) * discs.scales - floors[:, None]).min())


def covering_discs(robot: Robot) -> tuple[Points, Floats]:
    """Centres and radii of discs that together cover the whole outline, chosen greedily."""
    corners = robot.outline
    if not len(corners):
        return np.zeros(1, complex), np.array([robot.profile.radius])
    overhang = OVERHANG * robot.profile.radius
    edges = zip(corners, np.roll(corners, -1), strict=True)
    rim = np.concatenate([np.linspace(a, b, 2 + int(4 * abs(b - a) / overhang)) for a, b in edges])
    xs = np.linspace(corners.real.min(), corners.real.max(), GRID)
    ys = np.linspace(corners.imag.min(), corners.imag.max(), GRID)
    centres = (xs[:, None] + 1j * ys).ravel()
    centres = np.concatenate([centres[_inside(corners, centres)], corners])
    distances = np.abs(centres[:, None] - rim)
    radii = distances.min(axis=1) + overhang
    covers = distances <= radii[:, None] - overhang / 8  # allows for the rim between its samples
    chosen: list[int] = []
    uncovered = np.ones(len(rim), bool)
    while uncovered.any():
        gains = covers[:, uncovered].sum(axis=1)
        if not gains.any():  # a sliver thinner than the grid
            centres = np.append(centres, rim[uncovered][0])
            radii = np.append(radii, overhang)
            covers = np.vstack([covers, np.abs(rim - centres[-1]) <= overhang * 7 / 8])
            continue
        chosen.append(int(gains.argmax()))
        uncovered &= ~covers[chosen[-1]]
    return centres[chosen], radii[chosen]


def _inside(corners: Points, points: Points) -> Flags:
    """By winding number."""
    rays = corners - points[:, None]
    turns = np.angle(np.roll(rays, -1, axis=1) * rays.conj()).sum(axis=1)
    return np.asarray(np.abs(turns) > 1.5 * np.pi)
