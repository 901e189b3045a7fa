"""A grid that lists the segments near each cell, so that a step costs the same on any map."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints, Points
from reactive_core.jit import compiled, kernel

MOST_CELLS_A_SIDE = 1500


class Index(NamedTuple):
    starts: Points
    tangents: Points
    lengths: Floats
    corner: complex
    cell: float
    columns: int
    rows: int
    first: Ints  # cell c lists members[first[c] : first[c + 1]]
    members: Ints  # unsigned, which spares compiled code the check for a negative index


def index_segments(segments: Points, reach: float, behind: float = math.inf) -> Index:
    """Index rows of (start, end) for look-ups of all that lie within `reach` of a point.

    A segment is left out for points that lie further than `behind` on its right.
    """
    starts, spans = segments[:, 0].copy(), segments[:, 1] - segments[:, 0]
    ends = segments.ravel() if len(segments) else np.zeros(1, complex)
    corner = complex(ends.real.min() - reach, ends.imag.min() - reach)
    size = complex(ends.real.max() + reach, ends.imag.max() + reach) - corner
    cell = float(max(reach / 6, size.real / MOST_CELLS_A_SIDE, size.imag / MOST_CELLS_A_SIDE))
    columns, rows = int(size.real / cell) + 1, int(size.imag / cell) + 1
    first = np.zeros(columns * rows + 1, np.int64)
    shape = (corner, cell, columns, rows)
    lengths = np.abs(spans)
    index = Index(starts, spans / lengths, lengths, *shape, first, np.empty(0, np.uint32))
    compiled(_enter)(index, float(reach), behind, np.empty(0))
    np.cumsum(first, out=first)
    index = index._replace(members=np.empty(first[-1], np.uint32))
    ranks = np.empty(first[-1])
    compiled(_enter)(index, float(reach), behind, ranks)
    return index._replace(members=index.members[np.argsort(ranks)])


@kernel
def _enter(index: Index, reach: float, behind: float, ranks: Floats) -> None:
    """Count each cell's segments or, once `members` has room, fill it from each list's end.

    Sorting by `ranks` then puts each cell's segments in order from near to far.
    """
    radius = reach + index.cell * math.sqrt(0.5)
    for segment in range(len(index.starts)):
        a = index.starts[segment] - index.corner
        b = a + index.lengths[segment] * index.tangents[segment]
        left, right = _span(a.real, b.real, reach, index.cell, index.columns)
        bottom, top = _span(a.imag, b.imag, reach, index.cell, index.rows)
        for row in range(bottom, top):
            for column in range(left, right):
                centre = index.corner + complex(column + 0.5, row + 0.5) * index.cell
                share = squared_distance(index, segment, centre) / (radius * radius)
                height = (
                    (centre - index.starts[segment]) * index.tangents[segment].conjugate()
                ).imag
                if share < 1.0 and height > reach - radius - behind:
                    cell = row * index.columns + column
                    if len(index.members):
                        index.first[cell] -= 1
                        index.members[index.first[cell]] = segment
                        ranks[index.first[cell]] = cell + 0.9 * share
                    else:
                        index.first[cell] += 1


@kernel
def _span(a: float, b: float, reach: float, cell: float, cells: int) -> tuple[int, int]:
    return max(int((min(a, b) - reach) / cell), 0), min(int((max(a, b) + reach) / cell) + 1, cells)


@kernel
def listed(index: Index, point: complex) -> tuple[int, int]:
    """The range of `members` that holds every segment within reach of a point."""
    place = (point - index.corner) / index.cell
    if not (0.0 <= place.real < index.columns and 0.0 <= place.imag < index.rows):
        return 0, 0
    cell = int(place.imag) * index.columns + int(place.real)
    return index.first[cell], index.first[cell + 1]


@kernel
def squared_distance(index: Index, segment: int, point: complex) -> float:
    local: complex = (point - index.starts[segment]) * index.tangents[segment].conjugate()
    beyond: float = local.real - min(max(local.real, 0.0), index.lengths[segment])
    return beyond * beyond + local.imag * local.imag
