"""A world is its free floor. Its walls, and the curves that run along them, follow from that."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from shapely.geometry.polygon import orient

from reactive_core.arrays import Points
from reactive_core.errors import InputError

WALL_LIMIT = 500_000
LENGTH_LIMIT = 200_000  # metres of wall


@dataclass(frozen=True, eq=False)
class World:
    name: str
    floor: Any
    """A shapely polygon, or several."""
    starts: list[tuple[float, float, float]] = field(default_factory=list)
    """Poses to start from. With none, episodes start beside a wall."""
    cell: float = 0.0
    """For a maze, the pitch of its cells, which are counted from the origin."""

    @cached_property
    def rings(self) -> list[Points]:
        return rings_of(self.floor)

    @cached_property
    def walls(self) -> Points:
        """Rows of (start, end), with the floor on the left."""
        if not self.rings:
            raise InputError(f"{self.name}: has no free floor")
        walls = np.concatenate([np.column_stack([ring[:-1], ring[1:]]) for ring in self.rings])
        if len(walls) > WALL_LIMIT:
            raise InputError(f"{self.name}: more than the limit of {WALL_LIMIT:,} walls")
        if self.floor.length > LENGTH_LIMIT:
            raise InputError(f"{self.name}: more than the limit of {LENGTH_LIMIT:,} m of wall")
        return np.asarray(walls[walls[:, 0] != walls[:, 1]])


def polygons_of(region: Any) -> list[Any]:
    return [part for part in getattr(region, "geoms", [region]) if part.area > 0]


def rings_of(region: Any) -> list[Points]:
    """The closed outlines of a region, each running with the region on its left."""
    polygons = map(orient, polygons_of(region))
    rings = [ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors)]
    return [np.array(ring.coords) @ np.array([1, 1j]) for ring in rings]
