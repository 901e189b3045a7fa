import hashlib
import io
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
import yaml

pytest.importorskip("rosbags", reason="rosbags is not installed")
from mcap.reader import make_reader
from mcap.writer import CompressionType, Writer
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode

import reactive_nav
from reactive_core.bags.mcap_file import McapFile
from reactive_core.bags.recording import Recording
from reactive_core.bags.writer import BagWriter
from reactive_core.sensing import wire
from test.support import messages
from test.support.messages import write_bag

BURGER = "turtlebot3_burger"
EPOCH = 1.7e9
BEARINGS = np.radians(np.arange(360))


def drive(count=200, topic="/robot/scan", start=0.0):
    """Scans of a wall that draws nearer ahead, between messages of a type that nobody needs."""
    for tick in range(count):
        now = EPOCH + start + tick / 5
        yield topic, wire.SCAN, now, messages.scan(messages.room(BEARINGS, 2.2 - tick / 100), now)
        yield (
            "/chatter",
            "std_msgs/msg/String",
            now,
            messages.packed(messages.make("std_msgs/String", "hi")),
        )


def imported(cli, *arguments, robot=BURGER):
    result = cli.ok("import", *arguments, "--robot", robot, "--out", "out.csv")
    table = pd.read_csv("out.csv")
    assert len(table) == result["rows"]
    return table, result


def digest(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).digest() for path in folder.iterdir()}


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
@pytest.mark.parametrize("mode", ["NONE", "FILE", "MESSAGE"])
@pytest.mark.parametrize("form", ["folder", "bare file", "no metadata"])
def test_every_container_gives_the_same_rows(cli, tmp_path, storage, mode, form):
    bag = write_bag(
        tmp_path / "bag", drive(), storage, (CompressionMode[mode], CompressionFormat.ZSTD)
    )
    if form != "folder":
        (bag / "metadata.yaml").unlink()
    table, result = imported(cli, next(bag.iterdir()) if form == "bare file" else bag)
    assert (result["rows"], result["dropped_rows"]) == (200, 0)
    assert table["time"].to_numpy() - EPOCH == pytest.approx(np.arange(200) / 5, abs=1e-5)
    assert table["front"].iloc[-1] == pytest.approx(0.21)
    assert list(table["label"].unique()) == ["forward", "sharp_right"]


def test_split_bags_are_read_in_order_and_a_gap_starts_an_episode(cli, tmp_path):
    (folder := tmp_path / "split").mkdir()
    for part in range(11):
        bag = write_bag(tmp_path / f"b{part}", drive(5, start=part + 3 * (part > 7)))
        shutil.move(next(bag.glob("*.mcap")), folder / f"bag_{part}.mcap")
    table, _ = imported(cli, folder)
    assert table["time"].is_monotonic_increasing
    assert table["episode"].tolist() == [0] * 40 + [1] * 15


@pytest.mark.parametrize("storage", ["mcap", "sqlite3", "zstd chunks", "lz4 chunks"])
def test_a_bag_that_is_cut_off_gives_what_is_whole_and_says_so(cli, tmp_path, storage):
    bag = write_bag(tmp_path / "bag", drive(), "sqlite3" if storage == "sqlite3" else "mcap")
    file = next(path for path in bag.iterdir() if path.suffix != ".yaml")
    if "chunks" in storage:
        with file.open("wb") as out:
            writer = Writer(
                out, chunk_size=20_000, compression=CompressionType[storage.split()[0].upper()]
            )
            writer.start()
            channel = writer.register_channel(
                "/scan", "cdr", writer.register_schema(wire.SCAN, "ros2msg", b"")
            )
            for _, _, now, data in list(drive())[::2]:
                writer.add_message(channel, round(now * 1e9), data, 0)
            writer.finish()
    file.write_bytes(file.read_bytes()[: int(0.6 * file.stat().st_size)])
    before = digest(bag)
    _, result = imported(cli, bag)
    assert 90 < result["rows"] < 150
    assert any("cut off" in note and "of 400 messages" in note for note in result["notes"])
    assert digest(bag) == before


@pytest.mark.parametrize(("yaw", "flipped"), [(90, False), (180, False), (0, True)])
def test_the_mounting_comes_from_tf_static_even_if_that_is_recorded_late(
    cli, tmp_path, yaw, flipped
):
    ranges = messages.room(np.radians(yaw) + (-1 if flipped else 1) * BEARINGS, front=0.5)
    recorded = [
        ("/scan", wire.SCAN, EPOCH, messages.scan(ranges)),
        (
            "/tf_static",
            wire.TRANSFORMS,
            EPOCH + 1,
            messages.transforms(("base_link", "laser", 0.0, yaw, flipped)),
        ),
    ]
    table, _ = imported(cli, write_bag(tmp_path / "bag", recorded))
    assert table.loc[0, ["front", "left"]].tolist() == pytest.approx([0.5, 0.4])


def test_a_command_holds_until_the_next_and_never_labels_an_earlier_scan(cli, tmp_path):
    speeds = {1.1: (0.2, 0.0), 2.1: (0.0, -1.0), 3.1: (0.0, 0.0), 4.1: (0.1, 0.5), 5.1: (-0.2, 0.0)}
    commands = [
        ("/robot/cmd_vel", wire.TWIST_STAMPED, EPOCH + t, messages.twist(*s, "base"))
        for t, s in speeds.items()
    ]
    bag = write_bag(
        tmp_path / "bag", sorted([*drive(31), *commands], key=lambda message: message[2])
    )
    table, result = imported(cli, bag, "--labels", "cmd_vel")
    assert table["label"].tolist() == ["forward"] * 5 + ["sharp_right"] * 5 + ["slight_left"] * 5
    assert table["time"][0] - EPOCH == pytest.approx(1.2)
    assert list(result["dropped"].values()) == [6, 5, 5]
    assert any("turn rate over speed" in note for note in result["notes"])


def test_any_policy_can_label_and_train_takes_a_bag_at_another_rate(cli, tmp_path):
    fast = [
        (
            topic,
            kind,
            EPOCH + (now - EPOCH) / 4,
            messages.scan(messages.room(BEARINGS, 2.2 - (now - EPOCH) / 20)),
        )
        for topic, kind, now, _ in list(drive())[::2]
    ]
    bag = write_bag(tmp_path / "bag", fast)
    assert imported(cli, bag, "--labels", "pid")[1]["balance"]["sharp_right"] > 0
    cli.ok(
        "train",
        bag,
        "--robot",
        BURGER,
        "--model",
        "lp",
        "--lags",
        2,
        "--test-rows",
        0,
        "--out",
        "p.json",
    )
    file = reactive_nav.load_policy("p.json", BURGER).file
    assert (file.rate, file.provenance["rows"]) == (5, 50)
    assert cli.ok("evaluate", "p.json", bag)["accuracy"] > 0.95


def test_ambiguous_topics_are_asked_for(cli, tmp_path):
    bag = write_bag(tmp_path / "bag", [*drive(3, "/a/scan"), *drive(5, "/b/scan")])
    assert "/a/scan, /b/scan; choose with --topic" in cli.refused(
        "import", bag, "--robot", BURGER, "--out", "o.csv"
    )
    assert imported(cli, bag, "--topic", "/b/scan")[1]["rows"] == 5


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mistake_cmd_vel_only", "has only /cmd_vel (15 Twist)"),
        ("mistake_empty", "holds no messages"),
        ("mistake_git_lfs_pointer", "Git LFS pointer"),
        ("nav2_zstd_mcap", "/local_costmap/costmap (231 Costmap)"),
        ("rosbag2_split_mcap", "AAA (804 String)"),
        ("rosbag2_split_sqlite_no_metadata", "/chatter (3177 String)"),
        ("webots_range_humble", "/left_sensor (609 Range), /right_sensor (609 Range)"),
    ],
)
def test_real_bags_without_scans_are_explained(cli, public_data, name, cause):
    assert cause in cli.refused(
        "import", public_data / "bags" / name, "--robot", "neato", "--out", "o.csv"
    )


@pytest.mark.parametrize(
    "name", ["neato_wall_follow_a", "neato_wall_follow_b", "neato_teleop_sparse_cmd"]
)
def test_real_neato_bags_match_an_independent_reading(cli, public_data, name):
    table, result = imported(cli, public_data / "bags" / name, robot="neato")
    with AnyReader([public_data / "bags" / name], default_typestore=messages.HUMBLE) as reader:
        wanted = [c for c in reader.connections if c.topic == "/scan"]
        scans = [reader.deserialize(data, wire.SCAN) for _, _, data in reader.messages(wanted)]
    ahead = np.abs(
        np.angle(
            -np.exp(
                1j
                * (scans[0].angle_min + scans[0].angle_increment * np.arange(len(scans[0].ranges)))
            )
        )
    ) < np.radians(37.5)
    fronts = [min(s.ranges[ahead & (s.ranges > 0.02)].min(initial=5), 5) for s in scans]
    assert (result["dropped_rows"], result["episodes"]) == (0, 1)
    assert table["front"].tolist() == pytest.approx(fronts, abs=1e-4)


def test_a_slow_simulation_is_one_episode(cli, public_data):
    assert imported(cli, public_data / "bags/tb3_jazzy_mcap_slow_sim")[1]["episodes"] == 1


def two_rangers(profile):
    sensors = [
        {"name": f"{n}_sensor", "x": 0.04, "y": y, "bearing_deg": 0}
        for n, y in (("left", 0.02), ("right", -0.02))
    ]
    sensing = {
        "topic": "{name}",
        "ring": None,
        "sensors": sensors,
        "min_range": 0,
        "max_range": 0.15,
    }
    return profile(
        "scitos_g5",
        name="two",
        radius=0.045,
        footprint=[],
        margin=0.01,
        rule={},
        sensing=sensing,
        wall={"gap": 0.05, "tolerance": 0.02},
    )


def test_a_real_humble_bag_gives_every_range(cli, public_data, profile):
    table, _ = imported(cli, public_data / "bags/webots_range_humble", robot=two_rangers(profile))
    assert table[["left_sensor", "right_sensor"]].count().tolist() == [609, 609]


def test_a_humble_bag_gives_every_range(cli, tmp_path, profile):
    recorded = [
        (
            f"/{side}_sensor",
            wire.RANGE,
            EPOCH + tick / 9,
            messages.sonar(0.1, tick / 9, side, (0, 0.15), messages.HUMBLE),
        )
        for tick in range(1, 10)
        for side in ("left", "right")
    ]
    bag = write_bag(tmp_path / "bag", recorded, "sqlite3", store=messages.HUMBLE)
    assert imported(cli, bag, robot=two_rangers(profile))[0]["left_sensor"].tolist() == [0.1] * 9


def test_what_we_write_reads_back_in_both_libraries_and_has_what_playback_needs(tmp_path):
    recording = Recording(tmp_path, reactive_nav.load_robot(BURGER), bag=True, humble=False)
    sent = [data for _, _, _, data in list(drive(9))[::2]]
    for tick, data in enumerate(sent):
        recording.add_message("/scan", wire.SCAN, tick + 1, data)
        recording.flush()
    recording.close()
    with AnyReader([recording.folder / "bag"]) as reader:
        decoded = [reader.deserialize(data, c.msgtype) for c, _, data in reader.messages()]
    assert [len(scan.ranges) for scan in decoded] == [360] * 9
    with (recording.folder / "bag/bag_0.mcap").open("rb") as file:
        reader = make_reader(file, validate_crcs=True)
        read = list(reader.iter_messages())
        assert (reader.get_header().profile, reader.get_summary().statistics.message_count) == (
            "ros2",
            9,
        )
    schema, channel, _ = read[0]
    assert [message.data for _, _, message in read] == sent
    assert (schema.encoding, channel.message_encoding) == ("ros2msg", "cdr")
    assert yaml.safe_load(channel.metadata["offered_qos_profiles"])[0]["reliability"] == 1


WRITER = """
import sys, time, numpy as np
from pathlib import Path
from reactive_core.bags.recording import Recording
from reactive_core.data.rows import EXTRA_COLUMNS
from reactive_core.robot import load_robot
from reactive_nav.teachers import teacher_for

robot = load_robot("turtlebot3_burger")
teacher, recording = teacher_for(robot), Recording(Path(sys.argv[1]), robot, bag=True, humble=False)
for tick in range(10**6):
    scan, values = bytes.fromhex(sys.argv[2]), dict.fromkeys(EXTRA_COLUMNS, tick / 5)
    recording.add_message("/scan", "sensor_msgs/msg/LaserScan", tick + 1, scan)
    recording.add_row(tick, np.ones(24), values, teacher)
    recording.flush()
    print(tick + 1, flush=True)
"""


def test_a_kill_at_any_moment_loses_nothing_that_was_flushed(cli, tmp_path):
    """This writer does nothing but flush, so the kills land in the worst places."""
    moments, scan = random.Random(0), messages.scan(np.ones(360)).hex()
    for attempt in range(20):
        command = [sys.executable, "-c", WRITER, tmp_path / str(attempt), scan]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            lines = writer.stdout.readline()
            time.sleep(moments.uniform(0, 0.1))
            writer.kill()
            flushed = int((lines + writer.stdout.read()).split()[-1])
        (folder,) = (tmp_path / str(attempt)).iterdir()
        assert len(reactive_nav.load_data(folder)) >= flushed
        assert imported(cli, folder)[1]["rows"] >= flushed
        with AnyReader([folder / "bag"]) as reader:
            assert len(list(reader.messages())) >= flushed
        with (folder / "bag/bag_0.mcap").open("rb") as file:
            assert len(list(make_reader(file).iter_messages())) >= flushed


def test_a_write_that_a_kill_cuts_between_pages_leaves_a_whole_bag(tmp_path, monkeypatch):
    pwrite, states, flushed = os.pwrite, [], 0

    def page_by_page(descriptor, content, at):
        cuts = [0, *range(4096 - at % 4096, len(content), 4096), len(content)]
        for start, end in pairwise(cuts):
            pwrite(descriptor, content[start:end], at + start)
            states.append((flushed, writer.path.read_bytes()))
        return len(content)

    def record(size):
        nonlocal flushed
        writer.write(channel, flushed + 1, bytes(size))
        writer.flush()
        flushed += 1
        return writer.path.stat().st_size

    writer = BagWriter(tmp_path / "bag", humble=False)
    channel = writer.add_topic("/scan", wire.SCAN, True, False)
    monkeypatch.setattr(os, "pwrite", page_by_page)
    first, second = record(0), record(0)
    for overhang in (0, 1, 8, 25, 40, 49, 50):  # of the file's ending, over a page's edge
        record(4096 + (overhang - record(0) - (second - first)) % 4096)
    writer.close()
    monkeypatch.undo()
    for count, content in states:
        writer.path.write_bytes(content)
        with AnyReader([writer.path]) as reader:
            assert len(list(reader.messages())) >= count
        assert len(list(make_reader(io.BytesIO(content)).iter_messages())) >= count
        assert sum(topic.count for topic in McapFile(writer.path).topics().values()) >= count


def test_a_sensor_that_dies_midway_shortens_the_table_but_not_in_silence(cli, tmp_path):
    recorded = [
        (f"/sonar/s{i}", wire.RANGE, EPOCH + tick / 9, messages.sonar(1.0, tick / 9))
        for tick in range(1, 31)
        for i in range(24)
        if i != 5 or tick <= 10
    ]
    _, result = imported(cli, write_bag(tmp_path / "bag", recorded), robot="scitos_g5")
    assert (result["rows"], result["dropped_rows"]) == (10, 20)


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_bag_with_bytes_changed_at_random_gives_rows_or_one_error(cli, tmp_path, storage):
    mounting = messages.transforms(("base_link", "laser", 0.0, 180, False))
    sent = [("/tf_static", wire.TRANSFORMS, 1, mounting)]
    for n in range(1, 9):
        sent += [
            ("/cmd_vel", wire.TWIST, 1 + n / 5, messages.twist(0.1, 0.0)),
            ("/odom", wire.ODOMETRY, 1 + n / 5, messages.odometry(0.0, 0.0, 0.0, 0.1, 0.0)),
            ("/scan", wire.SCAN, 1 + n / 5, messages.scan(np.ones(48), 1 + n / 5)),
        ]
    (file,) = messages.write_bag(tmp_path / "bag", sent, storage).glob("bag*")
    whole, random, codes = np.fromfile(file, np.uint8), np.random.default_rng(0), set()
    for _ in range(120):
        changed = whole.copy()
        places = random.choice(np.flatnonzero(whole), 12) + random.integers(-2, 1, 12)
        changed[places] = random.choice([0, 1, 127, 255], 12)
        changed.tofile(file)
        codes.add(cli.text("import", file, "--robot", "neato", "--out", "o.csv", "--json")[0])
    assert codes == {0, 1}
