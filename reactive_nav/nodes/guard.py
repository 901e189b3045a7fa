"""The guard: the only node that sets the base in motion."""

import math
import time
from functools import partial
from typing import Any

from geometry_msgs.msg import Twist
from std_msgs.msg import Float64MultiArray
from std_srvs.srv import SetBool

from reactive_core.arrays import Floats
from reactive_core.guard.supervisor import LATCHES, VERDICTS, Command, Reason, Supervisor
from reactive_core.profile import switches_of
from reactive_core.sensing import wire
from reactive_core.sensing.freshness import TIMEOUT
from reactive_nav.nodes.backlog import NewestOnly
from reactive_nav.nodes.base_link import BaseLink
from reactive_nav.nodes.display import Display
from reactive_nav.nodes.node import TICK, ReactiveNode, listening
from reactive_nav.nodes.relay import is_relayed
from reactive_nav.nodes.reports import STATUS_TOPIC, SWEEP_TOPIC, StatusReport, SweepReport, numbers
from reactive_nav.nodes.senses import Senses
from reactive_nav.nodes.switches import listen_to, unusable

HEARTBEAT = 0.15
ZERO_SECONDS = 1.0  # a disabled guard then leaves cmd_vel to others, such as a joystick
PATIENCE = 2.0  # discovery takes a moment, so nothing is reported missing before this
ROUTINE = (Reason.CLEAR, Reason.SLOWED, Reason.BLOCKED)


class ClockWatch:
    """Tells a simulated clock that has stopped from one that is slow."""

    def __init__(self) -> None:
        self._value, self._changed, self._usual = 0.0, -math.inf, 0.0

    def running(self, now: float) -> bool:
        wall = time.monotonic()
        if now != self._value:
            if wall - self._changed < 10:
                self._usual = max(wall - self._changed, 0.7 * self._usual)
            self._value, self._changed = now, wall
        return wall - self._changed <= max(TIMEOUT, 2 * self._usual)


class Guard(ReactiveNode):
    def __init__(self) -> None:
        super().__init__("guard")
        self._logic = Supervisor(self.robot, self.settings["autostart"], self.settings["max_speed"])
        self._senses = Senses(self, self._hear_sweep)
        self._base = BaseLink(self)
        self._display = Display(self)
        self._clock_watch = ClockWatch()
        self._status = self.create_publisher(Float64MultiArray, STATUS_TOPIC, 10)
        self._sweeps = None
        if is_relayed(self.robot):
            self._sweeps = self.create_publisher(Float64MultiArray, SWEEP_TOPIC, 1)
        hear = NewestOnly(self, self._hear_request)
        self.create_subscription(Twist, "cmd_vel_request", hear, listening(), raw=True)
        self.create_service(SetBool, "guard/enable", self._enable)
        for name, switch in switches_of(self.robot.profile).items():
            if not (cause := unusable(switch)):
                listen_to(self, switch, partial(self._hear_switch, name))
            elif not self.sim_time:  # a simulation has no driver, and so none of its messages
                self.say(name, f"The {name} cannot stop the robot: {cause}", "warning")
        self._command = Command(0.0, 0.0, Reason.NO_SENSORS)
        self._fault: Reason | None = Reason.NO_SENSORS
        self._missing = ""
        self._started = self._enabled_at = self._reported = time.monotonic()

    def change(self, settings: dict[str, Any]) -> None:
        self._logic.max_speed = settings["max_speed"]

    def _hear_sweep(self, now: float, stamp: float, ranges: Floats) -> None:
        source = self._senses.source
        if self._sweeps:
            self._sweeps.publish(numbers(*SweepReport(now, stamp, source.sight), *ranges.tolist()))
        self._logic.sweep(source.robot, ranges, now)
        self._display.ranges = ranges

    def _hear_request(self, data: bytes) -> None:
        now = self.now()
        self._logic.request(*wire.command_of(data, stamped=False), now)
        if self._fault or self._base.trouble:
            self._look_for_faults(now)
        self._decide(now)

    def _enable(self, request: Any, response: Any) -> Any:
        response.success = self._logic.enable(request.data)
        self._decide(self.now())
        pressed = " and ".join(sorted(self._logic.pressed))
        response.message = self._explain() if response.success else f"still pressed: {pressed}"
        return response

    def pause(self) -> None:
        self._logic.enable(False)
        self._decide(self.now())

    def _hear_switch(self, name: str, pressed: bool) -> None:
        self._logic.switch(name, pressed)
        if pressed:
            self._decide(self.now())

    def tick(self) -> float:
        now, wall = self.now(), time.monotonic()
        fault = self._fault
        self._look_for_faults(now)
        # Between requests the last one is judged again, since the robot moves on.
        overdue = not self._logic.decided <= now < self._logic.due()
        if self._fault != fault or overdue:
            self._decide(now)
        elif wall - self._reported > HEARTBEAT:
            self._report()
        reason = self._command.reason
        if wall - self._started > PATIENCE or reason in (*ROUTINE, Reason.DISABLED):
            level = "info" if reason in (*ROUTINE, Reason.DISABLED, Reason.NEW_BASE) else "warning"
            self.say("state", "driving" if reason in ROUTINE else self._explain(), level)
        if wall - self._started > PATIENCE:
            self.say("base", self._base.trouble, "warning")
            self.say("sensors", self._missing if reason is not Reason.NO_SENSORS else "", "warning")
        self._display.show(self._command, self._explain, self._base.trouble)
        if self.sim_time or self._fault or overdue:
            return TICK
        # Waking costs more than the work does, so sleep until something can next fall due.
        left = min(self._logic.due(), self._senses.due()) - now
        return min(max(left, 0.0), HEARTBEAT) + 0.001

    def _look_for_faults(self, now: float) -> None:
        self._base.follow()
        self._missing = self._senses.trouble(now)
        self._fault = Reason.NO_SENSORS if self._missing else None
        # Until earlier requests have lapsed: the controller may not know of this base yet.
        if not self._fault and abs(now - self._base.found) <= TIMEOUT:
            self._fault = Reason.NEW_BASE
        if self.sim_time and not self._clock_watch.running(now):
            self._fault = Reason.NO_CLOCK

    def _decide(self, now: float) -> None:
        self._command = self._logic.decide(now, self._fault, self._senses.source.sight)
        if self._command.reason is not Reason.DISABLED:
            self._enabled_at = time.monotonic()
        if time.monotonic() - self._enabled_at < ZERO_SECONDS:
            self._base.send(self._command.v, self._command.w)
        self._report()

    def _report(self) -> None:
        v, w, reason = self._command
        has_base = not self._base.trouble
        report = StatusReport(v, w, *self._logic.velocity, VERDICTS.index(reason), has_base)
        self._status.publish(numbers(*report))
        self._reported = time.monotonic()

    def _explain(self) -> str:
        reason = self._command.reason
        if reason in LATCHES:
            service = self.resolve_service_name("guard/enable")
            return (
                f'{reason.value}: ros2 service call {service} std_srvs/srv/SetBool "{{data: true}}"'
            )
        return f"{reason.value}: {self._missing}" if reason is Reason.NO_SENSORS else reason.value

    def close(self) -> None:
        self._base.stop_for_good()
