"""The controller: a decision for each sweep. It also stops the base if the guard falls silent."""

import math
import time
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from geometry_msgs.msg import Twist
from std_msgs.msg import Float64MultiArray, String

from reactive_core.arrays import Floats
from reactive_core.decider import Decider, disagree
from reactive_core.errors import InputError
from reactive_core.guard.supervisor import LATCHES, VERDICTS, Reason
from reactive_core.policy import NO_ACTION, UNKNOWN, Decision
from reactive_nav.nodes.base_link import BaseLink
from reactive_nav.nodes.node import TICK, ReactiveNode, listening
from reactive_nav.nodes.relay import RelayedSenses, is_relayed
from reactive_nav.nodes.reports import (
    DECISION_TOPIC,
    STATUS_TOPIC,
    DecisionReport,
    StatusReport,
    numbers,
)
from reactive_nav.nodes.senses import Senses
from reactive_nav.plug_ins import explain
from reactive_nav.policies import load_policy, with_front_response
from reactive_nav.teachers import teacher_for

GUARD_TIMEOUT = 0.45
FIRST_HEARTBEAT = 1.0
LONGEST_SLEEP = 0.25
HELD_BACK = (*LATCHES, Reason.NO_CLOCK, Reason.NO_SENSORS, Reason.NEW_BASE)
STAND_STILL = (0.0, 0.0, NO_ACTION)
NO_SHADOW = (math.nan, math.nan, NO_ACTION)


class Controller(ReactiveNode):
    def __init__(self) -> None:
        super().__init__("controller")
        senses = RelayedSenses if is_relayed(self.robot) else Senses
        self._senses: Senses | RelayedSenses = senses(self, self._decide)
        self._requests = self.create_publisher(Twist, "cmd_vel_request", 1)
        self._decisions = self.create_publisher(Float64MultiArray, DECISION_TOPIC, 100)
        self._features = self.create_publisher(Float64MultiArray, "features", 10)
        self._actions = self.create_publisher(String, "action", 10)
        self.create_subscription(Float64MultiArray, STATUS_TOPIC, self._hear_guard, listening())
        self._base = BaseLink(self)
        self._request = Twist()
        self._guard = StatusReport(0.0, 0.0, 0.0, 0.0, 0.0, has_base=True)  # until it says not
        self._guard_heard = math.inf
        self._fitted: tuple[object, ...] = ()
        self._misfit = ""
        self._failed: WeakSet[Decider] = WeakSet()
        self.change(self.settings)

    def change(self, settings: dict[str, Any]) -> None:
        """Callbacks run one at a time, so the swap falls between two decisions."""
        driver = self._decider(settings["policy"], settings)
        shadow = self._decider(settings["shadow"], settings) if settings["shadow"] else None
        self._teacher = teacher_for(self.robot, driver.policy.side)
        self._driver, self._shadow = driver, shadow
        watching = f", with {shadow.policy.name} in its shadow" if shadow else ""
        self.get_logger().info(f"Policy: {driver.policy.name}{watching}")

    def _decider(self, name: str, settings: dict[str, Any]) -> Decider:
        side = None if settings["wall_side"] == "auto" else settings["wall_side"]
        policy = load_policy(name, self.robot, side)
        if settings["front_response"] != "auto":
            policy = with_front_response(policy, self.robot, settings["front_response"])
        try:
            policy.check_sensors(self._senses.source.robot, self._senses.source.sight)
        except InputError as error:
            raise InputError(f"{name} cannot drive on these sensors: {error}") from None
        return Decider(replace(policy, rate=settings["rate"] or policy.rate), self.robot.period)

    def _decide(self, now: float, stamp: float, ranges: Floats) -> None:
        ready = self._fits() and self._could_stop_base()
        v, w, action = chosen = self._ask(self._driver, ranges, stamp) if ready else STAND_STILL
        policy, drive = self._driver.policy, self.robot.drive
        name = policy.actions[action] if 0 <= action < len(policy.actions) else ""
        # The report goes first, so that the recorder hears it before the guard's answer.
        if self._decisions.get_subscription_count():
            shadow, differs = NO_SHADOW, math.nan
            if self._shadow:
                shadow = self._ask(self._shadow, ranges, stamp)
                differs = disagree(chosen, shadow, drive.max_speed, drive.max_turn)
            when = now if self.sim_time else time.time()
            report = DecisionReport(
                when, stamp, policy.side == "right", *chosen, name == UNKNOWN, *shadow[:2], differs
            )
            self._decisions.publish(numbers(*report, *ranges.tolist()))
        elif self._shadow:
            self.say("shadow", "The shadow's predictions need record:=DIR to be kept", "warning")
        self._request.linear.x, self._request.angular.z = v, w
        self._requests.publish(self._request)
        if self._features.get_subscription_count():
            self._features.publish(numbers(*self._teacher.features(ranges[None])[0]))
        if self._actions.get_subscription_count():
            self._actions.publish(String(data=name))

    def _ask(self, decider: Decider, ranges: Floats, stamp: float) -> Decision:
        try:
            return decider.decide(ranges, stamp, self._guard.v, self._guard.w)
        except Exception as error:  # a plug-in's fault stops the robot, and can be swapped out
            if decider not in self._failed:  # once, since the text may differ each time
                self._failed.add(decider)
                self.get_logger().error(f"{decider.policy.name} failed: {explain(error)}")
            return STAND_STILL

    def _fits(self) -> bool:
        """Whether the policy suits the sensors as their messages show them to be."""
        source = self._senses.source
        if (seen := (self._driver, source.robot, source.sight)) != self._fitted:
            self._fitted, self._misfit = seen, ""
            try:
                self._driver.policy.check_sensors(source.robot, source.sight)
            except InputError as error:
                self._misfit = f"Refusing to drive with {self._driver.policy.name}: {error}"
            self.say("fit", self._misfit, "error")
        return not self._misfit

    def _could_stop_base(self) -> bool:
        """Discovery can show the base to the guard some seconds before it does to this node."""
        if self._base.trouble:
            self._base.follow()
        trouble = self._base.trouble if self._guard.has_base else ""
        self.say("base", trouble and f"Waiting until this node could stop the base too: {trouble}")
        return not trouble

    def _hear_guard(self, message: Any) -> None:
        self._guard, self._guard_heard = StatusReport(*message.data), time.monotonic()
        if VERDICTS[int(self._guard.reason)] in HELD_BACK:  # so that it sets off with fresh memory
            for decider in filter(None, (self._driver, self._shadow)):
                decider.forget()

    def tick(self) -> float:
        self._base.follow()
        if self._guard_heard == math.inf and self.count_publishers(STATUS_TOPIC):
            self._guard_heard = time.monotonic() + FIRST_HEARTBEAT  # it may die before it is heard
        left = self._guard_heard + GUARD_TIMEOUT - time.monotonic()
        if left > 0:
            self.say("guard", "")
            return min(left, LONGEST_SLEEP)
        self._base.send(0.0, 0.0)
        self.say("guard", "The guard has fallen silent. Stopping the base.", "error")
        return TICK

    def close(self) -> None:
        self._requests.publish(Twist())
        # A guard that was killed just now has sent no zero, and this node is about to be gone.
        self._base.stop_for_good()
