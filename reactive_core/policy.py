"""A policy: a step function, its parameters and its memory, and what it assumes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.documents import read_json, to_json
from reactive_core.errors import InputError
from reactive_core.files import write_text
from reactive_core.jit import compiled_with, is_kernel, kernel, pays_to_compile
from reactive_core.network import copy_into
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded, described, parse

FORMAT_VERSION = 1
NO_ACTION = -1
UNKNOWN = "unknown"  # the action of a policy that does not know the situation

Side = Literal["left", "right"]
Decision = tuple[float, float, int]
"""Speed in m/s, turn rate in rad/s, and an index into the policy's actions or NO_ACTION."""
Step = Callable[[Any, Floats, float, float, Floats], Decision]
"""`step(params, ranges, v, w, state)`, where v and w are the base's present speed and turn rate.

Ranges are in metres: 0 is too close, the profile's `max_range` is clear, NaN is a blind sensor.
The step keeps its memory in `state`, in place.
"""


class PolicyFile(Schema):
    format: Literal["reactive_nav.policy"] = described("Marks the file", "reactive_nav.policy")
    version: int = bounded(1, FORMAT_VERSION, "Format version", FORMAT_VERSION)
    kind: str = described("Which step function runs it")
    robot: str = described("The profile that it was made for")
    radius: float = bounded(0.001, 10, "That robot's body radius")
    geometry: list[list[float]] = described("That robot's sensors: x, y and bearing in degrees")
    rate: float = bounded(0.1, 1000, "How often its memory advances, Hz")
    side: Side = described("Where it keeps the wall", "left")
    provenance: dict[str, Any] = described("How it was made", {})
    settings: dict[str, Any] = described("Sensors, scaling, weights and speeds; by `kind`")

    @classmethod
    def of(
        cls,
        kind: str,
        settings: Schema,
        robot: Robot,
        side: Side = "left",
        **provenance: Any,
    ) -> "PolicyFile":
        return cls(
            kind=kind,
            robot=robot.name,
            radius=robot.profile.radius,
            geometry=_geometry(robot).round(4).tolist(),
            rate=robot.sensing.rate,
            side=side,
            provenance=provenance,
            settings=dict(settings),
        )

    @classmethod
    def read(cls, path: Path) -> "PolicyFile":
        content = read_json(path)
        if content.get("format") != "reactive_nav.policy":
            raise InputError(f"{path}: not a reactive_nav policy file")
        if isinstance(version := content.get("version"), int) and version > FORMAT_VERSION:
            raise InputError(f"{path}: format version {version} needs a newer reactive_nav")
        return parse(cls, content, path)

    def check_fit(self, robot: Robot) -> None:
        """Refuse a robot whose sensors are not the ones that the policy was made for."""
        ours = _geometry(robot)
        made_for = f"it was made for {self.robot}"
        if [len(sensor) for sensor in self.geometry] != [3] * len(ours):
            raise InputError(
                f"{made_for}, with {len(self.geometry)} sensors; {robot.name} has {len(ours)}"
            )
        off = np.abs(np.array(self.geometry) - ours)
        if not ((off[:, :2] <= 0.1 * robot.profile.radius).all() and (off[:, 2] <= 5).all()):
            raise InputError(f"{made_for}, whose sensors sit elsewhere than {robot.name}'s")
        if abs(self.radius / robot.profile.radius - 1) > 0.15:
            raise InputError(f"{made_for}, and keeps distances that suit a body of another size")


@dataclass(frozen=True, eq=False)
class Policy:
    step: Step
    params: Any = ()
    state_size: int = 0
    """Memory starts as this many zeros."""
    actions: tuple[str, ...] = ()
    """Names of the discrete actions; none if the output is continuous."""
    needs: tuple[tuple[str, ...], ...] = ()
    """Groups of sensors, each of which must have a member that is not blind."""
    reach: float = 0.0
    """The sensors must see further than this for the policy to work."""
    rate: float = 0.0
    """How often its memory advances, Hz. 0 is once for each sweep."""
    side: Side = "left"
    name: str = "policy"
    file: PolicyFile | None = None

    def fresh_state(self) -> Floats:
        return np.zeros(self.state_size)

    def ticks(self, seconds: float) -> float:
        """How many of its own periods lie between two sweeps that are this far apart."""
        return seconds * self.rate if self.rate else 1.0

    def check_sensors(self, robot: Robot, sight: float) -> None:
        """Refuse a robot that is blind where the policy looks, or that sees only to `sight`."""
        for group in self.needs:
            if robot.blind[robot.indices(group)].all():
                raise InputError(f"it reads {', '.join(group)}, where {robot.name} is blind")
        if sight <= self.reach:
            raise InputError(
                f"it acts on distances up to {self.reach:g} m, and the sensors reach {sight:g} m"
            )

    def save(self, path: str | Path) -> None:
        if self.file is None:
            raise InputError(f"{self.name} is Python code, and has no file form")
        write_text(Path(path), to_json(self.file))

    def replay(
        self, ranges: Floats, episodes: Ints, velocities: Floats, period: float
    ) -> tuple[Floats, Ints]:
        """The commands and actions for recorded rows that are `period` seconds apart."""
        out = np.empty((len(ranges), 3))
        memory = np.zeros((2, self.state_size + 1))
        rows = map(np.ascontiguousarray, (ranges, episodes, velocities))
        arguments: tuple[Any, ...] = (self.params, *rows, self.ticks(period), memory, out)
        if is_kernel(self.step) and pays_to_compile(len(ranges)):
            compiled_with(_replay, self.step)(*arguments)
        else:
            _replay(self.step, *arguments)
        return out[:, :2], out[:, 2].astype(np.int64)


@kernel
def paced_step(
    step: Step, params: Any, ranges: Floats, v: float, w: float, ticks: float, memory: Floats
) -> Decision:
    """Decide on a sweep that comes `ticks` of the policy's own periods after the last one.

    Every sweep gets a decision, but memory advances at the policy's rate: several times for a slow
    sensor, and on a scratch copy for a sweep that comes early. `memory` has two rows, the state
    and the scratch copy, with the time that is owed in the last column.
    """
    state, scratch = memory[0, :-1], memory[1, :-1]
    owed = memory[0, -1] + ticks
    steps = int(owed + 0.5) if len(state) else 1
    memory[0, -1] = owed - steps
    if steps < 1:
        copy_into(scratch, state)
        state = scratch
    for _ in range(steps - 1):
        step(params, ranges, v, w, state)
    return step(params, ranges, v, w, state)


@kernel
def _replay(
    step: Step,
    params: Any,
    ranges: Floats,
    episodes: Ints,
    velocities: Floats,
    ticks: float,
    memory: Floats,
    out: Floats,
) -> None:
    for row in range(len(ranges)):
        starts = row == 0 or episodes[row] != episodes[row - 1]
        if starts:
            memory.fill(0.0)
        v, w = velocities[row, 0], velocities[row, 1]
        out[row, 0], out[row, 1], out[row, 2] = paced_step(
            step, params, ranges[row], v, w, 1.0 if starts else ticks, memory
        )


def _geometry(robot: Robot) -> Floats:
    return np.column_stack([robot.origins.real, robot.origins.imag, np.degrees(robot.bearings)])
