"""`import` beside a plain rosbags loop that computes the same features with NumPy.

Ours also labels the rows and writes the CSV. Both are timed inside this process.
"""

import tempfile
from pathlib import Path

import numpy as np
from rosbags.highlevel import AnyReader

import reactive_nav
from benchmarks.common import process, row, table, timed
from reactive_core.bags.bag import Bag
from reactive_core.bags.importer import Importer
from reactive_core.data.rows import write_dataset
from reactive_core.sensing import wire
from reactive_nav.teachers import labeller_for
from test.support import messages
from wall_follow_nn.rule import BEARINGS, default_rule

ROBOTS = {"sonar": "scitos_g5", "laser": "turtlebot3_burger"}


def recorded(kind, hours):
    """24 sonars at 9 Hz or 360 beams at 10 Hz, with a stamp that moves on."""
    random, rate = np.random.default_rng(0), 9 if kind == "sonar" else 10
    if kind == "sonar":
        sweeps = [
            [(f"/sonar/s{i}", wire.RANGE, messages.sonar(r)) for i, r in enumerate(ranges)]
            for ranges in random.uniform(0.3, 6, (100, 24))
        ]
    else:
        sweeps = [
            [("/scan", wire.SCAN, messages.scan(r))] for r in random.uniform(0.3, 9, (100, 360))
        ]
    for tick in range(hours * 3600 * rate):
        now = 1.7e9 + tick / rate
        stamp = np.array([now // 1, now % 1 * 1e9], "<u4").tobytes()
        for topic, message_type, data in sweeps[tick % 100]:
            yield topic, message_type, now, data[:4] + stamp + data[12:]


def plain(path, robot):
    sectors = [robot.indices(getattr(default_rule(robot).sectors, name)) for name in BEARINGS]
    reach, latest, rows = robot.sensing.max_range, np.zeros(24), []
    with AnyReader([path]) as reader:
        sensor = {c.id: int(c.topic[8:] or 0) for c in reader.connections}
        for connection, _, data in reader.messages():
            message = reader.deserialize(data, connection.msgtype)
            if connection.msgtype == wire.SCAN:
                latest = np.roll(message.ranges, 187)
            else:
                latest[sensor[connection.id]] = message.range
                if sensor[connection.id] < 23:
                    continue
            cleaned = np.where(
                (latest >= robot.sensing.min_range) & (latest < reach), latest, reach
            )
            ring = cleaned.reshape(24, -1).min(axis=1)
            rows.append((ring, [ring[sector].min() for sector in sectors]))
    return len(rows)


def ours(path, robot):
    importer = Importer(robot, labeller_for(robot, None, "left"))
    with Bag(path) as bag:
        write_dataset(importer.rows(bag), importer.labeller.teacher, path.with_suffix(".csv"))
    return importer.balance.total()


def main(data):
    table("Bag", "Import, s", "Plain rosbags, s", "Times faster", "Whole command on ten hours")
    for kind, name in ROBOTS.items():
        for storage in ("mcap", "sqlite3"):
            with tempfile.TemporaryDirectory() as folder:
                hour = messages.write_bag(Path(folder, "hour"), recorded(kind, 1), storage)
                robot = reactive_nav.load_robot(name)
                (rows, fast), (expected, slow) = (
                    min((timed(f, hour, robot) for _ in range(2)), key=lambda r: r[1])
                    for f in (ours, plain)
                )
                assert rows == expected
                day = messages.write_bag(Path(folder, "day"), recorded(kind, 10), storage)
                seconds, megabytes = process(
                    "import", day, "--robot", name, "--out", Path(folder, "o.csv")
                )
            row(
                f"An hour of {kind}, {storage}",
                f"{fast:.2f}",
                f"{slow:.2f}",
                f"{slow / fast:.1f}",
                f"{seconds:.0f} s, {megabytes:.0f} MB",
            )
