"""The driving scores of an episode."""

from dataclasses import dataclass

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.guard.braking import CLEAR, NOT_FINITE
from reactive_core.jit import compiled, kernel
from reactive_core.policy import Side
from reactive_core.robot import Robot
from reactive_core.sim.course import LONG_CURVE, MARK_SPACING, Course
from reactive_core.sim.episode import VERDICT, Episode
from reactive_core.sim.index import Index, listed

STALL_SECONDS = 10.0


@dataclass(frozen=True)
class Score:
    contact: bool
    steps: int
    distance: float
    followed: float
    """Metres of wall."""
    stalled_steps: int
    guarded_steps: int
    not_finite_steps: int
    cells: int


def score(episode: Episode, course: Course, side: Side) -> Score:
    robot, path, cell = course.robot, episode.path, course.world.cell
    counted = np.full(len(course.marks.starts), -np.inf)
    tolerance, sign = robot.profile.wall.tolerance, 1.0 if side == "left" else -1.0
    window = round(STALL_SECONDS / robot.period)
    distance, marks, stalled = compiled(_measure)(
        path, course.marks, counted, tolerance, sign, window, robot.profile.radius
    )
    return Score(
        contact=episode.contact,
        steps=len(episode.log),
        distance=distance,
        followed=marks * MARK_SPACING,
        stalled_steps=stalled,
        guarded_steps=int(np.count_nonzero(episode.log[:, VERDICT] != CLEAR)),
        not_finite_steps=int(np.count_nonzero(episode.log[:, VERDICT] == NOT_FINITE)),
        cells=len(np.unique(path.real // cell + 1j * (path.imag // cell))) if cell else 0,
    )


def stalls(path: Points, robot: Robot) -> Points:
    """Places where the robot stalled, for drawing."""
    window = round(STALL_SECONDS / robot.period)
    stretches = (path[at : at + window + 1] for at in range(0, len(path) - window, window))
    return np.array([s[-1] for s in stretches if _stays_within(s, robot.profile.radius)], complex)


@kernel
def _measure(
    path: Points,
    marks: Index,
    counted: Floats,
    tolerance: float,
    sign: float,
    window: int,
    radius: float,
) -> tuple[float, int, int]:
    """Distance, marks passed and steps stalled. `counted` has the distance at each mark's pass."""
    distance, passed, stalled = 0.0, 0, 0
    for tick in range(1, len(path)):
        here, stride = path[tick], path[tick] - path[tick - 1]
        length = _norm(stride)
        distance += length
        first, last = listed(marks, here) if length > 0.0 else (0, 0)
        for member in range(first, last):
            mark = marks.members[member]
            if distance - counted[mark] >= LONG_CURVE:
                local = (here - marks.starts[mark]) * stride.conjugate() / length
                off = _norm(local - min(max(local.real, 0.0), length))
                if off <= tolerance and sign * (stride * marks.tangents[mark].conjugate()).real > 0:
                    counted[mark] = distance
                    passed += 1
        if tick >= window and _stays_within(path[tick - window : tick + 1], radius):
            stalled += 1
    return distance, passed, stalled


@kernel
def _stays_within(path: Points, radius: float) -> bool:
    """Whether a path stays within a radius of the middle of its bounding box."""
    if max(_norm(path[0] - path[-1]), _norm(path[0] - path[len(path) // 2])) > 2.0 * radius:
        return False
    left = right = path[0].real
    bottom = top = path[0].imag
    for point in path:
        left, right = min(left, point.real), max(right, point.real)
        bottom, top = min(bottom, point.imag), max(top, point.imag)
    middle = 0.5 * complex(left + right, bottom + top)
    for point in path:  # noqa: SIM110 (numba has no generator expressions)
        if _norm(point - middle) > radius:
            return False
    return True


@kernel
def _norm(point: complex) -> float:
    """`abs`, without the overflow protection that makes it several times slower."""
    return float(np.sqrt(point.real * point.real + point.imag * point.imag))
