"""The nodes beside plain rclpy: latency, CPU, start-up, memory, and the pace through them."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan, Range

import reactive_nav
from benchmarks.common import maps, row, table
from reactive_core.decider import Decider
from reactive_core.guard.supervisor import Supervisor
from reactive_core.sensing import wire
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.episode import VERDICT, Episode
from reactive_core.sim.scores import score
from test.support import messages
from test.support.irsim_bridge import drive_in_irsim
from test.support.rig import Rig, wait_until


@contextlib.contextmanager
def idle(rig, *roles):
    """The pids of plain rclpy nodes beside a rig."""
    script = Path(__file__).with_name("idle_nodes.py")
    nodes = [subprocess.Popen([sys.executable, script, role, rig.namespace]) for role in roles]
    try:
        yield [node.pid for node in nodes]
    finally:
        for node in nodes:
            node.terminate()
            node.wait()


@contextlib.contextmanager
def rig_with(*peers, record=False, **arguments):
    """A rig, and the pids of either the idle peers or our own nodes."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Rig(folder)) as rig,
        idle(rig, *peers) as pids,
    ):
        if not peers:
            rig.launch(max_speed=10, record=folder if record else "", **arguments)
            rig.logged("Policy:", 60)
        yield rig, pids or list(rig.pids().values())


def latency(beams, *peers, **arguments):
    with rig_with(*peers, robot="turtlebot3_burger", **arguments) as (rig, _):
        rig.base()
        publisher, delays = rig.node.create_publisher(LaserScan, "scan", 1), []
        scan = messages.scan(messages.room(np.linspace(0, 2 * np.pi, beams, endpoint=False)))
        for number in range(700):
            heard, sent = len(rig.commands), time.monotonic()
            publisher.publish(scan)
            time.sleep(0.02)
            if number >= 200 and len(rig.commands) > heard:
                delays.append(1000 * (rig.commands[heard][0] - sent))
    return "{:.2f} / {:.2f}".format(*np.percentile(delays, [50, 99]))


def cpu(rate, *peers):
    def used(pids):
        tasks = [task for pid in pids for task in Path(f"/proc/{pid}/task").iterdir()]
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    with rig_with(*peers, policy="mlp") as (rig, pids):
        rig.base()
        publishers = [rig.node.create_publisher(Range, f"sonar/s{i}", 5) for i in range(24)]
        sweep = messages.room(reactive_nav.load_robot("scitos_g5").bearings, 4, 1.01, 3, 3) - 0.31
        sent, due = [messages.sonar(value) for value in sweep], time.monotonic()
        for tick in range(12 * rate):
            if tick == 4 * rate:
                began, before = time.monotonic(), used(pids)
            for publisher, message in zip(publishers, sent, strict=True):
                publisher.publish(message)
            time.sleep(max((due := due + 1 / rate) - time.monotonic(), 0))
        assert peers or rig.commands[-1][1] > 0
        return (used(pids) - before) / (time.monotonic() - began)


def ready():
    command = [
        sys.executable,
        "-m",
        "reactive_nav",
        "node",
        "controller",
        "--ros-args",
        "-p",
        "policy:=pilot",
    ]
    began = time.monotonic()
    with subprocess.Popen(
        [*command, "-r", f"__ns:=/ready_{os.getpid()}"], stderr=subprocess.PIPE
    ) as node:
        assert b"Policy" in node.stderr.readline()
        seconds = time.monotonic() - began
        node.terminate()
    return f"{seconds:.2f}"


def eight_hours():
    robot = reactive_nav.load_robot("scitos_g5")
    sweeps = reactive_nav.simulate("elman", seconds=3600, episodes=1, record=True).dataset().ranges
    decider, guard = (
        Decider(reactive_nav.load_policy("elman"), robot.period),
        Supervisor(robot, True, 1),
    )
    held = []
    for hour in range(8):
        for tick, ranges in enumerate(sweeps):
            now = 3600 * hour + tick * robot.period
            guard.sweep(robot, ranges, now)
            guard.request(*decider.decide(ranges, now, *guard.velocity)[:2], now)
            guard.decide(now, None, 5)
        held.append(int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize())
    return f"{(held[-1] - held[0]) / 1e6:+.1f}"


def pace_of(path, robot_name, world):
    robot = reactive_nav.load_robot(robot_name)
    log = np.zeros((len(path) - 1, VERDICT + 1))
    log[:, 0], log[:, 1] = path.real[:-1], path.imag[:-1]
    episode = Episode(log, False, (path[-1].real, path[-1].imag, 0), None, None)
    return score(episode, Course(load_world(world, robot), robot), "left").followed / (
        len(log) * robot.period
    )


def paces(world):
    def in_process(robot, world, seconds):
        return (
            f"{reactive_nav.simulate('pilot', robot, world, seconds=seconds).scores[0]['pace']:.3f}"
        )

    table("Pace of `pilot`, m/s", "There", "In process")
    with rig_with(sim="true", policy="pilot", world=world, speed=10) as (rig, _):
        poses = rig.listen(Odometry, "odom", raw=True)
        rig.logged("driving", 120)
        first = len(poses)
        wait_until(lambda: time.sleep(0.2) or len(poses) > first + 2700, 200)
    path = np.array([complex(*wire.odometry_of(pose)[:2]) for pose in poses[first : first + 2700]])
    row(
        "Through the nodes",
        f"{pace_of(path, 'scitos_g5', world):.3f}",
        in_process("scitos_g5", world, 300),
    )
    with rig_with(robot="scitos_g5_laser", policy="pilot", use_sim_time="true") as (rig, _):
        path, touched = drive_in_irsim(rig, rig.log_path.parent, 120)
    there = f"{pace_of(path, 'scitos_g5_laser', 'lab'):.3f}{', contact' * touched}"
    row("Through the nodes, in ir-sim", there, in_process("scitos_g5_laser", "lab", 120))


def main(data):
    table("Work", "Controller and guard", "Plain rclpy")
    for beams in (360, 1080):
        idle = latency(beams, "first", "second")
        for policy in ("mlp", "pilot"):
            row(
                f"Scan to cmd_vel, {beams} beams, `{policy}`: median / p99, ms",
                latency(beams, policy=policy),
                idle,
            )
    for rate in (10, 100):
        shares = np.median([(cpu(rate), cpu(rate, "subscriber")) for _ in range(5)], axis=0)
        row(f"CPU, 24 Range topics at {rate} Hz", *(f"{share:.1%}" for share in shares))
    row("From start to ready, s", ready(), "-")
    row("Memory from the first hour to the eighth, MB", eight_hours(), "-")
    paces(building if (building := maps(data)[1]).exists() else "building:1")
