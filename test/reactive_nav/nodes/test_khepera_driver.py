import os
import signal
import time

import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Range

from reactive_core.sim.sensors import Conditions
from test.support.khepera import emulated
from test.support.rig import wait_until


def rolling(robot):
    wait_until(lambda: any(robot.speeds), what="the wheels to turn")


def seconds_to_stop(robot):
    began = time.monotonic()
    wait_until(lambda: robot.speeds == (0, 0), what="a stop")
    return time.monotonic() - began


def test_it_runs_a_maze_at_9600_baud_through_every_fault_and_stops_at_exit(rig, tmp_path):
    poses = rig.listen(Odometry, "odom")
    with emulated("khepera", tmp_path, Conditions(ambient=150)) as robot:
        rig.launch("hierarchy_nav", port=robot.port, policy="hierarchy_grown")
        for fault in ("garbled", "late", "silent", "reboot", "garbled"):
            rolling(robot)
            time.sleep(1.2)
            robot.faults.append(fault)
        robot.plugged = False
        rig.logged("cannot open the port")
        robot.plugged = True
        before = robot.distance
        wait_until(lambda: robot.distance > max(0.4, before + 0.1), 60)
        assert not robot.plant.contact
        assert abs(poses[-1].pose.pose.position.x) + abs(poses[-1].pose.pose.position.y) > 0.01
        assert max(abs(pose.twist.twist.linear.x) for pose in poses) < 0.15
        rig.process.send_signal(signal.SIGINT)
        rig.process.wait(3)
        assert (robot.heard[-1], robot.speeds) == ("D,0,0", (0, 0))


def test_its_own_watchdog_stops_the_robot_when_both_other_nodes_freeze(rig, tmp_path):
    ranges = rig.listen(Range, "ir/s3", qos_profile_sensor_data)
    with emulated("khepera4", tmp_path) as robot:
        rig.launch("hierarchy_nav", robot="khepera4", port=robot.port)
        rolling(robot)
        wait_until(lambda: ranges)
        rolling(robot)
        for name in ("controller", "guard"):
            os.kill(rig.pids()[name], signal.SIGSTOP)
        assert seconds_to_stop(robot) < 0.6
        assert {command[0] for command in robot.heard} == set("BNDR")


def test_a_stuck_sensor_is_named(rig, tmp_path):
    with emulated("khepera", tmp_path, Conditions(stuck=("s4",))) as robot:
        rig.launch("hierarchy_nav", port=robot.port)
        rig.logged("Stuck at full scale, or against something: s4")
        assert not robot.plant.contact
