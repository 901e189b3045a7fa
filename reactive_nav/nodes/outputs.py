"""What a base publishes, in the form that its profile names. The simulator and driver share it."""

import math
from array import array
from collections.abc import Callable
from typing import Any

import numpy as np
from geometry_msgs.msg import Quaternion, TransformStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan, Range
from std_msgs.msg import Float32MultiArray

from reactive_core.arrays import Floats
from reactive_core.sensing import wire
from reactive_core.sensing.source import SHARED
from reactive_core.sensing.sources import source_for
from reactive_nav.nodes.node import LATCHED, ReactiveNode, listening
from reactive_nav.nodes.senses import message_class


def take_commands(node: ReactiveNode, obey: Callable[[float, float], None]) -> None:
    """Listen on `cmd_vel` as a base does. A command that is not finite is a stop."""
    stamped = node.settings["stamped"] == "true"

    def hear(data: bytes) -> None:
        v, w = wire.command_of(data, stamped)
        obey(*((v, w) if math.isfinite(v + w) else (0.0, 0.0)))

    # Only the newest counts. A queue would make a busy base obey commands from seconds ago.
    node.create_subscription(TwistStamped if stamped else Twist, "cmd_vel", hear, 1, raw=True)


class Outputs:
    def __init__(self, node: ReactiveNode) -> None:
        self._node, self._robot = node, node.robot
        source = source_for(node.robot)
        kind, topics = message_class(source.message_type), source.topics
        self._counts = None
        if source.message_type == wire.COUNTS:  # and ranges as well, for whoever wants metres
            self._counts = node.create_publisher(kind, node.robot.sensing.topic, 10)
            kind, topics = Range, {f"ir/{name}": i for i, name in enumerate(node.robot.names)}
        shared = node.robot.sensing.source == "shared_topic"
        qos = listening(2 * len(node.robot.names)) if shared else qos_profile_sensor_data
        self._ranges = {
            sensor: node.create_publisher(kind, topic, qos) for topic, sensor in topics.items()
        }
        self._messages = [self._range(sensor.frame or sensor.name) for sensor in node.robot.sensors]
        self._odometry = node.create_publisher(Odometry, "odom", 10)
        self._pose = Odometry(child_frame_id=node.frame(node.robot.profile.base_frame))
        self._pose.header.frame_id = node.frame("odom")
        self._tree = message_class(wire.TRANSFORMS)
        if self._tree:
            self._tf = node.create_publisher(self._tree, "/tf", 10)
            node.create_publisher(self._tree, "/tf_static", LATCHED).publish(self._mountings())

    def ranges(self, stamp: Any, ranges: Floats) -> None:
        """Range messages for clean ranges."""
        for sensor, value in enumerate(self._spelt(ranges).tolist()):
            if not self._robot.blind[sensor]:
                message = self._messages[sensor]
                message.header.stamp, message.range = stamp, value
                self._ranges[SHARED if SHARED in self._ranges else sensor].publish(message)

    def counts(self, counts: Floats) -> None:
        if self._counts:
            self._counts.publish(Float32MultiArray(data=array("f", counts.tolist())))

    def scan(self, stamp: Any, angles: Floats, ranges: Floats) -> None:
        sensing = self._robot.sensing
        assert sensing.laser
        message = LaserScan(
            angle_min=float(angles[0]),
            angle_max=float(angles[-1]),
            angle_increment=float(angles[1] - angles[0]),
            scan_time=self._robot.period,
            range_min=float(sensing.min_range),
            range_max=float(sensing.max_range),
            ranges=array("f", self._spelt(ranges).tolist()),
        )
        message.header.stamp, message.header.frame_id = stamp, self._node.frame(sensing.laser.frame)
        self._ranges[SHARED].publish(message)

    def odometry(self, stamp: Any, x: float, y: float, yaw: float, v: float, w: float) -> None:
        message = self._pose
        message.header.stamp = stamp
        message.pose.pose.position.x, message.pose.pose.position.y = x, y
        message.pose.pose.orientation = _turn(yaw, False)
        message.twist.twist.linear.x, message.twist.twist.angular.z = v, w
        self._odometry.publish(message)
        if self._tree:
            transform = self._transform("odom", self._robot.profile.base_frame, x, y, yaw)
            transform.header.stamp = stamp
            self._tf.publish(self._tree(transforms=[transform]))

    def _spelt(self, ranges: Floats) -> Floats:
        """As REP 117 spells too close and clear."""
        clear = ranges >= self._robot.sensing.max_range
        return np.where(clear, np.inf, np.where(ranges == 0, -np.inf, ranges))

    def _range(self, frame: str) -> Any:
        sensing = self._robot.sensing
        message = Range(
            radiation_type=Range.INFRARED if sensing.infrared else Range.ULTRASOUND,
            field_of_view=self._robot.cone,
            min_range=float(sensing.min_range),
            max_range=float(sensing.max_range),
        )
        message.header.frame_id = self._node.frame(frame)
        return message

    def _mountings(self) -> Any:
        base, laser = self._robot.profile.base_frame, self._robot.sensing.laser
        mounts = [(s.frame or s.name, s.x, s.y, s.bearing_deg, False) for s in self._robot.sensors]
        if laser:
            mounts = [(laser.frame, laser.x, laser.y, laser.yaw_deg, laser.upside_down)]
        transforms = [
            self._transform(base, frame, x, y, math.radians(yaw), flipped)
            for frame, x, y, yaw, flipped in mounts
        ]
        return self._tree(transforms=transforms)

    def _transform(
        self, parent: str, child: str, x: float, y: float, yaw: float, flipped: bool = False
    ) -> Any:
        message = TransformStamped(child_frame_id=self._node.frame(child))
        message.header.frame_id = self._node.frame(parent)
        message.transform.translation.x, message.transform.translation.y = float(x), float(y)
        message.transform.rotation = _turn(yaw, flipped)
        return message


def _turn(yaw: float, upside_down: bool) -> Any:
    cos, sin = math.cos(yaw / 2), math.sin(yaw / 2)
    return Quaternion(x=cos, y=sin, w=0.0) if upside_down else Quaternion(z=sin, w=cos)
