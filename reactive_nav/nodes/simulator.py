"""The simulator, in a robot's place on its topics. Like many bases, it keeps its last speed."""

import time
from typing import Any

from builtin_interfaces.msg import Time
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Bool
from visualization_msgs.msg import Marker, MarkerArray

from reactive_core.errors import InputError
from reactive_core.sim.body import V
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.stand_in import StandIn
from reactive_nav.nodes.display import GREY, marker
from reactive_nav.nodes.node import LATCHED, ReactiveNode
from reactive_nav.nodes.outputs import Outputs, take_commands

CLOCK_SECONDS = 0.02
REPORT_SECONDS = 10.0
LOCKSTEP_PATIENCE = 0.15  # wall seconds that a fast simulation waits for the command


class Simulator(ReactiveNode):
    def __init__(self) -> None:
        super().__init__("simulator")
        self.change(self.settings)
        world = load_world(self.settings["world"], self.robot, self.settings["seed"])
        self._plant = StandIn(Course(world, self.robot), self.settings["seed"])
        self._outputs = Outputs(self)
        self._clock_out = self.create_publisher(Clock, "/clock", 10) if self.sim_time else None
        self._contact = self.create_publisher(Bool, "simulator/contact", LATCHED)
        self._contact.publish(Bool(data=False))
        lines = (GREY, world.walls.ravel(), self.frame("odom"), self.robot.profile.radius)
        walls = MarkerArray(markers=[marker("walls", Marker.LINE_LIST, *lines)])
        self.create_publisher(MarkerArray, "simulator/walls", LATCHED).publish(walls)
        take_commands(self, self._obey)
        self._command = (0.0, 0.0)
        self._steps, self._distance = 0, 0.0
        self._answered = False
        self._stepped = self._due = self._reported = time.monotonic()
        self.get_logger().info(f"Simulating {self.robot.name} in {world.name}")

    def change(self, settings: dict[str, Any]) -> None:
        if settings["speed"] != 1 and not self.sim_time:
            raise InputError("a speed other than 1 needs use_sim_time")

    def _obey(self, v: float, w: float) -> None:
        self._command, self._answered = (v, w), True
        if time.monotonic() >= self._due:
            self._step()

    def tick(self) -> float:
        wall, speed = time.monotonic(), self.settings["speed"]
        waiting = speed > 1 and not self._answered and wall - self._stepped < LOCKSTEP_PATIENCE
        if wall >= self._due and not waiting:
            self._step()
        elif speed <= 1:
            self._tell_time(
                self._steps + min((wall - self._stepped) * speed / self.robot.period, 1)
            )
        left = self._due - time.monotonic()
        return (
            min(left, CLOCK_SECONDS) if left > 0 else min(CLOCK_SECONDS, self.robot.period / speed)
        )

    def _step(self) -> None:
        plant, interval = self._plant, self.robot.period / self.settings["speed"]
        self._stepped, self._answered = time.monotonic(), False
        self._due = max(self._due, self._stepped - interval) + interval
        self._steps += 1
        if not plant.contact and plant.step(*self._command):
            self._contact.publish(Bool(data=True))
            self.say("contact", "Contact with a wall. The robot stays where it is.", "error")
        self._distance += abs(plant.body.state[V]) * self.robot.period
        if self._stepped - self._reported > REPORT_SECONDS:
            self._report()
        stamp = self._tell_time(self._steps)
        self._outputs.odometry(stamp, *plant.body.state.tolist())
        if self.robot.sensing.laser:
            self._outputs.scan(stamp, plant.angles, plant.sensors.ranges)
        else:
            self._outputs.counts(plant.sensors.counts)
            self._outputs.ranges(stamp, plant.sensors.ranges)

    def close(self) -> None:
        self._report()

    def _report(self) -> None:
        self._reported = time.monotonic()
        seconds, touched = self._steps * self.robot.period, "a" if self._plant.contact else "no"
        self.get_logger().info(f"{self._distance:.2f} m in {seconds:.0f} s, with {touched} contact")

    def _tell_time(self, steps: float) -> Any:
        if not self._clock_out:
            return self.get_clock().now().to_msg()
        seconds, nanoseconds = divmod(round(steps * self.robot.period * 1e9), 1_000_000_000)
        stamp = Time(sec=seconds, nanosec=nanoseconds)
        self._clock_out.publish(Clock(clock=stamp))
        return stamp
