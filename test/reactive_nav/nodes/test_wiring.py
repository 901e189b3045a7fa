"""The ways in which real drivers differ."""

import json
import math
import subprocess
import sys
import time

import numpy as np
import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.qos import QoSProfile
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Float32MultiArray, Float64MultiArray
from visualization_msgs.msg import MarkerArray

from test.support import messages
from test.support.rig import wait_until

BURGER = "turtlebot3_burger"


def test_an_absent_lidar_is_named_and_a_reliable_one_is_heard(rig):
    rig.base()
    diagnostics, markers = (
        rig.listen(DiagnosticArray, "/diagnostics"),
        rig.listen(MarkerArray, "markers"),
    )
    rig.launch(robot=BURGER)
    rig.logged("Policy: rule")
    rig.logged(f"nothing heard on {rig.namespace}/scan", seconds=3)
    assert not any(v or w for _, v, w in rig.commands)
    wait_until(lambda: any(f"{rig.namespace}/scan" in d.status[0].message for d in diagnostics))
    rig.laser(QoSProfile(depth=5))
    rig.moving()
    wait_until(lambda: markers and markers[-1].markers[-1].text.startswith("driving"))
    assert {m.ns: len(m.points) > 0 for m in markers[-1].markers} == {
        "cones": True, "footprint": True, "action": True, "reason": False,
    }  # fmt: skip


@pytest.mark.parametrize("late", [False, True])
def test_it_follows_a_stamped_base_with_fresh_stamps(rig, late):
    rig.laser()
    rig.launch(robot=BURGER)
    if late:
        rig.logged("no base listens")
    rig.base(stamped=True)
    rig.moving()
    stamp = rig.last_message.header.stamp
    assert time.time() - (stamp.sec + stamp.nanosec * 1e-9) < 0.3


def test_a_forced_mismatch_logs_both_types_and_the_fix(turtlebot):
    turtlebot.launch(robot=BURGER, stamped="true")
    turtlebot.logged(
        "sent as geometry_msgs/msg/TwistStamped, and the base takes "
        "geometry_msgs/msg/Twist; use stamped:=false"
    )


def test_clocks_that_are_absent_slow_or_jump(rig):
    rig.base()
    rig.laser(seconds=1.0)  # a simulator ten times slower than life
    rig.launch(robot=BURGER, use_sim_time="true")
    rig.logged("/clock is not running")
    clock, now = rig.node.create_publisher(Clock, "/clock", 10), [100.0]

    def tick():
        now[0] += 0.005
        message = Clock()
        message.clock.sec, message.clock.nanosec = int(now[0]), int(now[0] % 1 * 1e9)
        clock.publish(message)

    rig.repeat(0.05, tick)
    since = rig.moving()[0]
    time.sleep(2.2)
    assert all(v > 0 for t, v, _ in rig.commands if t > since)
    now[0] = 0.0
    time.sleep(0.3)
    rig.moving()


def test_every_spelling_of_nothing_seen_is_clear_and_floods_no_log(rig, profile):
    rig.base()
    rig.sonars(maximum=1.5, shared=True)
    rig.ranges[10:15] = [1.5, 1.6, 3.4e38, math.inf, 0.0]
    features = rig.listen(Float64MultiArray, "features")
    rig.launch(robot=profile("scitos_g5", sensing={"source": "shared_topic", "topic": "sonar"}))
    rig.moving(0.19)
    wait_until(lambda: len(features) > 10)
    assert list(features[-1].data[:2]) == [5.0, 0.7]
    assert len(rig.log.splitlines()) < 8


def test_a_short_sighted_sensor_is_refused(rig):
    rig.base()
    rig.sonars(maximum=0.15)
    rig.launch()
    rig.logged("it acts on distances up to 0.9 m, and the sensors reach 0.15 m")
    assert rig.stays_still(0.5)


def test_a_turned_laser_with_changing_beam_counts_gives_the_same_distances(rig, profile):
    rig.base()
    publisher = rig.node.create_publisher(LaserScan, "scan", 5)
    layouts = [(count, first) for count in (241, 259, 360, 361) for first in (0, -math.pi)]

    def publish():
        layouts.append(layouts.pop(0))
        count, first = layouts[0]
        bearings = math.pi / 2 - (first + math.tau / count * np.arange(count))
        ranges = messages.room(bearings, front=0.5)
        ranges[::7], ranges[3::7], ranges[5::31] = 0, math.nan, math.inf
        publisher.publish(messages.scan(ranges, first=first))

    rig.repeat(0.05, publish)
    features = rig.listen(Float64MultiArray, "features")
    rig.launch(robot=profile(BURGER, sensing={"laser": {"yaw_deg": 90, "upside_down": True}}))
    wait_until(lambda: len(features) > 16)
    assert np.abs(np.array([f.data[:2] for f in features]) - [0.5, 0.4]).max() < 0.02


def test_raw_counts_under_ambient_light_drive_straight(rig):
    rig.base()
    publisher = rig.node.create_publisher(Float32MultiArray, "ir_sensors", 10)
    ambient = [250, 290, 230, 310, 260, 240, 280, 250, 900, 900, 900, 900]
    rig.repeat(0.08, lambda: publisher.publish(messages.counts(ambient)))
    rig.launch("hierarchy_nav", robot="khepera4")
    since = rig.moving(0.05)[0]
    time.sleep(2)
    speeds = np.array([command[1:] for command in rig.commands if command[0] > since])
    assert speeds[:, 0].min() > 0.04
    assert abs(speeds[:, 1].mean()) < 0.25  # it weaves about a straight line


def doctor(rig, *arguments):
    command = [sys.executable, "-m", "reactive_nav", "doctor", "--namespace", rig.namespace]
    done = subprocess.run(
        [*command, "--seconds", "2.5", "--json", *arguments], capture_output=True, timeout=30
    )
    report = json.loads(done.stdout)
    assert done.returncode == (not report["ok"])
    return {
        c["check"]: f"{c['finding']} -> {c['fix']}"
        for c in report["checks"]
        if c["status"] == "fail"
    }


def test_the_doctor_passes_a_sound_robot_and_commands_nothing(turtlebot):
    assert doctor(turtlebot, "--robot", BURGER, "--policy", "pilot") == {}
    assert turtlebot.commands == []


def test_the_doctor_names_each_fault_with_its_fix(rig):
    rig.sonars()
    rig.ranges[3] = -math.inf
    faults = doctor(rig, "--robot", "scitos_g5", "--policy", "hierarchy")
    assert "always too close: s3" in faults["sensors"]
    assert "start the base's driver" in faults["command"]
    assert "not made for scitos_g5" in faults["policy"]
    assert f"{rig.namespace}/scan" in doctor(rig, "--robot", BURGER)["topics"]
