"""The way to the base: `cmd_vel`, as whichever of Twist and TwistStamped the base listens for."""

import math
import time
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration
from rclpy.publisher import PublisherEventCallbacks

from reactive_core.sensing.wire import TWIST, TWIST_STAMPED
from reactive_nav.nodes.node import ReactiveNode

ONLOOKERS = ("recorder", "doctor", "rosbag2_recorder", "_ros2cli")  # subscribers that are no base
CHECK_SECONDS = 0.5


def base_types(node: Any) -> list[str]:
    """The types in which `cmd_vel` is subscribed to, by a base if any is there."""
    listeners = node.get_subscriptions_info_by_topic(node.resolve_topic_name("cmd_vel"))
    return sorted({e.topic_type for e in listeners if not e.node_name.startswith(ONLOOKERS)})


class BaseLink:
    def __init__(self, node: ReactiveNode) -> None:
        self._node = node
        self._publisher: Any = None
        self._type = ""
        self._checked, self._listeners = 0.0, 0
        self.trouble = "the base has not been looked for"
        self.found = -math.inf
        """When a base last appeared, by the node's clock."""
        self._publish_as(TWIST_STAMPED if node.settings["stamped"] == "true" else TWIST)

    def follow(self) -> None:
        """Look at who listens. A base ignores the wrong type without a word."""
        if time.monotonic() - self._checked < CHECK_SECONDS and not self.trouble:
            return
        self._checked = time.monotonic()
        if not self.trouble and self._publisher.get_subscription_count() == self._listeners:
            return  # reading the graph is dear
        topic = self._publisher.topic_name
        self._listeners, heard = self._node.count_subscribers(topic), base_types(self._node)
        usable = [kind for kind in heard if kind in (TWIST, TWIST_STAMPED)]
        if self._node.settings["stamped"] == "auto" and usable and self._type not in usable:
            self._publish_as(usable[0])
        if self._type in heard:
            if self.trouble:
                self.found = self._node.now()
            self.trouble = ""
        elif heard:
            fix = f"stamped:={str(TWIST_STAMPED in heard).lower()} or stamped:=auto"
            self.trouble = (
                f"{topic} is sent as {self._type}, and the base takes {', '.join(heard)}; use {fix}"
            )
        else:
            self.trouble = f"no base listens on {topic}"

    def send(self, v: float, w: float) -> None:
        self._twist.linear.x, self._twist.angular.z = v, w
        if self._type == TWIST_STAMPED:
            self._message.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(self._message)

    def stop_for_good(self) -> None:
        self.send(0.0, 0.0)
        self._publisher.wait_for_all_acked(Duration(seconds=0.3))
        time.sleep(0.02)  # a best-effort base acknowledges nothing

    def _publish_as(self, kind: str) -> None:
        if self._publisher:
            self._node.destroy_publisher(self._publisher)
        self._type, self._twist = kind, Twist()
        self._message = self._twist
        if kind == TWIST_STAMPED:
            self._message = TwistStamped(twist=self._twist)
            self._message.header.frame_id = self._node.frame(self._node.robot.profile.base_frame)
        # An event handler would keep the old publisher alive, and with it the topic's old type.
        quiet = PublisherEventCallbacks(use_default_callbacks=False)
        self._publisher = self._node.create_publisher(
            type(self._message), "cmd_vel", 1, event_callbacks=quiet
        )
