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


FIVE = """
name: five
radius: 0.1
margin: 0.05
drive: {max_speed: 0.3, max_reverse: 0.1, max_turn: 2.5, acceleration: 0.8, braking: 1,
        turn_acceleration: 5, turn_braking: 5, track: 0.16}
sensing:
  source: range_topics
  topic: sonar/{name}
  rate: 10
  min_range: 0.02
  max_range: 3
  cone_deg: 30
  sensors:
    - {name: left, x: 0, y: 0.1, bearing_deg: 90}
    - {name: front_left, x: 0.07, y: 0.07, bearing_deg: 45}
    - {name: front, x: 0.1, y: 0, bearing_deg: 0}
    - {name: front_right, x: 0.07, y: -0.07, bearing_deg: -45}
    - {name: right, x: 0, y: -0.1, bearing_deg: -90}
wall: {gap: 0.25, tolerance: 0.1}
"""


def test_five_sonars_with_everyday_names_drive_record_and_train(cli, tmp_path):
    (tmp_path / "five.yaml").write_text(FIVE)
    (scores,) = cli.ok("simulate", "rule", "--robot", "five.yaml", "--record", "log.csv")
    assert (scores["contacts"], scores["stalled_fraction"]) == (0, 0)
    assert cli.ok("evaluate", "rule", "log.csv", "--robot", "five.yaml")["accuracy"] == 1


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("bearing_deg: 45", "bearing_deg: 045"),
        ("source: range_topics", "Source: Range_Topics"),
        ("{name: left,", "{Name: left,"),
        ("radius: 0.1", "radius:\N{NO-BREAK SPACE}1e-1"),
        ("margin: 0.05", "margin: 0.05\nversion: '1'\nmargin: 0.05"),
    ],
)
def test_a_profile_as_people_type_it_is_the_same_robot(tmp_path, clean, typed):
    (tmp_path / "a.yaml").write_text(FIVE)
    (tmp_path / "b.yaml").write_text(FIVE.replace(clean, typed), encoding="utf-8")
    assert load_robot(tmp_path / "a.yaml").profile == load_robot(tmp_path / "b.yaml").profile


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("wall:", "margin: 0.01\nwall:", "line 20: not valid YAML: margin is given twice"),
        ("  rate", "\trate", "line 10: not valid YAML: indent with spaces"),
        ("gap: 0.25", "gap: 0.04", "wall.gap must exceed margin"),
    ],
)
def test_an_ambiguous_profile_names_the_cause(cli, tmp_path, clean, typed, cause):
    (tmp_path / "p.yaml").write_text(FIVE.replace(clean, typed))
    assert cause in cli.refused("simulate", "rule", "--robot", "p.yaml")
