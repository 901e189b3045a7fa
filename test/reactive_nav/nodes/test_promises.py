"""The promises of docs/safety.md that need real processes."""

import math
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
from geometry_msgs.msg import Twist
from std_msgs.msg import Bool, Float64MultiArray
from visualization_msgs.msg import Marker, MarkerArray

import reactive_nav
from reactive_nav.nodes.node import LATCHED
from reactive_nav.nodes.reports import StatusReport, numbers
from test.support.messages import room
from test.support.rig import wait_until

BURGER = "turtlebot3_burger"
DEADLINE = 0.6


def alive(pid):
    status = Path(f"/proc/{pid}/status")
    return status.exists() and "zombie" not in status.read_text()


def test_hardware_waits_to_be_enabled_and_then_starts_gently(rig):
    rig.base()
    rig.sonars()
    rig.launch(autostart="")
    rig.logged(f"ros2 service call {rig.namespace}/guard/enable std_srvs/srv/SetBool")
    assert rig.stays_still(1.0)
    assert rig.enable().success
    rig.moving(0.199)
    time.sleep(0.4)
    assert max(v for _, v, _ in rig.commands) == pytest.approx(0.2)
    assert rig.set("guard", "max_speed", 1).successful
    rig.moving(0.29)


def test_one_dead_sonar_stops_the_robot_is_named_and_a_short_gap_does_not(rig):
    rig.base()
    rig.sonars()
    rig.mute = {12}
    rig.launch()
    rig.logged(f"nothing heard on {rig.namespace}/sonar/s12\n")
    assert rig.stays_still(0.3)
    rig.mute = set()
    since = rig.moving(0.19)[0]
    rig.mute = {11, 12}
    time.sleep(0.3)  # with the sonars' own period, a gap of up to 0.4 s
    rig.mute = set()
    time.sleep(0.6)
    assert all(v > 0 for t, v, _ in rig.commands if t > since)
    rig.mute = {11, 12}
    assert rig.stopped_after(time.monotonic()) < DEADLINE
    rig.logged(f"{rig.namespace}/sonar/s11, {rig.namespace}/sonar/s12")
    rig.mute = set()
    rig.moving()


@pytest.mark.parametrize(
    "scan", [None, [math.nan] * 360, [], [0.0] * 360], ids=["silent", "nan", "empty", "zeros"]
)
def test_a_failed_laser_stops_the_robot_in_time(turtlebot, scan):
    turtlebot.launch(robot=BURGER)
    turtlebot.moving(0.1)
    turtlebot.scan, last_good = scan, turtlebot.sensed
    assert 0.4 < turtlebot.stopped_after(last_good) < DEADLINE
    assert turtlebot.stays_still(0.3)


@pytest.mark.parametrize("node", ["controller", "guard"])
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_survivor_stops_the_base(turtlebot, node, blow):
    turtlebot.launch(robot=BURGER)
    turtlebot.moving(0.1)
    pid = turtlebot.pids()[node]
    os.kill(pid, blow)
    assert turtlebot.stopped_after(time.monotonic()) < DEADLINE
    time.sleep(0.3)
    assert turtlebot.commands[-1][1:] == (0, 0)
    if blow == signal.SIGSTOP:
        os.kill(pid, signal.SIGCONT)
        turtlebot.moving()


def test_a_killed_recorder_does_not_affect_driving_and_loses_under_a_second(turtlebot, tmp_path):
    turtlebot.launch(robot=BURGER, record=tmp_path / "drives")
    since = turtlebot.moving(0.1)[0]
    (table,) = wait_until(lambda: [t for t in tmp_path.rglob("rows.csv") if t.stat().st_size])
    time.sleep(1.1)
    os.kill(turtlebot.pids()["recorder"], signal.SIGKILL)
    killed = time.time()
    time.sleep(1.2)
    assert all(v > 0 for t, v, _ in turtlebot.commands if t > since)
    turtlebot.moving()
    assert killed - reactive_nav.load_data(table).time[-1] < 1


@pytest.mark.parametrize(
    "blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name
)
def test_ending_the_launch_leaves_a_zero_and_no_node(turtlebot, blow):
    turtlebot.launch(robot=BURGER)
    turtlebot.moving(0.1)
    pids = turtlebot.pids()
    turtlebot.process.send_signal(blow)
    assert turtlebot.stopped_after(time.monotonic()) < DEADLINE
    assert turtlebot.process.wait(2) == (-blow if blow == signal.SIGKILL else 0)
    wait_until(lambda: not any(map(alive, pids.values())), 2)
    assert turtlebot.commands[-1][1:] == (0, 0)


def test_the_terminals_other_keys_stop_the_robot_too(turtlebot):
    def press(key):
        for pid in pids:
            os.kill(pid, key)
        assert turtlebot.stopped_after(time.monotonic()) < DEADLINE

    turtlebot.launch(robot=BURGER)
    turtlebot.moving(0.1)
    pids = turtlebot.pids().values()
    press(signal.SIGTSTP)
    assert turtlebot.stays_still(0.7)
    assert turtlebot.enable().success
    turtlebot.moving(0.1)
    press(signal.SIGQUIT)
    wait_until(lambda: not any(map(alive, pids)), 2)
    assert turtlebot.commands[-1][1:] == (0, 0)


def test_a_wall_ahead_blocks_forward_leaves_the_way_out_and_is_reported(turtlebot):
    turtlebot.scan = room(np.radians(np.arange(360)), front=0.105 + 0.032 + 0.05)
    turtlebot.launch(robot=BURGER)
    turtlebot.logged("Policy: rule")
    requests, wanted = turtlebot.node.create_publisher(Twist, "cmd_vel_request", 1), Twist()
    turtlebot.logged("driving")
    os.kill(turtlebot.pids()["controller"], signal.SIGSTOP)  # this test takes its place
    wanted.linear.x = 0.2
    turtlebot.repeat(0.1, lambda: requests.publish(wanted))
    turtlebot.logged("stuck")
    assert max(v for _, v, _ in turtlebot.commands) == 0
    wanted.linear.x = -0.1
    assert turtlebot.moving(0.09)[1] < 0
    wanted.linear.x = math.nan
    assert turtlebot.stopped_after(time.monotonic()) < 0.3


def test_an_operators_stop_and_the_bumper_latch(turtlebot, profile):
    bumper = turtlebot.node.create_publisher(Bool, "bump", 10)
    turtlebot.launch(robot=profile(BURGER, bumper={"topic": "bump"}))
    turtlebot.moving()
    moment = time.monotonic()
    turtlebot.enable(False)
    assert turtlebot.stopped_after(moment) < 0.3
    assert turtlebot.stays_still(0.7)
    turtlebot.enable()
    turtlebot.moving()
    bumper.publish(Bool(data=True))
    assert turtlebot.stopped_after(time.monotonic()) < 0.3
    assert not turtlebot.enable().success
    bumper.publish(Bool(data=False))
    assert turtlebot.stays_still(0.7)
    assert turtlebot.enable().success
    turtlebot.moving()


def test_an_emergency_stop_from_before_the_start_holds_and_so_does_a_listed_hazard(
    turtlebot, profile
):
    stop = turtlebot.node.create_publisher(Bool, "stop", LATCHED)
    hazards = turtlebot.node.create_publisher(MarkerArray, "hazards", 10)
    stop.publish(Bool(data=True))
    listed = {
        "type": "visualization_msgs/msg/MarkerArray",
        "fields": ["markers.type"],
        "values": [1],
    }
    switches = {
        "emergency_stop": {"topic": "stop", "latched": True},
        "bumper": {"topic": "hazards", **listed},
    }
    turtlebot.launch(robot=profile(BURGER, **switches))
    turtlebot.logged("stopped by the emergency stop")
    assert turtlebot.enable().message == "still pressed: emergency_stop"
    stop.publish(Bool(data=False))
    assert turtlebot.stays_still(0.5)
    wait_until(lambda: turtlebot.enable().success and hazards.get_subscription_count())
    since = turtlebot.moving()[0]
    hazards.publish(MarkerArray(markers=[Marker(type=5)]))
    time.sleep(0.3)
    assert all(v > 0 for t, v, _ in turtlebot.commands if t > since)
    hazards.publish(MarkerArray(markers=[Marker(type=5), Marker(type=1)]))
    assert turtlebot.stopped_after(time.monotonic()) < 0.3


@contextmanager
def controller_alone(rig):
    command = [sys.executable, "-m", "reactive_nav", "node", "controller", "--ros-args"]
    command += ["-r", f"__ns:={rig.namespace}", "-p", f"robot:={BURGER}"]
    with subprocess.Popen(command) as controller:
        try:
            yield rig.node.create_publisher(Float64MultiArray, "guard/status", 1)
        finally:
            controller.terminate()


def test_a_guard_that_freezes_before_its_first_heartbeat_is_noticed(turtlebot):
    with controller_alone(turtlebot):
        assert wait_until(lambda: turtlebot.commands)[0][1:] == (0, 0)


def test_the_controller_stands_still_while_only_the_guard_has_a_base(rig):
    def asks_to_move(wanted):
        since = len(requests)
        wait_until(lambda: len(requests) > since and (requests[-1].linear.x > 0) == wanted)

    rig.laser()
    requests, has_base = rig.listen(Twist, "cmd_vel_request"), [False]
    with controller_alone(rig) as status:
        assert wait_until(lambda: requests)[0] == Twist()
        rig.repeat(0.1, lambda: status.publish(numbers(*StatusReport(0, 0, 0, 0, 0, *has_base))))
        asks_to_move(True)
        has_base[0] = True
        asks_to_move(False)
        rig.base()
        asks_to_move(True)


@pytest.mark.parametrize("node", ["controller", "guard"])
def test_the_survivor_stops_a_sonar_robot_that_has_only_just_set_off(rig, node):
    rig.base()
    rig.sonars()
    rig.launch()
    rig.moving(0.1)
    os.kill(rig.pids()[node], signal.SIGSTOP)
    assert rig.stopped_after(time.monotonic()) < DEADLINE
