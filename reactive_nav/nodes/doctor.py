"""Listens to a live robot and says what stands between it and driving. It publishes nothing."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, ReliabilityPolicy
from rosgraph_msgs.msg import Clock

from reactive_core.arrays import Floats
from reactive_core.data.survey import survey_sensors
from reactive_core.errors import InputError
from reactive_core.profile import switches_of
from reactive_core.robot import Robot
from reactive_core.sensing import wire
from reactive_core.sensing.freshness import TIMEOUT
from reactive_core.sensing.rangers import RangeSource
from reactive_core.sensing.scans import ScanSource
from reactive_nav.nodes.base_link import base_types
from reactive_nav.nodes.node import listening
from reactive_nav.nodes.process import new_executor, ros
from reactive_nav.nodes.senses import Senses
from reactive_nav.nodes.switches import unusable
from reactive_nav.policies import load_policy

DISCOVERY_SECONDS = 8.0  # DDS can take over three to find a robot that is there


@dataclass(frozen=True)
class Finding:
    check: str
    status: str  # ok, note or fail
    finding: str
    fix: str = ""


class Doctor(Node):  # type: ignore[misc]
    def __init__(self, robot: Robot, namespace: str) -> None:
        super().__init__("doctor", namespace=namespace, start_parameter_services=False)
        self.robot, self.now = robot, time.monotonic
        self._sweeps: list[tuple[float, float, Floats]] = []
        self._sim_clock: list[float] = []
        self._senses = Senses(self, lambda *sweep: self._sweeps.append(sweep))
        self.create_subscription(Clock, "/clock", self._hear_clock, listening())

    def _hear_clock(self, message: Clock) -> None:
        self._sim_clock[:] = [message.clock.sec + message.clock.nanosec * 1e-9]

    def has_heard(self) -> bool:
        return bool(np.isfinite(self._senses.source.arrived).any())

    def findings(self, policy: str) -> list[Finding]:
        found = [*self._topics(), *self._base(), *self._switches()]
        if len(self._sweeps) > 1:
            found += [*self._timing(), *self._mounting(), *self._sensors()]
        return [*found, self._policy(policy)]

    def _topics(self) -> Iterator[Finding]:
        source, kind = self._senses.source, self._senses.source.message_type
        ours = [subscription.topic_name for subscription in self._senses.topics.values()]
        offers = {topic: self.get_publishers_info_by_topic(topic) for topic in ours}
        if absent := [t for t in ours if not any(o.topic_type == kind for o in offers[t])]:
            others = [
                t
                for t, kinds in self.get_topic_names_and_types()
                if kind in kinds and t not in ours
            ]
            fix = f"start the driver, and check ROS_DOMAIN_ID; nothing else publishes {kind}"
            if others:
                fix = f"set --namespace, or sensing.topic in the profile; there is {_few(others)}"
            yield Finding("topics", "fail", f"no {kind} is published on {_few(absent)}", fix)
        if present := [offer for each in offers.values() for offer in each]:
            reliable = {o.qos_profile.reliability == ReliabilityPolicy.RELIABLE for o in present}
            kinds = " and ".join("reliable" if each else "best effort" for each in sorted(reliable))
            yield Finding("qos", "ok", f"the sensors publish {kinds}, which the nodes can hear")
        if absent:
            return
        if trouble := self._senses.trouble(self.now()) or (
            len(self._sweeps) < 2 and "no whole sweep"
        ):
            fix = "check the sensor; to drive without one, list it under sensing.blind"
            if isinstance(source, RangeSource) and source.strangers:
                fix = (
                    "set each sensor's frame in the profile; there is "
                    f"{_few(sorted(source.strangers))}"
                )
            yield Finding("topics", "fail", trouble, fix)
        else:
            yield Finding("topics", "ok", f"{len(self._sweeps)} whole sweeps on {_few(ours)}")

    def _base(self) -> Iterator[Finding]:
        topic, kinds = self.resolve_topic_name("cmd_vel"), base_types(self)
        listeners = self.get_subscriptions_info_by_topic(topic)
        if not set(kinds) & {wire.TWIST, wire.TWIST_STAMPED}:
            others = [
                t for t, _ in self.get_topic_names_and_types() if "cmd_vel" in t and t != topic
            ]
            fix = (
                f"set --namespace, or remap the base from {_few(others)}"
                if others
                else "start the base's driver"
            )
            yield Finding(
                "command", "fail", f"no base takes a Twist or TwistStamped on {topic}", fix
            )
        elif len(kinds) > 1:
            fix = "set stamped:=true or stamped:=false, to the one that is the base's"
            yield Finding(
                "command", "fail", f"{topic} has listeners for {' and '.join(kinds)}", fix
            )
        else:
            yield Finding("command", "ok", f"the base takes {kinds[0]} on {topic}")
        if any(e.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for e in listeners):
            fix = "make the base's subscription volatile"
            yield Finding(
                "qos", "fail", f"a listener on {topic} hears only latched publishers", fix
            )
        senders = {e.node_name for e in self.get_publishers_info_by_topic(topic)}
        if senders := senders - {"guard", "controller"}:
            fix = "stop them before driving: their commands bypass the guard"
            yield Finding(
                "command", "note", f"{_few(sorted(senders))} also publish on {topic}", fix
            )

    def _switches(self) -> Iterator[Finding]:
        for name, switch in switches_of(self.robot.profile).items():
            check = name.split("_")[-1]
            if cause := unusable(switch):
                fix = f"source the driver's workspace, or the {name} cannot stop the robot"
                yield Finding(check, "note", cause, fix)
            elif not self.count_publishers(switch.topic):
                fix = f"set {name}.topic in the profile"
                yield Finding(check, "note", f"nothing is published on {switch.topic}", fix)
            else:
                yield Finding(check, "ok", f"published on {switch.topic}")

    def _timing(self) -> Iterator[Finding]:
        times, stamps = np.array([sweep[:2] for sweep in self._sweeps]).T
        stamped = not np.array_equal(times, stamps)
        steps = np.diff(stamps if self._sim_clock and stamped else times)
        rate, expected = 1 / max(float(steps.mean()), 1e-6), self.robot.sensing.rate
        measured = (
            f"{rate:.1f} Hz against the profile's {expected:g}; longest gap {steps.max():.2f} s"
        )
        if steps.max() > TIMEOUT:
            yield Finding(
                "rate", "fail", measured, "the robot stops at each gap over 0.5 s: check the link"
            )
        elif not 0.75 < rate / expected < 1.33:
            fix = (
                f"set sensing.rate to {rate:.0f} in the profile; the guard's braking allows for it"
            )
            yield Finding("rate", "fail" if rate < min(expected, 7.5) else "note", measured, fix)
        else:
            yield Finding("rate", "ok", measured)
        lag = time.time() - (self.now() - times[-1]) - stamps[-1]
        if self._sim_clock and (not stamped or abs(lag) > 1):
            yield Finding(
                "clock", "note", "the robot runs on /clock", "launch with use_sim_time:=true"
            )
        elif stamped and abs(lag) > 0.3:
            fix = "synchronise the clocks, or a base may drop stamped commands as stale"
            yield Finding(
                "clock", "note", f"the robot's stamps are {lag:.1f} s behind this machine", fix
            )
        else:
            yield Finding("clock", "ok", "wall time")

    def _mounting(self) -> Iterator[Finding]:
        source, profiled = self._senses.source, self.robot.sensing.laser
        if not (isinstance(source, ScanSource) and profiled):
            return
        laser = source.laser
        place = f"x {laser.x:.3f}, y {laser.y:.3f}, turned {laser.yaw_deg:g} degrees"
        place += ", upside down" if laser.upside_down else ""
        if not source.mounted_by_tf:
            fix = "put a box in front, and see that the nearest echo below is at 0 degrees"
            yield Finding("mounting", "note", f"from the profile, not /tf_static: {place}", fix)
        elif np.hypot(laser.x - profiled.x, laser.y - profiled.y) > 0.2 * self.robot.profile.radius:
            fix = "copy x and y into the profile's sensing.laser, and train again"
            yield Finding("mounting", "note", f"/tf_static differs from the profile: {place}", fix)
        else:
            yield Finding("mounting", "ok", f"from /tf_static: {place}")

    def _sensors(self) -> Iterator[Finding]:
        robot, ranges = self._senses.source.robot, np.array([sweep[2] for sweep in self._sweeps])
        states = survey_sensors(ranges, np.ones(len(ranges) - 1, bool), robot)
        advice = {
            "always too close": (
                "fail",
                "move the robot into the open; if it lasts, the sensor is stuck",
            ),
            "never changes": ("note", "hold a hand before it and run this again; it may be stuck"),
            "never an echo": ("note", "hold a hand before it and run this again; it may be dead"),
            "blind": ("note", "the guard cannot see what moves there"),
        }
        for state, (status, fix) in advice.items():
            if names := [sensor["name"] for sensor in states if sensor["state"] == state]:
                yield Finding("sensors", status, f"{state}: {', '.join(names)}", fix)
        nearest = int(np.nanargmin(ranges[-1]))
        bearing = f"{np.degrees(robot.bearings[nearest]):.0f} degrees ({robot.names[nearest]})"
        if ranges[-1, nearest] < robot.sensing.max_range:
            yield Finding(
                "sensors", "ok", f"nearest echo: {ranges[-1, nearest]:.3g} m at {bearing}"
            )

    def _policy(self, name: str) -> Finding:
        source = self._senses.source
        try:
            policy = load_policy(name, self.robot)
            policy.check_sensors(source.robot, source.sight)
        except InputError as error:
            fix = "choose another, or correct the profile and run `reactive-nav bundle`"
            return Finding("policy", "fail", f"{name}: {error}", fix)
        reads = ", and reads " + " | ".join(" ".join(group) for group in policy.needs)
        return Finding(
            "policy", "ok", f"{name} fits {self.robot.name}{reads * bool(policy.actions)}"
        )


def examine(robot: Robot, policy: str, namespace: str, seconds: float) -> list[Finding]:
    with ros():
        doctor, executor = Doctor(robot, namespace), new_executor()
        executor.add_node(doctor)
        deadline = time.monotonic() + DISCOVERY_SECONDS
        while time.monotonic() < deadline and not doctor.has_heard():
            executor.spin_once(timeout_sec=0.05)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            executor.spin_once(timeout_sec=0.05)
        found = doctor.findings(policy)
        executor.shutdown()
        doctor.destroy_node()
        return found


def _few(names: list[str]) -> str:
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")
