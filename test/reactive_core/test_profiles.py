import numpy as np
import pytest

from reactive_core.robot import load_robot


def test_the_scitos_is_as_its_maker_describes_it():
    robot = load_robot("scitos_g5")
    assert np.degrees(robot.bearings[[0, 6, 12, 18]]) == pytest.approx([-180, -90, 0, 90])
    assert (robot.outline.real.min(), robot.outline.real.max()) == (-0.515, 0.235)
    assert robot.drive[:2] == (1.0, 0.4)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"drive": {"max_sped": 1}}, "drive.max_sped: unknown key; did you mean 'max_speed'?"),
        ({"sensing": {"ring": {"cont": 8}}}, "did you mean 'count'?"),
        ({"drive": {"braking": -1}}, "drive.braking"),
        ({"radius": float("nan")}, "radius"),
        ({"sensing": {"source": "scan"}}, "sensing.laser goes with source: scan"),
        ({"sensing": {"blind": ["s99"]}}, "no sensor 's99'"),
        ({"sensing": {"blind": ["s17", "s18", "s19"]}}, "where scitos_g5 is blind"),
        ({"sensing": {"max_range": 0.5}}, "acts on distances up to 0.9 m"),
        ({"sensing": {"topic": "so nar/{name}"}}, "not a valid topic"),
        ({"rule": {"near": 2}}, "beyond far"),
        ({"name": "=cmd()"}, "name: use letters"),
        ({"version": 2}, "version"),
    ],
)
def test_a_bad_profile_gets_one_error(cli, profile, changes, cause):
    assert cause in cli.refused("simulate", "rule", "--robot", profile("scitos_g5", **changes))


def test_a_new_robot_needs_no_code(cli, profile):
    ring = {"count": 16, "radius": 0.2}
    mine = profile(
        "scitos_g5",
        name="mine",
        radius=0.2,
        footprint=[],
        rule={},
        sensing={"ring": ring, "cone_deg": 22},
    )
    assert "reactive-nav bundle" in cli.refused("simulate", "mlp", "--robot", mine)
    cli.ok("bundle", "--robot", mine, "--only", "mlp", "--out", "mine")
    for scores in cli.ok("simulate", "rule", "mine/mlp.json", "--robot", mine, "--episodes", 3):
        assert (scores["contacts"], scores["pace"] > 0.08) == (0, True)
    assert "made for mine, with 16 sensors" in cli.refused("simulate", "mine/mlp.json")


def test_a_renamed_copy_of_a_bundled_robot_keeps_its_policies(cli, profile):
    copy = profile("turtlebot3_burger", name="ours", sensing={"topic": "lidar"})
    assert cli.ok("simulate", "mlp", "--robot", copy, "--episodes", 1)[0]["pace"] > 0.1
