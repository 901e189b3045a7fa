"""A world made ready for one robot: indexed walls, the curves to follow, and places to start."""

from functools import cached_property
from typing import Any

import numpy as np
from shapely.geometry import LineString, Point
from shapely.ops import unary_union

from reactive_core.arrays import Points
from reactive_core.errors import InputError
from reactive_core.jit import compiled
from reactive_core.policy import Side
from reactive_core.robot import Robot
from reactive_core.sim.body import Pose, new_body, touches
from reactive_core.sim.index import Index, index_segments
from reactive_core.sim.world import World, polygons_of, rings_of

MARK_SPACING = 0.1
LONG_CURVE = 20.0
RUN = 32  # walls that are widened together


class Course:
    def __init__(self, world: World, robot: Robot) -> None:
        self.world = world
        self.robot = robot
        step = robot.drive.max_speed * robot.period
        spread = float(np.abs(robot.origins).max())
        self.visible = index_segments(world.walls, robot.sensing.max_range + spread, spread)
        self.touchable = index_segments(world.walls, robot.swing + 2 * step)
        self.curves = self._curves()
        """The marks along each curve, as rows of (mark, direction with the wall on the left)."""
        marks = np.concatenate([np.empty((0, 2), complex), *self.curves])
        segments = np.column_stack([marks[:, 0], marks[:, 0] + 1e-3 * marks[:, 1]])
        self.marks: Index = index_segments(segments, robot.profile.wall.tolerance + step)

    def _curves(self) -> list[Points]:
        distance = self.robot.wall_distance
        parts = [part for part in polygons_of(self.world.floor) if part.area > np.pi * distance**2]
        rings = [ring for part in parts for ring in rings_of(_shrunk(part, distance))]
        return [marks for ring in rings if len(marks := _marks_along(ring[::-1]))]

    @cached_property
    def _starting_marks(self) -> Points:
        if not self.curves:
            raise InputError(
                f"{self.world.name}: too narrow for {self.robot.name}, which drives "
                f"{self.robot.wall_distance:.3g} m from the walls"
            )
        long = [curve for curve in self.curves if len(curve) * MARK_SPACING >= LONG_CURVE]
        return np.concatenate(long or [max(self.curves, key=len)])

    def start(self, random: np.random.Generator, side: Side = "left") -> Pose:
        """One of the world's own starts, or else a mark on a long curve."""
        if self.world.starts:
            pose = self.world.starts[random.integers(len(self.world.starts))]
        else:
            mark, tangent = random.choice(self._starting_marks)
            pose = (mark.real, mark.imag, float(np.angle(tangent if side == "left" else -tangent)))
        if compiled(touches)(new_body(self.robot, self.touchable, pose, 0)):
            raise InputError(
                f"{self.world.name}: {self.robot.name} does not fit at the start "
                f"({pose[0]:.3g}, {pose[1]:.3g})"
            )
        return pose

    def open_start(self, random: np.random.Generator) -> Pose:
        """A pose at any heading, somewhere between a curve and the middle of the floor."""
        mark, tangent = random.choice(self._starting_marks)
        edge = self.world.floor.boundary
        for away in random.uniform(0, 4 * self.robot.wall_distance) * np.array([1, 0.5, 0.25, 0]):
            place = mark - 1j * tangent * away
            point = Point(place.real, place.imag)
            roomy = edge.distance(point) > 0.9 * self.robot.wall_distance
            if roomy and self.world.floor.contains(point):
                break
        return place.real, place.imag, random.uniform(-np.pi, np.pi)


def _shrunk(floor: Any, distance: float) -> Any:
    """`floor.buffer(-distance)`, in a time that does not grow with the square of a map's specks."""
    rings = [np.array(ring.coords) for ring in (floor.exterior, *floor.interiors)]
    runs = (ring[at : at + RUN + 1] for ring in rings for at in range(0, len(ring) - 1, RUN))
    return floor.difference(unary_union([LineString(run).buffer(distance, 8) for run in runs]))


def _marks_along(ring: Points) -> Points:
    travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(ring)))])
    places = MARK_SPACING * np.arange(int(travelled[-1] / MARK_SPACING))
    edges = np.searchsorted(travelled, places, side="right") - 1
    tangents = np.exp(1j * np.angle(ring[edges + 1] - ring[edges]))
    return np.column_stack([ring[edges] + (places - travelled[edges]) * tangents, tangents])
