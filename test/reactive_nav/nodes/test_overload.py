"""Nodes that get more messages than they can handle still hear a stop, and still time out."""

import subprocess
import sys
import time

import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
from geometry_msgs.msg import Twist, Vector3

BUSY_NODE = """
import sys
sys.modules["rclpy.experimental"] = None  # as on Humble
from std_msgs.msg import Bool
from reactive_nav.nodes.process import serve
from reactive_nav.nodes.node import ReactiveNode

def busy():
    node = ReactiveNode("guard")
    sensor, bumper = (node.create_publisher(Bool, name, 10) for name in ("sensor", "bumper"))
    node.create_subscription(Bool, "sensor", sensor.publish, 10)
    node.create_subscription(Bool, "bumper", lambda _: sys.exit(7), 10)
    node.tick = lambda: [out.publish(Bool()) for out in (sensor, sensor, bumper)] and 60.0
    return node

serve(busy, sys.argv[1:])
"""


def test_on_humbles_executor_a_busy_sensor_does_not_drown_the_bumper(rig):
    command = [sys.executable, "-c", BUSY_NODE, "--ros-args", "-r", f"__ns:={rig.namespace}"]
    assert subprocess.run(command, timeout=20).returncode == 7


FLOODED_NODE = """
import sys
from std_msgs.msg import Bool
from reactive_nav.nodes.process import serve
from reactive_nav.nodes.node import ReactiveNode

def flooded():
    node, ticks = ReactiveNode("guard"), iter(range(5))
    ping, pong = (node.create_publisher(Bool, name, 10) for name in ("ping", "pong"))
    node.create_subscription(Bool, "ping", pong.publish, 10)
    node.create_subscription(Bool, "pong", ping.publish, 10)
    node.tick = lambda: ping.publish(Bool()) or (0.1 if next(ticks) < 4 else sys.exit(7))
    return node

serve(flooded, sys.argv[1:])
"""


def test_a_flood_of_messages_does_not_hold_up_the_timeouts(rig):
    command = [sys.executable, "-c", FLOODED_NODE, "--ros-args", "-r", f"__ns:={rig.namespace}"]
    assert subprocess.run(command, timeout=20).returncode == 7


SLOW_GUARD = """
import sys, time
from reactive_core.guard import supervisor
from reactive_nav.nodes.guard import Guard
from reactive_nav.nodes.process import serve

work = getattr(supervisor, sys.argv[1])
setattr(supervisor, sys.argv[1], lambda *arguments: time.sleep(0.05) or work(*arguments))
serve(Guard, sys.argv[2:])
"""


@pytest.mark.parametrize("slow", ["observe", "judge"])
def test_a_guard_that_cannot_keep_up_still_stops_at_once(rig, slow):
    rig.base()
    rig.laser(seconds=0.02)
    requests = rig.node.create_publisher(Twist, "cmd_vel_request", 1)
    rig.repeat(0.02, lambda: requests.publish(Twist(linear=Vector3(x=0.1))))
    command = [sys.executable, "-c", SLOW_GUARD, slow, "--ros-args", "-r", f"__ns:={rig.namespace}"]
    command += ["-p", "robot:=turtlebot3_burger", "-p", "autostart:=true"]
    with subprocess.Popen(command) as guard:
        try:
            rig.moving(0.09)
            time.sleep(1.5)
            moment = time.monotonic()
            rig.enable(False)
            assert rig.stopped_after(moment) < 0.3
        finally:
            guard.terminate()


FAILING_NODE = """
import sys, time
from std_msgs.msg import Bool
from reactive_nav.nodes.backlog import NewestOnly
from reactive_nav.nodes.process import serve
from reactive_nav.nodes.node import ReactiveNode

def failing():
    node, divisors = ReactiveNode("guard"), iter([1, 1, 0])
    work = NewestOnly(node, lambda _: time.sleep(0.1 / next(divisors)))
    node.create_subscription(Bool, "work", work, 1)
    out = node.create_publisher(Bool, "work", 1)
    node.tick, node.close = lambda: out.publish(Bool()) or 0.01, lambda: print("closed")
    return node

serve(failing, sys.argv[1:])
"""


def test_a_fault_in_work_that_had_to_wait_still_leaves_time_for_the_last_zero(rig):
    command = [sys.executable, "-c", FAILING_NODE, "--ros-args", "-r", f"__ns:={rig.namespace}"]
    done = subprocess.run(command, timeout=20, capture_output=True, text=True)
    assert (done.returncode, done.stdout, "ZeroDivisionError" in done.stderr) == (
        1,
        "closed\n",
        True,
    )
