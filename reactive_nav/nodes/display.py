"""What the guard sees and why it acts, as diagnostics and as markers for RViz."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from reactive_core.arrays import Floats, Points
from reactive_core.drive import move
from reactive_core.guard.supervisor import Command, Reason
from reactive_nav.nodes.node import ReactiveNode

DIAGNOSTIC_SECONDS = 1.0
MARKER_SECONDS = 0.2
LOOK_AHEAD = 2.0
FINE = (Reason.CLEAR, Reason.SLOWED)
WAITING = (Reason.BLOCKED, Reason.DISABLED, Reason.NEW_BASE)
BLUE, GREEN, RED, GREY = (0.2, 0.5, 0.9), (0.1, 0.7, 0.3), (0.9, 0.2, 0.1), (0.8, 0.8, 0.8)


class Display:
    def __init__(self, node: ReactiveNode) -> None:
        self._node = node
        self._diagnostics = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._markers = node.create_publisher(MarkerArray, "markers", 1)
        self._diagnosed = self._marked = 0.0
        self.ranges: Floats = np.full(len(node.robot.names), np.nan)

    def show(self, command: Command, explain: Callable[[], str], base_trouble: str) -> None:
        now = time.monotonic()
        if now - self._diagnosed >= DIAGNOSTIC_SECONDS:
            self._diagnosed = now
            if self._diagnostics.get_subscription_count():
                self._diagnostics.publish(self._diagnose(command, explain(), base_trouble))
        if now - self._marked >= MARKER_SECONDS:
            self._marked = now
            if self._markers.get_subscription_count():
                self._markers.publish(self._draw(command))

    def _diagnose(self, command: Command, explanation: str, base_trouble: str) -> Any:
        node, status = self._node, DiagnosticStatus
        trouble = status.WARN if command.reason in WAITING else status.ERROR
        figures = {"v": command.v, "w": command.w, "max_speed": node.settings["max_speed"]}
        report = DiagnosticArray()
        report.header.stamp = node.get_clock().now().to_msg()
        report.status = [
            status(
                name=f"{node.get_fully_qualified_name()}: state",
                hardware_id=node.robot.name,
                level=status.OK if command.reason in FINE else trouble,
                message=explanation,
                values=[KeyValue(key=key, value=f"{value:.3f}") for key, value in figures.items()],
            ),
            status(
                name=f"{node.get_fully_qualified_name()}: base",
                hardware_id=node.robot.name,
                level=status.ERROR if base_trouble else status.OK,
                message=base_trouble or "listening",
            ),
        ]
        return report

    def _draw(self, command: Command) -> Any:
        robot = self._node.robot
        seen = self.ranges < robot.sensing.max_range
        apex, length, bearing = robot.origins[seen], self.ranges[seen], robot.bearings[seen]
        right, left = (apex + length * np.exp(1j * (bearing + s * robot.cone / 2)) for s in (-1, 1))
        circle = robot.profile.radius * np.exp(1j * np.linspace(0, 2 * np.pi, 32))
        outline = np.append(robot.outline, robot.outline[:1]) if len(robot.outline) else circle
        times = np.linspace(0, LOOK_AHEAD, 12)
        path = np.array([move(0j, 0.0, command.v, command.w, t)[0] for t in times])
        colour = GREEN if command.reason in FINE else RED
        cones = np.column_stack([apex, right, right, left, left, apex]).ravel()
        reason = self._marker("reason", Marker.TEXT_VIEW_FACING, colour, np.empty(0, complex))
        reason.text = f"{command.reason.value}\n{command.v:.2f} m/s, {command.w:.2f} rad/s"
        reason.scale.z = 0.6 * robot.profile.radius
        reason.pose.position.z = 3 * robot.profile.radius
        return MarkerArray(
            markers=[
                self._marker("cones", Marker.LINE_LIST, BLUE, cones),
                self._marker("footprint", Marker.LINE_STRIP, GREY, outline),
                self._marker("action", Marker.LINE_STRIP, colour, path),
                reason,
            ]
        )

    def _marker(self, name: str, kind: int, colour: tuple[float, ...], points: Points) -> Any:
        profile = self._node.robot.profile
        return marker(
            name, kind, colour, points, self._node.frame(profile.base_frame), profile.radius
        )


def marker(
    name: str, kind: int, colour: tuple[float, ...], points: Points, frame: str, size: float
) -> Any:
    """Lines in the plane, as thick as suits a robot of this radius."""
    made = Marker(ns=name, type=kind, frame_locked=True)
    made.header.frame_id = frame
    made.pose.orientation.w = 1.0
    made.scale.x = size / 15
    made.color = ColorRGBA(r=colour[0], g=colour[1], b=colour[2], a=1.0)
    made.points = [Point(x=point.real, y=point.imag) for point in points.tolist()]
    return made
