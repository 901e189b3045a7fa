"""Where a laser sits, from static transforms."""

import math
from collections.abc import Iterable

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.profile import Laser
from reactive_core.sensing.wire import Transform

DEPTH_LIMIT = 64


class Frames:
    def __init__(self) -> None:
        self._parents: dict[str, tuple[str, Floats]] = {}

    def add(self, transforms: Iterable[Transform]) -> None:
        for parent, child, numbers in transforms:
            if np.isfinite(numbers).all() and any(numbers[3:]):
                self._parents[child] = (parent, _matrix(*numbers))

    def mounted(self, laser: Laser, frame: str, base: str) -> Laser | None:
        """`laser` as it is mounted at `frame`, if the transforms tie that to the base."""
        root, pose = self._to_root(frame)
        # Frames may carry a robot's prefix, and some trees have only a base_footprint.
        names = [root, *self._parents]
        bases = [n for end in (base, "base_footprint") for n in names if n.split("/")[-1] == end]
        for name in [base, *bases]:
            base_root, base_pose = self._to_root(name)
            if base_root == root and name != frame:
                pose = np.linalg.inv(base_pose) @ pose
                if np.abs(pose[:2, 3]).max() > 3:
                    return None
                place = {"x": pose[0, 3], "y": pose[1, 3], "upside_down": bool(pose[2, 2] < 0)}
                yaw = math.degrees(math.atan2(pose[1, 0], pose[0, 0]))
                return Laser(**{**dict(laser), **place, "yaw_deg": round(yaw, 3)})
        return None

    def _to_root(self, frame: str) -> tuple[str, Floats]:
        pose = np.eye(4)
        for _ in range(DEPTH_LIMIT):
            if frame not in self._parents:
                break
            frame, step = self._parents[frame]
            pose = step @ pose
        return frame, pose


def _matrix(x: float, y: float, z: float, *quaternion: float) -> Floats:
    i, j, k, w = np.array(quaternion) / np.linalg.norm(quaternion)
    cross = np.array([[0, -k, j], [k, 0, -i], [-j, i, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] += 2 * w * cross + 2 * cross @ cross
    matrix[:3, 3] = x, y, z
    return matrix
