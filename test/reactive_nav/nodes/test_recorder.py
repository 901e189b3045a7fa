import resource
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
pytest.importorskip("rosbags", reason="rosbags is not installed")
from rosbags.highlevel import AnyReader
from std_srvs.srv import Trigger

from test.support.rig import wait_until

PAPER_LOGS = ["x", "y", "yaw", "v", "w", "front", "left", "right", "back", "label", "s0", "s23"]


def rows_in(folder):
    return sum(len(path.read_bytes().splitlines()) for path in Path(folder).glob("*/rows.csv"))


@pytest.mark.parametrize("robot", ["scitos_g5", "turtlebot4"])
def test_the_table_and_the_imported_bag_have_the_same_rows(rig, cli, tmp_path, robot):
    rig.launch(sim="true", robot=robot, record=tmp_path / "drives", shadow="pid")
    wait_until(lambda: rows_in(tmp_path / "drives") > 80, 120)
    folder = Path(rig.call(Trigger, "recorder/stop", Trigger.Request()).message)
    cli.ok("import", folder, "--robot", robot, "--out", "imported.csv")
    live, imported = pd.read_csv(folder / "rows.csv"), pd.read_csv("imported.csv")
    assert live[[*PAPER_LOGS, "asked_v", "applied_v", "shadow_w"]][5:].notna().all().all()
    assert set(live["disagrees"]) == {0, 1} or live["disagrees"].all()
    # The two subscribe at different moments, and a node that is starting up may miss a sweep.
    live = live[live["stamp"].between(imported["stamp"][2], imported["stamp"].max())][-45:]
    imported = imported[imported["stamp"].between(live["stamp"].min(), live["stamp"].max())]
    same = ["stamp", *(f"s{i}" for i in range(24)), "front", "left", "right", "back", "label"]
    assert len(live) > 40
    assert live[same].to_numpy().tolist() == imported[same].to_numpy().tolist()
    assert np.abs(live["time"].to_numpy() - imported["time"].to_numpy()).max() < 0.5
    with AnyReader([folder / "bag"]) as reader:
        assert {f"{rig.namespace}/cmd_vel", f"{rig.namespace}/odom"} <= set(reader.topics)
    assert cli.ok("evaluate", "rule", folder)["accuracy"] == 1


def test_it_never_overwrites_and_a_full_disk_stops_only_the_recording(turtlebot, cli, tmp_path):
    def call(service):
        return turtlebot.call(Trigger, f"recorder/{service}", Trigger.Request())

    turtlebot.launch(robot="turtlebot3_burger", record=tmp_path / "drives")
    since = turtlebot.moving()[0]
    assert "already recording" in call("start").message
    folders = [call("stop").message, call("start").message]
    assert folders[0] != folders[1]
    resource.prlimit(turtlebot.pids()["recorder"], resource.RLIMIT_FSIZE, (30_000, 30_000))
    turtlebot.logged("Recording has stopped, and driving goes on")
    time.sleep(0.3)
    assert all(v > 0 for t, v, _ in turtlebot.commands if t > since)
    assert cli.ok("evaluate", "rule", folders[1])["rows"] > 5
    with AnyReader([Path(folders[1], "bag")]) as reader:
        assert len(list(reader.messages())) > 5


def test_moving_the_wall_to_the_other_side_starts_a_new_recording(turtlebot, cli, tmp_path):
    turtlebot.launch(robot="turtlebot3_burger", record=tmp_path / "drives")
    wait_until(lambda: rows_in(tmp_path / "drives") > 3)
    assert turtlebot.set("controller", "wall_side", "right").successful
    turtlebot.logged("Recorded ")
    before = rows_in(tmp_path / "drives")
    wait_until(lambda: rows_in(tmp_path / "drives") > before + 3)
    tables = sorted((tmp_path / "drives").glob("*/rows.csv"))
    assert [set(pd.read_csv(path)["label"]) for path in tables] == [{"forward"}, {"slight_right"}]
