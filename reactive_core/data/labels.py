"""Labels from the teacher, a policy, or speeds, so that a person can teach by driving."""

import math

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.dataset import Dataset
from reactive_core.data.rows import Teacher
from reactive_core.decider import Decider
from reactive_core.drive import STILL
from reactive_core.policy import Policy
from reactive_core.robot import Robot

STANDING, NO_CLASS, NO_COMMAND = -1, -2, -3
UNLABELLED = {
    NO_COMMAND: "before the first command",
    STANDING: "standing still",
    NO_CLASS: "reversing, or unlike any action",
}
UNLIKE = 0.1
WIDEST_MISS = math.radians(65)


class Labeller:
    """Labels one run of rows after another. A row that it cannot label gets a key of UNLABELLED."""

    def __init__(
        self, robot: Robot, teacher: Teacher, policy: Policy | None, at_once: bool
    ) -> None:
        """With no `policy` it goes by the commands. `at_once` says that it is the teacher's own."""
        self.teacher, self.policy, self._at_once = teacher, policy, at_once
        self._decider = Decider(policy, robot.period) if policy else None

    def forget(self) -> None:
        if self._decider:
            self._decider.forget()

    def label(self, data: Dataset) -> Ints:
        if not self._decider:
            sent = np.column_stack([data.columns["applied_v"], data.columns["applied_w"]])
            known = np.isfinite(sent).all(axis=1)
            classes = classes_of(np.where(known[:, None], sent, 0), self.teacher, data.robot)
            return np.where(known, classes, NO_COMMAND)
        if self._at_once:
            return self.teacher.label(data.ranges)
        rows = zip(data.ranges, data.clock.tolist(), data.velocities.tolist(), strict=True)
        chosen = np.reshape([self._decider.decide(r, t, *speeds) for r, t, speeds in rows], (-1, 3))
        if self._decider.policy.actions == self.teacher.actions:
            return chosen[:, 2].astype(np.int64)
        return classes_of(chosen[:, :2], self.teacher, data.robot)


def classes_of(commands: Floats, teacher: Teacher, robot: Robot) -> Ints:
    """The action whose path is most like each command's, however fast it is driven."""
    miss = np.abs(np.angle(_shape(commands, robot)[:, None] * _shape(teacher.speeds, robot).conj()))
    classes = np.where(miss.min(axis=1) <= WIDEST_MISS, miss.argmin(axis=1), NO_CLASS)
    limits = STILL * np.array([robot.drive.max_speed, robot.drive.max_turn])
    return np.where((np.abs(commands) < limits).all(axis=1), STANDING, classes)


def explain_classes(teacher: Teacher, robot: Robot) -> str:
    """The borders that `classes_of` draws, as turn rate over speed."""
    angles = np.angle(_shape(teacher.speeds, robot))
    order = np.argsort(angles)
    borders = np.tan((angles[order][1:] + angles[order][:-1]) / 2) / robot.wall_distance
    names = [teacher.actions[action] for action in order]
    steps = " < ".join(
        f"{name} < {border:.2g}" for name, border in zip(names, borders, strict=False)
    )
    return (
        "Each command holds until the next, and becomes the action with the most similar curve. "
        f"By turn rate over speed, in rad/m: {steps} < {names[-1]}"
    )


def unlike_the_driver(data: Dataset, teacher: Teacher) -> list[str]:
    """A warning for those who record one controller, and expect to train a copy of it."""
    if not {"asked_v", "asked_w"} <= set(data.columns) or data.actions != teacher.actions:
        return []
    asked = np.nan_to_num(np.column_stack([data.columns["asked_v"], data.columns["asked_w"]]))
    driven = classes_of(asked, teacher, data.robot)
    if (share := np.mean((driven != data.labels) & (driven != STANDING))) < UNLIKE:
        return []
    return [
        f"The labels are the rule's, and differ from what drove in {share:.0%} of the rows. "
        "To learn from what drove, give --labels cmd_vel."
    ]


def _shape(commands: Floats, robot: Robot) -> Floats:
    return np.asarray(commands[:, 0] + 1j * robot.wall_distance * commands[:, 1])
