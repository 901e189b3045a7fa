"""The lab in ir-sim, bridged to `scan`, `cmd_vel` and `/clock`."""

import math
import time

import numpy as np
import yaml
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan

from reactive_core.robot import load_robot
from reactive_core.sim.catalogue import load_world
from test.support import messages


def lab_in_irsim(folder, robot, beams, view):
    import irsim

    drive, ring = robot.drive, load_world("lab", robot).rings[0]
    laser = {"name": "lidar2d", "range_max": 5, "angle_range": view, "number": beams}
    laser |= {"offset": [0.109, 0, 0], "noise": True, "std": 0.01, "angle_std": 0}
    body = {"kinematics": {"name": "diff"}, "state": [1.01, 3.5, math.pi / 2], "sensors": [laser]}
    body["shape"] = {"name": "polygon", "vertices": [list(p) for p in robot.profile.footprint]}
    body |= {
        "vel_max": [drive.max_speed, drive.max_turn],
        "vel_min": [-drive.max_reverse, -drive.max_turn],
    }
    body |= {"acce": [drive.braking, drive.turn_braking], "goal": [99, 99, 0]}
    corners = np.column_stack([ring.real, ring.imag]).tolist()
    walls = {"shape": {"name": "linestring", "vertices": corners}, "state": [0, 0, 0]}
    world = {"height": 8, "width": 10, "step_time": robot.period, "collision_mode": "stop"}
    path = folder / "irsim.yaml"
    path.write_text(yaml.safe_dump({"world": world, "robot": [body], "obstacle": [walls]}))
    return irsim.make(str(path), display=False, disable_all_plot=True, log_level="ERROR", seed=0)


def drive_in_irsim(rig, folder, seconds):
    """The robot's path, and whether it touched a wall. Each step waits for its command."""
    robot = load_robot("scitos_g5_laser")
    world = lab_in_irsim(folder, robot, 271, math.radians(270))
    scans, clock = (
        rig.node.create_publisher(LaserScan, "scan", 5),
        rig.node.create_publisher(Clock, "/clock", 5),
    )
    rig.base()
    path, step, deadline = [], 0, time.monotonic() + 200
    while len(path) < seconds / robot.period and not world.robot.collision:
        assert time.monotonic() < deadline, rig.log
        step, heard, scan = step + 1, len(rig.commands), world.get_lidar_scan()
        now = Clock()
        now.clock.sec, now.clock.nanosec = divmod(round(step * robot.period * 1e9), 10**9)
        clock.publish(now)
        layout = {"first": scan["angle_min"], "step": (scan["angle_max"] - scan["angle_min"]) / 270}
        scans.publish(
            messages.scan(scan["ranges"], step * robot.period, limits=(0.02, 5.0), **layout)
        )
        patience = time.monotonic() + 0.1
        while len(rig.commands) == heard and time.monotonic() < patience:
            time.sleep(0.0005)
        command = rig.commands[-1][1:] if rig.commands else (0, 0)
        if path or any(command):
            world.step(np.array(command, float).reshape(2, 1))
            path.append(complex(*world.robot.state[:2, 0]))
    return np.array(path), bool(world.robot.collision)
