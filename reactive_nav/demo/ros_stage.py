"""The demo's stage on real nodes, on loopback in a domain of its own."""

import os
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import rclpy
from nav_msgs.msg import Odometry
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_msgs.msg import Bool, Float64MultiArray
from std_srvs.srv import SetBool, Trigger

from reactive_core.errors import InputError
from reactive_core.guard.braking import BLOCKED, CLEAR, NOT_FINITE
from reactive_core.sensing import wire
from reactive_core.sim.body import YAW
from reactive_core.sim.course import Course
from reactive_core.sim.episode import VERDICT, Episode
from reactive_nav.nodes.graph import describe
from reactive_nav.nodes.node import LATCHED
from reactive_nav.nodes.process import new_executor, ros
from reactive_nav.nodes.reports import DECISION_TOPIC, STATUS_TOPIC, StatusReport
from reactive_nav.nodes.running import Running

PATIENCE = 120.0  # wall seconds for any one wait, a first compilation included
DOMAINS = range(20, 100)


class RosStage:
    """One robot in one world. Each policy is swapped in while the last one is driving."""

    def __init__(self, course: Course, first_policy: str, seed: int, record: Path | None) -> None:
        _keep_to_loopback()
        self._period = course.robot.period
        arguments = {"sim": "true", "speed": "1000", "autostart": "false", "seed": str(seed)}
        arguments |= {"robot": str(course.robot.source), "world": course.world.name}
        arguments |= {"policy": first_policy, "record": str(record or "")}
        self._graph = describe("wall_follow", arguments | {"namespace": f"demo_{os.getpid()}"})
        self._rows: list[tuple[float, ...]] = []
        self._verdict, self._contact, self._enabled = CLEAR, False, False

    def __enter__(self) -> "RosStage":
        with ExitStack() as stack:
            self._log = stack.enter_context(TemporaryFile())
            self._nodes = stack.enter_context(Running(self._graph, self._log))
            stack.enter_context(ros())
            node = self._node = rclpy.create_node("demo", namespace=self._graph.namespace)
            stack.callback(node.destroy_node)
            node.create_subscription(Odometry, "odom", self._hear_odometry, 100, raw=True)
            node.create_subscription(Float64MultiArray, STATUS_TOPIC, self._hear_guard, 10)
            node.create_subscription(Bool, "simulator/contact", self._hear_contact, LATCHED)
            self._executor = new_executor()
            self._executor.add_node(node)
            stack.callback(self._executor.shutdown)
            self._wait(lambda: len(self._rows) > 3 and bool(node.count_publishers(DECISION_TOPIC)))
            if "recorder" in self._graph.nodes:
                self._wait(lambda: bool(node.count_subscribers(DECISION_TOPIC)))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def drive(self, name: str, seconds: float, progress: Callable[[float], None]) -> Episode:
        swap = SetParameters.Request(
            parameters=[Parameter("policy", value=name).to_parameter_msg()]
        )
        result = self._call(SetParameters, "controller/set_parameters", swap).results[0]
        if not result.successful:
            raise InputError(result.reason)
        self._enable(True)
        self._rows, steps = [], round(seconds / self._period)

        def done() -> bool:
            progress(len(self._rows) / steps)
            return len(self._rows) > steps or (self._contact and len(self._rows) > 1)

        self._wait(done)
        rows = np.array(self._rows[: steps + 1])
        log = np.full((len(rows) - 1, VERDICT + 1), np.nan)
        log[:, : rows.shape[1] - 1], log[:, VERDICT] = rows[:-1, :-1], rows[:-1, -1]
        x, y, yaw = rows[-1, : YAW + 1]
        return Episode(log, self._contact, (x, y, yaw), np.empty(0), np.empty(0))

    def finish_recording(self) -> Path:
        folder = Path(self._call(Trigger, "recorder/stop", Trigger.Request()).message)
        self._enable(False)
        self._nodes.stop("recorder")
        return folder

    def _enable(self, wanted: bool) -> None:
        if wanted != self._enabled:
            self._call(SetBool, "guard/enable", SetBool.Request(data=wanted))
            self._enabled = wanted

    def _hear_odometry(self, data: bytes) -> None:
        self._rows.append((*wire.odometry_of(data), self._verdict))

    def _hear_guard(self, message: Any) -> None:
        reason = int(StatusReport(*message.data).reason)
        self._verdict = reason if reason <= NOT_FINITE else BLOCKED  # any other kind of stop

    def _hear_contact(self, message: Any) -> None:
        self._contact = message.data

    def _call(self, kind: Any, name: str, request: Any) -> Any:
        client = next((c for c in self._node.clients if c.srv_name == name), None)
        client = client or self._node.create_client(kind, name)
        self._wait(client.service_is_ready)
        future = client.call_async(request)
        self._wait(future.done)
        return future.result()

    def _wait(self, condition: Callable[[], bool]) -> None:
        deadline, checked = time.monotonic() + PATIENCE, 0.0
        while not condition():
            self._executor.spin_once(timeout_sec=0.05)
            if (now := time.monotonic()) - checked > 0.5:
                checked = now
                if (failed := self._nodes.failure()) or now > deadline:
                    self._log.seek(0)
                    said = self._log.read().decode(errors="replace")[-2000:]
                    what = f"the {failed} has ended" if failed else "the nodes do not answer"
                    raise InputError(f"{what}. They said:\n{said}")


def _keep_to_loopback() -> None:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ["ROS_DOMAIN_ID"] = str(secrets.choice(DOMAINS))
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    for name in ("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER"):
        os.environ.pop(name, None)
