"""Growth: one new module, trained offline on the situations that no module knew."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hierarchy_nav.hierarchy import (
    LEFT_TRACE,
    NOVEL,
    RIGHT_TRACE,
    WIDTH,
    HierarchySettings,
    Module,
    perceive,
)
from hierarchy_nav.learning import QUIET, train_module
from hierarchy_nav.proximity import (
    LEFT,
    RIGHT,
    TOP_SPEED,
    Proximity,
    default_groups,
    proximity_of,
    wheel_matrix,
)
from reactive_core.arrays import Flags, Floats
from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError, suggestion
from reactive_core.jit import compiled, kernel
from reactive_core.network import copy_into
from reactive_core.policy import Policy, PolicyFile
from reactive_core.robot import Robot
from reactive_core.schema import parse

LEAST_EXAMPLES = 50
MOST_EXAMPLES = 5000
REACH_BEYOND = 0.05  # a module also claims situations this near to its examples
RECORDED = "recorded"


@dataclass(frozen=True, eq=False)
class Lesson:
    """Situations, and the wheel speeds that a demonstration gave in each."""

    situations: Floats
    wheels: Floats


def _follow_wall(side: int, trace: int) -> Callable[[Floats, Robot], tuple[Flags, Floats]]:
    def demonstrate(situations: Floats, robot: Robot) -> tuple[Flags, Floats]:
        """Steer to hold the wall's closeness. When the wall ends, circle round its end."""
        ring, track = proximity_of(default_groups(robot), robot), robot.profile.drive.track
        wanted = (ring.max_range - robot.profile.wall.gap) / (ring.max_range - ring.min_range)
        circling = track / (2 * robot.wall_distance)
        error = 1 - situations[:, side] / wanted
        bend = np.clip(circling * np.where(error > 0, error, 2 * error), -0.7, circling)
        inner, outer = TOP_SPEED * np.array([1 - bend, 1 + bend]) / (1 + np.abs(bend))
        wheels = np.column_stack([inner, outer] if side == LEFT else [outer, inner])
        return situations[:, trace] > QUIET + REACH_BEYOND, wheels

    return demonstrate


DEMONSTRATIONS = {
    "follow_left_wall": _follow_wall(LEFT, LEFT_TRACE),
    "follow_right_wall": _follow_wall(RIGHT, RIGHT_TRACE),
}


def situations_of(policy: Policy, data: Dataset) -> Floats:
    out = np.zeros((len(data), WIDTH))
    compiled(_perceive_all)(policy.params.proximity, data.period, data.ranges, data.starts, out)
    return out


@kernel
def _perceive_all(
    proximity: Proximity, dt: float, ranges: Floats, starts: Flags, out: Floats
) -> None:
    for row in range(len(ranges)):
        if not starts[row]:
            copy_into(out[row], out[row - 1])
        perceive(proximity, dt, ranges[row], out[row])


def lesson_from(policy: Policy, data: Dataset, behaviour: str) -> Lesson:
    """The logged situations that `policy` does not know and that the behaviour is meant for."""
    if not policy.file or policy.file.kind != "hierarchy":
        raise InputError(f"{policy.name} is no hierarchy, so it cannot grow")
    situations = situations_of(policy, data)
    # The robot counts as moving, since a halt is the guard's doing and says nothing of novelty.
    _, actions = policy.replay(data.ranges, data.episode, np.ones((len(data), 2)), data.period)
    if behaviour in DEMONSTRATIONS:
        meant, wheels = DEMONSTRATIONS[behaviour](situations, data.robot)
    elif behaviour != RECORDED:
        raise InputError(
            f"no behaviour '{behaviour}'; {suggestion(behaviour, [*DEMONSTRATIONS, RECORDED])}"
        )
    elif "applied_v" not in data.columns or "applied_w" not in data.columns:
        raise InputError("the data has no commands (applied_v, applied_w) to learn from")
    else:
        commands = np.column_stack([data.columns["applied_v"], data.columns["applied_w"]])
        wheels = np.clip(
            commands @ np.linalg.inv(wheel_matrix(data.robot)).T, -TOP_SPEED, TOP_SPEED
        )
        meant = np.abs(wheels).sum(axis=1) > 0
    rows = np.flatnonzero(meant & (actions == NOVEL))
    if len(rows) < LEAST_EXAMPLES:
        raise InputError(
            f"only {len(rows)} rows are both new to {policy.name} and a case for {behaviour}; "
            f"a module needs {LEAST_EXAMPLES}"
        )
    rows = rows[:: -(-len(rows) // MOST_EXAMPLES)]
    return Lesson(situations[rows], wheels[rows])


def learn(lesson: Lesson, name: str, seed: int) -> Module:
    known = (
        lesson.situations.min(axis=0) - REACH_BEYOND,
        lesson.situations.max(axis=0) + REACH_BEYOND,
    )
    return train_module(name, lesson.situations, lesson.wheels, known, seed)


def with_module(file: PolicyFile, module: Module, **provenance: object) -> PolicyFile:
    settings = parse(HierarchySettings, file.settings, "settings")
    grown = [*file.provenance.get("grown", []), {"module": module.name, **provenance}]
    changes = {
        "settings": {**dict(settings), "modules": [*settings.modules, module]},
        "provenance": {**file.provenance, "grown": grown},
    }
    return PolicyFile(**{**dict(file), **changes})
