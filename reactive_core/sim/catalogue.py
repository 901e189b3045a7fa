"""From a world's name or path to the world."""

import re
from pathlib import Path

from reactive_core.documents import read_yaml
from reactive_core.errors import InputError
from reactive_core.files import locate
from reactive_core.robot import Robot
from reactive_core.sim.buildings import random_building
from reactive_core.sim.mazes import CLASSIC_CELL, maze_file, random_maze
from reactive_core.sim.rooms import room
from reactive_core.sim.world import World

GENERATED = ("random", "building", "maze")
KHEPERA_RADIUS = 0.0275


def load_world(name: "str | Path | World", robot: Robot, seed: int = 0) -> World:
    """A bundled world, a generated one, or a file.

    `building:N` and `maze:N` are generated from the seed N, at a size that suits the robot.
    `random` is a maze for an infrared robot and a building for any other, from `seed`.
    """
    if isinstance(name, World):
        return name
    if match := re.fullmatch(r"(random|building|maze)(?::(\d{1,18}))?", str(name).lower()):
        kind = match[1]
        seed = int(match[2] or (seed if kind == "random" else 0))
        if kind == "building" or (kind == "random" and not robot.sensing.infrared):
            return random_building(match[0], seed, robot.wall_distance)
        cell = CLASSIC_CELL * robot.profile.radius / KHEPERA_RADIUS
        return random_maze(match[0], seed, 16 if kind == "random" else 8, cell)
    path = locate(str(name), "worlds", "world", GENERATED)
    if path.suffix.lower() in (".pgm", ".png", ".bmp"):
        raise InputError(f"{path}: give the map's .yaml file, which has its scale")
    if path.suffix.lower() not in (".yaml", ".yml"):
        return maze_file(path)
    content = read_yaml(path)
    if "image" not in content:
        return room(content, path)
    from reactive_core.sim.maps import ros_map

    return ros_map(content, path)
