"""Worlds written as polygons in YAML."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union
from shapely.validation import explain_validity

from reactive_core.errors import InputError
from reactive_core.schema import Schema, described, parse
from reactive_core.sim.world import World

EXTENT_LIMIT = 2000.0

Corners = list[tuple[float, float]]


class RoomFile(Schema):
    version: Literal[1] = described("Format version", 1)
    outline: Corners = described("Corners of the room, in metres")
    obstacles: list[Corners] = described("Corners of each solid thing in it", [])
    starts: list[tuple[float, float, float]] = described("x, y and yaw in radians", [])


def room(content: dict[str, Any], path: Path) -> World:
    file = parse(RoomFile, content, path)
    obstacles = [_polygon(each, f"{path}: obstacles.{i}") for i, each in enumerate(file.obstacles)]
    floor = _polygon(file.outline, f"{path}: outline").difference(unary_union(obstacles))
    for number, start in enumerate(file.starts):
        if not (np.isfinite(start).all() and floor.contains(Point(start[:2]))):
            raise InputError(f"{path}: starts.{number}: is not on free floor")
    return World(path.stem, floor, file.starts)


def _polygon(corners: Corners, place: str) -> Any:
    if len(corners) < 3 or not (np.abs(corners) <= EXTENT_LIMIT).all():
        raise InputError(f"{place}: needs three or more corners within {EXTENT_LIMIT:g} m of 0, 0")
    polygon = Polygon(corners)
    if not polygon.is_valid:
        raise InputError(f"{place}: is no simple polygon: {explain_validity(polygon)}")
    return polygon
