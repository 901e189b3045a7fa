"""A Khepera I, II or IV on a serial line, as a ROS base."""

import time
from typing import Any

import numpy as np
from std_srvs.srv import Trigger

from hierarchy_nav.khepera.link import Link, LinkError
from hierarchy_nav.khepera.odometry import Odometry
from hierarchy_nav.khepera.protocol import MODELS
from reactive_core.errors import InputError
from reactive_core.sensing.calibration import Calibration
from reactive_nav.nodes.node import TICK, ReactiveNode
from reactive_nav.nodes.outputs import Outputs, take_commands

WATCHDOG = 0.45  # the robot has none, and the line may be busy for a moment when this runs out
ANSWER_SECONDS = 0.008  # for the controller and the guard to answer a sweep


class KheperaDriver(ReactiveNode):
    """Each cycle reads the sensors, waits for the command that they cause, and then sends it."""

    def __init__(self) -> None:
        super().__init__("khepera_driver")
        if not (protocol := self.robot.profile.serial) or not self.robot.sensing.infrared:
            raise InputError(f"{self.robot.name} is no Khepera: its profile has no serial protocol")
        self._link = Link(self.settings["port"], MODELS[protocol], self.settings["baud"])
        self._calibration = Calibration(self.robot, self.settings["calibrate"])
        self._odometry = Odometry(self.robot.profile.drive.track)
        self._outputs = Outputs(self)
        take_commands(self, self._obey)
        self.create_service(Trigger, "khepera_driver/calibrate", self._calibrate)
        self._command, self._commanded = (0.0, 0.0), 0.0
        self._moving = self._sensed = False
        self._due = 0.0

    def _obey(self, v: float, w: float) -> None:
        self._command, self._commanded = (v, w), time.monotonic()
        if v == w == 0:
            self._halt()

    def _halt(self) -> None:
        """A stop does not wait for its turn in the cycle."""
        if self._moving:
            self._moving = False
            self._link.stop()

    def _calibrate(self, request: Any, response: Any) -> Any:
        self._calibration = Calibration(self.robot)
        response.success, response.message = True, "taking the baselines afresh"
        return response

    def tick(self) -> float:
        if time.monotonic() - self._commanded > WATCHDOG:
            self._command = (0.0, 0.0)
            self._halt()
        try:
            if not self._link.confirmed:
                self._link.connect()
                self._odometry.rebase()
                self.say("link", f"Connected to a {self._link.model.name}")
            elif self._sensed:
                self._sensed = False
                self._drive()
            elif time.monotonic() >= self._due:
                self._due = max(self._due + self.robot.period, time.monotonic())
                self._sense()
                self._sensed = True
                return ANSWER_SECONDS
        except LinkError as error:
            self.say("link", f"{self.settings['port']}: {error}", "error")
            self._moving = False
            self._link.stop()
            return TICK / 2
        return min(max(self._due - time.monotonic(), 0.001), TICK)

    def _sense(self) -> None:
        counts = np.array(self._link.proximities(), float)
        self._outputs.counts(counts)
        ranges = self._calibration.ranges(counts[: len(self.robot.names)])
        self._outputs.ranges(self.get_clock().now().to_msg(), ranges)
        stuck = ", ".join(self._calibration.stuck())
        self.say(
            "stuck", stuck and f"Stuck at full scale, or against something: {stuck}", "warning"
        )

    def _drive(self) -> None:
        drive, half_track = self.robot.drive, self.robot.profile.drive.track / 2
        v = min(max(self._command[0], -drive.max_reverse), drive.max_speed)
        w = min(max(self._command[1], -drive.max_turn), drive.max_turn)
        self._moving = bool(v or w)
        self._link.set_speeds(v - w * half_track, v + w * half_track)
        pose = self._odometry.update(*self._link.counters(), time.monotonic())
        self._outputs.odometry(self.get_clock().now().to_msg(), *pose)

    def close(self) -> None:
        self._link.close()
