"""The peers of nodes.py: plain rclpy nodes that do nothing. Give a role and a namespace."""

import sys
from contextlib import suppress

import rclpy
from geometry_msgs.msg import Twist
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan, Range

if __name__ == "__main__":
    role, namespace = sys.argv[1:]
    rclpy.init()
    node = rclpy.create_node(role, namespace=namespace)
    if role == "subscriber":
        for index in range(24):
            node.create_subscription(
                Range, f"sonar/s{index}", lambda _: None, qos_profile_sensor_data
            )
    elif role == "onlooker":
        for topic in ("cmd_vel", "cmd_vel_request"):
            node.create_subscription(Twist, topic, lambda _: None, 10)
    else:
        kind, source, target = (
            (LaserScan, "scan", "between") if role == "first" else (Twist, "between", "cmd_vel")
        )
        out = node.create_publisher(Twist, target, 1)
        node.create_subscription(
            kind, source, lambda _: out.publish(Twist()), qos_profile_sensor_data
        )
    with suppress(Exception):
        rclpy.spin(node)
