import time

import numpy as np
import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")
from nav_msgs.msg import Odometry
from rcl_interfaces.srv import DescribeParameters
from std_msgs.msg import Bool, Float64MultiArray, String

import reactive_nav
from reactive_core.sensing import wire
from reactive_nav.nodes.node import LATCHED
from reactive_nav.nodes.parameters import PARAMETERS
from reactive_nav.nodes.reports import DecisionReport
from test.support.rig import wait_until

FIELDS = len(DecisionReport._fields)


def drive_laps(rig, laps, centre=4.5 + 3.5j):
    """Wait until the simulated robot has gone round the lab, and return its odometry."""
    poses, contact = (
        rig.listen(Odometry, "odom", raw=True),
        rig.listen(Bool, "simulator/contact", LATCHED),
    )

    def turns():
        time.sleep(0.5)
        places = np.array([complex(*wire.odometry_of(pose)[:2]) for pose in poses[::20]]) - centre
        return -np.angle(places[1:] / places[:-1]).sum() / (2 * np.pi)

    wait_until(lambda: turns() >= laps or any(c.data for c in contact), 200)
    assert not any(message.data for message in contact)
    return poses


@pytest.mark.parametrize("model", ["mlp", "elman"])
def test_networks_from_the_authors_log_drive_four_laps(rig, public_data, tmp_path, model):
    log = reactive_nav.load_data(public_data / "uci/sensor_readings_24.data")
    reactive_nav.train(log, model, method="paper", test_rows=1456).policy.save(tmp_path / "p.json")
    rig.launch(sim="true", speed=1000, policy=tmp_path / "p.json")
    drive_laps(rig, 4)


def test_a_swap_clears_memory_and_the_node_agrees_with_the_replay(rig):
    decisions = rig.listen(Float64MultiArray, "decision")
    rig.launch(sim="true", speed=20, policy="mlp")
    wait_until(lambda: len(decisions) > 30, 120)
    for name in ("elman", "mlp", "esn", "lp_stm", "me", "svm", "pid", "rule"):
        before = len(decisions)
        assert rig.set("controller", "policy", name).successful
        after = len(decisions)
        wait_until(lambda: len(decisions) > after + 100)  # noqa: B023
        rows = np.array([message.data for message in decisions[: after + 100]])
        policy = reactive_nav.load_policy(name)

        def agrees_from(first, rows=rows, policy=policy):
            ranges = rows[first:, FIELDS:]
            commands, _ = policy.replay(
                ranges, np.zeros(len(ranges), int), np.zeros((len(ranges), 2)), 1 / 9
            )
            return np.allclose(commands, rows[first:, 3:5], atol=1e-9)

        assert any(agrees_from(first) for first in range(before, after + 20)), name


def test_a_hundred_swaps_miss_no_decision(rig):
    decisions = rig.listen(Float64MultiArray, "decision")
    rig.launch(sim="true")
    wait_until(lambda: len(decisions) > 3, 120)
    first = len(decisions)
    for swap in range(100):
        assert rig.set(
            "controller", "policy", ["elman", "mlp", "pilot", "esn"][swap % 4]
        ).successful
    wait_until(lambda: len(decisions) > first + 10)
    assert np.diff([message.data[1] for message in decisions[first:]]) == pytest.approx(
        1 / 9, abs=1e-6
    )


def test_bad_values_are_refused_with_a_reason_and_the_old_ones_drive_on(turtlebot, tmp_path):
    actions = turtlebot.listen(String, "action")
    turtlebot.launch(robot="turtlebot3_burger", policy="elman")
    since = turtlebot.moving()[0]
    (tmp_path / "broken.json").write_text("{")
    refusals = {
        ("controller", "policy", "elmann"): "did you mean 'elman'",
        ("controller", "policy", "/no/such.json"): "no such file",
        ("controller", "policy", str(tmp_path / "broken.json")): "not valid JSON",
        ("controller", "policy", "hierarchy"): "not made for turtlebot3_burger",
        ("controller", "robot", "neato"): "read-only",
        ("guard", "max_speed", -1.0): "range",
        ("guard", "max_speed", -2): "from 0.001 to 10",
        ("guard", "max_speed", "fast"): "must be a number",
    }
    for change, reason in refusals.items():
        result = turtlebot.set(*change)
        assert not result.successful
        assert reason in result.reason
    assert (turtlebot.get("controller", "policy"), turtlebot.get("guard", "max_speed")) == (
        "elman",
        0.2,
    )
    assert turtlebot.set("controller", "rate", 9).successful
    turtlebot.moving()
    assert all(v > 0 for t, v, _ in turtlebot.commands if t > since)
    assert actions[-1].data == "forward"
    request = DescribeParameters.Request(names=list(PARAMETERS["guard"]))
    described = turtlebot.call(DescribeParameters, "guard/describe_parameters", request).descriptors
    assert all(each.description for each in described)
    assert described[request.names.index("max_speed")].floating_point_range[0].to_value == 10


def test_four_robots_share_a_parameter_file_and_nothing_else(new_rig, tmp_path):
    file = tmp_path / "shared.yaml"
    file.write_text("controller:\n  ros__parameters:\n    policy: elman\n    rate: 9\n")
    rigs = [new_rig() for _ in range(4)]
    poses = [rig.listen(Odometry, "odom") for rig in rigs]
    for number, rig in enumerate(rigs):
        rig.launch(sim="true", robot="neato", params_file=file, policy="mlp" if number else "")
    for heard in poses:
        wait_until(lambda: heard and heard[-1].twist.twist.linear.x > 0.05, 120)  # noqa: B023
    assert [rig.get("controller", "policy") for rig in rigs] == ["elman", "mlp", "mlp", "mlp"]
    assert len({heard[-1].child_frame_id for heard in poses}) == 4
    assert rigs[0].node.count_publishers("/clock") == 0


def test_a_plug_in_drives_in_the_node(turtlebot, plug_in):
    turtlebot.launch(robot="turtlebot3_burger", policy=plug_in)
    turtlebot.logged(f"Policy: {plug_in}")
    turtlebot.moving()


def test_it_laps_a_room_in_a_simulator_that_we_did_not_write(rig, tmp_path):
    pytest.importorskip("irsim", reason="ir-sim is not installed")
    from test.support.irsim_bridge import drive_in_irsim

    rig.launch(robot="scitos_g5_laser", policy="pilot", use_sim_time="true", max_speed=10)
    path, touched = drive_in_irsim(rig, tmp_path, seconds=32)
    around = path - (4.5 + 3.5j)
    assert not touched
    assert -np.angle(around[1:] / around[:-1]).sum() > 2 * np.pi


def test_a_policy_from_two_real_bags_drives_the_simulated_neato(rig, cli, public_data, tmp_path):
    bags = [public_data / f"bags/neato_wall_follow_{part}" for part in "ab"]
    cli.ok(
        "train", *bags, "--robot", "neato", "--side", "right", "--model", "mlp", "--out", "p.json"
    )
    poses = rig.listen(Odometry, "odom")
    rig.launch(sim="true", robot="neato", speed=50, policy=tmp_path / "p.json")
    wait_until(lambda: sum(pose.twist.twist.linear.x for pose in poses) / 5 > 3, 120)
