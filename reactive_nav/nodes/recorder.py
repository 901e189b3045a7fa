"""The recorder: a labelled row for each decision, and a bag of the raw topics beside it."""

import math
import struct
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Range
from std_msgs.msg import Float64MultiArray
from std_srvs.srv import Trigger

from reactive_core.bags.recording import Recording
from reactive_core.errors import InputError
from reactive_core.policy import Side
from reactive_core.sensing import wire
from reactive_core.sensing.sources import source_for
from reactive_nav.nodes.base_link import base_types
from reactive_nav.nodes.node import LATCHED, TICK, ReactiveNode, listening
from reactive_nav.nodes.reports import DECISION_TOPIC, STATUS_TOPIC, DecisionReport, StatusReport
from reactive_nav.nodes.senses import message_class
from reactive_nav.teachers import teacher_for

FLUSH_SECONDS = 0.4
QUEUE = 1000  # messages wait here while the disk is slow
FIELDS = len(DecisionReport._fields)


class Recorder(ReactiveNode):
    def __init__(self) -> None:
        super().__init__("recorder")
        self._recording: Recording | None = None
        self._odometry: tuple[float, ...] = (math.nan,) * 5
        self._status = StatusReport._make(math.nan for _ in StatusReport._fields)
        self._row: tuple[DecisionReport, Any, tuple[float, ...]] | None = None
        self._latched: list[tuple[str, bytes]] = []
        self._flushed = time.monotonic()
        self._command_type = ""
        self._side: Side = "left"
        self._teacher = teacher_for(self.robot)
        self._with_bag = self.settings["bag"] and all(map(find_spec, ("mcap", "rosbags")))
        if self.settings["bag"] and not self._with_bag:
            self.say("bag", "No bag will be written: pip install mcap rosbags", "warning")

        self.create_subscription(Float64MultiArray, DECISION_TOPIC, self._hear_decision, QUEUE)
        self.create_subscription(
            Float64MultiArray, STATUS_TOPIC, self._hear_guard, listening(QUEUE)
        )
        self.create_subscription(Odometry, "odom", self._hear_odometry, listening(QUEUE), raw=True)
        source = source_for(self.robot)
        for topic in source.topics if self._with_bag else ():
            self._copy(topic, source.message_type)
        if self._with_bag and (tree := message_class(wire.TRANSFORMS)):
            for topic in {"/tf_static", self.resolve_topic_name("tf_static")}:
                self.create_subscription(
                    tree, topic, partial(self._hear_tf, topic), LATCHED, raw=True
                )
        self.create_service(Trigger, "recorder/start", partial(self._serve, self._start))
        self.create_service(Trigger, "recorder/stop", partial(self._serve, self._stop))
        if self.settings["autostart"]:
            self._start()

    def _serve(self, action: Any, request: Any, response: Any) -> Any:
        try:
            response.success, response.message = True, str(action())
        except InputError as error:
            response.success, response.message = False, str(error)
        return response

    def _start(self) -> Path:
        if self._recording:
            raise InputError(f"already recording into {self._recording.folder}")
        folder = Path(self.settings["folder"]).expanduser()
        humble = not hasattr(Range, "variance")
        self._recording = Recording(folder, self.robot, bag=self._with_bag, humble=humble)
        for topic, data in self._latched:
            self._keep(topic, wire.TRANSFORMS, data)
        self.say("state", f"Recording into {self._recording.folder}")
        return self._recording.folder

    def _stop(self) -> Path:
        if not (recording := self._recording):
            raise InputError("not recording")
        self._finish_row()
        self._recording = None
        recording.close()
        self.say("state", f"Recorded {recording.rows} rows into {recording.folder}")
        return recording.folder

    def _copy(self, topic: str, kind: str) -> None:
        keep = partial(self._keep, self.resolve_topic_name(topic), kind)
        self.create_subscription(message_class(kind), topic, keep, listening(QUEUE), raw=True)

    def _keep(self, topic: str, kind: str, data: bytes) -> None:
        if self._recording:
            self._recording.add_message(topic, kind, self.get_clock().now().nanoseconds, data)

    def _hear_tf(self, topic: str, data: bytes) -> None:
        self._latched = [*self._latched[-99:], (topic, data)]
        self._keep(topic, wire.TRANSFORMS, data)

    def _hear_odometry(self, data: bytes) -> None:
        try:
            self._odometry = wire.odometry_of(data)
        except struct.error:
            return
        self._keep(self.resolve_topic_name("odom"), wire.ODOMETRY, data)

    def _hear_guard(self, message: Any) -> None:
        self._status = StatusReport(*message.data)

    def _hear_decision(self, message: Any) -> None:
        self._finish_row()
        if len(message.data) != FIELDS + len(self.robot.names):
            self.say("robot", "The controller is set to another robot; nothing is kept", "error")
        elif self._recording:
            ranges = np.array(message.data[FIELDS:])
            decision = DecisionReport(*message.data[:FIELDS])
            self._follow_side("right" if decision.wall_on_right else "left")
            self._row = decision, ranges, self._odometry

    def _follow_side(self, side: Side) -> None:
        """The labels of the two sides cannot share a table, so a change starts a new recording."""
        if side != self._side:
            self._side, self._teacher = side, teacher_for(self.robot, side)
            if self._recording and self._recording.rows:
                self._stop()
                self._start()

    def _finish_row(self) -> None:
        """A row waits for the next, by when the guard has said what it made of the command."""
        row, self._row = self._row, None
        if row and self._recording:
            decision, ranges, (x, y, yaw, v, w) = row
            status = self._status
            values = {**decision._asdict(), **status._asdict(), "x": x, "y": y, "yaw": yaw}
            if not math.isnan(v):
                values |= {"v": v, "w": w}
            self._recording.add_row(decision.time, ranges, values, self._teacher)

    def tick(self) -> float:
        if time.monotonic() - self._flushed >= FLUSH_SECONDS:
            self._flushed = time.monotonic()
            self._follow_commands()
            try:
                if self._recording:
                    self._recording.flush()
            except InputError as error:
                self._recording = None
                self.say("state", f"Recording has stopped, and driving goes on: {error}", "error")
        return TICK

    def _follow_commands(self) -> None:
        """Copy `cmd_vel` in the base's type, since the guard may not have settled on it yet."""
        if self._with_bag and not self._command_type:
            kinds = [kind for kind in base_types(self) if kind in (wire.TWIST, wire.TWIST_STAMPED)]
            if kinds:
                self._command_type = kinds[0]
                self._copy("cmd_vel", kinds[0])

    def close(self) -> None:
        if self._recording:
            self._stop()
