"""The guard's whole logic, in terms of an explicit `now`: permission, timeouts, then braking."""

import math
from enum import Enum
from typing import NamedTuple

from reactive_core.arrays import Floats
from reactive_core.guard.braking import SENT_V, SENT_W, elapse, halt, judge, new_guard
from reactive_core.guard.obstacles import forget_unwatched, observe
from reactive_core.robot import Robot
from reactive_core.sensing.freshness import TIMEOUT

STUCK_SECONDS = 3.0


class Reason(Enum):
    """The first four are the verdicts of `judge`, in its order."""

    CLEAR = "driving"
    SLOWED = "slowed for an obstacle"
    BLOCKED = "stopped short of an obstacle"
    NOT_FINITE = "stopped: the command is not finite"
    STUCK = "stuck: the policy keeps asking to move towards an obstacle"
    DISABLED = "stopped until enabled"
    BUMPED = "stopped by the bumper until enabled again"
    NO_CLOCK = "stopped: use_sim_time is set, and /clock is not running"
    NO_SENSORS = "stopped: sensors are missing"
    NO_CONTROLLER = "stopped: no command from the controller"
    EMERGENCY = "stopped by the emergency stop until enabled again"
    NEW_BASE = "stopped for a moment: the base has only just been found"


VERDICTS = list(Reason)
SWITCHES = {"bumper": Reason.BUMPED, "emergency_stop": Reason.EMERGENCY}
LATCHES = (Reason.DISABLED, *SWITCHES.values())


class Command(NamedTuple):
    v: float
    w: float
    reason: Reason


class Supervisor:
    def __init__(self, robot: Robot, enabled: bool, max_speed: float) -> None:
        self.max_speed = max_speed
        self._latch = None if enabled else Reason.DISABLED
        self.pressed: set[str] = set()
        self._request = (0.0, 0.0)
        self._requested = self._moved = self.decided = -math.inf
        self._blocked_since = math.inf
        self.robot = robot
        self.guard = new_guard(robot)

    @property
    def velocity(self) -> tuple[float, float]:
        """What the base is doing, as far as the commands sent to it can tell."""
        return float(self.guard.motion[SENT_V]), float(self.guard.motion[SENT_W])

    def enable(self, wanted: bool) -> bool:
        """Stop, or release a stop. False if a switch is still pressed."""
        if wanted and self.pressed:
            return False
        if wanted and self._blocked_since < math.inf:  # the operator says that the way is clear
            forget_unwatched(self.guard.known)
        self._latch = None if wanted else Reason.DISABLED
        return True

    def switch(self, name: str, pressed: bool) -> None:
        self.pressed.discard(name)
        if pressed:
            self.pressed.add(name)
            self._latch = SWITCHES[name]

    def sweep(self, robot: Robot, ranges: Floats, now: float) -> None:
        if robot is not self.robot:  # the laser's mounting or its blind sectors have become known
            self.robot, self.guard = robot, new_guard(robot)._replace(motion=self.guard.motion)
        self._move_on(now)
        observe(self.guard.known, ranges)

    def request(self, v: float, w: float, now: float) -> None:
        self._request, self._requested = (v, w), now

    def due(self) -> float:
        """When to decide again even if nothing is heard: the robot moves on, and requests lapse."""
        again, lapses = self.decided + 1.25 * self.guard.period, self._requested + TIMEOUT
        return min(again, lapses) if self.decided <= lapses else again

    def decide(self, now: float, fault: Reason | None, sight: float) -> Command:
        """The command for the base. `fault` is what the caller knows of clock and sensors."""
        self._move_on(now)
        elapsed, self.decided = max(now - self.decided, 0.0), now
        silent = Reason.NO_CONTROLLER if abs(now - self._requested) > TIMEOUT else None
        stop = self._latch or fault or silent
        if stop or elapsed > TIMEOUT:  # after a freeze, the controller has stopped the base
            halt(self.guard, min(elapsed, 60.0))
        if stop:
            self._blocked_since = math.inf
            return Command(0.0, 0.0, stop)
        v, w = self._request
        # One factor for both keeps the path's shape. The cap also holds for a swinging tail.
        share = self.max_speed / max(abs(v), abs(w) * self.robot.swing, self.max_speed)
        dt = min(elapsed, 1.5 * self.guard.period)
        v, w, verdict = judge(self.guard, share * v, share * w, dt, sight)
        reason = VERDICTS[verdict]
        self._blocked_since = (
            min(self._blocked_since, now) if reason is Reason.BLOCKED else math.inf
        )
        if now - self._blocked_since >= STUCK_SECONDS:
            reason = Reason.STUCK
        return Command(float(v), float(w), reason)

    def _move_on(self, now: float) -> None:
        if now > self._moved:
            elapse(self.guard, min(now - self._moved, TIMEOUT))
        self._moved = now
