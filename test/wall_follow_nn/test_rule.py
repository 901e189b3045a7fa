from pathlib import Path

import numpy as np
import pytest

import reactive_nav
from wall_follow_nn.rule import wall_teacher

SCITOS = reactive_nav.load_robot("scitos_g5")


def action(policy, **readings):
    ranges = np.array([readings.get(name, 5.0) for name in SCITOS.names])
    return policy.actions[policy.step(policy.params, ranges, 0, 0, policy.fresh_state())[2]]


@pytest.mark.parametrize(
    ("front", "left", "expected"),
    [
        (0.9, 2.0, "sharp_right"),
        (0.9, 0.3, "sharp_right"),
        (0.901, 0.901, "slight_left"),
        (0.901, 0.9, "forward"),
        (0.901, 0.495, "forward"),
        (0.901, 0.494, "slight_right"),
    ],
)
def test_algorithm_iv_1_on_both_sides_of_each_threshold_and_of_the_robot(front, left, expected):
    assert action(reactive_nav.load_policy("rule"), s10=front, s19=left) == expected
    mirrored = expected.replace("right", "x").replace("left", "right").replace("x", "left")
    assert action(reactive_nav.load_policy("rule", side="right"), s14=front, s5=left) == mirrored


def test_the_printed_rule_has_wider_sectors_and_its_own_threshold():
    printed, logged = map(reactive_nav.load_policy, ("rule_printed", "rule"))
    assert (action(printed, s18=0.54), action(logged, s18=0.54)) == ("slight_right", "forward")
    assert (action(printed, s20=0.7), action(logged, s20=0.7)) == ("forward", "slight_left")


def test_it_reproduces_the_authors_labels_and_distances(cli, public_data):
    log = public_data / "uci/sensor_readings_24.data"
    scores = cli.ok("evaluate", "rule", log)
    assert (scores["rows"], scores["accuracy"]) == (5456, 1)
    four = np.loadtxt(public_data / "uci/sensor_readings_4.data", delimiter=",", usecols=range(4))
    assert (wall_teacher(SCITOS).features(reactive_nav.load_data(log).ranges) == four).all()


@pytest.mark.parametrize("name", ["rule", "elman", "pid", "pilot"])
def test_a_policy_follows_a_wall_on_the_right_as_well(name):
    left, right = (
        reactive_nav.simulate(name, side=side, episodes=3).scores[0] for side in ("left", "right")
    )
    assert right["pace"] == pytest.approx(left["pace"], rel=0.25)
    assert right["contacts"] == 0


def test_a_right_hand_log_trains_a_right_hand_policy(cli):
    cli.ok("simulate", "rule", "--side", "right", "--episodes", 2, "--record", "right.csv")
    assert (
        "sharp_left" in cli.ok("train", "right.csv", "--model", "mlp", "--out", "p.json")["classes"]
    )
    assert cli.ok("simulate", "p.json", "--episodes", 2)[0]["pace"] > 0.12
    rows = Path("right.csv").read_text().splitlines(keepends=True)
    Path("gentle.csv").write_text("".join(row for row in rows if "sharp" not in row))
    assert cli.ok("evaluate", "p.json", "gentle.csv")["classes"][1] == "slight_left"
    assert "sharp_left" in reactive_nav.load_data("gentle.csv").actions
