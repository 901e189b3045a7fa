"""Controllers that are users' own code: finding them, trying them, and explaining their faults."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import entry_points
from numbers import Real
from typing import Any

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.errors import InputError
from reactive_core.policy import Decision, Policy, Side
from reactive_core.robot import Robot
from wall_follow_nn.rule import on_side

GROUP = "reactive_nav.policies"
NOT_THEIRS = (
    "reactive_core",
    "reactive_nav",
    "numba",
    "numpy",
    "joblib",
    "importlib",
    "contextlib",
)


def plug_in_names() -> set[str]:
    return entry_points(group=GROUP).names


def load_plug_in(name: str, robot: Robot) -> Policy:
    try:
        policy = entry_points(group=GROUP)[name].load()(robot)
    except Exception as error:  # a stranger's code, which must not take a driving node down
        raise InputError(f"the plug-in {name} failed: {explain(error)}") from error
    if not isinstance(policy, Policy):
        raise InputError(f"the plug-in {name} must return a Policy, not {type(policy).__name__}")
    return replace(policy, name=name)


def fitted(policy: Policy, robot: Robot, side: Side | None) -> Policy:
    """The policy with the wall on `side`, once a step on open floor has worked."""
    if side and side != policy.side:
        policy = _mirrored(policy, robot, side)
    with blaming(policy):
        policy.check_sensors(robot, robot.sensing.max_range)
        clear = np.where(robot.blind, np.nan, robot.sensing.max_range)
        decision: Any = policy.step(policy.params, clear, 0.0, 0.0, policy.fresh_state())
        numbers = isinstance(decision, tuple) and all(isinstance(n, Real) for n in decision)
        if not numbers or len(decision) != 3:
            raise InputError("its step must return a speed, a turn rate and NO_ACTION")
    return policy


@contextmanager
def blaming(policy: Policy) -> Iterator[None]:
    """Turn a fault in a user's step into one message."""
    try:
        yield
    except Exception as error:
        if policy.file or isinstance(error, MemoryError):
            raise
        failed = "" if isinstance(error, InputError) else " failed"
        raise InputError(f"{policy.name}{failed}: {explain(error)}") from error


def explain(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if type(error).__module__.startswith("numba") or "Numba type" in str(error):
        return _explain_numba(re.sub(r"\x1b\[\d+m", "", str(error)))
    theirs = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").split(".")[0] not in NOT_THEIRS
    ]
    return f"{type(error).__name__}: {error}{''.join(theirs[-1:])}"


def _explain_numba(report: str) -> str:
    """Its report runs to hundreds of lines, most of them about our own loops."""
    places = re.findall(r'File "(.*?)", line (\d+):\n.*\n(?:.*elided.*\n)?\s*(.*)', report)
    theirs = [place for place in places if "reactive_core" not in place[0]]
    what = "`{2}` ({0}, line {1})".format(*theirs[0]) if theirs else "its params"
    return (
        f"numba cannot compile {what}. A kernel takes numbers, arrays and tuples of them, and "
        "calls only math, NumPy and other kernels. Without @kernel it runs as it is"
    )


def _mirrored(policy: Policy, robot: Robot, side: Side) -> Policy:
    order = robot.mirror_order()

    def step(params: Any, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
        speed, turn, action = policy.step(params, ranges[order], v, -w, state)
        return speed, -turn, action

    swap = {"left": "right", "right": "left"}
    actions = [re.sub("left|right", lambda word: swap[word[0]], name) for name in policy.actions]
    needs = on_side(policy.needs, robot, "right")  # which is the mirror image, from either side
    return replace(policy, step=step, actions=tuple(actions), needs=needs, side=side)
