"""ROS maps as worlds, read as nav2's map_server reads them. All but free cells are walls."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from contourpy import contour_generator
from PIL import Image
from shapely.affinity import affine_transform
from shapely.geometry import MultiPolygon, Polygon
from shapely.ops import unary_union

from reactive_core.arrays import Flags, Ints
from reactive_core.errors import InputError
from reactive_core.files import MEGABYTE, check_size
from reactive_core.schema import Schema, bounded, described, parse
from reactive_core.sim.world import WALL_LIMIT, World, polygons_of

PIXEL_LIMIT = 80_000_000
UNEXPLORED_GREY = 205  # what map savers write for unknown cells
CLEARLY_LIGHTER = 20
SMOOTHING = 0.6  # pixels that a wall may move when its staircase is straightened


class MapFile(Schema, extra="ignore"):
    image: str = described("Path, relative to this file")
    resolution: float = bounded(0.0005, 1, "Metres per pixel")
    origin: tuple[float, float, float] = described("x, y and yaw of the bottom left corner")
    negate: bool = described("Whether white is occupied", False)
    mode: Literal["trinary", "scale", "raw"] = described("How shades are read", "trinary")
    occupied_thresh: float = bounded(0, 1, "More than this is occupied")
    free_thresh: float = bounded(0, 1, "Less than this is free")


def ros_map(content: dict[str, Any], path: Path) -> World:
    file = parse(MapFile, {**content, "mode": str(content.get("mode", "trinary")).lower()}, path)
    if not np.isfinite(file.origin).all():
        raise InputError(f"{path}: origin: is not finite")
    free = _free_cells(path.parent / file.image, file)[::-1]
    x, y, yaw = file.origin
    cos, sin = file.resolution * np.cos(yaw), file.resolution * np.sin(yaw)
    placing = [cos, -sin, sin, cos, x, y]
    return World(path.stem, affine_transform(MultiPolygon(_trace(free, path)), placing))


def _free_cells(path: Path, file: MapFile) -> Flags:
    check_size(path, 512 * MEGABYTE)
    try:
        with Image.open(path) as image:
            if image.width * image.height > PIXEL_LIMIT:
                raise InputError(f"{path}: more than the limit of {PIXEL_LIMIT:,} pixels")
            deep = image.mode.startswith("I")
            shallow = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if deep else image
            has_alpha = "A" in image.getbands() or "transparency" in image.info
            grey = shallow.mode == "L" and not has_alpha  # which most are, at a quarter of the size
            pixels = np.asarray(shallow if grey else shallow.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: cannot be read as an image: {error}") from None
    red, green, blue, alpha = (pixels, pixels, pixels, 255) if grey else np.moveaxis(pixels, 2, 0)
    colour = red.astype(np.uint16) + green + blue
    # A trinary map averages alpha in with the colours.
    total, most = (colour + alpha, 1020) if has_alpha and file.mode == "trinary" else (colour, 765)
    shade = np.arange(most + 1) / most
    occupancy = shade if file.negate else 1 - shade
    if file.mode == "raw":
        return np.asarray((np.rint(shade * 255) == 0)[total])
    free: Flags = ((occupancy < file.free_thresh) & (occupancy <= file.occupied_thresh))[total]
    if file.mode == "scale":
        return np.asarray(free & (alpha == 255))
    return np.asarray(free & ~np.isin(np.arange(766), _unexplored(colour, free))[colour])


def _unexplored(colour: Ints, free: Flags) -> list[int]:
    """Greys that stand for unexplored space, and that map_server would take for floor.

    One is the map savers' own, under the common `free_thresh: 0.25`. The other is a drawn map's
    background, where that surrounds a floor that is clearly lighter.
    """
    border = np.concatenate([colour[0], colour[-1], colour[:, 0], colour[:, -1]])
    background = int(np.bincount(border).argmax())
    lighter = np.count_nonzero(free & (colour > background + 3 * CLEARLY_LIGHTER))
    return [3 * UNEXPLORED_GREY, *([background] if lighter > free.sum() / 1000 else [])]


def _trace(free: Flags, path: Path) -> list[Any]:
    """Polygons of the free cells, in pixels from the bottom left corner."""
    rows, columns = np.flatnonzero(free.any(axis=1)), np.flatnonzero(free.any(axis=0))
    if not len(rows):
        raise InputError(f"{path}: has no free floor; check negate, mode and free_thresh")
    padded = np.pad(free[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)
    if np.count_nonzero(padded[:, 1:] != padded[:, :-1]) > 4 * WALL_LIMIT:
        raise InputError(f"{path}: too speckled: more than the limit of {WALL_LIMIT:,} walls")
    floor = []
    generator = contour_generator(z=padded, fill_type="OuterOffset")
    for points, offsets in zip(*generator.filled(0.5, 2), strict=True):
        rings = np.split(points + np.array([columns[0], rows[0]]) - 0.5, offsets[1:-1])
        # Ring by ring, because simplifying a whole polygon is quadratic in its holes.
        outline, *holes = (Polygon(ring).simplify(SMOOTHING) for ring in rings)
        floor += polygons_of(outline.difference(unary_union(holes)) if holes else outline)
    return [part for part in floor if part.area > 4]
