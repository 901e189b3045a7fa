"""Seeded buildings to train on: rooms, corridors, doors, dead ends, clutter and thin legs."""

from itertools import pairwise
from typing import Any

import numpy as np
from shapely.affinity import rotate, scale, translate
from shapely.geometry import Point, Polygon, box
from shapely.ops import unary_union

from reactive_core.sim.world import World, polygons_of, rings_of

Box = tuple[float, float, float, float]


def random_building(name: str, seed: int, unit: float) -> World:
    """A building whose sizes are multiples of `unit`, the robot's distance from the wall."""
    random = np.random.default_rng(seed)
    width, depth = random.uniform(16, 40, 2)
    rooms: list[Box] = []
    walls = _partition((0, 0, width, depth), random.uniform(6, 14), random, rooms)
    solids = list(walls)
    for room in rooms:
        solids += _furnish(room, random)
    floor = box(0, 0, width, depth).difference(unary_union(solids))
    floor = max(polygons_of(floor), key=lambda part: part.area)
    if random.random() < 0.4:
        floor = _roughen(floor, random)
    return World(name, scale(floor, unit, unit, origin=(0, 0)))


def _partition(room: Box, size: float, random: np.random.Generator, rooms: list[Box]) -> list[Any]:
    """Split a room by a wall with doors in it, and so on, until the rooms are about `size`."""
    left, bottom, right, top = room
    upright = right - left > top - bottom
    low, high, begin, end = (left, right, bottom, top) if upright else (bottom, top, left, right)
    if high - low < size * random.uniform(0.9, 1.6):
        rooms.append(room)
        return []
    corridor = random.random() < 0.3
    at = low + (random.uniform(2.2, 4) if corridor else (high - low) * random.uniform(0.35, 0.65))

    def strip(half: float, a: float, b: float) -> Any:
        return box(at - half, a, at + half, b) if upright else box(a, at - half, b, at + half)

    wall = strip(random.choice([0.03, 0.08, 0.15, 0.5]), begin, end)
    for _ in range(random.integers(1, 4)):
        door = random.uniform(0.7, 2.0) if random.random() < 0.4 else random.uniform(2.0, 5.0)
        middle = random.uniform(begin, end)
        wall = wall.difference(strip(1, middle - door / 2, middle + door / 2))
    first = (left, bottom, at, top) if upright else (left, bottom, right, at)
    second = (at, bottom, right, top) if upright else (left, at, right, top)
    if corridor:
        return [wall, *_partition(second, size, random, rooms)]
    return [wall, *_partition(first, size, random, rooms), *_partition(second, size, random, rooms)]


def _furnish(room: Box, random: np.random.Generator) -> list[Any]:
    left, bottom, right, top = room
    things = []
    for _ in range(random.poisson((right - left) * (top - bottom) * random.uniform(0, 0.09))):
        x, y = random.uniform(left, right), random.uniform(bottom, top)
        if random.random() < 0.3:
            x = random.choice([left, right])
        elif random.random() < 0.4:
            y = random.choice([bottom, top])
        a, b = random.uniform(0.15, 1.3, 2)
        leg = random.uniform(0.015, 0.05)
        corners = [(i * a, j * b) for i in (-0.6, 0.6) for j in (-0.6, 0.6)]
        shapes = [
            box(-a, -b, a, b),
            box(-2 * a, -0.05, 2 * a, 0.05),
            Point(0, 0).buffer(a * b / 2 + 0.1, 3),
            box(-leg, -leg, leg, leg),
            unary_union([box(i - leg, j - leg, i + leg, j + leg) for i, j in corners]),
        ]
        shape = shapes[random.choice(5, p=[0.45, 0.1, 0.15, 0.18, 0.12])]
        turn = random.uniform(0, 180) if random.random() < 0.35 else 90 * random.integers(2)
        things.append(translate(rotate(shape, turn), x, y))
    if random.random() < 0.2:  # a slanted wall across a corner
        x, y = random.choice([left, right]), random.choice([bottom, top])
        a, b = random.uniform(1, 5, 2)
        things.append(Polygon([(x - a, y), (x, y - b), (x + a, y), (x, y + b)]) & box(*room))
    return things


def _roughen(floor: Any, random: np.random.Generator) -> Any:
    """Add the small bumps of door frames, radiators and mapping errors."""
    bumps = []
    for ring in rings_of(floor):
        for a, b in pairwise(ring):
            for at in a + (b - a) * random.random(random.poisson(abs(b - a) * 0.4)):
                dx, dy = random.uniform(0.03, 0.25, 2)
                bumps.append(box(at.real - dx, at.imag - dy, at.real + dx, at.imag + dy))
    return floor.difference(unary_union(bumps))
