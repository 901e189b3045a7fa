"""Mazes: micromouse text files, and seeded random ones."""

import re
from pathlib import Path

import numpy as np
from shapely.geometry import box
from shapely.ops import unary_union

from reactive_core.arrays import Flags
from reactive_core.errors import InputError
from reactive_core.files import MEGABYTE, read_text
from reactive_core.sim.world import World

CLASSIC_CELL = 0.18
WALL_SHARE = 12 / 180
CLASSIC_SIDE = 16  # contests with more cells a side than this are half size
SIDE_LIMIT = 128
POSTS = re.compile(r"([o+.])(---|   )(\1(---|   ))*\1")


def maze_file(path: Path) -> World:
    """Posts `o`, `+` or `.`, walls `---` and `|`, and letters in the cells."""
    text = read_text(path, MEGABYTE)
    lines = [line.rstrip() for line in text.lower().splitlines()]
    posts = [number for number, line in enumerate(lines) if POSTS.fullmatch(line.strip())]
    if len(posts) < 2:
        raise InputError(f"{path}: no maze found; its first row should look like o---o---o")
    indent = len(lines[posts[0]]) - len(lines[posts[0]].lstrip())
    width = len(lines[posts[0]]) - indent
    drawn = [(number, line[indent:]) for number, line in enumerate(lines) if line]
    drawn = [(number, line) for number, line in drawn if number >= posts[0]]
    last = max(i for i, (_, line) in enumerate(drawn) if i == 0 or POSTS.fullmatch(line.strip()))
    if any("|" in line for _, line in drawn[last:]) or last % 2 or not last:
        raise InputError(f"{path}: line {drawn[-1][0] + 1}: the maze is cut off, or lacks a row")
    drawn = drawn[: last + 1]
    if max(width // 4, len(drawn) // 2) > SIDE_LIMIT:
        raise InputError(f"{path}: more than the limit of {SIDE_LIMIT} cells a side")
    for row, (number, line) in enumerate(drawn):
        cells = set(line[::4]) <= set("| ") and "-" not in line
        if len(line) != width or not (cells if row % 2 else POSTS.fullmatch(line)):
            expected = "cells like |   |" if row % 2 else "posts like o---o   o"
            raise InputError(
                f"{path}: line {number + 1}: expected {width} characters of {expected}"
            )
    grid = np.array([list(line) for _, line in drawn])[::-1]
    across, upright = grid[::2, 2::4] == "-", grid[1::2, ::4] == "|"
    cell = CLASSIC_CELL if max(across.shape[1], len(upright)) <= CLASSIC_SIDE else CLASSIC_CELL / 2
    marked = np.argwhere(grid[1::2, 2::4] == "s")
    return _maze(path.stem, across, upright, cell, tuple(marked[0]) if len(marked) else (0, 0))


def random_maze(name: str, seed: int, side: int, cell: float) -> World:
    """A depth-first maze, with one inner wall in ten taken out so that it has loops."""
    random = np.random.default_rng(seed)
    across, upright = np.ones((side + 1, side), bool), np.ones((side, side + 1), bool)
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        row, column = trail[-1]
        around = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
        fresh = [c for c in around if c not in seen and min(c) >= 0 and max(c) < side]
        if not fresh:
            trail.pop()
            continue
        step = fresh[random.integers(len(fresh))]
        (upright if step[0] == row else across)[max(row, step[0]), max(column, step[1])] = False
        trail.append(step)
        seen.add(step)
    across[1:-1] &= random.random((side - 1, side)) > 0.1
    upright[:, 1:-1] &= random.random((side, side - 1)) > 0.1
    return _maze(name, across, upright, cell, (0, 0))


def _maze(name: str, across: Flags, upright: Flags, cell: float, home: tuple[int, ...]) -> World:
    """Episodes start in the middle of any cell that can be reached from `home`."""
    rows, columns = len(upright), across.shape[1]
    half = cell * WALL_SHARE / 2
    spans = [(r, c, r, c + 1) for r, c in np.argwhere(across)]
    spans += [(r, c, r + 1, c) for r, c in np.argwhere(upright)]
    # A contest leaves out only the post in the middle of the goal, which no wall touches.
    spans += [
        (r, c, r, c)
        for r, c in np.ndindex(rows + 1, columns + 1)
        if (2 * r, 2 * c) != (rows, columns)
    ]
    walls = [
        box(left * cell - half, bottom * cell - half, right * cell + half, top * cell + half)
        for bottom, left, top, right in spans
    ]
    floor = box(0, 0, columns * cell, rows * cell).difference(unary_union(walls)).simplify(1e-9)
    reached = [(int(home[0]), int(home[1]))]
    seen = set(reached)
    for r, c in reached:
        exits = {
            (r + 1, c): r + 1 < rows and not across[r + 1, c],
            (r - 1, c): r > 0 and not across[r, c],
            (r, c + 1): c + 1 < columns and not upright[r, c + 1],
            (r, c - 1): c > 0 and not upright[r, c],
        }
        fresh = [place for place, is_open in exits.items() if is_open and place not in seen]
        reached += fresh
        seen.update(fresh)
    headings = np.radians([0, 90, 180, 270])
    starts = [((c + 0.5) * cell, (r + 0.5) * cell, yaw) for r, c in reached for yaw in headings]
    return World(name, floor, starts, cell)
